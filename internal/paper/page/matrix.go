package page

import "math"

// Matrix is an affine map as PDF writes it: (x, y) goes to (Ax + Cy + E, Bx + Dy + F).
//
// Every product here and in the builder is wrapped in float64(…), which forbids the fused
// multiply-add that would make arm64 round differently from amd64.
type Matrix struct {
	A, B, C, D, E, F float64
}

// Identity is the map that changes nothing.
func Identity() Matrix { return Matrix{A: 1, D: 1} }

// Then is the map that applies m first and n second.
func (m Matrix) Then(n Matrix) Matrix {
	e, f := n.Apply(m.E, m.F)
	return Matrix{
		float64(m.A*n.A) + float64(m.B*n.C), float64(m.A*n.B) + float64(m.B*n.D),
		float64(m.C*n.A) + float64(m.D*n.C), float64(m.C*n.B) + float64(m.D*n.D),
		e, f,
	}
}

// Apply maps a point.
func (m Matrix) Apply(x, y float64) (float64, float64) {
	return float64(x*m.A) + float64(y*m.C) + m.E, float64(x*m.B) + float64(y*m.D) + m.F
}

// Scale is the mean factor by which m stretches lengths.
func (m Matrix) Scale() float64 { return math.Sqrt(m.area()) }

func (m Matrix) area() float64 { return math.Abs(float64(m.A*m.D) - float64(m.B*m.C)) }

// Inverse is the map that undoes m.
func (m Matrix) Inverse() Matrix {
	det := float64(m.A*m.D) - float64(m.B*m.C)
	n := Matrix{A: m.D / det, B: -m.B / det, C: -m.C / det, D: m.A / det}
	n.E, n.F = n.Apply(-m.E, -m.F)
	return n
}

// Frame is the visible rectangle of a page in PDF user space, and how a viewer turns it.
type Frame struct {
	Left, Bottom, Right, Top float64
	// Turns counts clockwise quarter turns.
	Turns int
}

// Size is the width and height of the displayed page, in points.
func (f Frame) Size() (width, height float64) {
	if f.Turns&1 == 1 {
		return f.Top - f.Bottom, f.Right - f.Left
	}
	return f.Right - f.Left, f.Top - f.Bottom
}

// Display maps user space to points from the top left of the displayed page.
func (f Frame) Display() Matrix {
	switch f.Turns & 3 {
	case 1:
		return Matrix{0, 1, 1, 0, -f.Bottom, -f.Left}
	case 2:
		return Matrix{-1, 0, 0, 1, f.Right, -f.Bottom}
	case 3:
		return Matrix{0, -1, -1, 0, f.Top, f.Right}
	}
	return Matrix{1, 0, 0, -1, -f.Left, f.Top}
}

// farthest bounds coordinates, so that sums of a few of them fit a Coord.
const farthest = 1 << 24

// toCoord rounds a length in points. Whatever is out of range, NaN included, lands far off the page.
func toCoord(points float64) Coord {
	v := float64(points * float64(Point))
	if v > -farthest && v < farthest {
		// The shift makes truncation round to nearest for negative values too.
		return Coord(v+(farthest+0.5)) - farthest
	}
	if v < 0 {
		return -farthest
	}
	return farthest
}

// Abs is the length without its sign.
func (c Coord) Abs() Coord { return max(c, -c) }

func (c Coord) points() float64 { return float64(c) / float64(Point) }
