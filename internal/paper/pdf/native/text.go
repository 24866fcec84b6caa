package native

import (
	"errors"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/font"
	"beleg/internal/paper/pdf/object"
)

// namedFont is the font that the name operand stands for.
func (in *interpreter) namedFont(l *level) loadedFont {
	f, known := l.fonts[string(in.name)]
	if !known {
		if l.fonts == nil {
			l.fonts = map[string]loadedFont{}
		}
		if len(l.fonts) >= maxFonts {
			in.Fail(object.Limit(maxFonts, "fonts on a page"))
		}
		f = in.loadFont(in.resource("Font"))
		l.fonts[string(in.name)] = f
	}
	return f
}

func (in *interpreter) loadFont(dict object.Object) loadedFont {
	before := in.Spent
	f := in.document.font(&in.Reader, dict)
	if in.spent.fonts += in.Spent - before; in.spent.fonts > maxContent {
		in.Fail(object.Limit(maxContent, "bytes of font data on a page"))
	}
	if errors.Is(f.err, object.ErrLimit) && in.surveying {
		in.Fail(f.err)
	}
	return f
}

func (in *interpreter) newLine(x, y float64) {
	in.line.E, in.line.F = in.line.Apply(x, y)
	in.text = in.line
}

func (in *interpreter) showLast() {
	if n := len(in.texts); n > 0 {
		in.texts[n-1].after = 0
		in.show(in.texts[n-1:], nil)
	}
}

// show paints strings, with the pen moved back between them by shifts, in thousandths of an em.
func (in *interpreter) show(texts []operand, shifts []float64) {
	st := &in.state
	if st.size == 0 {
		in.Failf("text without a font size")
		return
	}
	em := page.Matrix{A: st.size * st.scale, D: st.size, F: st.rise}
	x, shifted, begun := 0.0, 0, false
	shift := func(upTo int) {
		for ; shifted < upTo; shifted++ {
			x -= shifts[shifted] / 1000
		}
	}
	for _, t := range texts {
		shift(t.after)
		if len(t.bytes) == 0 {
			continue
		}
		if !begun {
			if st.font.err != nil || st.font.font == nil {
				in.Fail(st.font.err)
				in.Failf("text without a font")
				return
			}
			f, size := st.font.font, em
			size.A, size.D = em.A*f.Em, em.D*f.Em
			in.shown = size.Then(in.text).Then(st.ctm)
			in.builder.Show(in.shown, f.Bold, in.brush().ForText(st.mode))
			begun, in.textClips = true, in.textClips || st.mode >= 4
		}
		x = in.showString(t.bytes, x)
	}
	shift(len(shifts))
	in.text.E, in.text.F = in.text.Apply(x*em.A, 0)
}

// showString paints text from x on, in ems, and returns where the pen ends.
func (in *interpreter) showString(text []byte, x float64) float64 {
	st, b := &in.state, in.builder
	f := st.font.font
	if in.spent.glyphs += len(text); in.spent.glyphs > maxGlyphs {
		in.Fail(object.Limit(maxGlyphs, "characters on a page"))
		return x
	}
	charSpace, wordSpace, perEm := st.charSpace/st.size, st.wordSpace/st.size, 1/f.Em
	// The displayed page has y downward. A scan's text layer is set in any font at all.
	mirrored, painted := float64(in.shown.A*in.shown.D) > float64(in.shown.B*in.shown.C), st.mode&3 != 3
	for len(text) > 0 {
		if painted && !in.surveying {
			var size int
			if in.plain, size = f.AppendPlain(in.plain[:0], text); size > 0 {
				x, text = b.PlainGlyphs(in.plain, x, charSpace, wordSpace), text[size:]
				continue
			}
		}
		var g font.Glyph
		code, size := uint32(text[0]), 1
		if f.Simple != nil {
			g = f.Simple[text[0]]
		} else {
			g, code, size = f.Next(text)
		}
		width := float64(g.Width)
		if g.Char == 0 && size > 0 && (in.actualFrom > 0 || in.Lenient) {
			g.Char = page.Unknown
		}
		if g.Char > 0 && painted {
			claimed := g.Char
			if g.Char = f.Verify(code, g, mirrored, in); g.Char != claimed && in.surveying {
				in.survey.Corrections.Add(in.shown, x*perEm, claimed, font.Correction{Shown: g.Char, Advance: width * perEm, First: x == 0})
			}
		}
		switch {
		case g.Char > 0:
			b.Glyph(g.Char, x*perEm, width*perEm)
		case g.Char == font.Several && in.spent.glyphs <= maxGlyphs:
			letters := f.Letters(code)
			in.spent.glyphs += len(letters)
			b.Letters(letters, x*perEm, width*perEm)
		case g.Char == font.Several:
			in.Fail(object.Limit(maxGlyphs, "characters on a page"))
			return x
		default:
			in.Failf("the unmapped glyph %d (font %.60q)", code, f.Name)
			return x
		}
		x += width + charSpace
		if code == ' ' && size == 1 {
			x += wordSpace
		}
		text = text[size:]
	}
	return x
}
