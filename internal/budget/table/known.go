package table

import (
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// knownForm is where the columns of a form stand, by the fullest of its tables so far.
type knownForm struct {
	columns []Column
	// titles are the starts of the header's words. They tell whether another table is set the same way.
	titles []page.Coord
}

func (s *scanner) appendTitleStarts(starts []page.Coord, h *header) []page.Coord {
	for _, line := range s.Lines[h.first:h.end] {
		for i := range line.Tokens {
			if t := &line.Tokens[i]; s.isTitleWord(t) {
				starts = append(starts, t.X0)
			}
		}
	}
	return starts
}

// withKnownColumns lets a table with few amounts take the columns of a fuller one of its form, if its own amounts stand in them.
func (s *scanner) withKnownColumns(form string, h *header, own []Column) []Column {
	isSure := func(c Column) bool { return !c.Blank && c.marked > c.zeros }
	known, titles := s.known[form], s.appendTitleStarts(make([]page.Coord, 0, 32), h)
	if len(titles) == 0 || slices.ContainsFunc(own, func(c Column) bool { return c.boxed || c.ragged }) {
		return own
	}
	alike := len(known.titles) == len(titles) && slices.EqualFunc(titles, known.titles, func(a, b page.Coord) bool {
		return (a - titles[0] - b + known.titles[0]).Abs() < page.Point/2
	})
	if !alike || count(own, isSure) >= count(known.columns, isSure) {
		if s.known == nil {
			s.known = map[string]knownForm{}
		}
		s.known[form] = knownForm{append(known.columns[:0], own...), append(known.titles[:0], titles...)}
		return own
	}
	columns := slices.Clone(known.columns)
	for i := range columns {
		columns[i].shift(titles[0] - known.titles[0])
	}
	for _, c := range own {
		if c.Blank {
			continue
		}
		at := slices.IndexFunc(columns, func(k Column) bool { return !k.Blank && (k.Edge-c.Edge).Abs() <= edgeSlack })
		if at < 0 {
			return own
		}
		columns[at].start, columns[at].Edge = min(columns[at].start, c.start), c.Edge
	}
	return columns
}

func (c *Column) shift(by page.Coord) {
	if c.Left, c.Right, c.Edge, c.start = c.Left+by, c.Right+by, c.Edge+by, c.start+by; c.anchor != 0 {
		c.anchor += by
	}
}

// withoutHeadings gives a body without the lines that name a unit, whose codes and names would pass for amounts and labels.
func (s *scanner) withoutHeadings(body []ledger.Line) []ledger.Line {
	kept := ledger.Take(&s.arena.labels, len(body))
	for i := range body {
		if !s.isUnitHeading(body[i]) && !s.standsBelowLevels(body, i) {
			kept = append(kept, body[i])
		}
	}
	return kept
}

// standsBelowLevels recognises the codes and names below a line of nothing but levels.
func (s *scanner) standsBelowLevels(lines []ledger.Line, i int) bool {
	return i > 0 && s.hasOnlyLevels(&lines[i-1]) && !slices.ContainsFunc(lines[i].Tokens, func(t ledger.Token) bool { return t.Number.Decimals == 2 || t.Kind == ledger.Dash && len(t.Text) > 1 }) &&
		count(lines[i].Phrases(), func(p []ledger.Token) bool {
			return slices.ContainsFunc(p, func(t ledger.Token) bool { return t.Kind == ledger.Figure })
		}) <= len(lines[i-1].Tokens) && (len(lines[i-1].Tokens) > 1 || ledger.TrailingCells(&lines[i]) < 2)
}

func (s *scanner) hasOnlyLevels(line *ledger.Line) bool {
	return index(line.Tokens, func(t *ledger.Token) bool { return t.Kind != ledger.Word || !s.Vocabulary.Level(t.Text) }) < 0
}

// isUnitHeading recognises a line with a level and a single code, wherever that stands.
func (s *scanner) isUnitHeading(line ledger.Line) bool {
	tokens := line.Tokens
	codes, last := 0, -1
	for i := len(tokens) - 1; i >= 0; i-- {
		switch t := &tokens[i]; {
		case t.Number.Decimals > 0 || t.Zero() && i+1 == len(tokens):
			return false
		case !t.Numeric():
		case last != i+1 || ledger.Apart(t, &tokens[last]):
			if codes, last = codes+1, i; codes > 1 {
				return false
			}
		default:
			last = i
		}
	}
	if codes == 0 || ledger.TrailingCells(&line) > 0 && tokens[len(tokens)-1].Kind == ledger.Dash {
		return false
	}
	if last > 0 && s.Vocabulary.Level(tokens[last-1].Text) && (last == 1 || ledger.Apart(&tokens[last-2], &tokens[last-1])) {
		return !tokens[last].Marked() || !ledger.Apart(&tokens[last-1], &tokens[last])
	}
	return strings.HasSuffix(tokens[0].Text, ":") && s.Vocabulary.Level(tokens[0].Text) && !strings.Contains(tokens[last].Text, ".")
}
