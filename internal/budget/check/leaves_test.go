package check_test

import (
	"math/rand/v2"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/paper/amount"
	"beleg/internal/testkit/budgettest"
)

// sumsOf adds up the last column's listed leaves and its printed totals, and counts the leaves.
func sumsOf(r *budget.Reading, p *budget.Proof, listing budget.Listing) (leaves, totals amount.Cents, count int) {
	closures := map[int]budget.Closure{}
	for _, c := range p.Closures {
		closures[c.Cell] = c.Closure
	}
	for i, cell := range r.Cells {
		if cell.Column == 1 && closures[i].IsLeaf(p.Leaves[i], listing) && listing.Has(p.Statuses[i]) {
			leaves, count = leaves+cell.Amount, count+1
		}
		if cell.Column == 1 && closures[i]&budget.PrintedTotal != 0 {
			totals += cell.Amount
		}
	}
	return leaves, totals, count
}

func TestOnlyTheLineWithAMisprintFallsBackOnItsSum(t *testing.T) {
	r := budgettest.Reading(3)
	r.Cells[budgettest.Cell(r, 2, budgettest.Staff, 1)].Amount += 500 * amount.Euro
	want, p := r.Cells[budgettest.Cell(r, 0, budgettest.Total, 1)].Amount, check.Check(r)
	for listing := range budget.Listings {
		// The Gesamtplan's staff costs, and the transfers of three units.
		if leaves, totals, count := sumsOf(r, p, listing); leaves != want || totals != want || count != 4 {
			t.Errorf("listing %d: %d leaves give %s and the totals %s, want %s", listing, count, leaves, totals, want)
		}
	}
}

func TestUncheckedLeavesStayWhereTheyAreListed(t *testing.T) {
	r := budgettest.Reading(3)
	r.Tables[1].Rows[budgettest.Staff].Doubt = "in doubt"
	p := check.Check(r)
	for listing, want := range map[budget.Listing]int{budget.OnlyVerified: 4, budget.WithMismatch: 4, budget.WithUnchecked: 6, budget.AllStatuses: 6} {
		if leaves, totals, count := sumsOf(r, p, listing); leaves != totals || count != want {
			t.Errorf("listing %d: %d leaves give %s of %s, want %d", listing, count, leaves, totals, want)
		}
	}
}

func TestLeavesAddUpToAVerifiedTotalWhateverIsWrongBelow(t *testing.T) {
	random, tried := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		r := budgettest.Reading(4)
		for range 1 + random.IntN(4) {
			table, row := random.IntN(len(r.Tables)), random.IntN(budgettest.Total+1)
			if random.IntN(2) == 0 {
				r.Tables[table].Rows[row].Doubt = "in doubt"
			} else {
				r.Cells[budgettest.Cell(r, table, row, 1)].Amount += amount.Cents(100+random.IntN(900)) * amount.Euro
			}
		}
		total, p := budgettest.Cell(r, 0, budgettest.Total, 1), check.Check(r)
		for listing := budget.OnlyVerified; listing < budget.Listings && p.Statuses[total] == budget.Verified; listing++ {
			tried++
			if leaves, _, count := sumsOf(r, p, listing); (leaves - r.Cells[total].Amount).Abs() > amount.Cents(count)*amount.Euro {
				t.Fatalf("listing %d: the leaves give %s, want %s; statuses %v", listing, leaves, r.Cells[total].Amount, p.Statuses)
			}
		}
	}
	if tried < 600 {
		t.Errorf("only %d cases had a verified total", tried)
	}
}
