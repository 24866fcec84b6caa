package check

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// markLeaves marks the finest rows that make up each total, and for each listing those that stand in for them.
func (c *checker) markLeaves() {
	c.proof.Leaves = make([]bool, len(c.Cells))
	closures := make([]budget.Closure, len(c.Cells))
	f := leafFinder{checker: c}
	for _, s := range c.sheets {
		f.lines = nil
		for _, f.at = range s.slots {
			if !s.hasTotalAbove(f.at) {
				f.mark(s, closures)
			}
		}
	}
	for cell, closure := range closures {
		if closure != 0 {
			c.proof.Closures = append(c.proof.Closures, budget.CellClosure{Cell: cell, Closure: closure})
		}
	}
}

func (s *sheet) hasTotalAbove(at slot) bool {
	return s.parent != nil && (slices.Contains(s.parent.slots, at) || s.parent.hasTotalAbove(at))
}

func (s *sheet) givesWay(at slot) bool {
	return !slices.Contains(s.partial, at) && slices.ContainsFunc(s.children, func(child *sheet) bool { return slices.Contains(child.slots, at) })
}

// leafFinder walks down from a top sheet in one column. A row gives way to its accounts and to the units below,
// if those are listed and add up to it.
type leafFinder struct {
	*checker
	// lines are those of the top sheet, once they are needed.
	lines   []totalLine
	at      slot
	listing budget.Listing
	// finest takes the finer rows whatever they add up to.
	finest bool
	// leaves and totals are the cells found so far.
	leaves, totals []int
	// refused is set once finer rows have not been taken.
	refused bool
}

func (f *leafFinder) mark(top *sheet, closures []budget.Closure) {
	// Where the strictest listing refuses nothing, all have the same leaves.
	if f.walk(top, budget.OnlyVerified, false); f.refused {
		f.walk(top, budget.AllStatuses, true)
	}
	for _, cell := range f.totals {
		closures[cell] |= budget.PrintedTotal
	}
	for _, cell := range f.leaves {
		f.proof.Leaves[cell] = true
	}
	if !f.finest {
		return
	}
	finest := slices.Clone(f.leaves)
	for listing := range budget.Listings {
		f.walk(top, listing, false)
		for _, cell := range finest {
			closures[cell] |= listing.Bit()
		}
		for _, cell := range f.leaves {
			if closures[cell] |= listing.Bit(); f.proof.Leaves[cell] {
				closures[cell] &^= listing.Bit()
			}
		}
	}
}

func (f *leafFinder) walk(top *sheet, listing budget.Listing, finest bool) {
	f.listing, f.finest, f.refused, f.leaves, f.totals = listing, finest, false, f.leaves[:0], f.totals[:0]
	// A total that is left blank is what its leaves make it.
	note := func(printed []int, start int) {
		if len(printed) == 0 {
			printed = f.leaves[start:]
		}
		f.totals = append(f.totals, printed...)
	}
	if top.statement.Kameral() || top.statement == budget.Investition {
		for _, direction := range []budget.Direction{budget.In, budget.Out, budget.Net, ""} {
			start := len(f.leaves)
			note(f.side(top, direction), start)
		}
		return
	}
	if f.lines == nil {
		f.lines = top.totalLines()
	}
	for _, t := range f.lines {
		start := len(f.leaves)
		note(f.total(t), start)
	}
}

// choose takes the first way of splitting some printed cells that closes, or else those cells. A way reports whether it applies.
// If the printed cells are not listed either, the first way stays, so that what is missing can be named.
func (f *leafFinder) choose(printed []int, ways ...func() bool) {
	start, split := len(f.leaves), false
	var first []int
	for _, way := range ways {
		if !way() {
			continue
		}
		if f.finest || f.listed(f.leaves[start:]) && f.addUpTo(f.leaves[start:], printed) {
			return
		}
		if !split {
			first, split = slices.Clone(f.leaves[start:]), true
		}
		f.leaves, f.refused = f.leaves[:start], true
	}
	if split && (len(printed) == 0 || !f.listed(printed)) {
		printed = first
	}
	f.leaves = append(f.leaves, printed...)
}

func (f *leafFinder) listed(cells []int) bool {
	return !slices.ContainsFunc(cells, func(cell int) bool { return !f.listing.Has(f.proof.Statuses[cell]) && f.Cells[cell].Amount != 0 })
}

// addUpTo reports whether cells agree with a total. One that is blank or not verified has no say.
func (f *leafFinder) addUpTo(cells, total []int) bool {
	var rounding amount.Rounding
	var difference, step amount.Cents
	for _, cell := range total {
		if f.proof.Statuses[cell] != budget.Verified {
			return true
		}
		difference, step = difference+f.Cells[cell].Amount, step+f.Cells[cell].Step
	}
	for _, cell := range cells {
		difference -= f.Cells[cell].Amount
		rounding.Add(f.Cells[cell].Amount, f.Cells[cell].Step)
	}
	return len(total) == 0 || difference.Abs() <= rounding.Tolerance(step)
}

func (f *leafFinder) cellsOf(cells []int, row *budget.Row, column int) []int {
	return f.cellsBetween(cells, row.First, row.End, column)
}

