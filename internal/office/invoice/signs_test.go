package invoice_test

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/testkit/invoicetest"
)

func TestAmountsMarkedCRAreACredit(t *testing.T) {
	for _, mark := range []string{"CR", " CR", "   CR", " EUR CR"} {
		got := read(t, strings.ReplaceAll(invoicetest.Invoice(0), ",00\n", ",00"+mark+"\n")).Fields[invoice.Total]
		if got.Value != "-119.00" || got.Status != form.Verified {
			t.Errorf("%q: %+v", mark, got)
		}
	}
}

func TestATotalBesideAnUnknownCharacterIsNotVerified(t *testing.T) {
	pages := pagesOf(t, invoicetest.PDF(invoicetest.Invoice(0)))
	for _, garbled := range []string{"\uFFFD#", "#\uFFFD", "\uFFFD #"} {
		changed := slices.Clone(pages)
		changed[0].Words = slices.Clone(pages[0].Words)
		for i := range changed[0].Words {
			if w := &changed[0].Words[i]; strings.HasSuffix(w.Text, ",00") {
				w.Text = strings.Replace(garbled, "#", w.Text, 1)
			}
		}
		if got := invoice.Read(form.Lay(changed), nil).Fields[invoice.Total]; got.Status == form.Verified || !changed[0].IsGarbled() || pages[0].IsGarbled() {
			t.Errorf("%q: %+v", garbled, got)
		}
	}
}

func TestEachGlyphForAMinusCounts(t *testing.T) {
	pages := pagesOf(t, invoicetest.PDF(invoicetest.Invoice(0)))
	for _, signed := range []string{"\u00ad#", "#\u00ad", "\u2010#", "\u2011#", "\u2012#", "\u2014#", "#\u2212", "#\u2013", "\uff0d#"} {
		changed := slices.Clone(pages)
		changed[0].Words = slices.Clone(pages[0].Words)
		for i := range changed[0].Words {
			if w := &changed[0].Words[i]; strings.HasSuffix(w.Text, ",00") {
				w.Text = strings.Replace(signed, "#", w.Text, 1)
			}
		}
		if got := invoice.Read(form.Lay(changed), nil).Fields[invoice.Total]; got.Value != "-119.00" {
			t.Errorf("%q: %+v", signed, got)
		}
	}
}

func TestARedTotalIsNeverAVerifiedBill(t *testing.T) {
	bill := invoicetest.Invoice(0)
	for name, c := range map[string]struct {
		text, red, kind, total string
		status                 form.Status
	}{
		"the total alone": {bill, "119,00", invoice.Invoice, "119.00", form.Unchecked},
		"all amounts":     {bill, "40,00 60,00 100,00 19,00 119,00", invoice.Invoice, "119.00", form.Unchecked},
		"by the sums":     {strings.Replace(bill, " 60,00", "140,00", 1), "140,00 100,00 19,00 119,00", invoice.Invoice, "-119.00", form.Verified},
		"by the title":    {strings.Replace(bill, "*Rechnung*", "*Gutschrift*", 1), "119,00", invoice.CreditNote, "119.00", form.Verified},
		"another amount":  {bill, "40,00", invoice.Invoice, "119.00", form.Verified},
	} {
		pages := pagesOf(t, invoicetest.PDF(c.text))
		for i := range pages[0].Words {
			w := &pages[0].Words[i]
			w.Red = slices.Contains(strings.Fields(c.red), w.Text)
		}
		d := invoice.Read(form.Lay(pages), nil)
		if got := d.Fields[invoice.Total]; d.Kind != c.kind || got.Value != c.total || got.Status != c.status {
			t.Errorf("%s: %s, %+v", name, d.Kind, got)
		}
	}
}
