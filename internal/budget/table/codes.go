package table

import (
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// markCodeColumns finds the columns that hold no amounts: they are titled as codes, or stand
// beside a plan's columns with neither a title nor a number that an amount would have.
func (s *scanner) markCodeColumns(columns []Column) {
	hasWord := func(c Column, is func(string) bool) bool {
		for word := range strings.FieldsSeq(c.Title) {
			if is(word) {
				return true
			}
		}
		return false
	}
	isTitled := func(c Column) bool {
		return ledger.IndexDigit(c.Title) >= 0 || hasWord(c, s.Vocabulary.ColumnWord)
	}
	titled, first := count(columns, isTitled), slices.IndexFunc(columns, isTitled)
	for i := first + 1; i < len(columns) && first >= 0; i++ {
		c := &columns[i]
		if c.Title == "" || isTitled(*c) {
			continue
		}
		c.Codes = hasWord(*c, s.Vocabulary.AccountWord) || hasWord(*c, s.Vocabulary.KeyWord) || titled >= 2 && c.marked == 0 && c.count > 0
	}
}

// takeCodes claims a line's phrases that stand in columns of codes.
func takeCodes(tokens []ledger.Token, columns []Column) {
	for at := range columns {
		c := &columns[at]
		for i := 0; c.Codes && i < len(tokens); i++ {
			t := &tokens[i]
			opens := i == 0 || ledger.Apart(&tokens[i-1], t) || tokens[i-1].Column != 0 || t.Kind != ledger.Dash && tokens[i-1].Kind != ledger.Word && columns[at-1].holds(&tokens[i-1])
			inside := (t.X0+t.X1)/2 > c.Left && t.X0 > columns[at-1].Edge && (at+1 == len(columns) || t.X1 <= c.Right+t.Size)
			hangsOut := t.X0-columns[at-1].Edge <= slack(t) || i > 0 && !ledger.Apart(&tokens[i-1], t) && tokens[i-1].Column == 0
			if !opens || !inside || t.Kind == ledger.Dash && hangsOut {
				continue
			}
			t.Column = int16(at + 1)
		}
	}
}

// accountTitle finds the title of accounts that stand right of the amounts. It gives the zero Box if there is none.
func (s *scanner) accountTitle(h *header, columns []Column) page.Box {
	for _, line := range s.Lines[h.first:h.end] {
		for i := range line.Tokens {
			if t := &line.Tokens[i]; len(columns) > 0 && t.X0 > columns[0].Edge && s.Vocabulary.AccountWord(t.Text) {
				return t.Box
			}
		}
	}
	return page.Box{}
}

// accountOf gives the code after a line's amounts that stands nearest to the title of accounts.
func accountOf(tokens []ledger.Token, t *Table) (account string) {
	nearest := 4 * tokens[0].Size
	for i := len(tokens) - 1; i >= 0 && t.accounts != (page.Box{}); i-- {
		code := &tokens[i]
		if code.Column != 0 && !t.Columns[code.Column-1].Codes {
			break
		}
		for ; i > 0 && code.X0-tokens[i-1].X1 < code.Size/6 && tokens[i-1].Column == code.Column; i-- {
			code = &ledger.Token{Box: tokens[i-1].Union(code.Box), Text: tokens[i-1].Text + code.Text, Size: code.Size, Column: code.Column} // drawn in pieces
		}
		if off := max(code.X0-t.accounts.X1, t.accounts.X0-code.X1); off < nearest && !hasLetters(code.Text) && code.Kind != ledger.Dash {
			account, nearest = code.Text, off
		}
	}
	return account
}

// hasOperator reports whether an operator stands right before a line's label.
func hasOperator(tokens []ledger.Token) bool {
	at := slices.IndexFunc(tokens, func(t ledger.Token) bool { return hasLetters(t.Text) })
	return at > 0 && isOperator(&tokens[at-1])
}

// continuesKey reports whether a line starts with the rest of a list of accounts that wraps in its narrow cell.
func continuesKey(above, tokens []ledger.Token) bool {
	if len(tokens) == 0 || !ledger.Only(tokens[0].Text, "0123456789,-./") || hasOperator(tokens) {
		return false
	}
	first := &tokens[0]
	for i := range above {
		t := &above[i]
		if hasLetters(t.Text) {
			break
		}
		isOpen := strings.ContainsAny(t.Text[len(t.Text)-1:], ",-") && t.Text[0] != '+' && (len(t.Text) > 1 || i > 1 && !ledger.Apart(&above[i-1], t)) && (i+1 == len(above) || !startsWithKey(above[i+1:]) || ledger.Apart(t, &above[i+1]))
		if isOpen && first.X0 < t.X1 && first.X0 > above[0].X0-first.Size/2 && (i == 0 || first.X0 > above[0].X1 || !ledger.Apart(&above[0], &above[1])) {
			return true
		}
	}
	return false
}
