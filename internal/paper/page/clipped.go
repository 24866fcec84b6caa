package page

// A printer driver may draw a line of text several times, each time clipped to another band of the
// page. None of the prints need be legible alone, so the prints of a glyph are judged together.

type glyphPlace struct {
	char rune
	u, v Coord
}

// prints are the clipped prints of one glyph.
type prints struct {
	// shown adds up their samples, and fullest is the one that shows the baseline: that band has all glyphs of a word.
	shown   int
	fullest int32
}

func (b *Builder) addPrint(i int32, shown int, showsBaseline bool) {
	g := &b.glyphs[i]
	if b.clipped == nil {
		b.clipped = map[glyphPlace]prints{}
	}
	place := glyphPlace{g.char, g.u0, g.v}
	all, known := b.clipped[place]
	// Each print may be spaced in another way, and so rounded differently.
	for u := g.u0 - samePlace; !known && u <= g.u0+samePlace; u++ {
		near := glyphPlace{g.char, u, g.v}
		if all, known = b.clipped[near]; known {
			place = near
		}
	}
	if !known || showsBaseline {
		all.fullest = i
	}
	all.shown += shown
	b.clipped[place], b.gone[i] = all, true
}

// keepFullestPrints keeps one print of each glyph that is legible.
func (b *Builder) keepFullestPrints() {
	for _, all := range b.clipped {
		b.gone[all.fullest] = all.shown < legibleSamples
	}
	// A point is printed only in the band of the baseline.
	for place, all := range b.clipped {
		if i := all.fullest; isPoint(place.char) && all.shown > 0 && i > 0 && b.glyphs[i-1].piece == b.glyphs[i].piece && !isPoint(b.glyphs[i-1].char) {
			b.gone[i] = b.gone[i] && b.gone[i-1]
		}
	}
	clear(b.clipped)
}

func isPoint(char rune) bool { return char == '.' || char == ',' }
