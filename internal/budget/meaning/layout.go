package meaning

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/table"
	"beleg/internal/paper/lazy"
)

// layout is a header, shared by all the tables that print it.
type layout struct {
	stub      string
	statement budget.Statement // as far as the header names it
	columns   []*column
	// numbered says that a table with this header has had line numbers.
	numbered bool
	// profiled says that the profile gives one of its columns a phase.
	profiled bool
	// zero is the dash that its tables print for zero, if any.
	zero string
	// annexLike is nil until [layout.mayBeAnnex] has been asked.
	annexLike *bool
}

// column is one column of a layout.
type column struct {
	title string
	// near is the text that may span the column, and spanned the part of it that gave the phase.
	near    []string
	spanned string
	// lentYear says that the year stands beside the title, and not in it.
	lentYear bool
	words    lexicon.Column
	// filled says that it has held a number, marked one that can only be an amount, and cents one with cents.
	filled, marked, cents bool
	balance               int // positive less negative amounts
	layout                *layout

	// Set once the document's years are known.
	year  int
	phase budget.Phase
	scale int64
	// scaled says that printed words name the scale, and noted that they are not its own title's.
	scaled, noted bool
	// unscaled says that a table has left its scale in doubt.
	unscaled bool
	negated  bool
	ignored  bool
	doubt    string
	// ordinal tells apart the columns of a layout that have the same year and phase.
	ordinal int
	// isStock marks a column of an annex that is dated by a day. outer is the next one, if that has its totals.
	isStock  bool
	movement int8
	outer    *column
}

type layouts struct {
	bySignature map[string]*layout
	all         []*layout
	// profiled has the titles that the profile gives a phase, as [titleWords] has them.
	profiled map[string]bool
	cache    *Cache
}

var yearOrRelative = lazy.Regexp(`\b(J([+-]\d)?|(19|20)\d\d)\b`)

// titleWords is a column's title without its years, which are not known while pages are read.
func titleWords(title string) string {
	return strings.Join(strings.Fields(yearOrRelative().ReplaceAllString(title, "")), " ")
}

// learn takes the profile's columns, and returns the vocabulary under which a header of such titles is found.
func (ls *layouts) learn(columns []profile.Column, known table.Vocabulary) table.Vocabulary {
	words := map[string]bool{}
	ls.profiled = map[string]bool{}
	for _, c := range columns {
		title := titleWords(c.Title)
		// A title that says its phase is found anyway, and a printed profile must change nothing.
		if c.Phase == "" || c.Phase == profile.Ignore || title == "" || lexicon.ReadColumn(title).Phase != "" && title != c.Title {
			continue
		}
		ls.profiled[title] = true
		for word := range strings.FieldsSeq(title) {
			words[word] = lexicon.ReadColumn(title).Phase == ""
		}
	}
	if len(words) > 0 {
		isColumnWord := known.ColumnWord
		known.ColumnWord = func(word string) bool { return words[word] || isColumnWord(word) }
	}
	return known
}

// intern gives the layout of a table's header. Scale is what the text above the table says.
func (ls *layouts) intern(t *table.Table, stub string, scale int64) *layout {
	statement := ls.cache.statements(stub)
	signature := append(append(make([]byte, 0, 512), statement...), byte(scale/1000%251))
	for _, c := range t.Columns {
		signature = append(append(signature, '\n'), c.Title...)
		signature = append(append(signature, '\t'), strings.Join(c.Near, "\t")...)
	}
	l := ls.bySignature[string(signature)]
	if l == nil || !t.Headed {
		l = ls.newLayout(t, stub, statement, scale)
		l.profiled = len(ls.profiled) > 0 && slices.ContainsFunc(l.columns, func(c *column) bool { return ls.profiled[titleWords(c.title)] })
		if ls.bySignature == nil {
			ls.bySignature = map[string]*layout{}
		}
		ls.bySignature[string(signature)], ls.all = l, append(ls.all, l)
	}
	note(t, l.columns)
	return l
}

// note records what kind of numbers a table has in its columns.
func note(t *table.Table, columns []*column) {
	for r := range t.Rows {
		row := &t.Rows[r]
		for i := range row.Cells {
			n, c := row.Cells[i].Number, columns[row.Cells[i].Column]
			c.marked, c.cents = c.marked || n.Grouped || n.Decimals == 2, c.cents || n.Decimals == 2
			if c.filled = true; row.Cells[i].Kind == ledger.Dash && c.layout.zero != row.Cells[i].Text {
				c.layout.zero = strings.Clone(row.Cells[i].Text)
			}
			c.balance += int(min(max(n.Thousandths, -1), 1))
		}
	}
}

