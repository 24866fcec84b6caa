package invoice_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/testenv"
)

func hasFinding(r form.Result, field, words string) bool {
	return slices.ContainsFunc(r.Findings, func(f form.Finding) bool { return f.Field == field && strings.Contains(f.Message, words) })
}

// A scan may lose a line or misread a digit. Neither may lead to another total that counts as proven.
func TestNoOtherTotalIsVerifiedWhenALineIsLostOrADigitChanged(t *testing.T) {
	t.Parallel()
	tried := 0
	for i, s := range allSamples() {
		if i%4 != 0 && !testenv.Slow() {
			continue
		}
		for _, line := range form.Lay(s.pages) {
			for change, words := range misreadings(line) {
				tried++
				changed := slices.Clone(s.pages)
				changed[line.Page.Number-1].Words = words
				if got := invoice.Read(form.Lay(changed), nil).Fields[invoice.Total]; got.Status == form.Verified && got.Value != s.truth[2] {
					t.Errorf("%s with %q %s: %s is verified", s.name, form.Text{line}, change, got.Value)
				}
			}
		}
	}
	t.Logf("%d variants", tried)
}

// misreadings gives the words of a line's page without the line, and with the last of its digits from 1 to 8 raised.
func misreadings(line *form.Line) map[string][]page.Word {
	if !form.HasDigits(form.Text{line}.String()) {
		return nil
	}
	within := func(w page.Word) bool {
		return slices.ContainsFunc(line.Cells, func(c *form.Cell) bool { return c.Union(w.Box) == c.Box })
	}
	ways := map[string][]page.Word{"lost": slices.DeleteFunc(slices.Clone(line.Page.Words), within)}
	for i, w := range slices.Backward(line.Page.Words) {
		if at := strings.LastIndexAny(w.Text, "12345678"); at >= 0 && within(w) {
			ways["changed"] = slices.Clone(line.Page.Words)
			ways["changed"][i].Text = w.Text[:at] + string(w.Text[at]+1) + w.Text[at+1:]
			break
		}
	}
	return ways
}

func TestWhatDoesNotAddUpIsAFinding(t *testing.T) {
	for _, c := range []struct{ old, misprint, field, words string }{
		{"119,00", "120,00", invoice.Total, "add up to 119.00"},
		{"2020 51", "2020 52", invoice.IBAN, "check digits"},
		{"1               40,00", "40,00           45,00", invoice.Net, "the lines add up to 105.00"},
	} {
		text := strings.Replace(invoicetest.Invoice(0), c.old, c.misprint, 1)
		d := read(t, strings.Replace(text, "1               60,00", "60,00           60,00", 1))
		if !hasFinding(d.Result, c.field, c.words) || d.Fields[c.field].Status != form.Mismatch {
			t.Errorf("with %s: %+v", c.misprint, d)
		}
	}
}

func TestWhatIsGuessedHasANote(t *testing.T) {
	d := read(t, "*Rechnung*\nVorgangsnummer: 88120\nDatum: 02.03.2026\nMiete      80,00\nStrom      15,00\nIBAN DE02 1203 0000 0000 2020 51")
	for field, words := range map[string]string{invoice.Number: "marks the number", invoice.Total: "marks the total", invoice.Currency: "EUR is assumed"} {
		if f := d.Fields[field]; f.Value == "" || f.Status != form.Unchecked || !strings.Contains(strings.Join(d.Notes, " "), words) {
			t.Errorf("%s is %+v, notes %q", field, f, d.Notes)
		}
	}
}

