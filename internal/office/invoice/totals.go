package invoice

import (
	"fmt"
	"slices"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// sum is net plus tax equals gross, with each as printed.
type sum struct{ net, tax []figure }

func total(figures []figure) (cents amount.Cents) {
	for _, f := range figures {
		cents += f.Cents
	}
	return cents
}

// mostTerms bounds the search, and with it the sums that hold by chance.
const mostTerms = 12

// terms lists the ways to give a role's total: as one amount, or as neighbours with one amount for each rate.
func terms(figures []figure, wanted ...role) (ways [][]figure) {
	var own []figure
	for _, f := range figures {
		if slices.Contains(wanted, f.role) {
			own = append(own, f)
		}
	}
	own = own[max(0, len(own)-4*mostTerms):]
	for i, f := range own {
		ways = append(ways, own[i:i+1])
		rates := map[string]bool{rateOf(f): true}
		for j := i + 1; j < min(len(own), i+4) && !rates[""] && rateOf(own[j]) != "" && !rates[rateOf(own[j])]; j++ {
			rates[rateOf(own[j])] = true
			ways = append(ways, own[i:j+1])
		}
	}
	return ways
}

// prove looks for the net and the tax that add up to a total. A tax of nothing proves only a total that is called gross.
func prove(gross figure, nets, taxes [][]figure) (sum, bool) {
	for _, net := range slices.Backward(nets) {
		for _, tax := range slices.Backward(taxes) {
			n, t := total(net), total(tax)
			if n+t != gross.Cents || n == 0 || net[0].Span == gross.Span || t.Abs()*3 > n.Abs() || (t < 0) != (n < 0) && t != 0 {
				continue // No tax is more than a third of its base.
			}
			if t != 0 || gross.role != roleSum && !tax[0].Round {
				return sum{net, tax}, true
			}
		}
	}
	return sum{}, false
}

// totals is what the figures of a page give.
type totals struct {
	gross  *figure
	status form.Status
	sum
	finding string
	// guessed is set if no label says that it is the total.
	guessed bool
	// rest is set if it is what is left to pay, and the amount before the payments is not printed.
	rest bool
	// unfounded is set if nothing but its place speaks for it, and contested if another figure may as well be the total.
	unfounded, contested bool
}

// readTotals takes the largest total that net and tax add up to. It counts as proven only if no other figure may as well be the total.
func readTotals(figures []figure) (t totals) {
	nets, taxes := terms(figures, roleNet, roleSum), terms(figures, roleTax)
	candidates := candidatesIn(figures)
	var proven []figure
	t.status = form.Unchecked
	for _, c := range candidates {
		s, holds := prove(c, nets, taxes)
		if holds && t.gross != nil && converted(c, *t.gross) { // Nothing says which of the two is owed. The conversion is mostly the later.
			t.contested = true
			return t
		}
		if holds {
			proven = append(proven, c)
		}
		if holds && (t.gross == nil || outranks(c, *t.gross, true)) {
			t.gross, t.sum = &c, s
		}
	}
	if t.gross != nil {
		if end := carriedOn(*t.gross, figures); end.Span != t.gross.Span {
			t.gross, t.sum = &end, sum{}
			return t
		}
		if i := slices.IndexFunc(figures, func(f figure) bool { return (f.role == roleNone || !f.beside) && f.Cents == total(proven) }); i >= 0 && t.gross.Cents.Abs() < total(proven).Abs() && !repeats(proven) {
			return totals{gross: &figures[i], status: form.Unchecked, guessed: true} // the sum of the sections, under no known label
		}
		rivals := slices.DeleteFunc(slices.Clone(candidates), func(c figure) bool { return !rivals(c, *t.gross, figures) })
		if len(rivals) == 0 {
			if !t.partial(figures) && !t.crossed(figures) && !exceeded(*t.gross, figures) && !oneOfSeveral(*t.gross, proven, figures) && !doubted(*t.gross, proven, figures) {
				t.status = form.Verified
			}
			t.contested = t.status != form.Verified
			return t
		}
		t.contested = true
		if !t.gross.beside || t.gross.role == roleSum {
			t.gross, t.sum, candidates = nil, sum{}, rivals
		} else {
			return t
		}
	}
	for _, c := range candidates {
		if t.gross == nil || outranks(c, *t.gross, false) {
			t.gross = &c
		}
	}
	// Under a column that is headed "Total" stand the items.
	if t.gross == nil || !t.gross.beside {
		if found, founded := fallback(figures); t.gross == nil || found != nil && found.Cents > t.gross.Cents {
			t.gross, t.guessed, t.unfounded = found, true, !founded
			return t
		}
		// The largest of the items is no total.
		t.unfounded = t.gross.role == roleSum && unlabelled(figures) == nil
	}
	if found := sumOfSums(figures); found != nil && t.gross.role == roleSum {
		t.gross, t.guessed = found, true
		return t
	}
	if later, ok := taxedTotal(*t.gross, figures); ok {
		t.gross = &later
	}
	end := carriedOn(*t.gross, figures)
	if end.role == roleDue {
		var whole bool
		end, whole = beforePayment(end, figures)
		t.rest = !whole
	}
	t.gross = &end
	t.judge(figures)
	t.contested = t.contested || slices.ContainsFunc(candidates, func(c figure) bool {
		return c.beside && c.last && c.role == end.role && c.Cents != end.Cents && labelOf(c.Money) == labelOf(end.Money) && (c.role != roleSum || c.Cell.Line.Page != end.Cell.Line.Page)
	})
	return t
}

func repeats(figures []figure) bool {
	seen := map[amount.Cents]bool{}
	for _, f := range figures {
		seen[f.Cents] = true
	}
	return len(seen) < len(figures)
}

// partial reports whether a sum that holds may not be the whole invoice's: it is one rate's row in a table of taxes,
// or follows sums in another currency.
func (t *totals) partial(figures []figure) bool {
	row := t.gross.Cell.Line
	for _, f := range figures {
		if f.role >= roleNet && converted(f, *t.gross) {
			return true
		} else if f.Span == t.gross.Span {
			break
		}
	}
	return t.tax[0].Cell.Line == row && slices.ContainsFunc(figures, func(f figure) bool {
		return (f.role == roleTax || f.role == roleNet) && f.Cell.Line != row && f.Cents != 0 && rateOf(*t.gross) != "" && rateOf(f) != "" && rateOf(f) != rateOf(*t.gross)
	})
}

// oneOfSeveral reports whether other totals hold as well and are no parts of this one, as those of a bill's sections do.
func oneOfSeveral(gross figure, proven, figures []figure) bool {
	var others []figure
	for _, f := range proven {
		if f.beside && f.Cents != gross.Cents && !slices.ContainsFunc(others, func(o figure) bool { return o.Cents == f.Cents }) {
			others = append(others, f)
		}
	}
	return total(others) != gross.Cents && slices.ContainsFunc(others, func(o figure) bool {
		return !printed(gross.Cents-o.Cents, figures) || labelOf(o.Money) == labelOf(gross.Money) && gross.Cents == 2*o.Cents
	})
}

// converted reports whether two amounts are in different currencies.
func converted(a, b figure) bool {
	_, one := a.Currency()
	_, other := b.Currency()
	return one != other && one != "" && other != "" && a.Cents != b.Cents
}

// rivals reports whether a figure casts doubt on a total that adds up: it is larger, or is called the total further down.
// What is left to pay after a prepayment does not.
func rivals(c, gross figure, figures []figure) bool {
	if c.Cents == gross.Cents {
		return false
	}
	from, to := position(c, figures), position(gross, figures)
	later := from > to
	if c.Cents.Abs() > gross.Cents.Abs() {
		// An earlier sum may be that before a discount.
		return later || c.role != roleSum || !gross.beside || !slices.ContainsFunc(figures[from:to], func(f figure) bool { return f.role == roleDiscount || f.Cents < 0 })
	}
	return later && c.beside && c.role != roleDue && (c.role == roleGross || gross.role == roleSum) &&
		!slices.ContainsFunc(figures, func(f figure) bool { return f.role == roleNet && f.Cents == c.Cents })
}

// judge reports a sum that fails, where the page leaves no doubt of its terms: net, tax and total follow each other.
func (t *totals) judge(figures []figure) {
	if t.gross == nil {
		return
	}
	var before []figure
	for _, f := range figures {
		if f.Span == t.gross.Span {
			break
		}
		if f.last && !f.Round {
			before = append(before, f)
		}
	}
	if n := len(before); n >= 2 && before[n-2].role == roleNet && before[n-1].role == roleTax && before[n-2].beside && before[n-1].beside {
		if n > 2 && before[n-3].role == roleNet && total(before[n-3:]) == t.gross.Cents { // two nets, and no sum of them
			return
		}
		t.sum = sum{before[n-2 : n-1], before[n-1:]}
		if got := total(before[n-2:]); got.Abs() != t.gross.Cents.Abs() {
			t.status = form.Mismatch
			t.finding = fmt.Sprintf("net %s and tax %s add up to %s, but the total is %s", before[n-2].Cents, before[n-1].Cents, got, t.gross.Cents)
		}
	}
}
