package table

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// piece is one line of a table's body, parted into label and cells.
type piece struct {
	ledger.Line // the label's tokens
	cells       []Cell
	account     string
	wide        bool
}

// pieceOf parts a line. The cells are appended to pool, which saves allocations.
func pieceOf(line ledger.Line, footer bool, minus minusStyle, columns []Column, pool []Cell) (piece, []Cell) {
	p := piece{Line: line}
	if len(columns) == 0 {
		return p, pool
	}
	if isNumbering(&line) {
		p.Tokens = nil
		return p, pool
	}
	tokens := line.Tokens
	start := len(pool)
	for i := range tokens {
		tokens[i].Column = 0
	}
	takeCodes(tokens, columns)
	for i := range tokens {
		t := &tokens[i]
		if !t.Numeric() || t.Column != 0 {
			continue
		}
		at := index(columns, func(c *Column) bool { return !c.Codes && c.holds(t) })
		if next := at + 1; at >= 0 && next < len(columns) && !columns[next].Codes && !columns[next].Blank && columns[next].holds(t) && (columns[next].Edge-t.X1).Abs() < (columns[at].Edge-t.X1).Abs() {
			at = next
		}
		if at >= 0 && t.X0 >= columns[at].Edge && !t.Marked() && !t.Zero() && i < len(tokens)-ledger.TrailingCells(&line) {
			continue // the line's number, right behind a column left of the labels
		}
		if at >= 0 && (len(pool) == start && !endsLabel(tokens, i) || len(pool) > start && pool[len(pool)-1].Column < at) {
			t.Column = int16(at + 1)
			pool = append(pool, Cell{Column: at})
			pool[len(pool)-1].Token = *t
		}
	}
	pool = placeDashes(tokens, minus, columns, pool, start)
	p.cells = pool[start:len(pool):len(pool)]
	if p.wide = isProse(tokens, columns, p.cells); p.wide || (len(p.cells) > 0 && (footer || isSentence(&line))) {
		return textPiece(line), pool[:start]
	}
	p.Tokens = labelOf(tokens, columns)
	return p, pool
}

// freeCodes makes text again of a heading whose code happens to end where a column does. Its only number lacks the
// points that the document's amounts have, or is set larger than they are.
func freeCodes(pieces []piece, lines []ledger.Line, grouped bool) {
	isBare := func(c *Cell) bool {
		return c.Numeric() && !c.Marked() && max(c.Number.Thousandths, -c.Number.Thousandths) >= 1_000_000
	}
	var size page.Coord
	for i := range pieces {
		for j := 0; len(pieces[i].cells) > 1 && j < len(pieces[i].cells); j++ {
			c := &pieces[i].cells[j]
			if size = max(size, c.Size); isBare(c) {
				return
			}
		}
	}
	for i := 0; grouped && i < len(pieces); i++ {
		p := &pieces[i]
		if len(p.cells) != 1 || len(p.Tokens) == 0 || startsWithKey(p.Tokens) || p.cells[0].Marked() || !isBare(&p.cells[0]) && (size == 0 || p.cells[0].Size*100 <= size*108) {
			continue
		}
		*p = textPiece(lines[i])
	}
}

// textPiece takes back the cells of a line.
func textPiece(line ledger.Line) piece {
	for i := range line.Tokens {
		line.Tokens[i].Column = 0
	}
	return piece{Line: line, wide: true}
}

// endsLabel recognises the amount in "Erwerb von Sachen über 800 €" where the label runs on into the first column.
func endsLabel(tokens []ledger.Token, i int) bool {
	inEuros := func(t *ledger.Token) bool {
		return strings.HasSuffix(t.Text, "€") || strings.HasSuffix(t.Text, "EUR")
	}
	last := &tokens[len(tokens)-1]
	t := &tokens[i]
	inLabel := i == 0 && !t.Marked() && !t.Zero() || i > 0 && tokens[i-1].Kind == ledger.Word && t.X0-tokens[i-1].X1 <= t.Size*3/4
	return inLabel && inEuros(t) && last.Kind == ledger.Figure &&
		!slices.ContainsFunc(tokens[i+1:], func(t ledger.Token) bool { return inEuros(&t) })
}

// minusStyle is how a table prints its minus.
type minusStyle struct {
	// attached says that it is part of the number or right behind it, and leading that it is mostly the number's start.
	attached, leading bool
	// glyph is the one that starts a negative amount.
	glyph string
}

