package meaning

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// correctParents lets the sums decide what neither headings nor codes say. Where a group with a single product
// is left out, that product seems to belong to the group before it, which is already complete without it.
func correctParents(drafts []*draft) {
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

// reassignMeasures finds the owner of measures that only follow a unit's pages. It is the nearest unit whose investments they add up to.
// Failing that they are the whole town's, unless every unit has its measures after it.
func reassignMeasures(drafts []*draft) {
	plans := map[tableKey]*draft{}
	lastUnit := 0
	for i, d := range slices.Backward(drafts) {
		if plans[d.tableKey()] = d; d.statement == budget.Ergebnis && d.unit != nil {
			lastUnit = max(lastUnit, i)
		}
	}
	interleaved := false
	for start, end := 0, 0; start < len(drafts); start = max(end, start+1) {
		first := drafts[start]
		if first.statement != budget.Investition {
			continue
		}
		var spent amount.Cents
		for end = start; end < len(drafts) && drafts[end].unit == first.unit && drafts[end].statement == budget.Investition && drafts[end].inherited == first.inherited; end++ {
			spent += drafts[end].measureSpending()
		}
		if interleaved = interleaved || end <= lastUnit; !first.inherited {
			continue
		}
		planned := func(u *unit) (amount.Cents, bool) {
			plan := plans[tableKey{first.part, u, budget.Finanz}]
			if plan == nil {
				return 0, false
			}
			sum, _ := plan.total(lexicon.InvestiveAuszahlungen)
			return sum, sum != 0 || slices.ContainsFunc(plan.rows, func(r *row) bool { return r.concept == lexicon.InvestiveAuszahlungen })
		}
		owner, doubt := first.unit, ""
		for sum, _ := planned(owner); owner != nil && sum != spent; sum, _ = planned(owner) {
			owner = owner.parent
		}
		own, printed := planned(first.unit)
		whole, _ := planned(nil)
		if interleaved && (!printed || spent == 0 || owner == nil && whole != spent) {
			if owner = first.unit; printed && spent > own+own/10 && own >= 0 {
				doubt = "no heading names the unit of these measures, and they exceed the investments of the unit before them"
			}
		}
		for _, d := range drafts[start:end] {
			d.unit, d.doubt = owner, cmp.Or(d.doubt, doubt)
		}
	}
}

// measureSpending is what a measure spends in the budget years.
func (d *draft) measureSpending() amount.Cents {
	var sum amount.Cents
	for _, r := range d.rows {
		if r.measure != "" && r.parent == nil && (r.role == budget.Item && r.direction == budget.Out || d.isLone()) {
			sum += d.outflow(r)
		}
	}
	if total, ok := d.total(lexicon.InvestiveAuszahlungen); ok && d.measure != "" {
		return total
	}
	return sum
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

// total is the outflow of a line, and whether it has any.
func (d *draft) total(line lexicon.Definition) (amount.Cents, bool) {
	at := slices.IndexFunc(d.rows, func(r *row) bool { return r.concept == line && r.parent == nil })
	if at < 0 {
		return 0, false
	}
	sum := d.outflow(d.rows[at])
	return sum, sum != 0
}

// outflow adds up a row's Ansatz columns. A Nachtrag prints only the units that change, so there it is the changes.
func (d *draft) outflow(r *row) amount.Cents {
	phase := budget.Budget
	if _, amends := d.layout.latest(budget.Change); amends {
		phase = budget.Change
	}
	if !slices.ContainsFunc(d.layout.columns, func(c *column) bool { return c.phase == phase }) {
		phase = budget.Actual
	}
	var sum amount.Cents
	for i, c := range d.columns {
		if c.Phase == phase {
			sum -= r.effect(i)
		}
	}
	return sum
}
