package table

import (
	"slices"

	"beleg/internal/budget/ledger"
)

// headerReach is how many lines may stand between a header's titles and the first amounts.
const headerReach = 5

// headerAbove finds a header by its place alone, whatever its words: it stands right above the first amounts,
// and has a text of its own over nearly every column.
func (s *scanner) headerAbove(columns []Column, from, to int) (header, bool) {
	if len(columns) == 0 {
		return header{}, false
	}
	first := from + slices.IndexFunc(s.Lines[from:to], func(l ledger.Line) bool {
		return !isNumbering(&l) && !isSentence(&l) && (len(l.Tokens) == 1 || !isPageNumber(l.Tokens)) && slices.ContainsFunc(candidates(&l, nil), func(t *ledger.Token) bool {
			return t.Kind != ledger.Year && slices.ContainsFunc(columns, func(c Column) bool { return c.holds(t) })
		})
	})
	for i := first - 1; i >= max(from, first-headerReach) && s.Lines[i+1].Base-s.Lines[i].Base <= 4*s.Lines[i].Size; i-- {
		line := &s.Lines[i]
		h := header{first: i, end: i + 1, size: closingSize(line)}
		titles, known := 0, 0
		for _, phrase := range line.Phrases() {
			p := spanOf(phrase)
			if start, end := covered(&p, columns); end == start+1 && p.x0 > columns[start].Left-2*h.size {
				if titles++; titles == 1 {
					h.zone = p.x0
				}
				if _, most := s.isTitle(phrase); most && !s.Vocabulary.RunningHead(ledger.Join(phrase)) {
					known++
				}
			}
		}
		filled := len(columns) - count(columns, func(c Column) bool { return c.Blank })
		if isNumbering(line) || hasAmounts(line) || (titles < 2 || titles*5 < len(columns)*4) && (known == 0 || filled > titles) {
			continue
		}
		s.growDown(&h)
		s.growUp(&h, from)
		return h, h.end <= first
	}
	return header{}, false
}

func count[T any](list []T, is func(T) bool) int {
	n := 0
	for _, item := range list {
		if is(item) {
			n++
		}
	}
	return n
}
