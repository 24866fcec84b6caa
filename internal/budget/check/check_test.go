package check_test

import (
	"reflect"
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/budgettest"
)

func cellsWith(p *budget.Proof, status budget.Status) []int {
	var cells []int
	for i, s := range p.Statuses {
		if s == status {
			cells = append(cells, i)
		}
	}
	return cells
}

func hasNote(p *budget.Proof, kind budget.NoteKind) bool {
	return slices.ContainsFunc(p.Notes, func(n budget.Note) bool { return n.Kind == kind })
}

func TestAReadingWhoseSumsHoldIsVerified(t *testing.T) {
	r := budgettest.Reading(3)
	p := check.Check(r)
	if n := len(cellsWith(p, budget.Verified)); n != len(r.Cells) || len(p.Findings)+len(p.Notes) > 0 {
		t.Errorf("%d of %d verified, with findings %v and notes %v", n, len(r.Cells), p.Findings, p.Notes)
	}
}

func TestTheLeavesAreTheUnitsItems(t *testing.T) {
	r := budgettest.Reading(3)
	for i, leaf := range check.Check(r).Leaves {
		if cell := r.Cells[i]; leaf != (cell.Table > 0 && cell.Row != budgettest.Total) {
			t.Errorf("table %d, row %d: leaf is %t", cell.Table, cell.Row, leaf)
		}
	}
}

func TestEachMisprintIsPinnedAndLeftAsPrinted(t *testing.T) {
	for wrong := range budgettest.Reading(3).Cells {
		r := budgettest.Reading(3)
		right := r.Cells[wrong].Amount
		r.Cells[wrong].Amount += 500 * amount.Euro
		printed := slices.Clone(r.Cells)
		p := check.Check(r)
		if got := cellsWith(p, budget.Mismatch); !slices.Equal(got, []int{wrong}) {
			t.Errorf("cell %d is wrong, and %v mismatch", wrong, got)
		}
		if len(p.Findings) != 1 || !p.Findings[0].Pinned || p.Findings[0].Cell != wrong || p.Findings[0].Computed != right {
			t.Errorf("cell %d should be %s: %+v", wrong, right, p.Findings)
		}
		if !reflect.DeepEqual(r.Cells, printed) {
			t.Errorf("cell %d: the proof altered the reading", wrong)
		}
	}
}

func TestOnlyRoundingIsTolerated(t *testing.T) {
	for _, c := range []struct {
		step, off amount.Cents
		want      budget.Status
	}{
		{amount.Euro, amount.Euro, budget.Verified}, {amount.Euro, 5 * amount.Euro, budget.Mismatch}, {0, 1, budget.Mismatch},
	} {
		r := budgettest.Reading(3)
		for i := range r.Cells {
			r.Cells[i].Step = c.step
		}
		cell := budgettest.Cell(r, 1, budgettest.Total, 0)
		r.Cells[cell].Amount += c.off
		if got := check.Check(r).Statuses[cell]; got != c.want {
			t.Errorf("off by %s in steps of %s: %s, want %s", c.off, c.step, got, c.want)
		}
	}
}

func TestADoubtKeepsItsValuesUnverified(t *testing.T) {
	for name, c := range map[string]struct {
		doubt  func(*budget.Table)
		covers func(budget.Cell) bool
	}{
		"table":  {func(t *budget.Table) { t.Doubt = "no heading" }, func(budget.Cell) bool { return true }},
		"column": {func(t *budget.Table) { t.Columns[1].Doubt = "no year" }, func(c budget.Cell) bool { return c.Column == 1 }},
		"row":    {func(t *budget.Table) { t.Rows[budgettest.Staff].Doubt = "no sign" }, func(c budget.Cell) bool { return c.Row == budgettest.Staff }},
	} {
		r := budgettest.Reading(3)
		c.doubt(&r.Tables[2])
		p := check.Check(r)
		for i, cell := range r.Cells {
			if doubted := cell.Table == 2 && c.covers(cell); doubted != (p.Statuses[i] == budget.Unchecked) {
				t.Errorf("a %s in doubt: table %d, row %d, column %d is %s", name, cell.Table, cell.Row, cell.Column, p.Statuses[i])
			}
		}
		if len(p.Findings) > 0 {
			t.Errorf("a %s in doubt blames the document: %s", name, p.Findings[0].Message)
		}
	}
}

func TestASecondTableOfOneUnitIsNotVerified(t *testing.T) {
	r := budgettest.Reading(3)
	r.Tables[3].Unit = r.Tables[2].Unit
	p := check.Check(r)
	if got := p.Statuses[budgettest.Cell(r, 3, budgettest.Staff, 0)]; got == budget.Verified || !hasNote(p, budget.Unestablished) {
		t.Errorf("it is %s, with the notes %v", got, p.Notes)
	}
}

func TestASumThatFailsInEveryTableBlamesTheReader(t *testing.T) {
	r := budgettest.Reading(5)
	for i := range r.Tables {
		r.Tables[i].Rows[budgettest.Total].Terms[1].Sign = -1
	}
	p := check.Check(r)
	if len(p.Findings) > 0 || len(cellsWith(p, budget.Mismatch)) > 0 || !hasNote(p, budget.Misread) {
		t.Errorf("findings %v, notes %v", p.Findings, p.Notes)
	}
	sums := check.SumsByForm(budget.Checked{Reading: r, Proof: p})[0]
	if len(sums) != 1 || sums[0].Terms != "11 - 15" || sums[0].Holds != 0 || sums[0].Fails != 2*len(r.Tables) {
		t.Errorf("the form's sums are %+v", sums)
	}
}

func TestOnlyPagesWithoutProofAreReadAgain(t *testing.T) {
	r := budgettest.Reading(3)
	r.Pages, r.Unread = 5, []budget.Unread{{Page: 5, Kind: budget.Scanned}}
	r.Scans = []budget.Scan{{Page: 2, Kind: page.Table}, {Page: 3, Kind: page.Table}}
	for i := range r.Cells {
		if cell := &r.Cells[i]; cell.Page == 2 || cell.Page == 3 {
			cell.Source, cell.Confirmed = page.FromOCR, true
		}
	}
	r.Cells[budgettest.Cell(r, 2, budgettest.Staff, 0)].Amount += 500 * amount.Euro
	open := check.OpenOf(budget.Checked{Reading: r, Proof: check.Check(r)})
	if !slices.Equal(open.OCR, []int{5}) || !slices.Equal(open.Model, []int{3}) {
		t.Errorf("open: %+v", open)
	}
}
