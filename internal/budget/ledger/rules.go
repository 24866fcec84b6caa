package ledger

import (
	"cmp"
	"slices"
	"sort"

	"beleg/internal/paper/page"
)

// Rules are a page's ruling lines.
type Rules struct {
	across []page.Box // by Y0
	down   []page.Box // by X0
	short  []page.Box // short enough to be a minus
}

func (r *Rules) add(b page.Box) {
	switch {
	case b.Height() > b.Width():
		r.addDown(b)
	case b.Width() <= page.LongestMinus:
		r.short = append(r.short, b)
	default:
		r.addAcross(b)
	}
}

// recentRules is how far back a rule looks for the one that it prolongs: a grid is often drawn cell by cell, row after row.
const recentRules = 32

// addDown prolongs a recent vertical rule if it can, which leaves fewer to sort.
func (r *Rules) addDown(b page.Box) {
	for i := len(r.down) - 1; i >= max(0, len(r.down)-recentRules); i-- {
		if o := &r.down[i]; o.X0 == b.X0 && b.Y0 <= o.Y1+page.Point && o.Y0 <= b.Y1+page.Point {
			o.Y0, o.Y1 = min(o.Y0, b.Y0), max(o.Y1, b.Y1)
			return
		}
	}
	r.down = append(r.down, b)
}

// addAcross does the same for a horizontal one, which the top or the bottom of the cell before is.
func (r *Rules) addAcross(b page.Box) {
	for i := len(r.across) - 1; i >= max(0, len(r.across)-2); i-- {
		if o := &r.across[i]; o.Y0 == b.Y0 && b.X0 <= o.X1 && o.X0 <= b.X1 {
			o.X0, o.X1 = min(o.X0, b.X0), max(o.X1, b.X1)
			return
		}
	}
	r.across = append(r.across, b)
}

func (r *Rules) sort() {
	slices.SortFunc(r.across, func(a, b page.Box) int { return cmp.Compare(a.Y0, b.Y0) })
	slices.SortFunc(r.down, func(a, b page.Box) int {
		if a.X0 != b.X0 {
			return cmp.Compare(a.X0, b.X0)
		}
		return cmp.Compare(a.Y0, b.Y0)
	})
	joined := r.down[:0]
	for _, b := range r.down {
		if n := len(joined) - 1; n >= 0 && joined[n].X0 == b.X0 && b.Y0 <= joined[n].Y1+page.Point {
			joined[n].Y1 = max(joined[n].Y1, b.Y1)
		} else {
			joined = append(joined, b)
		}
	}
	r.down = joined
}

func firstFrom(down []page.Box, x page.Coord) int {
	return sort.Search(len(down), func(i int) bool { return down[i].X0 >= x })
}

// Between reports whether a rule runs between two lines at x. An underline of the upper one does not count.
func (r *Rules) Between(upper, lower *Line, x page.Coord) bool {
	top, bottom := upper.Base+upper.Size/8, lower.Base-lower.Size/2
	from := sort.Search(len(r.across), func(i int) bool { return r.across[i].Y0 >= top })
	for _, rule := range r.across[from:] {
		if rule.Y0 > bottom {
			break
		}
		if rule.X0 <= x && x <= rule.X1 {
			return true
		}
	}
	return false
}

// Crossing lists where vertical rules cross a line, from left to right.
// Like [Line.Phrases], it is inlined.
func (r *Rules) Crossing(line *Line) []page.Coord {
	return r.appendCrossing(make([]page.Coord, 0, 16), line)
}

func (r *Rules) appendCrossing(xs []page.Coord, line *Line) []page.Coord {
	y := line.Base - line.Size/3
	for _, rule := range r.down {
		if rule.Y0 <= y && y <= rule.Y1 && (len(xs) == 0 || rule.X0-xs[len(xs)-1] > 3*page.Point) {
			xs = append(xs, rule.X0)
		}
	}
	return xs
}
