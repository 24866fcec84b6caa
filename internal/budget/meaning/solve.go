package meaning

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// fit is how a formula fares in the columns where it has something to add.
type fit struct {
	holds, fails int
	// telling counts the columns in which it holds with two or more amounts.
	telling int
}

func (f fit) perfect() bool { return f.fails == 0 && f.holds > 0 }

// convincing reports whether a formula that only arithmetic suggests is more than chance.
func (f fit) convincing() bool { return f.fails == 0 && (f.holds >= 2 || f.telling > 0) }

// effectOf and asPrinted give the sign with which a row's printed amounts enter a sum.
func effectOf(r *row) amount.Cents { return amount.Cents(r.sign * r.direction.Sign()) }

func asPrinted(*row) amount.Cents { return 1 }

// test adds up the terms in every column. A result left blank is one that the document does not state.
func (d *draft) test(sum *row, terms []int, signOf func(*row) amount.Cents) fit {
	type tally struct {
		computed amount.Cents
		rounding amount.Rounding
	}
	tallies := slices.Grow(make([]tally, 0, 12), len(d.columns))[:len(d.columns)]
	for _, term := range terms {
		r := d.rows[term]
		sign := signOf(r)
		for column := range tallies {
			if v, t := &r.values[column], &tallies[column]; v.printed {
				t.computed += sign * v.cents
				t.rounding.Add(sign*v.cents, v.step)
			}
		}
	}
	var f fit
	sign := signOf(sum)
	for column := range tallies {
		total, computed, rounding := sum.values[column], tallies[column].computed, &tallies[column].rounding
		total.cents *= sign
		switch {
		case rounding.Terms() == 0 && total.cents == 0:
		case (total.cents - computed).Abs() <= rounding.Tolerance(total.step):
			if f.holds++; rounding.Terms() > 1 {
				f.telling++
			}
		case total.printed || sum.direction != budget.Net && !d.columns[column].Phase.IsCommitment():
			f.fails++
		}
	}
	return f
}

// solver finds the terms of a table's sums, from top to bottom.
type solver struct {
	*draft
	// open are the rows that no sum has taken yet, and passed all that sums may take.
	open, passed []int
	// marks and epoch serve sets of rows without allocating them.
	marks []int
	epoch int
	// signFlips is nil once the document's sign flips are settled.
	signFlips *signFlips
}

func solveAll(plans []*draft) {
	t := &signFlips{votes: map[flipKey]*flipVotes{}}
	for _, d := range plans {
		(&solver{draft: d, signFlips: t}).solve()
	}
	if t.settle(plans) {
		for _, d := range plans {
			(&solver{draft: d}).solve()
		}
	}
}

func (s *solver) solve() {
	n := len(s.rows)
	room := make([]int, 3*n)
	s.marks, s.open, s.passed = room[:n], room[n:n:2*n], room[2*n:2*n]
	var taken []int // by a total that stands above them
	for i, r := range s.rows {
		if r.parent != nil || r.heads || slices.Contains(taken, i) {
			continue
		}
		if r.role == budget.Subtotal && !s.hasDetails(r) {
			if taken = s.itemsBelow(i); taken != nil {
				r.terms = taken
			} else {
				s.solveRow(i)
			}
		}
		s.open, s.passed = append(s.open, i), append(s.passed, i)
	}
	if head := s.rows[0]; head.heads {
		head.terms = nil
		s.solveRow(0)
	}
}

// itemsBelow gives the rows that follow a total, if it has none above it and they add up to it.
func (s *solver) itemsBelow(at int) []int {
	total := s.rows[at]
	if total.direction == budget.Net || len(s.open) > 0 && s.rows[s.open[len(s.open)-1]].role != budget.Subtotal {
		return nil
	}
	var items []int
	for i := at + 1; i < len(s.rows) && s.rows[i].role != budget.Subtotal; i++ {
		if r := s.rows[i]; r.parent == nil && r.direction == total.direction {
			items = append(items, i)
		}
	}
	if f := s.test(total, items, effectOf); len(items) == 0 || f.holds <= f.fails {
		return nil
	}
	return items
}

