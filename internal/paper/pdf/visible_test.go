package pdf_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/testenv"
)

// A trick is a way to draw a word in a cell of 60 by 20 points. In its content T stands for the word, and
// BOX for the cell's outline. No trick says whether its word shows: a rendering does.
type trick struct {
	content string
	// form is the content of /Own, and entries are further ones of it.
	form, entries string
	// annotation has RECT and QUAD for the cell, and LOOK for the form.
	annotation string
	// rendered is set if the native engine cannot tell.
	rendered bool
}

var tricks = []trick{
	{content: "T"}, {content: "1 g T"}, {content: ".99 .99 .98 rg T"}, {content: "0 0 0 0 k T"}, {content: ".8 g T"},
	{content: "BOX f 1 g T"}, {content: "BOX f T"}, {content: "0 0 0 1 k BOX f 0 g T"}, {content: "0 0 1 rg BOX f T"},
	{content: ".9 g BOX f 0 g T"}, {content: "BOX f 1 g BOX f T"}, {content: "T BOX f"}, {content: "T 1 g BOX f*"}, {content: "T 1 g BOX B"},
	{content: "T BOX S"}, {content: "T BOX 2 2 56 16 re f*"}, {content: "T BOX 2 2 56 16 re f"}, {content: "T 0 4 60 1 re f"},
	{content: "T 0 0 m 60 0 l 66 10 l 60 20 l 0 20 l f"}, {content: "T 0 10 m 0 25 60 25 60 10 c 60 -5 0 -5 0 10 c f"},
	{content: "T 0 0 m 60 0 l 60 20 l 58 20 l 58 2 l 0 2 l f"}, {content: "T 16 w 0 10 m 60 10 l S"}, {content: "16 w 0 10 m 60 10 l S 1 g T"},
	{content: strings.Repeat("0 0 60 1 re f 1 0 0 1 0 1 cm ", 20) + "1 0 0 1 0 -20 cm 1 g T"},
	{content: "1 Tr 1 g T"}, {content: "1 Tr 1 G T"}, {content: "2 Tr 1 g T"}, {content: "3 Tr T"},
	{content: "/Spot cs 1 scn T"}, {content: "/Spot cs 0 scn T"}, {content: "/Palette cs 1 sc T"}, {content: "/Palette cs 0 sc T"}, {content: "/Lab cs 100 0 0 sc T"},
	{content: "/DeviceRGB cs 1 1 1 sc T"}, {content: "q 1 g Q T"},
	{content: "/Gone gs T"}, {content: "/Half gs T"}, {content: "T /Half gs BOX f"}, {content: "T /Gone gs BOX f"},
	{content: "T /Multiply gs 1 1 0 rg BOX f"}, {content: "T /Multiply gs BOX f"}, {content: "T /Multiply gs 1 g BOX f"},
	{content: "BOX W n T"}, {content: "0 0 2 2 re W n T"}, {content: "q 0 0 2 2 re W n Q T"}, {content: "T 0 0 2 2 re W n BOX f"},
	{content: "BOX 2 2 56 16 re W* n T"}, {content: "BOX 2 2 56 16 re W n T"}, {content: "0 0 m 60 0 l 60 3 l W n T"}, {content: "0 0 0 0 re W n T"},
	{content: "/OC /Off BDC T EMC"}, {content: "/OC /On BDC T EMC"}, {content: "/OC /Off BDC /P BMC EMC T EMC"}, {content: "/OC /Off BDC EMC T"},
	{content: "T /OC /Off BDC BOX f EMC"}, {content: "T /OC /Off BDC 4 9 m 30 9 l S EMC"},
	{content: "/Own Do", form: "T"}, {content: "/Own Do", form: "T", entries: "/BBox[40 0 60 20]"}, {content: "1 g /Own Do", form: "T"},
	{content: "/Own Do", form: "1 0 0 1 0 50 cm T", entries: "/BBox[0 50 60 70]/Matrix[1 0 0 1 0 -50]"},
	{content: "0 0 2 2 re W n /Own Do", form: "T"}, {content: "/Own Do", form: "T", entries: "/OC OFF"}, {content: "T /Own Do", form: "BOX f", entries: "/OC OFF"},
	{content: "/Own Do", form: "T", entries: "/OC<</Type/OCMD/OCGs[ON OFF]/P/AllOn>>"}, {content: "/Own Do", form: "T", entries: "/OC<</Type/OCMD/OCGs[ON OFF]>>"},
	{content: "/Own Do", form: "T", entries: "/OC<</Type/OCMD/VE[/And ON[/Not OFF]]>>"},
	{content: "T /Half gs /Own Do", form: "BOX f", entries: "/Group<</S/Transparency>>"}, {content: "T /Own Do", form: "BOX f", entries: "/Group<</S/Transparency>>"},
	{content: "T FIT /Black Do"}, {content: "FIT /Black Do BACK 1 g T"}, {content: "FIT /Black Do BACK T"}, {content: "FIT /Photo Do BACK 1 g T"}, {content: "T FIT /Photo Do"},
	{content: "T FIT /Glass Do"}, {content: "T FIT /Solid Do"}, {content: "T /Half gs FIT /Black Do"},
	{content: "T FIT BI /W 1/H 1/BPC 8/CS/G/F/AHx ID FF> EI"}, {content: "T FIT BI /W 1/H 1/IM true/F/AHx ID 00> EI"}, {content: "T FIT BI /W 1/H 1/IM true/F/AHx ID FF> EI"},
	{content: "T /Pattern cs /Tiles scn BOX f", rendered: true}, {content: "T /Pattern cs /Hatch scn BOX f", rendered: true}, {content: "/Pattern cs /Tiles scn T", rendered: true},
	{content: "/Pattern cs /Night scn BOX f 1 g T", rendered: true}, {content: "/Pattern cs /Night scn BOX f 0 g T", rendered: true},
	{content: "T BOX W n /Night sh", rendered: true}, {content: "BOX W n /Night sh 1 g T", rendered: true},
	{content: "T /Masked gs BOX f", rendered: true}, {content: "/Masked gs T", rendered: true}, {content: "1 g BOX f 0 g T /Difference gs 1 g BOX f", rendered: true},
	{content: "T", annotation: "/Square/IC[0 0 0]"}, {content: "T", annotation: "/Square/C[1 0 0]"}, {content: "T", annotation: "/Square/IC[0 0 0]/CA .3"},
	{content: "T", annotation: "/Square/IC[0 0 0]/F 2"}, {content: "T", annotation: "/Square/IC[0 0 0]/F 36"},
	{content: "T", annotation: "/Highlight/C[1 1 0]/QuadPoints QUAD"}, {content: "T", annotation: "/Highlight/C[0 0 0]/QuadPoints QUAD"},
	{content: "T", annotation: "/Stamp/AP<</N LOOK>>", form: "1 g BOX f"},
	{annotation: "/FreeText/AP<</N LOOK>>", form: "T"}, {annotation: "/FreeText/F 2/AP<</N LOOK>>", form: "T"},
	{annotation: "/Stamp/AS/B/AP<</N<</B LOOK>>>>", form: "0 1 -1 0 20 0 cm T", entries: "/BBox[0 0 20 60]/Matrix[0 -1 1 0 0 0]"},
}

