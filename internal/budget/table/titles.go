package table

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// span is a stretch of a header line.
type span struct {
	tokens []ledger.Token
	x0, x1 page.Coord
}

func spanOf(tokens []ledger.Token) span { return span{tokens, tokens[0].X0, tokens[len(tokens)-1].X1} }

func (p span) centre() page.Coord { return (p.x0 + p.x1) / 2 }

// spans cuts a header line into the texts of its cells: at gaps, at rules, and after a year.
func (s *scanner) spans(line *ledger.Line) []span {
	rules := s.Rules.Crossing(line)
	spans := ledger.Take(&s.arena.spans, len(line.Tokens))
	start := 0
	for i := 1; i <= len(line.Tokens); i++ {
		if i < len(line.Tokens) {
			a, b := &line.Tokens[i-1], &line.Tokens[i]
			ruled := slices.ContainsFunc(rules, func(x page.Coord) bool { return x >= a.X1-a.Size/8 && x <= b.X0+a.Size/8 })
			opens := a.Kind == ledger.Year && i+1 < len(line.Tokens) && line.Tokens[i+1].Kind == ledger.Year && len(b.Text) > len("bis")
			if !ledger.Apart(a, b) && !ruled && !opens && a.Text != b.Text {
				continue
			}
		}
		spans = append(spans, spanOf(line.Tokens[start:i]))
		start = i
	}
	return spans
}

// assignTitles shares the header's text out among the stub and the columns.
func (s *scanner) assignTitles(t *Table, h *header) {
	titles, nears, owners := make([][]string, len(t.Columns)), make([][]neighbour, len(t.Columns)), make([]*span, len(t.Columns))
	for c := range titles {
		titles[c] = ledger.Take(&s.arena.titles, h.end-h.first)
	}
	for i := h.first; i < h.end; i++ {
		line := &s.Lines[i]
		if isNumbering(line) {
			continue
		}
		rules := s.Rules.Crossing(line)
		spans := cutAtColumns(ledger.Take(&s.arena.spans, len(line.Tokens)), s.spans(line), t.Columns)
		stub := ledger.Line{Base: line.Base, Size: line.Size}
		clear(owners)
		for j := range spans {
			p := &spans[j]
			first, end := ruledCell(p, spans, rules, t.Columns)
			if first == end {
				first, end = covered(p, t.Columns)
			}
			if first == end && s.centresOverFirst(p, t.Columns) {
				first, end = 0, 1
			}
			if first == end && stub.Tokens == nil {
				stub.Tokens = slices.Clip(p.tokens)
			} else if first == end {
				stub.Tokens = append(stub.Tokens, p.tokens...)
			}
			for c := first; c < end; c++ {
				// A currency that has wrapped out of the first row stands below the title's own.
				if text := ledger.Join(p.tokens); !slices.Contains(titles[c], text) || !p.isUnit() {
					titles[c] = append(titles[c], text)
				}
				owners[c] = p
			}
		}
		if len(stub.Tokens) > 0 {
			t.Stub = append(t.Stub, stub)
		}
		for c := range t.Columns {
			if near, ok := spanning(c, owners, t.Columns, line.Size); ok {
				nears[c] = append(nears[c], near)
			}
		}
	}
	for c := range t.Columns {
		t.Columns[c].Title = strings.Join(titles[c], " ")
		slices.SortStableFunc(nears[c], func(a, b neighbour) int { return cmp.Compare(a.distance/(2*h.size), b.distance/(2*h.size)) })
		for _, near := range nears[c] {
			t.Columns[c].Near = append(t.Columns[c].Near, near.text)
		}
	}
}

// cutAtColumns splits the titles of neighbours that stand no further apart than words do, and appends all to cut.
func cutAtColumns(cut, spans []span, columns []Column) []span {
	for _, p := range spans {
		start := 0
		for i := 1; i < len(p.tokens); i++ {
			a, b := &p.tokens[i-1], &p.tokens[i]
			if slices.ContainsFunc(columns, func(c Column) bool {
				if c.anchor != 0 {
					c.Edge = c.Right - a.Size/2 // titles keep to the cell, and not to its amounts
				}
				return a.X1 >= c.Edge-a.Size*3/4 && a.X1 <= c.Right+a.Size/4 && b.X0 >= c.Edge-a.Size/4 &&
					p.tokens[start].X0 >= c.Left-a.Size && p.x1 > c.Right+a.Size*3/2
			}) && endsAtColumn(p, columns) {
				cut, start = append(cut, spanOf(p.tokens[start:i])), i
			}
		}
		cut = append(cut, spanOf(p.tokens[start:]))
	}
	return cut
}

// endsAtColumn reports whether a text reaches into the second half of the column that it ends in.
// One that is centred over two columns has a space near their border too, but ends sooner.
func endsAtColumn(p span, columns []Column) bool {
	return !slices.ContainsFunc(columns, func(c Column) bool { return c.Left < p.x1 && p.x1 < c.Left+(c.Edge-c.Left)*2/3 })
}

