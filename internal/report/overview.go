package report

import (
	"cmp"
	"fmt"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/summary"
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

// NeedsTesseract is the next step where scanned pages were not read.
const NeedsTesseract = "to read scans, install Tesseract with the language deu (see 'beleg doctor')"

// Unread gives a line for each reason why pages were not read, with at most limit ranges of pages.
func Unread(r *budget.Reading, limit int) []string {
	wording := map[budget.UnreadKind]string{
		budget.Scanned: "scanned", budget.ScannedWithText: "scanned, and read from a text layer that may be faulty",
		budget.Pictured: "with a picture", budget.Illegible: "scanned, and not all legible",
		budget.Unanswered: "scanned, that a model did not read: it refused, was cut off or would have cost too much",
		budget.Garbled:    "with garbled text", budget.Damaged: "damaged", budget.LooseAmounts: "with amounts outside any table",
	}
	var kinds []budget.UnreadKind
	cause := "" // of the first damaged page
	pages := map[budget.UnreadKind][]int{}
	for _, u := range r.Unread {
		if u.Kind == budget.Damaged && cause == "" && u.Detail != "" {
			cause = fmt.Sprintf("; page %d: %s", u.Page, u.Detail)
		}
		if pages[u.Kind] == nil {
			kinds = append(kinds, u.Kind)
		}
		pages[u.Kind] = append(pages[u.Kind], u.Page)
	}
	lines := make([]string, len(kinds))
	for i, kind := range kinds {
		what := cmp.Or(wording[kind], strings.ReplaceAll(string(kind), "_", " "))
		lines[i] = fmt.Sprintf("%s %s: %s", Count(len(pages[kind]), "page"), what, pageRanges(pages[kind], limit))
		if kind == budget.Scanned {
			lines[i] += "; " + NeedsTesseract
		}
		if kind == budget.Damaged {
			lines[i] += cause
		}
	}
	return lines
}
