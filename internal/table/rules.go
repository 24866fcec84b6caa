package table

import (
	"cmp"
	"slices"
	"sort"

	"beleg/internal/page"
)

// rules are a page's ruling lines.
type rules struct {
	across []page.Box // by Y0
	down   []page.Box // by X0
	short  []page.Box // short enough to be a minus
}

// longestMinus separates a minus that is drawn as a line from a ruling line.
const longestMinus = 8 * page.Point

func (r *rules) add(b page.Box) {
	switch {
	case b.Height() > b.Width():
		r.down = append(r.down, b)
	case b.Width() <= longestMinus:
		r.short = append(r.short, b)
	default:
		r.across = append(r.across, b)
	}
}

func (r *rules) sort() {
	slices.SortFunc(r.across, func(a, b page.Box) int { return cmp.Compare(a.Y0, b.Y0) })
	slices.SortFunc(r.down, func(a, b page.Box) int { return cmp.Compare(a.X0, b.X0) })
}

// between reports whether a rule runs between two lines at x. An underline of the upper one does not count.
func (r *rules) between(upper, lower *Line, x page.Coord) bool {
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

// crossing lists where vertical rules cross a line, from left to right.
func (r *rules) crossing(line *Line) []page.Coord {
	var xs []page.Coord
	y := line.Base - line.Size/3
	for _, rule := range r.down {
		if rule.Y0 <= y && y <= rule.Y1 && (len(xs) == 0 || rule.X0-xs[len(xs)-1] > 3*page.Point) {
			xs = append(xs, rule.X0)
		}
	}
	return xs
}