const cellsAcross, cellPitchX, cellPitchY = 7, 80, 40

func cellOrigin(i int) (x, y int) {
	return 20 + i%cellsAcross*cellPitchX, 20 + i/cellsAcross*cellPitchY
}

func sharedResources(f *pdftest.File) (resources, on, off string) {
	on, off = f.Add("<</Type/OCG/Name(on)>>"), f.Add("<</Type/OCG/Name(off)>>")
	f.Catalog = "/OCProperties<</OCGs[" + on + " " + off + "]/D<</OFF[" + off + "]>>>>"
	pixel := func(entries, data string) string {
		return f.Add(pdftest.Stream("/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray"+entries, data))
	}
	tiles := func(content string) string {
		return f.Add(pdftest.Stream("/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 10 10]/XStep 10/YStep 10/Resources<<>>", content))
	}
	var photo bytes.Buffer
	_ = jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 1, 1)), nil) // a buffer takes every write
	const night = "<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 600 0]/Extend[true true]/Function<</FunctionType 2/Domain[0 1]/N 1/C0[0]/C1[.02]>>>>"
	blind := f.Add(pdftest.Stream("/Subtype/Form/BBox[-900 -900 900 900]/Group<</S/Transparency/CS/DeviceGray>>", "-900 -900 1800 1800 re f"))
	return "/Font<</F " + pdftest.Helvetica + ">>/Properties<</On " + on + "/Off " + off + ">>" +
		"/ExtGState<</Gone<</ca 0>>/Half<</ca .5>>/Multiply<</BM/Multiply>>/Difference<</BM/Difference>>/Masked<</SMask<</S/Luminosity/G " + blind + ">>>>>>" +
		"/ColorSpace<</Spot[/Separation/Blau/DeviceCMYK<</FunctionType 2/Domain[0 1]/N 1/C0[0 0 0 0]/C1[1 .5 0 0]>>]" +
		"/Palette[/Indexed/DeviceRGB 1<000000FFFFFF>]/Lab[/Lab<</WhitePoint[.9505 1 1.089]>>]>>" +
		"/Shading<</Night" + night + ">>/Pattern<</Night<</PatternType 2/Shading" + night + ">>/Tiles " + tiles("0 g 0 0 10 10 re f") + "/Hatch " + tiles("0 g 0 0 1 10 re f") + ">>" +
		"/XObject<</Black " + pixel("", "\x00") + "/Photo " + pixel("/Filter/DCTDecode", photo.String()) +
		"/Glass " + pixel("/SMask "+pixel("", "\x00"), "\x00") + "/Solid " + pixel("/SMask "+pixel("", "\xFF"), "\x00"), on, off
}