// minusStyleOf needs two negative amounts, or one if the pages before agree.
func minusStyleOf(lines []ledger.Line, before *lastHeaded) minusStyle {
	n, leading, glyph := 0, 0, ""
	for i := range lines {
		tokens := lines[i].Tokens
		for j := range tokens {
			t := &tokens[j]
			if !t.Marked() {
				continue
			}
			joined := (t.Number.Minus == amount.Leading || t.Number.Minus == amount.Trailing) && !strings.Contains(t.Text, " ")
			if joined || minusTrails(t, tokens[j+1:]) {
				n++
			}
			if joined && t.Number.Minus == amount.Leading {
				_, size := utf8.DecodeRuneInString(t.Text)
				leading, glyph = leading+1, t.Text[:size]
			}
		}
	}
	return minusStyle{attached: n > 1 || before.attaches(), leading: leading > 1 && 2*leading > n, glyph: glyph}
}

// minusTrails recognises "1.200 -". A dash between two numbers might be the next one's, so it needs another after it.
func minusTrails(number *ledger.Token, rest []ledger.Token) bool {
	if len(rest) == 0 || rest[0].Kind != ledger.Dash {
		return false
	}
	gap := rest[0].X0 - number.X1
	return gap <= number.Size*2/3 && (len(rest) == 1 || rest[1].Kind != ledger.Word && rest[1].X0-rest[0].X1 > 2*gap &&
		slices.ContainsFunc(rest[1:], func(t ledger.Token) bool { return t.Kind == ledger.Dash }))
}

// placeDashes makes a dash the minus of the number in its column, or else that column's zero.
// Where the minus is attached to other numbers, a dash that stands apart before one is none.
func placeDashes(tokens []ledger.Token, minus minusStyle, columns []Column, pool []Cell, start int) []Cell {
	for i := range tokens {
		dash := &tokens[i]
		if dash.Kind != ledger.Dash || dash.Column != 0 {
			continue
		}
		cellOf := func(j int) *Cell {
			if j < 0 || j >= len(tokens) || !tokens[j].Numeric() || tokens[j].Column == 0 || columns[tokens[j].Column-1].Codes || tokens[j].Number.Minus != amount.NoMinus {
				return nil
			}
			return &pool[start+slices.IndexFunc(pool[start:], func(c Cell) bool { return c.Column == int(tokens[j].Column)-1 })]
		}
		before, after := cellOf(i-1), cellOf(i+1)
		if utf8.RuneCountInString(dash.Text) > 1 {
			before, after = nil, nil
		}
		if after != nil && i+2 < len(tokens) && tokens[i+2].Kind == ledger.Dash && !ledger.Apart(&after.Token, &tokens[i+2]) && (i+3 == len(tokens) || ledger.Apart(&tokens[i+2], &tokens[i+3])) && ledger.Apart(dash, &after.Token) {
			after = nil // it has its minus behind it
		}
		if after != nil && minus.attached && (after.X0-dash.X1 > dash.Size/5 || minus.leading && dash.Text != minus.glyph) {
			after = nil
		}
		at := slices.IndexFunc(columns, func(c Column) bool { return c.Left <= dash.X0 && dash.X0 < c.Right })
		if minus.attached && at > 0 && !columns[at].boxed && dash.X1-columns[at-1].Edge <= slack(dash) && after == nil {
			at-- // it stands where the last digit of a number without a minus would
		}
		if at >= 0 && columns[at].Codes {
			at = -1
		}
		slot, filled := slices.BinarySearchFunc(pool[start:], at, func(c Cell, at int) int { return c.Column - at })
		afterWord := i > 0 && tokens[i-1].Kind == ledger.Word && !ledger.Apart(&tokens[i-1], dash)
		beforeWord := i+1 < len(tokens) && tokens[i+1].Kind == ledger.Word && !ledger.Apart(dash, &tokens[i+1]) && !amount.IsCurrency(tokens[i+1].Text)
		// Where a trailing minus hangs out, a zero ends short of its column's edge.
		endsColumn := after != nil && at >= 0 && !filled && !columns[at].Blank && dash.X1 <= columns[at].Edge && after.X0-dash.X1 > dash.Size/5
		switch {
		case at >= 0 && !filled && i > 0 && tokens[i-1].Marked() && tokens[i-1].Column == 0 && tokens[i-1].Number.Minus == amount.NoMinus && tokens[i-1].X0 >= columns[at].Left && !ledger.Apart(&tokens[i-1], dash):
			// The minus has pushed its amount away from the column's edge.
			tokens[i-1].Column, dash.Column = int16(at+1), int16(at+1)
			pool = slices.Insert(pool, start+slot, Cell{at, tokens[i-1]})
			pool[start+slot].TakeMinus(dash.Box, dash.Text, amount.Trailing)
		case at >= 0 && !filled && !columns[at].Blank && (dash.X1-columns[at].Edge).Abs() < dash.Size/4 && (!afterWord || !beforeWord):
			dash.Column = int16(at + 1)
			pool = slices.Insert(pool, start+slot, Cell{at, *dash})
		case minus.leading && before != nil && i+1 < len(tokens) && tokens[i+1].Kind == ledger.Word && !amount.IsCurrency(tokens[i+1].Text): // an operator
		case beforeWord && (afterWord || i == 0 || dash.X0-tokens[i-1].X1 >= tokens[i+1].X0-dash.X1):
		case before != nil && !ledger.Apart(&before.Token, dash) && (i+1 == len(tokens) || dash.X0-before.X1 < tokens[i+1].X0-dash.X1):
			before.TakeMinus(dash.Box, dash.Text, amount.Trailing)
			dash.Column = int16(before.Column + 1)
		case after != nil && (!ledger.Apart(dash, &after.Token) && !endsColumn || at == after.Column && !afterWord):
			after.TakeMinus(dash.Box, dash.Text, amount.Leading)
			dash.Column = int16(after.Column + 1)
		case at >= 0 && !filled && !afterWord:
			dash.Column = int16(at + 1)
			pool = slices.Insert(pool, start+slot, Cell{at, *dash})
		}
	}
	return pool
}

