package check

import (
	"slices"

	"beleg/internal/budget"
)

// checkRows tests a table against its own totals, and lines against their accounts.
func (c *checker) checkRows(t *budget.Table) {
	for i := range t.Rows {
		row := &t.Rows[i]
		if len(row.Terms) == 0 {
			continue
		}
		kind := budget.TableSum
		if role := t.Rows[row.Terms[0].Index].Role; role == budget.Detail || row.Role != budget.Subtotal {
			kind = budget.AccountSum
		}
		for column := range t.Columns {
			e := c.equation()
			e.left(row, column)
			for _, term := range row.Terms {
				e.right(&t.Rows[term.Index], column, term.Sign)
			}
			if s, ok := e.sum(kind); ok && (s.Total != budget.None || s.Holds() || mustBePrinted(t, row, column)) {
				c.proof.Sums = append(c.proof.Sums, s)
			}
		}
	}
}

// mustBePrinted reports whether a blank total contradicts its terms. Documents leave balances
// and commitments blank without meaning zero.
func mustBePrinted(t *budget.Table, row *budget.Row, column int) bool {
	phase := t.Columns[column].Phase
	return t.Statement != budget.Other && row.Direction != budget.Net && row.End > row.First && !phase.IsCommitment() && phase != ""
}

// relation says that one column is the sum of others in every row.
type relation struct {
	total int
	terms []budget.Term // of columns
	// binding relations hold by definition. Others count only in documents that keep to them.
	binding bool
	// name is the same for the same relation in every table.
	name string
}

// checkColumns tests the columns against each other. Of the relations that one column may stand in,
// the one that holds most often in the whole document counts.
func (c *checker) checkColumns() {
	type family struct {
		statement budget.Statement
		phase     budget.Phase
		title     string
	}
	type rival struct {
		relation
		batch
	}
	rivals := map[family][]*rival{}
	var order []family
	for i := range c.Tables {
		t := &c.Tables[i]
		for _, r := range relationsOf(t, c.Identity.Years.First) {
			f := family{t.Statement, t.Columns[r.total].Phase, t.Columns[r.total].Title}
			at := slices.IndexFunc(rivals[f], func(o *rival) bool { return o.name == r.name })
			if at < 0 {
				if at = len(rivals[f]); at == 0 {
					order = append(order, f)
				}
				rivals[f] = append(rivals[f], &rival{relation: r})
			}
			c.relate(t, r, &rivals[f][at].batch)
		}
	}
	for _, f := range order {
		best := slices.MaxFunc(rivals[f], func(a, b *rival) int { return (a.holds - a.fails) - (b.holds - b.fails) })
		if best.holds > best.fails || best.binding {
			// A measure may run on beyond the years that are printed.
			c.keep(&best.batch, best.holds >= 9*best.fails && f.phase != budget.Total || best.binding && f.statement != budget.Other)
		}
	}
}

func (c *checker) relate(t *budget.Table, r relation, b *batch) {
	for i := range t.Rows {
		row := &t.Rows[i]
		e := c.equation()
		if e.left(row, r.total); e.total == budget.None && (!r.binding || row.Role == budget.Memo) {
			continue
		}
		for _, term := range r.terms {
			sign := term.Sign
			if r.name == improvement && row.Direction == budget.Out {
				sign = -sign
			}
			e.right(row, term.Index, sign)
		}
		b.add(&e, budget.ColumnSum)
	}
}

// improvement names a Vergleich that is positive for more income and for less spending.
const improvement = "improvement"

func relationsOf(t *budget.Table, budgetYear int) []relation {
	var relations []relation
	find := func(like budget.Column, phase budget.Phase) int {
		return slices.IndexFunc(t.Columns, func(o budget.Column) bool {
			return o.Phase == phase && o.Year == like.Year && o.Concept == like.Concept
		})
	}
	add := func(total int, name string, binding bool, plus, other int, sign int8) {
		if plus >= 0 && other >= 0 {
			relations = append(relations, relation{total, []budget.Term{{Index: plus, Sign: 1}, {Index: other, Sign: sign}}, binding, name})
		}
	}
	if t.Annex.HoldsStocks() {
		return movementRelations(t)
	}
	for i, column := range t.Columns {
		switch column.Phase {
		case budget.Budget, budget.Forecast:
			add(i, "amended", true, find(column, budget.Previous), find(column, budget.Change), 1)
		case budget.Commitment:
			add(i, "amended", true, find(column, budget.CommitmentPrevious), find(column, budget.CommitmentChange), 1)
		case budget.Variance:
			actual := find(column, budget.Actual)
			for _, plan := range []budget.Phase{budget.Adjusted, budget.Budget} {
				add(i, string(plan)+" less actual", false, find(column, plan), actual, -1)
				add(i, "actual less "+string(plan), false, actual, find(column, plan), -1)
			}
			add(i, improvement, false, actual, max(find(column, budget.Adjusted), find(column, budget.Budget)), -1)
		case budget.Total:
			relations = append(relations, lifetimeRelations(t, i, budgetYear)...)
		default:
		}
	}
	return relations
}

// movementRelations says that a stock is that of the year before with the movements that are printed between them.
func movementRelations(t *budget.Table) (relations []relation) {
	var terms []budget.Term
	for i, c := range t.Columns {
		switch {
		case c.Movement != 0 && len(terms) > 0:
			terms = append(terms, budget.Term{Index: i, Sign: c.Movement})
		case c.Year != 0:
			if len(terms) > 1 && t.Columns[terms[0].Index].Year == c.Year-1 {
				relations = append(relations, relation{total: i, terms: terms, name: "moved"})
			}
			terms = []budget.Term{{Index: i, Sign: 1}}
		}
	}
	return relations
}

// lifetimeRelations says that a measure's Gesamtbedarf is what was provided plus what is planned.
// Documents differ in the year up to which "bisher bereitgestellt" counts.
func lifetimeRelations(t *budget.Table, total, budgetYear int) []relation {
	provided := slices.IndexFunc(t.Columns, func(c budget.Column) bool { return c.Phase == budget.Provided })
	if provided < 0 {
		return nil
	}
	var relations []relation
	for back, name := range []string{"from the budget year", "from the year before", "from two years before"} {
		terms := []budget.Term{{Index: provided, Sign: 1}}
		for i, c := range t.Columns {
			if c.Year >= budgetYear-back && c.Phase.IsYearly() {
				terms = append(terms, budget.Term{Index: i, Sign: 1})
			}
		}
		relations = append(relations, relation{total: total, terms: terms, name: name})
	}
	return relations
}
