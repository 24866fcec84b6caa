package meaning

import (
	"iter"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// expected lists the formulas that the document or the statute give a sum, the likeliest first.
func (s *solver) expected(r *row) [][]int {
	var formulas [][]int
	add := func(terms []int) {
		if len(terms) > 0 {
			formulas = append(formulas, terms)
		}
	}
	if formula := r.label.words().Formula; len(formula) > 0 && !r.heads && (len(formula) > 1 || r.concept.Concept == "") {
		add(s.cited(formula, false))
		if slices.ContainsFunc(formula, func(c lexicon.Citation) bool { return c.Dash }) {
			add(s.cited(formula, true))
		}
	}
	switch {
	case r.direction != budget.Net:
		run := s.run(r)
		add(run)
		if r.concept.Block == lexicon.Running || len(run) == 0 && r.label.words().Overall {
			add(s.disjoint(s.where(s.passed, func(o *row) bool { return o.direction == r.direction && o.concept.Additive() })))
		} else if len(run) == 0 && r.concept.Concept != "" {
			add(s.disjoint(s.where(s.passed, func(o *row) bool { return o.concept == r.concept })))
		}
	case r.concept.Block == lexicon.Running || r.concept.Block&lexicon.Ordinary != 0 || r.concept.Concept == "" || s.statement == budget.Investition:
		add(s.running(r))
	default:
		add(s.local(r))
	}
	return formulas
}

func (s *solver) where(rows []int, keep func(*row) bool) []int {
	kept := make([]int, 0, len(rows))
	for _, i := range rows {
		if keep(s.rows[i]) {
			kept = append(kept, i)
		}
	}
	return kept
}

// cited resolves a printed formula. Lines that are not printed are empty.
func (s *solver) cited(formula lexicon.Formula, dashIsRange bool) []int {
	return s.disjoint(s.where(s.passed, func(r *row) bool {
		for i, c := range formula {
			if r.line == c.Line {
				return true
			}
			if i > 0 && r.line != "" && (c.Through || c.Dash && dashIsRange) {
				prefix, n := splitLine(r.line)
				fromPrefix, from := splitLine(formula[i-1].Line)
				if _, to := splitLine(c.Line); prefix == fromPrefix && from <= n && n <= to {
					return true
				}
			}
		}
		return false
	}))
}

// run gives the open rows right above a total that flow its way.
func (s *solver) run(total *row) []int {
	first := len(s.open)
	for ; first > 0; first-- {
		r := s.rows[s.open[first-1]]
		if r.direction != total.direction && r.direction != "" || r.role == budget.Subtotal && r.concept.Sum {
			break
		}
	}
	return slices.Clone(s.open[first:])
}

// running gives all that is open above a result, but for what is only appended to the statement.
func (s *solver) running(result *row) []int {
	after := result.concept == lexicon.Endbestand || result.concept.Block == lexicon.Running && result.concept != lexicon.Jahresergebnis &&
		result.concept != lexicon.Finanzmittelsaldo && result.concept != lexicon.Bestandsaenderung
	return s.disjoint(s.where(s.open, func(r *row) bool {
		return r.concept.Block != lexicon.Offset && (after || r.concept.Additive()) && (!r.aside || result.aside)
	}))
}

// local gives the open rows of a result's own block, and the unknown ones right above it.
func (s *solver) local(result *row) []int {
	var terms []int
	adjoining := true
	for _, i := range slices.Backward(s.open) {
		r := s.rows[i]
		block := r.concept.Block
		if block == lexicon.Running && r.direction != budget.Net {
			block = s.blocksOf(r)
		}
		own := block != lexicon.Running && block&result.concept.Block != 0 && (!r.concept.Sum || block&^(result.concept.Block|lexicon.Liquidity) == 0)
		if adjoining = adjoining && (own || block == 0); own || adjoining {
			terms = append(terms, i)
		}
	}
	slices.Reverse(terms)
	return s.disjoint(terms)
}

// searchedRows is how far back the search for a sum's terms goes among earlier sums.
const searchedRows = 10

// alternatives yields what else a sum may be: the last so many open rows, the numbered ones among them,
// or two or three earlier rows. The slice is only valid until the next.
func (s *solver) alternatives(r *row) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		open := s.open[max(0, len(s.open)-longestSum):]
		for first := range slices.Backward(open) {
			if !yield(s.disjoint(open[first:])) {
				return
			}
		}
		if numbered := s.where(s.run(r), func(o *row) bool { return o.line != "" }); len(numbered) > 0 && !yield(numbered) {
			return
		}
		pool := s.where(s.passed, func(o *row) bool {
			return o.nonZero() > 0 && (o.role == budget.Subtotal || o.concept.Block != lexicon.Ordinary && o.concept.Block != lexicon.Investment)
		})
		pool = pool[max(0, len(pool)-searchedRows):]
		for size := 1; size <= 3; size++ {
			if !combinations(pool, nil, size, yield) {
				return
			}
		}
	}
}

// combinations yields chosen with every choice of n more from pool, the last rows first.
func combinations(pool, chosen []int, n int, yield func([]int) bool) bool {
	if n == 0 {
		return yield(slices.Clone(chosen))
	}
	for i, row := range slices.Backward(pool) {
		if !combinations(pool[:i], append(chosen, row), n-1, yield) {
			return false
		}
	}
	return true
}
