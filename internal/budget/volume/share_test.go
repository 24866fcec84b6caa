package volume

import (
	"fmt"
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/budgettest"
	"beleg/internal/page"
)

func TestEachShareHasTheFormsOfItsOwnPages(t *testing.T) {
	j := joint{Checked: budget.Checked{Reading: &budget.Reading{Pages: 4, Forms: budgettest.Forms("Saldo")}, Proof: &budget.Proof{}}, ends: []int{3, 4}}
	for _, pages := range []int{3, 1} {
		j.volumes = append(j.volumes, &volume{File: File{Pages: make([]*page.Page, pages)}, alone: budget.Checked{Reading: &budget.Reading{}}})
	}
	var total budget.Tally
	for position, want := range [][]string{
		{"whole [1] [] ", "broken [2] [2] the sum Saldo fails from page 1 of volume 2 on"},
		{"broken [1] [1] the sum Saldo fails from page 1 on", "debts [1] [] "},
	} {
		r := j.share(position).Reading
		var got []string
		for _, f := range r.Forms {
			var failsOn []int
			for _, sum := range f.Sums {
				failsOn = append(failsOn, sum.FailsOn...)
			}
			got = append(got, fmt.Sprint(f.ID, " ", f.Pages(), " ", failsOn, " ", f.Reason))
		}
		if total = total.Plus(r.Tally()); !slices.Equal(got, want) || !r.PartlyRead() {
			t.Errorf("volume %d has %q, want %q", position+1, got, want)
		}
	}
	if total != j.Reading.Tally() {
		t.Errorf("the shares add up to %+v, and the whole has %+v", total, j.Reading.Tally())
	}
}