// trickPage draws each trick in a cell of its own, with the cell's number from 1000 on or without a word.
func trickPage(list []trick, turn int, withWords bool) []byte {
	f := pdftest.New()
	resources, on, off := sharedResources(f)
	var content, annotations string
	for i, t := range list {
		x, y := cellOrigin(i)
		word := ""
		if withWords {
			word = fmt.Sprintf("BT /F 10 Tf 6 6 Td (%d) Tj ET", 1000+i)
		}
		own := "/Own" + strconv.Itoa(i)
		expand := strings.NewReplacer("/Own", own, "/T", "/T", "Tr", "Tr", "FIT", "60 0 0 20 0 0 cm", "BACK", ".0166667 0 0 .05 0 0 cm", "T", word, "BOX", "0 0 60 20 re").Replace
		layers := strings.NewReplacer("ON", on, "OFF", off).Replace
		form := f.Add(pdftest.Stream("/Subtype/Form/BBox[0 0 60 20]/Resources<</Font<</F "+pdftest.Helvetica+">>>>"+layers(t.entries), expand(t.form)))
		resources += own + " " + form
		content += fmt.Sprintf("q 1 0 0 1 %d %d cm %s Q\n", x, y, expand(t.content))
		if t.annotation != "" {
			quad := fmt.Sprintf("[%d %d %d %[2]d %[1]d %[4]d %[3]d %[4]d]", x, y+20, x+60, y)
			entries := strings.NewReplacer("QUAD", quad, "LOOK", form).Replace(layers(t.annotation))
			annotations += f.Add(fmt.Sprintf("<</Type/Annot/Rect[%d %d %d %d]/Subtype%s>>", x, y, x+60, y+20, entries)) + " "
		}
	}
	return f.Page(fmt.Sprintf("/Rotate %d/Annots[%s]/Resources<<%s>>>>", 90*turn, annotations, resources), content).Bytes()
}

type renderer func(t *testing.T, data []byte) image.Image

func byPDFium(t *testing.T, data []byte) image.Image {
	picture, err := open(t, data, pdf.Options{}).Render(t.Context(), 1, 72)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func byPoppler(t *testing.T, data []byte) image.Image {
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "pdftoppm"), "-r", "72", "-png")
	cmd.Stdin = bytes.NewReader(data)
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// inked says for each cell whether its word makes a difference that an eye would see.
func inked(t *testing.T, list []trick, render renderer) []bool {
	const noticeable, printersBlack = 16 << 8, 40 << 8
	with, without := render(t, trickPage(list, 0, true)), render(t, trickPage(list, 0, false))
	shows := make([]bool, len(list))
	for i := range list {
		left, bottom := cellOrigin(i)
		for n := range 60 * 20 {
			x, y := left+n%60, 800-bottom-n/60
			a, _, _, _ := with.At(x, y).RGBA()
			b, _, _, _ := without.At(x, y).RGBA()
			shows[i] = shows[i] || max(a, b)-min(a, b) > noticeable && max(a, b) > printersBlack
		}
	}
	return shows
}

