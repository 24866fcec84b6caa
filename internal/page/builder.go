package page

import (
	"math"
	"unicode"
)

// Unknown stands for a glyph whose character the file does not give.
const Unknown = '\uFFFD'

const (
	// wordGap, in percent of the font size, separates kerning and letter spacing from the
	// narrowest space in use, which is 0.2 em in a condensed font.
	wordGap = 16
	// jumpBack, in percent of the font size, separates tight kerning from text that starts anew.
	jumpBack = 20
	// nudge, in percent of the font size, separates a producer's rounding from a deliberate move.
	nudge = 4
	// maxSkew is the slope up to which text counts as axis-parallel: about 4°, a crooked scan.
	maxSkew = 0.07
)

// Style is how a text-showing operation paints its glyphs.
type Style struct {
	Bold, Invisible bool
}

// StyleOf is the style of text in a font that is bold or not, under a PDF text rendering mode.
func StyleOf(bold bool, mode int) Style {
	// Mode 2 strokes the filled glyphs, which is how word processors embolden a regular font.
	// Modes 4 to 7 are modes 0 to 3 with clipping.
	return Style{Bold: bold || mode&3 == 2, Invisible: mode&3 == 3}
}

// A Builder turns what a page draws into its words and rules. Both engines feed one, which is
// why they agree. The zero value is ready for Begin, and keeps its buffers from page to page.
type Builder struct {
	width, height Coord

	run    run
	seam   seam // what lies between the last glyph and the next
	glyphs []glyph
	pieces []piece
	seen   glyphGrid

	text  []byte
	words []draft

	path   []vertex
	rules  []Box
	images [coverCells]uint64
}

// run is the text-showing operation in progress, in the text's own axes: u along the baseline
// and v across it, growing towards the next line.
type run struct {
	look
	u, v   float64 // origin, in points
	du, dv float64 // one em along the baseline
	// Thresholds at this size.
	gap, nudge Coord
}

// look is what the glyphs of one operation share.
type look struct {
	Style
	direction Direction
	degrees   int16 // clockwise, for Slanted only
	size      Coord
}

type glyph struct {
	char      rune
	u0, u1, v Coord
	piece     int32
	below     int32 // the glyph before it in its cell of the glyphGrid
}

// piece is a stretch of glyphs from one operation that surely belong to one word.
type piece struct {
	look
	from, to int32
	seam     seam // before the piece
}

// seam records the evidence of a word boundary between two glyphs.
type seam uint8

const (
	seamOperation seam = 1 << iota // another text-showing operation began
	seamSpace                      // a space glyph was shown
	seamMove                       // the pen moved within the operation
)

// Begin starts a page.
func (b *Builder) Begin(f Frame) {
	w, h := f.Size()
	b.width, b.height = toCoord(w), toCoord(h)
	b.glyphs, b.pieces = b.glyphs[:0], b.pieces[:0]
	b.path, b.rules = b.path[:0], b.rules[:0]
	b.images = [coverCells]uint64{}
	b.run, b.seam = run{}, seamOperation
}

// Show starts a text-showing operation. m maps its text space, in which the font is one unit
// high and the baseline is the x axis, to the displayed page.
func (b *Builder) Show(m Matrix, s Style) {
	r := &b.run
	r.look = look{Style: s}
	switch ax, ay := math.Abs(m.A), math.Abs(m.B); {
	case ay <= ax*maxSkew && m.A >= 0:
		r.u, r.v, r.du, r.dv = m.E, m.F, m.A, m.B
	case ay <= ax*maxSkew:
		r.direction, r.u, r.v, r.du, r.dv = Leftward, -m.E, -m.F, -m.A, -m.B
	case ax <= ay*maxSkew && m.B > 0:
		r.direction, r.u, r.v, r.du, r.dv = Downward, m.F, -m.E, m.B, -m.A
	case ax <= ay*maxSkew:
		r.direction, r.u, r.v, r.du, r.dv = Upward, -m.F, m.E, -m.B, m.A
	default:
		r.direction = Slanted
		r.degrees = int16(toCoord(math.Atan2(m.B, m.A) * 180 / math.Pi / float64(Point)))
		back := rotation(-r.degrees)
		r.u, r.v = back.Apply(m.E, m.F)
		r.du, r.dv = back.Apply(m.A, m.B)
	}
	if r.du > 0 {
		r.size = toCoord(m.area() / r.du)
	}
	r.gap, r.nudge = percent(r.size, wordGap), percent(r.size, nudge)
	b.seam |= seamOperation
}

// rotation turns clockwise on the displayed page. Its entries are rounded because the last bits
// of a sine differ between platforms.
func rotation(degrees int16) Matrix {
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	sin, cos = math.Round(sin*1e6)/1e6, math.Round(cos*1e6)/1e6
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

func percent(size, p Coord) Coord { return size * p / 100 }

// Glyph adds a character that starts x along the baseline and is advance wide, both in ems.
func (b *Builder) Glyph(char rune, x, advance float64) {
	if char <= ' ' || char >= 0x7F {
		switch {
		case char == ' ' || unicode.IsSpace(char) || char == '\u200B':
			b.seam |= seamSpace
			return
		case char >= firstLigature && char <= lastLigature:
			b.Letters(ligatures[char-firstLigature], x, advance)
			return
		case char < 0xA0 || char >= 0xD800 && char <= 0xDFFF || char >= 0xFFFE && char <= 0xFFFF || char > unicode.MaxRune:
			char = Unknown
		}
	}
	r := &b.run
	if r.size == 0 {
		return
	}
	g := glyph{
		char: char,
		u0:   toCoord(r.u + float64(x*r.du)),
		u1:   toCoord(r.u + float64((x+advance)*r.du)),
		v:    toCoord(r.v + float64(x*r.dv)),
	}
	n := int32(len(b.glyphs))
	if b.seam == 0 {
		last := &b.glyphs[n-1]
		if gap := g.u0 - last.u1; gap.Abs() > r.nudge &&
			(gap.Abs() > r.gap || startsNumber(char) && unicode.IsLetter(last.char)) {
			b.seam = seamMove
		} else if last.char == '.' && n > 1 && b.glyphs[n-2].char == '.' && startsNumber(char) {
			b.seam = seamMove // a row of dots that leads to a number
		}
	}
	if b.seam != 0 {
		b.pieces = append(b.pieces, piece{look: r.look, from: n, seam: b.seam})
		b.seam = 0
	}
	g.piece = int32(len(b.pieces) - 1)
	b.pieces[g.piece].to = n + 1
	b.glyphs = append(b.glyphs, g)
}

// Letters adds one glyph that stands for several characters, which share its advance.
func (b *Builder) Letters(text string, x, advance float64) {
	chars := []rune(text)
	for i, char := range chars {
		each := advance / float64(len(chars))
		b.Glyph(char, x+float64(float64(i)*each), each)
	}
}

const firstLigature, lastLigature = '\uFB00', '\uFB06'

var ligatures = [...]string{"ff", "fi", "fl", "ffi", "ffl", "st", "st"}

// Finish returns the page. It shares no memory with the builder.
func (b *Builder) Finish(number int, engine Engine) Page {
	b.dropOverprints()
	p := Page{
		Number: number, Width: b.width, Height: b.height, Engine: engine,
		Words: b.formWords(), ImageShare: b.imageShare(),
	}
	if len(b.rules) > 0 {
		p.Rules = append(p.Rules, b.rules...)
	}
	return p
}
