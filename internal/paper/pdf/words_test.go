package pdf_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"beleg/internal/paper/page"
	"beleg/internal/testkit/pdftest"
)

// overprint shows the same operators at each of the offsets.
func overprint(operators string, offsets ...string) string {
	var content string
	for _, offset := range offsets {
		content += text(offset + " Td " + operators)
	}
	return content
}

func TestWords(t *testing.T) {
	// At 10 pt a digit is 5.56 wide, "1.200" is 25.02 and "Ende" 23.35.
	for _, c := range []struct{ name, content, want string }{
		{"spaces", text(`(Summe  der Ertr\344ge) Tj`), "Summe der Erträge"},
		{"trailing minus", text(`(628.929,54-) Tj`), "628.929,54-"},
		{"detached minus", text(`(-) Tj 9 0 Td (1.200) Tj`), "- 1.200"},
		{"minus in its own operation", text(`(-) Tj (1.200) Tj ( 7) Tj (-) Tj`), "-1.200 7-"},
		{"en dash", text(`(\2261.200) Tj`), "–1.200"},
		{"parentheses", text(`(\(1.200\) (5)) Tj`), "(1.200) (5)"},
		{"hyphen at the end of a line", text(`(Auf-) Tj 0 -12 Td (wand-) Tj (-) Tj`), "Auf- wand--"},
		{"euro sign", text(`(5\200 1.200 EUR) Tj`), "5€ 1.200 EUR"},
		{"thousands apart", text(`(1 200\240300) Tj`), "1 200 300"},
		{"spaces between all letters", text(`(G E S A M T) Tj`), "G E S A M T"},
		{"letter spacing", text(`1 Tc (GESAMT) Tj`), "GESAMT"},
		{"missing spaces", text(`[(Summe) -220 (der) -278 (K) 80 (osten)] TJ`), "Summe der Kosten"},
		{"columns by character spacing", text(`30 Tc (00) Tj`), "0 0"},
		{"word split in the middle", text(`(Ende) Tj 23.5 0 Td (n) Tj`), "Enden"},
		{"amount split in the middle", text(`(1) Tj 5.6 0 Td (2.345) Tj (,6) Tj (7) Tj`), "12.345,67"},
		{"space cancelled by word spacing", text(`-2.78 Tw (Ein nahmen) Tj`), "Einnahmen"},
		{"space in its own operation", text(`(a) Tj ( ) Tj 6 0 Td (b) Tj`), "a b"},
		{"raised footnote", text(`(10.147) Tj 4 Ts (3) Tj`), "10.147 3"},
		{"small footnote", text(`(10.147) Tj /F 6 Tf (3) Tj`), "10.147 3"},
		{"small capitals", text(`(H) Tj /F 8 Tf (AUS) Tj`), "HAUS"},
		{"label touches amount", text(`(Ende) Tj 23.35 0 Td (-1.200) Tj`), "Ende -1.200"},
		{"label nearly touches zero", text(`(Ende) Tj 24.2 0 Td (0) Tj`), "Ende 0"},
		{"label nearly touches in one operation", text(`[(Ende) -90 (1.200)] TJ`), "Ende 1.200"},
		{"label overlaps amount", text(`(Ende) Tj 15 0 Td (1.200) Tj`), "Ende 1.200"},
		{"label's digit lies on the amount's", text(`(2018) Tj 11.12 0 Td (1.200) Tj`), "2018 1.200"},
		{"the same in one operation", text(`[(1999999998) 5560 (1.200)] TJ`), "1999999998 1.200"},
		{"amounts touch", text(`(1.200) Tj 25.02 0 Td (3.400) Tj`), "1.200 3.400"},
		{"number nearly touches label", text(`(1.200) Tj 26.4 0 Td (Ende) Tj`), "1.200 Ende"},
		{"umlaut from two glyphs", text(`[(f) -110 (\250) 445 (ur)] TJ`), "für"},
		{"code in two operations", text(`(THH) Tj (01) Tj`), "THH01"},
		{"dots lead to an amount", text(`(Ende....1.200) Tj`), "Ende.... 1.200"},
		{"neighbours that look alike", text(`(l) Tj (l) Tj (0) Tj (0) Tj 0 -9 Td (l) Tj`), "ll00 l"},
		{"fake bold twice", overprint(`(Summe 1.100) Tj`, "0 0", ".3 0"), "*Summe* *1.100*"},
		{"fake bold four times", overprint(`(Summe) Tj 90 0 Td (1.100) Tj`, "0 0", ".3 0", "0 .3", ".3 .3"), "*Summe* *1.100*"},
		{"fake bold by glyph", text(`(1) Tj .3 0 Td (1) Tj 5.26 0 Td (1) Tj .3 0 Td (1) Tj`), "*11*"},
		{"fake bold by fragment", text(`(10) Tj .3 0 Td (10) Tj 10.82 0 Td (0) Tj .3 0 Td (0) Tj`), "*100*"},
		{"fake bold in one operation", text(`[(12345678) 4420 (12345678)] TJ`), "*12345678*"},
		{"fake bold that goes straight on", text(`[(12345678) 4420 (1234567898765432) 4420 (98765432)] TJ`), "*1234567898765432*"},
		{"exact repeat", overprint(`(1.100) Tj`, "0 0", "0 0"), "1.100"},
		{"stroked bold", text(`2 Tr (a) Tj 0 Tr ( b) Tj`), "*a* b"},
		{"visible over invisible", text(`3 Tr (53) Tj 0 Tr 0 0 Td (53) Tj`), "53"},
		{"watermark", text(`(1.2) Tj`) + `q .7 .7 -.7 .7 90 690 cm BT /F 40 Tf (ENTWURF) Tj ET Q ` + text(`0 -12 Td (300) Tj`), "1.2 ENTWURF↗ 300"},
		{"crooked scan", text(`1 .02 -.02 1 100 700 Tm (Personalaufwand 1.200) Tj`), "Personalaufwand 1.200"},
		{"sideways", text(`0 1 -1 0 99 99 Tm (a b) Tj 0 -1 1 0 200 99 Tm (cd) Tj -1 0 0 -1 300 99 Tm (ef) Tj`), "a↑ b↑ cd↓ ef←"},
		{"negative font size", text(`/F -10 Tf -1 0 0 -1 99 99 Tm (ab c) Tj`), "ab c"},
		{"off the page", text(`(on) Tj 600 0 Td (off) Tj`), "on"},
		{"actual text", `/Span<</ActualText(9)>>BDC ` + text(`(12) Tj`) + `EMC`, "12"},
		{"next-line operators", text(`12 TL (a) Tj (b) ' 0 3 (cd) " 0 -12 TD (e) Tj T* (f) Tj`), "a b c d e f"},
		{"inline images", "BI /W 4/H 1/BPC 8/CS/G ID  EI \nEI BI /W 1/H 1/IM true/F/AHx ID 00> EI " + text(`(a) Tj`), "a"},
	} {
		withBoth(t, c.name, pdftest.OnePage(c.content), spells(c.want))
	}
}

