package export

import (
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
