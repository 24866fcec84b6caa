package native

import (
	"math"
	"strings"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/font"
	"beleg/internal/paper/pdf/object"
)

// An annotation that brings no appearance is drawn from its entries, as viewers do.

const (
	// padding, in points, lies between a field's edge and its text.
	padding = 2
	// autoSize is the largest size of a field whose text is to fit.
	autoSize = 12
	// lineSpacing and fieldAscent are in ems.
	lineSpacing, fieldAscent = 1.15, 0.8

	multilineFlag, passwordFlag = 1 << 12, 1 << 13
)

func (in *interpreter) numbersOf(array object.Object) []float64 {
	numbers := make([]float64, len(array.Items))
	if !in.Numbers(numbers, array) {
		return nil
	}
	return numbers
}

// colorOf is no paint for an array that is empty or missing.
func (in *interpreter) colorOf(array object.Object) page.Paint {
	if v := in.numbersOf(array); len(v) > 0 {
		return spaceWith(len(v)).paint(v)
	}
	return page.Paint{Clearness: page.Clear}
}

func (in *interpreter) polyline(points []float64) {
	if len(points) >= 4 {
		in.pathTo(page.Move, points[:2])
		in.pathTo(page.Line, points[2:])
	}
}

func (in *interpreter) drawDefaultAppearance(a object.Object, kind string, r page.Frame) {
	st := &in.state
	st.fill.paint, st.stroke.paint = in.colorOf(in.Get(a, "IC")), page.Paint{}
	if color := in.Get(a, "C"); color.Kind == object.Array {
		st.stroke.paint = in.colorOf(color)
	}
	if alpha := in.Get(a, "CA"); alpha.Kind == object.Number && kind != "Redact" {
		st.group.clearness = page.Clear - byteOf(alpha.Num)
	}
	if width := in.Get(in.Get(a, "BS"), "W"); width.Kind == object.Number {
		st.lineWidth = width.Num
	}
	// The corners of marked text come as top left, top right, bottom left and bottom right.
	quads := in.numbersOf(in.Get(a, "QuadPoints"))
	if len(quads) < 8 {
		quads = []float64{r.Left, r.Top, r.Right, r.Top, r.Left, r.Bottom, r.Right, r.Bottom}
	}
	switch kind {
	case "Redact", "Highlight":
		if st.fill.paint = (page.Paint{}); kind == "Highlight" {
			st.fill.paint, st.blending.darkens = in.colorOf(in.Get(a, "C")), true
		}
		for q := quads; len(q) >= 8; q = q[8:] {
			in.rectangle(min(q[0], q[2], q[4], q[6]), min(q[1], q[3], q[5], q[7]), max(q[0], q[2], q[4], q[6]), max(q[1], q[3], q[5], q[7]))
		}
		in.endPath(page.NonZero, false)
		return
	case "StrikeOut":
		for q := quads; len(q) >= 8; q = q[8:] {
			if math.Abs(q[0]-q[6])+math.Abs(q[1]-q[7]) < math.Abs(q[0]-q[4])+math.Abs(q[1]-q[5]) { // some producers go round
				q[4], q[5], q[6], q[7] = q[6], q[7], q[4], q[5]
			}
			in.polyline([]float64{(q[0] + q[4]) / 2, (q[1] + q[5]) / 2, (q[2] + q[6]) / 2, (q[3] + q[7]) / 2})
		}
	case "Square":
		in.rectangle(r.Left, r.Bottom, r.Right, r.Top)
	case "Circle":
		y := (r.Bottom + r.Top) / 2
		bulge := (r.Top - r.Bottom) * 2 / 3 // of a curve that comes close to half an ellipse
		in.pathTo(page.Move, []float64{r.Left, y})
		in.pathTo(page.Curve, []float64{r.Left, y + bulge, r.Right, y + bulge, r.Right, y, r.Right, y - bulge, r.Left, y - bulge, r.Left, y})
	case "Polygon":
		in.polyline(in.numbersOf(in.Get(a, "Vertices")))
	case "Line", "PolyLine", "Ink":
		st.fill.paint.Clearness = page.Clear
		for _, stroke := range append([]object.Object{a.Entry("L"), a.Entry("Vertices")}, in.Get(a, "InkList").Items...) {
			in.polyline(in.numbersOf(in.Resolve(stroke)))
		}
	case "FreeText", "Widget":
		if st.fill.paint = in.colorOf(in.Get(in.Get(a, "MK"), "BG")); kind == "FreeText" {
			st.fill.paint = in.colorOf(in.Get(a, "C"))
		}
		in.rectangle(r.Left, r.Bottom, r.Right, r.Top)
		in.endPath(page.NonZero, false)
		in.drawDefaultText(a, kind, r)
		return
	}
	in.endPath(page.NonZero, st.lineWidth > 0)
}

