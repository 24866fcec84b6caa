package meaning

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

// disinherit takes the unit from measures that only follow the last unit's pages, as the whole town's Investitionsprogramm does.
// They keep it where every unit has its measures after it, or where they add up to its investments.
func disinherit(drafts []*draft) {
	interleaved := false
	for start, end := 0, 0; start < len(drafts); start = max(end, start+1) {
		if drafts[start].statement != budget.Investition {
			continue
		}
		owner := drafts[start].unit
		var measures amount.Cents
		for end = start; end < len(drafts) && drafts[end].unit == owner && drafts[end].statement == budget.Investition; end++ {
			balance, _ := drafts[end].total(lexicon.SaldoInvestitionen)
			measures += balance
		}
		interleaved = interleaved || slices.ContainsFunc(drafts[end:], func(d *draft) bool { return d.statement == budget.Ergebnis && d.unit != nil })
		ownsThem := slices.ContainsFunc(drafts[:start], func(d *draft) bool {
			if d.unit != owner || d.statement != budget.Finanz {
				return false
			}
			planned, _ := d.total(lexicon.SaldoInvestitionen)
			return planned == measures
		})
		for _, d := range drafts[start:end] {
			if d.inherited && !interleaved && !ownsThem {
				d.unit = nil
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
			if next, _ := plans[children[i+1]].spending(); next.Abs() > 2*slack {
				return i + 1
			}
		}
	}
	return len(children)
}

func (d *draft) spending() (amount.Cents, bool) { return d.total(lexicon.OrdentlicheAufwendungen) }

// total adds up a line's Ansatz columns. A Nachtrag prints only the units that change, so there it is the changes.
func (d *draft) total(line lexicon.Definition) (amount.Cents, bool) {
	at := slices.IndexFunc(d.rows, func(r *row) bool { return r.concept == line && r.parent == nil })
	var sum amount.Cents
	phase := budget.Budget
	if _, amends := d.layout.latest(budget.Change); amends {
		phase = budget.Change
	}
	if !slices.ContainsFunc(d.layout.columns, func(c *column) bool { return c.phase == phase }) {
		phase = budget.Actual
	}
	for i, c := range d.columns {
		if at >= 0 && c.Phase == phase {
			sum -= d.rows[at].effect(i)
		}
	}
	return sum, sum != 0
}
