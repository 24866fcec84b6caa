package page

import (
	"strings"
	"unicode/utf8"
)

// garbledShare, in percent of a page's words, separates a font whose map is wrong from a few symbols that it lacks.
const garbledShare = 10

// IsGarbled reports whether a word with a digit, or a good part of the words, has an Unknown character.
// One that stands alone is taken for a bullet.
func (p *Page) IsGarbled() bool {
	garbled := 0
	for i := range p.Words {
		if text := p.Words[i].Text; strings.ContainsRune(text, Unknown) && utf8.RuneCountInString(text) > 1 {
			if garbled++; strings.ContainsFunc(text, isDigit) {
				return true
			}
		}
	}
	return garbled*100 > len(p.Words)*garbledShare
}
