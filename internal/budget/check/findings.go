package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// report turns failed sums into findings. A cell is singled out where one change to it would mend
// two or more sums and no other cell would do as well, or where it is the only one of a sum that nothing clears.
func (c *checker) report(failed []int, suspects map[int][]int) {
	suspectsOf := map[int][]int{}
	for _, cell := range slices.Sorted(maps.Keys(suspects)) {
		for _, sum := range suspects[cell] {
			suspectsOf[sum] = append(suspectsOf[sum], cell)
		}
	}
	explained := map[int]bool{}
	for _, index := range failed {
		if explained[index] {
			continue
		}
		var best culprit
		tied := false
		for _, cell := range suspectsOf[index] {
			switch next := c.culprit(cell, index, suspects[cell]); cmp.Compare(len(next.sums), len(best.sums)) {
			case 1:
				best, tied = next, false
			case 0:
				tied = true
			}
		}
		if len(best.sums) == 0 || tied {
			c.proof.Findings = append(c.proof.Findings, c.finding(c.totalOf(index), false))
			continue
		}
		for _, sum := range best.sums {
			explained[sum] = true
		}
		c.pin(best)
	}
	c.proof.Findings = slices.DeleteFunc(c.proof.Findings, func(f budget.Finding) bool { return !f.Pinned && explained[f.Sums[0]] })
	slices.SortStableFunc(c.proof.Findings, func(a, b budget.Finding) int { return cmp.Or(a.Page-b.Page, a.Cell-b.Cell) })
}

// pin records a finding for a cell, or adds to the one it has.
func (c *checker) pin(k culprit) {
	at := slices.IndexFunc(c.proof.Findings, func(f budget.Finding) bool { return f.Pinned && f.Cell == k.cell })
	if at < 0 {
		c.proof.Findings = append(c.proof.Findings, c.finding(k, true))
		return
	}
	f := &c.proof.Findings[at]
	f.Sums = slices.Compact(slices.Sorted(slices.Values(append(f.Sums, k.sums...))))
}

// culprit is a cell, the failed sums that it would explain, and by how much it would then be too high.
type culprit struct {
	cell   int
	sums   []int
	excess amount.Cents
	// blank says that the sum's total is not printed, so that cell is only its first term.
	blank bool
}

func (c *checker) excess(cell, sum int) amount.Cents {
	s := &c.proof.Sums[sum]
	for member, sign := range members(s) {
		if member == cell {
			return s.Difference * sign
		}
	}
	return 0
}

func (c *checker) culprit(cell, first int, sums []int) culprit {
	k := culprit{cell: cell, excess: c.excess(cell, first)}
	for _, sum := range sums {
		if (c.excess(cell, sum) - k.excess).Abs() <= c.proof.Sums[sum].Tolerance+c.proof.Sums[first].Tolerance {
			k.sums = append(k.sums, sum)
		}
	}
	return k
}

func (c *checker) totalOf(sum int) culprit {
	s := &c.proof.Sums[sum]
	if s.Total == budget.None {
		return culprit{cell: s.Terms[0].Index, sums: []int{sum}, excess: s.Difference, blank: true}
	}
	return culprit{cell: s.Total, sums: []int{sum}, excess: s.Difference}
}

// against says what a cell was set against, by the kind of sum.
var against = map[budget.SumKind]string{
	budget.TableSum:    "the rows it adds up give",
	budget.AccountSum:  "its accounts give",
	budget.UnitSum:     "the units below give",
	budget.MeasureSum:  "the measures give",
	budget.ColumnSum:   "the other columns give",
	budget.CashSum:     "the year before closes with",
	budget.RepeatSum:   "an earlier table prints",
	budget.SatzungSum:  "the Gesamtplan gives",
	budget.OverviewSum: "the plan gives",
}

func (c *checker) finding(k culprit, pinned bool) budget.Finding {
	cell := &c.Cells[k.cell]
	t := &c.Tables[cell.Table]
	row, column := &t.Rows[cell.Row], t.Columns[cell.Column]
	sum := &c.proof.Sums[k.sums[0]]
	f := budget.Finding{
		Kind: sum.Kind, Cell: k.cell, Pinned: pinned, Sums: k.sums, Page: cell.Page, Statement: t.Statement, Unit: c.UnitOf(t).Code,
		Row: strings.TrimSpace(row.Line + row.Account + " " + row.Label), Column: columnName(column),
		Printed: cell.Amount, Difference: k.excess,
	}
	source := against[sum.Kind]
	if pinned && (len(k.sums) > 1 || sum.Total != k.cell) {
		source = "the sums that cross there call for"
	}
	subject := fmt.Sprintf("%q", f.Row)
	if k.blank {
		f.Printed, subject = 0, "the blank total of "+subject
	}
	f.Computed = f.Printed - f.Difference
	if f.Unit != "" {
		subject += " of unit " + f.Unit
	}
	f.Message = fmt.Sprintf("Page %d, %s, %s: printed %s, but %s %s (difference %s).",
		f.Page, subject, f.Column, f.Printed.German(), source, f.Computed.German(), f.Difference.German())
	if len(sum.Terms) == 1 && c.Cells[sum.Terms[0].Index].Page != f.Page {
		f.Message += fmt.Sprintf(" See page %d.", c.Cells[sum.Terms[0].Index].Page)
	}
	line := cmp.Or(string(cmp.Or(column.Concept, row.Concept)), "unnamed")
	f.Signature = strings.Join([]string{string(f.Kind), string(f.Statement), line, cmp.Or(string(column.Phase), "none"), deviation(f.Printed, f.Computed)}, "/")
	return f
}

func columnName(c budget.Column) string {
	name := string(c.Phase)
	if c.Year != 0 {
		name = strings.TrimSpace(fmt.Sprintf("%s %d", c.Phase, c.Year))
	}
	if c.Concept != "" {
		name = strings.TrimSpace(string(c.Concept) + " " + name)
	}
	return cmp.Or(name, c.Title, "untitled column")
}

// deviation names the way in which two amounts differ, without their size.
func deviation(printed, computed amount.Cents) string {
	a, b := printed.String(), computed.String()
	small, large := min(printed.Abs(), computed.Abs()), max(printed.Abs(), computed.Abs())
	var differing []int
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			differing = append(differing, i)
		}
	}
	switch {
	case printed == -computed:
		return "sign"
	case small == 0:
		return "missing"
	case large%small == 0 && slices.Contains([]amount.Cents{10, 100, 1000}, large/small):
		return "factor"
	case len(a) == len(b) && len(differing) == 1:
		return "digit"
	case len(a) == len(b) && len(differing) == 2 && a[differing[0]] == b[differing[1]] && a[differing[1]] == b[differing[0]]:
		return "transposed"
	}
	return "other"
}
