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
