package pdf_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/testenv"
)

var sample = text(`(Summe 1.200) Tj`)

func TestRefusedFiles(t *testing.T) {
	whole := pdftest.OnePage(sample)
	updated := pdftest.Update(whole, 3, pdftest.Stream("", sample))
	for _, c := range []struct {
		name, password string
		data           []byte
		want           error
		says           string
	}{
		{"empty", "", nil, pdf.ErrEmpty, "empty"},
		{"HTML", "", []byte("\n<!DOCTYPE HTML><title>404</title>"), pdf.ErrNotPDF, "HTML"},
		{"ZIP", "", []byte("PK\x03\x04"), pdf.ErrNotPDF, "ZIP"},
		{"text", "", []byte("Haushalt"), pdf.ErrNotPDF, "not a PDF"},
		{"truncated", "", whole[:len(whole)/2], pdf.ErrDamaged, "truncated"},
		{"truncated update", "", updated[:len(whole)+30], pdf.ErrDamaged, "truncated"},
		{"hollow", "", []byte("%PDF-1.4\nstartxref\n0\n%%EOF"), pdf.ErrDamaged, "damaged"},
		{"no pages", "", pdftest.New().Bytes(), pdf.ErrDamaged, "damaged"},
		{"no password", "", pdftest.Encrypted(sample, "geheim"), pdf.ErrPasswordNeeded, "needs a password"},
		{"wrong password", "falsch", pdftest.Encrypted(sample, "geheim"), pdf.ErrWrongPassword, "password"},
	} {
		for _, engine := range []pdf.Engine{pdf.Auto, pdf.PDFium} {
			_, err := pdf.Open(c.data, pdf.Options{Engine: engine, Password: c.password})
			if !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) || strings.Contains(err.Error(), "\n") {
				t.Errorf("%s with %s: %v", c.name, engine, err)
			}
		}
	}
	if _, err := pdf.Open(whole, pdf.Options{Engine: "other"}); err == nil {
		t.Error("an unknown engine was accepted")
	}
}

func filtered(filter, data string) []byte {
	f := pdftest.New()
	return f.RawPage("/Contents " + f.Add(pdftest.Stream("/Filter"+filter, data))).Bytes()
}

func TestWaysToSaveAFile(t *testing.T) {
	whole := pdftest.OnePage(sample)
	split := pdftest.New()
	split.RawPage(fmt.Sprintf("/Contents[%s %s]", split.Add(pdftest.Stream("", "BT /F 10 Tf 9 9")), split.Add(pdftest.Stream("", "Td (Summe 1.200) Tj ET"))))
	checksum := pdftest.Deflate(sample)
	for name, data := range map[string][]byte{
		"packed":         pdftest.New().Page("", sample).Packed(),
		"updated":        pdftest.Update(pdftest.OnePage(text(`(old) Tj`)), 3, pdftest.Stream("", sample)),
		"junk around":    bytes.Join([][]byte{[]byte("Content-Type: application/pdf\r\n"), whole, make([]byte, 5000)}, nil),
		"split content":  split.Bytes(),
		"two filters":    filtered("[/ASCIIHexDecode/FlateDecode]", fmt.Sprintf("%x>", pdftest.Deflate(sample))),
		"wrong checksum": filtered("/FlateDecode", checksum[:len(checksum)-4]+"oops"),
	} {
		withBoth(t, name, data, spells("Summe 1.200"))
	}
	withBoth(t, "blank page", pdftest.New().RawPage("").Bytes(), spells(""))
}

