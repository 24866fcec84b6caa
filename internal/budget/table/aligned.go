package table

import (
	"cmp"
	"slices"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// alignment is the side of their cells that a table's amounts keep to.
type alignment uint8

const (
	flushRight alignment = iota
	flushLeft
	centred
)

// anchor is the place that a token shares with the others of its column.
func (a alignment) anchor(b page.Box) page.Coord {
	return [...]page.Coord{b.X1, b.X0, (b.X0 + b.X1) / 2}[a]
}

// alignmentVotes is how many pairs of amounts settle an alignment. With fewer, a table keeps to the one before it.
const alignmentVotes = 3

// alignmentOf compares amounts of different widths that stand one above the other.
func alignmentOf(body []ledger.Line, before alignment) alignment {
	var votes [3]int
	var above []ledger.Token
	for i := 0; i < len(body) && votes[flushRight] < ledger.ClearHabit; i++ {
		if !hasAmounts(&body[i]) {
			continue
		}
		for j := range body[i].Tokens {
			t := &body[i].Tokens[j]
			if t.Kind != ledger.Figure {
				continue
			}
			at := index(above, func(o *ledger.Token) bool { return o.X0 < t.X1 && o.X1 > t.X0 })
			if at < 0 || !tellsAlignment(t, &above[at]) || hasDashBehind(body[i].Tokens, j) || hasDashBehind(above, at) {
				continue
			}
			for a := range votes {
				if (alignment(a).anchor(t.Box) - alignment(a).anchor(above[at].Box)).Abs() < t.Size/10 {
					votes[a]++
				}
			}
		}
		above = body[i].Tokens
	}
	best := alignment(slices.Index(votes[:], slices.Max(votes[:])))
	if votes[best] < alignmentVotes && votes[best] <= votes[before]+1 {
		return before
	}
	if votes[best] < 3*votes[flushRight] {
		return flushRight
	}
	return best
}

func hasDashBehind(tokens []ledger.Token, i int) bool {
	return i+1 < len(tokens) && tokens[i+1].Kind == ledger.Dash && !ledger.Apart(&tokens[i], &tokens[i+1])
}

// tellsAlignment reports whether two amounts differ in width by more than a sign that may hang out of its column.
func tellsAlignment(a, b *ledger.Token) bool {
	hangs := func(t *ledger.Token) bool {
		return t.Number.Minus == amount.Trailing || t.Number.Minus == amount.Parentheses
	}
	return b.Kind == ledger.Figure && (a.Marked() || b.Marked()) && (a.Width()-b.Width()).Abs() > a.Size*2/5 && hangs(a) == hangs(b) &&
		(a.Number.Decimals == b.Number.Decimals || a.Zero() || b.Zero())
}

// alignedColumns gives each title the amounts that start, or centre, below it. It is nil if they do not pair off.
func (s *scanner) alignedColumns(h *header, body []ledger.Line, a alignment) []Column {
	titles := s.titlesOf(h, body)
	columns := titledColumns(titles, h, nil)
	anchors := make([]page.Coord, len(columns))
	for _, stack := range stacksOf(body, a) {
		at := slices.IndexFunc(titles, func(t Column) bool { return t.Edge > stack.anchor })
		if a == centred {
			at = slices.IndexFunc(columns, func(c Column) bool { return c.Left <= stack.anchor && stack.anchor < c.Right })
		}
		switch {
		case at < 0 || titles[at].start-stack.anchor > widestCell*h.size || anchors[at] != 0:
			if stack.marked > stack.zeros+1 && stack.marked*2 > stack.count && stack.anchor > h.zone {
				return nil
			}
		case stack.marked > 0 || stack.anchor > columns[at].Left && stack.start < titles[at].Edge:
			anchors[at] = stack.anchor
		}
	}

	for i := range columns {
		if anchors[i] == 0 || a == centred {
			continue
		}
		border := anchors[i] - h.size/2
		if i > 0 && border-titles[i-1].Edge < widestCell*h.size {
			columns[i-1].Right = border
		}
		columns[i].Left = border
	}
	for i := range columns {
		c := &columns[i]
		c.anchor, c.alignment = anchors[i], a
		from, to := titles[i].start-2*h.size, titles[i].Edge+h.size
		if c.fill(body); c.anchor != 0 {
			from, to = min(c.start, titles[i].start)-h.size, max(c.Edge, titles[i].Edge)+h.size/2
		}
		// Keys and labels may follow closely.
		if i == 0 || columns[i-1].Right != c.Left {
			c.Left = max(c.Left, from)
		}
		if i+1 < len(columns) && columns[i+1].Left != c.Right {
			c.Right = to
		}
	}
	return columns
}

// widestCell, in ems, separates the cell of a short amount from the room that labels take between columns.
const widestCell = 12

// stacksOf clusters a body's numbers by their anchor, and lists the fullest first.
func stacksOf(body []ledger.Line, a alignment) []Column {
	var stacks []Column
	var pool []*ledger.Token
	for i := range body {
		if isNumbering(&body[i]) || isFooter(body, i) || isSentence(&body[i]) {
			continue
		}
		pool = candidates(&body[i], pool[:0])
		for j := range body[i].Tokens {
			if t := &body[i].Tokens[j]; len(pool) > 0 && t.Kind == ledger.Dash && j > 0 && (j >= len(body[i].Tokens)-ledger.TrailingCells(&body[i]) || j+1 < len(body[i].Tokens) && ledger.Apart(t, &body[i].Tokens[j+1]) && body[i].Tokens[j+1].Kind != ledger.Word) && ledger.Apart(&body[i].Tokens[j-1], t) && !slices.Contains(pool, t) {
				pool = append(pool, t)
			}
		}
		for _, t := range pool {
			if t.Kind == ledger.Dash && slices.ContainsFunc(body[i].Tokens, func(o ledger.Token) bool {
				return o.Kind == ledger.Figure && (o.X0 > t.X0 && !ledger.Apart(t, &o) || o.X0 < t.X0 && !ledger.Apart(&o, t))
			}) {
				continue // a minus
			}
			at := slices.IndexFunc(stacks, func(s Column) bool { return (s.anchor - a.anchor(t.Box)).Abs() < t.Size })
			if at < 0 {
				at, stacks = len(stacks), append(stacks, Column{anchor: a.anchor(t.Box), alignment: a, start: t.X0})
			}
			stacks[at].take(t)
			stacks[at].Edge = max(stacks[at].Edge, t.X1)
		}
	}
	slices.SortStableFunc(stacks, func(a, b Column) int { return cmp.Or(b.marked-a.marked, b.count-a.count) })
	return stacks
}
