package read

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/table"
)

// place is where a line of text stands.
type place uint8

const (
	freeText place = iota
	inHeader
	amongRows
)

// heading names a unit or a measure.
type heading struct {
	level      lexicon.Level // has no name where the code stands alone
	code, name string
	page, line int
	place      place
	prominent  bool
	top        bool
	// titled says that a plan's title stands before the code, which vouches for it as a level's name would.
	titled bool
	// closes says that the unit's own sums follow, as after "Abschluss Einzelplan 0".
	closes bool
}

func (h *heading) bare() bool { return h.level.Name == "" && !h.titled }

// title is the last title passed.
type title struct {
	lexicon.Title
	page, line int
	// titled is false where only the header's words name the statement. Top says that the title heads its page.
	titled, top bool
	// continued says that the title calls its table a Fortsetzung.
	continued bool
	// fresh is true until a row has followed the title.
	fresh bool
	// report is true within the Vorbericht and its like.
	report bool
}

// readText takes from a line without amounts what it says of the rows that follow.
// It reports whether the line was a title or named a unit or measure by its level.
func (r *Reader) readText(line table.Line, where place) bool {
	r.page.line++
	if len(line.Tokens) == 0 {
		return false
	}
	prominent := r.page.prominent(line)
	if where == freeText {
		r.identity.seeLine(line, &r.page, r.satzung.open(r.page.number))
	}
	r.satzung.seeLine(line, r)
	if isContentsEntry(line) {
		return false
	}
	if where != inHeader && strings.HasPrefix(line.Tokens[0].Text, "Erläuterung") {
		r.flow.inNotes = true
	}
	found := len(r.pending)
	titled := false
	for phrases, n := r.withTitleApart(line.Phrases()), 0; n < len(phrases); n++ {
		isTitle := r.readTitle(phrases[n], where, prominent)
		h, used := r.readHeading(phrases[n:], heading{place: where, prominent: prominent}, isTitle, n == 0 || titled && n == 1)
		titled = titled || isTitle
		if used == 0 {
			continue
		}
		if h.name == "" && n == 1 && len(phrases) == 2 && !titled {
			h.name = table.Join(phrases[0]) // the name at the left, and the code at the right
		}
		r.addHeading(h, where)
		n += used - 1
	}
	if len(r.pending) == found && (where == freeText || where == amongRows && r.title.Statement == budget.Investition) {
		if h, ok := r.readCodeAfterName(line.Tokens, prominent, titled); ok {
			r.addHeading(h, where)
		}
	}
	if found > 0 && len(r.pending) == found && !titled && where == freeText {
		r.pending[found-1].takeName(line, &r.page, prominent)
	}
	named := len(r.pending) > found && !r.pending[found].bare()
	if !named && where != amongRows && (prominent || r.page.atTop() || r.page.sparse) && len(line.Tokens) <= 2*proseWords {
		r.parts.seeLine(line, &r.page, len(r.pending) > found)
	}
	return titled || named
}

// addHeading keeps a heading of the current line for the rows that follow.
func (r *Reader) addHeading(h heading, where place) {
	h.page, h.line, h.top, h.place = r.page.number, r.page.line, r.page.atTop(), where
	r.pending = append(r.pending, h)
}

// isContentsEntry recognises a line of a table of contents by its dot leaders.
func isContentsEntry(line table.Line) bool {
	dots := 0
	for i := range line.Tokens {
		if text := line.Tokens[i].Text; text == "." {
			dots++
		} else if strings.Contains(text, "....") || strings.Contains(text, "……") {
			return true
		}
	}
	return dots > 3
}

// isSentence tells prose from a heading by its share of words in lower case.
func isSentence(phrase []table.Token) bool {
	lower := 0
	for i := range phrase {
		if startsLower(phrase[i].Text) && len(phrase[i].Text) > len("und") {
			lower++
		}
	}
	last := phrase[len(phrase)-1].Text
	return lower > 3 || (lower > 0 && len(last) > 6 && strings.HasSuffix(last, ".") && startsLower(last))
}

func startsLower(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(r)
}