// drawDefaultText sets a field's value or a comment's text in Helvetica.
func (in *interpreter) drawDefaultText(a object.Object, kind string, r page.Frame) {
	value, flags, turns := in.Get(a, "Contents"), multilineFlag, in.Get(a, "Rotate").Int()/90
	if kind == "Widget" {
		value, flags, turns = in.inherited(a, "V"), in.inherited(a, "Ff").Int(), in.Get(in.Get(a, "MK"), "R").Int()/90
	}
	if value.Kind != object.String || flags&passwordFlag != 0 || kind != "Widget" && kind != "FreeText" {
		return
	}
	st := &in.state
	st.fill.paint, st.size = page.Paint{}, 0
	in.levels[0].scanner.Data = append(in.levels[0].scanner.Data[:0], in.inherited(a, "DA").Bytes...)
	in.execute(in.levels[0].resources)

	// The text is laid out from the top left of the rectangle, as that is displayed when turned back.
	r.Turns = turns
	width, height := r.Size()
	toPage := r.Display().Inverse().Then(st.ctm)
	size := st.size
	if !(size > 0) {
		size = min(autoSize, max(height-padding, 1))
	}
	lines, y := []string{object.Text(value.Bytes)}, (height+float64(size*(fieldAscent-0.2)))/2
	if in.spent.glyphs += len(lines[0]); in.spent.glyphs > maxGlyphs {
		in.Fail(object.Limit(maxGlyphs, "characters on a page"))
		return
	}
	if flags&multilineFlag != 0 {
		lines, y = wrap(lines[0], (width-2*padding)/size), min(padding+float64(size*fieldAscent), height)
	}
	for _, line := range lines {
		x := padding + float64((width-2*padding-float64(size*widthOf(line)))*float64(min(max(in.inherited(a, "Q").Int(), 0), 2)))/2
		in.builder.Show(page.Matrix{A: size, D: -size, E: x, F: y}.Then(toPage), false, in.brush().ForText(0))
		x = 0
		for _, char := range line {
			advance := widthOf(string(char))
			in.builder.Glyph(char, x, advance)
			x += advance
		}
		y += float64(size * lineSpacing)
	}
}

// widthOf is in ems. A character that Helvetica lacks is as wide as a digit.
func widthOf(text string) (width float64) {
	for _, char := range text {
		if w := font.StandardWidth("Helvetica", char); w > 0 {
			width += w
		} else {
			width += font.StandardWidth("Helvetica", '0')
		}
	}
	return width
}

func wrap(text string, ems float64) (lines []string) {
	for paragraph := range strings.FieldsFuncSeq(text, func(char rune) bool { return char == '\r' || char == '\n' }) {
		var line []string
		var used float64
		for word := range strings.FieldsSeq(paragraph) {
			if len(line) > 0 && used+widthOf(word) > ems {
				lines, line, used = append(lines, strings.Join(line, " ")), nil, 0
			}
			line, used = append(line, word), used+widthOf(word+" ")
		}
		lines = append(lines, strings.Join(line, " "))
	}
	return lines
}