// PDFium takes the objects of a turned page for one line, and would drop repeated digits.
func TestManyEqualCellsOnATurnedPage(t *testing.T) {
	var content string
	for i := range 600 {
		content += fmt.Sprintf("BT /F 8 Tf 0 1 -1 0 %d %d Tm (0) Tj ET ", 20+i/30*20, 20+i%30*20)
	}
	withBoth(t, "zeros", pdftest.New().Page("/Rotate 90", content).Bytes(), spells(strings.TrimSpace(strings.Repeat("0 ", 600))))
}

func inFont(dict, operators string) func(*pdftest.File) *pdftest.File {
	return func(f *pdftest.File) *pdftest.File {
		return f.Page("/Resources<</Font<</F "+dict+">>>>", text(operators))
	}
}

func simple(name, entries string) string {
	return "<</Type/Font/Subtype/Type1/BaseFont/" + name + entries + ">>"
}

func TestSimpleFonts(t *testing.T) {
	widths := "/FirstChar 1/LastChar 8/Widths[500 500 500 500 500 500 500 500]"
	for _, c := range []struct{ name, font, shown, want string }{
		{"bold", simple("Times-Bold", ""), `(a)`, "*a*"},
		{"standard encoding", simple("Times-Roman", ""), `(\373\256)`, "ßfi"},
		{"Mac encoding", simple("Courier", "/Encoding/MacRomanEncoding"), `(\212\247)`, "äß"},
		{"symbols", simple("Symbol", ""), `(\267 -1)`, "• −1"},
		{"glyph names", simple("Helvetica", widths+"/Encoding<</Differences[1/minus/one.tab/uni0032/Euro 6/odieresis/fl/f_i]>>"), `<01020304060708>`, "−12€öflfi"},
		{"Windows name", "<</Type/Font/Subtype/TrueType/BaseFont/Arial,Bold/Encoding/WinAnsiEncoding>>", `(\374 1)`, "*ü* *1*"},
	} {
		withBoth(t, c.name, inFont(c.font, c.shown+" Tj")(pdftest.New()).Bytes(), spells(c.want))
	}

	f := pdftest.New()
	toUnicode := f.Add(pdftest.Stream("", pdftest.CMap("1 beginbfchar <43> <20AC> endbfchar")))
	withBoth(t, "ToUnicode comes first", inFont(simple("Helvetica", "/ToUnicode "+toUnicode), `(5C) Tj`)(f).Bytes(), spells("5€"))
}

