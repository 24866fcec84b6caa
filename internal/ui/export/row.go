// Package export writes values as CSV, JSON, xlsx, Parquet and Fiscal Data Package, and pages as TSV.
// Its writers reuse their buffers, because a large budget has hundreds of thousands of values.
package export

import (
	"bytes"
	"errors"
	"io"
	"strconv"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Row is a value as it is written.
type Row edition.Row

// Columns chooses the columns of a table.
type Columns int

// The sets of columns.
const (
	ReadColumns   Columns = iota // what one document tells
	StoredColumns                // those, and the ones that Row adds
)

var (
	readNames = []string{
		"page", "statement", "unit", "unit_name", "measure", "line", "account", "label", "concept", "direction",
		"leaf", "scope", "year", "phase", "printed", "amount", "status", "x0", "y0", "x1", "y1", "read_by",
	}
	storedNames = []string{"id", "body", "ags", "document", "document_years", "edition", "preferred", "parent", "row_key", "bereich", "gruppe", "mapped_by"}
)

// Names lists the columns in order.
func (c Columns) Names() []string {
	names := append([]string(nil), readNames...)
	if c == StoredColumns {
		names = append(names, storedNames...)
	}
	return names
}

// fields takes a row's fields, each by the method for its type.
type fields interface {
	// number takes a page or a year, for which zero means none.
	number(int)
	flag(bool)
	amount(amount.Cents)
	points(page.Coord)
	// word takes a name that we made, which holds nothing to escape.
	word(string)
	// text takes a document's text, and code such text that a spreadsheet would take for a number or a date.
	text(string)
	code(string)
	// exact takes an amount's printed characters.
	exact(string)
}

// fill hands over a row's fields in the order of Columns.Names.
func fill(w fields, columns Columns, r *Row) {
	w.number(r.Page)
	w.word(string(r.Statement))
	w.code(r.Unit)
	w.text(r.UnitName)
	w.code(r.Measure)
	w.code(r.Line)
	w.code(r.Account)
	w.text(r.Label)
	w.word(string(r.Concept))
	w.word(string(r.Direction))
	w.flag(r.Leaf)
	w.word(string(r.Scope))
	w.number(r.Year)
	w.word(string(r.Phase))
	w.exact(r.Printed)
	w.amount(r.Amount)
	w.word(string(r.Status))
	for _, c := range [...]page.Coord{r.Box.X0, r.Box.Y0, r.Box.X1, r.Box.Y1} {
		w.points(c)
	}
	w.word(r.ReadBy.String())
	if columns != StoredColumns {
		return
	}
	w.word(r.ID)
	w.text(r.Body)
	w.code(r.AGS)
	w.word(r.Document)
	w.word(r.DocumentYears)
	w.word(r.Edition)
	w.flag(r.Preferred)
	w.code(r.Parent)
	w.text(r.RowKey)
	w.code(r.Mapping.Bereich)
	w.code(r.Mapping.Gruppe)
	w.word(string(r.Mapping.Method))
}

// appendPoints appends a length in points with two decimals.
func appendPoints(b []byte, c page.Coord) []byte {
	n := int64(c)
	if n < 0 {
		b, n = append(b, '-'), -n
	}
	return append(strconv.AppendInt(b, n/100, 10), '.', byte('0'+n%100/10), byte('0'+n%10))
}

// share is how many rows each of the two goroutines of Values formats at a time.
const share = 2048

// Values writes every value of a document.
func Values(out io.Writer, format Format, c budget.Checked) error {
	var aside bytes.Buffer
	w, second := NewWriter(out, format, ReadColumns), NewWriter(&aside, format, ReadColumns)
	second.buf, second.rows = second.buf[:0], 1 // it continues the first one's table
	n := len(c.Reading.Cells)
	for start := 0; start < n; start += 2 * share {
		middle := min(start+share, n)
		done := make(chan error, 1)
		go func() { done <- second.writeValues(c, middle, min(middle+share, n)) }()
		if err := errors.Join(w.writeValues(c, start, middle), <-done); err != nil {
			return err
		}
		if _, err := aside.WriteTo(out); err != nil {
			return err
		}
	}
	return w.Close()
}

func (w *Writer) writeValues(c budget.Checked, first, end int) error {
	var row Row
	for i := first; i < end; i++ {
		row.Value = c.Value(i)
		if err := w.Write(&row); err != nil {
			return err
		}
	}
	return w.flush()
}

// Into passes stored rows on to a writer.
func Into(w interface{ Write(*Row) error }) func(*edition.Row) error {
	return func(r *edition.Row) error { return w.Write((*Row)(r)) }
}