func (r *Reader) readTitle(phrase []table.Token, where place, prominent bool) bool {
	text := table.Join(phrase)
	spaced := len(text) < 3*len(phrase)
	if isSentence(phrase) || (len(phrase) > 4 && !spaced && !prominent && !r.page.atTop() && where != inHeader && !hasCode(phrase)) {
		return false
	}
	// The name of a unit that follows the title says nothing of the table.
	if at := slices.IndexFunc(phrase[1:], func(t table.Token) bool { return len(t.Text) > 1 && isCodeAndNoYear(t.Text) }); at >= 0 && !spaced {
		text = table.Join(phrase[:at+1])
	}
	t, ok := r.labels.of(text).title()
	if !ok || (startsLower(text) && !strings.HasPrefix(text, "noch")) {
		return false
	}
	if where == amongRows && (t.Statement == budget.Other || r.labels.of(text).in(budget.Finanz).Concept != "") {
		return false
	}
	if r.satzung.open(r.page.number) && t.Statement != budget.Other && !r.page.atTop() {
		return false // the Satzung has a clause for each plan
	}
	r.satzung.seeTitle(t, r.page.number)
	was := r.title
	now := title{
		Title: t, page: r.page.number, line: r.page.line, titled: where != inHeader, top: r.page.atTop(),
		fresh: true, report: was.report || t.Report, continued: strings.Contains(text, "Fortsetzung") || strings.HasPrefix(text, "noch"),
	}
	if was.fresh && was.page == now.page && was.Statement != budget.Other && t.Statement != budget.Other {
		// Two lines of one title, such as "Verwaltungshaushalt" and "Gesamtplan".
		if now.Statement == "" || (was.Statement == budget.Investition && now.Statement == budget.Finanz && where == inHeader) {
			now.Statement = was.Statement
		}
		if now.Extent == lexicon.Unspecified {
			now.Extent = was.Extent
		}
	}
	opensPlan := t.Statement != budget.Other && !r.page.wordy && (r.page.atTop() || where == inHeader)
	if (opensPlan || t.Extent == lexicon.Partial) && (!was.Report || was.page != now.page) {
		now.report = false
	}
	r.title, r.flow.inNotes = now, false
	return true
}

func hasCode(phrase []table.Token) bool {
	return slices.ContainsFunc(phrase, func(t table.Token) bool { return isCodeAndNoYear(t.Text) })
}

func isCodeAndNoYear(word string) bool { return lexicon.IsCode(word) && !isYears(word) }

// isYears recognises "2026", "2026/2027" and "2026/27".
func isYears(word string) bool {
	n := len(lexicon.YearsIn(word))
	return n == 2 || n == 1 && len(word) == len("2026")
}

// readHeading reads "Produkt 1.1.01 Name", "Teilergebnisplan 01 - Name" or, at the start of a line, "1110 Name".
// Level, code and name may be phrases of their own. It returns how many phrases the heading takes.
func (r *Reader) readHeading(phrases [][]table.Token, h heading, afterTitle, opensLine bool) (heading, int) {
	c := cursor{phrases: phrases}
	if afterTitle {
		for c.phrase == 0 && !c.done() && !r.isLevel(c.word()) && (c.token == 0 || !isCodeAndNoYear(c.code())) {
			c.next()
		}
		h.titled = r.title.Statement != budget.Other && (c.phrase > 0 || c.token <= 3 || len(phrases[0][0].Text) <= 2)
		if c.done() || (c.phrase > 0 && !lexicon.IsCode(c.code())) || (!h.titled && !r.isLevel(c.word())) {
			return h, 0
		}
	} else if lexicon.PrecedesLevel(c.word()) || lexicon.Fold(c.word()) == "" || r.isChapterNumber(c) {
		h.closes = lexicon.ClosesUnit(c.word())
		c.next()
	}
	if !c.done() {
		h.level, h.code = r.levelAt(&c)
		if h.level.Name == "" && h.place == amongRows && r.title.Statement == budget.Investition && c.word() == "Nr." {
			h.level = measureLevel
			c.next()
		}
	}
	if h.bare() && (!opensLine || c.token > 0) {
		return h, 0
	}
	if h.code == "" {
		if h.code = codeAt(&c, h.level.Name != ""); h.code == "" {
			return h, 0
		}
	}
	for !c.done() && (c.at().Kind == table.Dash || c.word() == ":") {
		c.next()
	}
	used := min(c.phrase+1, len(phrases))
	if !c.done() && c.token == 0 && r.isLevel(c.word()) && len(phrases[c.phrase]) > 1 && lexicon.IsCode(phrases[c.phrase][1].Text) && !h.bare() {
		return h, c.phrase
	}
	var name []table.Token
	if !c.done() {
		name = phrases[c.phrase][c.token:]
		h.name = nameOf(name)
	}
	if !isName(&h, name, phrases[used:]) || h.bare() && r.title.Statement != budget.Investition && r.isLine(&h) {
		return h, 0
	}
	return h, used
}

