package describe

import (
	"cmp"
	"fmt"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/summary"
)

// Share says how much was read, as in "4.440 of 12.000 amounts in tables (37 %)".
// Where only proof is lacking, it adds how many are not verified.
func Share(a summary.Account) string { return share(a, "") }

// share sets a verb after the amounts.
func share(a summary.Account, verb string) string {
	if a.Amounts() == 0 {
		return "no amounts in tables"
	}
	read := fmt.Sprintf("%s of %s in tables (%d %%)", Grouped(a.Read()), Count(a.Amounts(), "amount"), a.Percent())
	if a.Unproven() == 0 {
		return read + verb
	}
	if a.Tally.Unread == 0 {
		read = "all " + Count(a.Amounts(), "amount") + " in tables"
	}
	return fmt.Sprintf("%s%s, but at least %s are not verified", read, verb, Grouped(a.Unproven()))
}

// Reason says why the reader failed on the forms of a loss.
func Reason(l summary.Loss) string {
	if l.Amounts == 0 {
		return l.Cause
	}
	whose := "its"
	if len(l.Forms) > 1 {
		whose = "their"
	}
	return fmt.Sprintf("%s of %s %s amounts %s", Grouped(l.Lost), whose, Grouped(l.Amounts), l.Cause)
}

// lossFacts has one for each of the first limit reasons why the reader failed on forms, and one for the lost pages.
func lossFacts(a summary.Account, limit int) []Fact {
	var facts []Fact
	losses, further := a.Losses(), len(a.FailedForms)
	for _, l := range losses[:min(limit, len(losses))] {
		name := "Missing"
		if l.LacksProof() {
			name = "Unproven"
		}
		facts = append(facts, Fact{name, fmt.Sprintf("%s %s: %s", formsAre(l.Forms, limit), l.Fault, Reason(l))})
		further -= len(l.Forms)
	}
	if further > 0 {
		facts = append(facts, Fact{"Also", "the reader failed on " + Count(further, "further form")})
	}
	if len(a.LostPages) > 0 {
		facts = append(facts, Fact{"Missing", onPages(a.LostPages, limit) + " gave no text, and may hold a plan"})
	}
	return facts
}

// formsAre starts a sentence about forms, and names the first limit of them.
func formsAre(forms []summary.Form, limit int) string {
	var names []string
	for _, f := range forms[:min(limit, len(forms))] {
		names = append(names, fmt.Sprintf("%s (%s, %s)", f.ID, f.Statement, onPages(f.Pages, limit)))
	}
	if len(forms) == 1 {
		return "form " + names[0] + " is"
	}
	if len(forms) > limit {
		names = append(names, fmt.Sprint(len(forms)-limit, " more"))
	}
	last := len(names) - 1
	return "forms " + strings.Join(names[:last], ", ") + " and " + names[last] + " are"
}

// PartlyRead says in one line why a document is only partly read, and what to do. It is empty for one that is whole.
func PartlyRead(a summary.Account) string {
	if !a.PartlyRead {
		return ""
	}
	var parts []string
	opening := "only partly read: "
	if a.Unproven() > 0 {
		opening, parts = "partly read for lack of proof: ", []string{share(a, " were read")}
	} else if a.Amounts() > 0 {
		parts = []string{Share(a)}
	}
	for _, loss := range lossFacts(a, ScreenItems) {
		parts = append(parts, loss.Text)
	}
	next := "'beleg read FILE' says why"
	if len(a.FailedForms) > 0 {
		next = fmt.Sprintf("see 'beleg layout FILE --page %d'", a.FailedForms[0].Pages[0])
	}
	return opening + strings.Join(append(parts, next), "; ")
}

// AccountFacts are what the text and the page say first. limit bounds the forms and the ranges of pages.
func AccountFacts(r *budget.Reading, limit int) []Fact {
	a := summary.AccountOf(r)
	facts := append(shareFacts(a), lossFacts(a, limit)...)
	for _, unread := range Unread(r, limit) {
		facts = append(facts, Fact{"Not read", unread})
	}
	return facts
}

func shareFacts(a summary.Account) []Fact {
	if a.PartlyRead && a.Unproven() == 0 {
		return []Fact{{"Partly read", Share(a)}}
	}
	return []Fact{{"Read", Share(a)}}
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
		if kind == budget.Scanned || kind == budget.Garbled {
			lines[i] += "; " + NeedsTesseract
		}
		if kind == budget.Damaged {
			lines[i] += cause
		}
	}
	return lines
}