func (ls *layouts) newLayout(t *table.Table, stub string, statement budget.Statement, scale int64) *layout {
	l := &layout{stub: stub, statement: statement}
	lifetime := 0
	for _, source := range t.Columns {
		c := &column{title: source.Title, near: source.Near, words: ls.cache.columns(source.Title), layout: l}
		c.borrow(ls.cache.columns)
		if c.noted = c.words.Scale == 0; scale > 1 {
			c.words.Scale = cmp.Or(c.words.Scale, scale)
		}
		if c.words.Phase == budget.Total || c.words.Phase == budget.Provided {
			lifetime++
		}
		l.columns = append(l.columns, c)
	}
	if lifetime > 1 && statement != budget.Verwaltung {
		l.statement = budget.Investition
	}
	return l
}

// borrow completes a title that is only a year, or has none, from the text that spans it.
func (c *column) borrow(read memo[lexicon.Column]) {
	w := &c.words
	for _, text := range c.near {
		near := read(text)
		switch {
		case w.Foreign || near.Foreign:
		case w.Bare && w.Phase == "" && (near.Phase == budget.Budget || near.Phase == budget.Actual || near.Phase == budget.Commitment) && (w.Year != 0 || w.Relative) && (near.Year == 0 || near.Range):
			w.Phase, w.Forecast, w.Scale = near.Phase, near.Forecast, cmp.Or(w.Scale, near.Scale)
			c.spanned = text
		case near.Bare && near.Year != 0 && !near.Range && w.Year == 0 && !w.Relative && w.Phase != "" && !w.Range:
			w.Year, c.lentYear = near.Year, true
		case w.Phase == "" && w.Year == 0 && near.Phase != "" && near.Year != 0 && !near.Range && (strings.HasPrefix(c.title, "Einnahmen") || strings.HasPrefix(c.title, "Ausgaben")):
			w.Phase, w.Year = near.Phase, near.Year
		case near.Bare && near.Year == 0:
			w.Scale = cmp.Or(w.Scale, near.Scale)
		}
	}
}

// dated reports whether the header names years or phases, as that of a plan does.
func (l *layout) dated() bool {
	return l.profiled || slices.ContainsFunc(l.columns, func(c *column) bool { return c.words.Phase != "" || c.words.Year != 0 })
}

// directed reports whether Einnahmen and Ausgaben have columns of their own.
func (l *layout) directed() bool {
	has := func(word string) bool {
		return slices.ContainsFunc(l.columns, func(c *column) bool { return strings.Contains(c.title, word) })
	}
	return has("Einnahmen") && has("Ausgaben")
}

// direction gives the direction that a column's title names. Commitments are spending.
func (c *column) direction() budget.Direction {
	if c.words.Phase.IsCommitment() {
		return budget.Out
	}
	_, amends := c.layout.latest(budget.Previous)
	amends = amends && isChange(c.words.Phase)
	for _, text := range append([]string{c.title}, c.near...) {
		if d := lexicon.ReadLabel(text).In(budget.Verwaltung); d.Sum && (d != lexicon.Saldo || !strings.Contains(text, "rgebnis") && !amends) {
			return d.Direction
		}
	}
	return ""
}

// resembles reports whether two headers may be one table's: a blank column can change what geometry makes of them.
func (l *layout) resembles(o *layout) bool {
	if l == o || o == nil {
		return l == o
	}
	if l.statement != o.statement && l.statement != "" && o.statement != "" {
		return false
	}
	shared := 0
	for i, c := range l.columns {
		// An overview repeats its years for each line, so only its titles tell it from the next.
		if i > 0 && c.words.Phase != "" && c.words.Phase == l.columns[0].words.Phase && c.words.Year == l.columns[0].words.Year && c.title != l.columns[0].title {
			return len(o.columns) > 0 && o.columns[0].title == l.columns[0].title
		}
		if c.words.Phase != "" && slices.ContainsFunc(o.columns, func(d *column) bool { return d.words.Phase == c.words.Phase && d.words.Year == c.words.Year }) {
			shared++
		}
	}
	return shared >= 2 && shared >= max(len(l.columns), len(o.columns))-2 && l.dated()
}
