package native

import (
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/object"
)

// operate carries out one operator on the operands so far.
func (in *interpreter) operate(l *level, operator []byte) {
	st, b := &in.state, in.builder
	switch string(operator) {
	case "q":
		if len(in.saved) >= maxSaved {
			in.Fail(object.Limit(maxSaved, "saved graphics states"))
		}
		in.saved = append(in.saved, *st)
	case "Q":
		if n := len(in.saved); n > l.floor {
			*st, in.saved = in.saved[n-1], in.saved[:n-1]
		}
	case "cm":
		st.ctm = matrix(in.args(6)).Then(st.ctm)
	case "w":
		st.lineWidth = in.args(1)[0]
	case "gs":
		in.setParameters(in.resource("ExtGState"))

	case "m":
		in.pathTo(page.Move, in.args(2))
	case "l":
		in.pathTo(page.Line, in.args(2))
	case "c":
		in.pathTo(page.Curve, in.args(6))
	case "v", "y": // one control point serves for both, which is near enough for an area
		v := in.args(4)
		in.pathTo(page.Curve, v[:2])
		in.pathTo(page.Curve, v)
	case "h":
		b.ClosePath()
	case "re":
		v := in.args(4)
		in.rectangle(v[0], v[1], v[0]+v[2], v[1]+v[3])
	case "W", "W*":
		in.clipRule = fillRule(operator)
	case "n":
		in.endPath(page.NoFill, false)
	case "f", "F", "f*":
		in.endPath(fillRule(operator), false)
	case "s":
		b.ClosePath()
		fallthrough
	case "S":
		in.endPath(page.NoFill, true)
	case "b", "b*":
		b.ClosePath()
		fallthrough
	case "B", "B*":
		in.endPath(fillRule(operator), true)
	case "sh":
		if in.surveying {
			in.resource("Shading")
		}
		b.Flood(in.brushWith(page.Paint{Unknown: true}))

	case "g", "rg", "k":
		in.setColor(&st.fill, spaceWith(len(in.numbers)))
	case "G", "RG", "K":
		in.setColor(&st.stroke, spaceWith(len(in.numbers)))
	case "sc", "scn":
		in.setColor(&st.fill, st.fill.space)
	case "SC", "SCN":
		in.setColor(&st.stroke, st.stroke.space)
	case "cs":
		in.setSpace(l, &st.fill)
	case "CS":
		in.setSpace(l, &st.stroke)

	case "BMC":
		in.marked++
	case "BDC":
		in.beginMarked()
	case "EMC":
		in.closeMarked(max(in.marked-1, l.markedFloor))

	case "ET":
		if in.textClips {
			st.group, in.textClips = blending{clearness: halfClear, masked: true}.within(st.group), false
		}
	case "BT":
		in.text, in.line = page.Identity(), page.Identity()
	case "Tf":
		st.size, st.font = in.args(1)[0], in.namedFont(l)
	case "Tc":
		st.charSpace = in.args(1)[0]
	case "Tw":
		st.wordSpace = in.args(1)[0]
	case "Tz":
		st.scale = in.args(1)[0] / 100
	case "TL":
		st.leading = in.args(1)[0]
	case "Ts":
		st.rise = in.args(1)[0]
	case "Tr":
		if mode := in.args(1)[0]; mode >= 0 && mode <= 7 {
			st.mode = int(mode)
		}
	case "Tm":
		in.line = matrix(in.args(6))
		in.text = in.line
	case "Td":
		v := in.args(2)
		in.newLine(v[0], v[1])
	case "TD":
		v := in.args(2)
		st.leading = -v[1]
		in.newLine(v[0], v[1])
	case "T*":
		in.newLine(0, -st.leading)
	case "TJ":
		in.show(in.texts, in.numbers)
	case "Tj":
		in.showLast()
	case `"`:
		v := in.args(2)
		st.wordSpace, st.charSpace = v[0], v[1]
		fallthrough
	case "'":
		in.newLine(0, -st.leading)
		in.showLast()

	case "Do":
		in.draw(l, in.resource("XObject"))
	case "BI":
		in.drawPicture(in.inlineImage(&l.scanner))
	case "BX":
		l.lenient++
	case "EX":
		l.lenient--

	// The style of lines changes no word and no rule. The three constants occur in the properties of marked content.
	case "d", "j", "J", "M", "i", "ri", "MP", "DP", "true", "false", "null":
	default:
		if l.lenient <= 0 {
			in.Failf("the operator %.20q", operator)
		}
	}
}

// pathTo adds points, given as x and y in turn.
func (in *interpreter) pathTo(step page.Step, points []float64) {
	if in.spent.points += len(points) / 2; in.spent.points > maxPoints {
		in.Fail(object.Limit(maxPoints, "points of paths on a page"))
	}
	for ; len(points) >= 2; points = points[2:] {
		x, y := in.state.ctm.Apply(points[0], points[1])
		in.builder.PathTo(step, x, y)
	}
}

func (in *interpreter) setParameters(dict object.Object) {
	if width := in.Get(dict, "LW"); width.Kind == object.Number {
		in.state.lineWidth = width.Num
	}
	in.setTransparency(dict)
	if pair := in.Get(dict, "Font").Items; len(pair) == 2 {
		in.state.font, in.state.size = in.loadFont(in.Resolve(pair[0])), in.Resolve(pair[1]).Num
	}
}

// draw runs a form, or notes where a picture lies.
func (in *interpreter) draw(l *level, x object.Object) {
	switch subtype := in.Get(x, "Subtype"); {
	case !in.surveying && !in.document.layers.shows(&in.Reader, in.Get(x, "OC")):
	case subtype.Is("Image"):
		in.drawPicture(x, nil)
	case subtype.Is("Form"):
		in.drawForm(l, x)
	default:
		in.Failf("an XObject that is missing or of an unknown kind")
	}
}

func (in *interpreter) matrixOf(form object.Object) page.Matrix {
	var v [6]float64
	if in.Numbers(v[:], in.Get(form, "Matrix")) {
		return matrix(v[:])
	}
	return page.Identity()
}

func (in *interpreter) drawForm(l *level, form object.Object) {
	if in.depth == maxFormDepth {
		in.Fail(object.Limit(maxFormDepth, "levels of nested forms"))
		return
	}
	outer, saved, text, line := in.state, len(in.saved), in.text, in.line
	in.state.ctm = in.matrixOf(form).Then(in.state.ctm)
	if box, ok := rectangleOf(&in.Reader, form.Entry("BBox")); ok {
		in.endPath(page.NoFill, false)
		in.rectangle(box.Left, box.Bottom, box.Right, box.Top)
		in.clipRule = page.NonZero
		in.endPath(page.NoFill, false)
	}
	if form.Entry("Group").Kind != object.Null {
		in.state.enterGroup()
	}
	resources := in.Get(form, "Resources")
	if resources.Kind != object.Dict {
		resources = l.resources
	}
	in.depth++
	in.run(resources, form)
	in.depth--
	in.state, in.saved, in.text, in.line = outer, in.saved[:saved], text, line
}
