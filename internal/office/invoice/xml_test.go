package invoice_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"beleg/internal/office/invoice"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/invoicetest"
)

func ubl(changes ...string) []byte {
	return []byte(strings.NewReplacer(changes...).Replace(invoicetest.UBL(0)))
}

func TestAnXRechnungIsHeldToItsOwnSums(t *testing.T) {
	const due, negative = "<b:PayableAmount>119", "Amount>-1"
	for name, c := range map[string]struct {
		xml        []byte
		want, held string
	}{
		"plain":       {ubl(), "invoice 119.00", ""},
		"UTF-16":      {must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(ubl("UTF-8", "UTF-16"))), "invoice 119.00", ""},
		"envelope":    {ubl("<Invoice ", "<StandardBusinessDocument><StandardBusinessDocumentHeader/><Invoice ", "</Invoice>", "</Invoice></StandardBusinessDocument>"), "invoice 119.00", ""},
		"credit note": {ubl("Invoice", "CreditNote", ">380<", ">381<"), "credit_note 119.00", ""},
		"code 502":    {ubl(">380<", ">502<"), "credit_note 119.00", ""},
		"negative":    {ubl("Amount>1", negative, `"EUR">1`, `"EUR">-1`), "invoice -119.00", ""},
		"twice minus": {ubl("Amount>1", negative, `"EUR">1`, `"EUR">-1`, ">380<", ">381<"), "credit_note 119.00", "would be a debit"},
		"an offer":    {ubl(">380<", ">310<"), "invoice 119.00", "type code"},
		"prepaid":     {ubl(due, "<b:PrepaidAmount>19.01</b:PrepaidAmount><b:PayableRoundingAmount>0.01</b:PayableRoundingAmount><b:PayableAmount>100"), "invoice 119.00", ""},
		"due":         {ubl(due, "<b:PayableAmount>191"), "invoice 119.00", "the amount due is 191.00"},
		"line":        {ubl("LineExtensionAmount>100", "LineExtensionAmount>90"), "invoice 119.00", "add up to 90.00"},
		"rate":        {ubl("Percent>19", "Percent>7"), "invoice 119.00", "7 % of 100.00"},
		"IBAN":        {ubl("202051", "202052"), "invoice 119.00", "check digits"},
		"currency":    {ubl("<b:TaxInclusiveAmount>", `<b:TaxInclusiveAmount currencyID="USD">`), "invoice 119.00", "in USD"},
		"no total":    {ubl("TaxInclusiveAmount", "Other"), "invoice ", "total: it was not found"},
	} {
		d := must(invoice.ReadXML(c.xml, nil))
		held := strings.Join(d.Objections(), "; ")
		if got := d.Kind + " " + d.Fields[invoice.Total].Value; got != c.want || (held == "") != (c.held == "") || !strings.Contains(held, c.held) {
			t.Errorf("%s: %s, held for %q", name, got, held)
		}
	}
	if got := bookkeeping(must(invoice.ReadXML(ubl(), nil)).Result); got != "Beispiel Bürobedarf GmbH | DE136695976 | 2026-04-01 | 2@2026-03-12 | 19:100.00:19.00" {
		t.Errorf("got %s", got)
	}
}

func TestAnEntityIsNotExpanded(t *testing.T) {
	if _, err := invoice.ParseXML(ubl("<Invoice ", `<!DOCTYPE Invoice [<!ENTITY x "y">]><Invoice `, "Papier", "&x;")); err == nil || errors.Is(err, invoice.ErrForeignXML) {
		t.Errorf("got %v", err)
	}
}

func TestUBLIsHeldAgainstItsPage(t *testing.T) {
	for want, xml := range map[string][]byte{"": ubl(), "but page 1 prints 119,00": []byte(strings.Replace(invoicetest.UBL(1), "00001", "00000", 1)), "the page asks for it": ubl(">380<", ">381<")} {
		held := strings.Join(read(t, invoicetest.Invoice(0), pdf.Attachment{Name: "x.xml", Content: xml}).Objections(), "; ")
		if (held == "") != (want == "") || !strings.Contains(held, want) {
			t.Errorf("held for %q, want %q", held, want)
		}
	}
}

func TestALinesSellerIsNotTheInvoices(t *testing.T) {
	content := strings.NewReplacer(
		"<LineMonetarySummation>", "<SpecifiedLineTradeAgreement><ItemSellerTradeParty><Name>Fremd</Name></ItemSellerTradeParty></SpecifiedLineTradeAgreement><LineMonetarySummation>",
		"<ApplicableHeaderTradeSettlement>", "<ApplicableHeaderTradeAgreement><SellerTradeParty><Name>Eigen</Name></SellerTradeParty></ApplicableHeaderTradeAgreement><ApplicableHeaderTradeSettlement>",
	).Replace(string(xmlOf("1", "100", "100", "19", "119").Content))
	if got := must(invoice.ParseXML([]byte(content))).Fields[invoice.Seller].Value; got != "Eigen" {
		t.Errorf("got %q", got)
	}
}

func TestWhatAPersonTypesIsReadOneWayOrRefused(t *testing.T) {
	for typed, want := range map[string]string{
		"total=1.190,00 €": "1190.00", "total=1,190.5": "1190.50", "total=−119": "-119.00", "total=1 190,00": "1190.00", "total=0,5": "0.50",
		"total=1.190": "", "total=1.190.00": "", "total=11,9,0": "", "total=zehn": "",
		"date=1.3.2026": "2026-03-01", "date=2026-03-01": "2026-03-01", "date=03/04/2026": "", "date=31.02.2026": "",
		"iban=de02 1203": "DE021203", "currency=€": "EUR", "currency=Taler": "", "skonto_percent=2,5 %": "2.5",
	} {
		name, value, _ := strings.Cut(typed, "=")
		if got, err := invoice.Typed(name, value); got != want || (err == nil) != (want != "") {
			t.Errorf("%s gives %q, %v", typed, got, err)
		}
	}
}
