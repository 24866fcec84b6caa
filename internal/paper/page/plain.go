package page

import "slices"

// PlainGlyph is a printable ASCII character with its advance in ems.
type PlainGlyph struct {
	Width float32
	Char  byte
	// Spaced says that the word spacing follows it.
	Spaced bool
}

// PlainGlyphs does what a call of Glyph for each would, from x on, and returns where the pen ends.
func (b *Builder) PlainGlyphs(plain []PlainGlyph, x, charSpace, wordSpace float64) float64 {
	for len(plain) > 0 {
		p := plain[0]
		if p.Char == ' ' && !b.span.open { // Some prints fill their lines with spaces.
			b.boundary |= afterSpace
		} else {
			b.Glyph(rune(p.Char), x, float64(p.Width))
		}
		if x, plain = x+(float64(p.Width)+charSpace), plain[1:]; p.Spaced {
			x += wordSpace
		}
		if p.Char != ' ' && !p.Spaced && !b.span.open && b.run.size != 0 {
			x, plain = b.prolongPiece(plain, x, charSpace)
		}
	}
	return x
}

// prolongPiece adds the glyphs that surely go on with the one just added, as most do, and returns the rest.
func (b *Builder) prolongPiece(plain []PlainGlyph, x, charSpace float64) (float64, []PlainGlyph) {
	u, v, du, dv, nudge := b.run.u, b.run.v, b.run.du, b.run.dv, b.run.nudge
	n := len(b.glyphs)
	all := slices.Grow(b.glyphs, len(plain))[:n+len(plain)]
	last, added := &all[n-1], all[n:]
	before, end, level, piece := last.char, last.u1, last.v, last.piece
	if n > 1 && before == '.' && all[n-2].char == '.' { // a row of dots
		return x, plain
	}
	count := 0
	for ; count < len(plain); count++ {
		p, start := plain[count], end
		if charSpace != 0 {
			start = toCoord(u + float64(x*du))
		}
		if p.Char == ' ' || p.Spaced || p.Char == '.' && before == '.' || (start-end).Abs() > nudge {
			break
		}
		if dv != 0 {
			level = toCoord(v + float64(x*dv))
		}
		advance := float64(p.Width)
		before, end = rune(p.Char), toCoord(u+float64((x+advance)*du))
		g := &added[count]
		g.char, g.u0, g.u1, g.v, g.piece, g.below = before, start, end, level, piece, 0
		x += advance + charSpace
	}
	b.glyphs, b.pieces[piece].to = all[:n+count], int32(n+count)
	return x, plain[count:]
}
