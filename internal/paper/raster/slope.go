package raster

import (
	"cmp"
	"image"
	"slices"
)

// steepest is the slope of a page that lies 6° askew.
const steepest = SlopeUnit / 10

// Slope is that of the lines which glyphs stand on, in [SlopeUnit]: the one at which their edges crowd into the fewest rows.
func Slope(glyphs []Blot, bounds image.Rectangle) int {
	const coarse, fine, perPixel = 128, 8, 4
	margin := bounds.Dx()*(steepest+coarse)/SlopeUnit + 2
	rows := make([]int, (bounds.Dy()+2*margin)*perPixel)
	crowding := func(slope, blur int) (score int) {
		clear(rows)
		for _, b := range glyphs {
			shift := margin*perPixel - slope*(b.Min.X+b.Max.X)*perPixel/(2*SlopeUnit)
			rows[b.Min.Y*perPixel+shift]++
			rows[b.Max.Y*perPixel+shift]++
		}
		window := 0
		for i, n := range rows {
			if window += n; i >= blur*perPixel {
				window -= rows[i-blur*perPixel]
			}
			score += window * window
		}
		return score
	}
	search := func(around, reach, step, blur int) int {
		best, most := around, crowding(around, blur)
		for slope := around - reach; slope <= around+reach; slope += step {
			if score := crowding(slope, blur); score > most {
				best, most = slope, score
			}
		}
		return best
	}
	return search(search(0, steepest/coarse*coarse, coarse, 5), coarse, fine, 2)
}

// Sideways reports whether most glyphs have their nearest neighbour above or below them, and not beside them.
func Sideways(glyphs []Blot) bool {
	glyphs = slices.SortedFunc(slices.Values(glyphs), func(a, b Blot) int { return cmp.Compare(a.Min.Y, b.Min.Y) })
	balance := 0
	for i, a := range glyphs {
		extent := max(a.Dx(), a.Dy())
		for _, b := range glyphs[i+1:] {
			if b.Min.Y > a.Max.Y+extent/4 {
				break
			}
			across, down := max(a.Min.X-b.Max.X, b.Min.X-a.Max.X), max(a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y)
			if across <= extent/4 && -2*down > min(a.Dy(), b.Dy()) {
				balance--
			} else if down <= extent/4 && -2*across > min(a.Dx(), b.Dx()) {
				balance++
			}
		}
	}
	return balance > 0
}
