package page

import (
	"slices"
	"strings"
	"unicode"
)

// span holds back the glyphs of marked content whose /ActualText says what they mean.
type span struct {
	open   bool
	text   string
	glyphs []heldGlyph
}

type heldGlyph struct {
	run        run
	boundary   boundary
	char       rune
	x, advance float64
}

// BeginActual starts glyphs that are said to mean text. Spans do not nest.
func (b *Builder) BeginActual(text string) {
	b.EndActual()
	b.span = span{open: true, text: text, glyphs: b.span.glyphs[:0]}
}

// EndActual ends them. The text counts where it names glyphs, and never where it says something else than they do.
func (b *Builder) EndActual() {
	if !b.span.open {
		return
	}
	b.span.open = false
	run, boundary := b.run, b.boundary
	b.boundary = 0
	for _, g := range b.span.meaning() {
		b.run, b.boundary = g.run, b.boundary|g.boundary
		b.Glyph(g.char, g.x, g.advance)
	}
	b.run, b.boundary = run, b.boundary|boundary
}

func isUnnamed(char rune) bool {
	return char == Unknown || unicode.Is(unicode.Co, char) || unicode.IsControl(char) && !unicode.IsSpace(char)
}

func (s *span) meaning() []heldGlyph {
	said := []rune(strings.TrimFunc(s.text, func(char rune) bool { return unicode.IsSpace(char) || unicode.IsControl(char) }))
	glyphs := s.glyphs
	switch {
	case len(said) == 0 || len(glyphs) == 0:
	case len(said) == len(glyphs):
		for i, char := range said {
			switch g := &glyphs[i]; {
			case isDigit(g.char) && isDigit(char) && g.char != char:
				g.char = Unknown // one of the two is wrong
			case isUnnamed(g.char), !isDigit(g.char) && !isSign(g.char) && (isSign(char) || len(said) == 1 && !unicode.IsLetter(g.char)):
				g.char = char
			}
		}
	case slices.ContainsFunc(glyphs, func(g heldGlyph) bool { return isUnnamed(g.char) }):
		return spread(said, glyphs)
	}
	return glyphs
}

// spread shares the place of some glyphs out among characters, if they stand on one line.
func spread(chars []rune, glyphs []heldGlyph) []heldGlyph {
	first, last := glyphs[0], glyphs[len(glyphs)-1]
	r := &first.run
	end := (last.run.u + float64((last.x+last.advance)*last.run.du) - r.u) / r.du
	if !r.parallel(last.run.textFormat) || toCoord(last.run.v-r.v).Abs() > r.size/2 || !(end > first.x) || len(chars) > maxLettersEach*len(glyphs) {
		return glyphs
	}
	each := (end - first.x) / float64(len(chars))
	shared := make([]heldGlyph, len(chars))
	for i, char := range chars {
		shared[i] = heldGlyph{run: *r, char: char, x: first.x + float64(float64(i)*each), advance: each}
	}
	shared[0].boundary = first.boundary
	return shared
}

// maxLettersEach separates the letters of a ligature from the description of a symbol.
const maxLettersEach = 4
