package summary

import (
	"slices"

	"beleg/internal/budget"
)

// Account says how much of a document's tables was read, and what was not. No list is nil.
type Account struct {
	Tally budget.Tally `json:"tally"`
	// PartlyRead is looked for by the store's queries, under its name in JSON.
	PartlyRead bool `json:"partly_read"`
	// FailedForms have only their failing sums, and no rivals.
	FailedForms []Form `json:"failed_forms"`
	LostPages   []int  `json:"lost_pages"`
}

// AccountOf gives a reading's account.
func AccountOf(r *budget.Reading) Account {
	a := Account{Tally: r.Tally(), PartlyRead: r.PartlyRead(), FailedForms: []Form{}, LostPages: append([]int{}, r.LostPages()...)}
	for _, failed := range r.FailedForms() {
		f := FormOf(&failed)
		f.Sums, f.Rivals = slices.DeleteFunc(f.Sums, func(s budget.FormSum) bool { return s.Fails == 0 }), nil
		a.FailedForms = append(a.FailedForms, f)
	}
	return a
}

// Amounts counts those that stand in tables. It is zero for a reading from before forms were recorded.
func (a Account) Amounts() int { return a.Read() + a.Tally.Unread }

// Read counts the amounts that became values, or are known to give none.
func (a Account) Read() int { return a.Tally.Values + a.Tally.Explained }

// Percent is the share of Read. It is rounded down, so that 100 means all.
func (a Account) Percent() int { return 100 * a.Read() / max(a.Amounts(), 1) }

// Form is a [budget.Form] with its pages and its tally in place of its regions.
type Form struct {
	ID        string           `json:"id"`
	Statement budget.Statement `json:"statement"`
	Pages     []int            `json:"pages"`
	Fault     budget.FormFault `json:"fault,omitempty"`
	Reason    string           `json:"reason,omitempty"`
	Tally     budget.Tally     `json:"tally"`
	Columns   []budget.Column  `json:"columns"`
	Geometry  string           `json:"geometry"`
	RowRule   string           `json:"row_rule"`
	UnitField string           `json:"unit_field,omitempty"`
	Sums      []budget.FormSum `json:"sums"`
	Score     int              `json:"score"`
	Rivals    []budget.Rival   `json:"rivals,omitempty"`
}

// FormOf condenses one form.
func FormOf(f *budget.Form) Form {
	return Form{
		ID: f.ID, Statement: f.Statement, Pages: f.Pages(), Fault: f.Fault, Reason: f.Reason, Tally: f.Tally(),
		Columns: append([]budget.Column{}, f.Columns...), Geometry: f.Geometry, RowRule: f.RowRule, UnitField: f.UnitField,
		Sums: append([]budget.FormSum{}, f.Sums...), Score: f.Score, Rivals: f.Rivals,
	}
}

// Forms condenses all forms of a reading.
func Forms(r *budget.Reading) []Form {
	forms := make([]Form, len(r.Forms))
	for i := range r.Forms {
		forms[i] = FormOf(&r.Forms[i])
	}
	return forms
}
