package pdf_test

import (
	"image"
	"slices"
	"testing"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/pdftest"
)

func box(x0, y0, x1, y1 page.Coord) page.Box { return page.Box{X0: x0, Y0: y0, X1: x1, Y1: y1} }

func TestWordBoxes(t *testing.T) {
	// "10" in 10 pt Helvetica is 11.12 wide, and reaches 8 above its baseline and 2 below.
	plain := text(`(10) Tj`)
	for _, c := range []struct {
		name, entries, content string
		width                  page.Coord
		want                   page.Box
		direction              page.Direction
	}{
		{"plain", "", plain, 60000, box(10000, 9200, 11112, 10200), page.Rightward},
		{"cropped", "/CropBox[50 50 700 750]", plain, 55000, box(5000, 4200, 6112, 5200), page.Rightward},
		{"turned 90", "/Rotate 90", plain, 80000, box(69800, 10000, 70800, 11112), page.Downward},
		{"turned 180", "/Rotate 180", plain, 60000, box(48888, 69800, 50000, 70800), page.Leftward},
		{"turned -90", "/Rotate -90", plain, 80000, box(9200, 48888, 10200, 50000), page.Upward},
		{"landscape", "/Rotate 90/CropBox[10 20 600 800]", text(`0 1 -1 0 110 120 Tm (10) Tj`), 78000, box(10000, 9200, 11112, 10200), page.Rightward},
		{"scaled by the matrix", "", `q 2 0 0 2 0 0 cm BT /F 1 Tf 5 0 0 5 50 350 Tm (10) Tj ET Q`, 60000, box(10000, 9200, 11112, 10200), page.Rightward},
		{"condensed", "", text(`50 Tz [-1000 (10)] TJ`), 60000, box(10500, 9200, 11056, 10200), page.Rightward},
		{"euro sign", "", text(`(\2000) Tj`), 60000, box(10000, 9200, 11112, 10200), page.Rightward},
	} {
		withBoth(t, c.name, pdftest.New().Page(c.entries, c.content).Bytes(), func(t *testing.T, p page.Page) {
			if len(p.Words) != 1 || p.Width != c.width {
				t.Fatalf("%d wide with the words %v", p.Width, p.Words)
			}
			if w := p.Words[0]; w.Box != c.want || w.Direction != c.direction || w.Size != 10*page.Point {
				t.Errorf("word is %+v, want %v running %d", w, c.want, c.direction)
			}
		})
	}
	withBoth(t, "outside the crop box", pdftest.New().Page("/CropBox[0 0 600 600]", plain).Bytes(), spells(""))
}

