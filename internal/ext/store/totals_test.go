package store

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/lexicon"
)

// storedTotalsEqualThoseOfTheSheets needs the bodies of importRivals.
func storedTotalsEqualThoseOfTheSheets(t *testing.T, s *Store) {
	ctx := t.Context()
	states := map[compare.State]int{}
	must(0, s.View(ctx, func(tx Tx) error {
		for _, concept := range randomConcepts {
			totals := must(tx.Totals(ctx, "", concept, 2026))
			for _, body := range must(tx.Bodies(ctx)) {
				sheets := must(tx.Sheets(ctx, body, concept, lexicon.StatementsOf(concept), []int{2026}))
				want := &Totals{Columns: compare.ColumnsOf(sheets)}
				for _, phase := range []budget.Phase{budget.Actual, budget.Budget} {
					own := slices.DeleteFunc(slices.Clone(sheets), func(s compare.Sheet) bool { return s.Phase != phase })
					if slices.ContainsFunc(own, func(s compare.Sheet) bool { return len(s.Rows) > 0 }) {
						sum := compare.Add(own, nil, compare.IsSigned(concept))
						want.Sums, states[sum.State] = append(want.Sums, PhaseSum{phase, sum}), states[sum.State]+1
					}
				}
				if diff := cmp.Diff(want, totals[body.Key]) + cmp.Diff(want, must(tx.Totals(ctx, body.Key, concept, 2026))[body.Key]); diff != "" {
					t.Errorf("%s of %s:\n%s", concept, body.Key, diff)
				}
			}
		}
		return nil
	}))
	if len(states) != 3 {
		t.Errorf("only these were compared: %v", states)
	}
}
