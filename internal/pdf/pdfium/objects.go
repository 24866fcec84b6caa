package pdfium

import (
	"math"

	"beleg/internal/page"
)

// The kinds of page object and of path segment in PDFium's API.
const (
	objectText  = 1
	objectPath  = 2
	objectImage = 3
	objectForm  = 5

	segmentLine   = 0
	segmentBezier = 1
)

// reader feeds one page to the session's builder.
type reader struct {
	*session
	ligature Ligature
	texts    []text
	byHandle map[uint64]int // index into texts
	fonts    map[uint64]*font
}

func (r *reader) read(handle uint64) error {
	frame := r.frame(handle)
	r.builder.Begin(frame)
	for i := range r.int("FPDFPage_CountObjects", handle) {
		r.object(r.call("FPDFPage_GetObject", handle, uint64(i)), frame.Display())
	}
	return r.showTexts(handle)
}

// object reads one page object. outer maps the space it lies in to the displayed page.
func (r *reader) object(handle uint64, outer page.Matrix) {
	kind := r.call("FPDFPageObj_GetType", handle)
	if r.call("FPDFPageObj_GetMatrix", handle, r.scratch) == 0 {
		return
	}
	m := page.Matrix{A: r.float(0), B: r.float(1), C: r.float(2), D: r.float(3), E: r.float(4), F: r.float(5)}.Then(outer)
	switch kind {
	case objectText:
		r.noteText(handle, m)
	case objectPath:
		r.path(handle, m)
	case objectImage:
		r.builder.Image(m)
	case objectForm:
		r.place(handle, 1, 0)
		for i := range r.int("FPDFFormObj_CountObjects", handle) {
			r.object(r.call("FPDFFormObj_GetObject", handle, uint64(i)), m)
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

func (r *reader) path(handle uint64, m page.Matrix) {
	for i := range r.int("FPDFPath_CountSegments", handle) {
		segment := r.call("FPDFPath_GetPathSegment", handle, uint64(i))
		step := page.Move
		switch r.call("FPDFPathSegment_GetType", segment) {
		case segmentLine:
			step = page.Line
		case segmentBezier:
			step = page.Curve
		}
		r.call("FPDFPathSegment_GetPoint", segment, r.scratch, r.scratch+4)
		x, y := m.Apply(r.float(0), r.float(1))
		r.builder.PathTo(step, x, y)
		if r.call("FPDFPathSegment_GetClose", segment) != 0 {
			r.builder.ClosePath()
		}
	}
	r.call("FPDFPath_GetDrawMode", handle, r.scratch+4, r.scratch+8)
	r.call("FPDFPageObj_GetStrokeWidth", handle, r.scratch)
	mode := r.view(r.scratch+4, 8)
	r.builder.PaintPath(order.Uint32(mode) != 0, order.Uint32(mode[4:]) != 0, r.float(0)*m.Scale())
}
