package diff_test

import (
	"fmt"
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/diff"
	"beleg/internal/paper/amount"
)

func row(unit, label string, year int, cents amount.Cents) diff.Row {
	return diff.Row{Key: label, Value: budget.Value{Statement: budget.Ergebnis, Unit: unit, Label: label, Year: year, Phase: budget.Budget, Amount: cents}}
}

func TestCompare(t *testing.T) {
	a := diff.Edition{Rows: []diff.Row{
		row("1", "staff", 2026, 100), row("1", "rent", 2026, 30), row("1", "twice", 2026, 1), row("1", "zero", 2026, 0),
		row("1", "staff", 2025, 90), row("2", "staff", 2026, 500),
	}}
	b := diff.Edition{Rows: []diff.Row{row("1", "staff", 2026, 110), row("1", "twice", 2026, 70), row("1", "twice", 2026, 1)}}
	for partial, want := range map[bool][]string{
		false: {"vanished 2 staff -500", "new 1 twice 70", "vanished 1 rent -30", "changed 1 staff 10"},
		true:  {"new 1 twice 70", "vanished 1 rent -30", "changed 1 staff 10"},
	} {
		b.Partial = partial
		result := diff.Compare(a, b)
		var got []string
		for _, c := range result.Changes {
			got = append(got, fmt.Sprint(c.Kind, " ", c.Unit, " ", c.Label, " ", int64(c.Difference)))
		}
		if !slices.Equal(got, want) || result.Notes[0] != "Not compared, since only A has them: ergebnis 2025 budget." {
			t.Errorf("Nachtrag %v: got %q, %q", partial, got, result.Notes)
		}
	}
}
