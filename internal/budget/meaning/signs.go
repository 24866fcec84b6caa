package meaning

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
)

// signBalance counts the positive less the negative amounts of income and of spending.
type signBalance struct{ in, out int }

func (l *signBalance) add(side budget.Direction, count int) {
	switch side {
	case budget.In:
		l.in += count
	case budget.Out:
		l.out += count
	default:
	}
}

// convention gives the signs that normalise income, spending and results.
func (l signBalance) convention() profile.Signs {
	switch {
	case l.in < 0:
		return profile.IncomeNegative
	case l.out < 0:
		return profile.SpendingNegative
	}
	return profile.BothPositive
}

// normaliseSigns finds how income and spending are printed. Gesamtplan, Teilpläne and measures may each
// have their own way; where one has too few amounts to tell, its statement or the whole part decides.
func normaliseSigns(plans []*draft, given map[string]profile.Signs) map[string]profile.Signs {
	type scope struct {
		part      *part
		statement budget.Statement
		partial   bool
		wide      bool
	}
	scopes := func(d *draft) [3]scope {
		statement := d.statement
		if statement == budget.Investition {
			statement = budget.Finanz
		}
		return [3]scope{{d.part, d.statement, d.unit != nil, false}, {d.part, statement, false, true}, {part: d.part}}
	}
	leanings := map[scope]signBalance{}
	for _, d := range plans {
		own := d.signBalance()
		for _, s := range scopes(d) {
			leanings[s] = signBalance{leanings[s].in + own.in, leanings[s].out + own.out}
		}
	}
	found := map[string]profile.Signs{}
	for _, d := range plans {
		var l signBalance
		for _, s := range scopes(d) {
			l = signBalance{cmp.Or(l.in, leanings[s].in), cmp.Or(l.out, leanings[s].out)}
		}
		signs, name := l.convention(), string(d.statement)
		if found[name] == "" {
			found[name] = signs
		}
		// A profile that repeats what was found for the statement leaves its exceptions alone.
		if given[name] != "" && given[name] != found[name] {
			signs = given[name]
		}
		d.signs = signs
		for _, r := range d.rows {
			r.sign = signOf(r, signs)
		}
	}
	for name := range found {
		found[name] = cmp.Or(given[name], found[name])
	}
	return found
}

func signOf(r *row, signs profile.Signs) int8 {
	switch {
	case r.direction == budget.Net && r.label.words().Deficit && signs == profile.BothPositive:
		return -1
	case r.direction == budget.Net && r.hasMinusInLabel():
		return -1
	case signs == profile.IncomeNegative && r.direction != budget.Out, signs == profile.SpendingNegative && r.direction == budget.Out:
		return -1
	}
	return 1
}

// hasMinusInLabel reports whether a row is called a loss, and has no minus among its amounts.
func (r *row) hasMinusInLabel() bool {
	return r.label.words().Loss && !slices.ContainsFunc(r.values, func(v value) bool { return v.cents < 0 })
}

// signIsGuessed reports whether a row's sums would hold just as well with the opposite sign. An unknown row
// may be spending or a negative result, and only words can tell: its own, or those of the rows that it is summed with.
func (d *draft) signIsGuessed(r *row) bool {
	if words := r.label.words(); r.concept.Concept != "" || words.Direction != "" || words.Result || r.nonZero() == 0 {
		return false
	}
	// Income and a result have one sign in every convention. Below zero, a row may as well be on the other side.
	if r.direction == "" || r.direction != budget.Net && r.account == "" && r.isNegativeThroughout(d.columns) {
		return r.isNegative()
	}
	if d.signs == profile.BothPositive {
		return r.sign < 0 && !r.label.words().Deficit && !r.hasMinusInLabel()
	}
	if r.role != budget.Subtotal {
		return r.beforeFlip != nil || r.direction != budget.Net && r.account == "" && !r.heads && r.side+r.section == "" && r.operator == 0 && !d.inDirectedSum(r)
	}
	if slices.ContainsFunc(r.terms, func(t int) bool { return d.rows[t].direction == budget.In || d.rows[t].direction == budget.Net }) {
		return false
	}
	if r.direction == budget.Net {
		return !strings.Contains(r.label.words().Folded, "saldo")
	}
	// Spending alone may add up to a total, or to a balance that has no income.
	return !r.label.words().Sum && !slices.ContainsFunc(r.terms, func(t int) bool { return d.rows[t].concept.Block == lexicon.Ordinary }) &&
		!slices.ContainsFunc(d.rows, func(o *row) bool {
			return o.concept.Sum && o.direction == budget.Net && len(o.terms) == 2 && d.rows[o.terms[1]] == r && d.rows[o.terms[0]].direction == budget.In
		})
}

// ownSide is the side that a row's words name, or else its account.
func (d *draft) ownSide(r *row) budget.Direction {
	if side := r.label.words().Direction; side != "" || d.statement != budget.Investition {
		return side
	}
	return lexicon.AccountDirection(r.account)
}

// inDirectedSum reports whether a row is a term of a total that is called income or spending.
func (d *draft) inDirectedSum(term *row) bool {
	return slices.ContainsFunc(d.rows, func(r *row) bool {
		return r.direction == term.direction && slices.ContainsFunc(r.terms, func(t int) bool { return d.rows[t] == term }) && !d.signIsGuessed(r)
	})
}

func (d *draft) signBalance() signBalance {
	var l signBalance
	for _, r := range d.rows {
		balance := 0
		for i := range r.values {
			if r.parent == nil && !isChange(d.columns[i].Phase) {
				balance += cmp.Compare(r.values[i].cents, 0)
			}
		}
		l.add(r.direction, balance)
	}
	return l
}

// shareDirections gives a row that neither words nor terms direct the side that its label has in the other tables.
func shareDirections(plans []*draft) {
	type key struct {
		part      *part
		statement budget.Statement
		label     *label
	}
	isOpen := func(r *row) bool {
		return r.concept.Concept == "" && !r.heads && r.parent == nil && !r.label.words().Result && r.label.words().Direction == "" && r.label.text != ""
	}
	sides := map[key]budget.Direction{}
	for _, d := range plans {
		for _, r := range d.rows {
			if k := (key{d.part, d.statement, r.label}); isOpen(r) && r.direction != "" && (len(r.terms) > 0 || r.role == budget.Item) && !d.signIsGuessed(r) {
				if side, seen := sides[k]; !seen || side == r.direction {
					sides[k] = r.direction
				} else {
					sides[k] = ""
				}
			}
		}
	}
	for _, d := range plans {
		for _, r := range d.rows {
			side := sides[key{d.part, d.statement, r.label}]
			if side == "" || !isOpen(r) || r.direction != "" && (r.role != budget.Subtotal || len(r.terms) > 0) {
				continue
			}
			if o := (orientation{signOf(&row{direction: side, label: r.label}, d.signs), side}); o.effect() == r.sumRole().effect() {
				r.sign, r.direction = o.sign, o.direction
			}
		}
	}
}
