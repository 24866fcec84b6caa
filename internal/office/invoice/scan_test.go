package invoice_test

import (
	"testing"

	"beleg/internal/ext/config"
	"beleg/internal/flow/survey"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/ocrtest"
	"beleg/internal/testkit/scantest"
	"beleg/internal/testkit/testenv"
)

func TestScans(t *testing.T) {
	const every, leastPercent = 12, 80
	testenv.SkipUnlessSlow(t)
	ocrtest.Engine(t)
	var right, fields int
	for i, s := range allSamples() {
		if i%every != 0 {
			continue
		}
		content := invoicetest.PDF(s.text)
		content = must(scantest.Scanner{DPI: 300, Slope: 60, Noise: 12, Specks: 30, Quality: 70}.Scan(t.Context(), content, 1, len(pagesOf(t, content))))
		doc := must(pdf.Open(content, pdf.Options{}))
		survey := must(survey.Text(t.Context(), content, doc, ""))
		must(0, survey.ReadScans(t.Context(), doc, config.Default().OCR))
		must(0, doc.Close())
		wrong := wrongIn(t, s.name, invoice.Read(form.Lay(survey.Pages), nil), s.truth)
		if right, fields = right+len(headFields)-len(wrong), fields+len(headFields); len(wrong) > 0 {
			t.Logf("%s: %q", s.name, wrong)
		}
	}
	if t.Logf("%d of %d fields are right", right, fields); right*100 < leastPercent*fields {
		t.Errorf("that is below %d %%", leastPercent)
	}
}
