package invoice_test

import (
	"context"
	"encoding/csv"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"beleg/internal/office/classify"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/invoicetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pagesOf(t *testing.T, content []byte) []page.Page { return pagesIn(t.Context(), content) }

func pagesIn(ctx context.Context, content []byte) []page.Page {
	doc := must(pdf.Open(content, pdf.Options{}))
	defer doc.Close()
	return must(doc.Range(ctx, 1, doc.PageCount()))
}

func read(t *testing.T, text string, attachments ...pdf.Attachment) invoice.Document {
	return invoice.Read(form.Lay(pagesOf(t, invoicetest.PDF(text))), attachments)
}

var headFields = []string{invoice.Number, invoice.Date, invoice.Total, invoice.Currency}

// wrongIn lists the fields that differ from the truth. It fails the test for a wrong total that is verified.
func wrongIn(t *testing.T, name string, d invoice.Document, truth []string) (wrong []string) {
	t.Helper()
	for i, field := range headFields {
		if got := d.Fields[field]; got.Value != truth[i] {
			if wrong = append(wrong, field+" is "+got.Value+", not "+truth[i]); field == invoice.Total && got.Status == form.Verified {
				t.Errorf("%s: the wrong total %s is VERIFIED", name, got.Value)
			}
		}
	}
	return wrong
}

type sample struct {
	name, kind, text string
	truth            []string
	pages            []page.Page
}

func samplesIn(path string) (samples []sample) {
	for _, f := range must(txtar.ParseFile(path)).Files {
		words := strings.Split(f.Name, " | ")
		samples = append(samples, sample{words[0], words[1], string(f.Data), words[2:], pagesIn(context.Background(), invoicetest.PDF(string(f.Data)))})
	}
	return samples
}

// sets has the samples of each file, typeset once for all tests.
var sets = sync.OnceValue(func() map[string][]sample {
	all := map[string][]sample{}
	for _, path := range must(filepath.Glob("testdata/*.txtar")) {
		all[path] = samplesIn(path)
	}
	return all
})

func allSamples() (samples []sample) {
	for _, path := range slices.Sorted(maps.Keys(sets())) {
		samples = append(samples, sets()[path]...)
	}
	return samples
}

func TestIssuersInFourLanguages(t *testing.T) {
	t.Parallel()
	for path, samples := range sets() {
		var whole, fields, verified, held int
		for _, s := range samples {
			d := invoice.Read(form.Lay(s.pages), nil)
			wrong := wrongIn(t, s.name, d, s.truth)
			if fields += len(headFields) - len(wrong); len(wrong) == 0 {
				whole++
			}
			if d.Fields[invoice.Total].Status == form.Verified {
				verified++
			}
			if len(d.Objections()) > 0 {
				held++
			}
			// A total that the page leaves in doubt may wait for a person, though it is right.
			if len(wrong) > 0 || slices.ContainsFunc(d.Findings, func(f form.Finding) bool {
				return f.Field != invoice.Total || d.Fields[invoice.Total].Status != form.Unchecked
			}) {
				t.Errorf("%s: %q, findings %v", s.name, wrong, d.Findings)
			}
			if parts := classify.Split(s.pages, nil, nil); len(parts) != 1 || parts[0].Kind != s.kind || parts[0].Confidence < 0.6 {
				t.Errorf("%s is classified as %v", s.name, parts)
			}
		}
		t.Logf("%s: %d of %d documents and %d of %d fields are right, %d totals verified, %d held", path, whole, len(samples), fields, len(headFields)*len(samples), verified, held)
		if 3*held > len(samples) {
			t.Errorf("%s: %d right invoices would wait for a person", path, held)
		}
	}
}

func TestAllIssuersInOneStackAreToldApart(t *testing.T) {
	t.Parallel()
	var stack []page.Page
	starts := map[int]string{}
	for _, s := range allSamples() {
		starts[len(stack)+1] = s.name
		stack = append(stack, s.pages...)
	}
	for _, p := range classify.Split(stack, nil, nil) {
		if starts[p.First] == "" {
			t.Errorf("no document begins on page %d", p.First)
		}
		delete(starts, p.First)
	}
	if len(starts) > 0 {
		t.Errorf("not split off: %v", starts)
	}
}

func TestWhatOnlyHasPricesIsNoInvoice(t *testing.T) {
	const sums = "\nDatum: 02.03.2026\nNr. 4471\nNetto      100,00 €\nMwSt. 19 %      19,00 €\nGesamt      119,00 €\n"
	for _, text := range []string{
		"*Angebot*" + sums + "Zahlbar in 14 Tagen.",
		"*Auftragsbestätigung*" + sums + "Zu zahlen nach Lieferung.",
		"*Quotation*\nBill to: Example Town" + sums,
		"Devis n° 12" + sums + "Net à payer      119,00 €",
		"*Offerte*" + sums + "Te betalen      119,00 €",
		"Kostenübersicht" + sums,
	} {
		if parts := classify.Split(pagesOf(t, invoicetest.PDF(text)), nil, nil); parts[0].Kind != classify.Other {
			t.Errorf("%q is classified as %v", text, parts)
		}
	}
}

// The corpus is no part of the repository. Its truth is each file's XML.
func TestCorpus(t *testing.T) {
	const folder, leastPercent = "../../../../shared/corpus/invoices", 90
	table, err := os.ReadFile(filepath.Join(folder, "truth.csv"))
	if err != nil {
		t.Skip("needs the corpus in ../shared")
	}
	rows, right, verified := must(csv.NewReader(strings.NewReader(string(table))).ReadAll())[1:], 0, 0
	for _, row := range rows {
		content := must(os.ReadFile(filepath.Join(folder, row[0])))
		text := form.Lay(pagesOf(t, content))
		withXML := invoice.Read(text, must(pdf.XMLAttachments(t.Context(), content, "")))
		if wrong := wrongIn(t, row[0], withXML, row[1:]); len(wrong) > 0 {
			t.Errorf("%s, from the XML: %q", row[0], wrong)
		}
		printed := invoice.Read(text, nil)
		if wrong := wrongIn(t, row[0], printed, row[1:]); len(wrong) > 0 {
			t.Logf("%s, from the page: %q", row[0], wrong)
		} else {
			right++
		}
		if printed.Fields[invoice.Total].Status == form.Verified {
			verified++
		}
	}
	if t.Logf("from the page, %d of %d documents are right in all four fields; %d totals are verified", right, len(rows), verified); right*100 < leastPercent*len(rows) {
		t.Errorf("that is below %d %%", leastPercent)
	}
}
