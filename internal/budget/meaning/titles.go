package meaning

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
)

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

// readTitle takes a phrase for the title of what follows, if it is one. After a code it may as well be a unit's name.
func (r *Reader) readTitle(phrase []ledger.Token, where place, prominent, afterCode bool) bool {
	spaced := ledger.JoinedLength(phrase) < 3*len(phrase)
	if heading.IsSentence(phrase) || (len(phrase) > 4 && !spaced && !prominent && !r.page.atTop() && where != inHeader && !hasCode(phrase)) {
		return false
	}
	// The name of a unit that follows the title says nothing of the table.
	own, rest := phrase, []ledger.Token(nil)
	if at := slices.IndexFunc(phrase[1:], func(t ledger.Token) bool { return len(t.Text) > 1 && heading.IsCode(t.Text) }); at >= 0 && !spaced {
		own, rest = phrase[:at+1], phrase[at+2:]
	}
	words := r.labels.ofTokens(own)
	text := words.text
	t, ok := words.title()
	if !ok || where == inHeader && lexicon.NamesRows(ledger.Join(phrase)) {
		return false
	}
	if t.Statement == budget.Finanz && len(rest) > 0 {
		rest = slices.DeleteFunc(slices.Clone(rest), func(t ledger.Token) bool { return t.Kind == ledger.Dash })
		if more, _ := r.labels.ofTokens(rest).title(); more.Statement == budget.Investition && !more.Vague {
			t = more
		}
	}
	if afterCode && t.Vague || (heading.StartsLower(text) && !strings.HasPrefix(text, "noch")) {
		return false
	}
	if where == amongRows && (t.Statement == budget.Other || words.in(budget.Finanz).Concept != "") {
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
		if now.Statement == "" || (was.Statement == budget.Investition && now.Statement == budget.Finanz && (where == inHeader || lexicon.NamesRows(text))) {
			now.Statement = was.Statement
		}
		if now.Extent == lexicon.Unspecified {
			now.Extent = was.Extent
		}
	}
	opensPlan := t.Statement != budget.Other && !r.page.wordy && (r.page.atTop() || where == inHeader || slices.ContainsFunc(r.pending, func(h mention) bool { return h.top && h.page == now.page && !h.bare() }))
	if (opensPlan || t.Extent == lexicon.Partial) && (!was.Report || was.page != now.page) {
		now.report = false
	}
	r.title, r.flow.inNotes = now, false
	return true
}

// readTitles reads the titles in a line, and gives the stretches that they take.
func (r *Reader) readTitles(line ledger.Line, where place, prominent bool) (titles []heading.Span) {
	at := 0
	for _, phrase := range line.Phrases() {
		for len(phrase) > 0 {
			own := phrase[:r.titleStart(phrase, where)]
			if r.readTitle(own, where, prominent, at > 0 && hasCode(line.Tokens[max(0, at-2):at])) {
				end := slices.IndexFunc(own[1:], func(t ledger.Token) bool {
					return len(own[0].Text) > 1 && heading.IsCode(strings.Trim(t.Text, "()[]:,-")) || r.levels.Has(strings.TrimPrefix(t.Text, "("))
				})
				if end < 0 {
					end = len(own) - 1
				}
				titles = append(titles, heading.Span{From: at, To: at + end + 1})
			}
			at, phrase = at+len(own), phrase[len(own):]
		}
	}
	return titles
}

// titleStart finds where a plan's title follows other words, as in "11.1.01 Gemeindeorgane - Teilergebnisplan".
func (r *Reader) titleStart(phrase []ledger.Token, where place) int {
	for i := 3; i < len(phrase) && where != amongRows; i++ {
		if phrase[i-1].Kind != ledger.Dash {
			continue
		}
		t, ok := r.labels.ofTokens(phrase[i:]).title()
		if _, opens := r.labels.ofTokens(phrase[:i]).title(); ok && !opens && t.Statement != budget.Other {
			return i
		}
	}
	return len(phrase)
}

func hasCode(phrase []ledger.Token) bool {
	return slices.ContainsFunc(phrase, func(t ledger.Token) bool { return heading.IsCode(t.Text) })
}