func TestFilesThatGoToPDFium(t *testing.T) {
	for _, c := range []struct {
		name, password string
		data           []byte
		says           string
	}{
		{"owner restrictions", "", pdftest.Encrypted(sample, ""), "encryption"},
		{"needless password", "geheim", pdftest.Encrypted(sample, ""), "encryption"},
		{"password", "geheim", pdftest.Encrypted(sample, "geheim"), "encryption"},
		{"shifted offsets", "", bytes.Replace(pdftest.OnePage(sample), []byte("1 0 obj"), []byte("% inserted\n1 0 obj"), 1), "cross-reference"},
	} {
		pages, err := open(t, c.data, pdf.Options{Password: c.password}).Range(t.Context(), 1, 1)
		if err != nil || pages[0].Engine != page.PDFium || spell(pages[0]) != "Summe 1.200" {
			t.Errorf("%s: %v, %v", c.name, pages, err)
		}
		_, err = pdf.Open(c.data, pdf.Options{Engine: pdf.Native, Password: c.password})
		if !errors.Is(err, pdf.ErrUnsupported) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s with the native engine: %v", c.name, err)
		}
	}
}

// inType3 shows text in a font whose only glyph, a 1, is 50 units of the given size wide.
func inType3(unit, operators string) func(*pdftest.File) *pdftest.File {
	return func(f *pdftest.File) *pdftest.File {
		shape := f.Add(pdftest.Stream("", "50 0 -20 -50 200 190 d1 0 0 40 70 re f"))
		toUnicode := f.Add(pdftest.Stream("", pdftest.CMap("1 beginbfchar <31> <0031> endbfchar")))
		return inFont("<</Type/Font/Subtype/Type3/FontBBox[0 0 50 80]/FontMatrix["+unit+" 0 0 "+unit+" 0 0]/FirstChar 49/LastChar 49"+
			"/Widths[50]/Encoding<</Differences[49/one]>>/CharProcs<</one "+shape+">>/ToUnicode "+toUnicode+">>", operators)(f)
	}
}

func TestPagesThatGoToPDFium(t *testing.T) {
	numbered := simple("Helvetica", "/FirstChar 1/Widths["+strings.Repeat("556 ", 60)+"]/Encoding<</Differences[1/g1/g2/g3]>>")
	for _, c := range []struct {
		name       string
		add        func(*pdftest.File) *pdftest.File
		says, want string
	}{
		{"unmapped glyph on a digit's code", inFont(simple("Helvetica", "/FirstChar 48/Widths[556 556 556]/Encoding<</Differences[49/g17]>>"), `(210) Tj`),
			"unmapped glyph 49", "2\uFFFD0"},
		{"glyph numbers", func(f *pdftest.File) *pdftest.File {
			return inFont(f.Composite("/Identity-H", "", ""), `<00310032> Tj`)(f)
		}, "unmapped glyph 49", "\uFFFD\uFFFD"},
		{"glyph numbers that reach the digits", inFont(numbered, `<01020331> Tj`), "unmapped glyph 1", "\uFFFD\uFFFD\uFFFD\uFFFD"},
		{"unknown operator", func(f *pdftest.File) *pdftest.File { return f.Page("", "what "+sample) }, `"what"`, "Summe 1.200"},
		{"wrong length", func(f *pdftest.File) *pdftest.File {
			return f.RawPage("/Contents " + f.Add("<</Length 3>>stream\n"+sample+"\nendstream"))
		}, "length", "Summe 1.200"},
		{"unknown filter", func(f *pdftest.File) *pdftest.File {
			return f.RawPage("/Contents " + f.Add(pdftest.Stream("/Filter/Crypt", sample)))
		}, "Crypt", "Summe 1.200"},
	} {
		t.Run(c.name, func(t *testing.T) {
			data := c.add(pdftest.New()).Page("", sample).Bytes()
			pages, err := open(t, data, pdf.Options{}).Range(t.Context(), 1, 2)
			if err != nil || pages[0].Engine != page.PDFium || pages[1].Engine != page.Native {
				t.Fatalf("%v, %v", pages, err)
			}
			spells(c.want)(t, pages[0])
			if p := read(t, data, pdf.Native); !strings.Contains(p.Fault, c.says) || len(p.Words) > 0 {
				t.Errorf("the native engine gives %+v", p)
			}
		})
	}
}

