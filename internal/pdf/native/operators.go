package native

import (
	"beleg/internal/page"
	"beleg/internal/pdf/object"
)

// operate carries out one operator on the operands so far.
func (in *interpreter) operate(l *level, operator []byte) {
	st, b := &in.state, &in.builder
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
	case "c", "v", "y":
		in.pathTo(page.Curve, in.args(2))
	case "h":
		b.ClosePath()
	case "re":
		v := in.args(4)
		x, y, right, top := v[0], v[1], v[0]+v[2], v[1]+v[3]
		in.pathTo(page.Move, []float64{x, y})
		in.pathTo(page.Line, []float64{right, y, right, top, x, top, x, y})
	case "n":
		b.PaintPath(false, false, 0)
	case "f", "F", "f*":
		b.PaintPath(true, false, 0)
	case "S":
		in.stroke(false)
	case "B", "B*":
		in.stroke(true)
	case "s", "b", "b*":
		b.ClosePath()
		in.stroke(operator[0] == 'b')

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
		in.skipInlineImage(&l.scanner)
		b.Image(st.ctm)
	case "BX":
		l.lenient++
	case "EX":
		l.lenient--

	// Colour, clipping, line style and marked content change no word and no rule.
	// The three constants occur in the properties of marked content.
	case "ET", "g", "G", "rg", "RG", "k", "K", "cs", "CS", "sc", "SC", "scn", "SCN", "sh", "W", "W*",
		"d", "j", "J", "M", "i", "ri", "BMC", "BDC", "EMC", "MP", "DP", "true", "false", "null":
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

func (in *interpreter) stroke(fill bool) {
	in.builder.PaintPath(fill, true, in.state.lineWidth*in.state.ctm.Scale())
}

func (in *interpreter) setParameters(dict object.Object) {
	if width := in.Get(dict, "LW"); width.Kind == object.Number {
		in.state.lineWidth = width.Num
	}
	if pair := in.Get(dict, "Font").Items; len(pair) == 2 {
		in.state.font, in.state.size = in.loadFont(in.Resolve(pair[0])), in.Resolve(pair[1]).Num
	}
}

// draw runs a form, or notes where a picture lies without touching its data.
func (in *interpreter) draw(l *level, x object.Object) {
	switch subtype := in.Get(x, "Subtype"); {
	case subtype.Is("Image"):
		in.builder.Image(in.state.ctm)
	case !subtype.Is("Form"):
		in.Failf("an XObject that is missing or of an unknown kind")
	case in.depth == maxFormDepth:
		in.Fail(object.Limit(maxFormDepth, "levels of nested forms"))
	default:
		outer, saved, text, line := in.state, len(in.saved), in.text, in.line
		var v [6]float64
		if in.Numbers(v[:], in.Get(x, "Matrix")) {
			in.state.ctm = matrix(v[:]).Then(in.state.ctm)
		}
		resources := in.Get(x, "Resources")
		if resources.Kind != object.Dict {
			resources = l.resources
		}
		in.depth++
		in.run(resources, x)
		in.depth--
		in.state, in.saved, in.text, in.line = outer, in.saved[:saved], text, line
	}
}