// ruledCell gives the columns under the ruled cell that a title has to itself.
func ruledCell(p *span, spans []span, rules []page.Coord, columns []Column) (first, end int) {
	at, _ := slices.BinarySearch(rules, p.centre())
	if at == 0 || at == len(rules) || len(rules) < 3 {
		return 0, 0
	}
	left, right := rules[at-1], rules[at]
	for i := range spans {
		if o := &spans[i]; o != p && o.centre() > left && o.centre() < right {
			return 0, 0
		}
	}
	for c := range columns {
		if x := columns[c].Edge - p.tokens[0].Size/2; x > left && x < right {
			if first == end {
				first = c
			}
			end = c + 1
		}
	}
	return first, end
}

// covered gives the columns that a title lies over: each that holds three tenths of it, or that it half covers.
func covered(p *span, columns []Column) (first, end int) {
	best, most := 0, page.Coord(0)
	for i := range columns {
		c := &columns[i]
		overlap := min(p.x1, c.Right) - max(p.x0, c.Left)
		if overlap > most {
			best, most = i, overlap
		}
		// A short title that ends where a trailing minus would reaches a little into the next column.
		spills := first < end && overlap < p.tokens[0].Size
		if !spills && overlap*10 >= (p.x1-p.x0)*3 || overlap*2 >= c.Right-c.Left {
			if first == end {
				first = i
			}
			end = i + 1
		}
	}
	switch {
	case len(columns) > 0 && p.centre() < columns[0].Left && p.x1 < columns[0].Edge-p.tokens[0].Size*2:
		return 0, 0
	case end-first > 1 && slices.ContainsFunc(p.tokens, func(t ledger.Token) bool { return t.Kind == ledger.Year }) && most*5 > (p.x1-p.x0)*3:
		return best, best + 1
	}
	return first, end
}

// neighbour is a title that may span a column, and how far away it stands.
type neighbour struct {
	text     string
	distance page.Coord
}

// spanning picks the title that most likely spans a column with none of its own on a header line.
// A centred title reaches as far to one side as to the other; one that is flush with its first or last column reaches one way.
func spanning(c int, owners []*span, columns []Column, size page.Coord) (neighbour, bool) {
	if owners[c] != nil {
		return neighbour{}, false
	}
	var left, right *span
	for i, p := range owners {
		if p != nil && i <= c {
			left = p
		} else if p != nil && right == nil {
			right = p
		}
	}
	centre, width := (columns[c].Left+columns[c].Right)/2, columns[c].Right-columns[c].Left
	mirrored := func(p *span) bool {
		x := 2*p.centre() - centre
		at := slices.IndexFunc(columns, func(c Column) bool { return c.Left <= x && x < c.Right })
		return at >= 0 && (owners[at] == nil || owners[at] == p)
	}
	flush := func(edge func(Column) page.Coord, x page.Coord) bool {
		return slices.ContainsFunc(columns, func(c Column) bool { return (edge(c) - x).Abs() < size/2 })
	}
	var best neighbour
	for _, p := range []*span{left, right} {
		if p == nil {
			continue
		}
		distance := (p.centre() - centre).Abs()
		switch {
		case mirrored(p) && (!p.isUnit() || left == nil || right == nil):
		case p.isUnit():
			continue
		case p == right && flush(func(c Column) page.Coord { return c.Edge }, p.x1), p == left && flush(func(c Column) page.Coord { return c.Left }, p.x0):
			distance += width
		default:
			distance += 3 * width
		}
		if best.text == "" || distance < best.distance {
			best = neighbour{ledger.Join(p.tokens), distance}
		}
	}
	return best, best.text != ""
}

// isUnit reports whether a title is only a unit such as "T€", which must not spill over to columns that are not meant.
func (p span) isUnit() bool {
	if ledger.JoinedLength(p.tokens) > len("in 1.000 Euro") {
		return false
	}
	text := ledger.Join(p.tokens)
	return (strings.Contains(text, "€") || strings.Contains(strings.ToUpper(text), "EUR")) && !strings.Contains(text, "(")
}

// centresOverFirst recognises a title that stands left of the first column's amounts, because its cell is as wide as the second's.
func (s *scanner) centresOverFirst(p *span, columns []Column) bool {
	if len(columns) < 2 || columns[1].Left != columns[0].Right || p.x1 > columns[0].Edge || p.x0 < 2*columns[0].Edge-columns[1].Edge {
		return false
	}
	return index(p.tokens, func(t *ledger.Token) bool { return !s.isTitleWord(t) }) < 0
}

// aboveLabels reports whether most labels run below a span, so that it is no column's title, whatever it says.
func aboveLabels(p span, labels []page.Box) bool {
	n := 0
	for _, label := range labels {
		if label.X0 < p.centre() && p.x0+(p.x1-p.x0)/8 < label.X1 {
			n++
		}
	}
	return 2*n > len(labels)
}
