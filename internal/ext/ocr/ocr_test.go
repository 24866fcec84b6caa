package ocr_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"beleg/internal/ext/config"
	"beleg/internal/ext/ocr"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/ocrtest"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/scantest"
)

func TestASecondLookConfirmsOnlyWhatItIsPointedAt(t *testing.T) {
	engine := ocrtest.Engine(t)
	// The text is white on a dark bar, and the page upside down.
	content := "0.2 g 10 62 280 20 re f 1 g BT /F 10 Tf 20 68 Td (Teilhaushalt 11 Finanzen) Tj 0 g 0 -25 Td (Personalaufwendungen) Tj 140 0 Td (-40.412,52) Tj 70 0 Td (1.663.300) Tj ET"
	scanned, err := scantest.Scanner{DPI: 200, Slope: 100, Turns: 2, Noise: 10, Quality: 70}.Scan(t.Context(), pdftest.New().Page("/MediaBox[0 0 300 100]", content).Bytes(), 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := pdf.Open(scanned, pdf.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer doc.Close()
	pages, err := engine.Read(t.Context(), doc, []int{1})
	if err != nil {
		t.Fatal(err)
	}
	first := pages[0].Words()
	at := slices.IndexFunc(first.Words, func(w page.Word) bool { return w.Text == "-40.412,52" })
	if at < 0 || first.Words[at].Confirmed {
		t.Fatalf("read %+v", first.Words)
	}
	if pages, err = engine.Retry(t.Context(), doc, pages, map[int][]page.Box{1: {first.Displayed(first.Words[at].Box)}}); err != nil {
		t.Fatal(err)
	}
	var once, twice []string
	for _, w := range pages[0].Words().Words {
		if w.Confirmed {
			twice = append(twice, w.Text)
		} else {
			once = append(once, w.Text)
		}
	}
	if !slices.Contains(twice, "11") || !slices.Contains(twice, "-40.412,52") || !slices.Contains(once, "1.663.300") {
		t.Errorf("read %q once and %q twice", once, twice)
	}
}

func TestAMissingLanguageIsNamed(t *testing.T) {
	ocrtest.Engine(t)
	_, err := ocr.Find(t.Context(), config.OCR{Enabled: true, Language: "xyz"})
	if !errors.Is(err, ocr.ErrUnavailable) || !strings.Contains(err.Error(), "tesseract-ocr-xyz") {
		t.Errorf("got %v", err)
	}
}