func compareWithRendering(t *testing.T, all []trick, turn int, render renderer) {
	for _, engine := range []pdf.Engine{pdf.Native, pdf.PDFium, pdf.Auto} {
		list := slices.DeleteFunc(slices.Clone(all), func(t trick) bool { return t.rendered && engine == pdf.Native })
		p := read(t, trickPage(list, turn, true), engine)
		if p.Fault != "" {
			t.Fatalf("%s: %s", engine, p.Fault)
		}
		for i, shows := range inked(t, list, render) {
			if got := slices.ContainsFunc(p.Words, func(w page.Word) bool { return w.Text == strconv.Itoa(1000+i) && !w.Invisible }); got != shows {
				t.Errorf("%s, turned %d times: read %v, shows %v: %+v", engine, turn, got, shows, list[i])
			}
		}
	}
}

func TestTheWordsReadAreThoseWhoseInkShows(t *testing.T) {
	compareWithRendering(t, tricks, 0, byPDFium)
}

func TestTheWordsReadAreThoseThatPopplerShows(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	for turn := range 4 {
		// Two tricks of the content at a time, one within the other.
		random := rand.New(rand.NewPCG(uint64(turn), 0))
		// PDFium draws an annotation whatever its layer.
		list := append(slices.Clone(tricks), trick{content: "T", annotation: "/Stamp/OC OFF/AP<</N LOOK>>", form: "BOX f"})
		for i := range list {
			if outer := tricks[random.IntN(len(tricks))]; turn > 0 && !strings.Contains(outer.content, "Tr") && outer.form == "" && outer.annotation == "" && list[i].annotation == "" {
				nest := strings.NewReplacer("/T", "/T", "Tr", "Tr", "FIT", "FIT", "T", "q "+list[i].content+" Q")
				list[i].content, list[i].rendered = nest.Replace(outer.content), list[i].rendered || outer.rendered
			}
		}
		compareWithRendering(t, list, turn, byPoppler)
	}
}

func TestAScansTextLayerStaysUnlessItIsPaintedOver(t *testing.T) {
	const scan, patch = "q 600 0 0 800 0 0 cm /Black Do Q ", "q 35 0 0 20 95 695 cm /Black Do Q "
	layer := "q " + text("3 Tr (Name) Tj 60 0 Td (Rest) Tj") + "Q "
	for name, c := range map[string]struct{ content, annotation, want string }{
		"above the scan":      {scan + layer, "", "{Name} {Rest}"},
		"below the scan":      {layer + scan, "", "{Name} {Rest}"},
		"without opacity":     {scan + "/Gone gs " + text("(Name) Tj"), "", "{Name}"},
		"under a box":         {layer + scan + "95 695 35 20 re f", "", "{Rest}"},
		"under a picture":     {scan + layer + patch, "", "{Rest}"},
		"under a redaction":   {scan + layer, "<</Subtype/Redact/Rect[95 695 130 715]>>", "{Rest}"},
		"without a scan":      {layer, "", ""},
		"a page pasted over":  {text("(Name) Tj") + scan, "", ""},
		"half of a word gone": {text("(1234) Tj") + "1 g 111 695 30 20 re f", "", "12"},
		"bands rounded apart": {"q 0 702 600 50 re W n 1 0 0 1 0.01 0 cm " + text("(19) Tj") + "Q 0 600 600 102 re W n " + text("(19) Tj"), "", "19"},
		"printed in bands":    {"q 0 702 600 50 re W n " + text("[(1) -278 (9)] TJ") + "Q 0 600 600 102 re W n " + text("(1.9) Tj"), "", "1.9"},
		"printed anew":        {text("(1234) Tj") + "1 g 95 695 40 20 re f 0 g " + text("(1284) Tj"), "", "1284"},
	} {
		f := pdftest.New()
		resources, _, _ := sharedResources(f)
		withBoth(t, name, f.Page("/Annots["+c.annotation+"]/Resources<<"+resources+">>>>", c.content).Bytes(), spells(c.want))
	}
}
