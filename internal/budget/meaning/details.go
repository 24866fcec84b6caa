package meaning

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// The depths of rows within a table. A row makes up the nearest row of a lesser depth.
const (
	lineDepth = iota
	subLineDepth
	accountGroupDepth
	accountDepth
	partialDepth // "davon"
)

// group is a run of rows of one depth, with the rows on either side that it may make up.
type group struct {
	draft        *draft
	members      []int
	above, below *row
	depth        int
}

// detailPattern is what a document does with the groups of one statement and depth.
type detailPattern struct {
	statement budget.Statement
	depth     int
}

// attachDetails finds the line that accounts and sub-lines make up. Whether they stand below or above it,
// and whether they are all printed, is decided for the whole document by where they add up.
func attachDetails(plans []*draft) {
	var groups []group
	type tally struct{ below, above, neither int }
	tallies := map[detailPattern]*tally{}
	for _, d := range plans {
		for _, g := range d.groups() {
			groups = append(groups, g)
			key := detailPattern{d.statement, g.depth}
			if tallies[key] == nil {
				tallies[key] = &tally{}
			}
			switch t := tallies[key]; {
			case g.makesUp(g.above):
				t.below++
			case g.makesUp(g.below) && g.below.role == budget.Item:
				t.above++
			case g.above != nil && g.above.role == budget.Item && g.above.nonZero() > 0:
				t.neither++
			}
		}
	}
	for _, g := range groups {
		t := tallies[detailPattern{g.draft.statement, g.depth}]
		parent := g.above
		if t.above > t.below && g.depth != partialDepth {
			parent = g.below
		}
		complete := g.makesUp(parent)
		if g.depth == accountDepth && t.below+t.above > t.neither && g.isBalancedIn(parent) {
			g.attach(parent, false, true)
			for _, i := range g.members {
				g.draft.rows[i].direction = cmp.Or(g.draft.rows[i].label.words().Direction, budget.Net)
			}
			continue
		}
		if parent == nil || parent.heads || (g.depth != partialDepth && parent.role == budget.Subtotal && (!complete || parent == g.below)) {
			continue // items in their own right
		}
		partial := g.depth == partialDepth || g.draft.rows[g.members[0]].isPartial()
		g.attach(parent, partial || t.neither > t.below+t.above && !complete, complete)
	}
}

// isBalancedIn reports whether the group's accounts, of income and of spending, are all that a balance has for parts.
func (g group) isBalancedIn(parent *row) bool {
	if parent == nil || parent.role != budget.Subtotal || parent.direction != budget.Net || parent.concept.Block&^(lexicon.Internal|lexicon.Extraordinary) != 0 {
		return false
	}
	above := g.draft.rows[:slices.Index(g.draft.rows, parent)]
	return parent.concept.Block != 0 && !slices.ContainsFunc(above, func(r *row) bool { return r.concept.Block == parent.concept.Block })
}

func (r *row) isPartial() bool {
	text := r.label.text
	return text != "" && strings.IndexByte("dDhHn", text[0]) >= 0 && r.label.words().Partial
}

func (g group) attach(parent *row, partial, complete bool) {
	for _, i := range g.members {
		r := g.draft.rows[i]
		if r.parent, r.role = parent, budget.Detail; partial {
			r.role = budget.Memo
		}
	}
	// "davon" rows that happen to be complete are a sum too.
	if !partial || (complete && len(parent.terms) == 0 && parent.role != budget.Subtotal) {
		parent.terms = g.members
	}
}

// makesUp reports whether the group adds up to a row as printed, in most of the columns that have something in them.
func (g group) makesUp(parent *row) bool {
	if parent == nil || parent.direction == budget.Net && parent.role == budget.Subtotal {
		return false
	}
	f := g.draft.test(parent, g.members, asPrinted)
	if g.depth == partialDepth || g.draft.rows[g.members[0]].isPartial() {
		return f.perfect()
	}
	return f.holds > f.fails
}

func (d *draft) groups() []group {
	depths := d.depths()
	var groups []group
	for depth := subLineDepth; depth <= partialDepth; depth++ {
		for i := 0; i < len(d.rows); i++ {
			if depths[i] != depth {
				continue
			}
			g := group{draft: d, depth: depth}
			for j := i - 1; j >= 0 && g.above == nil; j-- {
				if depths[j] < depth {
					g.above = d.rows[j]
				}
			}
			for ; i < len(d.rows) && depths[i] >= depth; i++ {
				if depths[i] == depth {
					g.members = append(g.members, i)
				}
			}
			if i < len(d.rows) && !d.rows[i].label.words().Aside {
				g.below = d.rows[i]
			}
			groups = append(groups, g)
		}
	}
	return groups
}

func (d *draft) depths() []int {
	depths := make([]int, len(d.rows))
	numbered := slices.ContainsFunc(d.rows, func(r *row) bool { return r.line != "" })
	for i, r := range d.rows {
		var above *row
		if i > 0 {
			above = d.rows[i-1]
		}
		switch {
		case r.heads:
		case r.account != "" && d.kameral:
		case r.account != "":
			depths[i] = accountDepth
			if i+1 < len(d.rows) && len(d.rows[i+1].account) > len(r.account) && strings.HasPrefix(d.rows[i+1].account, r.account) && len(r.account) <= 4 {
				depths[i] = accountGroupDepth
			}
		case above == nil:
		case d.isSubLine(r):
			depths[i] = subLineDepth
		case r.isPartial():
			depths[i] = partialDepth
		case r.line != "" || r.role == budget.Subtotal:
		case depths[i-1] == partialDepth && (numbered || r.indent >= above.indent && r.concept.Concept == "") && r.operator == 0:
			depths[i] = partialDepth
		case numbered && r.operator == 0 && !r.aside && (r.concept.Concept == "" || depths[i-1] == subLineDepth || r.indent > above.indent+r.indent/50):
			depths[i] = subLineDepth
		}
	}
	return depths
}

// isSubLine reports whether a row is line 4.1 of a table that has a line 4.
func (d *draft) isSubLine(r *row) bool {
	at := strings.LastIndexByte(r.line, '.')
	return at > 0 && slices.ContainsFunc(d.rows, func(o *row) bool { return o.line == r.line[:at] && len(o.cells) > 0 })
}
