package page

import "math"

const (
	// overprintReach, in percent of the font size, separates the offset of fake bold from the
	// distance between two neighbours such as "ll".
	overprintReach = 12
	// samePlace is the offset up to which a second print makes nothing look bolder.
	samePlace Coord = 2

	cellShift = 9 // cells of 5.12 pt
	gridSide  = 128
	// maxProbes bounds the search in a cell that a hostile page has crammed with glyphs.
	maxProbes = 48
)

// glyphGrid finds glyphs by position. A cell holds 1 + the index of its newest glyph, and the
// grid wraps around.
type glyphGrid [gridSide * gridSide]int32

func cell(cu, cv Coord) int { return int(cv&(gridSide-1))*gridSide + int(cu&(gridSide-1)) }

// dropOverprints removes text that repeats earlier text at almost the same place, and marks the
// earlier text bold. Only whole pieces go: where a label runs into an amount, one of its digits
// may coincide with one of the amount's, and the amount must keep it.
func (b *Builder) dropOverprints() {
	if !b.mayOverprint() {
		return
	}
	clear(b.seen[:])
	var newest *glyph
	for i := range b.pieces {
		p := &b.pieces[i]
		end := p.from
		for end < p.to && b.twin(end) != nil {
			end++
		}
		// An operation may also step back, print its last glyphs again, and go straight on.
		if end == p.to || end > p.from && p.boundary == afterMove && b.twin(end-1) == newest {
			for ; p.from < end; p.from++ {
				b.absorb(p.from)
			}
		}
		for j := p.from; j < p.to; j++ {
			g := &b.glyphs[j]
			c := &b.seen[cell(g.u0>>cellShift, g.v>>cellShift)]
			g.below, *c, newest = *c, j+1, g
		}
	}
}

// mayOverprint is false if each piece starts to the right of all that was drawn at its height, as on most pages.
func (b *Builder) mayOverprint() bool {
	// rightmost has the last start of a glyph for each band of the page, and wraps around.
	const bandShift, bands = 7, 1024
	var rightmost [bands]Coord
	for i := range rightmost {
		rightmost[i] = math.MinInt32
	}
	for i := range b.pieces {
		p := &b.pieces[i]
		glyphs := b.glyphs[p.from:p.to]
		first := &glyphs[0]
		across, along := twinReach(p, first)
		for band := (first.v - across) >> bandShift; band <= (first.v+across)>>bandShift; band++ {
			if rightmost[band&(bands-1)] >= first.u0-along {
				return true
			}
		}
		right, level := first.u0, true
		for j := range glyphs {
			right, level = max(right, glyphs[j].u0), level && glyphs[j].v == first.v
		}
		if !level {
			return true
		}
		own := &rightmost[first.v>>bandShift&(bands-1)]
		*own = max(*own, right)
	}
	return false
}

// twinReach is how far a second print of a glyph may lie from it.
func twinReach(p *piece, g *glyph) (across, along Coord) {
	across = min(percent(p.size, overprintReach), 1<<cellShift)
	return across, min(across, (g.u1-g.u0).Abs()/2)
}

// absorb gives the twin of glyph i the look that both have together.
func (b *Builder) absorb(i int32) {
	g, twin := &b.glyphs[i], b.twin(i)
	first, second := &b.pieces[twin.piece], &b.pieces[g.piece]
	switch {
	case second.Invisible:
	case first.Invisible:
		first.style = second.style
	case second.Bold || (g.u0-twin.u0).Abs() > samePlace || (g.v-twin.v).Abs() > samePlace:
		first.Bold = true
	}
}

// twin is the earlier glyph that glyph i prints again, or nil.
func (b *Builder) twin(i int32) *glyph {
	g := &b.glyphs[i]
	p := &b.pieces[g.piece]
	across, along := twinReach(p, g)
	for cv := (g.v - across) >> cellShift; cv <= (g.v+across)>>cellShift; cv++ {
		for cu := (g.u0 - along) >> cellShift; cu <= (g.u0+along)>>cellShift; cu++ {
			for j, n := b.seen[cell(cu, cv)], 0; j != 0 && n < maxProbes; n++ {
				o := &b.glyphs[j-1]
				if o.char == g.char && (o.u0-g.u0).Abs() <= along && (o.v-g.v).Abs() <= across {
					if q := &b.pieces[o.piece]; q.parallel(p.textFormat) && sameSize(q.size, p.size) {
						return o
					}
				}
				j = o.below
			}
		}
	}
	return nil
}
