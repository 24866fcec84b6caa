package invoice

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// statement is where a syntax has the terms of EN 16931.
type statement struct {
	// code is the document's type. credit is set where the syntax itself says that it is a credit note.
	code   string
	credit bool
	// texts, days and amounts are by the names of their fields.
	texts, days, amounts map[string]element
	// taxTotals may give the tax again in the currency of the books.
	taxTotals []element
	taxes     []statedTax
	lines     []statedLine
	lineTotal element
	// adjustment is charges less allowances, and thirdParties what is collected for others on top of the total.
	adjustment, thirdParties amount.Cents
	// minimal is set on a profile that has no place for a prepayment.
	minimal                       bool
	accounts, terms, notes, files []element
	skontoPercent, skontoDays     element
	sellerAddress, buyerAddress   element
}

type statedTax struct{ rate, net, tax element }

type statedLine struct {
	description, quantity, price, amount element
	// part is set if its amount is within that of another line.
	part bool
}

func (s statement) inOtherCurrency(e element) bool {
	own, other := s.texts[Currency].value(), e.attribute("currencyID")
	return own != "" && other != "" && own != other
}

// The codes of UNTDID 1001, as rule BR-CL-01 of EN 16931 and Order-X allow them.
var (
	creditCodes  = strings.Fields("81 83 261 262 296 308 381 396 420 458 502 503 532")
	invoiceCodes = strings.Fields(`71 80 82 84 102 130 202 203 204 211 218 219 295 325 326 331 380 382 383 384 385 386 387 388 389 390
		393 394 395 456 457 471 472 473 500 501 527 553 575 623 633 751 780 817 870 875 876 877 935`)
	orderCodes = strings.Fields("220 230 231")
)

const proFormaCode, selfBilledCode = "325", "389"

// Embedded is an invoice or order as its XML states it.
type Embedded struct {
	Kind string
	form.Result
	code string
}

// ErrForeignXML is XML of another purpose.
var ErrForeignXML = errors.New("it is no XRechnung, ZUGFeRD, Factur-X or Order-X")

// ParseXML reads an invoice in UBL or CII, or an order in Order-X, and checks its sums.
func ParseXML(content []byte) (Embedded, error) {
	root, err := parseTree(content)
	if err != nil {
		return Embedded{}, err
	}
	return syntaxes[root.XMLName.Local](root).read()
}

func (s statement) read() (Embedded, error) {
	x := Embedded{Invoice, form.NewResult(), s.code}
	for name, e := range s.texts {
		x.put(name, e, e.value())
	}
	x.put(VATID, s.texts[VATID], compact(s.texts[VATID].value()))
	for name, e := range s.days {
		x.put(name, e, e.day())
	}
	if i := slices.IndexFunc(s.accounts, func(e element) bool { return ibanStart.MatchString(compact(e.value())) }); i >= 0 {
		x.put(IBAN, s.accounts[i], compact(s.accounts[i].value()))
	}
	x.readAmounts(s)
	if x.Fields[Number].Value == "" && x.Fields[Total].Value == "" {
		return Embedded{}, ErrForeignXML // Other formats have a root of the same name.
	}
	x.readKind(s)
	x.readTaxes(s)
	x.readLines(s)
	x.readTerms(s)
	if s.thirdParties != 0 {
		x.put(ThirdParties, element{}, s.thirdParties.String())
	}
	if total, due := s.amounts[Total].cents(), s.amounts[AmountDue]; s.minimal && due.value() != "" && due.cents() >= 0 && due.cents() < total {
		x.put(Prepaid, due, (total - due.cents()).String())
		x.Notes = append(x.Notes, "The XML has no place for a prepayment; it is taken to be the total less the amount due.")
	}
	checkSums(&x.Result, "in the XML, ")
	if x.Kind == CreditNote && s.amounts[Total].cents() < 0 {
		flipSigns(&x.Result)
		hold(&x.Result, ruleSign, Total, "the XML is a credit note with a negative total, which by EN 16931 would be a debit; it is taken for a credit")
	}
	return x, nil
}

func (x *Embedded) put(name string, e element, value string) {
	if value != "" {
		x.Fields[name] = e.field(value)
	}
}

func (x *Embedded) readKind(s statement) {
	switch {
	case slices.Contains(creditCodes, s.code), s.credit && s.code == "":
		x.Kind = CreditNote
	case s.credit:
		x.Kind = CreditNote
		hold(&x.Result, ruleKind, "xml", fmt.Sprintf("the XML is a credit note, but its type code %.10s is not that of one", s.code))
	case slices.Contains(orderCodes, s.code):
		x.Kind = Order
	case s.code == proFormaCode:
		hold(&x.Result, ruleKind, "xml", proForma)
	case !slices.Contains(invoiceCodes, s.code):
		hold(&x.Result, ruleKind, "xml", fmt.Sprintf("the type code %.10q is not that of an invoice or a credit note", s.code))
	}
}

