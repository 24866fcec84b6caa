package glyph

import (
	"math"
	"math/bits"
)

const (
	// A bitmap is reduced to cells by cells shades of grey, whose edges are summed in zones by zones parts.
	cells, zones = 16, 5
	directions   = 8
	entries      = zones * zones * directions
	// entryBits has room for identical squared.
	entryBits = 21
	// identical is the likeness of a shape to itself.
	identical = 1000
)

// features say how much of a shape's edge faces each direction in each zone. That changes little with a font's weight and serifs.
type features struct {
	// forward is a vector of the length identical, with three entries in a word. backward has those of each word in
	// reverse, so that one multiplication sums three products.
	forward, backward [(entries + 2) / 3]uint64
	// euler is the number of pieces less that of holes, which tells a bold 3 from an 8, and a 5 from a 6.
	euler int
}

// otherHoles is the likeness that a shape loses for having other holes.
const otherHoles = 45

// euler counts corners, edges and squares of ink.
func (b bitmap) euler() (n int) {
	var below uint64
	for _, row := range b {
		both := row & below
		n += bits.OnesCount64(row) - bits.OnesCount64(row&(row>>1)) - bits.OnesCount64(both) + bits.OnesCount64(both&(both>>1))
		below = row
	}
	return n
}

func featuresOf(b bitmap) features {
	f := features{euler: b.euler()}
	const cell, margin = side / cells, 2
	var grey [cells + 2*margin][cells + 2*margin]int32
	for y, row := range b {
		for x := 0; row != 0; x, row = x+1, row>>cell {
			grey[y/cell+margin][x+margin] += int32(bits.OnesCount8(uint8(row & (1<<cell - 1))))
		}
	}
	// One more zone each way takes the shares of zero at the far edges.
	var sums [zones + 1][zones + 1][directions]int32
	const span = cells + 1
	for y := range span + 1 {
		below, level, above := &grey[y], &grey[y+1], &grey[y+2]
		row, up := y*(zones-1)/span, int32(y*(zones-1)%span)
		for x := range span + 1 {
			// Sobel's gradient.
			dx := below[x+2] + 2*level[x+2] + above[x+2] - below[x] - 2*level[x] - above[x]
			dy := above[x] + 2*above[x+1] + above[x+2] - below[x] - 2*below[x+1] - below[x+2]
			if dx == 0 && dy == 0 {
				continue
			}
			column, right := x*(zones-1)/span, int32(x*(zones-1)%span)
			for _, part := range split(dx, dy) {
				sums[row][column][part.direction] += part.length * (span - up) * (span - right)
				sums[row][column+1][part.direction] += part.length * (span - up) * right
				sums[row+1][column][part.direction] += part.length * up * (span - right)
				sums[row+1][column+1][part.direction] += part.length * up * right
			}
		}
	}
	sum := func(i int) int64 { return int64(sums[i/directions/zones][i/directions%zones][i%directions]) }
	total := int64(1)
	for i := range entries {
		total += sum(i)
	}
	for i := range entries {
		if s := sum(i); s > 0 {
			entry := uint64(math.Sqrt(float64(s * identical * identical / total)))
			f.forward[i/3] |= entry << (i % 3 * entryBits)
			f.backward[i/3] |= entry << ((2 - i%3) * entryBits)
		}
	}
	return f
}

type component struct {
	direction int
	length    int32
}

// split takes a gradient apart into one along an axis (directions 0 to 3) and one along a diagonal (4 to 7).
func split(dx, dy int32) [2]component {
	var left, down int
	if dx < 0 {
		dx, left = -dx, 1
	}
	if dy < 0 {
		dy, down = -dy, 1
	}
	axis := component{left, 5 * (dx - dy)}
	if dy > dx {
		axis = component{2 + down, 5 * (dy - dx)}
	}
	return [2]component{axis, {4 + left + 2*down, 7 * min(dx, dy)}} // 7 to 5 is the root of 2
}

func (f *features) likeness(g *features) int {
	var sum uint64
	for i := range f.forward {
		sum += f.forward[i] * g.backward[i]
	}
	likeness := int(sum>>(2*entryBits)&(1<<entryBits-1)) / identical
	if f.euler != g.euler {
		return likeness - otherHoles
	}
	return likeness
}