func TestForms(t *testing.T) {
	f := pdftest.New()
	inner := f.Add(pdftest.Stream("/Subtype/Form/BBox[0 0 600 800]/Matrix[2 0 0 2 0 0]", "BT /F 5 Tf (10) Tj ET"))
	outer := f.Add(pdftest.Stream("/Subtype/Form/BBox[0 0 600 800]/Resources<</XObject<</I "+inner+">>/Font<</F "+pdftest.Helvetica+">>>>",
		"1 0 0 1 40 0 cm /I Do Q Q"))
	f.Page("/Resources<</XObject<</O "+outer+">>>>", "q 1 0 0 1 60 700 cm /O Do 1 0 0 1 0 -100 cm /O Do Q")
	withBoth(t, "nested and drawn twice", f.Bytes(), func(t *testing.T, p page.Page) {
		if len(p.Words) != 2 || p.Words[0].Box != box(10000, 9200, 11112, 10200) || p.Words[1].Box != box(10000, 19200, 11112, 20200) {
			t.Errorf("words are %v", p.Words)
		}
	})
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		name, content string
		want          []page.Box
	}{
		{"line", "2 w 100 700 m 200 700 l S", []page.Box{box(10000, 9900, 20000, 10100)}},
		{"scaled line", ".5 0 0 .5 0 0 cm 2 w 200 1400 m 200 1200 l S", []page.Box{box(9950, 10000, 10050, 20000)}},
		{"thin rectangle", "100 700 100 -.5 re f", []page.Box{box(10000, 10000, 20000, 10050)}},
		{"minus as a line", ".5 w 100 700 m 102.5 700 l S", []page.Box{box(10000, 9975, 10250, 10025)}},
		{"minus as a rectangle", "100 700 2.5 .6 re f", []page.Box{box(10000, 9940, 10250, 10000)}},
		{"frame", "0 w 100 600 100 100 re S", []page.Box{
			box(10000, 10000, 10000, 20000), box(10000, 10000, 20000, 10000), box(10000, 20000, 20000, 20000), box(20000, 10000, 20000, 20000),
		}},
		{"stretched pixel", "100 0 0 1 100 700 cm BI /W 1/H 1/IM true ID \x00 EI", []page.Box{box(10000, 9900, 20000, 10000)}},
		{"cut at the edge", "0 w -50 700 m 50 700 l 50 900 m 99 900 l S", []page.Box{box(0, 10000, 5000, 10000)}},
		{"shading, dot, slope, curve and clip", "9 9 99 12 re f 9 9 .5 .5 re f 0 0 m 90 9 l S 0 5 m 3 9 6 9 90 5 c S 0 0 99 1 re W n", nil},
	} {
		withBoth(t, c.name, pdftest.OnePage(c.content), func(t *testing.T, p page.Page) {
			slices.SortFunc(p.Rules, func(a, b page.Box) int {
				return slices.Compare([]page.Coord{a.X0, a.Y0, a.X1}, []page.Coord{b.X0, b.Y0, b.X1})
			})
			if !slices.Equal(p.Rules, c.want) {
				t.Errorf("rules are %v, want %v", p.Rules, c.want)
			}
		})
	}
}

func TestImageShare(t *testing.T) {
	for content, want := range map[string]int{
		"600 0 0 800 0 0 cm /I Do":                       100,
		"300 0 0 400 0 0 cm /I Do /I Do":                 25,
		"900 0 0 200 0 0 cm /I Do 1 0 0 1 0 1 cm /I Do ": 50,
	} {
		f := pdftest.New()
		// The data is no JPEG, which no engine may notice.
		picture := f.Add(pdftest.Stream("/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray/Filter/DCTDecode", "x"))
		withBoth(t, content, f.Page("/Resources<</XObject<</I "+picture+">>>>", content).Bytes(), func(t *testing.T, p page.Page) {
			if p.ImageShare != want {
				t.Errorf("pictures cover %d %%, want %d", p.ImageShare, want)
			}
		})
	}
}

func TestRenderMatchesTheWords(t *testing.T) {
	file := pdftest.New().Page("/Rotate 90/CropBox[50 400 350 800]", "1 0 0 rg "+text(`(10) Tj`)).Bytes()
	d := open(t, file, pdf.Options{Engine: pdf.PDFium})
	// Reading moves PDFium's text objects, which must not show.
	pages, err := d.Range(t.Context(), 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := d.Render(t.Context(), 1, 144)
	if err != nil {
		t.Fatal(err)
	}
	if got := picture.Bounds(); got != image.Rect(0, 0, 800, 600) {
		t.Fatalf("the picture measures %v", got)
	}
	var ink image.Rectangle
	for y := range 600 {
		for x := range 800 {
			if r, _, b, _ := picture.At(x, y).RGBA(); r > 0xF000 && b < 0x8000 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	w := pages[0].Words[0]
	if word := image.Rect(int(w.X0/50), int(w.Y0/50), int(w.X1/50)+1, int(w.Y1/50)+1); ink.Empty() || !ink.In(word) {
		t.Errorf("red ink at %v, word at %v", ink, word)
	}
	for _, bad := range [][2]int{{0, 72}, {2, 72}, {1, 0}, {1, 100_000}} {
		if _, err := d.Render(t.Context(), bad[0], bad[1]); err == nil {
			t.Errorf("page %d rendered at %d dpi", bad[0], bad[1])
		}
	}
}
