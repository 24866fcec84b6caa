package store

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/mapping"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// runValues is what an import run stores. Each text stands once, in a unit or a wording, and cells refer to these by their index.
type runValues struct {
	units    []unit
	series   []series
	wordings []wording
	// cells are in the order of the reading.
	cells []cell
}

type unit struct {
	part, above             int
	code, name, level, land string
	kameral, partial        bool
	spending                amount.Cents
}

func (u *unit) fields() []any {
	return []any{&u.part, &u.above, &u.code, &u.name, &u.level, &u.land, &u.kameral, &u.partial, &u.spending}
}

// series is what the cells in one column of a unit's statement share.
type series struct {
	part, unit int
	statement  budget.Statement
	year       int
	phase      budget.Phase
}

func (s *series) fields() []any { return []any{&s.part, &s.unit, &s.statement, &s.year, &s.phase} }

// wording is what a row says beside its amounts. Most are repeated in every unit.
type wording struct {
	measure, number, account, label string
	concept                         budget.Concept
	direction                       budget.Direction
	// key is the row key without the unit's code that it begins with.
	key string
}

func (w *wording) fields() []any {
	return []any{&w.measure, &w.number, &w.account, &w.label, &w.concept, &w.direction, &w.key}
}

// standsForConcept reports whether the row is its concept's line, or an account of it. A "davon" row or a sub-line is neither.
func (w *wording) standsForConcept() bool {
	return w.concept != "" && w.measure == "" && (w.account != "" || strings.Trim(w.key, "|") == string(w.concept))
}

type cell struct {
	// index is the cell's place in the reading.
	index, series, wording, page, twin int32

	box     page.Box
	printed string
	cents   amount.Cents
	// status indexes statuses.
	status  uint8
	leaf    bool
	readBy  page.Source
	closure budget.Closure
}

var statuses = [...]budget.Status{budget.Unchecked, budget.Verified, budget.Mismatch}

// numbering gives equal items one index.
type numbering[T comparable] struct {
	list  []T
	index map[T]int32
}

func (n *numbering[T]) of(item T) int32 {
	i, known := n.index[item]
	if !known {
		if n.index == nil {
			n.index = map[T]int32{}
		}
		i, n.list = int32(len(n.list)), append(n.list, item)
		n.index[item] = i
	}
	return i
}

func (w wording) storable() wording {
	for _, text := range []*string{&w.measure, &w.number, &w.account, &w.label, &w.key} {
		*text = storableText(*text)
	}
	return w
}

func valuesOf(c budget.Checked) *runValues {
	r := c.Reading
	v := &runValues{cells: make([]cell, len(r.Cells))}
	for i, u := range mapping.UnitsOf(c) {
		v.units = append(v.units, unit{r.Units[i].Part, u.Parent, storableText(u.Code), storableText(u.Name), storableText(u.Level), u.Land, u.Kameral, u.Partial, u.Spending})
	}
	var (
		allSeries numbering[series]
		wordings  numbering[wording]
		lastRow   *budget.Row
		worded    int32
		lastTable *budget.Table
		// ofColumn has the series of the table's columns, once they have had a cell.
		ofColumn []int32
	)
	twins := edition.Twins(r.Cells)
	for i := range r.Cells {
		from := &r.Cells[i]
		table := &r.Tables[from.Table]
		if row := &table.Rows[from.Row]; row != lastRow {
			lastRow, worded = row, wordings.of(wording{row.Measure, row.Line, row.Account, row.Label, row.Concept, row.Direction, edition.RowKey("", row)}.storable())
		}
		if table != lastTable {
			lastTable, ofColumn = table, slices.Repeat([]int32{budget.None}, len(table.Columns))
		}
		if column := &table.Columns[from.Column]; ofColumn[from.Column] == budget.None {
			ofColumn[from.Column] = allSeries.of(series{table.Part, table.Unit, table.Statement, column.Year, column.Phase})
		}
		v.cells[i] = cell{
			index: int32(i), series: ofColumn[from.Column], wording: worded,
			page: int32(from.Page), twin: int32(twins[i]), box: from.Box, printed: storableText(from.Printed), cents: from.Amount,
			status: uint8(slices.Index(statuses[:], c.Proof.Statuses[i])), leaf: c.Proof.Leaves[i], readBy: from.Source,
		}
	}
	for _, own := range c.Proof.Closures {
		v.cells[own.Cell].closure = own.Closure
	}
	v.series, v.wordings = allSeries.list, wordings.list
	return v
}
