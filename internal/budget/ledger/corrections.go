package ledger

import (
	"slices"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// A corrected amount seldom stands where the old one did. It is read there, and keeps its own box.

const (
	// correctionReach, in percent of the font size, is how far from a struck amount its correction stands at most.
	correctionReach = 170
	// patchReach, likewise, separates an amount that was typed a little off its row from one on the next line.
	patchReach = 75
)

// move is a token that is read in another place than it is printed.
type move struct{ printed, read page.Box }

func (p *Page) move(t *Token, dx, dy page.Coord) {
	to := moved(t.Box, dx, dy)
	p.moves, t.Box = append(p.moves, move{p.printed(t.Box), to}), to
}

// printed undoes a move for the box of a token, which may have gained a sign since.
func (p *Page) printed(b page.Box) page.Box {
	for _, m := range slices.Backward(p.moves) {
		if b.Y0 == m.read.Y0 && b.Y1 == m.read.Y1 && b.Meets(m.read) && b.Width() <= m.read.Width()+4*b.Height() {
			return moved(b, m.printed.X0-m.read.X0, m.printed.Y0-m.read.Y0)
		}
	}
	return b
}

func onOneLine(a, b page.Box) bool { return (a.Y1-b.Y1).Abs()*10 <= 3*min(a.Height(), b.Height()) }

// replaceStruck puts the amount beside, above or below a struck one in its place, unless it has a place of its own.
func (p *Page) replaceStruck(tokens []Token, struck []page.Word) {
	var old []page.Box
	for _, w := range struck {
		if _, ok := amount.Parse(w.Text); (ok || amount.IsDash(w.Text)) && w.Direction == p.frame.direction {
			old = append(old, p.frame.turn(w.Box))
		}
	}
	distance := func(a, b page.Box) page.Coord {
		if onOneLine(a, b) {
			return max(a.X0-b.X1, b.X0-a.X1)
		}
		if a.X0 < b.X1 && b.X0 < a.X1 {
			return (a.Y1 - b.Y1).Abs()
		}
		return p.Height
	}
	isNear := func(a, b page.Box) bool { return distance(a, b)*100 <= a.Height()*correctionReach }
	// inColumn counts the amounts of rows without a correction that end where a box does.
	inColumn := func(b page.Box) (n int) {
		for i := range tokens {
			if t := &tokens[i]; t.Numeric() && (t.X1-b.X1).Abs() < t.Size/3 && !slices.ContainsFunc(old, func(o page.Box) bool { return onOneLine(o, t.Box) }) {
				n++
			}
		}
		return n
	}
	isInRow := func(b page.Box) bool {
		return slices.ContainsFunc(tokens, func(t Token) bool {
			return onOneLine(t.Box, b) && !slices.ContainsFunc(old, func(o page.Box) bool { return isNear(o, t.Box) })
		})
	}
	taken := map[*Token]bool{}
	for _, o := range old[:min(len(old), mostCorrections)] {
		var best *Token
		for i := range tokens {
			t := &tokens[i]
			if !t.Numeric() || taken[t] || !isNear(o, t.Box) || best != nil && distance(o, t.Box) >= distance(o, best.Box) {
				continue
			}
			if onOneLine(o, t.Box) && inColumn(t.Box) < inColumn(o) || !onOneLine(o, t.Box) && !isInRow(t.Box) {
				best = t
			}
		}
		if best == nil {
			continue
		}
		dx, dy := o.X1-best.X1, o.Y1-best.Y1
		if !onOneLine(o, best.Box) && !isInRow(o) {
			dy /= 2 // both straddle the row
		}
		if inColumn(best.Box) >= inColumn(o) {
			dx = 0
		}
		// A sign or a currency that is set apart goes with it.
		for i := range tokens {
			if t := &tokens[i]; (t.Kind == Dash || amount.IsCurrency(t.Text)) && onOneLine(t.Box, best.Box) && distance(t.Box, best.Box) < t.Size/2 {
				p.move(t, dx, dy)
			}
		}
		p.move(best, dx, dy)
		taken[best] = true
	}
}

// mostCorrections bounds the work on one page.
const mostCorrections = 500

// joinPatches gives a line of nothing but amounts to the row that it overlaps, if that has amounts too and room for these.
func (p *Page) joinPatches(lines []Line) []Line {
	for i := range lines {
		patch := &lines[i]
		if !patch.Tokens[0].Numeric() && patch.Tokens[0].Kind != Dash {
			continue
		}
		for _, at := range [...]int{i - 1, i + 1} {
			if at < 0 || at >= len(lines) || !takesPatch(&lines[at], patch) {
				continue
			}
			row := &lines[at]
			for j := range patch.Tokens {
				p.move(&patch.Tokens[j], 0, row.Base-patch.Base)
			}
			row.Tokens, patch.Tokens = slices.Concat(row.Tokens, patch.Tokens), nil
			slices.SortStableFunc(row.Tokens, func(a, b Token) int { return int(a.X0 - b.X0) })
			break
		}
	}
	return slices.DeleteFunc(lines, func(l Line) bool { return len(l.Tokens) == 0 })
}

func takesPatch(row, patch *Line) bool {
	if (row.Base-patch.Base).Abs()*100 > min(row.Size, patch.Size)*patchReach || !isRow(patch) || !isRow(row) || !isLabel(row.Tokens) {
		return false
	}
	return !slices.ContainsFunc(patch.Tokens, func(t Token) bool {
		return t.Kind == Word && !amount.IsCurrency(t.Text) || slices.ContainsFunc(row.Tokens, func(o Token) bool { return o.X0 < t.X1 && t.X0 < o.X1 })
	})
}
