package scan

import (
	"cmp"
	"image"
	"slices"

	"beleg/internal/paper/raster"
)

// line is glyphs that follow each other on one baseline, with the dots and dashes among them.
type line struct {
	box           image.Rectangle
	glyphs, marks []raster.Blot
	base, capital int
	// top and bottom are those of the last glyphs, which the next one must fit.
	top, bottom int
}

// layout is a sheet with the lines that its pieces were cut from.
type layout struct {
	*Sheet
	lines []*line
}

func lay(g *image.Gray, p Page) layout {
	l := layout{Sheet: &Sheet{p, g}}
	var glyphs, marks []raster.Blot
	pictured := 0
	blots := raster.Blots(g, inkShade)
	l.Rules = append(slices.Clip(l.Rules), l.brokenRules(blots)...)
	for _, b := range blots {
		switch {
		case b.Dy() > 6*p.Capital:
			pictured += b.Area
		case b.Area*150 < p.Capital*p.Capital || l.isRuleFragment(b):
			raster.Fill(g, b.Rectangle)
		case b.Dy()*100 >= p.Capital*48:
			glyphs = append(glyphs, b)
		default:
			marks = append(marks, b)
		}
	}
	l.lines = intoLines(glyphs)
	l.Pieces = l.cut(l.attach(marks))
	l.Kind = l.triage(pictured)
	l.Squeeze = l.squeeze()
	return l
}

func byLeft(a, b raster.Blot) int { return cmp.Compare(a.Min.X, b.Min.X) }

// intoLines goes from left to right, and adds each glyph to the line that it overlaps most in height.
func intoLines(glyphs []raster.Blot) []*line {
	slices.SortStableFunc(glyphs, byLeft)
	var lines, open []*line
	for _, b := range glyphs {
		open = slices.DeleteFunc(open, func(l *line) bool { return b.Min.X-l.box.Max.X > 2*(l.bottom-l.top) })
		var best *line
		most := 0
		for _, l := range open {
			overlap, height := min(b.Max.Y, l.bottom)-max(b.Min.Y, l.top), l.bottom-l.top
			if overlap > most && overlap*10 >= min(b.Dy(), height)*6 && max(b.Dy(), height) < 3*min(b.Dy(), height) {
				best, most = l, overlap
			}
		}
		if best == nil {
			best = &line{}
			lines, open = append(lines, best), append(open, best)
		}
		best.box, best.glyphs = best.box.Union(b.Rectangle), append(best.glyphs, b)
		recent := best.glyphs[max(0, len(best.glyphs)-5):]
		best.top, best.bottom = quantile(recent, 30, topOf), quantile(recent, 49, bottomOf)
	}
	for _, l := range lines {
		l.base = quantile(l.glyphs, 40, bottomOf)
		l.capital = max(smallestGlyph/2, quantile(l.glyphs, 85, func(b raster.Blot) int { return l.base - b.Min.Y }))
	}
	return lines
}

func topOf(b raster.Blot) int    { return b.Min.Y }
func bottomOf(b raster.Blot) int { return b.Max.Y }

// attach gives each dot, comma and dash to the nearest line that has room for it, and returns the others.
func (l layout) attach(marks []raster.Blot) (loose []raster.Blot) {
	for _, m := range marks {
		var best *line
		nearest := 0
		for _, line := range l.lines {
			capital := max(line.capital, l.Capital*9/10)
			across := max(0, line.box.Min.X-m.Max.X, m.Min.X-line.box.Max.X)
			down := max(0, line.base-capital-m.Max.Y, m.Min.Y-line.base)
			if across > capital || down*4 > capital || m.Min.Y > line.base+1 {
				continue
			}
			if distance := across + 8*down; best == nil || distance < nearest {
				best, nearest = line, distance
			}
		}
		if best == nil {
			loose = append(loose, m)
		} else {
			best.marks = append(best.marks, m)
		}
	}
	return loose
}

// upsideDown reports whether glyphs agree more in their tops than in their bottoms. Latin letters rise above the line
// far more often than they hang below it, and points and commas lie on it.
func (l layout) upsideDown() bool {
	balance := 0
	for _, line := range l.lines {
		if len(line.glyphs) < fewestGlyphs {
			continue
		}
		top, bottom := quantile(line.glyphs, 50, topOf), quantile(line.glyphs, 50, bottomOf)
		for _, b := range line.glyphs {
			if (top-b.Min.Y)*6 > bottom-top || (b.Min.Y-top)*6 > bottom-top {
				balance--
			}
			if (bottom-b.Max.Y)*6 > bottom-top || (b.Max.Y-bottom)*6 > bottom-top {
				balance++
			}
		}
		for _, m := range line.marks {
			if slices.ContainsFunc(line.glyphs, func(b raster.Blot) bool { return b.Min.X < m.Max.X-1 && m.Min.X+1 < b.Max.X }) {
				continue // the dot of an i
			}
			if quarter := (bottom - top) / 4; m.Max.Y < top+quarter {
				balance++
			} else if m.Min.Y > bottom-quarter {
				balance--
			}
		}
	}
	return balance > 0
}
