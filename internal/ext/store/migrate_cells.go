package store

import (
	"context"
	"strings"
)

// cellListsSchema has both the table with a row for each cell and the cell lists. The next one drops the former.
const cellListsSchema = 16

// packCells fills the cell lists from the rows. A run at a time, so that a kill costs little, and the views stay whole meanwhile.
func (s *Store) packCells(ctx context.Context) error {
	runs, err := Get(ctx, s, func(t Tx) ([]int64, error) {
		return column[int64](ctx, t, "unpackedRuns")
	})
	for i := 0; err == nil && i < len(runs); i++ {
		err = s.Update(ctx, func(t Tx) error { return t.packRun(ctx, runs[i]) })
	}
	return err
}

func (t Tx) packRun(ctx context.Context, run int64) (err error) {
	var (
		v        runValues
		wordings numbering[wording]
		c        cell
		w        wording
		part     int
		code     string
	)
	fields := append(w.fields(), &part, &code, &c.index, &c.series, &c.page, &c.twin, &c.box.X0, &c.box.Y0, &c.box.X1, &c.box.Y1,
		&c.printed, &c.cents, &c.status, &c.leaf, &c.readBy, &c.closure)
	err = t.each(ctx, "unpackedCells", []any{run}, fields, func() error {
		w.key = strings.TrimPrefix(w.key, code)
		c.wording, c.printed = wordings.of(w.storable()), storableText(c.printed)
		for len(v.series) <= int(c.series) {
			v.series = append(v.series, series{})
		}
		v.series[c.series].part, v.cells = part, append(v.cells, c)
		return nil
	})
	if v.wordings = wordings.list; err != nil {
		return err
	}
	return t.writeCells(ctx, run, &v)
}
