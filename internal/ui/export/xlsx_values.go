package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"beleg/internal/budget"
)

var sheetOrder = []budget.Statement{budget.Ergebnis, budget.Finanz, budget.Investition, budget.Verwaltung, budget.Vermoegen, budget.Other}

// valuesWorkbook streams the values table into a sheet for each statement.
type valuesWorkbook struct {
	*workbook
	header []string
}

func newValuesWorkbook(out io.Writer, limit int) valuesWorkbook {
	return valuesWorkbook{newWorkbook(out, limit), StoredColumns.Names()}
}

func (w valuesWorkbook) Write(r *Row) error {
	s, err := w.startRow(string(r.Statement), w.header)
	if err != nil {
		return err
	}
	if fill(&w.row, StoredColumns, r); w.row.tooLong {
		return fmt.Errorf("value %s has %w", r.ID, errTooLong)
	}
	return s.add(w.row.end())
}

func (w valuesWorkbook) Close() error {
	defer w.Discard()
	if len(w.sheets) == 0 { // Excel refuses a workbook without one.
		if _, err := w.nextSheet("values", w.header); err != nil {
			return err
		}
	}
	place := func(s *sheet) int { return slices.Index(sheetOrder, budget.Statement(s.table)) }
	slices.SortStableFunc(w.sheets, func(a, b *sheet) int { return cmp.Compare(place(a), place(b)) })
	return w.workbook.Close()
}
