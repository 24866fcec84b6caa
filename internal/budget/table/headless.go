package table

import (
	"slices"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// lastHeaded is where the columns of the last table with a header last stood.
type lastHeaded struct {
	columns  []Column
	left     page.Coord
	page     int
	form     string
	rule     Rule
	accounts page.Box
	// centred says that the document prints amounts at half the height of their labels.
	centred bool
	// joined counts the negative amounts so far whose sign is part of them, less those with a dash before them.
	joined int
}

// attaches reports whether the document's minus is part of its numbers, so that a dash before one is a zero.
func (a *lastHeaded) attaches() bool { return a.joined >= ledger.ClearHabit }

// noteSigns learns from a line whose cells are known how negative amounts are printed.
func (a *lastHeaded) noteSigns(tokens []ledger.Token) {
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Column == 0 || t.Kind != ledger.Figure:
		case t.Number.Minus != amount.NoMinus:
			a.joined = min(a.joined+1, 4*ledger.ClearHabit)
		case i > 0 && tokens[i-1].Kind == ledger.Dash && tokens[i-1].Column == t.Column:
			a.joined = max(a.joined-ledger.ClearHabit, 0)
		}
	}
}

func (a *lastHeaded) remember(t *Table, number int) {
	a.columns, a.left, a.page, a.form, a.rule, a.accounts = t.Columns, t.Left, number, t.Form, t.Rule, t.accounts
}

// headless finds columns where no header tells that there is a table: those of the table above
// or on the page before if the amounts stand in them, else the amounts' own, which it gives in any case.
func (s *scanner) headless(lines []ledger.Line) (t *Table, own []Column) {
	var pool []*ledger.Token
	marked, full := false, false
	for i := range lines {
		if pool = candidates(&lines[i], pool[:0]); len(pool) > 0 && !isNumbering(&lines[i]) && !isSentence(&lines[i]) && !isFooter(lines, i) {
			marked = marked || slices.ContainsFunc(pool, (*ledger.Token).Marked)
			full = full || len(pool) >= 3
		}
	}
	if !marked && !full {
		return &Table{}, nil
	}
	found := s.bands(lines, func(*ledger.Token) bool { return true })
	continued := s.last.continuedBy(found, lines, s.Number)
	if s.alignment != flushRight {
		continued = s.last.continuedBy(stacksOf(lines, s.alignment), lines, s.Number)
	}
	labels := labelBoxes(lines, len(found))
	own = withoutKeys(found, labels, nil)
	bound(own, labels, s.BodySize)
	if continued == nil {
		return &Table{Columns: own}, own
	}
	fillWithDashes(continued, lines, s.last.attaches())
	return &Table{Continues: true, Columns: continued, Guessed: s.last.isGuess(continued, own, lines)}, own
}

const (
	// largestShift is how far odd and even pages may be shifted against each other.
	largestShift = 40 * page.Point
	// edgeSlack is how far a column's edge may move between pages, as when only one has a trailing minus in it.
	edgeSlack = 9 * page.Point
)

// continuedBy gives the columns of that table, shifted to where most of the bands stand, or nil if they stand elsewhere.
func (a *lastHeaded) continuedBy(found []Column, lines []ledger.Line, number int) []Column {
	if len(a.columns) == 0 || len(found) == 0 || number-a.page > 1 {
		return nil
	}
	// expected are no shift, and that of the labels.
	shifts, expected := []page.Coord{0}, []page.Coord{0}
	if number != a.page {
		if at := slices.IndexFunc(lines, func(l ledger.Line) bool { return hasAmounts(&l) && len(l.Tokens) > ledger.TrailingCells(&l) }); at >= 0 {
			shifts = append(shifts, lines[at].Tokens[0].X0-a.left)
			expected = append(expected, shifts[1])
		}
		for _, c := range a.columns {
			for _, band := range found {
				if c.anchor != 0 && band.anchor != 0 {
					shifts = append(shifts, band.anchor-c.anchor)
				} else if !c.Blank && !c.boxed && (band.Edge-c.Edge).Abs() <= largestShift {
					shifts = append(shifts, band.Edge-c.Edge)
				}
			}
		}
	}
	var best []Column
	bestFit, mostDashes, all, leastMiss := 0, 0, 0, page.Coord(0)
	for _, band := range found {
		all += band.marked
	}
	for _, shift := range shifts {
		columns, fit, miss := a.shifted(found, shift)
		if shift.Abs() > largestShift || fit < bestFit {
			continue
		}
		// Evenly spaced columns may fit as well when shifted by a whole one, so a later shift must be clearly better.
		withLabels := slices.ContainsFunc(expected, func(e page.Coord) bool { return (shift - e).Abs() <= 2*edgeSlack })
		if dashes := dashesIn(columns, lines); fit > bestFit || dashes > mostDashes || dashes == mostDashes && withLabels && miss < leastMiss-page.Point {
			best, bestFit, mostDashes, leastMiss = columns, fit, dashes, miss
		}
	}
	if bestFit*10 < all*8 {
		return nil
	}
	return best
}

