package pdfium

import (
	"errors"
	"math"

	"beleg/internal/paper/page"
)

// The kinds of page object and of path segment in PDFium's API.
const (
	objectText    = 1
	objectPath    = 2
	objectImage   = 3
	objectShading = 4
	objectForm    = 5

	segmentLine   = 0
	segmentBezier = 1
)

// reader feeds one page to the session's builder.
type reader struct {
	*session
	Hints
	// order numbers the objects, those within forms too, as the render check does.
	order int32
	// textClips is set from the first text that clips. PDFium does not say what it applies to.
	textClips bool
	lastClip  lastClip
	texts     []text
	byHandle  map[uint64]int // index into texts
	fonts     map[uint64]*font
}

func (r *reader) read(handle uint64) error {
	frame := r.frame(handle)
	r.builder.Begin(frame)
	for i := range r.int("FPDFPage_CountObjects", handle) {
		r.object(r.call("FPDFPage_GetObject", handle, uint64(i)), surroundings{matrix: frame.Display()})
	}
	if err := r.showTexts(handle); err != nil {
		return err
	}
	if r.Annotate != nil {
		return r.Annotate(frame, &r.builder)
	}
	if r.int("FPDFPage_GetAnnotCount", handle) > 0 {
		return errors.New("its annotations cannot be read in a file so damaged")
	}
	return nil
}

// surroundings are what the forms around an object do to it.
type surroundings struct {
	// matrix maps the space that it lies in to the displayed page.
	matrix page.Matrix
	clip   page.Clip
	// veiled is set if they are blended as a group, or may lie in a layer.
	veiled bool
}

// object reads one page object.
func (r *reader) object(handle uint64, outer surroundings) {
	r.order++
	kind := r.call("FPDFPageObj_GetType", handle)
	m := outer.matrix
	if r.call("FPDFPageObj_GetMatrix", handle, r.scratch) != 0 {
		m = page.Matrix{A: r.float(0), B: r.float(1), C: r.float(2), D: r.float(3), E: r.float(4), F: r.float(5)}.Then(m)
	}
	brush := r.brush(handle, kind, outer)
	switch kind {
	case objectText:
		r.noteText(handle, m, brush)
	case objectPath:
		r.path(handle, m, brush)
	case objectImage:
		r.builder.Image(m, r.bitmap(handle), brush)
	case objectShading:
		brush.Fill.Unknown = true
		r.builder.Flood(brush)
	case objectForm:
		r.place(handle, 1, 0)
		for i := range r.int("FPDFFormObj_CountObjects", handle) {
			r.object(r.call("FPDFFormObj_GetObject", handle, uint64(i)), surroundings{m, brush.Clip, brush.Fill.Unknown})
		}
	}
}

// place replaces an object's matrix with one that scales it and moves it to (at, at).
func (r *reader) place(handle uint64, scale, at float64) {
	view := r.view(r.scratch, 24)
	for i, v := range [...]float64{scale, 0, 0, scale, at, at} {
		order.PutUint32(view[4*i:], math.Float32bits(float32(v)))
	}
	r.call("FPDFPageObj_SetMatrix", handle, r.scratch)
}

// segment is a point of a path on the displayed page.
type segment struct {
	step   page.Step
	x, y   float64
	closes bool
}

func (r *reader) segment(handle uint64, m page.Matrix) (s segment) {
	switch r.call("FPDFPathSegment_GetType", handle) {
	case segmentLine:
		s.step = page.Line
	case segmentBezier:
		s.step = page.Curve
	}
	r.call("FPDFPathSegment_GetPoint", handle, r.scratch, r.scratch+4)
	s.x, s.y = m.Apply(r.float(0), r.float(1))
	s.closes = r.call("FPDFPathSegment_GetClose", handle) != 0
	return s
}

func (r *reader) pathTo(s segment) {
	if r.builder.PathTo(s.step, s.x, s.y); s.closes {
		r.builder.ClosePath()
	}
}

func (r *reader) path(handle uint64, m page.Matrix, brush page.Brush) {
	for i := range r.int("FPDFPath_CountSegments", handle) {
		r.pathTo(r.segment(r.call("FPDFPath_GetPathSegment", handle, uint64(i)), m))
	}
	r.call("FPDFPath_GetDrawMode", handle, r.scratch+4, r.scratch+8)
	r.call("FPDFPageObj_GetStrokeWidth", handle, r.scratch)
	mode := r.view(r.scratch+4, 8)
	rule := [...]page.FillRule{page.NoFill, page.EvenOdd, page.NonZero}[order.Uint32(mode)%3]
	r.builder.PaintPath(rule, order.Uint32(mode[4:]) != 0, r.float(0)*m.Scale(), brush)
}
