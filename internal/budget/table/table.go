// Package table cuts a page's lines into tables: columns, the header above them, and rows with their wrapped
// labels joined. It has several proposals for the columns and for the rows, and follows the [Rule] that it is given.
package table

import (
	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// Vocabulary is the little that geometry needs to know about words.
type Vocabulary struct {
	// ColumnWord reports whether a word is typical of the title of a column of amounts.
	ColumnWord func(word string) bool
	// KeyWord reports whether a word is the title of a column of line numbers or codes.
	KeyWord func(word string) bool
	// AccountWord reports whether a word is the title of a column of accounts.
	AccountWord func(word string) bool
	// Heading reports whether a line of text stands on its own and is never part of a wrapped label.
	Heading func(text string) bool
	// Caption reports whether a line of text is the title of a table, and so no part of its header.
	Caption func(text string) bool
	// Announces reports whether a line is a caption that a table is sure to follow.
	Announces func(line *ledger.Line) bool
	// RunningHead reports whether a text names the whole document.
	RunningHead func(text string) bool
	// Level reports whether a word, such as "Abschnitt", expects a code after it.
	Level func(word string) bool
	// Side reports whether a word is the bare name of income or of spending.
	Side func(word string) bool
	// Opener reports whether a line of text starts a row, as "davon" does.
	Opener func(text string) bool
}

// Sheet is a page as text and tables, from top to bottom.
type Sheet struct {
	*ledger.Page
	Blocks []Block
	arena  *arena
}

// Block is a line of text, or else a table.
type Block struct {
	Line  ledger.Line
	Table *Table
}

// Table is the part of a table that one page holds.
type Table struct {
	// Headed is false for rows with no header above them. They may stand in the Columns of the last table
	// that had one, and then Continues is set.
	Headed, Continues bool
	// Guessed says that it continues columns which its own amounts do not pin down, so that they may be one off.
	Guessed bool
	// Form names the header. It is the same for all tables that print it, and empty for rows that have and continue none.
	Form string
	// Rule is how the table was cut.
	Rule Rule
	// Header is the header's lines as they stand on the page.
	Header []ledger.Line
	// Stub is the header's text above the labels.
	Stub    []ledger.Line
	Columns []Column
	Rows    []Row
	// Lines are the rows as they stand on the page.
	Lines []ledger.Line
	// Left is where the leftmost label of a row with amounts starts.
	Left page.Coord
	// accounts is where the title of accounts stands, if right of the amounts.
	accounts page.Box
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
	// Codes says that it stands right of the labels, and holds accounts, offices or marks in place of amounts.
	Codes bool

	start  page.Coord // where the widest amount starts
	count  int
	marked int  // how many of them can only be amounts
	zeros  int  // how many of those are a bare 0, which a key can be too
	boxed  bool // it holds all between Left and Right

	ragged bool // its amounts are centred or flush left
	// anchor is where they start or centre, if they keep to an alignment.
	anchor    page.Coord
	alignment alignment
}

// Row is a label, of one or more lines, and its amounts. Headings within a table are rows without cells.
type Row struct {
	Lines []ledger.Line
	Cells []Cell
	// Account is the code that stands right of the amounts, below a title of accounts.
	Account string
	// Wide rows have text where the amounts stand: prose, or a long heading.
	Wide bool
	// Unplaced says that a number stands among its cells and is none of them.
	Unplaced bool
}

// Cell is an amount in a column. A Dash is a zero.
type Cell struct {
	Column int
	ledger.Token
}
