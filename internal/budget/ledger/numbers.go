package ledger

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Four digits in this range may be a year.
const (
	FirstYear = 1990
	LastYear  = 2069
)

func appendToken(tokens []Token, t Token) []Token {
	if t.Text == "" {
		return tokens
	}
	return classLast(append(tokens, t))
}

// classLast classes the last token, and frees an amount that a label or a dot leader touches.
func classLast(tokens []Token) []Token {
	t := &tokens[len(tokens)-1]
	if t.class(); t.Kind != Word {
		return tokens
	}
	if at := touchingAmount(t.Text); at > 0 {
		label, figure := t.cut(at)
		label.class()
		figure.class()
		return append(tokens[:len(tokens)-1], label, figure)
	}
	return tokens
}

func (t *Token) class() {
	t.Kind = Word
	if c := t.Text[0]; c >= 'A' && c <= 0xc3 && c != 0xc2 && c != '`' {
		return // a letter, the common case
	}
	if n, ok := amount.Parse(t.Text); ok {
		t.Kind, t.Number = Figure, n
		if len(t.Text) == 4 && n.Thousandths >= FirstYear*1000 && n.Thousandths <= LastYear*1000 {
			t.Kind = Year
		}
	} else if digits := strings.TrimLeft(t.Text, "'’‘´`"); len(digits) == 2 && len(t.Text) > 2 && Only(digits, "0123456789") {
		t.Kind = Year
		t.Number, _ = amount.Parse(digits)
	} else if amount.IsDash(t.Text) {
		t.Kind = Dash
	}
}

