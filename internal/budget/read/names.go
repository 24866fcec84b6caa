package read

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/table"
)

// nameOf gives a unit's name without the caption before it and the quotes around it.
func nameOf(tokens []table.Token) string {
	if len(tokens) > 1 && isNameCaption(tokens[0].Text) {
		tokens = tokens[1:]
	}
	name := strings.TrimSpace(strings.TrimSuffix(table.Join(tokens), "(Fortsetzung)"))
	for _, quotes := range [][2]string{{"„", "“"}, {`"`, `"`}} {
		inner, opens := strings.CutPrefix(name, quotes[0])
		if inner, closes := strings.CutSuffix(inner, quotes[1]); opens && closes && !strings.Contains(inner, quotes[1]) {
			return inner
		}
	}
	return name
}

func isNameCaption(word string) bool {
	return slices.Contains([]string{"Bezeichnung", "Produktbezeichnung", "Produktname", "Name"}, strings.TrimSuffix(word, ":"))
}

// withTitleApart makes two phrases of "11.1.01 Gemeindeorgane - Teilergebnisplan".
func (r *Reader) withTitleApart(phrases [][]table.Token) [][]table.Token {
	last := phrases[len(phrases)-1]
	n := len(last)
	if n < 4 || last[n-2].Kind != table.Dash {
		return phrases
	}
	if t, ok := r.labels.of(last[n-1].Text).title(); !ok || t.Statement != budget.Ergebnis && t.Statement != budget.Finanz {
		return phrases
	}
	return append(slices.Clone(phrases[:len(phrases)-1]), last[:n-2], last[n-1:])
}

// readCodeAfterName reads a line that ends in the code: "Rat (Produkt 11.1.01)", "Produkt: Rat Nr. 11101" or "Rat (11.1.01)".
func (r *Reader) readCodeAfterName(tokens []table.Token, prominent, titled bool) (heading, bool) {
	n := len(tokens) - 1
	h := heading{code: strings.Trim(tokens[n].Text, "()"), prominent: prominent}
	if n == 0 || n > proseWords || len(h.code) < 2 || !isCodeAndNoYear(h.code) || strings.HasSuffix(h.code, ".") || isSentence(tokens) {
		return h, false
	}
	name, bracketed := tokens[:n], strings.HasSuffix(tokens[n].Text, ")")
	if titled {
		name = name[1:]
	}
	if len(name) == 0 {
		return h, false
	}
	before := name[len(name)-1].Text
	// Other numbers may be a page's, a version, a month or an amount.
	dotted := tokens[n].Kind == table.Word && strings.Contains(h.code, ".") && len(h.code) > len("2.1") && len(lexicon.YearsIn(h.code)) == 0
	if level, _ := r.units.level(strings.TrimPrefix(before, "(")); level.Name != "" && bracketed && before[0] == '(' && prominent {
		h.level, name = level, name[:len(name)-1]
	} else if level, glued := r.units.level(name[0].Text); level.Name != "" && glued == "" && (dotted || bracketed || before == "Nr.") {
		if h.level, name = level, name[1:]; before == "Nr." {
			name = name[:len(name)-1]
		}
	} else if isMeasure := r.title.Statement == budget.Investition && bracketed && len(h.code) > shortestAccount && tokens[n].Kind == table.Word; !prominent || !dotted && !isMeasure {
		return h, false
	}
	h.name, h.titled = nameOf(name), titled && r.title.Extent == lexicon.Partial
	return h, len(name) > 0 && !startsLower(h.name) && !strings.Contains(h.name, "§") && !hasCode(name) && isName(&h, name, nil)
}

// takeName names a heading that has only a level and a code after the line below it.
func (h *heading) takeName(line table.Line, at *pageState, prominent bool) {
	if h.name != "" || h.level.Name == "" || h.page != at.number || h.line != at.line-1 || isSentence(line.Tokens) {
		return
	}
	if len(line.Tokens) > 1 && isNameCaption(line.Tokens[0].Text) || prominent && len(line.Phrases()) == 1 && !lexicon.IsSectionName(line.Text()) {
		h.name = nameOf(line.Tokens)
	}
}
