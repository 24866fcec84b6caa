package edition

import (
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/page"
)

func TestPrefer(t *testing.T) {
	// in is a unit's budget for 2026, as one document prints it.
	in := func(year int, edition, document, unit string) Series {
		e, err := budget.Edition{State: budget.Unknown}.Override(edition)
		if err != nil {
			t.Fatal(err)
		}
		return Series{
			Source{Years: budget.Years{First: year, Last: year}, Edition: e, Document: document},
			Topic{Scope: budget.Core, Statement: budget.Ergebnis, Year: 2026, Phase: budget.Budget}, unit,
		}
	}
	for name, c := range map[string]struct{ won, lost []Series }{
		"own year before a later one": {[]Series{in(2026, "plan:draft", "a", "1")}, []Series{in(2027, "plan:adopted", "b", "1")}},
		"the nearest":                 {[]Series{in(2027, "plan", "b", "1")}, []Series{in(2028, "plan", "a", "1")}},
		"a dropped unit stays away":   {[]Series{in(2026, "plan:adopted", "b", "1")}, []Series{in(2026, "plan:draft", "a", "2")}},
		"a draft Nachtrag waits":      {[]Series{in(2026, "plan", "b", "1")}, []Series{in(2026, "nachtrag-1:draft", "a", "1")}},
		"a Nachtrag takes its units only": {
			[]Series{in(2026, "nachtrag-2", "c", "1"), in(2026, "nachtrag-1", "b", "2"), in(2026, "plan:adopted", "a", "3")},
			[]Series{in(2026, "nachtrag-1", "b", "1"), in(2026, "plan:adopted", "a", "1"), in(2026, "plan:adopted", "a", "2")},
		},
		"volumes count a unit once": {
			[]Series{in(2026, "plan", "a", "1"), in(2026, "plan", "b", "2")}, []Series{in(2026, "plan", "b", "1")},
		},
	} {
		all := slices.Concat(c.lost, c.won)
		for range 2 {
			for i, got := range Prefer(all) {
				if got != slices.Contains(c.won, all[i]) {
					t.Errorf("%s: %v is preferred: %t", name, all[i], got)
				}
			}
			slices.Reverse(all)
		}
	}
}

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
