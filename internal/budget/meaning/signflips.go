package meaning

import (
	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// signFlips finds the rows that a document prints against its own sign convention, such as a Zuschussbedarf
// that is positive, and those whose direction no word gave. A row's sign is flipped only if that fixes its sum
// in every table. A single lost minus is a misprint.
type signFlips struct {
	votes map[flipKey]*flipVotes
	tried []*row
}

type flipKey struct {
	part      *part
	statement budget.Statement
	partial   bool
	label     *label
}

// flipVotes counts the columns that hold with the row flipped, and those that hold with it as it is.
type flipVotes struct{ flipped, kept int }

// fewestFlips is how many columns must hold before a statutory line is taken to be printed the other way round.
const fewestFlips = 3

func keyOf(d *draft, r *row) flipKey { return flipKey{d.part, d.statement, d.unit != nil, r.label} }

func (t *signFlips) of(key flipKey) *flipVotes {
	if t.votes[key] == nil {
		t.votes[key] = &flipVotes{}
	}
	return t.votes[key]
}

// flipSign reverses a row's effect: by its direction if no word gave that, else by its sign.
func (r *row) flipSign() {
	if r.concept.Concept != "" || r.role == budget.Subtotal || r.label.words().Direction != "" || r.isNegative() {
		r.sign = -r.sign
	} else if r.direction == budget.Out {
		r.direction = budget.In
	} else {
		r.direction = budget.Out
	}
}

// isNegative reports whether most of the row's normalised amounts are below zero.
func (r *row) isNegative() bool {
	balance := 0
	for _, v := range r.values {
		balance += int(min(max(v.cents, -1), 1)) * int(r.sign)
	}
	return balance < 0
}

// isNegativeThroughout reports whether the row is below zero in some year, and above in none.
func (r *row) isNegativeThroughout(columns []budget.Column) bool {
	negative := false
	for i, c := range columns {
		if cents := r.values[i].cents * amount.Cents(r.sign); !isChange(c.Phase) {
			if negative = negative || cents < 0; cents > 0 {
				return false
			}
		}
	}
	return negative
}

// signInDoubt reports whether a term's sign is open to doubt. Income or spending that reads as positive is not.
func (r *row) signInDoubt() bool {
	if r.direction == budget.Net {
		return r.role != budget.Subtotal || len(r.terms) == 0
	}
	return r.concept.Concept == "" && r.account == "" || r.isNegative()
}

// try flips one term, or else the sum, if that makes the sum hold in nearly all columns.
func (t *signFlips) try(d *draft, sum *row, terms []int) bool {
	candidates := make([]*row, 0, len(terms)+1)
	for _, term := range terms {
		if r := d.rows[term]; r.nonZero() > 0 && r.signInDoubt() {
			candidates = append(candidates, r)
		}
	}
	if sum.direction == budget.Net || sum.isNegative() {
		candidates = append(candidates, sum)
	}
	for _, r := range candidates {
		sign, direction := r.sign, r.direction
		r.flipSign()
		if f := d.test(sum, terms, effectOf); f.holds > 2*f.fails {
			t.of(keyOf(d, r)).flipped += min(f.holds, r.nonZero())
			if r.beforeFlip == nil {
				t.tried, r.beforeFlip = append(t.tried, r), &orientation{sign, direction}
			}
			return true
		}
		r.sign, r.direction = sign, direction
	}
	return false
}

// orientation is a row's sign and direction.
type orientation struct {
	sign      int8
	direction budget.Direction
}

// confirm notes that a sum holds with its rows as they are.
func (t *signFlips) confirm(d *draft, sum *row, terms []int) {
	note := func(r *row) {
		if r.beforeFlip == nil && r.account == "" {
			t.of(keyOf(d, r)).kept += r.nonZero()
		}
	}
	note(sum)
	for _, term := range terms {
		note(d.rows[term])
	}
}

// settle takes back the trial flips, and makes those that the whole document bears out. It reports whether any was tried.
func (t *signFlips) settle(plans []*draft) bool {
	if len(t.tried) == 0 {
		return false
	}
	for _, r := range t.tried {
		r.sign, r.direction = r.beforeFlip.sign, r.beforeFlip.direction
	}
	for _, d := range plans {
		for _, r := range d.rows {
			v := t.votes[keyOf(d, r)]
			unsure := r.concept.Concept == "" || r.concept == lexicon.Minderaufwand || r.concept.Block == lexicon.Appropriation || r.label.words().Deficit || r.hasMinusInLabel()
			if v != nil && r.parent == nil && v.flipped > 2*v.kept && (v.flipped >= fewestFlips || unsure) {
				r.flipSign()
			}
		}
	}
	return true
}
