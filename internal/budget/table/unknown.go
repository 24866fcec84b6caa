package table

import (
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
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
		return !isNumbering(&l) && !isSentence(&l) && (len(l.Tokens) == 1 || !IsPageNumber(l.Tokens)) && slices.ContainsFunc(candidates(&l, nil), func(t *ledger.Token) bool {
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
		if slices.ContainsFunc(line.Phrases(), func(phrase []ledger.Token) bool { return s.Vocabulary.RunningHead(ledger.Join(phrase)) }) && i < 2 ||
			s.hasOnlyLevels(line) {
			continue
		}
		if isNumbering(line) || hasAmounts(line) || (titles < 2 || titles*5 < len(columns)*4) && (known == 0 || filled > titles) {
			continue
		}
		s.growDown(&h)
		s.growUp(&h, from)
		return h, h.end <= first
	}
	return header{}, false
}

// loneTitle recognises the header of a table with one column: a title with a year, and a single amount in the first row below it.
func (s *scanner) loneTitle(at int) (zone page.Coord, ok bool) {
	line := &s.Lines[at]
	if !s.isTitleWord(&line.Tokens[len(line.Tokens)-1]) || hasAmounts(line) {
		return 0, false
	}
	phrases := line.Phrases()
	title := spanOf(phrases[len(phrases)-1])
	text := ledger.Join(title.tokens)
	if _, most := s.isTitle(title.tokens); !most || !hasLetters(text) || title.isUnit() || s.Vocabulary.RunningHead(text) || len(phrases) == 1 && s.Vocabulary.Heading(text) {
		return 0, false
	}
	dated := false
	for i := max(at-1, 0); i < min(at+2*headerReach, len(s.Lines)); i++ {
		below := &s.Lines[i]
		if i > at && hasAmounts(below) && !isNumbering(below) {
			cells := candidates(below, nil)
			return title.x0, dated && len(cells) == 1 && cells[0].X1 > title.x0-2*line.Size && cells[0].X0 < title.x1+2*line.Size && cells[0].X0 > below.Tokens[0].X1
		}
		dated = dated || i <= at+2 && slices.ContainsFunc(below.Tokens, func(t ledger.Token) bool {
			return (t.Kind == ledger.Year || strings.Contains(t.Text, "jahr")) && t.X1 > title.x0 && t.X0 < title.x1
		})
	}
	return 0, false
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
