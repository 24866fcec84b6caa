package query

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"beleg/internal/budget/compare"
	"beleg/internal/ext/store"
)

// compareTotals gives the whole budgets of some bodies, or given none of all, from the totals that each import has left.
func (d *Data) compareTotals(ctx context.Context, c Comparison, named []store.Body) ([]Cell, error) {
	var (
		bodies      = named
		populations func(store.Body) []compare.Population
		totals      = make([]map[string]*store.Totals, len(c.Years))
	)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return d.db.View(ctx, func(tx Tx) (err error) {
			for i := 0; err == nil && i < len(c.Years); i++ {
				totals[i], err = c.totalsOf(ctx, tx, named, c.Years[i])
			}
			return err
		})
	})
	group.Go(func() error {
		return d.db.View(ctx, func(tx Tx) (err error) {
			if populations, err = tx.AllPopulations(ctx); err == nil && named == nil {
				bodies, err = tx.Bodies(ctx)
			}
			return err
		})
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	unprinted := compare.Add(nil, nil, false)
	cells := make([]Cell, 0, len(bodies)*len(c.Years))
	for _, body := range bodies {
		counts := populations(body)
		for i, year := range c.Years {
			var own store.Totals
			if stored := totals[i][body.Key]; stored != nil {
				own = *stored
			}
			cell := Cell{Municipality: body.Name, Key: body.Key, AGS: body.AGS, Year: year, Class: WholeBudget, Population: compare.PopulationFor(counts, year)}
			for _, cell.Phase = range c.phasesOf(own.Columns) {
				sum := unprinted
				if at := slices.IndexFunc(own.Sums, func(s store.PhaseSum) bool { return s.Phase == cell.Phase }); at >= 0 {
					sum = own.Sums[at].Sum
				}
				cells = append(cells, cell.with(sum))
			}
		}
	}
	return cells, nil
}

func (c Comparison) totalsOf(ctx context.Context, tx Tx, named []store.Body, year int) (map[string]*store.Totals, error) {
	if named == nil {
		return tx.Totals(ctx, "", c.Concept, year)
	}
	all := map[string]*store.Totals{}
	for _, body := range named {
		own, err := tx.Totals(ctx, body.Key, c.Concept, year)
		if err != nil {
			return nil, err
		}
		maps.Copy(all, own)
	}
	return all, nil
}
