package page

import (
	"slices"
	"strings"
)

// Some lines are part of the text: one that strikes a word out, and a minus that is drawn.

const (
	// A line strikes text between these heights above the baseline, in percent of the font size.
	// An underline lies below, and the rule under the row before lies above.
	lowestStrike, highestStrike = 12, 52
	// struckShare, in percent of a word's length, separates a strike from a line that ends in the word.
	struckShare = 70
	// LongestMinus separates a minus that is drawn as a line from a ruling line.
	LongestMinus = 8 * Point
	// maxCrossings bounds the places of a page where lines meet text. A page with more is a drawing.
	maxCrossings = 2048
	// rowsOfLines is the length of a bit set in which each bit stands for one point across the text.
	rowsOfLines = 64
)

// line is a rule, or the chord of a slanted or wavy stroke.
type line struct {
	Box
	paint Paint
	brush Brush
	// slanted is set if it is no rule, and taken once it has become part of a word.
	slanted, taken bool
	// atText is set if it runs through text or ends at it, shows if it can be seen there, and through if within the text.
	atText, shows, through bool
}

// crossing is a point at which a line is at the height of a piece of text.
type crossing struct {
	line *line
	at   vertex
	// within says that the point lies in the piece, and gone that the line is hidden there.
	within, gone bool
}

func (b Box) middle() vertex { return vertex{x: (b.X0 + b.X1) / 2, y: (b.Y0 + b.Y1) / 2} }

// crosses reports whether a line runs along text at half its height, given in the text's own axes.
func (l *line) crosses(own Box, baseline, size Coord) bool {
	rise := baseline - own.middle().y
	return own.Width() > own.Height() && rise >= percent(size, lowestStrike) && rise <= percent(size, highestStrike) &&
		(l.slanted || own.Height() < size/2)
}

// judgeLines finds the lines at text, and which of them are hidden.
func (b *Builder) judgeLines() {
	if b.crossings = slices.Grow(b.crossings[:0], maxCrossings); len(b.lines) == 0 {
		return
	}
	// By the direction of text: level lines by their y, and upright ones by their x.
	var rows [2][rowsOfLines]uint64
	bit := func(c Coord) (word int, mask uint64) {
		return int(c.Abs()/Point/64) % rowsOfLines, 1 << (c.Abs() / Point % 64)
	}
	for i := range b.lines {
		l, way := &b.lines[i], 0
		across := l.middle().y
		if l.Height() > l.Width() {
			way, across = 1, l.middle().x
		}
		word, mask := bit(across)
		rows[way][word] |= mask
	}
	var before *piece
	near := false
	for i := range b.pieces {
		p := &b.pieces[i]
		first, last := &b.glyphs[p.from], &b.glyphs[p.to-1]
		if before == nil || b.glyphs[before.from].v != first.v || before.size != p.size || before.direction != p.direction {
			before, near = p, false
			for v := first.v - percent(min(p.size, rowsOfLines*Point), highestStrike); v < first.v-percent(p.size, lowestStrike)+Point && !near; v += Point {
				word, mask := bit(v)
				near = rows[p.direction&1][word]&mask != 0
			}
		}
		if !near || p.direction == Slanted || b.effort > maxEffort {
			continue
		}
		b.effort += len(b.lines)
		for j := 0; j < len(b.lines) && len(b.crossings) < maxCrossings; j++ {
			l := &b.lines[j]
			if own := p.inAxes(l.Box); l.crosses(own, first.v, p.size) && own.X0 < last.u1+p.size && own.X1 > first.u0-p.size {
				b.judgeLine(l, own, p)
			}
		}
	}
}

// judgeLine decides by the point where a line is nearest to the middle of a piece.
func (b *Builder) judgeLine(l *line, own Box, p *piece) {
	margin := min(own.Width()/2, p.size/2)
	u := min(max((b.glyphs[p.from].u0+b.glyphs[p.to-1].u1)/2, own.X0+margin), own.X1-margin)
	at := p.onPage(Box{u, own.middle().y, u, own.middle().y})
	result := unsure
	if b.gather(at, l.brush.Order) {
		result = b.judgePoint(at.middle(), l.paint, l.brush)
	}
	b.crossings = append(b.crossings, crossing{l, at.middle(), u >= b.glyphs[p.from].u0 && u <= b.glyphs[p.to-1].u1, result == hidden})
	if result == unsure {
		b.doubt(Doubt{l.brush.Order, at.grown(margin), OfLine}, &b.crossings[len(b.crossings)-1].gone)
	}
}

// applyLines marks the words that are struck out, and gives numbers their drawn minus.
func (b *Builder) applyLines() {
	if len(b.crossings) == 0 {
		return
	}
	for _, c := range b.crossings {
		c.line.atText, c.line.shows, c.line.through = true, c.line.shows || !c.gone, c.line.through || c.within && !c.gone
	}
	var atText []*line
	for i := range b.lines {
		if l := &b.lines[i]; l.shows {
			atText = append(atText, l)
		}
	}
	for _, l := range atText {
		if b.effort += len(b.words) + len(b.lines); b.effort > 2*maxEffort {
			return
		}
		l.taken = b.giveMinus(l) || l.through && b.strike(l, atText)
	}
}

