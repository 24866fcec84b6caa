package export

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// looksLikeFormula reports whether a spreadsheet may evaluate a cell with this text.
func looksLikeFormula(s string) bool {
	for _, r := range s {
		switch r {
		case '=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠':
			return true
		case ' ':
		default:
			return false
		}
	}
	return false
}

// longestLiteral is how many characters Excel allows between the quotes of a formula.
const longestLiteral = 255

// looksLikeNumber reports whether Excel may convert a text, and that it holds nothing that could end a quotation.
func looksLikeNumber(s string) bool {
	return len(s) <= longestLiteral && strings.ContainsAny(s, "0123456789") && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" .,:/+-()%€", r)
	})
}

// needsQuotes includes the semicolon, at which German spreadsheets split a line.
var needsQuotes = [256]bool{',': true, ';': true, '"': true, '\t': true, '\r': true, '\n': true}

func appendCSV(b []byte, s string) []byte {
	for i := range len(s) {
		if needsQuotes[s[i]] {
			return append(append(append(b, '"'), strings.ReplaceAll(s, `"`, `""`)...), '"')
		}
	}
	return append(b, s...)
}

func appendJSON(b []byte, s string) []byte {
	const hex = "0123456789abcdef"
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case unicode.IsControl(r):
			b = append(b, '\\', 'u', '0', '0', hex[r>>4], hex[r&15])
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

// appendTSV turns control characters into spaces: TSV has no way to quote a tab or a line break.
func appendTSV(b []byte, s string) []byte {
	for _, r := range s {
		if unicode.IsControl(r) {
			r = ' '
		}
		b = utf8.AppendRune(b, r)
	}
	return b
}
