package guard

import (
	"fmt"
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

func TestDifferencesAreSortedByKind(t *testing.T) {
	figure := func(page int, unit string, cents amount.Cents, status budget.Status) Figure {
		return Figure{Page: page, Claim: Claim{Unit: unit, Amount: cents}, Status: status, RowKey: unit + "|steuern|"}
	}
	before := []Figure{figure(1, "", 100, budget.Verified), figure(2, "1", 200, budget.Unchecked), figure(3, "2", 300, budget.Verified), figure(4, "3", 1, budget.Verified)}
	after := []Figure{figure(1, "1", 100, budget.Verified), figure(2, "2", 200_000, budget.Verified), figure(4, "3", 1, budget.Verified), figure(5, "4", 5, budget.Unchecked)}
	var got []string
	for _, d := range Differences(before, after) {
		e := d.Examples[len(d.Examples)-1]
		got = append(got, fmt.Sprintf("%s %d/%d page %d: %s>%s", d.Kind, d.Verified, d.Values, e.Page, e.Before, e.After))
	}
	want := []string{
		"unit 1/2 page 2: 1>2", "amount 0/1 page 2: 2.00>2000.00", "status 0/1 page 2: unchecked>verified",
		"lost 1/1 page 3: verified>", "added 0/1 page 5: >unchecked",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