func (d *draft) hasDetails(r *row) bool { return len(r.terms) > 0 && d.rows[r.terms[0]].parent == r }

func (s *solver) solveRow(at int) {
	r := s.rows[at]
	terms := s.choose(r)
	if r.direction == "" {
		r.direction = budget.Net
	}
	r.terms = append([]int(nil), terms...)
	slices.Sort(r.terms)
	s.epoch++
	s.mark(terms)
	s.open = slices.DeleteFunc(s.open, s.covered)
	if s.signFlips != nil && s.test(r, terms, effectOf).perfect() {
		s.signFlips.confirm(s.draft, r, terms)
	}
}

// choose picks a sum's terms: those that its formula or its concept call for, unless only others add up.
func (s *solver) choose(r *row) []int {
	if r.direction == "" {
		s.directSum(r)
	}
	expected := s.expected(r)
	var best []int
	var bestFit fit
	for i, terms := range expected {
		// Of two formulas that hold, the one that leaves out rows which cancel each other proves less.
		f := s.test(r, terms, effectOf)
		if i == 0 || f.fails < bestFit.fails || f.fails == bestFit.fails && (f.holds > bestFit.holds || f.telling > bestFit.telling) {
			best, bestFit = terms, f
		}
	}
	if best != nil && bestFit.fails == 0 {
		return best
	}
	// One column that fails among several is a misprint, and must not be explained away.
	if bestFit.fails == 1 && bestFit.holds >= 2 && r.direction != budget.Net {
		return best
	}
	if s.signFlips != nil && bestFit.fails >= bestFit.holds {
		for _, terms := range expected {
			if s.signFlips.try(s.draft, r, terms) {
				return terms
			}
		}
	}
	if r.nonZero() == 0 && len(expected) == 0 || len(expected) == 0 && r.concept.Sum && r.concept.Block != lexicon.Running {
		return nil // its parts are not printed
	}
	if terms := s.withoutNonItem(r, best, false); terms != nil {
		return terms
	}
	for terms := range s.alternatives(r) {
		f := s.test(r, terms, effectOf)
		if f.convincing() {
			return terms
		}
		if f.holds >= 2 && f.holds > f.fails && f.holds-f.fails > bestFit.holds-bestFit.fails+1 {
			best, bestFit = slices.Clone(terms), f
		}
	}
	if terms := s.withoutNonItem(r, best, true); terms != nil {
		return terms
	}
	if bestFit.holds == 0 && r.concept.Concept == "" {
		return nil
	}
	return best
}

// directSum gives a sum whose words name no side that of the items above it, if they share one and add up to it.
// The unknown ones among them then have that side too.
func (s *solver) directSum(r *row) {
	r.direction = budget.Net
	first := len(s.open)
	var known *row
	for ; first > 0 && s.rows[s.open[first-1]].role != budget.Subtotal; first-- {
		if item := s.rows[s.open[first-1]]; item.direction != "" && known != nil && item.direction != known.direction {
			break
		} else if item.direction != "" {
			known = item
		}
	}
	if known == nil || known.direction == budget.Net {
		return
	}

	for items := s.open[first:]; len(items) > 0; items = items[1:] {
		f := s.test(r, items, asPrinted)
		isAll := len(items) == len(s.open) || s.rows[s.open[len(s.open)-len(items)-1]].role == budget.Subtotal
		if !f.perfect() && (!isAll || !r.label.words().Sum && f.holds <= f.fails) || !slices.ContainsFunc(items, func(i int) bool { return s.rows[i].direction != "" }) {
			continue
		}
		r.direction, r.sign = known.direction, known.sign
		for _, i := range items {
			if item := s.rows[i]; item.direction == "" && f.holds > f.fails {
				item.direction, item.sign = known.direction, known.sign
			}
		}
		return
	}
}

// mark adds to the current set the items that the rows stand for.
func (s *solver) mark(rows []int) {
	for _, i := range rows {
		if r := s.rows[i]; r.role == budget.Subtotal && len(r.terms) > 0 && !s.hasDetails(r) {
			s.mark(r.terms)
		} else {
			s.marks[i] = s.epoch
		}
	}
}

