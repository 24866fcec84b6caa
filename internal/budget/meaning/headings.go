package meaning

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
	"beleg/internal/paper/page"
)

// place is where a line of text stands.
type place uint8

const (
	freeText place = iota
	inHeader
	amongRows
	inFoot
)

// mention is a heading with its surroundings. Whether it names the next table's unit is decided when that starts.
type mention struct {
	level      lexicon.Level // has no name where the code stands alone
	code, name string
	field      heading.Field
	box        page.Box
	page, line int
	place      place
	prominent  bool
	top        bool
	// titled says that a plan's title stands before the code, or that its field has been found to name units.
	titled bool
	// closes says that the unit's own sums follow, as after "Abschluss Einzelplan 0".
	closes bool
}

func (h *mention) bare() bool { return h.level.Name == "" && !h.titled }

func (h *mention) entry() heading.Entry {
	return heading.Entry{Field: h.field, Level: h.level, Code: h.code}
}

// readText takes from a line without amounts what it says of the rows that follow.
// It reports whether the line was a title or named a unit or measure by its level.
func (r *Reader) readText(line ledger.Line, where place) bool {
	r.page.line++
	if len(line.Tokens) == 0 {
		return false
	}
	if d := r.flow.open; d != nil && len(d.rows) > 0 && d.rows[len(d.rows)-1].page == r.page.number {
		r.flow.linesSince++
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
	r.readSide(line)
	found := len(r.pending)
	titles := r.readTitles(line, where, prominent)
	r.readHeadings(line, titles, where)
	if found > 0 && len(r.pending) == found && len(titles) == 0 && where == freeText {
		r.pending[found-1].takeName(line, &r.page, prominent)
	}
	named := len(r.pending) > found && !r.pending[found].bare()
	if !named && where != amongRows && (prominent || r.page.atTop() || r.page.sparse) && len(line.Tokens) <= 2*proseWords {
		r.parts.seeLine(line, &r.page, len(r.pending) > found)
	}
	return len(titles) > 0 || named
}

// readHeadings keeps a line's headings for the rows that follow.
func (r *Reader) readHeadings(line ledger.Line, titles []heading.Span, where place) {
	found := r.levels.Parse(line.Tokens, titles)
	if r.page.captionLine == r.page.line-1 && len(r.page.captions) > 0 {
		found = r.levels.Below(r.page.captions, line.Tokens, found)
	}
	r.page.captions, r.page.captionLine = r.page.captions[:0], r.page.line
	for i := range found {
		h := &found[i]
		if where == inFoot && h.Place != heading.InText {
			h.Place = heading.InFoot
		}
		if h.Caption == "nr" && where == amongRows && r.title.Statement == budget.Investition {
			h.Level = measureLevel
		}
		m := mention{
			level: h.Level, code: h.Code, name: h.Name, field: h.Field(), box: r.page.displayed(h.Box), page: r.page.number, line: r.page.line, place: where,
			prominent: r.page.prominent(line), top: r.page.atTop(), titled: h.Titled && r.title.Statement != budget.Other, closes: h.Closes,
		}
		switch {
		case h.Code == "" && h.Name == "":
			r.takeLoneLevel(h, where)
		case h.Code == "":
			if where == freeText && h.Level.Rank != lexicon.MeasureRank {
				r.uncoded = m
			}
		case r.isHeading(h, &m):
			r.admit(h, m)
		}
	}
}

// takeLoneLevel gives a level without a code to the bare heading above it, or else keeps it for the line below.
func (r *Reader) takeLoneLevel(h *heading.Heading, where place) {
	if where == inHeader || where == inFoot {
		return
	}
	if n := len(r.passed) - 1; n >= 0 {
		if m := &r.passed[n]; m.page == r.page.number && m.line == r.page.line-1 && m.bare() && m.name != "" && m.prominent && h.Place == heading.Opening {
			own := *m
			own.level, own.field = h.Level, heading.Field{Name: h.Level.Name}
			r.passed, r.pending = r.passed[:n], slices.DeleteFunc(r.pending, func(o mention) bool { return o == *m })
			r.admit(&heading.Heading{Level: h.Level}, own)
			return
		}
	}
	r.page.captions = append(r.page.captions, *h)
}

// admit files a heading as one that may name the next table's unit, if its field has that role.
// Unless the sums have said otherwise, a mention in a text, a running foot and an unknown caption have not.
func (r *Reader) admit(h *heading.Heading, m mention) {
	r.passed = append(r.passed, m)
	isUnit, settled := r.options.Roles[m.field]
	if isUnit {
		m.titled = true
	} else if !settled {
		isUnit = h.Place != heading.InText && h.Place != heading.InFoot && h.Caption == "" && (!h.Trailing || !m.bare() || m.prominent) || m.level.Rank == lexicon.MeasureRank && h.Place != heading.InText
	}
	if isUnit {
		r.pending = append(r.pending, m)
	}
}

// isHeading rejects what only looks like a heading: a sentence, a page number, a line of a plan, a footnote.
func (r *Reader) isHeading(h *heading.Heading, m *mention) bool {
	bare := m.bare()
	if h.Titled && bare || bare && h.Trailing && r.isPageNumber(m) {
		return false
	}
	if m.name == "" {
		return !bare || h.Caption != "" || m.place == amongRows && len(m.code) > 2
	}
	words := strings.Count(m.name, " ") + 1
	if heading.IsProse(m.name) || heading.StartsLower(m.name) && !m.prominent && (m.place != amongRows || len(m.code) <= 2) && (words > 3 || bare) {
		return false
	}
	if m.level.Name != "" {
		return true
	}
	if strings.Count(m.name, ")") > strings.Count(m.name, "(") {
		return false // the end of a formula
	}
	if bare && len(m.code) == 1 && heading.StartsLower(m.name) && words > 2 || bare && r.title.Statement != budget.Investition && r.isLine(m) {
		return false
	}
	if h.Trailing && m.place == amongRows && (r.title.Statement != budget.Investition || len(m.code) <= shortestAccount) {
		return false
	}
	first, _, _ := strings.Cut(m.name, " ")
	t, isTitle := r.labels.of(m.name).title()
	return !r.cache.documents(m.name) && (!isTitle || t.Statement == budget.Other && !t.Report || t.Statement == budget.Investition && (len(m.code) > 3 || t.Vague)) &&
		!r.cache.sections(m.name) && !r.cache.sections(h.Caption) && strings.ContainsFunc(m.name, unicode.IsLetter) && r.cache.scales(first) == 0
}

// isPageNumber recognises the number at the end of a running head or foot: the words before it have a date, or stood
// before another number on the last page.
func (r *Reader) isPageNumber(m *mention) bool {
	last := r.trailing
	r.trailing = *m
	return last.page == m.page-1 && last.name == m.name && last.code != m.code || slices.ContainsFunc(strings.Fields(m.name), lexicon.IsDate)
}

// takeName names a heading that has only a level and a code after the line below it.
func (h *mention) takeName(line ledger.Line, at *pageState, prominent bool) {
	if h.name != "" || h.level.Name == "" || h.page != at.number || h.line != at.line-1 || heading.IsSentence(line.Tokens) {
		return
	}
	if name, captioned := heading.NameIn(line.Tokens); captioned || prominent && len(line.Phrases()) == 1 && !lexicon.IsSectionName(name) {
		h.name = name
	}
}

// isContentsEntry recognises a line of a table of contents by its dot leaders.
func isContentsEntry(line ledger.Line) bool {
	dots := 0
	for i := range line.Tokens {
		if text := line.Tokens[i].Text; text == "." {
			dots++
		} else if len(text) >= len("....") && (strings.Contains(text, "....") || strings.Contains(text, "……")) {
			return true
		}
	}
	return dots > 3
}

// isLine recognises a line of a plan that has no amounts, and so stands among the text.
func (r *Reader) isLine(h *mention) bool {
	if isRange(h.code) && r.labels.of(h.name).statutory() {
		return true // it lists its Kontengruppen
	}
	line, ok := lexicon.LineNumber(h.code)
	if first, _ := utf8.DecodeRuneInString(h.name); !ok || h.name == "" {
		return false
	} else if !unicode.IsLetter(first) && !unicode.IsDigit(first) {
		return true
	}
	text := r.labels.of(h.name)
	return table.EndsOpen(h.name) && (line[0] > '9' || !h.prominent || text.words().Sum) || text.in(budget.Ergebnis).Sum || text.in(budget.Finanz).Sum || strings.Count(h.name, ")") > strings.Count(h.name, "(") ||
		slices.ContainsFunc([]string{"(=", "(Saldo ", "(Summe ", "(Zeile"}, func(formula string) bool { return strings.Contains(h.name, formula) }) ||
		text.statutory() && (line[0] > '9' && len(line) <= len("S12") || !h.prominent && len(h.code) <= 2 && r.units.current != nil && r.units.current.level.Name != "" || r.follows(&row{line: line}) && !r.flow.open.closed())
}