func TestASectionsSumIsNotVerifiedAsTheWhole(t *testing.T) {
	const phone, tv = "Netto      100,00\nMwSt. 19 %      19,00\nSumme Telefon      119,00\n", "Netto      10,00\nMwSt. 19 %      1,90\nSumme TV      11,90\n"
	for _, text := range []string{phone + tv, "Summe      130,90\n---\n" + phone, phone + "Auslagen      5,00\n"} {
		if got := read(t, "*Rechnung*\n"+text).Fields[invoice.Total]; got.Value == "" || got.Status == form.Verified {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestASumIsNotVerifiedBesideAnAmountThatItDoesNotExplain(t *testing.T) {
	const sum = "Nettobetrag      100,00\nMwSt. 19 %      19,00\nBruttobetrag      119,00\n"
	for text, want := range map[string]form.Status{
		"Wir buchen ab      128,99\nAndere Anbieter      9,99\n" + sum:                    form.Unchecked,
		"Gesamt      100,00\nBeim Kauf im Inland:\n" + sum:                                form.Unchecked,
		"Kosten      95,00\nGezahlt      90,00\nRest      5,00\n---\n" + sum:              form.Unchecked,
		"Ware      125,00\nRabatt      25,00\n" + sum:                                     form.Verified,
		sum + "Anzahlung netto      60,00\nMwSt. 19 %      11,40\nZu zahlen      71,40\n": form.Unchecked,
		sum + "Anzahlung      47,60\nZu zahlen      71,40\n":                              form.Verified,
	} {
		if got := read(t, "*Rechnung*\n"+text).Fields[invoice.Total]; got.Status != want {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestADayInATitleIsNoNumber(t *testing.T) {
	if got := read(t, "*FACTURE DU 15 JANV1ER 2026*\nN° 520 004\nTotal      5,00 €").Fields[invoice.Number]; got.Value != "520 004" {
		t.Errorf("got %+v", got)
	}
}

func xmlOf(number, line, net, tax, total string) pdf.Attachment {
	return pdf.Attachment{Name: "factur-x.xml", Content: fmt.Appendf(nil, `<CrossIndustryInvoice>
<ExchangedDocument><ID>%s</ID><TypeCode>380</TypeCode><IssueDateTime><DateTimeString>20260302</DateTimeString></IssueDateTime></ExchangedDocument>
<SupplyChainTradeTransaction>
<IncludedSupplyChainTradeLineItem><LineMonetarySummation><LineTotalAmount>%s</LineTotalAmount></LineMonetarySummation></IncludedSupplyChainTradeLineItem>
<ApplicableHeaderTradeSettlement><InvoiceCurrencyCode>EUR</InvoiceCurrencyCode><HeaderMonetarySummation>
<TaxBasisTotalAmount>%s</TaxBasisTotalAmount><TaxTotalAmount>%s</TaxTotalAmount><GrandTotalAmount>%s</GrandTotalAmount>
</HeaderMonetarySummation></ApplicableHeaderTradeSettlement></SupplyChainTradeTransaction></CrossIndustryInvoice>`, number, line, net, tax, total)}
}

func TestXMLIsHeldAgainstItselfAndThePage(t *testing.T) {
	number := invoicetest.Number(0)
	d := read(t, invoicetest.Invoice(0), xmlOf(number, "100", "100.0", "19.00", "119.00"))
	for _, name := range headFields {
		if f := d.Fields[name]; f.Status != form.Verified || f.Source != "xml" || f.Page != 1 || len(d.Findings) > 0 {
			t.Errorf("%s is %+v, findings %v", name, f, d.Findings)
		}
	}
	for _, c := range []struct {
		xml          pdf.Attachment
		field, words string
	}{
		{xmlOf(number, "200", "200", "38", "238"), invoice.Total, "page 1 prints 119,00"},
		{xmlOf(number, "100", "100", "18", "119"), invoice.Total, "add up to 118.00"},
		{xmlOf(number, "90", "100", "19", "119"), invoice.Net, "add up to 90.00"},
		{xmlOf("X-1", "100", "100", "19", "119"), invoice.Number, "the XML gives X-1"},
		{pdf.Attachment{Name: "factur-x.xml", Content: []byte("<CrossIndustryInvoice><a>")}, "xml", "cannot be read"},
	} {
		if d := read(t, invoicetest.Invoice(0), c.xml); !hasFinding(d.Result, c.field, c.words) || d.Fields[c.field].Status == form.Verified {
			t.Errorf("no finding %q in %+v", c.words, d)
		}
	}
}

func TestAnotherEnginesTotalNeedsThePagesProof(t *testing.T) {
	text := form.Lay(pagesOf(t, invoicetest.PDF(invoicetest.Invoice(0))))
	for _, c := range []struct {
		text            form.Text
		net, tax, total string
		want            form.Status
	}{
		{text, "100.00", "19.00", "119.00", form.Verified},
		{text, "200.00", "38.00", "238.00", form.Mismatch},
		{nil, "200.00", "38.00", "238.00", form.Unchecked},
		{nil, "200.00", "38.00", "239.00", form.Mismatch},
	} {
		r := form.NewResult()
		for name, value := range map[string]string{"SubTotal": c.net, "tax": c.tax, "Brutto": c.total, "iban": "DE02 1203 0000 0000 2020 52"} {
			r.Fields[name] = form.Field{Value: value, Status: form.Unchecked}
		}
		r = invoice.Prove(r, map[string]string{"Brutto": invoice.Total}, c.text)
		if got := r.Fields["Brutto"].Status; got != c.want || !hasFinding(r, invoice.IBAN, "check digits") {
			t.Errorf("%s is %s, want %s; findings %v", c.total, got, c.want, r.Findings)
		}
	}
}
