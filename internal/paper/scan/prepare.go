package scan

import (
	"image"
	"slices"

	"beleg/internal/paper/page"
	"beleg/internal/paper/raster"
)

const (
	// inkShade separates ink from paper in a flattened picture.
	inkShade = 150
	// Glyphs of 4 to 30 points are this many pixels large at 300 dpi.
	smallestGlyph, largestGlyph = 11, 90
	// fewestGlyphs separates a word from specks.
	fewestGlyphs = 3
)

// Prepare straightens and cleans the picture of a page, and finds its pieces.
func Prepare(picture image.Image, number, dpi int) *Sheet {
	g := raster.Gray(picture)
	flat := &image.Gray{Pix: slices.Clone(g.Pix), Stride: g.Stride, Rect: g.Rect}
	raster.Flatten(flat)
	glyphs, bounds := glyphsOf(raster.Blots(flat, inkShade)), g.Rect
	var tilt page.Tilt
	if raster.Sideways(glyphs) {
		tilt.Turns, bounds = 1, image.Rect(0, 0, bounds.Dy(), bounds.Dx())
		for i, b := range glyphs {
			glyphs[i].Rectangle = image.Rect(bounds.Dx()-b.Max.Y, b.Min.X, bounds.Dx()-b.Min.Y, b.Max.X)
		}
	}
	tilt.Slope = int32(raster.Slope(glyphs, bounds))
	s := prepare(g, Page{Number: number, DPI: dpi, Tilt: tilt, Capital: capitalOf(glyphs)})
	if s.upsideDown() {
		return s.Turned()
	}
	return s.Sheet
}

// Again gives a page that was read before its picture back.
func Again(picture image.Image, p Page) *Sheet {
	s := &Sheet{Page: p}
	s.Pieces = slices.Clone(p.Pieces)
	s.Picture, _ = clean(raster.Gray(picture), p)
	return s
}

// Turned is the sheet upside down, with nothing read.
func (s *Sheet) Turned() *Sheet {
	p := s.Page
	p.Tilt.Turns, p.Rules = (p.Tilt.Turns+2)%4, slices.Clone(p.Rules)
	for i, r := range p.Rules {
		p.Rules[i] = image.Rect(p.Width-r.Max.X, p.Height-r.Max.Y, p.Width-r.Min.X, p.Height-r.Min.Y)
	}
	return lay(raster.Turn(s.Picture, 2), p).Sheet
}

func prepare(g *image.Gray, p Page) layout {
	g, p.Rules = clean(g, p)
	p.Width, p.Height = g.Rect.Dx(), g.Rect.Dy()
	return lay(g, p)
}

// clean does a half turn last, so that a page has the same pixels whenever that was decided.
func clean(g *image.Gray, p Page) (*image.Gray, []image.Rectangle) {
	g = raster.Level(raster.Turn(g, int(p.Tilt.Turns%2)), int(p.Tilt.Slope))
	raster.InvertBars(g)
	raster.Flatten(g)
	rules := raster.EraseRules(g, p.Capital)
	return raster.Turn(g, int(p.Tilt.Turns/2*2)), rules
}

// glyphsOf picks the blots that have the size of a glyph, whichever way the page lies.
func glyphsOf(blots []raster.Blot) []raster.Blot {
	return slices.DeleteFunc(blots, func(b raster.Blot) bool {
		extent := max(b.Dx(), b.Dy())
		return extent < smallestGlyph || extent > largestGlyph || min(b.Dx(), b.Dy()) < 3
	})
}

// capitalOf takes the height that a quarter of the glyphs reach, since most letters are lower than capitals and digits.
func capitalOf(glyphs []raster.Blot) int {
	const ninePoints = 27
	if len(glyphs) < fewestGlyphs {
		return ninePoints
	}
	return max(smallestGlyph, quantile(glyphs, 75, func(b raster.Blot) int { return b.Dy() }))
}

// quantile is the measure that so many percent of the items stay at or below. There must be an item.
func quantile[T any](items []T, percent int, measure func(T) int) int {
	values := make([]int, len(items))
	for i, item := range items {
		values[i] = measure(item)
	}
	slices.Sort(values)
	return values[min(len(values)*percent/100, len(values)-1)]
}
