// Package sums finds the rows of a table that add up others. It sees amounts alone, and knows no label.
package sums

import (
	"slices"

	"beleg/internal/paper/amount"
)

// Amount is a cell as printed. Step is the value of its last digit, and the zero Amount is a blank cell.
type Amount struct{ Cents, Step amount.Cents }

// Row has an amount for each column of its table.
type Row []Amount

// Term is a row that is added or subtracted.
type Term struct {
	Row  int
	Sign int8
}

// Sum says that a row is the signed sum of others.
type Sum struct {
	Row   int
	Terms []Term
	// Evidence counts the columns that bear it out: two for each with several terms, and one for each that repeats a single term.
	Evidence int
}

const (
	// reach bounds the rows that a sum is searched among, and so the time that a hostile table can take.
	reach = 40
	// Convincing is the evidence that chance does not give: two columns with several terms each.
	Convincing = 4
	// leastEvidence is what a sum needs to be reported at all.
	leastEvidence = 2
	// oneMisprint is the evidence from which a sum may fail in one column.
	oneMisprint = 6
)

// Find lists the sums of a table from top to bottom. A sum takes the rows right above it that no other sum has taken,
// of which the later ones may be subtracted and one may be left out. Failing that it takes the rows right below it.
// Rows of zeros are in no sum.
func Find(rows []Row) []Sum {
	var filled []int
	for i, row := range rows {
		if slices.ContainsFunc(row, func(a Amount) bool { return a.Cents != 0 }) {
			filled = append(filled, i)
		}
	}
	var found []Sum
	var open []int
	for at := 0; at < len(filled); at++ {
		total := filled[at]
		sum := above(rows, total, open[max(0, len(open)-reach):])
		if len(sum.Terms) > 0 {
			open = open[:slices.Index(open, sum.Terms[0].Row)]
		} else if sum = below(rows, total, filled[at+1:min(len(filled), at+1+reach)]); len(sum.Terms) > 0 {
			at += len(sum.Terms)
		}
		if open = append(open, total); len(sum.Terms) > 0 {
			found = append(found, sum)
		}
	}
	return found
}

func above(rows []Row, total int, open []int) Sum {
	best := Sum{Row: total}
	var terms []Term
	try := func(run []int, skip, split int, first int8) {
		terms = terms[:0]
		for i, row := range run {
			if i == split {
				first = -first
			}
			if i != skip {
				terms = append(terms, Term{row, first})
			}
		}
		// Leaving a row out is one more way to be right by chance.
		if evidence := weigh(rows, total, terms); evidence > best.Evidence && (skip < 0 || evidence >= Convincing) {
			best.Terms, best.Evidence = slices.Clone(terms), evidence
		}
	}
	for start := range slices.Backward(open) {
		run := open[start:]
		for split := len(run); split > 0; split-- {
			try(run, -1, split, 1)
			try(run, -1, split, -1)
		}
	}
	for start := len(open) - 3; start >= 0 && best.Evidence == 0; start-- {
		for skip := 1; skip < len(open)-start; skip++ {
			try(open[start:], skip, -1, 1)
		}
	}
	return best
}

// below needs several terms: a single equal row below is found as the sum of this one.
func below(rows []Row, total int, next []int) Sum {
	var terms []Term
	for _, row := range next {
		if terms = append(terms, Term{row, 1}); len(terms) > 1 {
			if evidence := weigh(rows, total, terms); evidence > 0 {
				return Sum{total, terms, evidence}
			}
		}
	}
	return Sum{}
}

// weigh gives the evidence for a sum, or zero if it does not hold.
func weigh(rows []Row, total int, terms []Term) int {
	evidence, fails := 0, 0
	for column, printed := range rows[total] {
		var rounding amount.Rounding
		var computed amount.Cents
		for _, term := range terms {
			a := rows[term.Row][column]
			computed += a.Cents * amount.Cents(term.Sign)
			rounding.Add(a.Cents, a.Step)
		}
		switch {
		case (printed.Cents - computed).Abs() <= rounding.Tolerance(printed.Step):
			evidence += min(rounding.Terms(), 2)
		case printed == Amount{}: // documents leave a balance blank without meaning zero
			evidence--
		default:
			if fails++; fails > 1 {
				return 0
			}
		}
	}
	if evidence < leastEvidence || fails > 0 && evidence < oneMisprint {
		return 0
	}
	return evidence
}
