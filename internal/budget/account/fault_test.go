package account_test

import (
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/account"
	"beleg/internal/budget/check"
	"beleg/internal/paper/amount"
	"beleg/internal/testkit/budgettest"
)

func TestTenFindingsAreMoreThanMisprints(t *testing.T) {
	// With this many units, the wrong tables are too few for their sum to count as misread.
	const units = 40
	for findings, want := range map[int]bool{9: false, 10: true} {
		r := budgettest.Reading(units)
		// The sum across the units makes one finding, and each wrong table another.
		for table := 1; table < findings; table++ {
			r.Cells[budgettest.Cell(r, table, budgettest.Staff, 0)].Amount += amount.Cents(table) * 500 * amount.Euro
		}
		c := budget.Checked{Reading: r, Proof: check.Check(r)}
		account.Settle(c)
		if reason := r.Forms[0].Reason; len(c.Proof.Findings) != findings || r.PartlyRead() != want || strings.HasSuffix(reason, "more sums fail than misprints explain") != want {
			t.Errorf("%d findings: partly read is %t, because %q", len(c.Proof.Findings), r.PartlyRead(), reason)
		}
	}
}
