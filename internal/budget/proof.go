package budget

import "beleg/internal/paper/amount"

// Proof is the verdict of a document's own sums on a Reading.
type Proof struct {
	// Statuses and Leaves have one entry for each of Reading.Cells.
	Statuses []Status `json:"statuses"`
	Leaves   []bool   `json:"leaves"`
	// Closures has the cells whose Closure is not zero, in their order.
	Closures []CellClosure `json:"closures,omitempty"`
	Sums     []Sum         `json:"sums"`
	Findings []Finding     `json:"findings"`
	Notes    []Note        `json:"notes"`
	// Misreadings are the findings that blame the reader and not the document. The guard looks for them across documents.
	Misreadings []Finding `json:"misreadings,omitempty"`
	// Doubts says for each of Reading.Tables why none of its values can be verified, if there is a reason.
	Doubts []string `json:"-"`
	// Misread lists the cells that are unchecked because a sum of theirs fails throughout their form.
	Misread []int `json:"-"`
	// Untied lists the cells that are unchecked for the reason UntiedColumns.
	Untied []int `json:"-"`
}

// CellClosure is the Closure of one of Reading.Cells.
type CellClosure struct {
	Cell    int     `json:"cell"`
	Closure Closure `json:"closure"`
}

// UntiedColumns is the doubt of rows that have no header on their page.
const UntiedColumns = "their page has no header, and no sum ties its columns to those of another"

// SumKind names the relation that a Sum tests.
type SumKind string

// The relations.
const (
	TableSum    SumKind = "table"    // rows against their total or result
	AccountSum  SumKind = "accounts" // accounts against their line
	UnitSum     SumKind = "units"    // units against their parent or the Gesamtplan
	MeasureSum  SumKind = "measures" // measures against their unit's Finanzplan
	ColumnSum   SumKind = "columns"  // bisher + mehr = neu, and the like
	CashSum     SumKind = "cash"     // opening against last year's closing cash
	RepeatSum   SumKind = "repeat"   // the same figure printed twice
	SatzungSum  SumKind = "satzung"  // the Satzung against the Gesamtplan
	OverviewSum SumKind = "overview" // an overview against the plans
)

// Sum says that one cell must equal the sum of others.
type Sum struct {
	Kind SumKind `json:"kind"`
	// Total indexes Reading.Cells. It is None where the total's cell is blank, which means zero.
	Total int    `json:"total"`
	Terms []Term `json:"terms"`
	// Difference is printed minus computed.
	Difference amount.Cents `json:"difference"`
	// Tolerance is the most that rounding to the printed digits can explain.
	Tolerance amount.Cents `json:"tolerance"`
}

// Holds reports whether the sum is right within rounding.
func (s *Sum) Holds() bool { return s.Difference.Abs() <= s.Tolerance }

// Finding is a place where the document contradicts itself.
type Finding struct {
	Kind SumKind `json:"kind"`
	// Cell indexes Reading.Cells: the cell that crossing sums single out if Pinned, else the failed sum's total.
	Cell   int  `json:"cell"`
	Pinned bool `json:"pinned"`
	// Sums indexes Proof.Sums: all the failed sums that this finding explains.
	Sums       []int        `json:"sums"`
	Page       int          `json:"page"`
	Statement  Statement    `json:"statement"`
	Unit       string       `json:"unit"`
	Row        string       `json:"row"`
	Column     string       `json:"column"`
	Printed    amount.Cents `json:"printed"` // with its sign normalised, like Computed
	Computed   amount.Cents `json:"computed"`
	Difference amount.Cents `json:"difference"`
	// Signature names the kind of fault without the document's own numbers, so that it can be counted across documents.
	Signature string `json:"signature"`
	Message   string `json:"message"`
}

// NoteKind says what a Note is about.
type NoteKind string

// The kinds of note.
const (
	// Incomplete says that parts of a total are evidently not printed.
	Incomplete NoteKind = "incomplete"
	// Repeated says that tables were left out because another volume has them.
	Repeated NoteKind = "repeated"
	// Misread says that a sum fails in a good part of a form's tables, which is the reader's fault and not the document's.
	Misread NoteKind = "misread"
	// Unestablished says that values stay unverified because their unit, year or phase is in doubt.
	Unestablished NoteKind = "unestablished"
)

// Note tells of a limit to the proof that is no fault of the document's sums.
type Note struct {
	Kind    NoteKind `json:"kind"`
	Page    int      `json:"page"`
	Message string   `json:"message"`
}
