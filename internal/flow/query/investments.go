package query

import (
	"cmp"
	"context"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/ext/store"
)

// Investments are those of one budget, the dearest first.
type Investments struct {
	Municipality string `json:"municipality"`
	Key          string `json:"municipality_key"`
	Year         int    `json:"year"`
	// ByUnit says that the budget prints no single measures.
	ByUnit bool                   `json:"by_unit"`
	List   []keyfigure.Investment `json:"investments"`
	Total  int                    `json:"total"`
}

// Investments lists those with a payment from a year on, by default that of the municipality's latest budget.
func (d *Data) Investments(ctx context.Context, municipality string, year int) (Investments, error) {
	return store.Get(ctx, d.db, func(tx Tx) (found Investments, _ error) {
		body, err := d.body(ctx, tx, municipality)
		if err == nil && year == 0 {
			year, err = latestYear(ctx, tx, body)
		}
		if err != nil {
			return found, err
		}
		found = Investments{Municipality: body.Name, Key: body.Key, Year: year, List: []keyfigure.Investment{}}
		var rows []compare.Printed
		sources := map[string]edition.Source{} // those that count for the year, which a draft beside its plan does not
		err = tx.Values(ctx, body, store.Filter{Scopes: []budget.Scope{budget.Core}, OnlyPreferred: true}, func(v *store.Value) error {
			if v.Years.First <= year && year <= v.Years.Last && v.Statement != budget.Other {
				if v.Year == year {
					sources[v.Document] = v.Source
				}
				if keyfigure.IsInvestment(&v.Value) {
					rows = append(rows, v.ToCompare())
				}
			}
			return nil
		})
		if err == nil {
			found.List, err = measures(ctx, tx, body, year, sources)
		}
		if found.ByUnit = len(found.List) == 0; found.ByUnit {
			found.List = append(found.List, keyfigure.OfUnits(rows, year)...)
		}
		found.Total = len(found.List)
		slices.SortStableFunc(found.List, func(a, b keyfigure.Investment) int { return cmp.Compare(b.Total, a.Total) })
		return found, err
	})
}

// measures takes each from the best edition that prints it: a Nachtrag prints only those that it changes.
func measures(ctx context.Context, tx Tx, body store.Body, year int, sources map[string]edition.Source) ([]keyfigure.Investment, error) {
	type printed struct {
		fact.Fact
		edition.Source
	}
	var all []printed
	err := tx.EachFact(ctx, body, true, func(p store.Part, f fact.Fact) {
		if _, counts := sources[p.Document]; counts && p.Scope == budget.Core {
			all = append(all, printed{f, p.Source})
		}
	})
	slices.SortStableFunc(all, func(a, b printed) int { return edition.CompareSources(year, a.Source, b.Source) })
	list, seen := []keyfigure.Investment{}, map[[2]string]bool{}
	for _, m := range all {
		key := [2]string{m.Unit, m.Code}
		if v, pays := keyfigure.OfMeasure(m.Fact, m.Document, year); pays && !seen[key] {
			list = append(list, v)
		}
		seen[key] = true
	}
	return list, err
}
