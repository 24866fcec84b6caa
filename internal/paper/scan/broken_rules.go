package scan

import (
	"image"
	"slices"

	"beleg/internal/paper/raster"
)

// A thin ruling line comes out of a scanner in fragments, which look like dashes, ones and letters.

// brokenRules finds the rows in which flat blots add up to more than a row of minus signs would.
func (l layout) brokenRules(blots []raster.Blot) (rules []image.Rectangle) {
	const shortest = 20 // in heights of a capital
	lengths, bounds := make([]int, l.Height+2), make([]image.Rectangle, l.Height+2)
	for _, b := range blots {
		if b.Dy()*4 > l.Capital+4 || b.Dx() < 2*b.Dy() {
			continue
		}
		middle := (b.Min.Y + b.Max.Y) / 2
		for y := max(0, middle-1); y <= middle+1; y++ {
			lengths[y], bounds[y] = lengths[y]+b.Dx(), bounds[y].Union(b.Rectangle)
		}
	}
	for y, length := range lengths {
		if length <= shortest*l.Capital {
			continue
		}
		if last := len(rules) - 1; last >= 0 && rules[last].Overlaps(bounds[y]) {
			rules[last] = rules[last].Union(bounds[y])
		} else {
			rules = append(rules, bounds[y])
		}
	}
	return rules
}

// isRuleFragment reports whether a blot is what is left of a ruling line: slender, and long or in line with one.
func (l layout) isRuleFragment(b raster.Blot) bool {
	slender := max(3, l.Capital/5)
	if b.Dy() <= slender && b.Dx() > 2*l.Capital {
		return true
	}
	return min(b.Dx(), b.Dy()) <= slender && slices.ContainsFunc(l.Rules, func(r image.Rectangle) bool {
		if r.Dx() > r.Dy() {
			return b.In(image.Rect(r.Min.X-8*l.Capital, r.Min.Y-2, r.Max.X+8*l.Capital, r.Max.Y+2))
		}
		return b.In(image.Rect(r.Min.X-2, r.Min.Y-4*l.Capital, r.Max.X+2, r.Max.Y+4*l.Capital))
	})
}

// isSplinter reports whether a short piece is a bare stroke, or the corner of a grid: it stands where a ruling line would run on.
func (l layout) isSplinter(s stretch) bool {
	box := s.box()
	if len(s.blots) == 1 && box.Dx()*6 <= l.Capital {
		return true
	}
	if len(s.blots) > fewestGlyphs || box.Dx() > 2*l.Capital || l.isZero(s.blots[0]) {
		return false
	}
	return slices.ContainsFunc(l.Rules, func(r image.Rectangle) bool {
		if r.Dx() > r.Dy() {
			y := (r.Min.Y + r.Max.Y) / 2
			return box.Min.Y <= y && y < box.Max.Y && box.Overlaps(r.Inset(-8*l.Capital))
		}
		x := (r.Min.X + r.Max.X) / 2
		return box.Min.X <= x && x < box.Max.X && box.Overlaps(r.Inset(-3*l.Capital))
	})
}
