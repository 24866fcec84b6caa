package table

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// standsFree reports whether a number may be a cell: no word follows it at the distance of a space.
func standsFree(tokens []ledger.Token, i int) bool {
	return tokens[i].Numeric() && (i+1 == len(tokens) || tokens[i+1].Kind != ledger.Word || tokens[i].Fenced || ledger.Apart(&tokens[i], &tokens[i+1]) ||
		tokens[i].Marked() && startsWithKey(tokens[i+1:]))
}

// labelStart finds a line's first word with letters, or gives -1.
func labelStart(tokens []ledger.Token) int {
	return index(tokens, func(t *ledger.Token) bool { return t.Kind == ledger.Word && hasLetters(t.Text) })
}

// index is [slices.IndexFunc] without the copy of each element, which for tokens and columns costs more than their test.
func index[T any](list []T, is func(*T) bool) int {
	for i := range list {
		if is(&list[i]) {
			return i
		}
	}
	return -1
}

// candidates are the tokens of a line that may be cells. Numbers before the label are keys, unless they
// can only be amounts, and a number that ends a sentence is none.
func candidates(line *ledger.Line, into []*ledger.Token) []*ledger.Token {
	tokens := line.Tokens
	label := labelStart(tokens)
	start := len(into)
	for i := range tokens {
		t := &tokens[i]
		if !t.Numeric() {
			continue
		}
		beforeLabel := i < label && t.Marked() && i > 0 && tokens[i-1].Marked()
		if !standsFree(tokens, i) && !beforeLabel || ((i < label || label < 0 && i == 0) && t.Number.Decimals == 3) || (i < label && !t.Marked() && !t.Zero() && (i == 0 || !tokens[i-1].Marked() || !ledger.Apart(t, &tokens[i+1]))) {
			continue
		}
		if i > 0 && tokens[i-1].Kind == ledger.Word && !ledger.Apart(&tokens[i-1], t) && (!t.Marked() || i+1 == len(tokens) || tokens[i+1].Kind == ledger.Word) {
			continue
		}
		if !t.Marked() && endsLabel(tokens, i) {
			continue
		}
		into = append(into, t)
	}
	if len(into) == start && ledger.TrailingCells(line) >= 2 {
		for i := len(tokens) - ledger.TrailingCells(line); i < len(tokens); i++ {
			if tokens[i].Kind == ledger.Dash && i > 0 && ledger.Apart(&tokens[i-1], &tokens[i]) {
				into = append(into, &tokens[i])
			}
		}
	}
	if len(into) > start {
		for i := range zerosBefore(tokens, label) {
			into = slices.Insert(into, start+i, &tokens[i])
		}
	}
	return into
}

// zerosBefore counts the dashes that fill columns left of the label. A single one is an operator or a bullet.
func zerosBefore(tokens []ledger.Token, label int) int {
	n := 0
	for n < label && tokens[n].Kind == ledger.Dash && tokens[n+1].X0-tokens[n].X1 > tokens[n].Size*2/3 {
		n++
	}
	if n < 2 || tokens[1].X0-tokens[0].X1 < narrowestColumn*tokens[0].Size {
		return 0
	}
	return n
}

// slack is how far an amount may end from its column's edge: a trailing minus hangs out, sums are indented.
func slack(t *ledger.Token) page.Coord { return t.Size * 27 / 20 }

// holds reports whether a number stands in the column.
func (c *Column) holds(t *ledger.Token) bool {
	if c.anchor != 0 {
		return (c.alignment.anchor(t.Box) - c.anchor).Abs() <= slack(t)
	}
	if c.boxed {
		return c.Left <= (t.X0+t.X1)/2 && (t.X0+t.X1)/2 < c.Right
	}
	if c.Blank {
		return (t.Marked() || t.Zero()) && t.X0 >= c.Left && t.X1 <= c.Right+t.Size/2
	}
	return (t.X1-c.Edge).Abs() <= slack(t) || (c.ragged && t.X0 < c.Edge && t.X1 > c.start)
}

