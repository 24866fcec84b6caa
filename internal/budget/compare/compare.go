// Package compare adds up what one municipality prints of a concept in some Bereiche or Gruppen,
// and says what that sum may lack.
package compare

import (
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/mapping"
	"beleg/internal/paper/amount"
)

// Outline is a document's units with their places in the Produktrahmen.
type Outline struct {
	Units    []mapping.Unit
	Mappings []mapping.Mapping
}

// Sheet is one column of one unit's statement.
type Sheet struct {
	edition.Source
	*Outline
	// Unit indexes the outline, and is budget.None for the Gesamtplan.
	Unit      int
	Statement budget.Statement
	Year      int
	Phase     budget.Phase
	// Rows are those with the concept. There are none where only filled rows are printed.
	Rows []Row
}

// Row is a printed amount.
type Row struct {
	Account      string
	Page         int
	Amount, Step amount.Cents
	Status       budget.Status
}

// State says how complete a sum is.
type State string

// The states.
const (
	// Complete is a sum of verified amounts, with nothing left that might belong to it.
	Complete State = "complete"
	// Partial is a sum with one of the doubts that [Sum.Notes] lists.
	Partial State = "partial"
	// Missing has no amount.
	Missing State = "missing"
)

// Source is where amounts of a sum are printed.
type Source struct {
	Document string `json:"document"`
	Years    string `json:"document_years"`
	Edition  string `json:"edition"`
	Pages    []int  `json:"pages"`
}

// Sum is a concept's total in some classes.
type Sum struct {
	State State `json:"state"`
	// Amount is nil if the state is Missing.
	Amount *amount.Cents `json:"amount"`
	// Unverified is the part of Amount that no sum of the document proves. This and the next three add sizes, whatever their signs.
	Unverified amount.Cents `json:"unverified"`
	// Mixed and Unmapped are not in Amount, but may belong to it. So may Unitemised, by which the units miss the totals above them.
	Mixed      amount.Cents `json:"mixed"`
	Unmapped   amount.Cents `json:"unmapped"`
	Unitemised amount.Cents `json:"unitemised"`
	Sources    []Source     `json:"sources"`
	Notes      []string     `json:"notes"`
}

// adder gathers a Sum.
type adder struct {
	Sum
	classes []mapping.Class
	total   amount.Cents
	// found is set once a unit lies in the classes, and unproven once a figure of theirs is not verified.
	found, unproven bool
}

// Add sums up sheets of one year and phase in some classes, or with none the whole budget. Each statement among them is taken on its own.
// A signed amount, such as a result, is not given where parts of it may be missing: they could change its sign.
func Add(sheets []Sheet, classes []mapping.Class, signed bool) Sum {
	a := adder{Sum: Sum{State: Missing, Sources: []Source{}, Notes: []string{}}, classes: classes}
	if !slices.ContainsFunc(sheets, func(s Sheet) bool { return len(s.Rows) > 0 }) {
		a.Notes = append(a.Notes, "no stored document prints it")
		return a.Sum
	}
	whole := isWhole(classes)
	for _, root := range trees(sheets) {
		if !root.printed && slices.ContainsFunc(root.children, (*node).prints) {
			a.note("no Gesamtplan shows that all units are there")
		}
		if whole {
			a.takeHighest(root)
		} else {
			a.visit(root)
		}
	}
	if !a.found {
		a.Notes = slices.Insert(a.Notes, 0, "no unit that prints it is mapped there")
	}
	a.noteSize(a.Mixed, "%s € is in mixed units")
	a.noteSize(a.Unmapped, "%s € is in unmapped units")
	a.noteSize(a.Unitemised, "%s € is not itemised by the units")
	if signed && a.found && len(a.Notes) > 0 {
		a.note("a part of a result is not given, since the rest may turn it round")
		return a.Sum
	}
	if a.noteSize(a.Unverified, "%s € of it is not verified"); a.unproven && a.Unverified == 0 {
		a.note("a zero in it is not verified")
	}
	// Give no zero while other amounts may belong to the sum: it would read as "nothing is spent".
	if a.found && (a.total != 0 || len(a.Notes) == 0) {
		a.Amount = &a.total
	}
	a.SetState()
	return a.Sum
}

// SetState derives the state from the amount and the notes.
func (s *Sum) SetState() {
	switch {
	case s.Amount == nil:
		s.State = Missing
	case len(s.Notes) > 0:
		s.State = Partial
	default:
		s.State = Complete
	}
}

// isWhole reports whether classes are none, or all Bereiche.
func isWhole(classes []mapping.Class) bool {
	return len(classes) == 0 || !slices.ContainsFunc(mapping.Classes(), func(c mapping.Class) bool { return c.Gruppe == "" && !slices.Contains(classes, c) })
}

func (a *adder) noteSize(size amount.Cents, format string) {
	if size != 0 {
		a.note(fmt.Sprintf(format, size.German()))
	}
}

// takeHighest takes the Gesamtplan's figure, or else the highest printed ones, wherever they are mapped.
func (a *adder) takeHighest(n *node) {
	if !n.printed {
		for _, child := range n.children {
			a.takeHighest(child)
		}
		return
	}
	if a.take(n); n.rest() != 0 && n.changedSince(n.Edition) {
		a.note("a Nachtrag has changed some units since this total was printed")
	}
}

func (a *adder) note(text string) {
	if !slices.Contains(a.Notes, text) {
		a.Notes = append(a.Notes, text)
	}
}

// visit takes the highest printed figures that lie wholly in the classes.
func (a *adder) visit(n *node) {
	inside := slices.ContainsFunc(a.classes, func(c mapping.Class) bool { return c.Holds(n.class) })
	if !inside && !slices.ContainsFunc(a.classes, n.class.MayOverlap) {
		return
	}
	rest := n.rest()
	// A Nachtrag may change a product and leave its Teilhaushalt's old total standing.
	if inside && n.printed && (rest == 0 || !n.amended()) {
		a.take(n)
		return
	}
	for _, child := range n.children {
		a.visit(child)
	}
	switch {
	case inside && !n.printed:
		a.found = true
		a.cite(n, 0)
	case len(n.children) > 0 || n.Unit == budget.None:
		a.Unitemised += rest.Abs()
	case n.class == mapping.Class{}:
		a.Unmapped += rest.Abs()
	default:
		a.Mixed += rest.Abs()
	}
}

func (a *adder) take(n *node) {
	a.found, a.total = true, a.total+n.amount
	for _, row := range n.Rows {
		if a.cite(n, row.Page); row.Status != budget.Verified {
			a.unproven, a.Unverified = true, a.Unverified+row.Amount.Abs()
		}
	}
}

// cite names a node's document as a source, with a page unless that is 0.
func (a *adder) cite(n *node, page int) {
	i := slices.IndexFunc(a.Sources, func(s Source) bool { return s.Document == n.Document })
	if i < 0 {
		i, a.Sources = len(a.Sources), append(a.Sources, Source{n.Document, n.Years.String(), n.Edition.String(), []int{}})
	}
	if at, known := slices.BinarySearch(a.Sources[i].Pages, page); !known && page != 0 {
		a.Sources[i].Pages = slices.Insert(a.Sources[i].Pages, at, page)
	}
}