func TestFaultyPagesDoNotEndTheRun(t *testing.T) {
	corrupt := []byte(pdftest.Deflate(strings.Repeat(sample, 9)))
	corrupt[2] = 0xFF // a block of no known type
	for says, add := range map[string]func(f *pdftest.File){
		"corrupt": func(f *pdftest.File) {
			f.RawPage("/Contents " + f.Add(pdftest.Stream("/Filter/FlateDecode", string(corrupt))))
		},
		"bytes in a stream": func(f *pdftest.File) {
			f.RawPage("/Contents " + f.Add(pdftest.Stream("/Filter/FlateDecode", pdftest.Deflate(strings.Repeat(" ", 65<<20)))))
		},
		"nested forms": func(f *pdftest.File) {
			f.Page("/Resources<</XObject<</X "+f.Add(pdftest.Stream("/Subtype/Form", "/X Do"))+">>>>", "/X Do")
		},
		"bytes of content": func(f *pdftest.File) {
			form := f.Add(pdftest.Stream("/Subtype/Form", "n"))
			for range 25 {
				form = f.Add(pdftest.Stream("/Subtype/Form/Resources<</XObject<</X "+form+">>>>", "/X Do /X Do"))
			}
			f.Page("/Resources<</XObject<</X "+form+">>>>", "/X Do")
		},
		"bytes of font data": func(f *pdftest.File) {
			padded, fonts, content := f.Add(pdftest.Stream("/Filter/FlateDecode", pdftest.Deflate(strings.Repeat(" ", 8<<20)))), "", ""
			for i := range 100 {
				fonts += fmt.Sprintf("/F%d%s", i, simple("Courier", "/ToUnicode "+padded))
				content += fmt.Sprintf("/F%d 9 Tf ", i)
			}
			f.Page("/Resources<</Font<<"+fonts+">>>>", content)
		},
		"operators":       func(f *pdftest.File) { f.Page("", strings.Repeat("n ", 5_000_001)) },
		"points of paths": func(f *pdftest.File) { f.Page("", strings.Repeat("0 0 0 0 re n ", 900_000)) },
		"operands":        func(f *pdftest.File) { f.Page("", strings.Repeat("1 ", 70_000)) },
		"graphics states": func(f *pdftest.File) { f.Page("", strings.Repeat("q ", 5000)) },
		"characters":      func(f *pdftest.File) { f.Page("", text("("+strings.Repeat("a", 600_000)+") Tj")) },
		"nested objects":  func(f *pdftest.File) { f.Page("/Resources "+f.Add(strings.Repeat("[", 1000)), "") },
		"references":      func(f *pdftest.File) { f.RawPage("/Contents " + f.Add("3 0 R")) },
	} {
		f := pdftest.New()
		add(f)
		data := f.Page("", sample).Bytes()
		for _, engine := range []pdf.Engine{pdf.Auto, pdf.PDFium} {
			if engine == pdf.PDFium && !testenv.Slow() {
				continue
			}
			pages, err := open(t, data, pdf.Options{Engine: engine}).Range(t.Context(), 1, 2)
			if err != nil || !strings.Contains(pages[0].Fault, says) || (pages[0].Engine == page.Native) != (engine == pdf.Auto) || spell(pages[1]) != "Summe 1.200" {
				t.Errorf("%s, %s: %v, %v", says, engine, pages, err)
			}
		}
	}
}

func TestPageThatPDFiumCannotLoad(t *testing.T) {
	data := pdftest.New().Page("", sample).Page("", sample).Bytes()
	data = bytes.Replace(data, []byte("Kids[4 0 R"), []byte("Kids[9 0 R"), 1)
	pages, err := open(t, data, pdf.Options{}).Range(t.Context(), 1, 2)
	if err != nil || pages[0].Fault == "" || spell(pages[1]) != "Summe 1.200" {
		t.Errorf("%v, %v", pages, err)
	}
}
