package native

import (
	"bytes"
	"io"

	"golang.org/x/image/ccitt"

	"beleg/internal/paper/glyph"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/object"
)

// The bounds of a glyph's procedure: its tokens, and the pixels of its bitmap.
const maxGlyphTokens, maxGlyphPixels = 1 << 15, 1 << 18

// tracing is a Type 3 glyph being drawn. Its interpreter reads the objects, so that no failure is the page's.
type tracing struct {
	*interpreter
	scanner   object.Scanner
	resources object.Object
	outline   glyph.Outline
	ctm       page.Matrix
	savedCTMs []page.Matrix
	// x and y are the current point.
	x, y float64
}

// Trace implements font.Tracer for glyphs that are filled paths or bitmaps.
func (in *interpreter) Trace(font object.Object, name string, m page.Matrix) *glyph.Outline {
	t := tracing{interpreter: &interpreter{Reader: object.Reader{File: in.File}}, ctm: m}
	procedure := t.Get(t.Get(font, "CharProcs"), name)
	if procedure.Kind != object.Stream {
		return nil
	}
	t.scanner.Data, t.resources = t.Decode(nil, procedure), t.Get(font, "Resources")
	if in.spent.fonts += t.Spent; in.spent.fonts > maxContent {
		in.Fail(object.Limit(maxContent, "bytes of font data on a page"))
	}
	for n := 0; n < maxGlyphTokens && t.Err == nil; n++ {
		switch t.scanner.Next() {
		case object.Number:
			t.numbers = append(t.numbers, t.scanner.Num)
		case object.Name:
			t.name = t.scanner.Bytes
		case object.Keyword:
			t.operate(string(t.scanner.Bytes))
			t.dropOperands()
		case object.End:
			return &t.outline
		}
	}
	return nil
}

func (t *tracing) operate(operator string) {
	switch operator {
	case "d0", "d1", "h", "f", "F", "g", "rg", "k", "w", "i", "j", "J", "M", "d", "ri":
	case "f*":
		t.outline.EvenOdd = true
	case "q":
		t.savedCTMs = append(t.savedCTMs, t.ctm)
	case "Q":
		if n := len(t.savedCTMs); n > 0 {
			t.ctm, t.savedCTMs = t.savedCTMs[n-1], t.savedCTMs[:n-1]
		}
	case "cm":
		t.ctm = matrix(t.args(6)).Then(t.ctm)
	case "m":
		t.outline.MoveTo(t.moveOn(t.args(2)))
	case "l":
		t.outline.LineTo(t.moveOn(t.args(2)))
	case "c":
		t.curve(t.args(6))
	case "v":
		t.curve(append([]float64{t.x, t.y}, t.args(4)...))
	case "y":
		t.curve(append(t.args(4), t.args(2)...))
	case "re":
		v := t.args(4)
		t.rectangle(v[0], v[1], v[0]+v[2], v[1]+v[3])
	case "BI":
		t.stencil(t.inlineImage(&t.scanner))
	case "Do":
		picture := t.Get(t.Get(t.resources, "XObject"), string(t.name))
		t.stencil(picture, t.Raw(picture))
	default:
		t.Failf("a glyph that is not simply filled")
	}
}

func (t *tracing) moveOn(v []float64) (x, y float64) {
	t.x, t.y = v[0], v[1]
	return t.ctm.Apply(t.x, t.y)
}

func (t *tracing) curve(v []float64) {
	x1, y1 := t.moveOn(v)
	x2, y2 := t.moveOn(v[2:])
	x, y := t.moveOn(v[4:])
	t.outline.CubeTo(x1, y1, x2, y2, x, y)
}

func (t *tracing) rectangle(x0, y0, x1, y1 float64) {
	t.outline.MoveTo(t.ctm.Apply(x0, y0))
	t.outline.LineTo(t.ctm.Apply(x1, y0))
	t.outline.LineTo(t.ctm.Apply(x1, y1))
	t.outline.LineTo(t.ctm.Apply(x0, y1))
}

// stencil adds each run of painted pixels as a rectangle.
func (t *tracing) stencil(dict object.Object, data []byte) {
	s := t.stencilSamples(dict, data)
	if s.data == nil || s.bits != 1 {
		t.Failf("a glyph that is no plain bitmap")
		return
	}
	width, height := float64(s.width), float64(s.height)
	for y := range s.height {
		row, from := s.data[y*s.rowBytes():], 0
		for x := range s.width + 1 {
			if painted := x < s.width && (row[x/8]>>(7-x%8)&1 == 1) == s.inverted; painted {
				continue
			}
			if x > from {
				t.rectangle(float64(from)/width, 1-float64(y+1)/height, float64(x)/width, 1-float64(y)/height)
			}
			from = x + 1
		}
	}
}

func (t *tracing) stencilSamples(dict object.Object, data []byte) *samples {
	width, height := t.entry(dict, "W", "Width").Int(), t.entry(dict, "H", "Height").Int()
	if t.spent.pictures += width * height; t.entry(dict, "IM", "ImageMask").Num == 0 || min(width, height) <= 0 || t.spent.pictures > maxGlyphPixels {
		return &samples{}
	}
	filter, parameters := t.entry(dict, "F", "Filter"), t.entry(dict, "DP", "DecodeParms")
	if !filter.Is("CCF") && !filter.Is("CCITTFaxDecode") || t.Get(parameters, "K").Int() >= 0 {
		return t.unpack(&t.Reader, dict, data, &deviceSpaces[graySpace])
	}
	// Ghostscript packs its glyphs as a fax.
	options := &ccitt.Options{Invert: t.Get(parameters, "BlackIs1").Num != 0, Align: t.Get(parameters, "EncodedByteAlign").Num != 0}
	s := &samples{width: width, height: height, bits: 1, space: &deviceSpaces[graySpace]}
	decode := t.entry(dict, "D", "Decode").Items
	s.inverted, s.data = len(decode) > 0 && decode[0].Num == 1, make([]byte, s.rowBytes()*height)
	if _, err := io.ReadFull(ccitt.NewReader(bytes.NewReader(data), ccitt.MSB, ccitt.Group4, width, height, options), s.data); err != nil {
		return &samples{}
	}
	return s
}
