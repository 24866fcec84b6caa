package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"beleg/internal/budget"
)

// errDamagedRun is stored values that contradict each other.
var errDamagedRun = errors.New("is damaged; run 'beleg fsck'")

func damagedRun(run int64) error { return fmt.Errorf("import run %d %w", run, errDamagedRun) }

// runTable holds a run's units, series or wordings. Its second column is the row's index.
type runTable[T any] struct {
	name, columns, query string
	fields               func(*T) []any
}

var (
	unitTable    = runTable[unit]{"units", "run unit part above code name level land kameral partial spending", "unitsOfRun", (*unit).fields}
	seriesTable  = runTable[series]{"series", "run series part unit statement year phase", "seriesOfRun", (*series).fields}
	wordingTable = runTable[wording]{"wordings", "run wording measure number account label concept direction key", "wordingsOfRun", (*wording).fields}
)

func (table runTable[T]) write(ctx context.Context, t Tx, run int64, list []T) error {
	rows := t.bulk(table.name, table.columns)
	for i := range list {
		rows.add(ctx, append([]any{run, int64(i)}, table.fields(&list[i])...)...)
	}
	return rows.finish(ctx)
}

func (table runTable[T]) read(ctx context.Context, t Tx, run int64) (list []T, _ error) {
	var (
		index int
		row   T
	)
	err := t.each(ctx, table.query, []any{run}, append([]any{&index}, table.fields(&row)...), func() error {
		if list = append(list, row); index != len(list)-1 {
			return damagedRun(run)
		}
		return nil
	})
	return list, err
}

// listKey names one of a run's cell lists. There is one for each concept, so that a comparison reads little else.
type listKey struct {
	part    int
	concept budget.Concept
}

func (t Tx) writeValues(ctx context.Context, run int64, v *runValues) error {
	if t.kept != nil {
		t.kept[run] = v
	}
	if err := unitTable.write(ctx, t, run, v.units); err != nil {
		return err
	}
	if err := seriesTable.write(ctx, t, run, v.series); err != nil {
		return err
	}
	return t.writeCells(ctx, run, v)
}

// writeCells writes their wordings too.
func (t Tx) writeCells(ctx context.Context, run int64, v *runValues) error {
	if err := wordingTable.write(ctx, t, run, v.wordings); err != nil {
		return err
	}
	lists := map[listKey]*cellPacker{}
	var (
		list *cellPacker
		last listKey
	)
	for i := range v.cells {
		c := &v.cells[i]
		if key := (listKey{v.series[c.series].part, v.wordings[c.wording].concept}); list == nil || key != last {
			if last, list = key, lists[key]; list == nil {
				list = new(cellPacker)
				lists[key] = list
			}
		}
		list.add(c)
	}
	rows := t.bulk("cell_lists", "run part concept content")
	for _, key := range slices.SortedFunc(maps.Keys(lists), func(a, b listKey) int { return cmp.Or(a.part-b.part, cmp.Compare(a.concept, b.concept)) }) {
		rows.add(ctx, run, int64(key.part), string(key.concept), lists[key].String())
	}
	return rows.finish(ctx)
}

func (t Tx) dropValues(ctx context.Context, run int64) error {
	delete(t.kept, run)
	for _, table := range []string{unitTable.name, seriesTable.name, wordingTable.name, "cell_lists", "standings", "run_patches"} {
		if _, err := t.tx.ExecContext(ctx, "DELETE FROM "+table+" WHERE run = $1", run); err != nil {
			return failure(table, err)
		}
	}
	return nil
}

// readCells gives the cells of the lists that a query finds, in the order of the reading.
func (t Tx) readCells(ctx context.Context, run int64, query string, args ...any) ([]cell, error) {
	lists, err := column[string](ctx, t, query, append([]any{run}, args...)...)
	size := 0
	for _, list := range lists {
		size += len(list)
	}
	const usualCellSize = 32
	cells := make([]cell, 0, size/usualCellSize)
	for _, list := range lists {
		var whole bool
		if cells, whole = unpackCells(cells, list); !whole {
			return nil, damagedRun(run)
		}
	}
	sortCells(cells)
	return cells, err
}

// sortCells swaps each cell straight to its place where none is left out, which is ten times as fast as comparing.
func sortCells(cells []cell) {
	for i := range cells {
		for to := int(cells[i].index); to != i; to = int(cells[i].index) {
			if to < 0 || to >= len(cells) || int(cells[to].index) == to {
				slices.SortFunc(cells, func(a, b cell) int { return cmp.Compare(a.index, b.index) })
				return
			}
			cells[i], cells[to] = cells[to], cells[i]
		}
	}
}

// fits reports whether a cell refers to what there is.
func (c *cell) fits(series, wordings int) bool {
	return c.series >= 0 && int(c.series) < series && c.wording >= 0 && int(c.wording) < wordings && int(c.status) < len(statuses)
}

// readValues loads a run from the tables, which hold none that is kept as a patch. The result must not be changed.
func (t Tx) readValues(ctx context.Context, run int64) (_ *runValues, err error) {
	if v := t.kept[run]; v != nil {
		return v, nil
	}
	v := new(runValues)
	if v.units, err = unitTable.read(ctx, t, run); err != nil {
		return nil, err
	}
	if v.series, err = seriesTable.read(ctx, t, run); err != nil {
		return nil, err
	}
	if v.wordings, err = wordingTable.read(ctx, t, run); err != nil {
		return nil, err
	}
	if v.cells, err = t.readCells(ctx, run, "cellLists"); err != nil {
		return nil, err
	}
	if !v.consistent() {
		return nil, damagedRun(run)
	}
	if t.kept != nil {
		t.kept[run] = v
	}
	return v, nil
}

func (v *runValues) consistent() bool {
	for i := range v.cells {
		if c := &v.cells[i]; int(c.index) != i || !c.fits(len(v.series), len(v.wordings)) {
			return false
		}
	}
	return !slices.ContainsFunc(v.series, func(s series) bool { return s.unit < budget.None || s.unit >= len(v.units) })
}

// keepingValues makes a transaction load each run only once. It is for the work on one document or body, since it forgets nothing.
func (t Tx) keepingValues() Tx {
	if t.kept == nil {
		t.kept = map[int64]*runValues{}
	}
	return t
}
