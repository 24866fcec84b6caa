package scan

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"beleg/internal/paper/page"
	"beleg/internal/paper/raster"
)

// Gaps in percent of the capitals' height.
const (
	// wideGap is wider than the space between two words.
	wideGap = 68
	// pointGap is wider than the room that a typewriter leaves beside a point.
	pointGap = 90
	// narrowGap is wider than the gap between two digits. It parts two pieces where a column ends.
	narrowGap = 40
)

// columnRows is how many pieces must end at one edge to make it a column's.
const columnRows = 4

// stretch is the ink of one piece, from left to right.
type stretch struct {
	line  *line
	blots []raster.Blot
}

func (s stretch) box() (r image.Rectangle) {
	for _, b := range s.blots {
		r = r.Union(b.Rectangle)
	}
	return r
}

// split cuts at the gaps that part accepts. It is also told whether a point or comma borders on the gap.
func (s stretch) split(part func(g Span, pointed bool) bool) (parts []stretch) {
	isPoint := func(b raster.Blot) bool { return (s.line.base-b.Min.Y)*100 < s.line.capital*36 }
	start, last := 0, s.blots[0]
	for i, b := range s.blots {
		if b.Min.X > last.Max.X && part(Span{last.Max.X, b.Min.X}, isPoint(last) || isPoint(b)) {
			parts, start = append(parts, stretch{s.line, s.blots[start:i]}), i
		}
		if b.Max.X > last.Max.X {
			last = b
		}
	}
	return append(parts, stretch{s.line, s.blots[start:]})
}

// cut makes the pieces of all lines, and of the dashes that stand alone.
func (l layout) cut(loose []raster.Blot) []Piece {
	var wide []stretch
	ends := make([]int, l.Width+1)
	for _, line := range l.lines {
		blots := slices.Concat(line.glyphs, slices.DeleteFunc(slices.Clone(line.marks), func(m raster.Blot) bool { return l.isSpeck(m, line) }))
		slices.SortStableFunc(blots, byLeft)
		capital := max(line.capital, l.Capital*9/10)
		for _, s := range (stretch{line, blots}).split(func(g Span, pointed bool) bool {
			return (g.To-g.From)*100 > capital*pointGap || !pointed && (g.To-g.From)*100 > capital*wideGap
		}) {
			wide = append(wide, s)
			ends[s.box().Max.X]++
		}
	}
	var pieces []Piece
	var strokes []int
	for _, s := range wide {
		for _, s := range s.split(func(g Span, pointed bool) bool {
			return !pointed && (g.To-g.From)*100 > max(s.line.capital, l.Capital)*narrowGap && l.near(ends, g.From) >= columnRows
		}) {
			if !slices.ContainsFunc(s.blots, l.isGlyph) {
				loose = append(loose, s.blots...)
				continue
			}
			if !l.isSplinter(s) {
				pieces, strokes = append(pieces, l.piece(s)), append(strokes, l.stroke(s))
			}
		}
	}
	markBold(pieces, strokes)
	pieces = append(pieces, l.dashes(loose, pieces)...)
	slices.SortStableFunc(pieces, func(a, b Piece) int {
		return cmp.Or(cmp.Compare(a.Base, b.Base), cmp.Compare(a.Box.Min.X, b.Box.Min.X))
	})
	return pieces
}

// near adds up the counts within a digit's side bearing of x.
func (l layout) near(counts []int, x int) (sum int) {
	for _, n := range counts[max(0, x-l.Capital/7):min(len(counts), x+l.Capital/7+1)] {
		sum += n
	}
	return sum
}

func (l layout) isGlyph(b raster.Blot) bool { return b.Dy()*100 >= l.Capital*48 }

// isSpeck reports whether a mark before or after a line's glyphs is neither a dash nor a closing point.
func (l layout) isSpeck(m raster.Blot, line *line) bool {
	before, after := 1<<30, 1<<30 // the gaps to the nearest glyphs
	for _, b := range line.glyphs {
		if b.Min.X <= m.Min.X {
			before = min(before, m.Min.X-b.Max.X)
		} else {
			after = min(after, b.Min.X-m.Max.X)
		}
	}
	onBase := m.Max.Y > line.base-line.capital/6
	return min(before, after) > line.capital/8 && !l.isDash(m) && (!onBase || before*100 > line.capital*pointGap || before*2 > line.capital && after > line.capital)
}

func (l layout) piece(s stretch) Piece {
	p := Piece{Box: s.box(), Base: s.line.base, Capital: s.line.capital}
	s.split(func(g Span, _ bool) bool {
		p.Gaps = append(p.Gaps, g)
		return false
	})
	if n := len(s.blots); n > 1 { // One of two bars above each other is half an equals sign.
		first, last := s.blots[0], s.blots[n-1]
		p.DashFirst = s.blots[1].Min.X >= first.Max.X-1 && l.hasMinus(first, s.line, first.Min.X, 1)
		p.DashLast = s.blots[n-2].Max.X <= last.Min.X+1 && l.hasMinus(last, s.line, last.Max.X, -1)
	}
	right := 0
	for _, b := range s.blots {
		if b.Dy()*100 >= p.Capital*85 && b.Min.X >= right && b.Area >= 2*b.Dy() {
			p.Shapes, right = append(p.Shapes, l.shapeOf(b)), b.Max.X
		}
	}
	if len(s.blots) == 1 && l.isZero(s.blots[0]) {
		p.Readings = []Reading{{page.FromOCR, "0"}}
	} else if len(p.Shapes) == len(s.blots) && !slices.ContainsFunc(p.Shapes, func(s Shape) bool { return s != one }) {
		p.Readings = []Reading{{page.FromOCR, strings.Repeat("1", len(p.Shapes))}}
	}
	return p
}

// stroke is the mean width of a piece's strokes, in thousandths of its height.
func (l layout) stroke(s stretch) int {
	ink, runs := 0, 0
	for _, b := range s.blots {
		ink, runs = ink+b.Area*(raster.White-b.Shade), runs+b.Runs
	}
	return ink * 1000 / (raster.White * runs * max(s.line.capital, l.Capital))
}

// markBold marks the pieces whose strokes are a quarter wider than is usual on the page.
func markBold(pieces []Piece, strokes []int) {
	var ofWords []int // a lone digit has thinner strokes than a word
	for i := range pieces {
		if len(pieces[i].Gaps) >= fewestGlyphs {
			ofWords = append(ofWords, strokes[i])
		}
	}
	if len(ofWords) == 0 {
		return
	}
	usual := quantile(ofWords, 35, func(n int) int { return n })
	for i := range pieces {
		pieces[i].Bold = strokes[i]*100 > usual*128
	}
}
