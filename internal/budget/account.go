package budget

import (
	"slices"

	"beleg/internal/paper/page"
)

// Form is a table layout that a document fills in again and again, with what the reader learned of it.
type Form struct {
	// ID names the form in a profile. It comes from the header's words, so it is the same in next year's document.
	ID string `json:"id"`
	// Statement is Other for a form that is no plan. A form that was not read has the one that it seems to be.
	Statement Statement `json:"statement"`
	Columns   []Column  `json:"columns"`
	// Geometry, RowRule and UnitField are the proposals that won, in the words of a profile.
	Geometry  string    `json:"geometry"`
	RowRule   string    `json:"row_rule"`
	UnitField string    `json:"unit_field,omitempty"`
	Regions   []Region  `json:"regions"`
	Sums      []FormSum `json:"sums"`
	// Score rises with each amount that is placed and each sum that holds, and falls with each that fails.
	Score int `json:"score"`
	// Rivals are the other proposals that were tried, the best first.
	Rivals []Rival `json:"rivals,omitempty"`
	// Fault is empty for a form that was read. Reason then explains it in a sentence without a full stop.
	Fault  FormFault `json:"fault,omitempty"`
	Reason string    `json:"reason,omitempty"`
}

// FormFault says how the reader failed on a plan's form.
type FormFault string

// The faults.
const (
	// FormUnread looks like a plan, and a good part of its amounts did not become values of one.
	FormUnread FormFault = "unread"
	// FormMisread has a sum that fails in a good part of its tables. Its values are unchecked.
	FormMisread FormFault = "misread"
	// FormUnproven was read, but a good part of its values lacks evidence for its unit, year, phase or scale, or any sum.
	FormUnproven FormFault = "unproven"
)

// Region is the part of one page that a form's table takes. Its boxes are on the page as displayed.
type Region struct {
	Page    int        `json:"page"`
	Box     page.Box   `json:"box"`
	Columns []page.Box `json:"columns"`
	// Unit is the code of the table's unit. Heading is where that was read, if on this page.
	Unit    string   `json:"unit,omitempty"`
	Heading page.Box `json:"heading,omitzero"`
	// Values counts the amounts that became values, and Explained those that are no amounts of a plan.
	Values    int           `json:"values"`
	Explained []Explanation `json:"explained,omitempty"`
	// Unread has the box of each amount that is neither.
	Unread []page.Box `json:"unread,omitempty"`
}

// Explanation counts the figures of a region that give no value for one reason, such as "per resident".
type Explanation struct {
	Reason  string `json:"reason"`
	Amounts int    `json:"amounts"`
}

// FormSum is a row that adds up others in a form's tables.
type FormSum struct {
	// Row and Terms name rows by their line number or else their label. Terms is a formula: "10 - 19".
	Row   string `json:"row"`
	Terms string `json:"terms"`
	// Holds and Fails count the columns of all tables in which the sum has something to add.
	Holds int `json:"holds"`
	Fails int `json:"fails"`
	// FailsOn lists the first pages on which it fails.
	FailsOn []int `json:"fails_on,omitempty"`
}

// Rival is a proposal that lost.
type Rival struct {
	// Question is the profile's key, and Answer its value.
	Question string `json:"question"`
	Answer   string `json:"answer"`
	// Behind is how far its score stayed below the winner's on the same pages.
	Behind int    `json:"behind"`
	Reason string `json:"reason"`
}

// Pages lists the pages that the form is printed on, in order.
func (f *Form) Pages() []int {
	pages := make([]int, len(f.Regions))
	for i := range f.Regions {
		pages[i] = f.Regions[i].Page
	}
	return slices.Compact(pages)
}

// Tally says what became of the amounts that stand in tables. Those in prose are no part of it.
type Tally struct {
	Values    int `json:"values"`
	Explained int `json:"explained"`
	Unread    int `json:"unread"`
}

// Plus adds two tallies.
func (t Tally) Plus(o Tally) Tally {
	return Tally{t.Values + o.Values, t.Explained + o.Explained, t.Unread + o.Unread}
}

// Tally adds up the form's regions. The values of a form that was not read, or misread, count as unread.
func (f *Form) Tally() Tally {
	var t Tally
	for i := range f.Regions {
		r := &f.Regions[i]
		t.Values, t.Unread = t.Values+r.Values, t.Unread+len(r.Unread)
		for _, e := range r.Explained {
			t.Explained += e.Amounts
		}
	}
	if f.Fault == FormUnread || f.Fault == FormMisread {
		t.Values, t.Unread = 0, t.Unread+t.Values
	}
	return t
}

// Tally adds up all forms.
func (r *Reading) Tally() Tally {
	var t Tally
	for i := range r.Forms {
		t = t.Plus(r.Forms[i].Tally())
	}
	return t
}

// FailedForms lists the plans' forms that the reader failed on.
func (r *Reading) FailedForms() []Form {
	return slices.DeleteFunc(slices.Clone(r.Forms), func(f Form) bool { return f.Fault == "" })
}

// LostPages lists the pages whose text is missing or garbled and that may hold a plan: they lie among its pages, or are many.
func (r *Reading) LostPages() []int {
	// manyPages, as a divisor, separates a scanned Satzung or annex from a scanned part of the plan.
	const manyPages = 5
	first, last := r.Pages, 0
	filled := map[int]bool{}
	for i := range r.Tables {
		if t := &r.Tables[i]; t.Statement != Other {
			for j := range t.Rows {
				at := t.Rows[j].Page
				first, last, filled[at] = min(first, at), max(last, at), true
			}
		}
	}
	var lost []int
	for _, u := range r.Unread {
		if u.Kind == Garbled && u.Page == last+1 { // the plan may go on in another font
			last++
		}
		if u.GarbledNumbers > 0 && filled[u.Page] || !filled[u.Page] && (u.Kind == Scanned || u.Kind == Garbled || u.Kind == Damaged || u.Kind == Illegible) {
			lost = append(lost, u.Page)
		}
	}
	if len(lost)*manyPages > r.Pages {
		return lost
	}
	return slices.DeleteFunc(lost, func(at int) bool { return at < first || at > last })
}

// PartlyRead reports whether a good part of a plan is missing from the reading, or cannot be trusted.
func (r *Reading) PartlyRead() bool { return len(r.FailedForms()) > 0 || len(r.LostPages()) > 0 }
