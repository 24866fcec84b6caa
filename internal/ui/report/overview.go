// Package report shows a checked document or a stored value to a person, as a screen of text or a page of HTML.
package report

import (
	"cmp"
	"fmt"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/summary"
)

// Document is a checked document with the names that a report shows it under.
type Document struct {
	budget.Checked
	File string
	// Digest is the reading's sha256.
	Digest string
}

// Statuses words counts, as in "1.200 verified (99 %), 12 unchecked, 0 mismatch".
func Statuses(c summary.Counts) string {
	if c.Total() == 0 {
		return "none"
	}
	// Rounded down, so that 100 % means all.
	return fmt.Sprintf("%s verified (%d %%), %s unchecked, %s mismatch",
		describe.Grouped(c.Verified), c.Verified*100/c.Total(), describe.Grouped(c.Unchecked), describe.Grouped(c.Mismatch))
}

func (d Document) facts() []describe.Fact {
	r, totals := d.Reading, summary.Count(d.Checked)
	facts := []describe.Fact{
		{Name: "File", Text: fmt.Sprintf("%s, %s, %s", d.File, describe.Count(r.Pages, "page"), describe.Count(len(r.Units), "unit"))},
		{Name: "Family", Text: cmp.Or(r.Profile.Family, "none")},
		{Name: "Reading", Text: d.Digest},
		{Name: "Plan values", Text: Statuses(totals.Plans)},
	}
	if totals.Other.Total() > 0 {
		facts = append(facts, describe.Fact{Name: "Other tables", Text: Statuses(totals.Other)})
	}
	return facts
}

func partName(p budget.Part) string {
	return fmt.Sprintf("pages %d–%d: %s (%s)", p.FirstPage, p.LastPage, cmp.Or(p.Name, p.Body), p.Scope)
}

// parts is empty for a document with one owner.
func (d Document) parts() []string {
	var lines []string
	for _, p := range d.Reading.Parts {
		if len(d.Reading.Parts) > 1 {
			lines = append(lines, partName(p))
		}
	}
	return lines
}
