package check

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// members yields a sum's cells, each with what raising it by a cent adds to the difference.
func members(s *budget.Sum) iter.Seq2[int, amount.Cents] {
	return func(yield func(int, amount.Cents) bool) {
		if s.Total != budget.None && !yield(s.Total, 1) {
			return
		}
		for _, term := range s.Terms {
			if !yield(term.Index, -amount.Cents(term.Sign)) {
				return
			}
		}
	}
}

// unproven is the slack of a cell that no sum holds for.
const unproven = amount.Cents(math.MaxInt64)

// judge gives each cell its status. A sum that holds clears a cell of one that fails
// only if an error as large as the failure would have shown in it.
func (c *checker) judge() {
	// slack is the largest error in a cell that all its holding sums would let pass.
	slack := make([]amount.Cents, len(c.Cells))
	for i := range slack {
		slack[i] = unproven
	}
	var failed []int
	hasScans := slices.ContainsFunc(c.Cells, func(cell budget.Cell) bool { return cell.Source != page.FromText })
	failsInTable, failsInRow := map[int]bool{}, map[int]bool{}
	for i := range c.proof.Sums {
		s := &c.proof.Sums[i]
		if s.Holds() {
			continue
		}
		failed = append(failed, i)
		for cell := range members(s) {
			failsInTable[cell] = failsInTable[cell] || s.Kind == budget.TableSum
			failsInRow[cell] = failsInRow[cell] || s.Kind == budget.ColumnSum
		}
	}
	for i := range c.proof.Sums {
		s := &c.proof.Sums[i]
		if !s.Holds() || c.hasOnlyDoubtedTerms(s) || s.Kind != budget.TableSum && c.sharesFault(s, failsInTable) || s.Kind != budget.ColumnSum && c.sharesFault(s, failsInRow) {
			continue
		}
		passes := s.Tolerance + s.Difference.Abs()
		empty := c.isEmpty(s)
		for cell, effect := range members(s) {
			verdict := proves
			if hasScans && c.Cells[cell].Source != page.FromText {
				verdict = c.provesScanned(s, cell, effect)
			}
			switch {
			case verdict == provesNot:
			case verdict == provesWeakly, empty:
				slack[cell] = min(slack[cell], unproven-1)
			default:
				slack[cell] = min(slack[cell], passes)
			}
		}
	}
	statuses := make([]budget.Status, len(c.Cells))
	for i := range statuses {
		cell := &c.Cells[i]
		if statuses[i] = budget.Unchecked; slack[i] != unproven && c.established(cell) {
			statuses[i] = budget.Verified
		}
	}
	c.doubtCarriedSigns(failed, statuses)
	misread := c.misreadSums(failed)
	repeating := slices.DeleteFunc(slices.Clone(failed), func(i int) bool { return !misread[i] || c.restsOnDoubt(&c.proof.Sums[i]) })
	c.report(repeating, c.suspectsOf(repeating, slack))
	c.proof.Misreadings, c.proof.Findings = slices.Concat(c.proof.Findings), []budget.Finding{}
	failed = c.withoutMisread(failed, misread, statuses, slack)
	suspects := c.suspectsOf(failed, slack)
	for cell := range suspects {
		statuses[cell] = budget.Mismatch
	}
	c.doubtCarriedFaults(failed, statuses)
	c.doubtRepeats(statuses, slack)
	c.doubtUntied(statuses)
	c.proof.Statuses = statuses
	c.report(failed, suspects)
	c.noteDoubts()
}

// suspectsOf gives the cells that no holding sum clears, each with the failed sums that it is in.
func (c *checker) suspectsOf(failed []int, slack []amount.Cents) map[int][]int {
	suspects := map[int][]int{}
	for _, i := range failed {
		s := &c.proof.Sums[i]
		for cell := range members(s) {
			if slack[cell] >= s.Difference.Abs()-s.Tolerance {
				suspects[cell] = append(suspects[cell], i)
			}
		}
	}
	return suspects
}

// withoutMisread takes the proof from the cells that a misread sum would make suspects, and drops the failures that follow from them.
func (c *checker) withoutMisread(failed []int, misread map[int]bool, statuses []budget.Status, slack []amount.Cents) []int {
	open := map[int]bool{}
	for i := range misread {
		s := &c.proof.Sums[i]
		for cell := range members(s) {
			if slack[cell] >= s.Difference.Abs()-s.Tolerance || cell == s.Total {
				statuses[cell], open[cell] = budget.Unchecked, true
			}
		}
	}
	c.proof.Misread = slices.Sorted(maps.Keys(open))
	return slices.DeleteFunc(failed, func(i int) bool {
		s, follows := &c.proof.Sums[i], false
		for cell := range members(s) {
			follows = follows || open[cell]
		}
		for cell := range members(s) {
			if follows && slack[cell] >= s.Difference.Abs()-s.Tolerance {
				statuses[cell] = budget.Unchecked
			}
		}
		return follows
	})
}

