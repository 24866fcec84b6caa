package raster

import "image"

// ruleShade is light enough to catch a hairline that the scanner has smeared.
const ruleShade = 215

// EraseRules paints over the ruling lines of a level picture whose capitals have that height, and returns them.
func EraseRules(g *image.Gray, capital int) []image.Rectangle {
	thickest := max(8, capital*2/5)
	across, down := ruleStretches(g, 3*capital, thickest), ruleStretches(transpose(g), capital*7/4, thickest)
	for i, r := range down {
		down[i] = image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
	}
	var rules []image.Rectangle
	for _, stretches := range [][]image.Rectangle{across, down} {
		for _, group := range bundle(stretches) {
			whole := image.Rectangle{}
			for _, r := range group {
				whole = whole.Union(r)
			}
			// The stem of a large capital is as long as a short rule, but not as slender.
			if max(whole.Dx(), whole.Dy()) < 9*min(whole.Dx(), whole.Dy()) {
				continue
			}
			rules = append(rules, whole)
			for _, r := range group {
				Fill(g, r)
			}
		}
	}
	return rules
}

// ruleStretches finds the long runs of ink within rows that are thin for most of their length, unlike those through text.
func ruleStretches(g *image.Gray, shortest, thickest int) []image.Rectangle {
	var stretches []image.Rectangle
	var runs []run
	w, h := size(g)
	for y := range h {
		runs = appendRuns(runs[:0], row(g, y), ruleShade)
		for _, r := range runs {
			if r.to-r.from < shortest {
				continue
			}
			thin := 0
			for x := r.from; x < r.to; x++ {
				top, bottom := y, y+1
				for top > 0 && bottom-top <= thickest && g.Pix[(top-1)*w+x] < ruleShade {
					top--
				}
				for bottom < h && bottom-top <= thickest && g.Pix[bottom*w+x] < ruleShade {
					bottom++
				}
				if bottom-top <= thickest {
					thin++
				}
			}
			// No word is so long without a gap, whatever touches the rule.
			if length := r.to - r.from; thin*10 >= length*8 || length > 5*shortest && thin*10 >= length*4 {
				stretches = append(stretches, image.Rect(r.from, y, r.to, y+1))
			}
		}
	}
	return stretches
}

// bundle groups the stretches that touch.
func bundle(stretches []image.Rectangle) (groups [][]image.Rectangle) {
	var bounds []image.Rectangle
next:
	for _, r := range stretches {
		for i := len(bounds) - 1; i >= 0; i-- {
			if bounds[i].Overlaps(r.Inset(-1)) {
				bounds[i], groups[i] = bounds[i].Union(r), append(groups[i], r)
				continue next
			}
		}
		bounds, groups = append(bounds, r), append(groups, []image.Rectangle{r})
	}
	return groups
}
