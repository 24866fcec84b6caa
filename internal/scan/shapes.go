package scan

import (
	"image"

	"beleg/internal/raster"
)

// Tesseract reads words. It overlooks a minus, and makes anything of a ring or a dash that stands alone. Their shapes are plain.

// isDash reports whether a blot is a short solid bar.
func (l layout) isDash(b raster.Blot) bool {
	return b.Dx()*9 >= l.Capital*2 && b.Dx()*10 >= b.Dy()*14 && b.Dy()*3 <= l.Capital && b.Area*10 >= b.Dx()*b.Dy()*6
}

// hasMinus reports whether a line's first or last blot is a minus, or a digit with one stuck to it.
// edge is the blot's outer column, and step leads inwards.
func (l layout) hasMinus(b raster.Blot, line *line, edge, step int) bool {
	band := b.Rectangle
	if !l.isDash(b) {
		if b.Dy()*100 < line.capital*88 || b.Dx()*10 < line.capital*8 {
			return false // a plus is lower, and a digit alone narrower
		}
		band = image.Rectangle{}
		for i := range max(4, line.capital*22/100) {
			for x, y := edge+i*step, b.Min.Y; y < b.Max.Y; y++ {
				if l.Picture.GrayAt(x, y).Y < inkShade {
					band = band.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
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
