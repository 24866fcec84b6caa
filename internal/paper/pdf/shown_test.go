package pdf_test

import (
	"strings"
	"testing"

	"beleg/internal/paper/page"
	"beleg/internal/testkit/pdftest"
)

func TestFieldsAndCommentsWithoutAnAppearanceAreText(t *testing.T) {
	const rect = "/Rect[95 695 195 712]/DA(/Helv 9 Tf 0 g)"
	for name, c := range map[string]struct{ annotation, want string }{
		"field":            {"/Widget/FT/Tx/V(1.200 \\240)", "alt 1.200 €"},
		"inherited value":  {"/Widget/Parent<</FT/Tx/V<FEFF00E4>>>/Q 2", "alt ä"},
		"turned field":     {"/Widget/FT/Tx/V(1)/MK<</R 90>>", "alt 1↑"},
		"password":         {"/Widget/FT/Tx/V(geheim)/Ff 8192", "alt"},
		"comment on white": {"/FreeText/C[1 1 1]/Contents(neu)", "neu"},
		"sticky note":      {"/Text/Contents(intern)", "alt"},
		"redaction":        {"/Redact", ""},
	} {
		withBoth(t, name, pdftest.New().Page("/Annots[<</Subtype"+c.annotation+rect+">>]", text("(alt) Tj")).Bytes(), spells(c.want))
	}
}

func TestActualTextNamesGlyphs(t *testing.T) {
	for name, c := range map[string]struct{ operators, want string }{
		"an unmapped minus":      {"/Span<</ActualText(-)>>BDC <0009> Tj EMC <00010002> Tj", "-12"},
		"a minus mapped to none": {"/Span<</ActualText<FEFF22120031>>>BDC <00030001> Tj EMC", "−1"},
		"by name":                {"/Span/P BDC <0009> Tj <0008> Tj EMC", "Euro"},
		"another figure":         {"/Span<</ActualText(17)>>BDC <00010002> Tj EMC", "1\uFFFD"},
		"a description":          {"/Span<</ActualText(zwoelf)>>BDC <00010002> Tj EMC", "12"},
	} {
		f := pdftest.New()
		font := f.Composite("/Identity-H", "", "3 beginbfchar <0001> <0031> <0002> <0032> <0003> <0020> endbfchar")
		withBoth(t, name, f.Page("/Resources<</Font<</F "+font+">>/Properties<</P<</ActualText(Euro)>>>>>>", text(c.operators)).Bytes(), spells(c.want))
	}
}

func TestLinesThatBelongToText(t *testing.T) {
	words := text("(1.200) Tj 40 0 Td (1.300) Tj")
	for name, c := range map[string]struct{ lines, annotation, want, struck string }{
		"struck":                  {"99 703 m 126 703 l S", "", "1.300", "1.200"},
		"struck by a bar":         {"100 702.5 25 .6 re f", "", "1.300", "1.200"},
		"struck in pieces":        {"100 703 m 112 703 l S 112 703 m 125 703 l S", "", "1.300", "1.200"},
		"struck aslant":           {"99 699 m 126 708 l S", "", "1.300", "1.200"},
		"struck by a comment":     {"", "<</Subtype/StrikeOut/Rect[100 698 125 708]>>", "1.300", "1.200"},
		"a row struck":            {"20 703 m 500 703 l S", "", "", "1.200 1.300"},
		"struck by typed hyphens": {text("(-------) Tj"), "", "1.300", "1.200"},
		"struck by typed Xs":      {text("(XXXX) Tj"), "", "1.300", "1.200"},
		"underlined":              {"100 698.5 m 125 698.5 l S", "", "1.200 1.300", ""},
		"a rule above":            {"100 708 m 125 708 l S", "", "1.200 1.300", ""},
		"a grid":                  {"20 703 m 500 703 l 20 650 m 500 650 l S", "", "1.200 1.300", ""},
		"a frame":                 {"98 697 29 12 re S", "", "1.200 1.300", ""},
		"a white line":            {"1 G 99 703 m 126 703 l S", "", "1.200 1.300", ""},
		"a drawn minus":           {"135 703 m 139 703 l S", "", "1.200 -1.300", ""},
		"a minus after":           {"166 702.6 3 .7 re f", "", "1.200 1.300-", ""},
		"a minus painted out":     {"135 703 m 139 703 l S 1 g 134 700 5.8 6 re f", "", "1.200 1.300", ""},
		"the tick of an axis":     {"166 703 m 170 703 l S 170 600 m 170 750 l S", "", "1.200 1.300", ""},
	} {
		for _, turn := range []string{"0", "90"} {
			withBoth(t, name, pdftest.New().Page("/Rotate "+turn+"/Annots["+c.annotation+"]", words+c.lines).Bytes(), func(t *testing.T, p page.Page) {
				got, struck := strings.ReplaceAll(spell(p), "↓", ""), strings.ReplaceAll(spell(page.Page{Words: p.Struck}), "↓", "")
				if got != c.want || struck != c.struck {
					t.Errorf("turned by %s: words %q, struck %q", turn, got, struck)
				}
			})
		}
	}
}

func TestType3GlyphsAreAsWideAsTheirAdvance(t *testing.T) {
	withBoth(t, "in ems", inType3(".01", `[(1) -50 (1) -400 (1)] TJ`)(pdftest.New()).Bytes(), spells("11 1"))
	withBoth(t, "in pixels", inType3("1", `/F .1 Tf [(1) -5000 (1) -40000 (1)] TJ`)(pdftest.New()).Bytes(), spells("11 1"))
}
