package table

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// headedColumns finds the columns under a header: those with amounts, and those that have only a title.
func (s *scanner) headedColumns(h *header, body []ledger.Line) []Column {
	left, right := h.zone, h.zone
	for _, line := range s.Lines[h.first:h.end] {
		right = max(right, line.Tokens[len(line.Tokens)-1].X1)
	}
	columns := s.bands(body, func(t *ledger.Token) bool {
		return t.X0 < right+8*h.size && (t.X1 > left || t.Marked())
	})
	labels := labelBoxes(body, len(columns))
	titled := func(c Column) bool {
		var nearest *ledger.Token
		for _, line := range s.Lines[h.first:h.end] {
			for i := range line.Tokens {
				if t := &line.Tokens[i]; t.X0 < c.Edge && (t.Kind == ledger.Year || hasLetters(t.Text)) && !isNumbering(&line) && (nearest == nil || t.X1 > nearest.X1 || t.X1 > c.start && s.isTitleWord(t)) {
					nearest = t
				}
			}
		}
		return nearest != nil && c.marked > 0 && c.start-nearest.X1 < 8*h.size && (s.isTitleWord(nearest) && (c.marked > c.zeros || nearest.Text[0] < 'a' || nearest.Text[0] > 'z') || c.marked > c.zeros && c.marked*2 > c.count && !s.Vocabulary.KeyWord(nearest.Text))
	}
	columns = withoutKeys(columns, labels, titled)
	columns = s.withBlankColumns(columns, h, labels, s.stubOf(columns, h, labels))
	fillWithDashes(columns, body, s.last.attaches())
	bound(columns, labels, h.size)
	return columns
}

// fillWithDashes finds the edge of a blank column that has a dash for zero in every row. Without it
// the dash would pass for the minus of the next amount. Attached says that the document's minus never stands apart.
func fillWithDashes(columns []Column, body []ledger.Line, attached bool) {
	for i := range columns {
		c := &columns[i]
		if !c.Blank {
			continue
		}
		rows, dashes := 0, 0
		var last *ledger.Token
		alone := false
		for _, line := range body {
			if ledger.TrailingCells(&line)+ledger.LeadingCells(&line) < len(columns)/2+1 {
				continue
			}
			rows++
			at := slices.IndexFunc(line.Tokens, func(t ledger.Token) bool {
				return t.Kind == ledger.Dash && t.X1 > c.start && (last == nil || (t.X1-last.X1).Abs() < t.Size/4) &&
					(i == 0 || t.X1 > columns[i-1].Edge+2*t.Size) && (i+1 == len(columns) || t.X1 < columns[i+1].start)
			})
			if at >= 0 && !isSetLikeAMinus(line.Tokens, at) {
				dashes, last = dashes+1, &line.Tokens[at]
				alone = alone || at+1 == len(line.Tokens) || ledger.Apart(last, &line.Tokens[at+1])
			}
		}
		if last != nil && dashes*10 >= rows*8 && (alone || dashes >= 3 || attached) {
			c.Blank, c.start, c.Edge, c.count, c.marked = false, last.X0, last.X1, dashes, dashes
		}
	}
}

// isSetLikeAMinus reports whether a dash is exactly as close to the next amount as two other dashes are to theirs.
func isSetLikeAMinus(tokens []ledger.Token, at int) bool {
	leads := func(i int) bool {
		return i+1 < len(tokens) && tokens[i].Kind == ledger.Dash && tokens[i+1].Kind == ledger.Figure && !ledger.Apart(&tokens[i], &tokens[i+1])
	}
	alike := 0
	for i := range tokens {
		if i != at && leads(i) && leads(at) && (tokens[i+1].X0-tokens[i].X1-tokens[at+1].X0+tokens[at].X1).Abs() < tokens[at].Size/20 {
			alike++
		}
	}
	return alike >= 2
}

// stubOf tells which texts of a header stand above the labels and their keys, which may lie between columns.
func (s *scanner) stubOf(columns []Column, h *header, labels []page.Box) func(span) bool {
	stubStart, stubEnd := page.Coord(0), h.zone
	if len(labels) > 0 {
		stubEnd = max(stubEnd, labels[0].X0+6*h.size)
		for _, c := range columns {
			if c.Edge <= labels[0].X0 {
				stubStart = c.Edge
			} else if stubStart > 0 {
				stubEnd = c.start
				break
			}
		}
	}
	return func(p span) bool {
		if aboveLabels(p, labels) || len(labels) > 0 && p.x0 < labels[0].X0+8*h.size && p.x1 > labels[0].X0 && s.Vocabulary.Caption(ledger.Join(p.tokens)) {
			return true
		}
		half, _ := s.isTitle(p.tokens)
		if !half && stubStart == 0 && len(columns) > 0 && p.x1 < columns[0].start-8*h.size {
			return true // centred above a wide column of labels
		}
		return p.x0 >= stubStart && (p.x1 <= stubEnd || p.x0 < stubEnd && !half && stubEnd > h.zone) && (stubStart == 0 || !half)
	}
}

