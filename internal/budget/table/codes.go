package table

import (
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
)

// markCodeColumns finds the columns that hold no amounts: they are titled as codes, or stand
// beside a plan's columns with neither a title nor a number that an amount would have.
func (s *scanner) markCodeColumns(columns []Column) {
	hasWord := func(c Column, is func(string) bool) bool { return slices.ContainsFunc(strings.Fields(c.Title), is) }
	isTitled := func(c Column) bool {
		return hasWord(c, s.Vocabulary.ColumnWord) || strings.ContainsAny(c.Title, "0123456789")
	}
	titled, first := count(columns, isTitled), slices.IndexFunc(columns, isTitled)
	for i := first + 1; i < len(columns) && first >= 0; i++ {
		c := &columns[i]
		if c.Title == "" || isTitled(*c) {
			continue
		}
		c.accounts = hasWord(*c, s.Vocabulary.AccountWord)
		c.Codes = c.accounts || hasWord(*c, s.Vocabulary.KeyWord) || titled >= 2 && c.marked == 0 && c.count > 0
	}
}

// takeCodes claims a line's phrases that stand in columns of codes, and gives the one that is an account.
func takeCodes(tokens []ledger.Token, columns []Column) (account string) {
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
			if t.Column = int16(at + 1); c.accounts {
				account = strings.TrimSpace(account + " " + t.Text)
			}
		}
	}
	return account
}

// continuesKey reports whether a line starts with the rest of a list of accounts that wraps in its narrow cell.
func continuesKey(above, tokens []ledger.Token) bool {
	if len(tokens) == 0 || !ledger.Only(tokens[0].Text, "0123456789,-./") {
		return false
	}
	first := &tokens[0]
	for i := range above {
		t := &above[i]
		if hasLetters(t.Text) {
			break
		}
		isOpen := strings.ContainsAny(t.Text[len(t.Text)-1:], ",-") && (len(t.Text) > 1 || i > 1 && !ledger.Apart(&above[i-1], t)) && (i+1 == len(above) || !startsWithKey(above[i+1:]) || ledger.Apart(t, &above[i+1]))
		if isOpen && first.X0 < t.X1 && first.X0 > above[0].X0-first.Size/2 && (i == 0 || first.X0 > above[0].X1 || !ledger.Apart(&above[0], &above[1])) {
			return true
		}
	}
	return false
}
