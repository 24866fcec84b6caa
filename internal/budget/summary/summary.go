// Package summary condenses a checked document: counts by status, headline figures and the status matrix.
package summary

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// Counts are numbers of values by status.
type Counts struct {
	Verified  int `json:"verified"`
	Unchecked int `json:"unchecked"`
	Mismatch  int `json:"mismatch"`
}

func (c *Counts) add(status budget.Status) {
	switch status {
	case budget.Verified:
		c.Verified++
	case budget.Unchecked:
		c.Unchecked++
	case budget.Mismatch:
		c.Mismatch++
	}
}

// Total is the number of values.
func (c Counts) Total() int { return c.Verified + c.Unchecked + c.Mismatch }

// Worst is the status that most needs a look.
func (c Counts) Worst() budget.Status {
	switch {
	case c.Mismatch > 0:
		return budget.Mismatch
	case c.Unchecked > 0:
		return budget.Unchecked
	}
	return budget.Verified
}

// Totals count the plans apart from the other tables, most of which no sum could cover.
type Totals struct {
	Plans Counts `json:"plans"`
	Other Counts `json:"other"`
}

// Count counts a document's values.
func Count(c budget.Checked) Totals {
	var t Totals
	for i, status := range c.Proof.Statuses {
		if c.Reading.Tables[c.Reading.Cells[i].Table].Statement == budget.Other {
			t.Other.add(status)
		} else {
			t.Plans.add(status)
		}
	}
	return t
}

// Headline is one of the Gesamtplan's totals for a budget year.
type Headline struct {
	Name string
	budget.Value
}

type figure struct {
	name      string
	statement budget.Statement
	concept   budget.Concept
}

func figures() []figure {
	return []figure{
		{"Ordentliche Erträge", budget.Ergebnis, lexicon.OrdentlicheErtraege.Concept},
		{"Ordentliche Aufwendungen", budget.Ergebnis, lexicon.OrdentlicheAufwendungen.Concept},
		{"Jahresergebnis", budget.Ergebnis, lexicon.Jahresergebnis.Concept},
		{"Saldo laufende Verwaltung", budget.Finanz, lexicon.SaldoLaufend.Concept},
		{"Auszahlungen für Investitionen", budget.Finanz, lexicon.InvestiveAuszahlungen.Concept},
		{"Einnahmen Verwaltungshaushalt", budget.Verwaltung, lexicon.Einnahmen.Concept},
		{"Ausgaben Verwaltungshaushalt", budget.Verwaltung, lexicon.Ausgaben.Concept},
		{"Einnahmen Vermögenshaushalt", budget.Vermoegen, lexicon.Einnahmen.Concept},
		{"Ausgaben Vermögenshaushalt", budget.Vermoegen, lexicon.Ausgaben.Concept},
	}
}

// Headlines finds the totals that the document's own Gesamtplan prints for its budget years. None is computed.
func Headlines(c budget.Checked) []Headline {
	r := c.Reading
	phase := budget.Budget
	if r.Identity.Edition.Kind == budget.Jahresabschluss {
		phase = budget.Actual
	}
	var whole []budget.Value
	for i := range r.Cells {
		table := &r.Tables[r.Cells[i].Table]
		part := &r.Parts[table.Part]
		if table.Unit == budget.None && part.Scope == r.Identity.Scope && cmp.Or(part.Body, r.Identity.Body) == r.Identity.Body {
			whole = append(whole, c.Value(i))
		}
	}
	var found []Headline
	for _, year := range slices.Compact([]int{r.Identity.Years.First, r.Identity.Years.Last}) {
		for _, f := range figures() {
			at := slices.IndexFunc(whole, func(v budget.Value) bool {
				return v.Statement == f.statement && v.Concept == f.concept && v.Year == year && v.Phase == phase && v.Account == ""
			})
			if at >= 0 {
				found = append(found, Headline{f.name, whole[at]})
			}
		}
	}
	return found
}