func (x *Embedded) readAmounts(s statement) {
	if i := slices.IndexFunc(s.taxTotals, func(e element) bool { return !s.inOtherCurrency(e) }); i >= 0 {
		s.amounts[Tax] = s.taxTotals[i]
	}
	for _, name := range amountFields {
		e := s.amounts[name]
		if c, ok := Cents(e.value()); ok {
			x.put(name, e, c.String())
		} else if e.value() != "" {
			hold(&x.Result, ruleXML, name, fmt.Sprintf("the XML gives %.40q, which is no amount in cents", e.value()))
		}
		if s.inOtherCurrency(e) {
			fail(&x.Result, ruleXML, fmt.Sprintf("the XML gives it in %.10s, but the invoice in %.10s", e.attribute("currencyID"), s.texts[Currency].value()), name)
		}
	}
}

func (x *Embedded) readTaxes(s statement) {
	for _, t := range s.taxes {
		row := form.Row{Tax: t.tax.field(t.tax.cents().String())}
		if t.net.value() != "" {
			row[Net] = t.net.field(t.net.cents().String())
		}
		if rate, ok := Cents(t.rate.value()); ok {
			row[Rate] = t.rate.field(percent(rate))
			// BR-CO-17 allows a whole unit, for tax that was rounded line by line.
			if want := share(t.net.cents(), rate); t.net.value() != "" && (want-t.tax.cents()).Abs() > amount.Euro {
				fail(&x.Result, ruleXML, fmt.Sprintf("in the XML, %s %% of %s is %s, but its tax is %s", percent(rate), t.net.cents(), want, t.tax.cents()), Tax)
			}
		}
		x.Tables[Taxes] = append(x.Tables[Taxes], row)
	}
	if _, given := centsIn(x.Fields, Tax); given && len(s.taxes) > 0 {
		x.checkColumn(Taxes, Tax, 0, Tax, "the taxes by rate")
	}
}

func (x *Embedded) readLines(s statement) {
	for _, line := range s.lines {
		if line.amount.value() == "" || line.part {
			continue
		}
		c, ok := Cents(line.amount.value())
		if !ok {
			hold(&x.Result, ruleXML, Lines, fmt.Sprintf("the XML gives %.40q, which is no amount in cents", line.amount.value()))
		}
		row := form.Row{"amount": line.amount.field(c.String())}
		for column, e := range map[string]element{"description": line.description, "quantity": line.quantity} {
			if e.value() != "" {
				row[column] = e.field(e.value())
			}
		}
		x.Tables[Lines] = append(x.Tables[Lines], row)
	}
	net, given := centsIn(x.Fields, Net)
	switch got := s.lineTotal.cents() + s.adjustment; {
	case !given:
	case len(x.Tables[Lines]) > 0 && !x.checkColumn(Lines, "amount", s.adjustment, Net, "lines, charges and allowances"):
	case s.lineTotal.value() != "" && got != net:
		fail(&x.Result, ruleLines, fmt.Sprintf("in the XML, the sum of the lines, charges and allowances add up to %s, but net is %s", got, net), Net, Total)
	}
}

// checkColumn reports whether a table's column and an extra amount add up to a field.
func (x *Embedded) checkColumn(table, column string, extra amount.Cents, field, terms string) bool {
	want, _ := centsIn(x.Fields, field)
	got, status := columnSum(x.Tables[table], column)+extra, form.Verified
	if got != want {
		status = form.Mismatch
		fail(&x.Result, ruleLines, fmt.Sprintf("in the XML, %s add up to %s, but %s is %s", terms, got, field, want), field, Total)
	}
	for _, row := range x.Tables[table] {
		row[column] = withStatus(row[column], status)
	}
	return got == want
}

// codedSkonto is how XRechnung writes a Skonto into the terms of payment.
var codedSkonto = patternOf(`#SKONTO#TAGE=(\d+)#PROZENT=([\d.]+)#(?:BASISBETRAG=[-\d.]+#)?`)

// readTerms fills in from the words of the terms what no element gives.
func (x *Embedded) readTerms(s statement) {
	const sentence = "$2 % Skonto in $1 days\n"
	var cells [][]*form.Cell
	add := func(text string) {
		for line := range strings.Lines(text) {
			cells = append(cells, []*form.Cell{{Text: strings.TrimSpace(line), Key: form.Fold(line)}})
		}
	}
	if s.skontoPercent.value() != "" {
		add(strings.NewReplacer("$1", s.skontoDays.value(), "$2", s.skontoPercent.value()).Replace(sentence))
	}
	for _, e := range s.terms {
		add(codedSkonto().ReplaceAllString(e.value(), sentence))
	}
	for name, t := range readTerms(cells, x.Fields[Date].Value) {
		if x.Fields[name].Value == "" {
			x.Fields[name] = form.Field{Value: t.value, Status: form.Unchecked, Source: t.source("xml")}
		}
	}
}
