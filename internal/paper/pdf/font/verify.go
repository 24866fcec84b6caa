package font

import (
	"slices"
	"sync/atomic"
	"unicode"

	"beleg/internal/paper/glyph"
	"beleg/internal/paper/page"
)

// Verify gives the character that a code shows. That is the claimed one, unless the glyph is plainly another:
// a 9 that is mapped to 7, or a minus that is mapped to a space, is page.Unknown.
// mirrored says that the page turns the font upside down, as some producers do with Type 3 glyphs that are drawn so.
func (f *Font) Verify(code uint32, g Glyph, mirrored bool, tracer Tracer) rune {
	slot := code
	if mirrored && f.procedures != nil {
		slot += 256
	}
	if slot > 0xFFFF {
		return g.Char
	}
	verdicts := f.verdicts[slot>>8].Load()
	if verdicts == nil {
		verdicts = new([256]atomic.Int32)
		f.verdicts[slot>>8].Store(verdicts)
	}
	shown := verdicts[byte(slot)].Load()
	if shown == 0 {
		shown = f.verify(code, g, mirrored, tracer)
		verdicts[byte(slot)].Store(shown)
	}
	return shown
}

// AppendPlain appends the glyphs at the start of text that need no further look: they are ASCII, and Verify has found them
// to be what they claim. size is the length of their codes.
func (f *Font) AppendPlain(dst []page.PlainGlyph, text []byte) (_ []page.PlainGlyph, size int) {
	glyphs, verdicts, step := f.Simple, f.verdicts[0].Load(), 1
	if glyphs == nil && f.composite.encoding == nil {
		glyphs, step = f.composite.blocks[0].Load(), 2
	}
	if glyphs == nil || verdicts == nil || f.procedures != nil || f.Em != 1 {
		return dst, 0
	}
	dst = slices.Grow(dst, len(text))
	n := len(dst)
	for ; size+step <= len(text) && (step == 1 || text[size] == 0); size, n = size+step, n+1 {
		code := text[size+step-1]
		g := glyphs[code]
		if g.Char < ' ' || g.Char > '~' || verdicts[code].Load() != g.Char {
			break
		}
		p := &dst[:n+1][n]
		p.Width, p.Char, p.Spaced = g.Width, byte(g.Char), code == ' ' && step == 1
	}
	return dst[:n], size
}

func isDash(char rune) bool { return unicode.Is(unicode.Pd, char) || char == '−' || char == '\u00AD' }

func (f *Font) verify(code uint32, g Glyph, mirrored bool, tracer Tracer) rune {
	claimed := g.Char
	var outlines []*glyph.Outline
	switch {
	case f.named != nil && f.named[byte(code)] == claimed && unicode.IsLetter(claimed):
		// If the encoding is wrong too, the figures and spaces give that away.
	case f.drawing != nil:
		outlines = f.drawing(code)
	case f.procedures != nil:
		outlines = append(outlines, f.procedures.outline(byte(code), mirrored, tracer))
	case f.substituted:
		// Beyond ASCII a map often knows better, such as that a hyphen is meant as a minus.
		if named := f.named[byte(code)]; named >= ' ' && named <= '~' && (claimed <= '~' || named >= '0' && named <= '9' || named == '-' && !isDash(claimed)) {
			return named
		}
	}
	for _, o := range outlines {
		if o != nil {
			o.NoFigure = f.figureWidth > 0 && g.Width != f.figureWidth
		}
	}
	if len(outlines) == 0 || slices.ContainsFunc(outlines, func(o *glyph.Outline) bool { return o == nil || !o.Contradicts(claimed) }) {
		return claimed
	}
	return page.Unknown
}

// findFigureWidth gives the width that the glyphs share which the map calls digits, or 0.
func (f *Font) findFigureWidth() (width float32) {
	const fewest = 3
	count := 0
	for _, s := range f.toUnicode.texts {
		for digit := max(s.value.last, '0'); digit <= '9' && uint32(digit-s.value.last) <= s.last-s.first; digit++ {
			var g Glyph
			if code := s.first + uint32(digit-s.value.last); f.Simple != nil {
				g = f.Simple[byte(code)]
			} else if f.composite != nil && f.composite.encoding == nil {
				g = f.glyph(code, code)
			}
			if count++; count > 1 && g.Width != width {
				return 0
			}
			width = g.Width
		}
	}
	if count < fewest {
		return 0
	}
	return width
}
