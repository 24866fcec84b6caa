package export

import (
	"io"

	"beleg/internal/budget"
)

// Values writes every value of a document.
func Values(out io.Writer, format Format, c budget.Checked) error {
	w := NewWriter(out, format, ReadColumns)
	var row Row
	// line has the first fields as they were written for the cell before, which are most of a row's bytes.
	var line []byte
	var lineFields int
	for i, cells := 0, c.Reading.Cells; i < len(cells); i++ {
		row.Value = c.Value(i)
		w.beginRow()
		if i > 0 && cells[i].Row == cells[i-1].Row && cells[i].Table == cells[i-1].Table && cells[i].Page == cells[i-1].Page {
			w.buf, w.field = append(w.buf, line...), lineFields
		} else {
			start := len(w.buf)
			fillLine(w, &row)
			line, lineFields = append(line[:0], w.buf[start:]...), w.field
		}
		fillCell(w, ReadColumns, &row)
		if err := w.endRow(); err != nil {
			return err
		}
	}
	return w.Close()
}
