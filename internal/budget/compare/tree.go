package compare

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/mapping"
	"beleg/internal/paper/amount"
)

// node is a sheet among those above and below it.
type node struct {
	Sheet
	class        mapping.Class
	printed      bool
	amount, step amount.Cents
	children     []*node
}

func newNode(s Sheet) *node {
	n := &node{Sheet: s}
	if s.Unit != budget.None {
		n.class = s.Mappings[s.Unit].Class
	}
	n.Rows = conceptRows(s.Rows)
	for _, row := range n.Rows {
		n.printed, n.amount, n.step = true, n.amount+row.Amount, n.step+row.Step
	}
	return n
}

// conceptRows picks the rows that make up the concept: its lines, a repeated one once, or else its finest accounts.
func conceptRows(rows []Row) []Row {
	var lines, accounts []Row
	for _, r := range rows {
		if r.Account == "" && !slices.ContainsFunc(lines, func(o Row) bool { return o.Amount == r.Amount }) {
			lines = append(lines, r)
		} else if r.Account != "" && !slices.ContainsFunc(rows, func(o Row) bool { return len(o.Account) > len(r.Account) && strings.HasPrefix(o.Account, r.Account) }) {
			accounts = append(accounts, r)
		}
	}
	if lines != nil {
		return lines
	}
	return accounts
}

// trees links sheets under one root for each statement. The root prints nothing where there is no Gesamtplan.
func trees(sheets []Sheet) []*node {
	type seat struct {
		statement  budget.Statement
		code, name string
	}
	type own struct {
		statement budget.Statement
		outline   *Outline
		unit      int
	}
	var roots, nodes []*node
	bySeat, byOwn := map[seat]*node{}, map[own]*node{}
	rootOf := func(statement budget.Statement) *node {
		i := slices.IndexFunc(roots, func(n *node) bool { return n.Statement == statement })
		if i < 0 {
			i, roots = len(roots), append(roots, &node{Sheet: Sheet{Statement: statement, Unit: budget.None}})
		}
		return roots[i]
	}
	for _, s := range sheets {
		if n := newNode(s); s.Unit == budget.None {
			*rootOf(s.Statement) = *n
		} else {
			u := &s.Units[s.Unit]
			nodes, bySeat[seat{s.Statement, u.Code, u.Name}], byOwn[own{s.Statement, s.Outline, s.Unit}] = append(nodes, n), n, n
		}
	}
	for _, n := range nodes {
		var parent *node
		for u, steps := n.Units[n.Unit].Parent, 0; parent == nil && u != budget.None && steps < len(n.Units); u, steps = n.Units[u].Parent, steps+1 {
			// The unit above may be preferred from another volume or edition.
			parent = byOwn[own{n.Statement, n.Outline, u}]
			if other := bySeat[seat{n.Statement, n.Units[u].Code, n.Units[u].Name}]; parent == nil && other != nil && other.Outline != n.Outline {
				parent = other
			}
		}
		if parent == nil {
			parent = rootOf(n.Statement)
		}
		parent.children = append(parent.children, n)
	}
	return roots
}

func (n *node) prints() bool { return n.printed || slices.ContainsFunc(n.children, (*node).prints) }

// below adds up the highest printed figures under a node, and the steps that they are rounded to.
func (n *node) below() (sum, steps amount.Cents) {
	for _, child := range n.children {
		part, step := child.amount, child.step
		if !child.printed {
			part, step = child.below()
		}
		sum, steps = sum+part, steps+step
	}
	return sum, steps
}

// rest is what a node prints beyond the units below it, unless rounding explains that.
func (n *node) rest() amount.Cents {
	sum, steps := n.below()
	if rest := n.amount - sum; n.printed && (len(n.children) == 0 || 2*rest.Abs() > steps+n.step) {
		return rest
	}
	return 0
}

// amended reports whether a unit below comes from another edition.
func (n *node) amended() bool {
	return slices.ContainsFunc(n.children, func(c *node) bool { return c.Edition != n.Edition || c.Years != n.Years || c.amended() })
}

// changedSince reports whether a unit below comes from a Nachtrag that follows an edition.
func (n *node) changedSince(e budget.Edition) bool {
	return slices.ContainsFunc(n.children, func(c *node) bool {
		return c.Edition.Kind == budget.Nachtrag && (e.Kind == budget.Plan || e.Kind == budget.Nachtrag && e.Number < c.Edition.Number) || c.changedSince(e)
	})
}
