// Package budget holds what reading and checking a municipal budget yield. It has no logic of its own:
// package read makes a Reading from pages, and package check makes a Proof from a Reading.
package budget

import (
	"beleg/internal/budget/profile"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// None stands for "no such unit, row or cell" wherever an index is expected.
const None = -1

// Reading is a document as read, before any figure has been judged.
type Reading struct {
	Pages    int      `json:"pages"`
	Identity Identity `json:"identity"`
	Parts    []Part   `json:"parts"`
	Units    []Unit   `json:"units"`
	Tables   []Table  `json:"tables"`
	// Cells holds every amount in the order of Tables and their Rows.
	Cells   []Cell          `json:"cells"`
	Unread  []Unread        `json:"unread"`
	Profile profile.Profile `json:"profile"`
	// Stated has the key figures that are no cells.
	Stated []Stated `json:"stated,omitempty"`
	// Forms are the layouts of the document's tables, in the order of their first pages.
	Forms []Form `json:"forms"`
	// Scans lists the pages that were read from their picture.
	Scans []Scan `json:"scans,omitempty"`
	// Binding is set on a volume's share of a reading of several files.
	Binding Binding `json:"binding,omitzero"`
}

// Binding says which volume a file is of those that were read as one.
type Binding struct {
	// ID is the same for all of them.
	ID       string `json:"id"`
	Position int    `json:"position"`
	Volumes  int    `json:"volumes"`
	// Leaves counts those of all of them, which tells whether all that are needed have been imported.
	Leaves int `json:"leaves,omitempty"`
	// NoGesamtplan lists the statements for which none of them has a verified Gesamtplan.
	NoGesamtplan []string `json:"no_gesamtplan,omitempty"`
}

// Scan is a page that was read from its picture.
type Scan struct {
	Page int       `json:"page"`
	Kind page.Kind `json:"kind"`
}

// HasPlan reports whether the document holds a table of a budget.
func (r *Reading) HasPlan() bool {
	for i := range r.Tables {
		if r.Tables[i].Statement != Other {
			return true
		}
	}
	return false
}

// UnitOf gives the unit of a table, or the zero Unit with no parent for the whole municipality.
func (r *Reading) UnitOf(t *Table) Unit {
	if t.Unit == None {
		return Unit{Parent: None, Part: t.Part}
	}
	return r.Units[t.Unit]
}

// Unit is a node in the tree of Teilhaushalte, products or Unterabschnitte.
type Unit struct {
	Code string `json:"code"`
	Name string `json:"name"`
	// Level is the word before the code, in lower case and spelt out: "produkt". It is empty where none is printed.
	Level  string `json:"level"`
	Parent int    `json:"parent"` // index into Reading.Units, or None
	Part   int    `json:"part"`   // index into Reading.Parts
	Page   int    `json:"page"`
}

// Table is one statement of one unit, or one investment measure, across all the pages it takes.
type Table struct {
	Statement Statement `json:"statement"`
	Form      int       `json:"form"` // index into Reading.Forms, or None
	Part      int       `json:"part"`
	Unit      int       `json:"unit"` // None for the whole municipality
	// Satzung is set where the rows are the totals that the Haushaltssatzung states for this statement.
	Satzung Statement `json:"satzung,omitempty"`
	Annex   Annex     `json:"annex,omitempty"`
	// InReport marks an annex's like in a report, which need not count as the law does.
	InReport    bool     `json:"in_report,omitempty"`
	MeasureName string   `json:"measure_name,omitempty"`
	Columns     []Column `json:"columns"`
	Rows        []Row    `json:"rows"`
	// Doubt says why the table's owner or unit is not established. None of its values is verified then.
	Doubt string `json:"doubt,omitempty"`
}

// Column is what a table's header says of one column.
type Column struct {
	Title string `json:"title"`
	Year  int    `json:"year,omitempty"`
	Phase Phase  `json:"phase,omitempty"`
	// Scale is what a printed 1 stands for, in euros.
	Scale int64 `json:"scale,omitempty"`
	// Concept is set in overviews, which have a column for each line of the plan.
	Concept Concept `json:"concept,omitempty"`
	// Movement is 1 where an annex's column has what a year adds to the stock, and -1 for what it takes away.
	Movement int8 `json:"movement,omitempty"`
	// Doubt says why the year or phase is not established. None of the column's values is verified then.
	Doubt string `json:"doubt,omitempty"`
}

// NoPhase is the doubt of a column that was understood and has no phase, such as überplanmäßige Mittel.
const NoPhase = "its figures have no phase"

// NoYear is the doubt of a column that is no plan's, and whose title does not say which year it speaks of.
const NoYear = "its title names no single year"

// Role is a row's place in its table's arithmetic.
type Role string

// The roles.
const (
	// Item is a row that sums add up.
	Item Role = "item"
	// Subtotal is a total or result. Its parts need not be printed.
	Subtotal Role = "sum"
	// Detail is an account or sub-line that, with its siblings, makes up an Item.
	Detail Role = "detail"
	// Memo is a "davon" or "nachrichtlich" row, which no total includes.
	Memo Role = "memo"
)

// Row is one row of a table, with its wrapped lines joined.
type Row struct {
	Page      int       `json:"page"`
	Line      string    `json:"line,omitempty"`
	Account   string    `json:"account,omitempty"`
	Measure   string    `json:"measure,omitempty"`
	Label     string    `json:"label"`
	Concept   Concept   `json:"concept,omitempty"`
	Direction Direction `json:"direction,omitempty"`
	Role      Role      `json:"role"`
	// Terms are the rows of the same table that this one must equal the sum of.
	Terms []Term `json:"terms,omitempty"`
	// Doubt says why the row's sign is not established. None of its values is verified then.
	Doubt string `json:"doubt,omitempty"`
	// Unheaded says that the row has no header on its page, and that only a sum with other pages can tell its columns.
	Unheaded bool `json:"unheaded,omitempty"`
	// First and End bound the row's amounts in Reading.Cells.
	First int `json:"first"`
	End   int `json:"end"`
}

// Term is one summand: a row in Row.Terms, a cell in Sum.Terms.
type Term struct {
	Index int  `json:"index"`
	Sign  int8 `json:"sign"`
}

// Cell is one printed amount.
type Cell struct {
	Table   int          `json:"table"`
	Row     int          `json:"row"`
	Column  int          `json:"column"`
	Page    int          `json:"page"`
	Box     page.Box     `json:"box"`
	Printed string       `json:"printed"`
	Amount  amount.Cents `json:"amount"` // scaled, with its sign normalised
	// Step is the value of the last printed digit. It is zero where no rounding may be assumed.
	Step amount.Cents `json:"step"`
	// Source says how it was read. Confirmed is set where two readings of its picture agree.
	Source    page.Source `json:"read_by"`
	Confirmed bool        `json:"confirmed,omitempty"`
}

// UnreadKind says why a page was not read.
type UnreadKind string

// The reasons.
const (
	// Scanned pages are pictures without text.
	Scanned UnreadKind = "scanned"
	// ScannedWithText pages are pictures with an OCR layer, which was read but may be faulty.
	ScannedWithText UnreadKind = "scanned_with_text"
	// Garbled pages have text whose characters the file does not name, or names wrongly.
	Garbled UnreadKind = "garbled"
	// Pictured pages have a large picture, such as a photo, a map or a chart. Only the text around it was read.
	Pictured UnreadKind = "picture"
	// Illegible pages are scans that could not be read with certainty, wholly or in some of their digits.
	Illegible UnreadKind = "illegible"
	// Unanswered pages were read by OCR, but not by the model that was asked next. Detail says why.
	Unanswered UnreadKind = "unanswered"
	// Damaged pages could not be opened.
	Damaged UnreadKind = "damaged"
	// LooseAmounts stand in a table, or in columns as a table's do, and were not read. Amounts in prose are no loss.
	LooseAmounts UnreadKind = "loose_amounts"
)

// Unread accounts for a page whose figures are missing from the Reading, wholly or in part.
type Unread struct {
	Page    int        `json:"page"`
	Kind    UnreadKind `json:"kind"`
	Amounts int        `json:"amounts,omitempty"`
	// GarbledNumbers counts the numbers outside prose that a Garbled page has lost.
	GarbledNumbers int    `json:"garbled_numbers,omitempty"`
	Detail         string `json:"detail,omitempty"`
}
