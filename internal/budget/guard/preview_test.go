package guard

import (
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

func figure(x page.Coord, cents amount.Cents, status budget.Status) Figure {
	return Figure{Page: 1, Box: page.Box{X1: x * page.Point}, Claim: Claim{Amount: cents}, Status: status}
}

func TestPreview(t *testing.T) {
	const good, open, bad = budget.Verified, budget.Unchecked, budget.Mismatch
	before := []Figure{figure(10, 1, good), figure(20, 2, open)}
	for name, c := range map[string]struct {
		after []Figure
		want  Preview
		worse bool
	}{
		"the same":        {before, Preview{Unchanged: 2}, false},
		"boxes moved":     {[]Figure{figure(11, 1, good), figure(21, 2, open)}, Preview{Unchanged: 2}, false},
		"more proven":     {[]Figure{before[0], figure(20, 2, good), figure(30, 3, good)}, Preview{Added: 1, Changed: 1, Unchanged: 1}, false},
		"unchecked lost":  {before[:1], Preview{Lost: 1, Unchanged: 1}, false},
		"verified lost":   {before[1:], Preview{Lost: 1, Unchanged: 1, VerifiedLost: 1}, true},
		"another amount":  {[]Figure{figure(10, 1000, good), before[1]}, Preview{Changed: 1, Unchanged: 1, VerifiedAltered: 1}, true},
		"proof lost":      {[]Figure{figure(10, 1, open), before[1]}, Preview{Changed: 1, Unchanged: 1, VerifiedAltered: 1}, true},
		"more mismatches": {[]Figure{before[0], figure(20, 2, bad)}, Preview{Changed: 1, Unchanged: 1, MoreMismatches: 1}, true},
	} {
		if d := (Document{Preview: Compare(before, c.after)}); d.Preview != c.want || (d.Regression() != "") != c.worse {
			t.Errorf("%s: got %+v, %q", name, d.Preview, d.Regression())
		}
	}
	if first := (Document{Preview: Compare(nil, []Figure{figure(10, 1, bad)})}); first.Regression() != "" {
		t.Errorf("a first import is worse than nothing: %s", first.Regression())
	}
}

func TestFaults(t *testing.T) {
	r := &budget.Reading{
		Identity: budget.Identity{Scope: budget.Core, Edition: budget.Edition{Kind: budget.Plan}},
		Parts:    []budget.Part{{Scope: budget.Core}},
		Tables:   []budget.Table{{Statement: budget.Ergebnis, Unit: budget.None, Rows: []budget.Row{{Concept: "steuern", End: 2}}}},
		Cells:    []budget.Cell{{Amount: 500_00, Step: 1_00}, {Column: 1, Amount: 730_00}},
	}
	proof := &budget.Proof{Statuses: []budget.Status{budget.Mismatch, budget.Verified}, Findings: []budget.Finding{
		{Signature: "rounding/digit", Difference: 1_00},
		{Signature: "a/sign", Difference: 1000_00, Computed: -500_00},
		{Signature: "b/other", Difference: -230_00, Computed: 730_00},
		{Signature: "c/other", Difference: 77_00, Computed: 423_00},
	}}
	got := FaultsOf(budget.Checked{Reading: r, Proof: proof})
	if !slices.Equal(got.Signatures, []string{"a/sign", "b/other", "c/other"}) || !slices.Equal(got.NoGesamtplan, []string{"finanz"}) ||
		!slices.Equal(got.Patterns, []string{"shifted column on ergebnis/steuern", "sign on ergebnis/steuern"}) {
		t.Errorf("got %+v", got)
	}
}
