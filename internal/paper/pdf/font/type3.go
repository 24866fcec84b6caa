package font

import (
	"beleg/internal/paper/glyph"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/object"
)

// A Tracer runs the procedure that draws a glyph of a Type 3 font. m maps its space to ems.
// It gives nil for one that it does not understand.
type Tracer interface {
	Trace(font object.Object, name string, m page.Matrix) *glyph.Outline
}

// procedures are the drawings of a Type 3 font.
type procedures struct {
	font  object.Object
	names map[byte]string
	toEms page.Matrix
}

func (p *procedures) outline(code byte, mirrored bool, tracer Tracer) *glyph.Outline {
	m := p.toEms
	if mirrored {
		m = m.Then(page.Matrix{A: 1, D: -1})
	}
	return tracer.Trace(p.font, p.names[code], m)
}

// loadType3 reads a font whose glyphs are drawings. Their advances give the boxes, since the bounds that they declare are often loose.
func (f *Font) loadType3(r *object.Reader, dict object.Object) {
	var matrix [6]float64
	widths, first := r.Get(dict, "Widths").Items, r.Get(dict, "FirstChar").Int()
	if !r.Numbers(matrix[:], r.Get(dict, "FontMatrix")) || matrix[0] <= 0 || matrix[1] != 0 || len(widths) == 0 {
		r.Failf("a Type 3 font that is turned or has no widths")
		return
	}
	f.Bold = Bold(f.Name, r.Get(r.Get(dict, "FontDescriptor"), "Flags").Int(), func() []byte { return nil })
	f.Simple = new([256]Glyph)
	chars, names := applyDifferences(r, nil, r.Get(r.Get(dict, "Encoding"), "Differences"))
	var sum float64
	var count int
	for code, named := range chars {
		g := &f.Simple[code]
		var listed bool
		if g.Char, listed = f.mapped(uint32(code)); !listed {
			g.Char = named
		}
		if i := code - first; i >= 0 && i < len(widths) {
			g.Width = float32(r.Resolve(widths[i]).Num * matrix[0])
		}
		if g.Width > 0 {
			sum, count = sum+float64(g.Width), count+1
		}
	}
	f.Em = EmOf(sum, count)
	toEms := page.Matrix{A: matrix[0], C: matrix[2], D: matrix[3], E: matrix[4], F: matrix[5]}.Then(page.Matrix{A: 1 / f.Em, D: 1 / f.Em})
	f.procedures = &procedures{dict, names, toEms}
}

// EmOf is the true size of a font, as a multiple of the size that the page sets, given the sum of some advances.
// A Type 3 font may draw at any scale, such as a printer's pixels, and only its advances give that away.
func EmOf(advances float64, count int) float64 {
	const narrowestAdvance, usualAdvance, widestAdvance = 0.1, 0.5, 2
	if mean := advances / float64(max(count, 1)); mean > widestAdvance || mean > 0 && mean < narrowestAdvance {
		return mean / usualAdvance
	}
	return 1
}
