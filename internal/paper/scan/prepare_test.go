package scan_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/paper/scan"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/scantest"
)

const paper = "/MediaBox[0 0 300 200]"

// grid is a table of eight rows between ruling lines, with a shaded column.
func grid(font string) string {
	var content strings.Builder
	content.WriteString("0.85 g 150 20 70 165 re f 0 g 0.4 w 150 20 m 150 185 l 220 20 m 220 185 l S\n")
	for i := range 8 {
		y := 170 - 20*i
		fmt.Fprintf(&content, "10 %d m 290 %[1]d l S BT /%s 9 Tf 15 %d Td (Kostenerstattungen) Tj 140 0 Td (-47%d.592,80) Tj 120 0 Td (0) Tj ET\n", y-6, font, y, i+2)
	}
	return content.String()
}

func prepare(t *testing.T, scanner scantest.Scanner, content string) (*scan.Sheet, *pdf.Document) {
	t.Helper()
	file := pdftest.New()
	file.Tree = "/Resources<</Font<</F " + pdftest.Helvetica + "/T<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"
	scanned, err := scanner.Scan(t.Context(), file.Page(paper, content).Bytes(), 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := pdf.Open(scanned, pdf.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = doc.Close() })
	return scan.Prepare(render(t, doc), 1, 300), doc
}

func render(t *testing.T, doc *pdf.Document) image.Image {
	picture, err := doc.Render(t.Context(), 1, 300)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestATableIsCutIntoItsCellsHoweverItLies(t *testing.T) {
	for turns, font := range []string{"F", "T", "F", "T"} {
		sheet, doc := prepare(t, scantest.Scanner{DPI: 300, Slope: 200, Turns: turns, Noise: 12, Specks: 5, Quality: 70}, grid(font))
		var zeros, minuses []page.Box
		for _, p := range sheet.Pieces {
			if len(p.Readings) > 0 && p.Readings[0].Text == "0" {
				zeros = append(zeros, sheet.Displayed(p.Box))
			} else if p.DashFirst {
				minuses = append(minuses, sheet.Displayed(p.Box))
			}
		}
		if sheet.Kind != page.Table || len(sheet.Pieces) != 24 || len(zeros) != 8 || len(minuses) != 8 || (int(sheet.Tilt.Turns)+turns)%4 != 0 {
			t.Fatalf("turned %d times: a %s with %d pieces, %d zeros, %d minus signs, %+v", turns, sheet.Kind, len(sheet.Pieces), len(zeros), len(minuses), sheet.Tilt)
		}
		// On the page as displayed, each zero's box has paper in its middle and ink around that.
		picture := render(t, doc)
		for _, box := range zeros {
			dark := func(x, y page.Coord) bool {
				shade, _, _, _ := picture.At(int(x)/24, int(y)/24).RGBA()
				return shade < 0x8000
			}
			x, y, left := (box.X0+box.X1)/2, (box.Y0+box.Y1)/2, box.X0
			if dark(x, y) || !dark(left+24, y) && !dark(left+48, y) && !dark(left+72, y) {
				t.Errorf("turned %d times: there is no zero at %v", turns, box)
			}
		}
		if again := scan.Again(picture, sheet.Page); !slices.Equal(again.Picture.Pix[sheet.Pieces[0].Base*sheet.Width:][:sheet.Width], sheet.Picture.Pix[sheet.Pieces[0].Base*sheet.Width:][:sheet.Width]) {
			t.Errorf("turned %d times: the picture is another when it is drawn again", turns)
		}
	}
}

func TestTriageNeedsNoReader(t *testing.T) {
	for want, content := range map[page.Kind]string{
		page.Blank:   "",
		page.Picture: "30 w 20 20 m 280 180 l 20 180 m 280 20 l 150 10 m 150 190 l S 3 w 10 100 m 90 190 200 0 290 120 c 40 10 m 60 190 l 250 10 m 270 190 l 5 30 m 295 60 l 5 170 m 295 150 l S",
		page.Prose:   "BT /F 10 Tf 14 TL 20 170 Td (Der Haushalt des kommenden Jahres ist ausgeglichen.) Tj (Die Kreisumlage steigt, die Schulden sinken.) ' ET",
	} {
		if sheet, _ := prepare(t, scantest.Scanner{DPI: 200, Noise: 15, Specks: 20, Quality: 60}, content); sheet.Kind != want {
			t.Errorf("got %s with %d pieces, want %s", sheet.Kind, len(sheet.Pieces), want)
		}
	}
}
