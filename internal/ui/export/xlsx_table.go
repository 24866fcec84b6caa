package export

import (
	"fmt"
	"io"
)

// Sheet is a table that is small enough to hold in memory.
type Sheet struct {
	// Name is ours, not a document's: Excel allows 31 characters, and none of []:*?/\.
	Name   string
	Header []string
	// Rows holds cells of the types string, int, float64, bool and amount.Cents, and nil for an empty one.
	Rows [][]any
}

// Workbook writes one or more tables as xlsx, each on a sheet of its own. A string is never evaluated.
func Workbook(out io.Writer, tables ...Sheet) error {
	w := newWorkbook(out, sheetRows)
	defer w.Discard()
	for _, table := range tables {
		if _, err := w.nextSheet(table.Name, table.Header); err != nil {
			return err
		}
		for i, cells := range table.Rows {
			s, err := w.startRow(table.Name, table.Header)
			if err != nil {
				return err
			}
			if err := w.row.cells(cells); err != nil {
				return fmt.Errorf("row %d of %s has %w", i+1, table.Name, err)
			}
			if err := s.add(w.row.end()); err != nil {
				return err
			}
		}
	}
	return w.Close()
}
