package page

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
	across := min(percent(p.size, overprintReach), 1<<cellShift)
	along := min(across, (g.u1-g.u0).Abs()/2)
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
