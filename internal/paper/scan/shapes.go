package scan

import (
	"image"
	"slices"
	"strings"

	"beleg/internal/paper/raster"
)

// Tesseract reads words. It overlooks a minus, and makes anything of a ring or a dash that stands alone. Their shapes are plain.

// isDash reports whether a blot is a short solid bar.
func (l layout) isDash(b raster.Blot) bool {
	return b.Dx()*9 >= l.Capital*2 && b.Dx()*10 >= b.Dy()*13 && b.Dy()*3 <= l.Capital && b.Area*2 >= b.Dx()*b.Dy()
}

// hasMinus reports whether a line's first or last blot is a minus, or a digit with one stuck to it.
// edge is the blot's outer side, and step leads inwards.
func (l layout) hasMinus(b raster.Blot, line *line, edge, step int) bool {
	band := b.Rectangle
	if !l.isDash(b) {
		if b.Dy()*100 < line.capital*88 || b.Dx()*10 < line.capital*8 {
			return false // a plus is lower, and a digit alone narrower
		}
		band = l.inkIn(image.Rect(edge, b.Min.Y, edge+step*max(4, line.capital*22/100), b.Max.Y))
		if band.Dy()*100 > line.capital*26 {
			return false
		}
	}
	return (line.base-band.Max.Y)*6 >= line.capital && (line.base-band.Min.Y)*3 <= line.capital*2
}

// isZero tells a zero by its one tall hole.
func (l layout) isZero(b raster.Blot) bool {
	if b.Dy()*10 < l.Capital*8 || b.Dx()*100 > b.Dy()*80 || b.Dx()*100 < b.Dy()*40 {
		return false
	}
	holes := raster.Holes(l.Picture, b.Rectangle, inkShade)
	if len(holes) != 1 {
		return false
	}
	above, below := holes[0].Min.Y-b.Min.Y, b.Max.Y-holes[0].Max.Y
	return max(above, below)*4 <= b.Dy()
}

// Shape is what a blot's outline says of the digit that it may be.
type Shape uint8

// The shapes.
const (
	anyShape Shape = iota
	one
	holed
)

func (l layout) shapeOf(b raster.Blot) Shape {
	if l.isOne(b) {
		return one
	}
	large := func(hole raster.Blot) bool { return hole.Area*40 > b.Dy()*b.Dy() }
	if b.Dx() < b.Dy() && slices.ContainsFunc(raster.Holes(l.Picture, b.Rectangle, inkShade), large) {
		return holed
	}
	return anyShape
}

// isOne tells a 1 without serifs by its upright stem and the flag to the left of it. Tesseract takes it for a 4 where it stands first.
func (l layout) isOne(b raster.Blot) bool {
	stem := l.inkIn(image.Rect(b.Min.X, b.Min.Y+b.Dy()*55/100, b.Max.X, b.Max.Y))
	top := l.inkIn(image.Rect(b.Min.X, b.Min.Y, b.Max.X, b.Min.Y+b.Dy()/12+1))
	return b.Dx()*100 < b.Dy()*58 && stem.Dx()*100 <= b.Dy()*32 && b.Max.X-stem.Max.X <= 1 &&
		(stem.Min.X-b.Min.X)*8 >= b.Dy() && top.Min.X > b.Min.X+1
}

// inkIn bounds the ink within a rectangle.
func (l layout) inkIn(r image.Rectangle) (ink image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if l.Picture.GrayAt(x, y).Y < inkShade {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

func (s Shape) may(digit byte) bool {
	switch s {
	case one:
		return digit == '1'
	case holed:
		return strings.IndexByte("04689", digit) >= 0
	}
	return true
}
