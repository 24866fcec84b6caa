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
func (f *Font) Verify(code uint32, claimed rune, mirrored bool, tracer Tracer) rune {
	slot := code
	if mirrored && f.procedures != nil {
		slot += 256
	}
	if slot > 0xFFFF {
		return claimed
	}
	verdicts := f.verdicts[slot>>8].Load()
	if verdicts == nil {
		verdicts = new([256]atomic.Int32)
		f.verdicts[slot>>8].Store(verdicts)
	}
	shown := verdicts[byte(slot)].Load()
	if shown == 0 {
		shown = f.verify(code, claimed, mirrored, tracer)
		verdicts[byte(slot)].Store(shown)
	}
	return shown
}

func isDash(char rune) bool { return unicode.Is(unicode.Pd, char) || char == '−' || char == '\u00AD' }

func (f *Font) verify(code uint32, claimed rune, mirrored bool, tracer Tracer) rune {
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
	if len(outlines) == 0 || slices.ContainsFunc(outlines, func(o *glyph.Outline) bool { return o == nil || !o.Contradicts(claimed) }) {
		return claimed
	}
	return page.Unknown
}