// strike marks the words that a line strikes out, and reports whether there are any.
func (b *Builder) strike(l *line, atText []*line) bool {
	var words []*draft
	var reach Box
	for i := range b.words {
		w := &b.words[i]
		if w.direction == Slanted || !l.crosses(w.inAxes(l.Box), w.v, w.size) {
			continue
		}
		if reach == (Box{}) {
			reach = joined(l, atText)
		}
		own := w.inAxes(reach)
		if shared := min(own.X1, w.u1) - max(own.X0, w.u0); shared > 0 && int64(shared)*100 >= int64(w.u1-w.u0)*struckShare && !b.isHiddenAt(l, w) {
			words = append(words, w)
		}
	}
	if len(words) == 0 {
		return false
	}
	slices.SortFunc(words, func(v, w *draft) int { return int(v.u0 - w.u0) })
	first, last := words[0], words[len(words)-1]
	own := first.inAxes(reach)
	fits := own.X0 > first.u0-first.size && own.X1 < last.u1+last.size
	onePhrase := true
	for i, w := range words[1:] {
		onePhrase = onePhrase && w.u0-words[i].u1 < w.size
	}
	if l.slanted && (!fits || own.Height() > 2*first.size) || (!fits || !onePhrase) && b.isRuling(l) {
		return false
	}
	for _, w := range words {
		w.struck = true
	}
	return true
}

func (b *Builder) isHiddenAt(l *line, w *draft) bool {
	b.effort += len(b.crossings)
	box := w.box()
	return slices.ContainsFunc(b.crossings, func(c crossing) bool { return c.line == l && c.gone && box.contains(c.at.box()) })
}

// isGone reports whether a line is no rule after all: it is part of a word, or a minus that was painted out.
func (l *line) isGone() bool {
	return l.taken || l.atText && !l.shows && max(l.Width(), l.Height()) <= LongestMinus
}

// joined is the box of a line with those that go on from its ends, as where each glyph is struck on its own.
func joined(l *line, others []*line) Box {
	reach := l.Box
	join := func(o *line) {
		if both := reach.Union(o.Box); !l.slanted && !o.slanted && o.Touches(reach.grown(maxRuleDrift)) && min(both.Width(), both.Height()) <= maxRuleWidth {
			reach = both
		}
	}
	for _, o := range others {
		join(o)
	}
	for _, o := range slices.Backward(others) {
		join(o)
	}
	return reach
}

// isRuling reports whether a line is one of a table's or a chart's: another like it runs through no text.
func (b *Builder) isRuling(l *line) bool {
	near := func(a, b Coord) bool { return (a - b).Abs() <= Point }
	return slices.ContainsFunc(b.lines, func(o line) bool {
		if o.through || o.slanted || !o.paint.Color.Resembles(l.paint.Color) {
			return false
		}
		if l.Width() > l.Height() {
			return near(o.X0, l.X0) && near(o.X1, l.X1)
		}
		return near(o.Y0, l.Y0) && near(o.Y1, l.Y1)
	})
}

// giveMinus gives a short line to the number that it stands at, and reports whether there is one.
func (b *Builder) giveMinus(l *line) bool {
	var taker *draft
	leads, nearest := false, Coord(farthest)
	for i := range b.words {
		w := &b.words[i]
		own := w.inAxes(l.Box)
		if l.slanted || w.direction == Slanted || !l.crosses(own, w.v, w.size) || own.Width() < w.size/6 || own.Width() > max(LongestMinus, w.size) {
			continue
		}
		// In another colour it is the key of a chart.
		text := b.text[w.from:w.to]
		if len(text) == 0 || !l.paint.Color.Resembles(w.color) || !isDigit(rune(text[0])) || !isDigit(rune(text[len(text)-1])) || strings.Trim(string(text), "0123456789.,'’") != "" {
			continue
		}
		if gap := w.u0 - own.X1; gap > -w.size/5 && gap < w.size/2 && gap <= nearest {
			taker, leads, nearest = w, true, gap
		} else if gap := own.X0 - w.u1; gap > -w.size/5 && gap < w.size/3 && gap < nearest {
			taker, leads, nearest = w, false, gap
		}
	}
	// The tick of an axis and the dash of a broken rule have other lines at their ends.
	if taker == nil || slices.ContainsFunc(b.lines, func(o line) bool {
		return !o.isGone() && !o.Touches(l.middle().box()) && o.Touches(l.grown(maxRuleDrift))
	}) {
		return false
	}
	own, number := taker.inAxes(l.Box), string(b.text[taker.from:taker.to])
	if taker.from = int32(len(b.text)); leads {
		b.text, taker.u0 = append(b.text, "-"+number...), own.X0
	} else {
		b.text, taker.u1 = append(b.text, number+"-"...), own.X1
	}
	taker.to = int32(len(b.text))
	return true
}