// trueType adds an embedded font that names no encoding, and has glyphs of these widths.
func trueType(f *pdftest.File, program []byte, widths map[byte]int) string {
	var list string
	for code := 32; code < 256; code++ {
		list += fmt.Sprint(widths[byte(code)], " ")
	}
	return "<</Type/Font/Subtype/TrueType/BaseFont/ABCDEF+F1/FirstChar 32/LastChar 255/Widths[" + list + "]" +
		"/FontDescriptor<</Flags 4/Ascent 800/Descent -200/FontFile2 " + f.Add(pdftest.Stream("", string(program))) + ">>>>"
}

func TestEncodingProvenByWidths(t *testing.T) {
	for name, c := range map[string]struct{ umlaut, sharp byte }{"Windows": {0xFC, 0xDF}, "Mac": {0x9F, 0xA7}} {
		f := pdftest.New()
		font := trueType(f, goregular.TTF, map[byte]int{'s': 500, 'u': 611, '1': 556, '2': 556, c.umlaut: 611, c.sharp: 650})
		withBoth(t, name, inFont(font, fmt.Sprintf("<73%x%x3132> Tj", c.umlaut, c.sharp))(f).Bytes(), spells("süß12"))
	}
}

func TestBoldFontUnderAMadeUpName(t *testing.T) {
	f := pdftest.New()
	withBoth(t, "bold", inFont(trueType(f, gobold.TTF, map[byte]int{'1': 556}), "(1) Tj")(f).Bytes(), spells("*1*"))
}

func TestCompositeFonts(t *testing.T) {
	const sections = "5 beginbfchar <0001> <2212> <0002> <00AD> <0003> <00660066> <0004> <0308> <0020> <0020> endbfchar " +
		"2 beginbfrange <0010> <0019> <0030> <0005> <0006> [<0075> <FB01>] endbfrange"
	for _, c := range []struct{ name, operators, want string }{
		{"minus sign", `<000100110012> Tj`, "−12"},
		{"soft hyphen as minus", `<00020011 0020 00110002> Tj 0 -12 Td <0011> Tj`, "\u00AD1 1\u00AD 1"},
		{"soft hyphen in a word", `<00050002> Tj 0 -12 Td <0005> Tj`, "u- u"},
		{"ligatures", `<000500030006> Tj`, "ufffi"},
		{"combining diaeresis", `<000500040005> Tj`, "üu"},
	} {
		f := pdftest.New()
		withBoth(t, c.name, inFont(f.Composite("/Identity-H", "4[0]16 25 556", sections), c.operators)(f).Bytes(), spells(c.want))
	}

	f := pdftest.New()
	encoding := f.Add(pdftest.Stream("/Type/CMap", pdftest.CMap("2 begincodespacerange <00> <7F> <8000> <FFFF> endcodespacerange "+
		"2 begincidrange <30> <39> 16 <8000> <80FF> 100 endcidrange")))
	font := f.Composite(encoding, "16 25 600 101[900]", "2 beginbfchar <31> <0031> <8001> <20AC> endbfchar")
	withBoth(t, "codes of mixed length", inFont(font, `<31800131> Tj`)(f).Bytes(), func(t *testing.T, p page.Page) {
		if spell(p) != "1€1" || p.Words[0].Width() != 21*page.Point {
			t.Errorf("words are %v", p.Words)
		}
	})
}
