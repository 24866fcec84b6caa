package amount

// Rounding works out how far a printed sum may miss its printed terms. Each rounded number is off by
// up to half its last digit: five terms and their total in whole euros may differ by 3 €, and in cents by nothing.
type Rounding struct {
	terms, rounded int
	steps          Cents
}

// Add takes a term with the value of its last printed digit. A zero in whole euros is taken to be exact,
// since plans are full of them; a zero in thousands may hide up to 500 €.
func (r *Rounding) Add(term, step Cents) {
	if term != 0 {
		r.terms++
	}
	if step > 0 && (term != 0 || step > Euro) {
		r.rounded++
		r.steps += step
	}
}

// Terms counts the terms that are not zero.
func (r *Rounding) Terms() int { return r.terms }

// Tolerance is the largest difference that rounding explains, given the last digit of the total.
// One number printed twice at one precision is rounded the same way both times.
func (r *Rounding) Tolerance(totalStep Cents) Cents {
	if r.rounded == 1 && r.terms <= 1 && r.steps == totalStep {
		return 0
	}
	return (r.steps + totalStep) / 2
}
