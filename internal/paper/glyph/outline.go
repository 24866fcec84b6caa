// Package glyph compares the shape of a glyph with the character that a file claims for it.
// It computes in integers, so that every platform gives the same verdict.
package glyph

import (
	"math"
	"math/bits"
)

const (
	// em is the font size in the units of an outline.
	em = 2048
	// farthest bounds a coordinate, so that no product overflows.
	farthest = 64 * em
	// maxEdges is several times what an ornate letter has.
	maxEdges = 8192
	// curveSteps is how many edges stand for a curve.
	curveSteps = 4
)

type point struct{ x, y int }

type edge struct{ from, to point }

// Outline is the area that a glyph inks. Coordinates are ems from its origin, with y upward. The zero value is blank.
type Outline struct {
	// EvenOdd chooses the fill rule of that name in place of the nonzero one.
	EvenOdd bool
	// NoFigure says that the glyph is not as wide as its font's digits. As a letter it is then judged only if its height is wrong.
	NoFigure bool

	edges     []edge
	start, at point
}

func pointAt(x, y float64) point {
	units := func(v float64) int {
		if v *= em; math.Abs(v) < farthest {
			return int(math.Round(v))
		}
		return farthest
	}
	return point{units(x), units(y)}
}

// MoveTo closes the contour in progress and starts another.
func (o *Outline) MoveTo(x, y float64) { o.move(pointAt(x, y)) }

// LineTo adds a straight edge.
func (o *Outline) LineTo(x, y float64) { o.line(pointAt(x, y)) }

// QuadTo adds a curve with one control point.
func (o *Outline) QuadTo(cx, cy, x, y float64) {
	for _, p := range quadratic(o.at, pointAt(cx, cy), pointAt(x, y)) {
		o.line(p)
	}
}

// CubeTo adds a curve with two control points.
func (o *Outline) CubeTo(x1, y1, x2, y2, x, y float64) {
	const n = curveSteps
	a, b, c, d := o.at, pointAt(x1, y1), pointAt(x2, y2), pointAt(x, y)
	for t := 1; t <= n; t++ {
		s := n - t
		mix := func(a, b, c, d int) int { return (s*s*s*a + 3*s*s*t*b + 3*s*t*t*c + t*t*t*d) / (n * n * n) }
		o.line(point{mix(a.x, b.x, c.x, d.x), mix(a.y, b.y, c.y, d.y)})
	}
}

func quadratic(a, b, c point) (points [curveSteps]point) {
	const n = curveSteps
	for t := 1; t <= n; t++ {
		s := n - t
		points[t-1] = point{(s*s*a.x + 2*s*t*b.x + t*t*c.x) / (n * n), (s*s*a.y + 2*s*t*b.y + t*t*c.y) / (n * n)}
	}
	return points
}

func (o *Outline) move(p point) {
	o.line(o.start)
	o.start, o.at = p, p
}

func (o *Outline) line(p point) {
	if p != o.at && len(o.edges) < maxEdges {
		if o.edges == nil {
			o.edges = make([]edge, 0, 96)
		}
		o.edges = append(o.edges, edge{o.at, p})
	}
	o.at = p
}

// bounds are the corners of the ink, after a shear that moves each point left by slant percent of its height.
func (o *Outline) bounds(slant int) (low, high point) {
	low, high = point{math.MaxInt32, math.MaxInt32}, point{math.MinInt32, math.MinInt32}
	for _, e := range o.edges {
		p := e.to.upright(slant)
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	return low, high
}

func (p point) upright(slant int) point { return point{p.x - p.y*slant/100, p.y} }

// side is the width and height of a bitmap.
const side = 64

// bitmap has a row in each word, from the bottom up, and its leftmost pixel in the lowest bit.
type bitmap [side]uint64

// narrowest, in percent of its height, is the width below which a glyph is not stretched further: an l stays a bar.
const narrowest = 45

// rasterize stretches the ink over a bitmap.
func (o *Outline) rasterize(slant int) (b bitmap) {
	const fine = 16 // steps to a pixel
	low, high := o.bounds(slant)
	height := max(high.y-low.y, 1)
	width := max(high.x-low.x, height*narrowest/100, 1)
	left := (low.x + high.x - width) / 2
	place := func(p point) point {
		p = p.upright(slant)
		return point{(p.x - left) * side * fine / width, (p.y - low.y) * side * fine / height}
	}
	var windings [side][side + 1]int8
	var crossed bitmap
	for _, e := range o.edges {
		from, to, sense := place(e.from), place(e.to), int8(1)
		if from.y > to.y {
			from, to, sense = to, from, -1
		}
		for row := (from.y + fine/2 - 1) / fine; row < side && row*fine+fine/2 < to.y; row++ {
			x := from.x + (to.x-from.x)*(row*fine+fine/2-from.y)/(to.y-from.y)
			column := min(max((x+fine/2)/fine, 0), side)
			windings[row][column] += sense
			crossed[row] |= 1 << column
		}
	}
	for row, columns := range crossed {
		for winding := int8(0); columns != 0; columns &= columns - 1 {
			column := bits.TrailingZeros64(columns)
			if winding += windings[row][column]; winding&1 != 0 || winding != 0 && !o.EvenOdd {
				b[row] |= math.MaxUint64 << column
			} else {
				b[row] &^= math.MaxUint64 << column
			}
		}
	}
	return b
}
