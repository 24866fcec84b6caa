package store

import (
	"context"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/paper/amount"
)

// Sheets gives, for each preferred series of a body's own budget in some years and statements, what it prints of a concept.
func (t Tx) Sheets(ctx context.Context, body Body, concept budget.Concept, statements []budget.Statement, years []int) ([]compare.Sheet, error) {
	runs, err := t.series(ctx, body, Filter{Years: years, Scopes: []budget.Scope{budget.Core}, OnlyPreferred: true, statements: statements})
	if err != nil {
		return nil, err
	}
	var sheets []compare.Sheet
	for _, run := range runs {
		at := map[int32]int{}
		for number, sheet := range run.sheets() {
			at[number], sheets = len(sheets), append(sheets, sheet)
		}
		var (
			number int32
			w      wording
		)
		wordings := map[int32]*wording{}
		err := t.each(ctx, "wordingsOfConcept", []any{run.run, string(concept)}, append([]any{&number}, w.fields()...), func() error {
			wordings[number] = new(w)
			return nil
		})
		if err != nil {
			return nil, err
		}
		cells, err := t.readCells(ctx, run.run, "cellListsOfConcepts", asJSON(&[]budget.Concept{concept}))
		if err != nil {
			return nil, err
		}
		for _, c := range cells {
			w := wordings[c.wording]
			if w == nil || int(c.status) >= len(statuses) {
				return nil, damagedRun(run.run)
			}
			if i, wanted := at[c.series]; wanted && w.standsForConcept() {
				sheets[i].Rows = append(sheets[i].Rows, c.toCompare(w))
			}
		}
	}
	return sheets, nil
}

func (c *cell) toCompare(w *wording) compare.Row {
	return compare.Row{Account: w.account, Page: int(c.page), Amount: c.cents, Step: stepOf(c.printed, c.cents), Status: statuses[c.status]}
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
