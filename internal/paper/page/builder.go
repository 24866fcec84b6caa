package page

import (
	"math"
	"unicode"
)

// Unknown stands for a glyph whose character the file does not give, or gives wrongly.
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

// A Builder turns what a page draws into its words and rules. Both engines feed one, which is
// why they agree. The zero value is ready for Begin, and keeps its buffers from page to page.
type Builder struct {
	width, height Coord

	run      run
	boundary boundary // what lies between the last glyph and the next
	glyphs   []glyph
	pieces   []piece
	seen     glyphGrid

	text  []byte
	words []draft

	span span

	path     []vertex
	lines    []line
	images   [coverCells]uint64
	marks    []mark
	pictures []picture
	clips    []clip
	outlines []vertex
	judge
}

// run is the text-showing operation in progress, in the text's own axes: u along the baseline
// and v across it, growing towards the next line.
type run struct {
	textFormat
	brush  Brush
	u, v   float64 // origin, in points
	du, dv float64 // one em along the baseline
	// Thresholds at this size.
	gap, nudge Coord
}

// textFormat is what the glyphs of one operation share.
type textFormat struct {
	style
	direction Direction
	degrees   int16 // clockwise, for Slanted only
	size      Coord
}

type style struct {
	Bold, Invisible bool
	color           Color
}

type glyph struct {
	char      rune
	u0, u1, v Coord
	piece     int32
	below     int32 // the glyph before it in its cell of the glyphGrid
}

// piece is a stretch of glyphs from one operation that surely belong to one word.
type piece struct {
	textFormat
	brush    Brush
	from, to int32
	boundary boundary // before the piece
}

// boundary records the evidence of a word boundary between two glyphs.
type boundary uint8

const (
	afterOperation boundary = 1 << iota // another text-showing operation began
	afterSpace                          // a space glyph was shown
	afterMove                           // the pen moved within the operation
)

// Begin starts a page.
func (b *Builder) Begin(f Frame) {
	w, h := f.Size()
	b.width, b.height = toCoord(w), toCoord(h)
	b.glyphs, b.pieces = b.glyphs[:0], b.pieces[:0]
	b.path, b.lines, b.marks, b.outlines = b.path[:0], b.lines[:0], b.marks[:0], b.outlines[:0]
	b.clips = append(b.clips[:0], clip{reach: everywhere}, clip{reach: Box{farthest, farthest, -farthest, -farthest}})
	b.pictures, b.span.open = nil, false
	b.images = [coverCells]uint64{}
	b.run, b.boundary = run{}, afterOperation
}

// Show starts a text-showing operation. m maps its text space, in which the font is one unit
// high and the baseline is the x axis, to the displayed page. The brush is one from [Brush.ForText].
func (b *Builder) Show(m Matrix, bold bool, brush Brush) {
	r, ink := &b.run, &brush.Fill
	if ink.Clearness == Clear {
		ink = &brush.Stroke
	}
	// Stroking the filled glyphs is how word processors embolden a regular font.
	r.Bold = bold || brush.Fill.Clearness != Clear && brush.Stroke.Clearness != Clear
	r.Invisible, r.color, r.brush = ink.Clearness == Clear, ink.Color, brush
	r.direction, r.degrees, r.size = Rightward, 0, 0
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
	b.boundary |= afterOperation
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
	if b.span.open {
		b.span.glyphs, b.boundary = append(b.span.glyphs, heldGlyph{b.run, b.boundary, char, x, advance}), 0
		return
	}
	if char <= ' ' || char >= 0x7F {
		switch {
		case isSolid(char):
			b.addSolid(x, advance, char == '█')
		case char == ' ' || unicode.IsSpace(char) || char == '\u200B':
			b.boundary |= afterSpace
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
	u0, u1, v := toCoord(r.u+float64(x*r.du)), toCoord(r.u+float64((x+advance)*r.du)), toCoord(r.v+float64(x*r.dv))
	n := int32(len(b.glyphs))
	if b.boundary == 0 {
		last := &b.glyphs[n-1]
		if gap := u0 - last.u1; gap.Abs() > r.nudge &&
			(gap.Abs() > r.gap || startsNumber(char) && unicode.IsLetter(last.char)) {
			b.boundary = afterMove
		} else if last.char == '.' && n > 1 && b.glyphs[n-2].char == '.' && startsNumber(char) {
			b.boundary = afterMove // a row of dots that leads to a number
		}
	}
	// Both are filled in place: copying a struct that was just written field by field stalls the processor.
	if b.boundary != 0 {
		b.pieces = append(b.pieces, piece{})
		p := &b.pieces[len(b.pieces)-1]
		p.textFormat, p.brush, p.from, p.boundary = r.textFormat, r.brush, n, b.boundary
		b.boundary = 0
	}
	b.pieces[len(b.pieces)-1].to = n + 1
	b.glyphs = append(b.glyphs, glyph{})
	g := &b.glyphs[n]
	g.char, g.u0, g.u1, g.v, g.piece = char, u0, u1, v, int32(len(b.pieces)-1)
}

func isSolid(char rune) bool { return char == '█' || char == '■' || char == '●' }

// addSolid keeps the area of a glyph that other text may stand on, or that is typed over text to black it out.
func (b *Builder) addSolid(x, advance float64, full bool) {
	r := &b.run
	v := toCoord(r.v + float64(x*r.dv))
	own := Box{toCoord(r.u + float64(x*r.du)), v - percent(r.size, ascent), toCoord(r.u + float64((x+advance)*r.du)), v}
	if full {
		own.Y1 += percent(r.size, 100-ascent)
	}
	b.marks = append(b.marks, mark{shape: shape{Box: r.onPage(own)}, paint: r.brush.ink(), clip: r.brush.Clip, order: r.brush.Order, isGlyph: true})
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

// Finish returns the page as a person sees it. It shares no memory with the builder.
// The render check is called at most once, and only for a page that needs it.
func (b *Builder) Finish(number int, engine Engine, renderCheck RenderCheck) (Page, error) {
	b.EndActual()
	if err := b.dropHidden(renderCheck); err != nil {
		return Page{}, err
	}
	b.dropOverprints()
	b.formWords()
	b.strikeOvertyped()
	b.applyLines()
	p := Page{Number: number, Width: b.width, Height: b.height, Engine: engine, ImageShare: b.imageShare()}
	p.Words, p.Struck = b.finishWords()
	p.Rules = b.finishRules()
	return p, nil
}
