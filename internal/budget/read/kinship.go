package read

import (
	"slices"
	"strings"

	"beleg/internal/amount"
	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// mendParents lets the sums decide what neither headings nor codes say. Where a group with a single product
// is left out, that product seems to belong to the group before it, which is already complete without it.
func mendParents(drafts []*draft) {
	plans := map[*unit]*draft{}
	children := map[*unit][]*unit{}
	var parents []*unit
	for _, d := range drafts {
		if d.statement != budget.Ergebnis || d.unit == nil || plans[d.unit] != nil {
			continue
		}
		plans[d.unit] = d
		if p := d.unit.parent; p != nil {
			if children[p] = append(children[p], d.unit); len(children[p]) == 1 {
				parents = append(parents, p)
			}
		}
	}
	for _, parent := range slices.Backward(parents) {
		if plans[parent] == nil {
			continue
		}
		own := children[parent]
		n := completeAfter(plans[parent], own, plans)
		for _, stray := range own[n:] {
			if !strings.HasPrefix(stray.key, parent.key) || !strings.HasPrefix(own[0].key, parent.key) || parent.level.Rank < lexicon.ProductRank {
				stray.parent = parent.parent
			}
		}
	}
}

// completeAfter says how many of a unit's children it takes to make up its spending. It is all of them if none do.
func completeAfter(parent *draft, children []*unit, plans map[*unit]*draft) int {
	rest, found := parent.spending()
	slack := amount.Euro
	for i, child := range children {
		share, _ := plans[child].spending()
		rest, slack = rest-share, slack+amount.Euro
		if found && rest.Abs() <= slack && i+1 < len(children) {
			if next, _ := plans[children[i+1]].spending(); next > 2*slack {
				return i + 1
			}
		}
	}
	return len(children)
}

// spending adds up a table's ordinary spending over its Ansatz columns.
func (d *draft) spending() (amount.Cents, bool) {
	at := slices.IndexFunc(d.rows, func(r *row) bool { return r.concept == lexicon.OrdentlicheAufwendungen && r.parent == nil })
	var sum amount.Cents
	for i, c := range d.columns {
		if at >= 0 && c.Phase == budget.Budget {
			sum -= d.rows[at].effect(i)
		}
	}
	return sum, sum != 0
}
