package meaning

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// isLone reports whether a draft is a measure that takes a single row.
func (d *draft) isLone() bool { return d != nil && len(d.rows) == 1 && d.rows[0].heads }

// directLoneMeasures gives the measures of a plain list the side that the total below them or the header names.
// Without that they are balances.
func directLoneMeasures(drafts []*draft) {
	var below budget.Direction
	for _, d := range slices.Backward(drafts) {
		switch first := d.rows[0]; {
		case d.statement != budget.Investition:
			below = ""
		case !d.isLone():
			if below = ""; d.measure == "" && first.label.words().Sum {
				below = cmp.Or(first.label.words().Direction, first.label.in(budget.Finanz).Direction)
			}
		default:
			if side := cmp.Or(below, first.section, lexicon.ReadLabel(d.layout.stub).Direction); side != "" && side != budget.Net {
				first.heads, first.side = false, side
			}
		}
	}
}
