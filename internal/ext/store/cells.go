package store

import (
	"context"
	"errors"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/mapping"
)

// statuses are stored as their index, which saves a seventh of each cell's bytes.
var statuses = [...]budget.Status{budget.Unchecked, budget.Verified, budget.Mismatch}

// seriesKey is what the cells of a series share.
type seriesKey struct {
	part, unit int
	statement  budget.Statement
	year       int
	phase      budget.Phase
}

// valueTables are those that writeValues fills.
var valueTables = []string{"units", "series", "lines", "cells", "figures"}

// rowSink takes the rows of a table.
type rowSink interface {
	add(ctx context.Context, fields ...any)
	finish(ctx context.Context) error
}

func (t Tx) addValues(ctx context.Context, run int64, c budget.Checked) error {
	return writeValues(ctx, run, c, func(table, columns string) rowSink { return t.bulk(table, columns) })
}

// writeValues writes each text once, with its unit or line, and little more than numbers for each cell.
// It passes only int64, string and bool, which database/sql takes without reflection.
func writeValues(ctx context.Context, run int64, c budget.Checked, open func(table, columns string) rowSink) error {
	r := c.Reading
	units := open("units", "run unit code name parent part above level land kameral partial spending")
	series := open("series", "run series part unit statement year phase")
	lines := open("lines", "run line measure number account label concept direction row_key")
	cells := open("cells", "run cell series line page x0 y0 x1 y1 twin printed cents status leaf read_by closure")
	for i, u := range mapping.UnitsOf(c) {
		parent := ""
		if u.Parent != budget.None {
			parent = r.Units[u.Parent].Code
		}
		units.add(ctx, run, int64(i), u.Code, u.Name, parent, int64(r.Units[i].Part), int64(u.Parent), u.Level, u.Land, u.Kameral, u.Partial, int64(u.Spending))
	}
	byConcept := figures{}
	known := map[seriesKey]int64{}
	twins := edition.Twins(r.Cells)
	closures := make([]budget.Closure, len(r.Cells))
	for _, own := range c.Proof.Closures {
		closures[own.Cell] = own.Closure
	}
	var last *budget.Row
	line := int64(-1)
	for i := range r.Cells {
		cell := &r.Cells[i]
		table := &r.Tables[cell.Table]
		if row := &table.Rows[cell.Row]; row != last {
			last = row
			line++
			lines.add(ctx, run, line, row.Measure, row.Line, row.Account, row.Label, string(row.Concept),
				string(row.Direction), edition.RowKey(r.UnitOf(table).Code, row))
		}
		column := &table.Columns[cell.Column]
		key := seriesKey{table.Part, table.Unit, table.Statement, column.Year, column.Phase}
		number, ok := known[key]
		if !ok {
			number = int64(len(known))
			known[key] = number
			series.add(ctx, run, number, int64(key.part), int64(key.unit), string(key.statement), int64(key.year), string(key.phase))
		}
		byConcept.add(c, i, number)
		box := cell.Box
		cells.add(ctx, run, int64(i), number, line, int64(cell.Page), int64(box.X0), int64(box.Y0), int64(box.X1), int64(box.Y1),
			int64(twins[i]), cell.Printed, int64(cell.Amount), int64(slices.Index(statuses[:], c.Proof.Statuses[i])), c.Proof.Leaves[i], int64(cell.Source), int64(closures[i]))
	}
	return errors.Join(units.finish(ctx), series.finish(ctx), lines.finish(ctx), cells.finish(ctx), byConcept.write(ctx, run, open("figures", "run concept year content")))
}