// doubtCarriedFaults takes the proof from a total that fails against its rows though none of them is suspect, and from its repeats.
// What clears it is then only the same amount, misprinted or misread again.
func (c *checker) doubtCarriedFaults(failed []int, statuses []budget.Status) {
	type spot struct {
		column budget.Column
		amount amount.Cents
	}
	spotOf := func(cell *budget.Cell) spot {
		return spot{c.Tables[cell.Table].Columns[cell.Column], cell.Amount}
	}
	carried := map[spot]bool{}
	for _, i := range failed {
		s, cleared := &c.proof.Sums[i], true
		for cell := range members(s) {
			cleared = cleared && statuses[cell] != budget.Mismatch
		}
		if cleared && s.Kind == budget.TableSum && s.Total != budget.None && c.Cells[s.Total].Amount != 0 {
			carried[spotOf(&c.Cells[s.Total])] = true
		}
	}
	for i := 0; i < len(statuses) && len(carried) > 0; i++ {
		if statuses[i] == budget.Verified && carried[spotOf(&c.Cells[i])] {
			statuses[i] = budget.Unchecked
		}
	}
}

// doubtCarriedSigns follows a total that fails only by its sign into the totals that it is a part of. If these hold
// all the same, they have lost their minus too.
func (c *checker) doubtCarriedSigns(failed []int, statuses []budget.Status) {
	signless := map[int]bool{}
	for _, i := range failed {
		if s := &c.proof.Sums[i]; s.Kind == budget.TableSum && s.Total != budget.None && (s.Difference-2*c.Cells[s.Total].Amount).Abs() <= s.Tolerance {
			signless[s.Total] = true
		}
	}
	for i := 0; i < len(c.proof.Sums) && len(signless) > 0; i++ { // in the order of the rows
		s := &c.proof.Sums[i]
		if s.Kind == budget.TableSum && s.Total != budget.None && s.Holds() && slices.ContainsFunc(s.Terms, func(t budget.Term) bool { return signless[t.Index] }) {
			signless[s.Total], statuses[s.Total] = true, budget.Unchecked
		}
	}
}

// isEmpty reports whether a sum may hold only because its terms were not found, or stand in units that are not printed.
func (c *checker) isEmpty(s *budget.Sum) bool {
	return len(s.Terms) == 0 || s.Kind == budget.UnitSum && !slices.ContainsFunc(s.Terms, func(t budget.Term) bool { return c.Cells[t.Index].Amount != 0 })
}

// hasOnlyDoubtedTerms reports whether all the amounts that a total adds up are of rows that may have been misread.
func (c *checker) hasOnlyDoubtedTerms(s *budget.Sum) bool {
	doubted := false
	for _, term := range s.Terms {
		if cell := &c.Cells[term.Index]; cell.Amount != 0 {
			if doubted = c.Tables[cell.Table].Rows[cell.Row].Doubt != ""; !doubted {
				return false
			}
		}
	}
	return doubted
}

// sharesFault reports whether a sum holds among cells that each fail in their own table, or their own row.
// One misreading, made in each of them, would hold there too.
func (c *checker) sharesFault(s *budget.Sum, fails map[int]bool) bool {
	if len(fails) == 0 {
		return false
	}
	filled, allFail := false, true
	for cell := range members(s) {
		if c.Cells[cell].Amount != 0 && !fails[cell] {
			return false
		}
		filled, allFail = filled || c.Cells[cell].Amount != 0, allFail && fails[cell]
	}
	return filled || allFail
}

func (c *checker) established(cell *budget.Cell) bool {
	t := &c.Tables[cell.Table]
	return c.doubts[cell.Table] == "" && t.Columns[cell.Column].Doubt == "" && t.Rows[cell.Row].Doubt == ""
}

// noteDoubts says once for each reason why values stay unverified whatever their sums do.
func (c *checker) noteDoubts() {
	type doubt struct {
		what, why string
		pages     []int
	}
	var doubts []doubt
	add := func(what, why string, page int) {
		at := slices.IndexFunc(doubts, func(d doubt) bool { return d.what == what && d.why == why })
		if at < 0 {
			at, doubts = len(doubts), append(doubts, doubt{what: what, why: why})
		}
		doubts[at].pages = append(doubts[at].pages, page)
	}
	for i := range c.Tables {
		t := &c.Tables[i]
		if t.Statement == budget.Other {
			continue
		}
		if c.doubts[i] != "" {
			add("a table", c.doubts[i], t.Rows[0].Page)
		}
		for j := range t.Rows {
			if row := &t.Rows[j]; row.Doubt != "" && row.End > row.First {
				add("a row", row.Doubt, row.Page)
			}
		}
		for _, column := range t.Columns {
			if column.Doubt != "" {
				add(fmt.Sprintf("the column %q", column.Title), column.Doubt, t.Rows[0].Page)
			}
		}
	}
	for _, d := range doubts {
		where := fmt.Sprintf("page %d", d.pages[0])
		if more := len(d.pages) - 1; more > 0 {
			where += fmt.Sprintf(" and in %d more places", more)
		}
		c.note(budget.Unestablished, d.pages[0], fmt.Sprintf("The values of %s on %s are not verified: %s.", d.what, where, d.why))
	}
}
