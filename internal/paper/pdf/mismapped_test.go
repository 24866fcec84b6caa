package pdf_test

import (
	"image"
	"strings"
	"testing"

	"beleg/internal/paper/page"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/testenv"
)

const printedLine = "Summe -1.234.567,89 und 70"

func mappedLine(kind pdftest.FontKind, claim func(rune) rune, mode string) []byte {
	f := pdftest.New()
	return f.Page("/Resources<</Font<</F "+f.Font(kind, claim)+">>>>", text(mode+kind.Encode(printedLine)+" Tj")).Bytes()
}

func mapping(from, to rune) func(rune) rune {
	return func(char rune) rune {
		if char == from {
			return to
		}
		return char
	}
}

func TestAGlyphIsNeverReadAsAnotherThanItShows(t *testing.T) {
	for _, kind := range pdftest.FontKinds() {
		for _, lie := range []string{"99", "97", "38", "56", "- ", "-\u200B", "-•", "-1", ".,", ",.", "4x", "4K"} {
			want, pair := printedLine, []rune(lie)
			// A viewer picks the glyphs of a font that is not embedded by their names, so these are right.
			if lie[0] != lie[1] && kind != pdftest.Substituted {
				want = strings.ReplaceAll(want, lie[:1], string(page.Unknown))
			}
			withBoth(t, string(kind)+"/"+lie, mappedLine(kind, mapping(pair[0], pair[1]), ""), spells(want))
		}
	}
}

func TestAShiftedMapLeavesNoNumber(t *testing.T) {
	for _, kind := range pdftest.FontKinds()[1:] {
		for _, shift := range []rune{1, 17, 0xF000} {
			withBoth(t, string(kind), mappedLine(kind, func(char rune) rune { return char + shift }, ""), func(t *testing.T, p page.Page) {
				if got := spell(p); strings.Count(got, string(page.Unknown)) < 3 || strings.ContainsAny(got, "0123456789") {
					t.Errorf("shifted by %d: words are %q", shift, got)
				}
			})
		}
	}
}

func TestTheGlyphsOfATextLayerAreNotHeldAgainstIt(t *testing.T) {
	f := pdftest.New()
	resources, _, _ := sharedResources(f)
	font := f.Font(pdftest.CompositeTrueType, mapping('9', '7'))
	content := "q 600 0 0 800 0 0 cm /Black Do Q " + text("3 Tr "+pdftest.CompositeTrueType.Encode("19")+" Tj")
	withBoth(t, "scan", f.Page("/Resources<<"+resources+">>/Font<</F "+font+">>>>", content).Bytes(), spells("{17}"))
}

func TestType3GlyphsMayBeDrawnUpsideDown(t *testing.T) {
	data := string(mappedLine(pdftest.Type3Paths, mapping('9', '7'), "1 0 0 -1 100 700 Tm "))
	data = strings.Replace(data, "[.001 0 0 .001 0 0]", "[.001 0 0 -.001 0 0]", 1)
	data = strings.Replace(data, "/FontBBox[0 -250 1000 900]", "/FontBBox[0 -25 1000 900]", 1) // keeps the offsets
	withBoth(t, "mirrored twice", []byte(data), spells(strings.ReplaceAll(printedLine, "9", string(page.Unknown))))
}

// The fonts of these tests are made here, so another program must show that they draw what is said of them.
func TestPopplerDrawsTheSameInEveryKindOfFont(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	draw := func(kind pdftest.FontKind) image.Image {
		return byPoppler(t, mappedLine(kind, mapping('9', '7'), "/F 36 Tf -90 0 Td "))
	}
	want := draw(pdftest.SimpleTrueType)
	for _, kind := range pdftest.FontKinds()[2:] {
		got, inked, differing := draw(kind), 0, 0
		for n := range 600 * 50 {
			a, _, _, _ := want.At(n%600, 65+n/600).RGBA()
			b, _, _, _ := got.At(n%600, 65+n/600).RGBA()
			if a < 0x8000 {
				inked++
			}
			if max(a, b)-min(a, b) > 0xC000 {
				differing++
			}
		}
		if inked == 0 || differing*4 > inked {
			t.Errorf("%s: %d of %d pixels differ", kind, differing, inked)
		}
	}
}

func TestAMinusMappedToASpaceIsFoundWhereverItsStringEnds(t *testing.T) {
	const kind = pdftest.CompositeTrueType
	for _, parts := range [][]string{{"a ", "-", "12"}, {"a -", "12"}, {"a ", "-12"}, {"a  -12"}} {
		f, operators := pdftest.New(), ""
		for _, part := range parts {
			operators += kind.Encode(part) + " Tj "
		}
		data := f.Page("/Resources<</Font<</F "+f.Font(kind, mapping('-', ' '))+">>>>", text(operators)).Bytes()
		withBoth(t, strings.Join(parts, "|"), data, spells("a \uFFFD12"))
	}
}
