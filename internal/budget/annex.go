package budget

import (
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Annex is the kind of an Other table that the law prescribes beside the plans. It is empty for any other table.
type Annex string

// The annexes.
const (
	Debts    Annex = "schulden"
	Reserves Annex = "ruecklagen"
	Equity   Annex = "eigenkapital"
	Bilanz   Annex = "bilanz"
	// Stellenplan is the kind of no Table, since posts are no amounts. Its totals are among Reading.Stated.
	Stellenplan    Annex = "stellenplan"
	Erfolgsplan    Annex = "erfolgsplan"
	Vermoegensplan Annex = "vermoegensplan"
)

// HoldsStocks reports whether the annex gives amounts as they stand on a day, and not a year's flows.
func (a Annex) HoldsStocks() bool { return a == Debts || a == Reserves || a == Equity || a == Bilanz }

// Stated is a key figure that is no cell: one that the Satzung sets, or the total of the Stellenplan.
type Stated struct {
	// Key is the figure's name, such as hebesatz_gewerbesteuer.
	Key   Concept `json:"key"`
	Part  int     `json:"part"`
	Year  int     `json:"year,omitempty"`
	Phase Phase   `json:"phase,omitempty"`
	// Value is in hundredths of a euro, a percent or a post.
	Value amount.Cents `json:"value"`
	// Terms are the printed numbers that Value must be the sum of, such as a Nachtrag's old amount and its change.
	Terms []amount.Cents `json:"terms,omitempty"`
	Page  int            `json:"page"`
	Box   page.Box       `json:"box"`
	Quote string         `json:"quote,omitempty"`
	// Doubt says why it cannot be verified.
	Doubt string `json:"doubt,omitempty"`
	// Unclear says that the clause's numbers could not be told apart, so that it has a Quote and no Value.
	Unclear bool `json:"unclear,omitempty"`
}
