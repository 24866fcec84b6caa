package table

import (
	"slices"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// ruledColumns proposes a column for each cell between vertical rules that holds amounts, or has a title of amounts.
func (s *scanner) ruledColumns(h *header, body []ledger.Line) []Column {
	borders := s.Rules.Crossing(&s.Lines[h.end-1])
	for i := range body {
		if own := s.Rules.Crossing(&body[i]); hasAmounts(&body[i]) && len(own) > len(borders) {
			borders = own
		}
	}
	if len(borders) < 2 {
		return nil
	}
	// The outer cells may have no rule on their far side.
	borders = slices.Concat([]page.Coord{0}, borders, []page.Coord{borders[len(borders)-1] + 12*h.size})
	var columns []Column
	for i, right := range borders[1:] {
		c := Column{Left: borders[i], Right: right}
		words := c.fill(body)
		titled := slices.ContainsFunc(s.Lines[h.first:h.end], func(l ledger.Line) bool {
			return slices.ContainsFunc(l.Tokens, func(t ledger.Token) bool { return c.holds(&t) && s.isTitleWord(&t) })
		})
		if words <= c.count && (titled || c.marked*2 > c.count && right > h.zone) {
			columns = append(columns, c)
		}
	}
	return columns
}

// titlesOf gives a blank column for each title of amounts.
func (s *scanner) titlesOf(h *header, body []ledger.Line) []Column {
	labels := labelBoxes(body, 1)
	filled := withoutKeys(s.bands(body, (*ledger.Token).Marked), labels, nil)
	return s.withBlankColumns(nil, h, labels, s.stubOf(filled, h, labels))
}

// titledColumns proposes a column for each title, reaching half way to its neighbours.
func titledColumns(titles []Column, h *header, body []ledger.Line) []Column {
	columns := make([]Column, len(titles))
	for i, title := range titles {
		c := &columns[i]
		c.Left, c.Right = title.start-4*h.size, title.Edge+4*h.size
		if i > 0 && title.start-titles[i-1].Edge < 12*h.size {
			c.Left = columns[i-1].Right
		}
		if i+1 < len(titles) && titles[i+1].start-title.Edge < 12*h.size {
			c.Right = (title.Edge + titles[i+1].start) / 2
		}
		c.fill(body)
	}
	return columns
}

// isOffEdge reports whether an amount ends far from the others of its box. It is then another table's, whose columns stand elsewhere.
func (c *Column) isOffEdge(t *ledger.Token) bool {
	return c.boxed && t.Marked() && c.Edge-t.X1 > 2*slack(t)
}

// fill makes a column of all between Left and Right, and counts the words that stand there instead of amounts.
func (c *Column) fill(body []ledger.Line) (words int) {
	c.boxed, c.start, c.Edge = true, c.Right, c.Left
	for i := range body {
		if !hasAmounts(&body[i]) || isNumbering(&body[i]) || isSentence(&body[i]) {
			continue
		}
		for j := range body[i].Tokens {
			switch t := &body[i].Tokens[j]; {
			case !c.holds(t):
			case t.Numeric():
				c.take(t)
				c.Edge = max(c.Edge, t.X1)
			case hasLetters(t.Text):
				words++
			}
		}
	}
	if c.count == 0 {
		c.start, c.Edge = (c.Left+c.Right)/2, c.Right-page.Point
	}
	return words
}
