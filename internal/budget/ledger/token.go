package ledger

import (
	"strings"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Kind classes a token.
type Kind uint8

// The kinds of token.
const (
	Word   Kind = iota
	Figure      // reads as a number
	Year        // four digits that may be a year or a number
	Dash        // may be a zero, a minus, an operator or punctuation
)

// Token is a word, or the words that together print one number.
type Token struct {
	// Box is in the reading frame, where the text runs from left to right. Sheet.Displayed turns it back.
	page.Box
	Text   string
	Number amount.Number
	Size   page.Coord
	Bold   bool
	red    bool
	Kind   Kind
	// Fenced says that a vertical rule parts the token from the next.
	Fenced bool
	// Column is the token's column in its table, counted from 1, or 0 if it is no cell.
	Column int16
	// TitleAsked says that the next step has looked the word up, and Title that it is typical of a column's title.
	TitleAsked, Title bool
}

// Marked reports whether the token can only be an amount, not a count or a code.
func (t *Token) Marked() bool {
	return t.Kind == Figure && (t.Number.Grouped || t.Number.Decimals > 0)
}

// Zero reports whether the token is a zero, with or without its currency.
func (t *Token) Zero() bool {
	return t.Text == "0" || strings.HasPrefix(t.Text, "0 ") && t.Kind == Figure
}

// Numeric reports whether the token reads as a number.
func (t *Token) Numeric() bool { return t.Kind == Figure || t.Kind == Year }

// Line is the tokens on one baseline, from left to right.
type Line struct {
	Tokens []Token
	Base   page.Coord
	Size   page.Coord
	// Turned is the height of a line of turned titles, which stand above its Base.
	Turned page.Coord
}

// Top is where the baseline of an ordinary line would be that starts as high as this one.
func (l *Line) Top() page.Coord { return l.Base - max(l.Turned-l.Size, 0) }

// Box is the box around the line's tokens.
func (l *Line) Box() page.Box {
	box := l.Tokens[0].Union(l.Tokens[len(l.Tokens)-1].Box)
	box.Y0 = min(box.Y0, l.Base-l.Turned)
	return box
}

// Text joins the line's tokens with spaces.
func (l Line) Text() string { return Join(l.Tokens) }

// Bold reports whether most of the line's text is bold.
func (l Line) Bold() bool {
	balance := 0
	for i := range l.Tokens {
		if l.Tokens[i].Bold {
			balance += len(l.Tokens[i].Text)
		} else {
			balance -= len(l.Tokens[i].Text)
		}
	}
	return balance > 0
}

// Phrases cuts the line at every gap that is wider than a space can be.
// It is inlined and appendPhrases is not, which keeps the result on its caller's stack.
func (l Line) Phrases() [][]Token { return appendPhrases(make([][]Token, 0, 10), l.Tokens) }

//go:noinline
func appendPhrases(phrases [][]Token, tokens []Token) [][]Token {
	start := 0
	for i := 1; i <= len(tokens); i++ {
		if i == len(tokens) || Apart(&tokens[i-1], &tokens[i]) {
			phrases = append(phrases, tokens[start:i])
			start = i
		}
	}
	return phrases
}

// Apart separates a column gap from the widest space, a typewriter's 0.6 em.
func Apart(a, b *Token) bool { return a.Fenced || (b.X0-a.X1)*4 > max(a.Size, b.Size)*3 }

// Join puts spaces between the tokens' texts.
func Join(tokens []Token) string {
	if len(tokens) == 1 {
		return tokens[0].Text
	}
	return string(AppendJoined(make([]byte, 0, 128), tokens))
}

// AppendJoined appends what Join gives.
func AppendJoined(b []byte, tokens []Token) []byte {
	for i := range tokens {
		if i > 0 {
			b = append(b, ' ')
		}
		b = append(b, tokens[i].Text...)
	}
	return b
}

// JoinedLength is the length of what Join gives.
func JoinedLength(tokens []Token) int {
	n := max(len(tokens)-1, 0)
	for i := range tokens {
		n += len(tokens[i].Text)
	}
	return n
}