// bands clusters the amounts of lines into columns. The fullest lines go first, so that a figure in
// a note or a footer cannot found a column where the table has none.
func (s *scanner) bands(lines []ledger.Line, admit func(*ledger.Token) bool) []Column {
	pool, rows := s.arena.candidates[:0], make([][]*ledger.Token, 0, 64)
	for i := range lines {
		if isNumbering(&lines[i]) || isFooter(lines, i) || isSentence(&lines[i]) {
			continue
		}
		start := len(pool)
		pool = candidates(&lines[i], pool)
		if row := slices.DeleteFunc(pool[start:], func(t *ledger.Token) bool { return !admit(t) }); len(row) > 0 {
			rows = append(rows, row)
		}
	}
	s.arena.candidates = pool
	slices.SortStableFunc(rows, func(a, b []*ledger.Token) int { return cmp.Compare(weight(b), weight(a)) })
	var columns []Column
	if len(rows) > 0 {
		columns = make([]Column, 0, len(rows[0]))
	}
	for _, row := range rows {
		columns = addToBands(columns, row)
	}
	slices.SortFunc(columns, func(a, b Column) int { return cmp.Compare(a.Edge, b.Edge) })
	return columns
}

// isSentence recognises prose with several numbers in it: a long line with no gap wider than a space.
func isSentence(line *ledger.Line) bool {
	tokens := line.Tokens
	for i := 1; i < len(tokens); i++ {
		if ledger.Apart(&tokens[i-1], &tokens[i]) {
			return false
		}
	}
	return len(tokens) > 8 && ledger.TrailingCells(line) < 3
}

// isFooter recognises a page number, alone or at the end of a running foot, by its distance from the rows.
func isFooter(lines []ledger.Line, i int) bool {
	line := &lines[i]
	if index(line.Tokens, func(t *ledger.Token) bool { return t.Marked() || t.Zero() }) >= 0 {
		return false
	}
	if i >= len(lines)-2 && slices.ContainsFunc(line.Tokens, isDate) {
		return true
	}
	if i == 0 || line.Base-lines[i-1].Base < line.Size {
		return IsPageNumber(line.Tokens) && len(line.Tokens) > 1
	}
	return IsPageNumber(line.Tokens) && (len(line.Tokens) > 1 || i == len(lines)-1 || lines[i+1].Base-line.Base > line.Size) ||
		(i >= len(lines)-2 && line.Base-lines[i-1].Base > 4*line.Size)
}

func isDate(t ledger.Token) bool {
	return len(t.Text) == len("31.12.2020") && t.Text[2] == '.' && t.Text[5] == '.' && t.Text[6:8] == "20"
}

// IsPageNumber recognises "17", "- 17 -" and "… Seite 17 von 300".
func IsPageNumber(tokens []ledger.Token) bool {
	for i := max(0, len(tokens)-4); i+1 < len(tokens); i++ {
		if tokens[i+1].Numeric() && slices.Contains([]string{"Seite", "SEITE", "Blatt", "BLATT", "S."}, strings.TrimSuffix(tokens[i].Text, ":")) {
			return true
		}
	}
	return len(tokens) == 1 || (len(tokens) == 3 && tokens[0].Kind == ledger.Dash && tokens[2].Kind == ledger.Dash && !ledger.Apart(&tokens[0], &tokens[1]))
}

func weight(row []*ledger.Token) int {
	switch {
	case row[0].Kind == ledger.Dash:
		return 0
	case slices.ContainsFunc(row, (*ledger.Token).Marked):
		return 2*len(row) + 1
	}
	return 2 * len(row)
}

// narrowestColumn, in ems, separates the edge of another column from a stray number beside this one.
const narrowestColumn = 2

func addToBands(columns []Column, row []*ledger.Token) []Column {
	known := len(columns)
	fits, clashes := 0, 0
	fresh := make([]*ledger.Token, 0, 16)
	for _, t := range row {
		at := index(columns, func(c *Column) bool { return c.holds(t) })
		if at < 0 {
			at = slices.IndexFunc(columns, func(c Column) bool {
				return (t.X0 < c.Edge && t.X1 > c.start) || (t.X1-c.Edge).Abs() < narrowestColumn*t.Size
			})
			if at < 0 {
				fresh = append(fresh, t)
				continue
			}
			c := &columns[at]
			if len(row) < 2 || t.Kind == ledger.Dash || ((t.X0-c.start).Abs() > t.Size/4 && (t.X0+t.X1-c.start-c.Edge).Abs() > t.Size/2) {
				clashes++
				continue
			}
			c.ragged, c.Edge = true, max(c.Edge, t.X1)
		}
		c := &columns[at]
		c.take(t)
		fits++
	}
	if clashes > fits || (known > 0 && len(row) == 1 && !row[0].Marked() && row[0].X1 > rightmost(columns)) {
		return columns
	}
	for _, t := range fresh {
		columns = append(columns, Column{start: t.X0, Edge: t.X1, ragged: t.Kind == ledger.Dash})
		columns[len(columns)-1].take(t)
	}
	return columns
}

