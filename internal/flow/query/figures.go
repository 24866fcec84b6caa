package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/ext/store"
)

// AllPhases stands in [FigureQuestion.Phase] for every one that is stored.
const AllPhases budget.Phase = "all"

// FigureQuestion asks for key figures.
type FigureQuestion struct {
	// Municipalities are names or keys. None means all that have values.
	Municipalities []string
	Years          []int
	// Phase is by default the one that stands for each year.
	Phase budget.Phase
	// Peers adds, for the one municipality named, those of its level that are nearest in size. The year is by default its latest budget's.
	Peers bool
}

// TownYear is one municipality's key figures for one year.
type TownYear struct {
	Municipality string `json:"municipality"`
	Key          string `json:"municipality_key"`
	AGS          string `json:"ags"`
	keyfigure.Year
}

// Figures lists key figures by municipality and year.
func (d *Data) Figures(ctx context.Context, q FigureQuestion) ([]TownYear, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]TownYear, error) {
		bodies, err := d.registry.ChooseAll(ctx, tx, q.Municipalities)
		if err == nil && q.Peers {
			bodies, q.Years, err = d.withPeers(ctx, tx, q, bodies)
		}
		list := []TownYear{}
		for i := 0; err == nil && i < len(bodies); i++ {
			var years []keyfigure.Year
			years, err = tx.KeyFigures(ctx, bodies[i])
			for _, y := range years {
				if (len(q.Years) == 0 || slices.Contains(q.Years, y.Year)) && (q.Phase == "" && y.Main || q.Phase == AllPhases || q.Phase == y.Phase) {
					list = append(list, TownYear{bodies[i].Name, bodies[i].Key, bodies[i].AGS, y})
				}
			}
		}
		return list, err
	})
}

func (d *Data) withPeers(ctx context.Context, tx Tx, q FigureQuestion, named []store.Body) (_ []store.Body, years []int, err error) {
	if len(q.Municipalities) != 1 {
		return nil, nil, errors.New("name one municipality to find its peers")
	}
	if years = q.Years; len(years) == 0 {
		years = make([]int, 1)
		if years[0], err = latestYear(ctx, tx, named[0]); err != nil {
			return nil, nil, err
		}
	}
	bodies, err := d.nearest(ctx, tx, named[0], slices.Max(years), true)
	return bodies, years, err
}

// latestYear is the last that a body has a document of its own budget for.
func latestYear(ctx context.Context, tx Tx, body store.Body) (year int, _ error) {
	parts, err := tx.Parts(ctx, body)
	for _, p := range parts {
		year = max(year, p.Years.First)
	}
	return year, err
}

// Body finds the stored one that a name or key means.
func (d *Data) Body(ctx context.Context, municipality string) (store.Body, error) {
	return store.Get(ctx, d.db, func(tx Tx) (store.Body, error) { return d.body(ctx, tx, municipality) })
}

func (d *Data) body(ctx context.Context, tx Tx, municipality string) (store.Body, error) {
	if body, err := tx.Body(ctx, municipality); !errors.Is(err, store.ErrNotFound) {
		return body, err
	}
	bodies, err := d.registry.ChooseAll(ctx, tx, []string{municipality})
	if err != nil {
		return store.Body{}, err
	}
	return bodies[0], nil
}

// FigureTerms gives one key figure with the printed values that it is made of. An empty phase or scope means the year's main one.
func (d *Data) FigureTerms(ctx context.Context, municipality string, key keyfigure.Key, year int, phase budget.Phase, scope budget.Scope) (TownYear, error) {
	return store.Get(ctx, d.db, func(tx Tx) (TownYear, error) {
		body, err := d.body(ctx, tx, municipality)
		if err != nil {
			return TownYear{}, err
		}
		years, err := tx.ComputeKeyFigures(ctx, body)
		for _, y := range years {
			if f := y.Figures[key]; f != nil && y.Year == year && y.Phase == cmp.Or(phase, y.Phase) && y.Scope == cmp.Or(scope, y.Scope) {
				y.Figures = map[keyfigure.Key]*keyfigure.Figure{key: f}
				return TownYear{body.Name, body.Key, body.AGS, y}, err
			}
		}
		return TownYear{}, cmp.Or(err, fmt.Errorf("the figure %s of %d is %w", key, year, store.ErrNotFound))
	})
}
