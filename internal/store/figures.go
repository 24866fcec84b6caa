package store

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"beleg/internal/amount"
	"beleg/internal/budget"
	"beleg/internal/budget/compare"
)

// Sheets gives, for each preferred series of a body's own budget in some years and statements, what it prints of a concept.
func (t Tx) Sheets(ctx context.Context, body Body, concept budget.Concept, statements []budget.Statement, years []int) ([]compare.Sheet, error) {
	runs, err := t.series(ctx, body, Filter{Years: years, Scopes: []budget.Scope{budget.Core}, OnlyPreferred: true, statements: statements})
	if err != nil {
		return nil, err
	}
	var sheets []compare.Sheet
	for _, run := range runs {
		outline := &compare.Outline{Units: run.units.List, Mappings: run.units.Mappings}
		at := map[int]int{}
		numbers := slices.Sorted(maps.Keys(run.shared))
		wanted, err := json.Marshal(numbers)
		if err != nil {
			return nil, err
		}
		for _, number := range numbers {
			v := run.shared[number]
			at[number] = len(sheets)
			sheets = append(sheets, compare.Sheet{Source: v.Source, Outline: outline, Unit: v.unit, Statement: v.Statement, Year: v.Year, Phase: v.Phase})
		}
		var (
			series, status        int
			account, key, printed string
			row                   compare.Row
		)
		err = t.each(ctx, "conceptCells", []any{run.run, string(concept), string(wanted)},
			[]any{&series, &account, &key, &row.Page, &printed, &row.Amount, &status}, func() error {
				if status < 0 || status >= len(statuses) {
					return fmt.Errorf("a cell of import run %d is damaged", run.run)
				}
				// The key of a "davon" row or a sub-line has its label after the concept.
				if i, ok := at[series]; ok && (account != "" || strings.HasSuffix(key, "|"+string(concept)+"|")) {
					row.Account, row.Status, row.Step = account, statuses[status], stepOf(printed, row.Amount)
					sheets[i].Rows = append(sheets[i].Rows, row)
				}
				return nil
			})
		if err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

// stepOf gives the value of the last printed digit, from which the scale can be told.
func stepOf(printed string, cents amount.Cents) amount.Cents {
	number, ok := amount.Parse(printed)
	if !ok {
		return 0
	}
	for _, scale := range []int64{1, 1000, 1_000_000} {
		if scaled, _ := number.Cents(scale); scaled.Abs() == cents.Abs() {
			return number.Step(scale)
		}
	}
	return 0
}

// Populations lists what the register has said of a body's residents, the oldest first.
func (t Tx) Populations(ctx context.Context, body Body) ([]compare.Population, error) {
	level, ars, _ := strings.Cut(body.Key, ":")
	return all(ctx, t, "populations", func(p *compare.Population) []any { return []any{&p.Date, &p.Residents} }, level, ars)
}
