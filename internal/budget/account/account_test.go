package account_test

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/account"
	"beleg/internal/budget/check"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/budgettest"
)

const units = 20

func settle(change func(*budget.Reading)) (*budget.Reading, account.Balance) {
	r := budgettest.Reading(units)
	change(r)
	return r, account.Settle(budget.Checked{Reading: r, Proof: check.Check(r)})
}

func whole(*budget.Reading) {}

func misprinted(r *budget.Reading) {
	r.Cells[budgettest.Cell(r, 1, budgettest.Staff, 0)].Amount += 500 * amount.Euro
}

func misread(r *budget.Reading) {
	for i := range r.Tables {
		r.Tables[i].Rows[budgettest.Total].Terms[1].Sign = -1
	}
}

func withoutYears(r *budget.Reading) {
	for i := range r.Tables {
		r.Tables[i].Columns[0].Doubt = "its title names no year"
	}
}

func leaving(amounts int) func(*budget.Reading) {
	return func(r *budget.Reading) { r.Forms[0].Regions[2].Unread = make([]page.Box, amounts) }
}

// withForm adds a form on a page of its own that gave no table.
func withForm(statement budget.Statement) func(*budget.Reading) {
	return func(r *budget.Reading) {
		r.Pages++
		r.Forms = append(r.Forms, budget.Form{ID: "odd", Statement: statement, Regions: []budget.Region{{Page: r.Pages, Unread: make([]page.Box, 40)}}})
	}
}

func TestWhichLossesMakeADocumentPartlyRead(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*budget.Reading)
		want   budget.FormFault
	}{
		"none":                          {whole, ""},
		"a misprint":                    {misprinted, ""},
		"a stray figure":                {leaving(1), ""},
		"an unread table, but no plan":  {withForm(budget.Other), ""},
		"an unread plan":                {withForm(budget.Finanz), budget.FormUnread},
		"many amounts in no column":     {leaving(40), budget.FormUnproven},
		"a column without a year":       {withoutYears, budget.FormUnproven},
		"a sum that fails in each form": {misread, budget.FormMisread},
	} {
		r, _ := settle(c.change)
		form := r.Forms[len(r.Forms)-1]
		if form.Fault != c.want || r.PartlyRead() != (c.want != "") || (form.Reason != "") != (c.want != "") {
			t.Errorf("%s: the fault is %q (%s), want %q; partly read: %t", name, form.Fault, form.Reason, c.want, r.PartlyRead())
		}
	}
}

func TestEveryLossLowersTheScoreAndIsNamed(t *testing.T) {
	r, best := settle(whole)
	if best.Verified != len(r.Cells) || best.Across == 0 || best.Troubled != nil {
		t.Errorf("the balance of a whole reading is %+v", best)
	}
	for want, change := range map[string]func(*budget.Reading){
		"1 more values in failing sums": misprinted, "40 more amounts unread": leaving(40), "63 fewer values verified": withoutYears,
	} {
		if _, b := settle(change); b.Score >= best.Score || !strings.Contains(b.Against(best), want) {
			t.Errorf("score %d against %d, because of %q; want %q", b.Score, best.Score, b.Against(best), want)
		}
	}
}

func TestAFormWithUnreadAmountsIsTriedAgainAndItsPageListed(t *testing.T) {
	r, b := settle(leaving(40))
	if !slices.Equal(b.Troubled, []string{"plan"}) {
		t.Errorf("troubled: %v", b.Troubled)
	}
	if want := []budget.Unread{{Page: 3, Kind: budget.LooseAmounts, Amounts: 40}}; !slices.Equal(r.Unread, want) {
		t.Errorf("unread: %v", r.Unread)
	}
}

func TestTheValuesOfAMisreadFormCountAsUnread(t *testing.T) {
	r, _ := settle(misread)
	if got := r.Tally(); got != (budget.Tally{Unread: len(r.Cells)}) {
		t.Errorf("tally: %+v", got)
	}
}
