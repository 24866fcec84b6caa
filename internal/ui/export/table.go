package export

import (
	"fmt"
	"io"
	"slices"
)

// Table writes rows of text as CSV. The columns named in exact hold our own numbers, which may start with a minus.
func Table(out io.Writer, rows [][]string, exact ...string) error {
	w := &Writer{out: out}
	for _, row := range rows {
		for i, field := range row {
			if slices.Contains(exact, rows[0][i]) {
				w.exact(field)
			} else {
				w.text(field)
			}
		}
		w.buf, w.field = append(w.buf, '\r', '\n'), 0
	}
	return w.Close()
}

// WriteSheet writes a table as CSV or xlsx.
func WriteSheet(out io.Writer, format Format, s Sheet) error {
	if format == XLSX {
		return Workbook(out, s)
	}
	w := &Writer{out: out}
	for _, title := range s.Header {
		w.word(title)
	}
	for _, row := range s.Rows {
		w.buf, w.field = append(w.buf, '\r', '\n'), 0
		for _, cell := range row {
			switch cell := cell.(type) {
			case nil:
				w.word("")
			case string:
				w.text(cell)
			default:
				w.word(fmt.Sprint(cell))
			}
		}
	}
	w.buf = append(w.buf, '\r', '\n')
	return w.Close()
}