// touchingAmount finds where a grouped amount starts within a word such as "21)-4.014.635".
func touchingAmount(text string) int {
	at := len(text)
	for at > 0 && text[at-1] <= '9' && strings.IndexByte("0123456789.,-", text[at-1]) >= 0 {
		at--
	}
	if len(text)-at < 5 {
		return 0
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	if leader := strings.LastIndex(text[at:], ".."); leader >= 0 {
		at, before = at+leader+2, ')'
	}
	if at < 2 || len(text)-at < 5 || (before != ')' && !unicode.IsLower(before)) {
		return 0
	}
	if text[at] == '.' {
		at++
	}
	if n, ok := amount.Parse(text[at:]); ok && (n.Grouped || n.Decimals == 2) {
		return at
	}
	return 0
}

// cut splits a token before a byte, sharing its width out by characters.
func (t *Token) cut(at int) (before, after Token) {
	before, after = *t, *t
	before.Text, after.Text = t.Text[:at], t.Text[at:]
	share := int64(t.Width()) * int64(utf8.RuneCountInString(before.Text)) / int64(max(1, utf8.RuneCountInString(t.Text)))
	before.X1 = t.X0 + page.Coord(share)
	after.X0 = before.X1
	return before, after
}

// joinSplitNumbers puts together the numbers that are printed in pieces.
func (p *Page) joinSplitNumbers(lines []Line, h *Conventions) []Line {
	// A page with few amounts goes by those before it.
	own := spacedLessPointed(lines)
	spaced := own+min(max(h.spaced, -ClearHabit), ClearHabit) > 0
	h.spaced += own
	for i := range lines {
		if spaced {
			lines[i].Tokens = joinTokens(lines[i].Tokens, isNextGroup)
		}
		lines[i].Tokens = withLetteredNumber(joinTokens(withMinusBeforeCurrency(lines[i].Tokens), isCurrencyOf))
	}
	for i := 1; i < len(lines); i++ {
		p.joinWrapped(lines, i)
	}
	lines = slices.DeleteFunc(lines, func(l Line) bool { return len(l.Tokens) == 0 })
	for _, rule := range p.Rules.short {
		drawnMinus(lines, rule)
	}
	return lines
}

// withLetteredNumber makes one word of the line numbers "E 1" and "F 23".
func withLetteredNumber(tokens []Token) []Token {
	if len(tokens) < 2 || tokens[0].Text != "E" && tokens[0].Text != "F" {
		return tokens
	}
	letter, number := &tokens[0], &tokens[1]
	if c := number.Text[0]; c < '0' || c > '9' || len(strings.Split(number.Text, ".")[0]) > 2 || number.Number.Grouped || number.X0-letter.X1 > letter.Size {
		return tokens
	}
	number.Text, number.X0, number.Kind = letter.Text+number.Text, letter.X0, Word
	return tokens[1:]
}

// withMinusBeforeCurrency gives the dash in "1.200 - €" to its number.
func withMinusBeforeCurrency(tokens []Token) []Token {
	for i := len(tokens) - 2; i > 0; i-- {
		number, dash := &tokens[i-1], &tokens[i]
		if dash.Kind == Dash && number.Kind == Figure && number.Number.Minus == amount.NoMinus && !Apart(number, dash) && isCurrencyOf(&Token{Kind: Figure, Box: dash.Box, Size: dash.Size}, &tokens[i+1]) {
			number.TakeMinus(dash.Box, dash.Text, amount.Trailing)
			tokens = slices.Delete(tokens, i, i+1)
		}
	}
	return tokens
}

// spacedLessPointed weighs how a page parts thousands. Where it uses points, two numbers a space apart are two columns.
func spacedLessPointed(lines []Line) int {
	balance := 0
	for _, line := range lines {
		for i := range line.Tokens {
			if t := &line.Tokens[i]; t.Number.Grouped && strings.IndexByte(t.Text, '.') > 0 {
				balance--
			} else if i > 0 && isNextGroup(&line.Tokens[i-1], t) {
				balance++
			}
		}
	}
	return balance
}

func isNextGroup(a, b *Token) bool {
	if len(b.Text) < 3 || b.Text[0] > '9' || b.Text[0] < '0' || Apart(a, b) || a.Text[len(a.Text)-1] > '9' {
		return false
	}
	opening := a.Text[0] == '(' && !strings.HasSuffix(b.Text, ")")
	text := a.Text + " " + b.Text
	if opening {
		text = text[1:]
	}
	_, ok := amount.Parse(text)
	return ok && !strings.Contains(text, ".")
}

func isCurrencyOf(a, b *Token) bool {
	return a.Kind == Figure && amount.IsCurrency(b.Text) && b.X0-a.X1 < a.Size
}

// joinTokens merges each token into the one before it where they belong together.
func joinTokens(tokens []Token, together func(a, b *Token) bool) []Token {
	n := 0
	for i := 1; i < len(tokens); i++ {
		a, b := &tokens[n], &tokens[i]
		if !together(a, b) {
			if n++; n != i {
				tokens[n] = *b
			}
			continue
		}
		a.Text, a.Box, a.Fenced = a.Text+" "+b.Text, a.Union(b.Box), b.Fenced
		if !amount.IsCurrency(b.Text) {
			a.class()
		}
	}
	return tokens[:min(n+1, len(tokens))]
}

// joinWrapped mends amounts that wrap inside a narrow cell and end on lines[at]: a lone minus above
// 2.362.400, or 69.250.00 above 0. The whole goes to the line with the row's other amounts.
func (p *Page) joinWrapped(lines []Line, at int) {
	lower := &lines[at]
	for above := at - 1; above >= 0 && (lower.Base-lines[above].Base)*2 <= lower.Size*3; above-- {
		upper := &lines[above]
		for i := len(upper.Tokens) - 1; i >= 0; i-- {
			if !mayWrap(&upper.Tokens[i]) {
				continue
			}
			head := upper.Tokens[i]
			j := slices.IndexFunc(lower.Tokens, func(t Token) bool { return (t.X1 - head.X1).Abs() < head.Size/3 })
			if j < 0 {
				continue
			}
			tail := lower.Tokens[j]
			whole := Token{Box: head.Union(tail.Box), Text: head.Text + tail.Text, Size: head.Size, Bold: head.Bold}
			if whole.class(); !whole.Marked() || p.Rules.Between(upper, lower, head.X1-head.Size/4) {
				continue
			}
			if (head.Kind != Word || tail.Kind == Dash) && !isWrappedSign(lines[above:at+1], &head, &tail, lines[at+1:]) {
				continue
			}
			upper.Tokens = slices.Delete(upper.Tokens, i, i+1)
			lower.Tokens = slices.Delete(lower.Tokens, j, j+1)
			home := homeOf(lines[above : at+1])
			k, _ := slices.BinarySearchFunc(home.Tokens, whole.X0, func(t Token, x page.Coord) int { return int(t.X0 - x) })
			home.Tokens = slices.Insert(slices.Clip(home.Tokens), k, whole)
			p.markFences(home)
		}
	}
}

// shortestWrapped is the length below which an amount fits any cell.
const shortestWrapped = len("100.000")

func mayWrap(t *Token) bool {
	return t.Kind == Dash || (len(t.Text) >= shortestWrapped && t.Text[0] <= '9' && strings.IndexByte("0123456789.,", t.Text[len(t.Text)-1]) >= 0)
}

// isWrappedSign decides the cases where both pieces would be cells on their own. Where dashes stand for
// zero every cell is filled, so a piece is one that has its line nearly to itself.
func isWrappedSign(lines []Line, head, tail *Token, below []Line) bool {
	upper, lower := &lines[0], &lines[len(lines)-1]
	fewer, more := min(freeCells(upper), freeCells(lower)), max(freeCells(upper), freeCells(lower))
	sparse := fewer < more
	if len(lines) > 2 {
		sparse = more < TrailingCells(homeOf(lines))
	}
	if head.Kind == Figure && tail.Kind != Dash {
		return tail.Kind == Word || (head.Number.Decimals == 1 && len(tail.Text) == 1 && (sparse || head.Number.Grouped && TrailingCells(lower) == len(lower.Tokens)))
	}
	if head.Kind == Dash && len(tail.Text) < shortestWrapped {
		return false
	}
	if tail.Kind == Dash && len(below) > 0 && (below[0].Base-lower.Base)*2 <= lower.Size*3 &&
		slices.ContainsFunc(below[0].Tokens, func(t Token) bool { return t.Marked() && (t.X1-tail.X1).Abs() < t.Size/3 }) {
		return false // the minus of the amount below
	}
	return sparse
}

// TrailingCells counts the numbers and dashes at the end of a line.
func TrailingCells(l *Line) int {
	n := 0
	for i := len(l.Tokens) - 1; i >= 0 && (l.Tokens[i].Kind != Word || mayWrap(&l.Tokens[i])); i-- {
		n++
	}
	return n
}

// LeadingCells counts the amounts and dashes that stand before a line's label.
func LeadingCells(l *Line) int {
	n := 0
	for n < len(l.Tokens)-TrailingCells(l) && (l.Tokens[n].Kind == Dash || l.Tokens[n].Marked() || l.Tokens[n].Zero()) {
		n++
	}
	return n
}

// freeCells is TrailingCells without the code that a label such as "Saldo Abschnitt 21" ends in.
func freeCells(l *Line) int {
	n := TrailingCells(l)
	if first := len(l.Tokens) - n; n > 1 && first > 0 && !l.Tokens[first].Marked() && !Apart(&l.Tokens[first-1], &l.Tokens[first]) {
		return n - 1
	}
	return n
}

func homeOf(lines []Line) *Line {
	best := &lines[len(lines)-1]
	for i := range lines {
		if TrailingCells(&lines[i]) > TrailingCells(best) {
			best = &lines[i]
		}
	}
	return best
}

// drawnMinus gives a short line at half height to the number that it touches. The page layer has done so
// for plain numbers of text; this is for scans, and for numbers that are put together here.
func drawnMinus(lines []Line, rule page.Box) {
	for j := range lines {
		line := &lines[j]
		if rise := line.Base - rule.Y0; rise > line.Size*6/10 || rise < line.Size/10 || rule.Width() < line.Size/6 {
			continue
		}
		for i := range line.Tokens {
			t := &line.Tokens[i]
			if !t.Numeric() || t.Number.Minus != amount.NoMinus {
				continue
			}
			if gap := t.X0 - rule.X1; gap > -t.Size/5 && gap < t.Size/2 {
				t.TakeMinus(rule, "-", amount.Leading)
			} else if gap := rule.X0 - t.X1; gap > -t.Size/5 && gap < t.Size/3 {
				t.TakeMinus(rule, "-", amount.Trailing)
			}
		}
	}
}

// TakeMinus gives a number the minus that is printed apart from it.
func (t *Token) TakeMinus(at page.Box, glyph string, side amount.Minus) {
	t.Kind, t.Number = Figure, t.Number.Negated(side)
	t.X0, t.X1 = min(t.X0, at.X0), max(t.X1, at.X1)
	if side == amount.Leading {
		t.Text = glyph + t.Text
	} else {
		t.Text += glyph
	}
}
