package report

import (
	"cmp"
	"fmt"

	"beleg/internal/budget"
	"beleg/internal/budget/summary"
)

// Document is a checked document with the names that a report shows it under.
type Document struct {
	budget.Checked
	File string
	// Digest is the reading's sha256.
	Digest string
}

// fact is a line of the overview that the text and the page begin with.
type fact struct{ Name, Text string }

// Title says whose document it is, for which years and in which edition.
func Title(body string, id budget.Identity) string {
	title := fmt.Sprintf("%s, %s, %s", cmp.Or(body, "unknown municipality"), cmp.Or(id.Years.String(), "unknown year"), id.Edition)
	if id.Scope != budget.Core && id.Scope != "" {
		title += ", " + string(id.Scope)
	}
	return title
}

// Statuses words counts, as in "1.200 verified (99 %), 12 unchecked, 0 mismatch".
func Statuses(c summary.Counts) string {
	if c.Total() == 0 {
		return "none"
	}
	// Rounded down, so that 100 % means all.
	return fmt.Sprintf("%s verified (%d %%), %s unchecked, %s mismatch",
		grouped(c.Verified), c.Verified*100/c.Total(), grouped(c.Unchecked), grouped(c.Mismatch))
}

func (d Document) facts() []fact {
	r, totals := d.Reading, summary.Count(d.Checked)
	facts := []fact{
		{"File", fmt.Sprintf("%s, %s, %s", d.File, Count(r.Pages, "page"), Count(len(r.Units), "unit"))},
		{"Family", cmp.Or(r.Profile.Family, "none")},
		{"Reading", d.Digest},
		{"Plan values", Statuses(totals.Plans)},
	}
	if totals.Other.Total() > 0 {
		facts = append(facts, fact{"Other tables", Statuses(totals.Other)})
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
