package invoice

import (
	"fmt"
	"slices"

	"beleg/internal/office/form"
)

// The rules by which an invoice waits for a person.
const (
	ruleSum     form.Rule = "sum"
	ruleLines   form.Rule = "lines"
	ruleXML     form.Rule = "xml"
	rulePage    form.Rule = "page"
	ruleIBAN    form.Rule = "iban"
	ruleMissing form.Rule = "missing"
	ruleDoubt   form.Rule = "doubt"
	ruleSign    form.Rule = "sign"
	ruleKind    form.Rule = "kind"
)

var givenBack = phrasesOf(`ihren gunsten|guthaben|gutschrift|erstatt|\bhaben$|in your favou?r|refund|\bcredit (?:total|amount|due|balance)|total credit|votre faveur|rembours|a votre credit|te ontvangen|uw voordeel|tegoed`)

// ReminderReason says why a reminder waits.
const ReminderReason = "it is a reminder, and the invoice that it cites must not be paid twice"

// hold records a finding that a person must see, though no field contradicts another.
func hold(r *form.Result, rule form.Rule, field, message string) {
	if f := (form.Finding{Field: field, Message: message, Rule: rule}); !slices.Contains(r.Findings, f) {
		r.Findings = append(r.Findings, f)
	}
}

// holdForHead keeps back what its heading says is no bill.
func holdForHead(r *form.Result, h Head) {
	switch {
	case h.Foreign.Reminder:
		hold(r, ruleKind, "kind", ReminderReason)
	case h.Foreign.Prominent:
		hold(r, ruleKind, "kind", fmt.Sprintf("it is headed %.60q, as no invoice is", h.Foreign.Cell.Text))
	case h.void != "":
		hold(r, ruleKind, "kind", fmt.Sprintf("it is marked %q", h.void))
	case h.second != "":
		hold(r, ruleKind, "kind", fmt.Sprintf("its pages also hold %.60q", h.second))
	case h.proForma:
		hold(r, ruleKind, "kind", proForma)
	}
}

// holdForTotal keeps back a total that was read from the pages, and may be another figure than the one that is owed.
func holdForTotal(r *form.Result, h Head, t totals, figures []figure) {
	at := t.gross.Cell.Line.Page
	switch {
	case t.status == form.Mismatch:
	case t.gross.Garbled:
		hold(r, ruleDoubt, Total, "a character beside it cannot be read, and may be its sign or a digit")
	case t.unfounded:
		hold(r, ruleMissing, Total, fmt.Sprintf("nothing is called the total; %s is only a guess", t.gross.Cents))
	case t.contested:
		hold(r, ruleDoubt, Total, fmt.Sprintf("another amount on the pages may as well be the total as %s", t.gross.Cents))
	case t.status != form.Verified && !t.rest && unsupported(*t.gross, figures):
		hold(r, ruleSum, Total, fmt.Sprintf("the amounts and taxes on the pages do not add up to %s", t.gross.Cents))
	case offRate(figures, t) != "":
		hold(r, ruleSum, Tax, offRate(figures, t))
	case h.Kind == Invoice && t.gross.Cents > 0 && givenBack.MatchString(keyOf(t.gross.Cell.Line.Cells)):
		hold(r, ruleSign, Total, "its label says that it is given back, but it has no minus; relabel it as credit_note if it is")
	case h.Kind == Invoice && h.amends && t.gross.Cents > 0:
		hold(r, ruleSign, Total, "it cancels or corrects an invoice, and has no minus; relabel it as credit_note if the amount is given back")
	case isUnsignedRed(*t.gross) && h.Kind != CreditNote:
		hold(r, ruleSign, Total, "it is printed in red, which may stand for a minus; relabel it as credit_note if the amount is given back")
	case at.Kind != "" && t.status != form.Verified && columnSum(r.Tables[Lines], "amount") != t.gross.Cents && len(r.Tables[Taxes]) == 0:
		hold(r, ruleDoubt, Total, "it was read from a picture, and no sum confirms its digits")
	}
}

// As makes a document one of the kind that a classifier or a person has given it, with the signs of that kind.
func (d Document) As(kind string) Document {
	total, _ := centsIn(d.Fields, Total)
	switch {
	case kind == CreditNote && d.Kind != CreditNote:
		if d.Findings = slices.DeleteFunc(d.Findings, func(f form.Finding) bool { return f.Rule == ruleSign }); total < 0 {
			flipSigns(&d.Result)
		}
	case kind == Invoice && d.Kind == CreditNote:
		flipSigns(&d.Result)
		hold(&d.Result, ruleSign, Total, "it is filed as an invoice but reads as a credit note, so its amounts are given as negative")
	case kind == Invoice && d.Kind == Order:
		hold(&d.Result, ruleKind, "kind", "it is filed as an invoice but reads as an order")
	}
	d.Kind = kind
	return d
}
