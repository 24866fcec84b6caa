package sheet

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"testing"
)

func write(t *testing.T, opts Options, pages ...*Page) []byte {
	t.Helper()
	pdf, err := Write(pages, opts)
	if err != nil {
		t.Fatal(err)
	}
	return pdf
}

func TestWidth(t *testing.T) {
	face := Face{Size: 10 * Pt}
	for text, want := range map[string]int{"1.000": 4*556 + 278, "ä€": 2 * 556, "−": 584} {
		if got := face.Width(text); got != want {
			t.Errorf("%q is %d wide, want %d", text, got, want)
		}
	}
	if got := face.Fit("1.000", 1000).Width("1.000"); got > 1000 || got < 950 {
		t.Errorf("fitted into 1000, it is %d wide", got)
	}
}

func TestCrossReferencesPointAtTheirObjects(t *testing.T) {
	for _, opts := range []Options{{}, {Compress: true, BareFonts: true}} {
		page := &Page{Width: A4Long, Height: A4Short, Turn: Rotate90}
		page.Text(Pt, Pt, Face{Size: 8 * Pt}, "Erträge (netto)")
		pdf := write(t, opts, page, page)
		entries := regexp.MustCompile(`(\d{10}) 00000 n`).FindAllSubmatch(pdf, -1)
		if len(entries) != bytes.Count(pdf, []byte("endobj")) || !bytes.Contains(pdf, []byte("[0 0 595 842]/Rotate 90")) {
			t.Fatalf("%+v: malformed file:\n%s", opts, pdf)
		}
		for i, entry := range entries {
			offset, err := strconv.Atoi(string(entry[1]))
			if err != nil || !bytes.HasPrefix(pdf[offset:], fmt.Appendf(nil, "%d 0 obj", i+1)) {
				t.Errorf("%+v: object %d is not at %s", opts, i+1, entry[1])
			}
		}
	}
}

func TestProducerHabits(t *testing.T) {
	for opts, want := range map[Options]string{
		{}:                "[(Summe 12)]",
		{Overprints: 2}:   "[(Summe 12) (Summe 12)]",
		{NoSpaces: true}:  "[(Summe) (12)]",
		{Fragments: true}: "[(Summe) ( 12)]",
	} {
		page := &Page{Width: A4Short, Height: A4Long}
		page.Text(Pt, Pt, Face{Size: 8 * Pt, Bold: true}, "Summe 12")
		if got := fmt.Sprintf("%s", regexp.MustCompile(`\([Sume 12]+\)`).FindAll(write(t, opts, page), -1)); got != want {
			t.Errorf("%+v draws %s, want %s", opts, got, want)
		}
	}
}
