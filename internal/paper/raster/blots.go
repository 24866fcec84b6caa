package raster

import "image"

// Blot is ink that hangs together: a glyph, a few that touch, a speck, a frame.
type Blot struct {
	image.Rectangle
	// Area counts its pixels, and Runs its stretches within rows. Their ratio is the width of its strokes.
	Area, Runs int
	// Shade is the mean of its pixels.
	Shade int
}

type run struct{ from, to, blot int }

// appendRuns finds the stretches of a row that are darker than a shade.
func appendRuns(runs []run, line []uint8, shade uint8) []run {
	for x := 0; x < len(line); x++ {
		if line[x] >= shade {
			continue
		}
		from := x
		for x < len(line) && line[x] < shade {
			x++
		}
		runs = append(runs, run{from, x, -1})
	}
	return runs
}

// Blots finds what is darker than a shade, roughly from top to bottom.
func Blots(g *image.Gray, shade uint8) []Blot {
	var blots []Blot
	var parent []int
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	var above, current []run
	for y := range g.Rect.Max.Y {
		line := row(g, y)
		current = appendRuns(current[:0], line, shade)
		first := 0
		for i := range current {
			r := &current[i]
			part := Blot{image.Rect(r.from, y, r.to, y+1), r.to - r.from, 1, 0}
			for _, v := range line[r.from:r.to] {
				part.Shade += int(v)
			}
			for first < len(above) && above[first].to < r.from {
				first++
			}
			for j := first; j < len(above) && above[j].from <= r.to; j++ {
				if other := root(above[j].blot); r.blot < 0 {
					r.blot = other
				} else if other != r.blot {
					blots[r.blot].add(blots[other])
					parent[other] = r.blot
				}
			}
			if r.blot < 0 {
				r.blot, parent, blots = len(blots), append(parent, len(blots)), append(blots, Blot{})
			}
			blots[r.blot].add(part)
		}
		above, current = current, above
	}
	whole := blots[:0]
	for i, b := range blots {
		if parent[i] == i {
			b.Shade /= b.Area
			whole = append(whole, b)
		}
	}
	return whole
}

func (b *Blot) add(o Blot) {
	*b = Blot{b.Union(o.Rectangle), b.Area + o.Area, b.Runs + o.Runs, b.Shade + o.Shade}
}

// Holes finds the paper that is enclosed by ink within a rectangle.
func Holes(g *image.Gray, r image.Rectangle, shade uint8) []Blot {
	negative := image.NewGray(image.Rect(0, 0, r.Dx()+2, r.Dy()+2))
	for y := range r.Dy() {
		for x, v := range row(g, r.Min.Y+y)[r.Min.X:r.Max.X] {
			row(negative, y+1)[x+1] = White - v
		}
	}
	var holes []Blot
	for _, b := range Blots(negative, White-shade+1) {
		if b.Min != (image.Point{}) {
			b.Rectangle = b.Add(r.Min).Sub(image.Pt(1, 1))
			holes = append(holes, b)
		}
	}
	return holes
}
