package check

import (
	"slices"

	"beleg/internal/budget"
)

// markLeaves marks the finest rows that make up each total. From the top sheet down, a row gives way to its accounts
// and to the units below, unless those are evidently not all printed: leaves must add up.
func (c *checker) markLeaves() {
	c.proof.Leaves = make([]bool, len(c.Cells))
	for _, s := range c.sheets {
		if s.parent != nil {
			continue
		}
		for _, at := range s.slots {
			if s.statement.Kameral() || s.statement == budget.Investition {
				c.markFinest(s, at)
				continue
			}
			for i := range s.entries {
				if e := &s.entries[i]; e.isFinest() && s.byKey[e.key][0] == i {
					c.descend(s, e.key, at)
				}
			}
		}
	}
}

func (s *sheet) givesWay(at slot) bool {
	return !slices.Contains(s.partial, at) && slices.ContainsFunc(s.children, func(child *sheet) bool { return slices.Contains(child.slots, at) })
}

func (c *checker) descend(s *sheet, key rowKey, at slot) {
	if s.givesWay(at) && !slices.Contains(s.coarse, key) && slices.ContainsFunc(s.children, func(child *sheet) bool { return child.prints(key) }) {
		for _, child := range s.children {
			c.descend(child, key, at)
		}
		return
	}
	// Of a row that is printed twice, the print with accounts is the finer.
	var finest *budget.Table
	for _, i := range s.byKey[key] {
		if e := &s.entries[i]; e.column(at) >= 0 && (finest == nil || len(e.row.Terms) > 0 && e.repeated) {
			finest = e.table
		}
	}
	for _, i := range s.byKey[key] {
		if e := &s.entries[i]; e.table == finest {
			c.markRow(e.table, e.row, e.column(at))
		}
	}
}

// markFinest serves the statements whose units do not share their rows.
func (c *checker) markFinest(s *sheet, at slot) {
	if s.givesWay(at) {
		for _, child := range s.children {
			if child.parent == s {
				c.markFinest(child, at)
			}
		}
		return
	}
	var itemised []budget.Direction
	for i := range s.entries {
		if e := &s.entries[i]; e.row.Role == budget.Item {
			itemised = append(itemised, e.row.Direction, budget.Net)
		}
	}
	for i := range s.entries {
		e := &s.entries[i]
		if e.isFinest() && !e.repeated && (e.row.Role == budget.Item || !slices.Contains(itemised, e.row.Direction)) {
			c.markRow(e.table, e.row, e.column(at))
		}
	}
}

func (c *checker) markRow(t *budget.Table, row *budget.Row, column int) {
	finer := false
	for _, term := range row.Terms {
		if part := &t.Rows[term.Index]; part.Role != budget.Memo && part.Direction == row.Direction {
			finer = true
			c.markRow(t, part, column)
		}
	}
	for i := row.First; i < row.End && !finer; i++ {
		if c.Cells[i].Column == column {
			c.proof.Leaves[i] = true
		}
	}
}