// count tells how many of a row's items are in the current set, and how many are not.
func (s *solver) count(i int) (in, out int) {
	r := s.rows[i]
	if r.role != budget.Subtotal || len(r.terms) == 0 || s.hasDetails(r) {
		if s.marks[i] == s.epoch {
			return 1, 0
		}
		return 0, 1
	}
	for _, term := range r.terms {
		a, b := s.count(term)
		in, out = in+a, out+b
	}
	return in, out
}

func (s *solver) covered(i int) bool {
	_, out := s.count(i)
	return out == 0
}

// disjoint keeps, from the last row up, those that count no item twice.
func (s *solver) disjoint(rows []int) []int {
	s.epoch++
	kept := make([]int, 0, len(rows))
	for _, i := range slices.Backward(rows) {
		if in, _ := s.count(i); in == 0 {
			kept = append(kept, i)
			s.mark(kept[len(kept)-1:])
		}
	}
	return kept
}

// withoutNonItem looks among a sum's terms for one that is no item: an unmarked subtotal of those before it,
// or, if orAside, a row that is given for information.
func (s *solver) withoutNonItem(sum *row, terms []int, orAside bool) []int {
	terms = slices.Sorted(slices.Values(terms[:min(len(terms), longestSum)]))
	for i, at := range terms {
		r := s.rows[at]
		rest := slices.Delete(slices.Clone(terms), i, i+1)
		if f := s.test(sum, rest, effectOf); r.nonZero() < 2 || f.holds < 2 || f.holds <= 2*f.fails {
			continue
		}
		for first := i - 2; first >= 0 && r.role == budget.Item && len(r.terms) == 0; first-- {
			if s.becomesSum(r, terms[first:i]) {
				return slices.Delete(terms, first, i)
			}
		}
		if !orAside {
			continue
		}
		if r.role == budget.Item {
			r.aside = true
		}
		s.open = slices.DeleteFunc(s.open, func(o int) bool { return o == at })
		return rest
	}
	return nil
}

// becomesSum makes an item the sum of some rows if it adds them up. Where its words name no side, it takes theirs or is their balance.
func (s *solver) becomesSum(r *row, terms []int) bool {
	was := r.sumRole()
	sumRoles := []sumRole{{budget.Subtotal, was.orientation}}
	if r.concept.Concept == "" && r.label.words().Direction == "" {
		side := s.rows[terms[0]].direction
		if side == "" || slices.ContainsFunc(terms, func(t int) bool { return s.rows[t].direction != side }) {
			side = budget.Net
		}
		sumRoles = slices.Insert(sumRoles, 0, sumRole{budget.Subtotal, orientation{signOf(&row{direction: side, label: r.label}, s.signs), side}})
	}
	for _, own := range sumRoles {
		r.role, r.sign, r.direction = own.role, own.sign, own.direction
		if f := s.test(r, terms, effectOf); f.telling > f.fails {
			r.terms = slices.Clone(terms)
			return true
		}
	}
	r.role, r.sign, r.direction = was.role, was.sign, was.direction
	return false
}

// solveOther finds the totals of a table that is no plan. Its rows have no direction, so only plain sums are tried.
func (d *draft) solveOther() {
	var open []int
	for i, r := range d.rows {
		if r.account == "" && (r.label.words().Sum || r.operator == '=' || r.label.text == "" && i == len(d.rows)-1) {
			r.role = budget.Subtotal
			var best fit
			for first := range open[:max(0, len(open)-1)] {
				if f := d.test(r, open[first:], effectOf); f.telling > f.fails && f.telling-f.fails > best.telling-best.fails {
					best, r.terms = f, slices.Clone(open[first:])
				}
			}
			open = open[:len(open)-len(r.terms)]
		}
		if len(r.cells) > 0 && (r.account != "" || !r.isPartial()) {
			open = append(open[max(0, len(open)-longestSum):], i)
		}
	}
}

// longestSum bounds the rows that a sum is searched among, and so the time that a hostile table can take.
const longestSum = 200
