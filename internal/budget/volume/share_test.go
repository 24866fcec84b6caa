package volume

import (
	"fmt"
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/budgettest"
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

func TestAShareRenumbersFormsDoubtsAndMisreadCells(t *testing.T) {
	r := &budget.Reading{Pages: 4, Forms: budgettest.Forms("Saldo"), Parts: []budget.Part{{FirstPage: 1, LastPage: 4}}}
	for i, at := range []struct{ page, form int }{{1, 0}, {2, 1}, {4, 1}, {4, 2}, {4, budget.None}} {
		// Equal tables would count only in the first volume.
		row := budget.Row{Label: fmt.Sprint("row ", i), Page: at.page, First: i, End: i + 1}
		r.Tables = append(r.Tables, budget.Table{Statement: budget.Other, Form: at.form, Unit: budget.None, Columns: []budget.Column{{}}, Rows: []budget.Row{row}})
		r.Cells = append(r.Cells, budget.Cell{Table: i, Page: at.page})
	}
	proof := &budget.Proof{
		Statuses: make([]budget.Status, 5), Leaves: make([]bool, 5), Doubts: []string{"", "", "", "it repeats the table on page 2", ""}, Misread: []int{1, 2},
	}
	j := joint{Checked: budget.Checked{Reading: r, Proof: proof}, ends: []int{3, 4}}
	for _, pages := range []int{3, 1} {
		j.volumes = append(j.volumes, &volume{File: File{Pages: make([]*page.Page, pages)}, alone: budget.Checked{Reading: &budget.Reading{}}})
	}
	second := j.share(1)
	var forms []int
	for _, table := range second.Reading.Tables {
		forms = append(forms, table.Form)
	}
	if want := []int{0, 1, budget.None}; !slices.Equal(forms, want) {
		t.Errorf("the tables have the forms %v, want %v", forms, want)
	}
	if want := []string{"", "it repeats the table on page 2 of volume 1", ""}; !slices.Equal(second.Proof.Doubts, want) {
		t.Errorf("the doubts are %q, want %q", second.Proof.Doubts, want)
	}
	if !slices.Equal(second.Proof.Misread, []int{0}) {
		t.Errorf("the misread cells are %v, want the first", second.Proof.Misread)
	}
}