// isGuess reports whether the columns were fitted to amounts that leave some of them empty, and had to move or had no edge before.
func (a *lastHeaded) isGuess(continued, own []Column, lines []ledger.Line) bool {
	if len(own) >= count(continued, func(c Column) bool { return !c.Codes }) && !continued[0].boxed {
		return false
	}
	// A page that has moved by a whole column shows it only in its labels.
	if !slices.ContainsFunc(lines, func(l ledger.Line) bool { return hasAmounts(&l) && (l.Tokens[0].X0-a.left).Abs() < l.Size }) {
		return true
	}
	for i, c := range continued {
		if was := a.columns[i]; !c.Codes && (c.boxed || was.Blank != c.Blank || !c.Blank && (c.Edge-was.Edge).Abs() > page.Point) {
			return true
		}
	}
	return false
}

// dashesIn counts the dashes that end at a column's edge. Where few cells have amounts, they tell which column is which.
func dashesIn(columns []Column, lines []ledger.Line) int {
	n := 0
	for i := range lines {
		tokens := lines[i].Tokens
		for j := len(tokens) - ledger.TrailingCells(&lines[i]); j < len(tokens); j++ {
			t := &tokens[j]
			isMinus := j+1 < len(tokens) && tokens[j+1].Kind == ledger.Figure && !ledger.Apart(t, &tokens[j+1])
			if t.Kind == ledger.Dash && !isMinus && slices.ContainsFunc(columns, func(c Column) bool { return (t.X1-c.Edge).Abs() <= edgeSlack && !c.boxed || c.boxed && c.holds(t) }) {
				n++
			}
		}
	}
	return n
}

// shifted moves the columns. It counts the amounts that then stand in them, and adds up how far their edges are off.
func (a *lastHeaded) shifted(found []Column, shift page.Coord) (columns []Column, fit int, miss page.Coord) {
	columns = slices.Clone(a.columns)
	for i := range columns {
		c := &columns[i]
		c.shift(shift)
		at := slices.IndexFunc(found, func(band Column) bool {
			if c.Blank {
				return band.Edge > (c.start+c.Edge)/2 && band.Edge <= c.Right+edgeSlack && (i+1 == len(columns) || band.Edge < columns[i+1].Edge+shift-2*edgeSlack)
			}
			if c.anchor != 0 && band.anchor != 0 {
				return (band.anchor - c.anchor).Abs() <= edgeSlack
			}
			if c.boxed && c.count == 0 {
				return c.Left <= (band.start+band.Edge)/2 && (band.start+band.Edge)/2 < c.Right
			}
			return (band.Edge-c.Edge).Abs() <= edgeSlack || (c.boxed || c.ragged) && band.Edge > c.start && band.start < c.Edge
		})
		if at < 0 || c.Codes {
			continue
		}
		if fit += found[at].marked; c.anchor != 0 && found[at].anchor != 0 {
			miss += (found[at].anchor - c.anchor).Abs()
			continue
		}
		if c.start = min(c.start, found[at].start); c.Blank {
			c.Blank, c.Edge, c.Right, c.count = false, found[at].Edge, max(c.Right, found[at].Edge), found[at].count
		}
		miss += (found[at].Edge - c.Edge).Abs()
	}
	return columns, fit, miss
}
