package check

import (
	"fmt"
	"maps"
	"slices"

	"beleg/internal/budget"
)

// stretch is the rows of one table on one page.
type stretch struct{ table, page int }

// untiedStretches lists the pages of tables that have no header, and that no sum ties to rows which have.
// Their own sums would hold in the wrong columns too.
func (c *checker) untiedStretches() map[stretch]bool {
	untied := map[stretch]bool{}
	for i := range c.Tables {
		for j := range c.Tables[i].Rows {
			if row := &c.Tables[i].Rows[j]; row.Unheaded {
				untied[stretch{i, row.Page}] = true
			}
		}
	}
	for before := 0; len(untied) > 0 && len(untied) != before; {
		before = len(untied)
		for i := range c.proof.Sums {
			if s := &c.proof.Sums[i]; s.Holds() && s.Kind != budget.ColumnSum {
				c.tie(s, untied)
			}
		}
	}
	return untied
}

// tie frees the stretches that a sum has amounts of, if it has an amount of a free one too.
// The tables of one page share their columns.
func (c *checker) tie(s *budget.Sum, untied map[stretch]bool) {
	var pages []int
	free := false
	for index := range members(s) {
		switch cell := &c.Cells[index]; {
		case cell.Amount == 0:
		case untied[stretch{cell.Table, cell.Page}]:
			pages = append(pages, cell.Page)
		default:
			free = true
		}
	}
	if free && len(pages) > 0 {
		maps.DeleteFunc(untied, func(at stretch, _ bool) bool { return slices.Contains(pages, at.page) })
	}
}

// doubtUntied takes the proof from the rows whose columns nothing confirms.
func (c *checker) doubtUntied(statuses []budget.Status) {
	untied := c.untiedStretches()
	for i := 0; i < len(statuses) && len(untied) > 0; i++ {
		cell := &c.Cells[i]
		if t := &c.Tables[cell.Table]; statuses[i] == budget.Verified && t.Rows[cell.Row].Unheaded && untied[stretch{cell.Table, cell.Page}] {
			statuses[i] = budget.Unchecked
			c.proof.Untied = append(c.proof.Untied, i)
		}
	}
	if len(c.proof.Untied) > 0 {
		page := c.Cells[c.proof.Untied[0]].Page
		c.note(budget.Unestablished, page, fmt.Sprintf("%d values, the first on page %d, are not verified: %s.", len(c.proof.Untied), page, budget.UntiedColumns))
	}
}
