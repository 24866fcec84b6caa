package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/fulltext"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/paper/amount"
)

// statements are in the order in which one answers for a row's name. The two kameral ones are taken together.
var statements = [][]budget.Statement{{budget.Ergebnis}, {budget.Verwaltung, budget.Vermoegen}, {budget.Finanz}, {budget.Investition}}

// firstStatement keeps the rows of one, since Ergebnis and Finanz print the same money.
func firstStatement(rows []compare.Printed) []compare.Printed {
	for _, set := range statements {
		if own := slices.DeleteFunc(slices.Clone(rows), func(r compare.Printed) bool { return !slices.Contains(set, r.Statement) }); len(own) > 0 {
			return own
		}
	}
	return nil
}

// ofRows is [Comparison.of] for the name of a row.
func (c Comparison) ofRows(ctx context.Context, tx Tx, body store.Body) (cells []Cell, _ error) {
	rows, err := tx.ChosenRows(ctx, body, store.Filter{Years: c.Years, Scopes: []budget.Scope{budget.Core}, OnlyPreferred: true, Rows: compare.Named(string(c.Concept))})
	if err != nil {
		return nil, err
	}
	rows = firstStatement(slices.DeleteFunc(rows, func(r compare.Printed) bool { return r.Statement != cmp.Or(c.Statement, r.Statement) }))
	counts, err := tx.Populations(ctx, body)
	for _, year := range c.Years {
		var sheets []compare.Sheet
		for _, r := range rows {
			if r.Year == year {
				sheets = append(sheets, compare.Sheet{Source: r.Source, Year: year, Phase: r.Phase})
			}
		}
		for _, phase := range c.phasesOf(compare.ColumnsOf(sheets)) {
			cell := Cell{Municipality: body.Name, Key: body.Key, AGS: body.AGS, Year: year, Phase: phase, Class: WholeBudget, Population: compare.PopulationFor(counts, year)}
			own := slices.DeleteFunc(slices.Clone(rows), func(r compare.Printed) bool { return r.Year != year || r.Phase != phase })
			cells = append(cells, cell.with(compare.AddRows(own)))
		}
	}
	return cells, err
}

// RowKind is the kind that a search for rows alone asks for.
const RowKind section.Kind = "row"

// FoundRow is a printed amount whose row has the words.
type FoundRow struct {
	Citation
	Statement budget.Statement `json:"statement"`
	Unit      string           `json:"unit"`
	UnitName  string           `json:"unit_name"`
	Account   string           `json:"account"`
	Label     string           `json:"label"`
	Direction budget.Direction `json:"direction"`
	Year      int              `json:"year"`
	Phase     budget.Phase     `json:"phase"`
	Amount    amount.Cents     `json:"amount"`
	Status    budget.Status    `json:"status"`
	Value     string           `json:"value"`
	Page      int              `json:"page"`
}

// searchedBodies bounds the municipalities whose rows one search goes through, since no index holds labels.
const searchedBodies = 20

// findRows gives the amounts of the years asked for, or else of each municipality's latest budget: rows with the very name first,
// then the largest.
func (d *Data) findRows(ctx context.Context, tx Tx, s Search, words fulltext.Query, found *Found) error {
	bodies, err := d.registry.ChooseAll(ctx, tx, s.Municipalities)
	found.RowsUnsearched = max(0, len(bodies)-searchedBodies)
	named := compare.Named(s.Words)
	filter := store.Filter{Scopes: []budget.Scope{budget.Core}, OnlyPreferred: true, Rows: func(account, label string) bool {
		return words.Matches(label) || compare.IsAccount(s.Words) && named(account, label)
	}}
	for i := 0; err == nil && i < min(len(bodies), searchedBodies); i++ {
		if filter.Years = s.Years; len(s.Years) == 0 {
			filter.Years = make([]int, 1)
			filter.Years[0], err = latestYear(ctx, tx, bodies[i])
		}
		rows, unread := tx.ChosenRows(ctx, bodies[i], filter)
		err = errors.Join(err, unread)
		for _, r := range distinctRows(rows) {
			found.Rows = append(found.Rows, FoundRow{
				Citation{bodies[i].Name, bodies[i].AGS, r.Scope, r.Document, r.Years.String(), r.Edition.String()},
				r.Statement, r.Unit, r.UnitName, r.Account, r.Label, r.Direction, r.Year, r.Phase, r.Amount, r.Status, r.ID.String(), r.Page,
			})
		}
	}
	inexact := func(r FoundRow) string { return fmt.Sprint(!named(r.Account, r.Label)) }
	slices.SortStableFunc(found.Rows, func(a, b FoundRow) int {
		return cmp.Or(cmp.Compare(inexact(a), inexact(b)), cmp.Compare(b.Amount.Abs(), a.Amount.Abs()))
	})
	found.RowsTotal, found.Rows = len(found.Rows), found.Rows[:min(len(found.Rows), s.Limit)]
	return err
}

// distinctRows leaves out what only repeats a row: in another statement, in the units below, or as an older forecast.
func distinctRows(rows []compare.Printed) (distinct []compare.Printed) {
	type name struct {
		label string
		year  int
		phase budget.Phase
	}
	planned := map[int]bool{}
	for _, r := range rows {
		planned[r.Year] = planned[r.Year] || r.Phase == budget.Budget
	}
	var order []name
	prints := map[name][]compare.Printed{}
	for _, r := range rows {
		if r.Amount != 0 && r.Phase.IsYearly() && (r.Phase != budget.Forecast || !planned[r.Year]) {
			n := name{lexicon.Fold(r.Label), r.Year, r.Phase}
			if prints[n] = append(prints[n], r); len(prints[n]) == 1 {
				order = append(order, n)
			}
		}
	}
	for _, n := range order {
		distinct = append(distinct, compare.Once(firstStatement(prints[n]))...)
	}
	return distinct
}
