package invoice

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// element is any piece of XML. The versions of the Cross Industry Invoice differ in their wrappers, and agree in the names within.
type element struct {
	XMLName  xml.Name
	Currency string    `xml:"currencyID,attr"`
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

// all lists the nearest descendants whose name ends in a suffix.
func (e element) all(suffix string) (found []element) {
	for _, child := range e.Children {
		if strings.HasSuffix(child.XMLName.Local, suffix) {
			found = append(found, child)
		} else {
			found = append(found, child.all(suffix)...)
		}
	}
	return found
}

// first follows suffixes through descendants. What is not there is an empty element.
func (e element) first(suffixes ...string) element {
	for _, suffix := range suffixes {
		e = append(e.all(suffix), element{})[0]
	}
	return e
}

func (e element) child(name string) element {
	if i := slices.IndexFunc(e.Children, func(c element) bool { return c.XMLName.Local == name }); i >= 0 {
		return e.Children[i]
	}
	return element{}
}

func (e element) value() string { return strings.TrimSpace(e.Text) }

func (e element) field(value string) form.Field {
	return form.Field{Value: value, Status: form.Unchecked, Source: "xml", Path: e.XMLName.Local}
}

var decimalPattern = patternOf(`^([-+]?\d{0,13})(?:\.(\d{0,2})0*)?$`)

// cents reads a decimal that has no fraction of a cent.
func (e element) cents() (amount.Cents, bool) {
	m := decimalPattern().FindStringSubmatch(e.value())
	if m == nil || !form.HasDigits(m[0]) {
		return 0, false
	}
	cents, err := strconv.ParseInt(m[1]+(m[2] + "00")[:2], 10, 64)
	return amount.Cents(cents), err == nil
}

// Embedded is an invoice or order as its XML states it.
type Embedded struct {
	Kind string
	form.Result
}

// ErrForeignXML is XML of another purpose.
var ErrForeignXML = errors.New("it is no ZUGFeRD, Factur-X or Order-X")

// ParseXML reads ZUGFeRD 1 and 2, Factur-X and Order-X, and checks their sums.
func ParseXML(content []byte) (Embedded, error) {
	var root element
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = charset.NewReaderLabel
	err := decoder.Decode(&root)
	if name := root.XMLName.Local; !strings.HasPrefix(name, "CrossIndustry") && !strings.HasPrefix(name, "SCRDMCCBDACIO") && (err == nil || name != "") {
		return Embedded{}, ErrForeignXML
	}
	if err != nil {
		return Embedded{}, err
	}
	head := root.first("ExchangedDocument")
	x := Embedded{Invoice, form.NewResult()}
	switch head.child("TypeCode").value() { // UNTDID 1001
	case "81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "532":
		x.Kind = CreditNote
	case "220", "230", "231":
		x.Kind = Order
	}
	put := func(name string, e element, value string) {
		if value != "" {
			x.Fields[name] = e.field(value)
		}
	}
	var settlement element
	for _, e := range root.first("TradeTransaction").Children {
		if strings.HasSuffix(e.XMLName.Local, "TradeSettlement") {
			settlement = e
		}
	}
	currency := settlement.child("InvoiceCurrencyCode")
	if x.Kind == Order {
		currency = settlement.child("OrderCurrencyCode")
	}
	for name, e := range map[string]element{
		Number: head.child("ID"), Currency: currency,
		"seller": root.first("SellerTradeParty").child("Name"), "buyer": root.first("BuyerTradeParty").child("Name"),
	} {
		put(name, e, e.value())
	}
	iban := settlement.first("PayeePartyCreditorFinancialAccount", "IBANID")
	put(IBAN, iban, compact(iban.value()))
	issued := head.child("IssueDateTime")
	digits := strings.ReplaceAll(cmp.Or(issued.first("DateTimeString").value(), issued.value()), "-", "")
	if date, err := time.Parse("20060102", digits[:min(len(digits), len("20060102"))]); err == nil {
		put(Date, issued, date.Format(time.DateOnly))
	}
	x.readSums(settlement.first("MonetarySummation"), root.all("IncludedSupplyChainTradeLineItem"))
	return x, nil
}

func (x *Embedded) readSums(sums element, items []element) {
	var tax element
	for _, e := range sums.all("TaxTotalAmount") { // It is given again in the currency of the books.
		if tax.Text == "" || e.Currency == x.Fields[Currency].Value {
			tax = e
		}
	}
	cents := map[string]amount.Cents{}
	for name, e := range map[string]element{Net: sums.child("TaxBasisTotalAmount"), Tax: tax, Total: sums.child("GrandTotalAmount"), "amount_due": sums.child("DuePayableAmount")} {
		if c, ok := e.cents(); ok {
			cents[name], x.Fields[name] = c, e.field(c.String())
		} else if e.value() != "" {
			x.Findings = append(x.Findings, form.Finding{Field: name, Message: fmt.Sprintf("the XML gives %q, which is no amount in cents", e.value())})
		}
	}
	if x.Fields[Net].Value != "" && x.Fields[Tax].Value != "" && x.Fields[Total].Value != "" {
		if got := cents[Net] + cents[Tax]; got == cents[Total] {
			mark(&x.Result, form.Verified, Net, Tax, Total)
		} else {
			fail(&x.Result, fmt.Sprintf("in the XML, net %s and tax %s add up to %s, but the total is %s", cents[Net], cents[Tax], got, cents[Total]), Total, Net, Tax)
		}
	}
	x.readItems(sums, items, cents[Net])
}

func (x *Embedded) readItems(sums element, items []element, net amount.Cents) {
	var added amount.Cents
	var rows []form.Row
	for _, item := range items {
		e := item.first("MonetarySummation").child("LineTotalAmount")
		c, ok := e.cents()
		if reason := item.first("LineStatusReasonCode").value(); !ok || reason == "GROUP" || reason == "INFORMATION" {
			continue // A group repeats the sum of its lines.
		}
		row := form.Row{"amount": e.field(c.String())}
		for column, e := range map[string]element{"description": item.first("SpecifiedTradeProduct").child("Name"), "quantity": item.first("BilledQuantity")} {
			if e.value() != "" {
				row[column] = e.field(e.value())
			}
		}
		added, rows = added+c, append(rows, row)
	}
	if len(rows) == 0 {
		return
	}
	x.Tables[Lines] = rows
	if x.Fields[Net].Value == "" {
		return
	}
	charges, _ := sums.child("ChargeTotalAmount").cents() // What is left out is nothing.
	allowances, _ := sums.child("AllowanceTotalAmount").cents()
	status := form.Verified
	if got := added + charges - allowances; got != net {
		status = form.Mismatch
		fail(&x.Result, fmt.Sprintf("in the XML, lines, charges and allowances add up to %s, but net is %s", got, net), Net, Total)
	}
	for _, row := range rows {
		row["amount"] = withStatus(row["amount"], status)
	}
}
