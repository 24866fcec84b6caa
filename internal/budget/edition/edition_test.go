package edition

import (
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/page"
)

func TestCellsInOneSpotHaveTheirOwnIDs(t *testing.T) {
	cell := budget.Cell{Page: 12, Box: page.Box{X1: 43150, Y1: 22099}}
	want := []string{"0123456789abcdef-12-431-220", "0123456789abcdef-12-431-220-1"}
	for i, twin := range Twins([]budget.Cell{cell, cell}) {
		id := NewID("0123456789abcdef0123", cell.Page, cell.Box, twin)
		if parsed, err := ParseID(want[i]); id.String() != want[i] || parsed != id || err != nil {
			t.Errorf("got %s, and %s parses as %v, %v", id, want[i], parsed, err)
		}
	}
}

func TestTwinsAreCountedAcrossOtherPages(t *testing.T) {
	var cells []budget.Cell
	for _, number := range []int{1, 2, 1, 3, 2, 2, 4, 4} {
		cells = append(cells, budget.Cell{Page: number})
	}
	if got := Twins(cells); !slices.Equal(got, []int{0, 0, 1, 0, 1, 2, 0, 1}) {
		t.Errorf("got %v", got)
	}
}

func TestRowKeyIgnoresLineNumbers(t *testing.T) {
	for want, row := range map[string]budget.Row{
		"01|steuern|":     {Line: "1", Label: "Steuern", Concept: "steuern", Role: budget.Item},
		"01|4011|I-7":     {Account: "4011", Concept: "steuern", Measure: "I-7", Role: budget.Detail},
		"01|:summez|":     {Line: "9", Label: "Summe (Z. 7 + 8)", Role: budget.Subtotal},
		"01|steuern:dav|": {Label: "dav.", Concept: "steuern", Role: budget.Memo},
	} {
		if got := RowKey("01", &row); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
