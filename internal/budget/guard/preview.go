package guard

import (
	"fmt"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Figure is a value as far as the guard compares it.
type Figure struct {
	Page int
	Box  page.Box
	Twin int
	Claim
	Status                 budget.Status
	RowKey, Label, Printed string
}

// Claim is what a value says. If any of it changes, the value that people relied on is gone.
type Claim struct {
	Scope     budget.Scope
	Statement budget.Statement
	Unit      string
	Year      int
	Phase     budget.Phase
	Amount    amount.Cents
}

// ID names the figure in a document.
func (f *Figure) ID(document string) edition.ID {
	return edition.NewID(document, f.Page, f.Box, f.Twin)
}

// FiguresOf lists the rows that an import of a document would write.
func FiguresOf(c budget.Checked) []Figure {
	r := c.Reading
	figures, twins := make([]Figure, len(r.Cells)), edition.Twins(r.Cells)
	var last *budget.Row
	var key string
	for i, cell := range r.Cells {
		v := c.Value(i)
		if row := &r.Tables[cell.Table].Rows[cell.Row]; row != last {
			last, key = row, edition.RowKey(v.Unit, row)
		}
		figures[i] = Figure{v.Page, v.Box, twins[i], Claim{v.Scope, v.Statement, v.Unit, v.Year, v.Phase, v.Amount}, v.Status, key, v.Label, v.Printed}
	}
	return figures
}

// Change is a figure before and after. One that is added has no Before, and one that is lost no After.
type Change struct{ Before, After *Figure }

// Breaks reports whether a verified figure is no longer there as such.
func (c Change) Breaks() bool {
	return c.Before != nil && c.Before.Status == budget.Verified && (c.After == nil || c.After.Status != budget.Verified || c.After.Claim != c.Before.Claim)
}

// Changes lists what differs between two readings of one file. Figures are paired by their id,
// and those left over by their page and claim, because another engine may move a box by a point.
func Changes(before, after []Figure) []Change {
	type content struct {
		page  int
		claim Claim
	}
	byID := make(map[edition.ID]int, len(before))
	for i := range before {
		byID[before[i].ID("")] = i
	}
	partners, taken := make([]*Figure, len(after)), make([]bool, len(before))
	for i := range after {
		if at, ok := byID[after[i].ID("")]; ok {
			partners[i], taken[at] = &before[at], true
		}
	}
	byContent := map[content][]int{}
	for i, f := range before {
		if !taken[i] {
			byContent[content{f.Page, f.Claim}] = append(byContent[content{f.Page, f.Claim}], i)
		}
	}
	var changes []Change
	for i := range after {
		a, b := &after[i], partners[i]
		if same := byContent[content{a.Page, a.Claim}]; b == nil && len(same) > 0 {
			b, taken[same[0]], byContent[content{a.Page, a.Claim}] = &before[same[0]], true, same[1:]
		}
		if b == nil || a.Claim != b.Claim || a.Status != b.Status || a.RowKey != b.RowKey {
			changes = append(changes, Change{b, a})
		}
	}
	for i := range before {
		if !taken[i] {
			changes = append(changes, Change{Before: &before[i]})
		}
	}
	return changes
}

// Preview sets a document's planned rows against its current run.
type Preview struct {
	Added     int `json:"added"`
	Changed   int `json:"changed"`
	Lost      int `json:"lost"`
	Unchanged int `json:"unchanged"`
	// VerifiedLost is among Lost. VerifiedAltered is among Changed: they have another figure, or no proof any more.
	VerifiedLost    int `json:"verified_lost"`
	VerifiedAltered int `json:"verified_altered"`
	// MoreMismatches is by how many the mismatches among the current values would rise.
	MoreMismatches int `json:"more_mismatches"`
}

// Compare makes the preview.
func Compare(before, after []Figure) Preview {
	var p Preview
	is := func(yes bool) int {
		if yes {
			return 1
		}
		return 0
	}
	for _, c := range Changes(before, after) {
		switch {
		case c.Before == nil:
			p.Added++
		case c.After == nil:
			p.Lost, p.VerifiedLost = p.Lost+1, p.VerifiedLost+is(c.Breaks())
		default:
			p.Changed, p.VerifiedAltered = p.Changed+1, p.VerifiedAltered+is(c.Breaks())
		}
		p.MoreMismatches += is(c.After != nil && c.After.Status == budget.Mismatch) - is(c.Before != nil && c.Before.Status == budget.Mismatch)
	}
	p.Unchanged = len(after) - p.Added - p.Changed
	p.MoreMismatches = max(0, p.MoreMismatches) * is(len(before) > 0)
	return p
}

// Current counts the values of the current run.
func (p Preview) Current() int { return p.Changed + p.Lost + p.Unchanged }

func (p Preview) String() string {
	return fmt.Sprintf("%d added, %d changed, %d lost, %d unchanged", p.Added, p.Changed, p.Lost, p.Unchanged)
}

// gaps counts the current values that an import would take away without anyone's approval.
func (d Document) gaps() int {
	switch {
	case d.Accepted:
		return 0
	case d.completes():
		return d.Preview.VerifiedLost + d.Preview.VerifiedAltered
	}
	return d.Preview.Lost + d.Preview.VerifiedAltered
}

// completes reports whether a whole reading follows one that was only partly read. What that one left unverified
// may have been misread, and its failed forms hid the document's own misprints.
func (d Document) completes() bool {
	return d.Known.PartlyRead != "" && d.Faults.PartlyRead == "" && d.Unimportable == ""
}

// Regression says in what a document is worse than its current run, or nothing.
func (d Document) Regression() string {
	switch p := d.Preview; {
	case d.Gold != nil && d.Gold.Broken > 0:
		return fmt.Sprintf("it would break %d of its gold values", d.Gold.Broken)
	case d.Accepted:
		return ""
	case p.VerifiedLost+p.VerifiedAltered > 0:
		return fmt.Sprintf("it is worse than the current run: of the verified values, %d would be lost and %d altered", p.VerifiedLost, p.VerifiedAltered)
	case p.MoreMismatches > 0 && !d.completes():
		return fmt.Sprintf("it is worse than the current run: it has %d more mismatches", p.MoreMismatches)
	}
	return ""
}
