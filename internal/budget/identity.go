package budget

import (
	"fmt"
	"strconv"
	"strings"
)

// Identity says whose document it is, for which years and in which edition.
type Identity struct {
	// Body is the name as printed, with its type: "Stadt Musterhausen". It is empty if none was found.
	Body    string  `json:"body"`
	Scope   Scope   `json:"scope"`
	Years   Years   `json:"years"`
	Edition Edition `json:"edition"`
	Volume  Volume  `json:"volume,omitzero"`
	// Land, Postcodes and Kreise are what the document says of its place, to tell namesakes apart.
	Land      string   `json:"land,omitempty"`
	Postcodes []string `json:"postcodes,omitempty"`
	Kreise    []string `json:"kreise,omitempty"`
	// Evidence quotes the lines that the fields above were read from.
	Evidence []Evidence `json:"evidence"`
}

// Volume is what a cover says in "Band 1 von 2". Zero is not printed.
type Volume struct {
	Number int `json:"number"`
	Of     int `json:"of,omitempty"`
}

// Evidence is a quotation that supports one field of an Identity.
type Evidence struct {
	For  string `json:"for"`
	Page int    `json:"page"`
	Text string `json:"text"`
}

// Years are a document's budget years: the same year twice, or the two of a Doppelhaushalt. Zero is unknown.
type Years struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// String gives "2026" or "2026/2027".
func (y Years) String() string {
	switch y.First {
	case 0:
		return ""
	case y.Last:
		return strconv.Itoa(y.First)
	}
	return fmt.Sprintf("%d/%d", y.First, y.Last)
}

// EditionKind tells a plan from what amends or closes it.
type EditionKind string

// The kinds of edition. An Änderungsliste is no edition, and none of its values is a plan value.
const (
	Plan            EditionKind = "plan"
	Nachtrag        EditionKind = "nachtrag"
	Jahresabschluss EditionKind = "jahresabschluss"
	Aenderungsliste EditionKind = "aenderungsliste"
)

// State says whether the council has adopted an edition.
type State string

// The states.
const (
	Draft   State = "draft"
	Adopted State = "adopted"
	Unknown State = "unknown"
)

// Edition is a plan, the n-th Nachtrag or a Jahresabschluss, in a state.
type Edition struct {
	Kind   EditionKind `json:"kind"`
	Number int         `json:"number,omitempty"` // of a Nachtrag
	State  State       `json:"state"`
}

// String gives the form that Override reads: "plan", "plan:draft", "nachtrag-2:adopted".
func (e Edition) String() string {
	s := string(e.Kind)
	if e.Kind == Nachtrag {
		s += "-" + strconv.Itoa(e.Number)
	}
	if e.State != Unknown && e.State != "" {
		s += ":" + string(e.State)
	}
	return s
}

// Override replaces the kind, the state or both by those that text names, as in "draft" or "nachtrag-2:adopted".
func (e Edition) Override(text string) (Edition, error) {
	for part := range strings.SplitSeq(strings.ToLower(text), ":") {
		part = strings.TrimSpace(part)
		number, err := strconv.Atoi(strings.TrimPrefix(part, "nachtrag-"))
		switch {
		case part == string(Draft) || part == string(Adopted) || part == string(Unknown):
			e.State = State(part)
		case part == string(Plan) || part == string(Jahresabschluss):
			e.Kind, e.Number = EditionKind(part), 0
		case part == string(Nachtrag):
			e.Kind, e.Number = Nachtrag, max(e.Number, 1)
		case strings.HasPrefix(part, "nachtrag-") && err == nil && number > 0:
			e.Kind, e.Number = Nachtrag, number
		default:
			return e, fmt.Errorf("unknown edition %q: give plan, nachtrag-N or jahresabschluss, "+
				"or draft, adopted or unknown, or both as in plan:draft", text)
		}
	}
	return e, nil
}

// Part is a range of pages with one owner. Plans come with those of their Eigenbetriebe bound in,
// and an Amt prints several municipalities in one file.
type Part struct {
	FirstPage int `json:"first_page"`
	LastPage  int `json:"last_page"`
	// Body is the municipality that the part belongs to, as printed.
	Body  string `json:"body"`
	Scope Scope  `json:"scope"`
	// Name is that of the Eigenbetrieb or company. It is empty for a municipality's own budget.
	Name string `json:"name,omitempty"`
}