func (f *leafFinder) cellsBetween(cells []int, first, end, column int) []int {
	for i := first; i < end; i++ {
		if int(f.columns[i]) == column {
			cells = append(cells, i)
		}
	}
	return cells
}

// total splits a sum of the top sheet into its lines, or else into the same sum of the units below.
func (f *leafFinder) total(t totalLine) (printed []int) {
	if t.parts == nil {
		return f.line(t.unitLine)
	}
	t.sheet.each(t.entries, f.at, func(row *budget.Row, column int) { printed = f.cellsOf(printed, row, column) })
	f.choose(printed, func() bool {
		for _, part := range t.parts {
			f.total(part)
		}
		return true
	}, func() bool { return f.byUnits(t.unitLine) })
	return printed
}

// line splits a line into that of the units below, or else into its accounts. It gives the line's own cells.
func (f *leafFinder) line(l *unitLine) (printed []int) {
	// Of a row that is printed twice, the print with accounts is the finer.
	var finest *budget.Table
	var column int
	entries := l.sheet.entries
	for _, i := range l.entries {
		if e := &entries[i]; finest == nil || len(e.row.Terms) > 0 && e.repeated {
			if at := e.column(f.at); at >= 0 {
				finest, column = e.table, at
			}
		}
	}
	for _, i := range l.entries {
		if e := &entries[i]; e.table == finest {
			printed = f.cellsOf(printed, e.row, column)
		}
	}
	f.choose(printed, func() bool { return f.byUnits(l) }, func() bool {
		for _, i := range l.entries {
			if e := &entries[i]; e.table == finest {
				f.row(e.table, e.row, column)
			}
		}
		return len(printed) > 0 || !l.splitsByUnits(f.at)
	})
	return printed
}

func (f *leafFinder) byUnits(l *unitLine) bool {
	if !l.splitsByUnits(f.at) {
		return false
	}
	// A plain row's cells are all that there is to choose, and add up to themselves.
	start := len(f.leaves)
	for _, row := range l.plain {
		f.leaves = f.cellsBetween(f.leaves, row.first, row.end, slices.Index(*row.slots, f.at))
	}
	f.refused = f.refused || !f.finest && !f.listed(f.leaves[start:])
	for i := range l.below {
		f.line(&l.below[i])
	}
	return true
}

// sideTotals names the sum of each direction in the statements whose units do not share their rows.
var sideTotals = map[budget.Direction][]budget.Concept{
	budget.In:  {lexicon.Einnahmen.Concept, lexicon.InvestiveEinzahlungen.Concept},
	budget.Out: {lexicon.Ausgaben.Concept, lexicon.InvestiveAuszahlungen.Concept},
}

// side splits all of a sheet's income or spending into that of the units below, or else into its own rows.
func (f *leafFinder) side(s *sheet, direction budget.Direction) (printed []int) {
	givesWay := s.givesWay(f.at)
	if givesWay && !slices.ContainsFunc(s.children, func(child *sheet) bool { return child.parent == s }) {
		return nil // It is the sum of measures, each of which is a top sheet.
	}
	own := s.finestRows(direction)
	for _, concept := range sideTotals[direction] {
		if e := s.find(concept); e != nil && printed == nil && s.isOnlyTotal(e) {
			printed = f.cellsOf(nil, e.row, e.column(f.at))
		}
	}
	if printed == nil && !givesWay {
		for _, e := range own {
			printed = f.cellsOf(printed, e.row, e.column(f.at))
		}
	}
	f.choose(printed, func() bool {
		for _, child := range s.children {
			if givesWay && child.parent == s {
				f.side(child, direction)
			}
		}
		return givesWay
	}, func() bool {
		if givesWay && printed == nil {
			return false // Nothing would show that its own rows are all.
		}
		for _, e := range own {
			f.row(e.table, e.row, e.column(f.at))
		}
		return true
	})
	return printed
}

// isOnlyTotal reports whether no other row of the sheet is the same sum of other rows.
func (s *sheet) isOnlyTotal(total *entry) bool {
	return !slices.ContainsFunc(s.entries, func(e entry) bool {
		return e.row != total.row && !e.repeated && e.row.Concept == total.row.Concept && e.isLine()
	})
}

// finestRows lists the items of a direction, or else its sums without terms.
func (s *sheet) finestRows(direction budget.Direction) (rows []*entry) {
	itemised := slices.ContainsFunc(s.entries, func(e entry) bool {
		return e.row.Role == budget.Item && (e.row.Direction == direction || direction == budget.Net)
	})
	for i := range s.entries {
		if e := &s.entries[i]; e.row.Direction == direction && e.isFinest() && !e.repeated && (e.row.Role == budget.Item || !itemised) {
			rows = append(rows, e)
		}
	}
	return rows
}

// row splits a row into its terms of the same direction.
func (f *leafFinder) row(t *budget.Table, row *budget.Row, column int) {
	var room [2]int
	f.choose(f.cellsOf(room[:0], row, column), func() (finer bool) {
		for _, term := range row.Terms {
			if part := &t.Rows[term.Index]; part.Role != budget.Memo && part.Direction == row.Direction {
				finer = true
				f.row(t, part, column)
			}
		}
		return finer
	})
}
