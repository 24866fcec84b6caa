package describe

import (
	"fmt"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/account"
	"beleg/internal/budget/check"
	"beleg/internal/budget/summary"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/budgettest"
)

// unproven gives a reading with a form for each cause. Each has 1,000 amounts, of which 600 are not verified.
func unproven(causes ...string) *budget.Reading {
	r := &budget.Reading{Pages: len(causes)}
	for i, cause := range causes {
		r.Forms = append(r.Forms, budget.Form{
			ID: fmt.Sprint("f", i+1), Statement: budget.Finanz, Regions: []budget.Region{{Page: i + 1, Values: 1000}},
			Fault: budget.FormUnproven, Reason: "600 of its 1000 amounts are not verified: " + cause,
		})
	}
	return r
}

func TestFormsWithOneReasonAreNamedTogether(t *testing.T) {
	const want = "partly read for lack of proof: all 3.000 amounts in tables were read, but at least 1.800 are not verified; " +
		"forms f1 (finanz, page 1) and f3 (finanz, page 3) are unproven: 1.200 of their 2.000 amounts are not verified: no year; " +
		"form f2 (finanz, page 2) is unproven: 600 of its 1.000 amounts are not verified: no label; see 'beleg layout FILE --page 1'"
	if got := PartlyRead(summary.AccountOf(unproven("no year", "no label", "no year"))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestALimitBoundsTheReasonsAndTheFormsOfEach(t *testing.T) {
	wantAll(t, fmt.Sprint(AccountFacts(unproven("a", "a", "a", "b", "c", "c"), 2)),
		"{Read all 6.000 amounts in tables, but at least 3.600 are not verified}",
		"{Unproven forms f1 (finanz, page 1), f2 (finanz, page 2) and 1 more are unproven: 1.800 of their 3.000", "form f4", "2 further forms")
}

func TestOnlyALackOfProofIsCalledSo(t *testing.T) {
	for want, change := range map[string]func(*budget.Reading){
		"partly read for lack of proof: 2.000 of 2.001 amounts in tables (99 %) were read, but": func(r *budget.Reading) { r.Forms[0].Regions[0].Unread = make([]page.Box, 1) },
		"only partly read: 1.000 of 2.000 amounts in tables (50 %);":                            func(r *budget.Reading) { r.Forms[1].Fault, r.Forms[1].Reason = budget.FormMisread, "a sum fails" },
		"only partly read: 2.000 of 2.000 amounts in tables (100 %);":                           func(r *budget.Reading) { r.Unread = []budget.Unread{{Page: 3, Kind: budget.Scanned}} },
	} {
		r := unproven("no year", "no year")
		change(r)
		if got := PartlyRead(summary.AccountOf(r)); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The counts are taken from the wording of a form's reason.
func TestTheReadersOwnReasonsAreUnderstood(t *testing.T) {
	r := budgettest.Reading(20)
	for i := range r.Tables {
		r.Tables[i].Columns[0].Doubt = "its title names no year"
	}
	says := func(want string) {
		account.Settle(budget.Checked{Reading: r, Proof: check.Check(r)})
		wantAll(t, PartlyRead(summary.AccountOf(r)), want)
	}
	says("were read, but at least 63 are not verified")
	r.Forms[0].Regions[2].Unread = make([]page.Box, 40)
	says("only partly read")
}

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	rest := strings.Join(strings.Fields(got), " ")
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", part, got)
		}
	}
}
