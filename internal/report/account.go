package report

import (
	"cmp"
	"fmt"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/summary"
)

// Share says how much was read, as in "4.440 of 12.000 amounts in tables (37 %)".
func Share(a summary.Account) string {
	if a.Amounts() == 0 {
		return "no amounts in tables"
	}
	return fmt.Sprintf("%s of %s in tables (%d %%)", grouped(a.Read()), Count(a.Amounts(), "amount"), a.Percent())
}

// Losses has a line for each of the first limit forms that the reader failed on, and one for the lost pages.
func Losses(a summary.Account, limit int) []string {
	var lines []string
	for _, f := range a.FailedForms[:min(limit, len(a.FailedForms))] {
		lines = append(lines, fmt.Sprintf("form %s (%s, %s) is %s: %s", f.ID, f.Statement, onPages(f.Pages, limit), f.Fault, f.Reason))
	}
	if more := len(a.FailedForms) - limit; more > 0 {
		lines = append(lines, fmt.Sprintf("the reader failed on %s", Count(more, "further form")))
	}
	if len(a.LostPages) > 0 {
		lines = append(lines, onPages(a.LostPages, limit)+" gave no text, and may hold a plan")
	}
	return lines
}

// PartlyRead says in one line why a document is only partly read, and what to do. It is empty for one that is whole.
func PartlyRead(a summary.Account) string {
	if !a.PartlyRead {
		return ""
	}
	parts := Losses(a, screenItems)
	if a.Amounts() > 0 {
		parts = append([]string{Share(a)}, parts...)
	}
	next := "'beleg read FILE' says why"
	if len(a.FailedForms) > 0 {
		next = fmt.Sprintf("see 'beleg layout FILE --page %d'", a.FailedForms[0].Pages[0])
	}
	return "only partly read: " + strings.Join(append(parts, next), "; ")
}

// accountFacts are what the text and the page say first. limit bounds the forms and the ranges of pages.
func accountFacts(r *budget.Reading, limit int) []fact {
	a := summary.AccountOf(r)
	facts := shareFacts(a)
	for _, loss := range Losses(a, limit) {
		facts = append(facts, fact{"Missing", loss})
	}
	for _, unread := range Unread(r, limit) {
		facts = append(facts, fact{"Not read", unread})
	}
	return facts
}

func shareFacts(a summary.Account) []fact {
	if a.PartlyRead {
		return []fact{{"Partly read", Share(a)}}
	}
	return []fact{{"Read", Share(a)}}
}

// NeedsTesseract is the next step where scanned pages were not read.
const NeedsTesseract = "to read scans, install Tesseract with the language deu (see 'beleg doctor')"

// Unread gives a line for each reason why pages were not read, with at most limit ranges of pages.
func Unread(r *budget.Reading, limit int) []string {
	wording := map[budget.UnreadKind]string{
		budget.Scanned: "scanned", budget.ScannedWithText: "scanned, and read from a text layer that may be faulty",
		budget.Pictured: "with a picture", budget.Illegible: "scanned, and not all legible",
		budget.Unanswered: "scanned, that a model did not read: it refused, was cut off or would have cost too much",
		budget.Garbled:    "with garbled text", budget.Damaged: "damaged", budget.LooseAmounts: "with unread amounts in a table",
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
		lines[i] = fmt.Sprintf("%s %s: %s", Count(len(pages[kind]), "page"), what, PageRanges(pages[kind], limit))
		if kind == budget.Scanned {
			lines[i] += "; " + NeedsTesseract
		}
		if kind == budget.Damaged {
			lines[i] += cause
		}
	}
	return lines
}
