package pdf

import (
	"strings"
	"testing"

	"beleg/internal/testkit/pdftest"
)

func TestOrdinaryFileLeavesPDFiumAlone(t *testing.T) {
	// A font that is not understood does no harm as long as nothing is shown in it.
	resources := "/Resources<</Font<</F " + pdftest.Helvetica + "/T<</Subtype/Type3>>>>>>"
	d, err := Open(pdftest.New().Page(resources, "BT /T 9 Tf () Tj /F 9 Tf 9 9 Td (a) Tj ET").Bytes(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	pages, err := d.Range(t.Context(), 1, 1)
	if err != nil || len(pages[0].Words) != 1 || d.started != nil {
		t.Errorf("%v, %v; PDFium started: %v", pages, err, d.started != nil)
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	if _, err := guarded(func() (int, error) { panic("odd page") }); err == nil || !strings.Contains(err.Error(), "odd page") {
		t.Errorf("error is %v", err)
	}
}
