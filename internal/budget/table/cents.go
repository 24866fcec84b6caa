package table

import (
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// widestCentsGap, in ems, is the furthest that a sub-column of cents stands from its euros.
const widestCentsGap = 3

// centsOf gives the amount that two tokens are if the second holds the cents of the first.
func centsOf(euros, cents *ledger.Token) (ledger.Token, bool) {
	digits := strings.TrimRightFunc(cents.Text, amount.IsMinus)
	if len(digits) != 2 || !euros.Numeric() || euros.Number.Decimals > 0 || !ledger.Only(digits, "0123456789") || cents.X0-euros.X1 > widestCentsGap*euros.Size {
		return ledger.Token{}, false
	}
	whole := *cents
	whole.Box, whole.Text, whole.Kind = euros.Union(cents.Box), euros.Text+" "+cents.Text, ledger.Figure
	var ok bool
	whole.Number, ok = amount.Parse(euros.Text + "," + cents.Text)
	return whole, ok
}

// centsColumn is a place where amounts end and two digits follow.
type centsColumn struct {
	euros, from, to page.Coord
	// pairs counts the amounts that end there and have two digits after them, and bare those that have none.
	pairs, bare int
	// beforeLabel counts the pairs that a word follows. Their two digits may be its key.
	beforeLabel int
	// rises counts the pairs whose two digits are a little higher than the last pair's, as the numbers of lines are.
	rises int
	last  int
}

// joinCents makes one amount of euros and cents that have a sub-column each. Unless always is set, they must be
// evident: every amount of a column has its two digits, and these have no title of their own. It reports whether it found any.
func (s *scanner) joinCents(titles, body []ledger.Line, always bool) bool {
	columns := centsColumns(body)
	alone := !slices.ContainsFunc(columns, func(c centsColumn) bool { return c.beforeLabel*2 <= c.pairs && c.bare*10 <= c.pairs })
	columns = slices.DeleteFunc(columns, func(c centsColumn) bool {
		areKeys := c.beforeLabel*2 > c.pairs && (alone && !c.isSpaced(s.centsGap) || c.rises == c.pairs && c.pairs > 1) || c.rises*4 >= c.pairs*3 && c.pairs > 3
		return areKeys || !always && c.bare*10 > c.pairs
	})
	isEvident := func(c centsColumn) bool { return always || c.pairs > 1 && !c.isTitled(titles) }
	if at := slices.IndexFunc(columns, isEvident); at >= 0 {
		s.centsGap = columns[at].from - columns[at].euros
	}
	// Once the habit is known, its spacing is evidence enough.
	columns = slices.DeleteFunc(columns, func(c centsColumn) bool { return !isEvident(c) && !c.isSpaced(s.centsGap) })
	if len(columns) == 0 {
		return false
	}
	for i := range body {
		tokens := body[i].Tokens
		for j := len(tokens) - 2; j >= 0 && !isNumbering(&body[i]) && !s.isUnitHeading(ledger.Line{Tokens: tokens}); j-- {
			if whole, ok := centsOf(&tokens[j], &tokens[j+1]); ok && slices.ContainsFunc(columns, func(c centsColumn) bool { return c.holds(&tokens[j]) }) {
				tokens = slices.Replace(tokens, j, j+2, whole)
				j--
			}
		}
		body[i].Tokens = tokens
	}
	return true
}

func (c *centsColumn) isSpaced(gap page.Coord) bool {
	return gap != 0 && (c.from-c.euros-gap).Abs() < page.Point
}

func (c *centsColumn) holds(t *ledger.Token) bool { return (t.X1 - c.euros).Abs() < t.Size/2 }

func centsColumns(body []ledger.Line) []centsColumn {
	var columns []centsColumn
	for i := range body {
		tokens := body[i].Tokens
		for j := 0; j+1 < len(tokens); j++ {
			t := &tokens[j]
			if len(tokens[j+1].Text) > len("00–") || !t.Marked() {
				continue
			}
			if _, ok := centsOf(t, &tokens[j+1]); ok && !slices.ContainsFunc(columns, func(c centsColumn) bool { return c.holds(t) }) {
				columns = append(columns, centsColumn{euros: t.X1, from: tokens[j+1].X0, to: tokens[j+1].X1})
			}
		}
	}
	if len(columns) == 0 {
		return nil
	}
	columns = withSmallAmounts(columns, body)
	for i := range body {
		tokens := body[i].Tokens
		for j := 0; j < len(tokens) && !isNumbering(&body[i]) && !isSentence(&body[i]) && !isFooter(body, i); j++ {
			at := slices.IndexFunc(columns, func(c centsColumn) bool { return tokens[j].Numeric() && c.holds(&tokens[j]) })
			if at < 0 {
				continue
			}
			if _, ok := centsOf(&tokens[j], &tokens[min(j+1, len(tokens)-1)]); ok && j+1 < len(tokens) {
				columns[at].takePair(&tokens[j+1], tokens[j+2:])
			} else {
				columns[at].bare++
			}
		}
	}
	return columns
}

func (c *centsColumn) takePair(digits *ledger.Token, rest []ledger.Token) {
	if len(rest) > 1 && isOperator(&rest[0]) {
		rest = rest[1:]
	}
	if c.pairs++; len(rest) > 0 && hasLetters(rest[0].Text) && rest[0].Kind == ledger.Word && !amount.IsCurrency(rest[0].Text) {
		c.beforeLabel++
	}
	n := int(digits.Text[0]-'0')*10 + int(digits.Text[1]-'0')
	if c.pairs == 1 || n > c.last && n <= c.last+5 {
		c.rises++
	}
	c.last = n
}

// withSmallAmounts adds the columns whose euros never reach a thousand, where they are spaced like a known one.
func withSmallAmounts(columns []centsColumn, body []ledger.Line) []centsColumn {
	gap := columns[0].from - columns[0].euros
	for i := range body {
		tokens := body[i].Tokens
		for j := 1; j+1 < len(tokens); j++ {
			t, next := &tokens[j], &tokens[j+1]
			if _, ok := centsOf(t, next); ok && (next.X0-t.X1-gap).Abs() < t.Size/8 && (j+2 == len(tokens) || !hasLetters(tokens[j+2].Text)) && ledger.Apart(&tokens[j-1], t) && !slices.ContainsFunc(columns, func(c centsColumn) bool { return c.holds(t) }) {
				columns = append(columns, centsColumn{euros: t.X1, from: next.X0, to: next.X1})
			}
		}
	}
	return columns
}

// isTitled reports whether the two digits have a title beside that of the euros, as an office's number has, that does not call them cents.
func (c *centsColumn) isTitled(titles []ledger.Line) bool {
	titled, eurosTitled := false, false
	for i := range titles {
		if isNumbering(&titles[i]) {
			continue
		}
		for _, phrase := range titles[i].Phrases() {
			last := &phrase[len(phrase)-1]
			if slices.Contains([]string{"ct", "ct.", "cent", "c", "cts"}, strings.ToLower(last.Text)) && last.X1 > c.from && last.X0 < c.to {
				return false
			}
			touches := last.Kind == ledger.Year && last.X0 > c.euros && last.X0 < c.to && len(phrase) > 2
			titled = titled || touches || phrase[0].X0 > c.euros && phrase[0].X0 < c.to
			eurosTitled = eurosTitled || touches || phrase[0].X0 < c.euros && last.X1 > c.euros-3*last.Size && last.X1 < c.from
		}
	}
	return titled && eurosTitled
}