func (c *Column) take(t *ledger.Token) {
	c.start, c.count = min(c.start, t.X0), c.count+1
	if t.Kind == ledger.Dash || t.Zero() || t.Marked() && t.Number.Decimals <= 2 {
		c.marked++
	}
	if t.Text == "0" {
		c.zeros++
	}
}

func rightmost(columns []Column) page.Coord {
	return slices.MaxFunc(columns, func(a, b Column) int { return cmp.Compare(a.Edge, b.Edge) }).Edge
}

// labelBoxes gives the extent of the first words of each line with amounts.
func labelBoxes(lines []ledger.Line, columns int) []page.Box {
	labels := make([]page.Box, 0, len(lines))
	pool := make([]*ledger.Token, 0, 16)
	for i := range lines {
		tokens := lines[i].Tokens
		first := labelStart(tokens)
		if first < 0 || !hasAmounts(&lines[i]) || isSentence(&lines[i]) || isFooter(lines, i) || len(candidates(&lines[i], pool[:0])) < min(2, columns) {
			continue
		}
		last := first
		for last+1 < len(tokens) && !ledger.Apart(&tokens[last], &tokens[last+1]) && tokens[last+1].Kind == ledger.Word {
			last++
		}
		labels = append(labels, tokens[first].Union(tokens[last].Box))
	}
	if len(labels) > 0 {
		return labels
	}
	// Amounts at half height have no label on their own line, but right above it.
	for i := range lines[:max(0, len(lines)-1)] {
		if hasAmounts(&lines[i+1]) && lines[i+1].Base-lines[i].Base < lines[i].Size && hasLetters(firstWord(lines[i].Tokens).Text) {
			labels = append(labels, firstWord(lines[i].Tokens).Box)
		}
	}
	return labels
}

// keyWidth is about as much room as the keys before a label take.
const keyWidth = 70 * page.Point

// withoutKeys drops the bands of line numbers, codes and account ranges. They lie within the labels or left of them,
// where a column of amounts has a title or, with no header, is well filled.
func withoutKeys(columns []Column, labels []page.Box, titled func(Column) bool) []Column {
	fullest := 0
	for _, c := range columns {
		fullest = max(fullest, c.count)
	}
	return slices.DeleteFunc(columns, func(c Column) bool {
		through, right := 0, 0
		for _, label := range labels {
			if label.X0 >= c.Edge {
				right++
			} else if label.X1 > c.Edge {
				through++
			}
		}
		if through >= c.count || right*2 <= len(labels) {
			return through >= c.count
		}
		if titled != nil {
			return !titled(c)
		}
		return c.marked*2 <= c.count || c.count*4 < fullest && c.Edge > labels[0].X0-keyWidth
	})
}

// bound gives each column its extent: from its neighbour's edge, or where labels lie between, a usual width.
func bound(columns []Column, labels []page.Box, size page.Coord) {
	width := 9 * size
	for i := range columns {
		c := &columns[i]
		if !c.Blank {
			c.Right = c.Edge + size/2
		}
		if i+1 < len(columns) && !c.Blank && !columns[i+1].Blank {
			c.Right = min(c.Right, (c.Edge+columns[i+1].start)/2)
		}
		if i > 0 && (i == 1 || c.Right-columns[i-1].Right < width) {
			width = c.Right - columns[i-1].Right
		}
	}
	width = min(max(width, 5*size), 12*size)
	for i := range columns {
		c := &columns[i]
		c.Left = min(c.Right-width, c.start-size/2)
		if i == 0 {
			continue
		}
		if before := &columns[i-1]; len(labels) > 0 && labels[0].X0 >= before.Edge && labels[0].X0 < c.start {
			c.Left = max(c.Left, labels[0].X0+size)
		} else {
			c.Left = before.Right
		}
	}
}
