package pdfium

import (
	"slices"

	"beleg/internal/paper/page"
)

// The text rendering modes that the render check needs.
const fillMode, firstClipMode, clipOnlyMode = 0, 4, 7

// PDFium gives a pattern one of these colours.
var tilingColor, shadingColor = page.Color{0xBF, 0xBF, 0xBF}, page.Color{0xFF, 0xFF, 0xFF}

// brush is an object's paints and clip. What PDFium does not tell is Unknown, and left to the render check.
func (r *reader) brush(handle, kind uint64, outer surroundings) page.Brush {
	// Opacity is told. A blend mode, a soft mask and a group only show in that the object has transparency.
	veiled := outer.veiled || r.call("FPDFPageObj_HasTransparency", handle) != 0 ||
		r.Layers && (kind == objectForm || kind == objectImage || r.isInLayer(handle)) || r.textClips && kind != objectText
	b := page.Brush{Fill: r.paint("FPDFPageObj_GetFillColor", handle), Stroke: r.paint("FPDFPageObj_GetStrokeColor", handle), Order: r.order}
	if kind == objectForm || kind == objectImage {
		b.Fill.Color, b.Fill.Unknown = page.Color{}, false
	}
	b.Fill.Unknown, b.Stroke.Unknown = b.Fill.Unknown || veiled, b.Stroke.Unknown || veiled
	b.Clip = r.clip(handle, outer)
	return b
}

func (r *reader) paint(function string, handle uint64) (p page.Paint) {
	if r.call(function, handle, r.scratch, r.scratch+4, r.scratch+8, r.scratch+12) == 0 {
		return p
	}
	v := r.view(r.scratch, 16)
	p = page.Paint{Color: page.Color{v[0], v[4], v[8]}, Clearness: page.Clear - v[12]}
	p.Unknown = r.Patterns && (p.Color == tilingColor || p.Color == shadingColor)
	return p
}

func (r *reader) isInLayer(handle uint64) bool {
	const name = "O\x00C\x00\x00\x00"
	for i := range r.int("FPDFPageObj_CountMarks", handle) {
		clear(r.view(r.scratch, len(name)))
		r.call("FPDFPageObjMark_GetName", r.call("FPDFPageObj_GetMark", handle, uint64(i)), r.scratch, uint64(len(name)), r.scratch+8)
		if string(r.view(r.scratch, len(name))) == name {
			return true
		}
	}
	return false
}

// lastClip saves reading a clip again for each of the objects that share it.
type lastClip struct {
	// starts has the address of each path's first point, which tells shared paths.
	starts []uint64
	outer  surroundings
	clip   page.Clip
}

func (r *reader) clip(handle uint64, outer surroundings) page.Clip {
	paths := r.call("FPDFPageObj_GetClipPath", handle)
	var starts []uint64
	for i := range r.int("FPDFClipPath_CountPaths", paths) {
		starts = append(starts, r.call("FPDFClipPath_GetPathSegment", paths, uint64(i), 0))
	}
	if len(starts) == 0 {
		return outer.clip
	}
	if last := &r.lastClip; last.outer == outer && slices.Equal(last.starts, starts) {
		return last.clip
	}
	clip := outer.clip
	for i := range uint64(len(starts)) {
		for j := range r.int("FPDFClipPath_CountPathSegments", paths, i) {
			r.pathTo(r.segment(r.call("FPDFClipPath_GetPathSegment", paths, i, uint64(j)), outer.matrix))
		}
		clip = r.builder.ClipPath(clip, page.UnknownRule)
		r.builder.PaintPath(page.NoFill, false, 0, page.Brush{})
	}
	r.lastClip = lastClip{starts, outer, clip}
	return clip
}

// bitmap leaves a picture's pixels and masks to the render check.
func (r *reader) bitmap(handle uint64) page.Bitmap {
	return page.Bitmap{Bytes: r.int("FPDFImageObj_GetImageDataRaw", handle, 0, 0)}
}