// isName rejects what only looks like a heading: a sentence, a year, a page number, a line of contents.
func isName(h *heading, name []table.Token, rest [][]table.Token) bool {
	isYear := isYears(h.code)
	if len(name) == 0 {
		return (!h.bare() || h.place == amongRows && len(h.code) > 2) && !isYear
	}
	if isSentence(name) || (startsLower(h.name) && !h.prominent && (h.place != amongRows || len(h.code) <= 2) && (len(name) > 3 || h.bare())) || (len(rest) == 1 && len(rest[0]) == 1 && rest[0][0].Kind == table.Figure && h.bare()) {
		return false
	}
	if h.level.Name != "" {
		return true
	}
	if h.bare() && len(h.code) == 1 && startsLower(h.name) && len(name) > 2 { // a footnote, in whatever type
		return false
	}
	_, isDocument := lexicon.ReadDocumentTitle(h.name)
	t, isTitle := lexicon.ReadTitle(h.name)
	return !isYear && !isDocument && (!isTitle || t.Statement == budget.Other && !t.Report || t.Statement == budget.Investition && len(h.code) > 3) &&
		!lexicon.IsSectionName(h.name) && strings.ContainsFunc(h.name, unicode.IsLetter) && lexicon.Scale(name[0].Text) == 0
}

// isLine recognises a line of a plan that has no amounts, and so stands among the text.
func (r *Reader) isLine(h *heading) bool {
	line, ok := lexicon.LineNumber(h.code)
	if first, _ := utf8.DecodeRuneInString(h.name); !ok || h.name == "" {
		return false
	} else if !unicode.IsLetter(first) && !unicode.IsDigit(first) {
		return true
	}
	text := r.labels.of(h.name)
	return text.in(budget.Ergebnis).Sum || text.in(budget.Finanz).Sum || strings.Count(h.name, ")") > strings.Count(h.name, "(") ||
		slices.ContainsFunc([]string{"(=", "(Saldo ", "(Summe ", "(Zeile"}, func(formula string) bool { return strings.Contains(h.name, formula) }) ||
		text.statutory() && r.follows(&row{line: line}) && !r.flow.open.closed()
}

func (r *Reader) isLevel(word string) bool {
	level, _ := r.units.level(word)
	return level.Name != ""
}

// isChapterNumber recognises the "4.1" of "4.1 Teilhaushalt 1".
func (r *Reader) isChapterNumber(c cursor) bool {
	if _, ok := lexicon.LineNumber(c.word()); !ok {
		return false
	}
	if c.next(); c.done() || !r.isLevel(c.word()) {
		return false
	}
	c.next()
	return !c.done() && lexicon.IsCode(c.code())
}

// levelAt reads the words that name a level, and a code that is glued to them as in "THH3".
func (r *Reader) levelAt(c *cursor) (lexicon.Level, string) {
	level, code := r.units.level(c.word())
	if level.Name == "" {
		return level, ""
	}
	c.next()
	for code == "" && !c.done() && (r.isLevel(c.word()) && !lexicon.IsCode(c.word()) || slices.Contains([]string{"", "nr", "nummer"}, lexicon.Fold(c.word()))) {
		c.next()
	}
	return level, code
}

// codeAt reads a code, which may be printed in groups ("11 10 00") or with a letter apart ("I 4711").
func codeAt(c *cursor, afterLevel bool) string {
	if c.done() {
		return ""
	}
	code := c.code()
	if afterLevel {
		code = strings.TrimSuffix(code, ".")
	}
	isLetter := len(code) <= 4 && strings.Trim(code, "IVXM") == "" || len(code) == 1 && unicode.IsUpper(rune(code[0])) || code == "INV"
	isCode := lexicon.IsCode(code) || afterLevel && len(code) > 2 && code[len(code)-1] >= 'a' && lexicon.IsCode(code[:len(code)-1])
	if (!isCode && !isLetter) || strings.HasSuffix(code, ".") || code == "" {
		return ""
	}
	for c.next(); !c.done() && c.token > 0; c.next() {
		more := c.code()
		isGroup := len(more) == 2 && len(code)%3 == 2 && strings.Trim(code+more, "0123456789 ") == ""
		if !isGroup && (!isLetter || len(more) < 3 || !lexicon.IsCode(more)) {
			break
		}
		code, isLetter = code+" "+more, false
	}
	if isLetter && !afterLevel {
		return ""
	}
	return code
}

// cursor walks the tokens of a line's phrases.
type cursor struct {
	phrases       [][]table.Token
	phrase, token int
}

func (c *cursor) done() bool       { return c.phrase >= len(c.phrases) }
func (c *cursor) at() *table.Token { return &c.phrases[c.phrase][c.token] }
func (c *cursor) word() string     { return c.at().Text }
func (c *cursor) code() string     { return strings.Trim(strings.TrimRight(c.word(), ":,-"), "[]") }

func (c *cursor) next() {
	if c.token++; c.token == len(c.phrases[c.phrase]) {
		c.phrase, c.token = c.phrase+1, 0
	}
}
