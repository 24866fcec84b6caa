package table

import (
	"slices"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// joined is a row with the lines of the body that it was made from.
type joined struct {
	Row
	first, end  int
	top, bottom page.Coord
	size        page.Coord
	keyed       bool
}

// touches reports whether the row below follows as closely as a table's rows do.
func (j *joined) touches(below *joined) bool { return below.top-j.bottom <= below.size*5/2 }

func (j *joined) isPageNumber() bool { return len(j.Lines) > 0 && IsPageNumber(j.Lines[0].Tokens) }

// isCutFormula reports whether a row's label breaks off within parentheses.
func (j *joined) isCutFormula() bool {
	return len(j.Lines) > 0 && parenthesesOf(j.Lines[len(j.Lines)-1].Tokens).open > 0
}

// rows parts the body's lines and joins wrapped labels. Each line break is scored for how much it
// looks like a wrap; a row has one line of amounts and one key, so where line breaks compete the weakest is cut.
func (s *scanner) rows(t *Table, lines []ledger.Line) []joined {
	pieces := ledger.Take(&s.arena.pieces, len(lines))[:len(lines)]
	pool := ledger.Take(&s.arena.cells, len(lines)*len(t.Columns))
	minus := minusStyleOf(lines, &s.last)
	for i, line := range lines {
		pieces[i], pool = pieceOf(line, isFooter(lines, i) || s.isUnitHeading(line), minus, t.Columns, pool)
		if len(line.Tokens) > 1 && s.hasOnlyLevels(&line) || i > 0 && len(lines[i-1].Tokens) > 1 && s.standsBelowLevels(lines, i) {
			pieces[i] = textPiece(line)
		}
		s.last.noteSigns(line.Tokens)
		if !pieces[i].wide {
			pieces[i].account = accountOf(line.Tokens, t)
		}
		if p := &pieces[i]; i > 0 && pieces[i-1].wide && len(p.cells) == 0 && len(p.Tokens) == 1 && endsOpen(pieces[i-1].Tokens) {
			p.wide = true // the last word of a note
		}
	}
	freeCodes(pieces, lines, s.Conventions.Groups())
	wrapScores := s.newWrapScores(pieces, t)
	wrapScores.cutBetween(func(i int) bool { return len(pieces[i].cells) > 0 })
	wrapScores.cutBetween(func(i int) bool { return wrapScores.keyed[i] && !isOperator(&pieces[i].Tokens[0]) })
	wrapScores.cutBetween(func(i int) bool { return wrapScores.keyed[i] && isOperator(&pieces[i].Tokens[0]) })

	rows, labels := ledger.Take(&s.arena.joined, len(pieces)), ledger.Take(&s.arena.labels, len(pieces))
	for i := range pieces {
		p := &pieces[i]
		if wrapScores.score[i] <= 0 {
			rows = append(rows, joined{Row: Row{Wide: p.wide}, first: i, top: p.Base, size: p.Size})
		}
		row := &rows[len(rows)-1]
		row.end, row.bottom, row.keyed = i+1, p.Base, row.keyed || wrapScores.keyed[i]
		if len(p.Tokens) > 0 {
			labels = append(labels, p.Line)
			row.Lines = labels[len(labels)-len(row.Lines)-1 : len(labels) : len(labels)]
		}
		if len(p.account) > len(row.Account) {
			row.Account = p.account
		}
		if len(p.cells) > 0 {
			row.Cells, row.Unplaced = p.cells, hasUnplaced(&lines[i], t.Columns) || s.alignment == flushRight && index(p.cells, func(c *Cell) bool { return t.Columns[c.Column].isOffEdge(&c.Token) }) >= 0
		}
	}
	return rows
}

// hasUnplaced reports whether a number stands among the columns and is in none: an amount, or two digits that follow one as cents would.
func hasUnplaced(line *ledger.Line, columns []Column) bool {
	if slices.ContainsFunc(Strays(line), func(b page.Box) bool {
		return slices.ContainsFunc(columns, func(c Column) bool { return !c.Codes && b.X0 < c.Right && b.X1 > c.Left })
	}) {
		return true
	}
	tokens := line.Tokens
	for i := 1; i < len(tokens); i++ {
		if t := &tokens[i]; t.Column == 0 && tokens[i-1].Column != 0 && (i+1 == len(tokens) || tokens[i+1].Column != 0) {
			if _, ok := centsOf(&tokens[i-1], t); ok && t.X0-tokens[i-1].X1 < t.Size*3/2 {
				return true
			}
		}
	}
	return false
}
