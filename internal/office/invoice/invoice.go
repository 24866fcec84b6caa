// Package invoice reads invoices, credit notes and orders, from their embedded XML or their pages, and proves their totals.
package invoice

import (
	"errors"
	"fmt"
	"slices"

	"beleg/internal/office/form"
	"beleg/internal/paper/pdf"
)

// Version rises whenever the same document may give another result.
const Version = 8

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

	Seller         = "seller"
	VATID          = "vat_id"
	Buyer          = "buyer"
	BuyerReference = "buyer_reference"
	DueDate        = "due_date"
	SkontoPercent  = "skonto_percent"
	SkontoDate     = "skonto_date"
	SkontoAmount   = "skonto_amount"
	AmountDue      = "amount_due"
	Prepaid        = "prepaid"
	Rounding       = "rounding"
	ThirdParties   = "third_parties"
	// Taxes is the table with the columns Rate, Net and Tax.
	Taxes = "taxes"
	Rate  = "rate"
)

// Document is one as read. Its Kind is empty if nothing says that it is an invoice, a credit note or an order.
type Document struct {
	Kind string `json:"kind"`
	form.Result
}

// Read takes the values from the first attachment that has them and holds them against the pages, or else reads the pages.
func Read(text form.Text, attachments []pdf.Attachment) Document {
	head := ReadHead(text)
	d := readPages(text, head)
	var first *Embedded
	var faults []string
	for _, a := range attachments {
		switch x, err := ParseXML(a.Content); {
		case errors.Is(err, ErrForeignXML):
		case err != nil:
			faults = append(faults, fmt.Sprintf("the attachment %s cannot be read: %v", a.Name, err))
		case first == nil:
			first = &x
		case x.Kind != Order && (x.Fields[Number].Value != first.Fields[Number].Value || x.Fields[Total].Value != first.Fields[Total].Value):
			faults = append(faults, fmt.Sprintf("the attachment %s is a second invoice, %s over %s", a.Name, x.Fields[Number].Value, x.Fields[Total].Value))
		}
	}
	if first != nil {
		d = compare(*first, d, head, text)
	}
	for _, fault := range faults {
		hold(&d.Result, ruleXML, "xml", fault)
	}
	holdForHead(&d.Result, head)
	checkIBAN(&d.Result)
	requireFields(&d.Result)
	return d
}

// ReadXML reads an invoice that has come without pages. Those of its [Render] only give the fields a place, and prove nothing.
func ReadXML(content []byte, rendered form.Text) (Document, error) {
	x, err := ParseXML(content)
	if err != nil {
		return Document{}, err
	}
	for name, f := range x.Fields {
		if at, shown := locateRendered(rendered, name); shown {
			x.Fields[name] = at.Place(f)
		}
	}
	checkIBAN(&x.Result)
	requireFields(&x.Result)
	return Document{x.Kind, x.Result}, nil
}

func checkIBAN(r *form.Result) {
	if iban, ok := r.Fields[IBAN]; ok && !ValidIBAN(iban.Value) {
		fail(r, ruleIBAN, "the check digits of "+iban.Value+" do not hold", IBAN)
	} else {
		mark(r, form.Verified, IBAN)
	}
}

// requireFields names what each invoice has. Without its number and total it can neither be booked nor told from a repeat.
func requireFields(r *form.Result) {
	for _, name := range []string{Number, Date, Total, Currency} {
		if _, ok := r.Fields[name]; ok {
			continue
		}
		f := form.Finding{Field: name, Message: "it was not found"}
		if name == Number || name == Total {
			f.Rule = ruleMissing
		}
		r.Fields[name], r.Findings = form.Field{Status: form.Unchecked, Source: "page"}, append(r.Findings, f)
	}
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
func fail(r *form.Result, rule form.Rule, message string, names ...string) {
	hold(r, rule, names[0], message)
	mark(r, form.Mismatch, names...)
}

// HasTotal reports whether a text states one.
func HasTotal(text form.Text) bool {
	figures := figuresOf(text)
	return slices.ContainsFunc(figures, func(f figure) bool { return !f.Round && (f.role > roleSum || f.role == roleSum && f.beside) }) ||
		slices.ContainsFunc(figures, func(f figure) bool { return f.role == roleTax && f.beside }) && unlabelled(figures) != nil
}

func readPages(text form.Text, head Head) Document {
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
	if s, ok := findSeller(text); ok {
		d.Fields[Seller] = s.Field(s.String())
	}
	if f := findVATID(text); f.Value != "" {
		d.Fields[VATID] = f
	}
	figures := signByInk(figuresOf(text))
	t := readTotals(figures)
	if t.status == form.Verified && t.introduced(text, figures) {
		t.status, t.contested = form.Unchecked, true
	}
	if t.gross == nil && head.Titled {
		t.gross, t.unfounded = largest(figures), true
	}
	if t.unfounded && t.gross != nil && t.gross.role == roleNet && t.gross.beside { // Where no tax is charged, the net is the total.
		t.unfounded = !slices.ContainsFunc(text.Cells(), func(c *form.Cell) bool { return untaxed.MatchString(c.Key) })
	}
	if f := readCurrency(text, t.gross); f.Value != "" {
		if d.Fields[Currency] = f; f.Source == sourceCountry {
			d.Notes = append(d.Notes, fmt.Sprintf("The pages do not name the currency; %s is assumed from %q.", f.Value, f.Printed))
		}
	}
	if t.gross == nil {
		addTerms(&d.Result, text)
		return d
	}
	if t.guessed {
		d.Notes = append(d.Notes, "No known label marks the total; it was chosen by its place.")
	}
	if t.rest {
		d.Notes = append(d.Notes, "The total is what is left to pay; the amount before the payments was not found.")
	}

	if t.gross.Cents < 0 && !head.Titled && t.status == form.Verified { // The sign depends on the kind, which no title gives.
		t.status = form.Unchecked
	}
	if isUnsignedRed(*t.gross) && d.Kind != CreditNote && t.status == form.Verified {
		t.status = form.Unchecked
	}
	for name, terms := range map[string][]figure{Total: {*t.gross}, Net: t.net, Tax: t.tax} {
		if len(terms) == 1 {
			d.Fields[name] = withStatus(terms[0].Field(terms[0].Cents.String()), t.status)
		}
	}
	if t.finding != "" {
		fail(&d.Result, ruleSum, t.finding, Total)
	}
	rows, finding := readLines(figures)
	if len(rows) > 0 {
		d.Tables[Lines] = rows
	} else {
		d.Notes = append(d.Notes, "No column of lines was found that adds up to a sum.")
	}
	if finding != "" {
		fail(&d.Result, ruleLines, finding, Net, Total)
	}
	if rows := readTaxes(figures, t); rows != nil {
		d.Tables[Taxes] = rows
	}
	holdForTotal(&d.Result, head, t, figures)
	if d.Kind == CreditNote && t.gross.Cents < 0 {
		flipSigns(&d.Result)
	}
	addTerms(&d.Result, text)
	return d
}
