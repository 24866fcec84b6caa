// Package invoice reads invoices, credit notes and orders, from their embedded XML or their pages, and proves their totals.
package invoice

import (
	"errors"
	"fmt"
	"slices"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/pdf"
)

// Version rises whenever the same document may give another result.
const Version = 6

// The names of the fields, and of the table of items.
const (
	Number   = "invoice_number"
	Date     = "date"
	Total    = "total"
	Currency = "currency"
	Net      = "net"
	Tax      = "tax"
	IBAN     = "iban"
	Lines    = "lines"
)

// Document is one as read. Its Kind is empty if nothing says that it is an invoice, a credit note or an order.
type Document struct {
	Kind string `json:"kind"`
	form.Result
}

// Read takes the values from the first attachment that has them and holds them against the pages, or else reads the pages.
func Read(text form.Text, attachments []pdf.Attachment) Document {
	printed := readPages(text)
	d := printed
	for _, a := range attachments {
		x, err := ParseXML(a.Content)
		if err == nil {
			d = compare(x, printed, text)
			break
		}
		if !errors.Is(err, ErrForeignXML) {
			d.Findings = append(d.Findings, form.Finding{Field: "xml", Message: fmt.Sprintf("the attachment %s cannot be read: %v", a.Name, err)})
		}
	}
	if iban, ok := d.Fields[IBAN]; ok && !ValidIBAN(iban.Value) {
		fail(&d.Result, "the check digits of "+iban.Value+" do not hold", IBAN)
	} else {
		mark(&d.Result, form.Verified, IBAN)
	}
	for _, name := range []string{Number, Date, Total, Currency} {
		if _, ok := d.Fields[name]; !ok {
			d.Fields[name] = form.Field{Status: form.Unchecked, Source: "page"}
			d.Findings = append(d.Findings, form.Finding{Field: name, Message: "it was not found"})
		}
	}
	return d
}

// mark gives fields a status. A mismatch stays.
func mark(r *form.Result, status form.Status, names ...string) {
	for _, name := range names {
		if f, ok := r.Fields[name]; ok && f.Status != form.Mismatch {
			r.Fields[name] = withStatus(f, status)
		}
	}
}

// fail records a finding about the first of the fields that it touches.
func fail(r *form.Result, message string, names ...string) {
	r.Findings = append(r.Findings, form.Finding{Field: names[0], Message: message})
	mark(r, form.Mismatch, names...)
}

// HasTotal reports whether a text states one.
func HasTotal(text form.Text) bool {
	figures := figuresOf(text)
	return slices.ContainsFunc(figures, func(f figure) bool { return !f.Round && (f.role > roleSum || f.role == roleSum && f.beside) }) ||
		slices.ContainsFunc(figures, func(f figure) bool { return f.role == roleTax && f.beside }) && unlabelled(figures) != nil
}

func readPages(text form.Text) Document {
	head := ReadHead(text)
	d := Document{head.Kind, form.NewResult()}
	for name, f := range map[string]form.Field{Number: head.Number, Date: head.Date} {
		if f.Value != "" {
			d.Fields[name] = f
		}
	}
	if head.Number.Value == "" && head.Kind != "" {
		if s, ok := guessNumber(text); ok {
			d.Fields[Number] = s.Field(s.String())
			d.Notes = append(d.Notes, "No known label marks the number; "+s.String()+" may be another reference.")
		}
	}
	if head.Doubt != "" {
		d.Notes = append(d.Notes, head.Doubt)
	}
	if ibans := ibansOf(text); len(ibans) > 0 {
		d.Fields[IBAN] = ibans[0]
	}
	figures := figuresOf(text)
	t := readTotals(figures)
	if t.status == form.Verified && t.introduced(text, figures) {
		t.status = form.Unchecked
	}
	if t.gross == nil && head.Titled {
		t.gross = largest(figures)
	}
	if f := readCurrency(text, t.gross); f.Value != "" {
		if d.Fields[Currency] = f; f.Source == sourceCountry {
			d.Notes = append(d.Notes, fmt.Sprintf("The pages do not name the currency; %s is assumed from %q.", f.Value, f.Printed))
		}
	}
	if t.gross == nil {
		return d
	}
	if t.guessed {
		d.Notes = append(d.Notes, "No known label marks the total; it was chosen by its place.")
	}
	if t.rest {
		d.Notes = append(d.Notes, "The total is what is left to pay; the amount before the payments was not found.")
	}
	// EN 16931 gives a credit note's amounts as positive, since its kind already says whose they are.
	sign := amount.Cents(1)
	if d.Kind == CreditNote && t.gross.Cents < 0 {
		sign = -1
	}
	if t.gross.Cents < 0 && !head.Titled && t.status == form.Verified { // The sign depends on the kind, which no title gives.
		t.status = form.Unchecked
	}
	for name, terms := range map[string][]figure{Total: {*t.gross}, Net: t.net, Tax: t.tax} {
		if len(terms) == 1 {
			d.Fields[name] = withStatus(terms[0].Field((sign * terms[0].Cents).String()), t.status)
		}
	}
	if t.finding != "" {
		fail(&d.Result, t.finding, Total)
	}
	rows, finding := readLines(figures)
	if len(rows) > 0 {
		d.Tables[Lines] = rows
	} else {
		d.Notes = append(d.Notes, "No column of lines was found that adds up to a sum.")
	}
	if finding != "" {
		fail(&d.Result, finding, Net, Total)
	}
	return d
}
