// Package sheet draws text and lines on pages and writes them as a PDF.
//
// Lengths are integers in hundredths of a point, from the top left of the page
// as it is read, so that the same drawing gives the same bytes on every machine.
package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Lengths.
const (
	Pt      = 100
	A4Short = 595 * Pt
	A4Long  = 842 * Pt
)

// Color is 0xRRGGBB.
type Color uint32

// Turn says how a page's drawing lies on its paper.
type Turn int

// The turns.
const (
	Upright   Turn = iota
	Rotate90       // stored turned, and set right by /Rotate 90
	Rotate270      // the same by /Rotate 270
	Sideways       // stored turned and left so: the reader must turn the paper
)

// Page collects what is drawn on one page.
type Page struct {
	Width, Height int
	Turn          Turn
	// Watermark is drawn diagonally behind the text.
	Watermark string
	// Folio stands at the foot of the paper, and so stays upright on a [Sideways] page.
	Folio string
	// Mute drops the text that is drawn while it is set.
	Mute bool

	fills, lines []byte
	texts        []text
}

type text struct {
	x, y int
	face Face
	s    string
	// upward text is turned a quarter anticlockwise.
	upward bool
}

// Text draws s with its baseline starting at x, y.
func (p *Page) Text(x, y int, face Face, s string) {
	if s != "" && !p.Mute {
		p.texts = append(p.texts, text{x, y, face, s, false})
	}
}

// TextUpward draws s with its baseline running up from x, y.
func (p *Page) TextUpward(x, y int, face Face, s string) {
	if s != "" && !p.Mute {
		p.texts = append(p.texts, text{x, y, face, s, true})
	}
}

// Line strokes a black line.
func (p *Page) Line(x0, y0, x1, y1, weight int) {
	p.lines = op(p.lines, "w", weight)
	p.lines = op(p.lines, "m", x0, p.Height-y0)
	p.lines = op(p.lines, "l S", x1, p.Height-y1)
}

// Fill paints a rectangle behind all lines and text.
func (p *Page) Fill(x, y, width, height int, c Color) {
	p.fills = op(color(p.fills, c), "re f", x, p.Height-y-height, width, height)
}

// op appends an operator whose operands are given in hundredths.
func op(b []byte, name string, operands ...int) []byte {
	for _, n := range operands {
		if n < 0 {
			b, n = append(b, '-'), -n
		}
		b = strconv.AppendInt(b, int64(n/100), 10)
		if n%100 != 0 {
			b = append(b, '.', byte('0'+n/10%10), byte('0'+n%10))
		}
		b = append(b, ' ')
	}
	return append(append(b, name...), '\n')
}

func color(b []byte, c Color) []byte {
	return op(b, "rg", int(c>>16)*100/255, int(c>>8&255)*100/255, int(c&255)*100/255)
}

func literal(b []byte, s string) []byte {
	b = append(b, '(')
	for _, r := range s {
		if r == '(' || r == ')' || r == '\\' {
			b = append(b, '\\')
		}
		b = append(b, encode(r))
	}
	return append(b, ')')
}

// content appends the page's content stream and marks the fonts it uses.
func (p *Page) content(b []byte, opts Options, used *[len(fontNames)]bool) []byte {
	pen := pen{opts: opts, height: p.Height, used: used}
	b = append(b, "q\n"...)
	switch p.Turn {
	case Rotate90, Sideways:
		b = op(b, "cm", 0, Pt, -Pt, 0, p.Height, 0)
	case Rotate270:
		b = op(b, "cm", 0, -Pt, Pt, 0, 0, p.Width)
	}
	b = append(append(b, p.fills...), p.lines...)
	if p.Watermark != "" {
		face := Face{Bold: true, Size: 80 * Pt, Color: 0xd8d8d8}
		half := face.Width(p.Watermark) / 2
		b = pen.setFace(append(b, "BT\n"...), face)
		b = op(b, "Tm", 80, 60, -60, 80, p.Width/2-half*8/10, p.Height/2-half*6/10)
		b = append(literal(b, p.Watermark), "Tj\nET\n"...)
	}
	texts := p.texts
	if opts.ByColumn {
		texts = slices.Clone(texts)
		slices.SortStableFunc(texts, func(a, b text) int { return cmp.Compare(a.x*8/p.Width, b.x*8/p.Width) })
	}
	b = append(b, "BT\n"...)
	for _, t := range texts {
		b = pen.draw(b, t)
	}
	b = append(b, "ET\nQ\n"...)
	if p.Folio != "" {
		face := Face{Size: 8 * Pt}
		pen.face = Face{}
		b = pen.setFace(append(b, "BT\n"...), face)
		b = append(pen.show(b, (p.Height-face.Width(p.Folio))/2, 14*Pt, p.Folio), "ET\n"...)
	}
	return b
}

// pen writes text the way the options' producer would.
type pen struct {
	opts   Options
	height int
	face   Face
	used   *[len(fontNames)]bool
}

func (p *pen) setFace(b []byte, f Face) []byte {
	if f == p.face {
		return b
	}
	p.face, p.used[f.font()] = f, true
	b = op(fmt.Appendf(b, "/F%d ", f.font()), "Tf", f.Size)
	return color(op(b, "Tz", f.stretch()*100), f.Color)
}

func (p *pen) show(b []byte, x, y int, s string) []byte {
	return append(literal(op(append(b, "1 0 0 1 "...), "Tm", x, y), s), "Tj\n"...)
}

// overprints are the offsets at which fake bold repeats its text.
var overprints = [][2]int{{0, 0}, {24, 0}, {0, 18}, {24, 18}}

func (p *pen) draw(b []byte, t text) []byte {
	if t.upward {
		b = op(p.setFace(b, t.face), "Tm", 0, Pt, -Pt, 0, t.x, p.height-t.y)
		return append(literal(b, t.s), "Tj\n"...)
	}
	face, times := t.face, 1
	if face.Bold && p.opts.Overprints > 1 {
		face.Bold, times = false, min(p.opts.Overprints, len(overprints))
		// Stretched to the bold width, it stays aligned where it was measured.
		face.Stretch = face.stretch() * t.face.Width(t.s) / max(1, face.Width(t.s))
		t.x += t.face.Width(t.s) - face.Width(t.s)
	}
	b = p.setFace(b, face)
	for _, offset := range overprints[:times] {
		done := 0
		for _, piece := range p.pieces(t.s) {
			if shown := piece; strings.TrimSpace(shown) != "" || !p.opts.NoSpaces {
				if p.opts.NoSpaces {
					shown = strings.TrimRight(shown, " ")
				}
				b = p.show(b, t.x+offset[0]+face.Width(t.s[:done]), p.height-t.y+offset[1], shown)
			}
			done += len(piece)
		}
	}
	return b
}

func (p *pen) pieces(s string) []string {
	switch {
	case p.opts.NoSpaces:
		return strings.SplitAfter(s, " ")
	case p.opts.Fragments:
		var pieces []string
		for piece := range slices.Chunk([]rune(s), 3+len(s)%3) {
			pieces = append(pieces, string(piece))
		}
		return pieces
	}
	return []string{s}
}
