package section

import "beleg/internal/paper/page"

const (
	// headLines is the most lines that running heads take at the top or the foot of a page.
	headLines = 4
	// A line runs on if it stands at the same height on leastRun pages, with at most one page between
	// two of them, since odd and even pages may differ.
	leastRun = 3
	// marginPercent is how far into the page running heads reach.
	marginPercent = 15
)

var (
	pageNumber = pattern(`(?i)^[-–\s]*(seite:?\s*)?\d{1,4}(\s*(von|/)\s*\d{1,4})?[-–\s]*$`)
	// counter matches the spaces and numbers in which running heads may differ, and keeps amounts as its group.
	counter = pattern(`(\d{1,3}(?:\.\d{3})+\b)|[\d\s]`)
)

// markHeads peels running heads off the edges of the pages, line by line.
func markHeads(sheets []sheet, exempt func(*line) bool) {
	for _, fromFoot := range []bool{false, true} {
		for depth := range headLines {
			markRuns(sheets, func(s *sheet) []*line {
				l := outermost(s.lines, depth, fromFoot)
				switch {
				case l == nil || l.figures || exempt(l):
					return nil
				case pageNumber().MatchString(l.text) && depth == 0:
					l.role = runningHead
					return nil
				case !s.inMargin(l):
					return nil
				}
				return []*line{l}
			})
		}
	}
	markRuns(sheets, func(s *sheet) (lines []*line) {
		for i := range s.aside {
			lines = append(lines, &s.aside[i])
		}
		return lines
	})
}

// inMargin reports whether a line is near an edge. Text that ends at the same height on several pages is not.
func (s *sheet) inMargin(l *line) bool {
	return min(l.base, s.height-l.base)*100 < s.height*marginPercent
}

// outermost gives the line at a depth from an edge, if all lines outside it are running heads.
func outermost(lines []line, depth int, fromFoot bool) *line {
	for n := 0; n <= depth && n < len(lines); n++ {
		l := &lines[n]
		if fromFoot {
			l = &lines[len(lines)-1-n]
		}
		if (l.role == runningHead) == (n == depth) {
			return nil
		}
		if n == depth {
			return l
		}
	}
	return nil
}

// markRuns marks the lines that run on, and those that look the same elsewhere in the document.
func markRuns(sheets []sheet, candidates func(*sheet) []*line) {
	type look struct {
		text   string
		height page.Coord
	}
	type run struct {
		lines                 []*line
		last, length, longest int
	}
	runs := map[look]*run{}
	for i := range sheets {
		for _, l := range candidates(&sheets[i]) {
			key := look{counter().ReplaceAllString(l.text, "$1"), (l.base + page.Point) / (2 * page.Point)}
			r := runs[key]
			if r == nil {
				r = &run{}
				runs[key] = r
			}
			if i-r.last > 2 {
				r.length = 0
			}
			r.length++
			r.lines, r.last, r.longest = append(r.lines, l), i, max(r.longest, r.length)
		}
	}
	for _, r := range runs {
		for _, l := range r.lines {
			if r.longest >= leastRun {
				l.role = runningHead
			}
		}
	}
}