// withBlankColumns adds a column for each title with no amounts below it, so that it is not taken for
// its neighbour's. The header line with the most cells goes first, since it has no spanning titles.
func (s *scanner) withBlankColumns(columns []Column, h *header, labels []page.Box, isStub func(span) bool) []Column {
	lines := make([][]span, 0, 8)
	for i := h.end - 1; i >= h.first; i-- {
		if !isNumbering(&s.Lines[i]) {
			lines = append(lines, slices.DeleteFunc(s.spans(&s.Lines[i]), isStub))
		}
	}
	slices.SortStableFunc(lines, func(a, b []span) int { return cmp.Compare(len(b), len(a)) })
	// reach is the stretch that each column's amounts and titles are known to take.
	type reach struct {
		Column
		x0, x1 page.Coord
		titled int
	}
	reaches := make([]reach, 0, 16)
	for _, c := range columns {
		reaches = append(reaches, reach{Column: c, x0: c.start, x1: c.Edge})
	}
	for n, spans := range lines {
		for i := len(spans) - 1; i >= 0; i-- {
			p := spans[i]
			next, _ := slices.BinarySearchFunc(reaches, p.x0+h.size/4, func(r reach, x page.Coord) int { return cmp.Compare(r.x1, x) })
			if next < len(reaches) {
				r := &reaches[next]
				overlaps := r.x0 < p.x1
				if overlaps && next+1 < len(reaches) && reaches[next+1].x0 < p.x1 {
					continue
				}
				// A centred title can miss the short amounts at its column's right edge.
				claims := r.titled == 0 && !r.Blank && r.x1-p.x1 < 8*h.size && (r.marked > 0 || !s.hasAbove(h, r.Column, s.isOtherTitle))
				if overlaps || claims {
					if r.titled == 0 {
						r.x0, r.x1, r.titled = min(r.x0, p.x0), max(r.x1, p.x1), n+1
					}
					continue
				}
				if n > 0 && r.x0-p.x1 < h.size*3/2 {
					continue
				}
				between := next > 0 && r.Blank && reaches[next-1].Blank && r.titled == 1 && reaches[next-1].titled == 1 && s.isBare(p) && (p.centre()-(r.x0+reaches[next-1].x1)/2).Abs() < 2*h.size
				if n > 0 && next > 0 && (between || r.x0-reaches[next-1].x1 < max(p.x1-p.x0+2*h.size, 7*h.size)) {
					continue // a title that spans two columns
				}
			}
			if next > 0 && p.isUnit() && !reaches[next-1].Blank && p.x1-reaches[next-1].Edge < h.size {
				continue // it stands above the minus that hangs out of a column
			}
			blank := Column{Blank: true, start: p.x0, Edge: p.x1, Right: p.x1 + h.size/2}
			reaches = slices.Insert(reaches, next, reach{blank, p.x0, p.x1, n + 1})
		}
	}
	columns = slices.Grow(columns[:0], len(reaches))
	for i, r := range reaches {
		if r.Blank {
			if r.Right = r.x1 + 5*h.size; i+1 < len(reaches) {
				r.Right = max(r.x1, min((r.x1+reaches[i+1].x0)/2+h.size/2, r.Right))
			}
			if len(labels) > 0 && r.x1 < labels[0].X0 {
				r.Right = r.x1 + h.size/2 // the keys follow
			}
		}
		// A lone number with no title above it is a page number or stands in a note.
		if r.titled > 0 || r.count > 1 || s.hasAbove(h, r.Column, func(*ledger.Token) bool { return true }) {
			columns = append(columns, r.Column)
		}
	}
	return columns
}

// isBare reports whether a text is only the word for a phase, which needs the years of the columns that it spans.
func (s *scanner) isBare(p span) bool {
	_, most := s.isTitle(p.tokens)
	return most && !slices.ContainsFunc(p.tokens, func(t ledger.Token) bool {
		return t.Kind == ledger.Year || t.Text == "VE" || strings.HasPrefix(t.Text, "Verpfl")
	})
}

// isOtherTitle reports whether a word may be the title of a column of codes.
func (s *scanner) isOtherTitle(t *ledger.Token) bool {
	return len(t.Text) > len("in") && t.Text[0] >= 'A' && t.Text[0] <= 'Z' && !s.isTitleWord(t)
}

func (s *scanner) hasAbove(h *header, c Column, is func(*ledger.Token) bool) bool {
	return index(s.Lines[h.first:h.end], func(line *ledger.Line) bool {
		return !isNumbering(line) && index(line.Tokens, func(t *ledger.Token) bool { return t.X0 < c.Edge && t.X1 > c.start && is(t) }) >= 0
	}) >= 0
}
