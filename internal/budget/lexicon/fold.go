// Package lexicon knows the words of German municipal budgets: what a row's label, a column's title
// and a heading mean. Its facts come from the Länder's Gemeindehaushaltsverordnungen and their Muster.
package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold reduces text to lower-case letters and digits with umlauts spelt out, so that hyphenation,
// letter spacing and missing spaces make no difference: "G E S A M T-Erträge" gives "gesamtertraege".
func Fold(text string) string {
	var buffer [128]byte
	return string(appendFolded(buffer[:0], text))
}

// foldedASCII has zero for the characters that folding drops.
var foldedASCII = func() (table [utf8.RuneSelf]byte) {
	for _, c := range []byte("0123456789abcdefghijklmnopqrstuvwxyz") {
		table[c], table[unicode.ToUpper(rune(c))] = c, c
	}
	return table
}()

func appendFolded(b []byte, text string) []byte {
	for _, r := range text {
		switch {
		case uint32(r) < utf8.RuneSelf:
			if c := foldedASCII[r]; c != 0 {
				b = append(b, c)
			}
		case r == 'ä' || r == 'Ä':
			b = append(b, "ae"...)
		case r == 'ö' || r == 'Ö':
			b = append(b, "oe"...)
		case r == 'ü' || r == 'Ü':
			b = append(b, "ue"...)
		case r == '\u0308': // an umlaut's dots as a character of their own
			b = append(b, 'e')
		case r == 'ß' || r == 'ẞ':
			b = append(b, "ss"...)
		case unicode.IsLetter(r):
			b = utf8.AppendRune(b, unicode.ToLower(r))
		}
	}
	return b
}

// pattern tests folded text. All its space-separated conditions must hold. A condition lists
// stems with | between them, of which one must occur; ^ and $ tie a stem to the start and the end,
// and a leading ! turns the condition round. "^zins|^finanz ertr !sonst" is a pattern.
type pattern string

func (p pattern) matches(folded string) bool {
	for rest := string(p); rest != ""; {
		var condition string
		condition, rest, _ = strings.Cut(rest, " ")
		stems, negated := strings.CutPrefix(condition, "!")
		if hasStem(folded, stems) == negated {
			return false
		}
	}
	return true
}

func hasStem(folded, stems string) bool {
	for stems != "" {
		stem := stems
		if end := strings.IndexByte(stems, '|'); end >= 0 {
			stem, stems = stems[:end], stems[end+1:]
		} else {
			stems = ""
		}
		stem, atEnd := strings.CutSuffix(stem, "$")
		stem, atStart := strings.CutPrefix(stem, "^")
		switch {
		case len(stem) > len(folded):
		case atStart:
			if (stem == "" || stem[0] == folded[0]) && strings.HasPrefix(folded, stem) && (!atEnd || len(stem) == len(folded)) {
				return true
			}
		case atEnd:
			if strings.HasSuffix(folded, stem) {
				return true
			}
		case strings.Contains(folded, stem):
			return true
		}
	}
	return false
}

// withoutParentheses drops what stands in parentheses, also where they never close.
func withoutParentheses(text string) string {
	if !strings.Contains(text, "(") {
		return text
	}
	depth := 0
	return strings.Map(func(r rune) rune {
		if r == '(' {
			depth++
		} else if r == ')' && depth > 0 {
			depth--
		}
		if depth > 0 {
			return -1
		}
		return r
	}, text)
}

// YearsIn lists the years in a text. "2023/24" counts as two.
func YearsIn(text string) []int {
	var years []int
	for i := 0; i < len(text); i++ {
		start, n := i, 0
		for ; i < len(text) && isDigit(text[i]) && i-start < 9; i++ {
			n = n*10 + int(text[i]-'0')
		}
		switch last := len(years) - 1; {
		case i-start == 4 && n >= 1990 && n <= 2069:
			years = append(years, n)
		case i-start == 2 && last >= 0 && start >= 5 && text[start-1] == '/' && n == (years[last]+1)%100:
			years = append(years, years[last]+1)
		}
	}
	return years
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }
