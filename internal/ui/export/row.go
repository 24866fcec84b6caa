// Package export writes values as CSV, JSON, xlsx, Parquet and Fiscal Data Package, and pages as TSV.
// Its writers reuse their buffers, because a large budget has hundreds of thousands of values.
package export

import (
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
	fillLine(w, r)
	fillCell(w, columns, r)
}

// fillLine hands over the first fields, which the values of a table's row on one page have in common.
func fillLine(w fields, r *Row) {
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
}

func fillCell(w fields, columns Columns, r *Row) {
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
	return amount.Cents(c).Append(b) // both count in hundredths
}

// Into passes stored rows on to a writer.
func Into(w interface{ Write(*Row) error }) func(*edition.Row) error {
	return func(r *edition.Row) error { return w.Write((*Row)(r)) }
}
