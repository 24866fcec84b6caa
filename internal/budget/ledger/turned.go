package ledger

import (
	"cmp"
	"slices"

	"beleg/internal/paper/page"
)

// turnedWord runs up or down the reading frame.
type turnedWord struct {
	Token
	upward bool
}

// turnedTitle is the turned lines that stand side by side in one cell.
type turnedTitle struct {
	page.Box
	words []turnedWord
}

// AddTurnedTitles lays column titles that are turned by a quarter on one line, each within its own width.
// A single turned text with no amounts below it is a note in the margin, and is left out.
func (p *Page) AddTurnedTitles() {
	// A lone number is that of a page which lies sideways.
	titles := slices.DeleteFunc(turnedTitles(p.turned), func(t turnedTitle) bool {
		return len(t.words) == 1 && len(t.words[0].Text) < len("2026") && Only(t.words[0].Text, "0123456789")
	})
	for len(titles) > 0 {
		band := titles[0].Box
		var row []turnedTitle
		titles = slices.DeleteFunc(titles, func(t turnedTitle) bool {
			if t.Y0 > band.Y1 || t.Y1 < band.Y0 {
				return false
			}
			row, band = append(row, t), band.Union(t.Box)
			return true
		})
		if band.Height() < p.Height/3 && (len(row) > 1 || p.hasAmountBelow(band)) {
			p.addTitleLine(row, band)
		}
	}
}

func (p *Page) hasAmountBelow(title page.Box) bool {
	return slices.ContainsFunc(p.Lines, func(l Line) bool {
		return l.Base > title.Y1 && l.Base < title.Y1+14*l.Size && slices.ContainsFunc(l.Tokens, func(t Token) bool { return t.Marked() && t.X0 < title.X1+5*t.Size && t.X1 > title.X0-2*t.Size })
	}) && !slices.ContainsFunc(p.Lines, func(l Line) bool {
		return l.Base > title.Y0 && l.Base < title.Y1 && slices.ContainsFunc(l.Tokens, func(t Token) bool { return t.Marked() })
	})
}

func turnedTitles(words []turnedWord) []turnedTitle {
	slices.SortStableFunc(words, func(a, b turnedWord) int { return cmp.Compare(a.Y0, b.Y0) })
	var titles []turnedTitle
	for _, w := range words {
		own := turnedTitle{w.Box, []turnedWord{w}}
		titles = slices.DeleteFunc(titles, func(t turnedTitle) bool {
			if max(t.X0, w.X0)-min(t.X1, w.X1) > w.Size*3/4 || w.Y0-t.Y1 > w.Size*2 {
				return false
			}
			own = turnedTitle{own.Union(t.Box), append(t.words, own.words...)}
			return true
		})
		titles = append(titles, own)
	}
	return titles
}

func (p *Page) addTitleLine(titles []turnedTitle, band page.Box) {
	line := Line{Base: band.Y1, Size: titles[0].words[0].Size}
	// The upright text between the titles is the header's too.
	p.Lines = slices.DeleteFunc(p.Lines, func(l Line) bool {
		within := l.Base > band.Y0+l.Size/2 && l.Base < band.Y1+l.Size/2 && !slices.ContainsFunc(l.Tokens, func(t Token) bool { return t.Marked() })
		if within {
			line.Tokens = append(line.Tokens, l.Tokens...)
		}
		return within
	})
	for _, t := range titles {
		slices.SortStableFunc(t.words, func(a, b turnedWord) int {
			order := cmp.Compare(b.Y0, a.Y0)
			if (a.X0 - b.X0).Abs() > a.Size/3 {
				order = cmp.Compare(a.X0, b.X0)
			}
			if !a.upward {
				return -order
			}
			return order
		})
		n := page.Coord(len(t.words))
		for i, w := range t.words {
			at := page.Coord(i)
			w.Box = page.Box{X0: t.X0 + t.Width()*at/n, Y0: line.Base - w.Size*4/5, X1: t.X0 + t.Width()*(at+1)/n, Y1: line.Base + w.Size/5}
			if w.class(); w.Kind != Year {
				w.Kind, w.Number = Word, Token{}.Number
			}
			line.Tokens = append(line.Tokens, w.Token)
		}
	}
	slices.SortStableFunc(line.Tokens, func(a, b Token) int { return cmp.Compare(a.X0, b.X0) })
	line.Turned = band.Height()
	at, _ := slices.BinarySearchFunc(p.Lines, line.Base, func(l Line, base page.Coord) int { return cmp.Compare(l.Base, base) })
	p.Lines = slices.Insert(p.Lines, at, line)
}