// isProse reports whether a line's text runs on through the columns, so that its numbers are no cells.
func isProse(tokens []ledger.Token, columns []Column, cells []Cell) bool {
	words, strays := 0, 0
	for i := range tokens {
		t := &tokens[i]
		if t.Column != 0 || t.X1 < columns[0].Edge-t.Size || t.X0 > columns[len(columns)-1].Edge {
			continue
		}
		inColumn := index(columns, func(c *Column) bool {
			return !c.Codes && (c.count > 0 || len(cells) == 0) && t.X0 < c.Edge && t.X1 > max(c.start, c.Edge-3*t.Size)
		}) >= 0
		if inColumn && t.Kind == ledger.Word && hasLetters(t.Text) && !amount.IsCurrency(t.Text) {
			words++
		} else if t.Marked() && slices.ContainsFunc(columns, func(c Column) bool { return t.X1 > c.Left && t.X0 < c.Right }) {
			strays++
		}
	}
	if len(cells) == 1 {
		at := slices.IndexFunc(tokens, func(t ledger.Token) bool { return t.Column != 0 })
		inSentence := at > 0 && tokens[at-1].Kind == ledger.Word && !ledger.Apart(&tokens[at-1], &tokens[at])
		if inSentence && (!cells[0].Marked() || cells[0].Column > 0) {
			return true
		}
	}
	return (words > 0 && words >= len(cells)) || strays > len(cells)
}

// labelOf gives the tokens that lie before the columns, or in a gap between them that is left for labels.
func labelOf(tokens []ledger.Token, columns []Column) []ledger.Token {
	n := 0
	for n < len(tokens) && tokens[n].Column == 0 && (tokens[n].X0 < columns[0].Left || (n > 0 && !ledger.Apart(&tokens[n-1], &tokens[n]))) {
		n++
	}
	label := tokens[:n:n]
	for i := 1; i < len(columns); i++ {
		if columns[i].Left == columns[i-1].Right {
			continue
		}
		for _, t := range tokens[n:] {
			if t.Column == 0 && t.X0 >= columns[i-1].Edge && t.X0 < columns[i].start {
				label = append(label, t)
			}
		}
	}
	return label
}

func hasLetters(s string) bool {
	if len(s) >= 2 && s[0]|0x20-'a' < 26 && s[1]|0x20-'a' < 26 {
		return true
	}
	letters := 0
	for _, r := range s {
		if r >= 'A' && unicode.IsLetter(r) {
			if letters++; letters == 2 {
				return true
			}
		}
	}
	return false
}
