package export

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

const (
	// longestCell is how many UTF-16 units a cell of Excel holds.
	longestCell = 32767
	// inexactCents is where the 15 digits end that Excel keeps of a number.
	inexactCents = 1e15
)

var errTooLong = fmt.Errorf("a text of more than %d characters, which Excel cannot hold; choose another format", longestCell)

// The indexes into the cellXfs of styles.
const (
	styleText   = "1"
	styleAmount = "2"
	styleHeader = "3"
)

// sheetRow builds a row's XML. Its cells are known by their order, so an empty one is written too.
type sheetRow struct {
	buf     []byte
	tooLong bool
}

func (r *sheetRow) start(number int) {
	r.buf, r.tooLong = append(strconv.AppendInt(append(r.buf[:0], `<row r="`...), int64(number), 10), `">`...), false
}

func (r *sheetRow) end() []byte {
	r.put(`</row>`)
	return r.buf
}

func (r *sheetRow) put(parts ...string) {
	for _, part := range parts {
		r.buf = append(r.buf, part...)
	}
}

// cells writes each cell by its type.
func (r *sheetRow) cells(cells []any) error {
	for _, cell := range cells {
		switch cell := cell.(type) {
		case nil:
			r.put(`<c/>`)
		case string:
			r.text(cell)
		case int, float64:
			r.put(`<c><v>`, fmt.Sprint(cell), `</v></c>`)
		case bool:
			r.flag(cell)
		case amount.Cents:
			r.amount(cell)
		default:
			return fmt.Errorf("a cell of the type %T, which cannot be written", cell)
		}
	}
	if r.tooLong {
		return errTooLong
	}
	return nil
}

func (r *sheetRow) number(n int) {
	if n == 0 {
		r.put(`<c/>`)
	} else {
		r.put(`<c><v>`, strconv.Itoa(n), `</v></c>`)
	}
}

func (r *sheetRow) flag(b bool) {
	if b {
		r.put(`<c t="b"><v>1</v></c>`)
	} else {
		r.put(`<c t="b"><v>0</v></c>`)
	}
}

func (r *sheetRow) amount(c amount.Cents) {
	if c.Abs() >= inexactCents {
		r.text(string(c.Append(nil)))
		return
	}
	r.put(`<c s="`, styleAmount, `"><v>`)
	r.buf = append(c.Append(r.buf), `</v></c>`...)
}

func (r *sheetRow) points(c page.Coord) {
	r.put(`<c><v>`)
	r.buf = append(appendPoints(r.buf, c), `</v></c>`...)
}

func (r *sheetRow) text(s string)  { r.inline(styleText, s) }
func (r *sheetRow) word(s string)  { r.text(s) }
func (r *sheetRow) code(s string)  { r.text(s) }
func (r *sheetRow) exact(s string) { r.text(s) }

// inline writes a string cell, which no spreadsheet evaluates.
func (r *sheetRow) inline(style, s string) {
	if s == "" {
		r.put(`<c/>`)
		return
	}
	if len(s) > longestCell && len(utf16.Encode([]rune(s))) > longestCell {
		r.tooLong = true
	}
	r.put(`<c s="`, style, `" t="inlineStr"><is><t`)
	if s[0] <= ' ' || s[len(s)-1] <= ' ' {
		r.put(` xml:space="preserve"`)
	}
	r.buf = append(appendXString(append(r.buf, '>'), s), `</t></is></c>`...)
}

// appendXString escapes for XML. What XML cannot hold is written as _x0001_, and so is a "_" that would read as such.
func appendXString(b []byte, s string) []byte {
	for i, c := range s {
		switch {
		case c == '<' || c == '>' || c == '&' || c == '\r':
			b = fmt.Appendf(b, "&#%d;", c)
		case c < ' ' && c != '\t' && c != '\n', c == 0xFFFE, c == 0xFFFF, c == '_' && readsAsEscape(s[i:]):
			b = fmt.Appendf(b, "_x%04X_", c)
		default:
			b = utf8.AppendRune(b, c)
		}
	}
	return b
}

func readsAsEscape(s string) bool {
	return len(s) >= len("_x0000_") && s[1] == 'x' && strings.Trim(s[2:6], "0123456789abcdefABCDEF") == ""
}
