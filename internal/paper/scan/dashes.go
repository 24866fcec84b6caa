package scan

import (
	"image"
	"slices"

	"beleg/internal/paper/page"
	"beleg/internal/paper/raster"
)

// dashedRule is the length, in heights of a capital, from which dashes in a row are a typewriter's ruling line.
const dashedRule = 5

// dashes makes pieces of the minus and equals signs that stand alone, and reads them by their shape.
func (l layout) dashes(marks []raster.Blot, text []Piece) []Piece {
	marks = slices.DeleteFunc(marks, func(m raster.Blot) bool { return !l.isDash(m) })
	slices.SortStableFunc(marks, byLeft)
	var pieces []Piece
next:
	for _, m := range marks {
		for i := len(pieces) - 1; i >= 0; i-- {
			if p := &pieces[i]; p.Box.Inset(-l.Capital / 2).Overlaps(m.Rectangle) {
				if p.Readings[0].Text += "-"; m.Min.X < p.Box.Max.X {
					p.Readings[0].Text = "="
				}
				p.Box = p.Box.Union(m.Rectangle)
				continue next
			}
		}
		pieces = append(pieces, Piece{Box: m.Rectangle, Capital: l.Capital, Readings: []Reading{{page.FromOCR, "-"}}})
	}
	kept := pieces[:0]
	for _, p := range pieces {
		if p.Box.Dx() > dashedRule*l.Capital {
			l.Rules = append(l.Rules, p.Box)
		} else if p.Base = l.baseOf(p.Box, text); p.Base > 0 {
			kept = append(kept, p)
		}
	}
	return kept
}

// baseOf finds the baseline of a dash: that of the text beside it, or its own if it may be the sign of a number
// that wraps. It is zero for dirt and for what is left of a ruling line.
func (l layout) baseOf(dash image.Rectangle, text []Piece) int {
	middle := (dash.Min.Y + dash.Max.Y) / 2
	if slices.ContainsFunc(l.Rules, func(r image.Rectangle) bool { return r.Dx() > r.Dy() && r.Min.Y-2 <= middle && middle <= r.Max.Y+2 }) {
		return 0
	}
	base := 0
	for i := range text {
		p := &text[i]
		rise := (p.Base - middle) * 100 / l.Capital
		if rise >= 22 && rise <= 66 {
			return p.Base
		}
		// The lines of one cell are 1.3 to 2 capitals apart.
		wraps := rise > 170 && rise < 245 || rise < -85 && rise > -165
		if wraps && len(p.Shapes) >= fewestGlyphs && max(p.Box.Max.X-dash.Max.X, dash.Max.X-p.Box.Max.X)*4 <= l.Capital {
			base = middle + l.Capital*2/5
		}
	}
	return base
}
