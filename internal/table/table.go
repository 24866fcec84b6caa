// Package table finds tables of amounts on a page by geometry alone: words become lines, aligned amounts
// become columns, the lines above them a header, and wrapped labels are joined into rows. It knows no budgets.
package table

import (
	"strings"

	"beleg/internal/amount"
	"beleg/internal/page"
)

// Vocabulary is the little that geometry needs to know about words.
type Vocabulary struct {
	// ColumnWord reports whether a word is typical of the title of a column of amounts.
	ColumnWord func(word string) bool
	// KeyWord reports whether a word is the title of a column of line numbers or codes.
	KeyWord func(word string) bool
	// Heading reports whether a line of text stands on its own and is never part of a wrapped label.
	Heading func(text string) bool
	// Caption reports whether a line of text is the title of a table, and so no part of its header.
	Caption func(text string) bool
	// Level reports whether a word, such as "Abschnitt", expects a code after it.
	Level func(word string) bool
	// Side reports whether a word is the bare name of income or of spending.
	Side func(word string) bool
	// Opener reports whether a line of text starts a row, as "davon" does.
	Opener func(text string) bool
}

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
	Kind   Kind
	// fenced says that a rule parts an amount from the word that follows it closely.
	fenced bool
	// column is the token's column in its table, counted from 1, or 0 if it is no cell.
	column int16
}

// marked reports whether the token can only be an amount, not a count or a code.
func (t *Token) marked() bool {
	return t.Kind == Figure && (t.Number.Grouped || t.Number.Decimals > 0)
}

// zero reports whether the token is a zero, with or without its currency.
func (t *Token) zero() bool {
	return t.Text == "0" || strings.HasPrefix(t.Text, "0 ") && t.Kind == Figure
}

func (t *Token) numeric() bool { return t.Kind == Figure || t.Kind == Year }

// Line is the tokens on one baseline, from left to right.
type Line struct {
	Tokens []Token
	Base   page.Coord
	Size   page.Coord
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
func (l Line) Phrases() [][]Token {
	var phrases [][]Token
	start := 0
	for i := 1; i <= len(l.Tokens); i++ {
		if i == len(l.Tokens) || apart(&l.Tokens[i-1], &l.Tokens[i]) {
			phrases = append(phrases, l.Tokens[start:i])
			start = i
		}
	}
	return phrases
}

// apart separates a column gap from the widest space, a typewriter's 0.6 em.
func apart(a, b *Token) bool { return (b.X0-a.X1)*4 > max(a.Size, b.Size)*3 }

// Join puts spaces between the tokens' texts.
func Join(tokens []Token) string {
	if len(tokens) == 1 {
		return tokens[0].Text
	}
	var b strings.Builder
	n := len(tokens)
	for i := range tokens {
		n += len(tokens[i].Text)
	}
	b.Grow(n)
	for i := range tokens {
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(tokens[i].Text)
	}
	return b.String()
}

// Sheet is a page as text and tables, from top to bottom.
type Sheet struct {
	Blocks []Block
	// BodySize is the size of most of the page's text.
	BodySize page.Coord
	// Loose counts the unmistakable amounts that stand in no table.
	Loose int
	frame frame
	arena *arena
}

// Displayed turns a box of the reading frame into one on the page as displayed.
func (s *Sheet) Displayed(b page.Box) page.Box { return s.frame.back(b) }

// Block is a line of text, or else a table.
type Block struct {
	Line  Line
	Table *Table
}

// Table is the part of a table that one page holds.
type Table struct {
	// Headed is false for rows with no header above them. They may stand in the Columns of the last table
	// that had one, and then Continues is set.
	Headed, Continues bool
	// Stub is the header's text above the labels.
	Stub    []Line
	Columns []Column
	Rows    []Row
	// Lines are the rows as they stand on the page.
	Lines []Line
	// Left is where the leftmost label of a row with amounts starts.
	Left page.Coord
}

// Column is a column of amounts.
type Column struct {
	// Title is the header's text above the column, from top to bottom.
	Title string
	// Near lists the texts that may span this column, the likeliest first, from header lines that have none right above it.
	Near []string
	// Left and Right bound the column. Edge is where its amounts end.
	Left, Right, Edge page.Coord
	// Blank columns have a title but no amount on this page, and their Edge is a guess.
	Blank bool

	start  page.Coord // where the widest amount starts
	count  int
	marked int  // how many of them can only be amounts
	ragged bool // its amounts are centred or flush left
}

// Row is a label, of one or more lines, and its amounts. Headings within a table are rows without cells.
type Row struct {
	Lines []Line
	Cells []Cell
	// Wide rows have text where the amounts stand: prose, or a long heading.
	Wide bool
}

// Cell is an amount in a column. A Dash is a zero.
type Cell struct {
	Column int
	Token
}
