package summary

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// Sum is one of the document's sums, written out.
type Sum struct {
	Kind  budget.SumKind `json:"kind"`
	Holds bool           `json:"holds"`
	// Total is nil where the total's cell is blank, which means zero.
	Total      *Term        `json:"total"`
	Terms      []Term       `json:"terms"`
	Difference amount.Cents `json:"difference"`
	Tolerance  amount.Cents `json:"tolerance"`
}

// Term is an amount in a Sum.
type Term struct {
	Sign   int8         `json:"sign"`
	Page   int          `json:"page"`
	Unit   string       `json:"unit"`
	Label  string       `json:"label"`
	Year   int          `json:"year,omitempty"`
	Phase  budget.Phase `json:"phase,omitempty"`
	Amount amount.Cents `json:"amount"`
	// Subject marks the value that was asked about.
	Subject bool `json:"subject"`
	// Cell indexes the reading's cells.
	Cell int `json:"-"`
}

// SumsOf lists the sums that a cell takes part in, as total or as term.
func SumsOf(c budget.Checked, cell int) []Sum {
	term := func(index int, sign int8) Term {
		v := c.Value(index)
		return Term{sign, v.Page, v.Unit, v.Label, v.Year, v.Phase, v.Amount, index == cell, index}
	}
	sums := []Sum{}
	for i := range c.Proof.Sums {
		s := &c.Proof.Sums[i]
		if s.Total != cell && !slices.ContainsFunc(s.Terms, func(t budget.Term) bool { return t.Index == cell }) {
			continue
		}
		sum := Sum{Kind: s.Kind, Holds: s.Holds(), Terms: []Term{}, Difference: s.Difference, Tolerance: s.Tolerance}
		if s.Total != budget.None {
			sum.Total = new(term(s.Total, 1))
		}
		for _, t := range s.Terms {
			sum.Terms = append(sum.Terms, term(t.Index, t.Sign))
		}
		sums = append(sums, sum)
	}
	return sums
}
