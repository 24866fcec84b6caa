package native

import (
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/object"
)

// pen is the colour and opacity of either fills or strokes.
type pen struct {
	space     *colorSpace
	paint     page.Paint
	clearness uint8
}

// blending is how paint meets what lies below it.
type blending struct {
	// clearness is that of the transparency groups around.
	clearness uint8
	darkens   bool
	// odd is set under another blend mode, and masked under a soft mask.
	odd, masked bool
}

// halfClear is the clearness of what is painted through letters, which hides no other text.
const halfClear = page.Clear / 2

func together(a, b uint8) uint8 { return page.Clear - uint8(int(page.Clear-a)*int(page.Clear-b)/255) }

func (b blending) within(outer blending) blending {
	return blending{together(b.clearness, outer.clearness), b.darkens || outer.darkens, b.odd || outer.odd, b.masked || outer.masked}
}

func (b blending) apply(p page.Paint, clearness uint8) page.Paint {
	if clearness|b.clearness != 0 {
		p.Clearness = together(p.Clearness, together(clearness, b.clearness))
	}
	p.Darkens, p.Unknown = b.darkens, p.Unknown || b.odd || b.masked
	return p
}

// brush is that of the next painting operation.
func (in *interpreter) brush() page.Brush { return in.brushWith(in.state.fill.paint) }

func (in *interpreter) brushWith(fill page.Paint) page.Brush {
	st := &in.state
	in.order++
	b := page.Brush{Fill: fill, Stroke: st.stroke.paint, Clip: st.clip, Order: in.order}
	if st.blending != (blending{}) || st.group != (blending{}) || st.fill.clearness|st.stroke.clearness != 0 {
		how := st.blending.within(st.group)
		b.Fill, b.Stroke = how.apply(b.Fill, st.fill.clearness), how.apply(b.Stroke, st.stroke.clearness)
	}
	if in.offFrom > 0 {
		b.Clip = page.ClipAll
	}
	return b
}

// setColor takes the operands as a colour. A pattern has a name among them.
func (in *interpreter) setColor(p *pen, space *colorSpace) {
	if p.space, p.paint = space, space.paint(in.numbers); in.name != nil {
		p.paint, in.survey.Patterns = page.Paint{Unknown: true}, true
		if in.surveying {
			in.resource("Pattern")
		}
	}
}

func (in *interpreter) setSpace(l *level, p *pen) {
	space, known := l.spaces[string(in.name)]
	if !known {
		if l.spaces == nil || len(l.spaces) >= maxFonts {
			l.spaces = map[string]*colorSpace{}
		}
		space = in.namedSpace(object.Object{Kind: object.Name, Bytes: in.name})
		l.spaces[string(in.name)] = space
	}
	p.space, p.paint = space, space.initial()
}

// namedSpace loads a colour space that may be the name of a resource. One that is damaged is unknown.
func (in *interpreter) namedSpace(o object.Object) (space *colorSpace) {
	in.tolerate(func() {
		if space = loadSpace(&in.Reader, o, true); space.kind == unknownSpace && o.Kind == object.Name {
			in.name = o.Bytes
			space = loadSpace(&in.Reader, in.resource("ColorSpace"), true)
		}
	})
	return space
}

func (in *interpreter) setTransparency(dict object.Object) {
	st := &in.state
	if alpha := in.Get(dict, "ca"); alpha.Kind == object.Number {
		st.fill.clearness = page.Clear - byteOf(alpha.Num)
	}
	if alpha := in.Get(dict, "CA"); alpha.Kind == object.Number {
		st.stroke.clearness = page.Clear - byteOf(alpha.Num)
	}
	if mask := in.Get(dict, "SMask"); mask.Kind != object.Null {
		st.blending.masked = mask.Kind == object.Dict
	}
	mode := in.Get(dict, "BM")
	if mode.Kind == object.Array && len(mode.Items) > 0 {
		mode = in.Resolve(mode.Items[0])
	}
	if mode.Kind == object.Name {
		st.blending.darkens = mode.Is("Multiply") || mode.Is("Darken")
		st.blending.odd = !st.blending.darkens && !mode.Is("Normal") && !mode.Is("Compatible")
	}
}

// enterGroup starts a transparency group, whose content is blended as a whole.
func (st *state) enterGroup() {
	st.blending.clearness = st.fill.clearness
	st.group, st.blending = st.blending.within(st.group), blending{}
	st.fill.clearness, st.stroke.clearness = 0, 0
}

// endPath paints the current path, and then clips by it if that was asked for.
func (in *interpreter) endPath(fill page.FillRule, stroke bool) {
	st, brush, width := &in.state, in.brush(), 0.0
	if in.clipRule != page.NoFill {
		st.clip, in.clipRule = in.builder.ClipPath(st.clip, in.clipRule), page.NoFill
	}
	if stroke {
		width = st.lineWidth * st.ctm.Scale()
	}
	in.builder.PaintPath(fill, stroke, width, brush)
}

func fillRule(operator []byte) page.FillRule {
	if len(operator) > 1 {
		return page.EvenOdd
	}
	return page.NonZero
}

func (in *interpreter) rectangle(x, y, right, top float64) {
	in.pathTo(page.Move, []float64{x, y})
	in.pathTo(page.Line, []float64{right, y, right, top, x, top, x, y})
}
