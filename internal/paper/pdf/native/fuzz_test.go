package native

import (
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"beleg/internal/paper/page"
	"beleg/internal/testkit/pdftest"
)

var contentSeeds = []string{
	"BT /F 10 Tf 50 700 Td (Ertr\\344ge 1.200) Tj 12 TL T* [(1) -20 (0) 900 (0)] TJ 1 2 (a b) \" (c) ' ET",
	"q 0 1 -1 0 300 100 cm BT /C 8 Tf 90 Tz 3 Ts 2 Tr .7 .7 -.7 .7 9 9 Tm <000100020003> Tj /E 9 Tf <410102> Tj ET Q",
	"/G gs 2 w 10 10 m 99 10 l 1 2 3 4 5 6 c h S 5 5 90 .5 re f 1 1 9 9 re b* W n",
	"/P <</MCID 1/A[true]>> BDC /X Do /I Do EMC BX what EX % note",
	"BI /W 2 /H 1 /BPC 8 /CS /G ID EI EI BI /F [/A85] ID abc~> EI BI /F /DCT ID x EI Q",
}

// richFile is a page of that content, with a resource of every kind.
func richFile(content string) *pdftest.File {
	f := pdftest.New()
	text := "2 beginbfchar <0001> <0031> <41> <00660069> endbfchar 1 beginbfrange <0002> <0200> <0032> endbfrange"
	encoding := f.Add(pdftest.Stream("", "2 begincodespacerange <20> <7f> <0000> <1fff> endcodespacerange 1 begincidrange <00> <1fff> 1 endcidrange"))
	program := f.Add(pdftest.Stream("", "/Encoding 256 array dup 49 /one put readonly def"))
	form := f.Add(pdftest.Stream("/Subtype/Form/Matrix[2 0 0 2 0 0]", "BT /T 9 Tf 9 9 Td (12) Tj ET"))
	return f.Page("/Rotate 90/CropBox[5 5 590 790]/Resources<</ExtGState<</G<</LW 1>>>>"+
		"/XObject<</X "+form+"/I "+f.Add(pdftest.Stream("/Subtype/Image", ""))+">>"+
		"/Font<</F "+pdftest.Helvetica+"/C "+f.Composite("/Identity-H", "1[556 278]3 9 600", text)+"/E "+f.Composite(encoding, "", text)+
		"/T<</Subtype/Type1/FirstChar 49/Widths[500 500]/Encoding<</Differences[50/uni0032]>>/FontDescriptor<</FontFile "+program+">>>>>>>>", content)
}

// readAll reads the first pages of a file and checks what every caller relies on.
func readAll(t *testing.T, data []byte) {
	d, err := Open(data)
	if err != nil {
		return
	}
	for n := 1; n <= min(d.PageCount(), 4); n++ {
		p, err := d.Page(n)
		if again, againErr := d.Page(n); (err == nil) != (againErr == nil) || !reflect.DeepEqual(p, again) {
			t.Fatalf("page %d reads differently the second time: %v, then %v", n, err, againErr)
		}
		for _, w := range p.Words {
			if w.Text == "" || !utf8.ValidString(w.Text) || strings.ContainsFunc(w.Text, unicode.IsSpace) ||
				w.Size <= 0 || w.Width() < 0 || w.Height() < 0 {
				t.Fatalf("malformed word %+v", w)
			}
		}
		whole := page.Box{X1: p.Width, Y1: p.Height}
		for _, r := range p.Rules {
			if r.Union(whole) != whole {
				t.Fatalf("rule %v leaves the page %v", r, whole)
			}
		}
		if p.ImageShare < 0 || p.ImageShare > 100 {
			t.Fatalf("pictures cover %d %%", p.ImageShare)
		}
	}
}

func FuzzFile(f *testing.F) {
	rich := richFile(strings.Join(contentSeeds, "\n"))
	f.Add(rich.Bytes())
	f.Add(rich.Packed())
	f.Add(pdftest.Update(pdftest.OnePage(""), 3, pdftest.Stream("", contentSeeds[0])))
	for _, filter := range []string{"/AHx", "/A85", "/RL", "/LZW", "[/Fl/AHx]/DecodeParms[<</Predictor 2>>]"} {
		file := pdftest.New()
		f.Add(file.RawPage("/Contents " + file.Add(pdftest.Stream("/Filter"+filter, "712051"))).Bytes())
	}
	f.Fuzz(readAll)
}

func FuzzContent(f *testing.F) {
	for _, seed := range contentSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) { readAll(t, richFile(content).Bytes()) })
}

// The seeds are worth little unless they get past the engine's refusals.
func TestFuzzSeedsAreUnderstood(t *testing.T) {
	for _, seed := range contentSeeds {
		d, err := Open(richFile(seed).Packed())
		if err == nil {
			_, err = d.Page(1)
		}
		if err != nil {
			t.Errorf("%q: %v", seed, err)
		}
	}
}
