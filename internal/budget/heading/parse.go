package heading

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
)

// Span is a stretch of a line's tokens.
type Span struct{ From, To int }

// line is a line being parsed.
type line struct {
	Levels
	tokens []ledger.Token
	// titles are the stretches that name a table.
	titles []Span
}

// Parse finds all that a line says of units and measures. It does not judge whether that is meant for the next table.
func (l Levels) Parse(tokens []ledger.Token, titles []Span) []Heading {
	p := line{l, tokens, titles}
	var found []Heading
	next := 0
	for i := 0; i < len(tokens); i++ {
		if c := tokens[i].Text[0]; c >= 'a' && c <= 'z' || c >= '0' && c <= '9' {
			continue
		}
		h, end, ok := p.afterLevel(i, next)
		if !ok {
			continue
		}
		if h.Place == Opening && (len(found) > 0 || p.followsCaption(i)) {
			h.Place = Beside
		}
		// A box may have the unit without a level at its left, and its owner at the right.
		if len(found) == 0 && i > 0 && p.opens(i) && h.Code != "" && !h.Trailing {
			if own, ok := (&line{l, tokens[:i], titles}).withoutLevel(); ok && own.Name != "" && !isChapter(own.Code) {
				found, h.Place = append(found, own), Beside
			}
		}
		found, next, i = append(found, h), end, end-1
	}
	if !slices.ContainsFunc(found, func(h Heading) bool { return h.Code != "" && h.Place != InText }) {
		if h, ok := p.withoutLevel(); ok {
			return append(slices.DeleteFunc(found, func(o Heading) bool { return o.Code == "" }), h)
		}
	}
	return found
}

func isChapter(code string) bool {
	_, ok := lexicon.LineNumber(code)
	return ok && len(code) <= len("12.1") && (len(code) == 1 || strings.Contains(code, "."))
}

func (p *line) opens(i int) bool { return i == 0 || ledger.Apart(&p.tokens[i-1], &p.tokens[i]) }

func (p *line) phraseStart(i int) int {
	for !p.opens(i) {
		i--
	}
	return i
}

func (p *line) phraseEnd(i int) int {
	for i++; i < len(p.tokens) && !p.opens(i); i++ {
	}
	return i
}

func (p *line) inTitle(i int) bool {
	return slices.ContainsFunc(p.titles, func(s Span) bool { return s.From <= i && i < s.To })
}

func isSeparator(t *ledger.Token) bool {
	return t.Kind == ledger.Dash || len(t.Text) <= len("•") && strings.Trim(t.Text, ":/>•·»›") == ""
}

// followsCaption recognises the level in "Verantwortlich  Fachbereich 10", which is the caption's value.
func (p *line) followsCaption(i int) bool {
	return i > 0 && lexicon.IsOwnerCaption(ledger.Join(p.tokens[p.phraseStart(i-1):i]))
}

// afterLevel reads a heading whose level is the token at i. The tokens before free belong to an earlier one.
func (p *line) afterLevel(i, free int) (h Heading, end int, ok bool) {
	word := p.tokens[i].Text
	if h.Level, h.Code = p.Read(strings.TrimPrefix(word, "(")); h.Level.Name == "" {
		return h, 0, false
	}
	for end = i + 1; h.Code == "" && end < len(p.tokens); end++ {
		t := &p.tokens[end]
		// In "Organisationseinheit: Dezernat I" the second word is the level.
		if inner, glued := p.Read(t.Text); inner.Name != "" && (glued != "" || p.hasCodeAt(end+1) || !p.opens(end)) {
			h.Level, h.Code = inner, glued
		} else if folded := lexicon.Fold(t.Text); folded != "" && folded != "nr" && folded != "nummer" {
			break
		}
	}
	if h.Code == "" {
		h.Code, end = codeAt(p.tokens, end, true)
	}
	start := max(p.phraseStart(i), free)
	named := word[0] == '(' || i > start && strings.HasSuffix(p.tokens[i-1].Text, ",")
	h.Place, h.Titled, h.Closes = p.placeOf(start, i, named), i > 0 && p.inTitle(i-1), i > start && lexicon.ClosesUnit(p.tokens[i-1].Text)
	if h.Code == "" {
		if h.Place == InText || p.inTitle(i) && !p.opens(i) {
			return h, 0, false
		}
		return p.codeAfterName(h, i, end)
	}
	h.Box = p.tokens[i].Union(p.tokens[end-1].Box)
	if named && i > start {
		h.Name, h.Trailing = p.nameBefore(start, i), true
	} else if h.Name, end = p.nameAt(end); h.Name == "" && i > 0 && p.opens(i) && end == len(p.tokens) && p.phraseStart(i-1) == free && !p.inTitle(i-1) {
		h.Name, h.Trailing = p.nameBefore(free, i), true // the name at the left, and the code at the right
	}
	return h, end, !IsYears(h.Code) || h.Name != ""
}

func (p *line) hasCodeAt(i int) bool {
	code, _ := codeAt(p.tokens, i, true)
	return code != ""
}

// placeOf judges a level by the words before it in its phrase.
func (p *line) placeOf(start, i int, named bool) Place {
	if i == start || p.inTitle(i-1) {
		return Opening
	}
	before := &p.tokens[i-1]
	_, isNumber := lexicon.LineNumber(before.Text)
	switch {
	case IsSentence(p.tokens[start:i]):
	case i > 1 && p.inTitle(i-2) && slices.Contains([]string{"im", "des", "für", "zum", "der"}, before.Text):
		return Opening
	case named, isSeparator(before), IsYears(before.Text), i == start+1 && (isNumber || isRoman(strings.TrimSuffix(before.Text, ".")) || lexicon.PrecedesLevel(before.Text)):
		return Opening
	case strings.HasSuffix(before.Text, ":"):
		return Beside
	}
	return InText
}

// nameAt reads the name after a code. It ends with its phrase, or where a title or another heading starts.
func (p *line) nameAt(i int) (name string, end int) {
	for i < len(p.tokens) && (isSeparator(&p.tokens[i]) || isNameCaption(p.tokens[i].Text) && i+1 < len(p.tokens)) {
		i++
	}
	if i == len(p.tokens) || p.startsHeading(i) || p.opens(i) && (strings.HasSuffix(p.tokens[p.phraseEnd(i)-1].Text, ":") || lexicon.IsOwnerCaption(p.tokens[i].Text) && p.phraseEnd(i) == i+1) {
		return "", i
	}
	end = i + 1
	for end < len(p.tokens) && !p.opens(end) && (!p.startsHeading(end) || !isSeparator(&p.tokens[end-1]) && !strings.HasSuffix(p.tokens[end-1].Text, ",") && p.tokens[end].Text[0] != '(') {
		end++
	}
	return nameOf(p.tokens[i:end]), end
}

// startsHeading reports whether a title, or a level with its code, starts at a token.
func (p *line) startsHeading(i int) bool {
	if slices.ContainsFunc(p.titles, func(s Span) bool { return s.From == i }) {
		return true
	}
	level, glued := p.Read(strings.TrimPrefix(p.tokens[i].Text, "("))
	return level.Name != "" && (glued != "" || i+1 < len(p.tokens) && (lexicon.IsCode(trimCode(p.tokens[i+1].Text)) || isLettered(trimCode(p.tokens[i+1].Text))))
}

func (p *line) nameBefore(from, to int) string {
	for from < to && (p.inTitle(from) && from < p.titleWords(from) || isSeparator(&p.tokens[from])) {
		from++
	}
	return nameOf(p.tokens[from:to])
}

// titleWords gives the end of the title itself, within a stretch that goes on with a name.
func (p *line) titleWords(i int) int { return p.phraseStart(i) + 1 }

// codeAfterName reads "Produkt: Rat Nr. 11101" or "Produkt  Rat  11.1.01". With no code it gives the level and the name alone.
func (p *line) codeAfterName(h Heading, level, from int) (Heading, int, bool) {
	h.Box = p.tokens[level].Box
	if from < len(p.tokens) && p.opens(from) && p.phraseEnd(from) == from+1 && p.Has(p.tokens[from].Text) && !strings.HasSuffix(p.tokens[level].Text, ":") {
		return h, from, p.opens(level) // levels side by side
	}
	name, end := p.nameAt(from)
	if name == "" {
		return h, end, p.opens(level) && (from == len(p.tokens) || p.opens(from))
	}
	// The code may be a phrase of its own, or follow a caption such as "Produkt-Nr.:".
	tail := end
	for n := 0; n < 2 && tail < len(p.tokens) && (n == 0 || lexicon.IsCodeCaption(p.tokens[tail-1].Text)); n++ {
		if code, after := codeAt(p.tokens, tail, true); code != "" && !IsYears(code) && (after == len(p.tokens) || p.opens(after)) {
			h.Code, h.Name, h.Trailing, h.Box = code, name, true, h.Box.Union(p.tokens[after-1].Box)
			return h, after, true
		}
		tail++
	}
	code, at := trailingCode(p.tokens[:end], true)
	if code != "" && at > from && !IsSentence(p.tokens[from:at]) && !StartsLower(name) {
		if numbered := lexicon.IsCodeCaption(p.tokens[at-1].Text); numbered || isSetOff(p.tokens, at, code) {
			h.Code, h.Trailing, h.Box = code, true, h.Box.Union(p.tokens[end-1].Box)
			if numbered {
				at--
			}
			h.Name, _ = (&line{p.Levels, p.tokens[:at], nil}).nameAt(from)
			return h, end, h.Name != ""
		}
	}
	h.Name = name
	return h, end, p.opens(level) && (strings.HasSuffix(p.tokens[level].Text, ":") || p.opens(from))
}

// isSetOff tells a code that ends a name from a number in it: by brackets, a dash, or the points of a long code.
func isSetOff(tokens []ledger.Token, at int, code string) bool {
	dotted := tokens[at].Kind == ledger.Word && strings.Contains(code, ".") && len(code) > len("2.1") && len(lexicon.YearsIn(code)) == 0
	return dotted || strings.ContainsAny(tokens[at].Text[:1], "([") || isSeparator(&tokens[at-1])
}

// withoutLevel reads a code that no known word vouches for: after a title, at the start of the line,
// after an unknown caption, or at the end.
func (p *line) withoutLevel() (Heading, bool) {
	for i := range p.tokens {
		afterTitle := i > 0 && p.inTitle(i-1)
		if i > 3 && !afterTitle {
			continue
		}
		code, end := codeAt(p.tokens, i, false)
		if code == "" || IsYears(code) {
			continue
		}
		captioned := i > 0 && !afterTitle && p.isCaption(i)
		if i > 0 && !afterTitle && !captioned && (i > 1 || lexicon.Fold(p.tokens[0].Text) != "" && !lexicon.PrecedesLevel(p.tokens[0].Text)) {
			continue
		}
		h := Heading{Code: code, Box: p.tokens[i].Union(p.tokens[end-1].Box)}
		// The code must follow the title's own words closely: "Übersicht nach § 3" has none.
		h.Titled = afterTitle && (p.opens(i) || i-p.phraseStart(i) <= 3 || len(p.tokens[p.phraseStart(i)].Text) <= 2)
		if afterTitle && (!h.Titled || p.tokens[i].Text[0] == '(') {
			continue
		}
		if captioned && !lexicon.PrecedesLevel(p.tokens[0].Text) {
			h.Caption = lexicon.Fold(ledger.Join(p.tokens[:i]))
		}
		if h.Name, end = p.nameAt(end); end == len(p.tokens)-1 && p.tokens[end].Kind == ledger.Figure && !h.Titled {
			return h, false // a line of a table of contents
		}
		if h.Name != "" || !captioned || strings.HasSuffix(p.tokens[i-1].Text, ":") {
			return h, true
		}
	}
	code, at := trailingCode(p.tokens, false)
	if code == "" || !p.opens(at) && !isSetOff(p.tokens, at, code) || p.opens(at) && p.tokens[at].Marked() || IsSentence(p.tokens) {
		return Heading{}, false
	}
	h := Heading{Code: code, Name: p.nameBefore(p.phraseStart(at-1), at), Trailing: true, Titled: p.inTitle(0) && !p.opens(at), Box: p.tokens[at].Box}
	return h, h.Name != "" && !StartsLower(h.Name) && !strings.Contains(h.Name, "§") && (p.tokens[at].Text[0] == '[' || p.tokens[at].Text[0] == '(' && len(code) > len("2026") || !slices.ContainsFunc(strings.Fields(h.Name), lexicon.IsCode))
}

// isCaption reports whether the first tokens of the line are the name of a field.
func (p *line) isCaption(n int) bool {
	first, _ := utf8.DecodeRuneInString(p.tokens[0].Text)
	return unicode.IsUpper(first) && len(p.tokens[0].Text) > 1 && (n == 1 || strings.HasSuffix(p.tokens[n-1].Text, ":") || lexicon.IsCodeCaption(p.tokens[n-1].Text)) &&
		!strings.ContainsAny(ledger.Join(p.tokens[:n]), "0123456789§")
}

// nameOf gives a unit's name without what stands around it.
func nameOf(tokens []ledger.Token) string {
	for len(tokens) > 0 && isSeparator(&tokens[len(tokens)-1]) {
		tokens = tokens[:len(tokens)-1]
	}
	if len(tokens) == 0 {
		return ""
	}
	name := strings.TrimRight(strings.TrimSuffix(ledger.Join(tokens), "(Fortsetzung)"), " ,")
	for _, quotes := range [][2]string{{"„", "“"}, {`"`, `"`}} {
		inner, opens := strings.CutPrefix(name, quotes[0])
		if inner, closes := strings.CutSuffix(inner, quotes[1]); opens && closes && !strings.Contains(inner, quotes[1]) {
			return inner
		}
	}
	return name
}

// NameIn gives the name in a line such as "Bezeichnung: Rat", and reports whether it has that caption.
func NameIn(tokens []ledger.Token) (name string, captioned bool) {
	if len(tokens) > 1 && isNameCaption(tokens[0].Text) {
		return nameOf(tokens[1:]), true
	}
	return nameOf(tokens), false
}

func isNameCaption(word string) bool {
	return slices.Contains([]string{"Bezeichnung", "Produktbezeichnung", "Produktname", "Name"}, strings.TrimSuffix(word, ":"))
}

// IsSentence tells prose from a heading by its share of words in lower case.
func IsSentence(phrase []ledger.Token) bool {
	return isProse(len(phrase), func(i int) string { return phrase[i].Text })
}

// IsProse is IsSentence for a text.
func IsProse(text string) bool {
	words := strings.Fields(text)
	return len(words) > 0 && isProse(len(words), func(i int) string { return words[i] })
}

func isProse(n int, word func(int) string) bool {
	lower := 0
	for i := range n {
		if w := word(i); len(w) > len("und") && StartsLower(w) {
			lower++
		}
	}
	last := word(n - 1)
	return lower > 3 || (lower > 0 && len(last) > 6 && strings.HasSuffix(last, ".") && StartsLower(last))
}

// StartsLower reports whether a text starts with a small letter.
func StartsLower(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(r)
}

// Below reads a line that stands under levels without codes, as in a grid. It gives found back if no code stands there.
func (l Levels) Below(levels []Heading, tokens []ledger.Token, found []Heading) []Heading {
	p := line{Levels: l, tokens: tokens}
	var below []Heading
	for i := 0; i < len(tokens); i = p.phraseEnd(i) {
		phrase := tokens[i].Union(tokens[p.phraseEnd(i)-1].Box)
		at := slices.IndexFunc(levels, func(h Heading) bool { return h.Box.X0 < phrase.X1 && h.Box.X1 > phrase.X0 })
		if at < 0 {
			continue
		}
		h := Heading{Level: levels[at].Level, Place: Opening, Box: phrase}
		if h.Code, h.Name = p.cellAt(i, levels[at+1:]); h.Code != "" && !IsYears(h.Code) {
			below = append(below, h)
		}
	}
	if len(below) == 0 || slices.ContainsFunc(found, func(h Heading) bool { return h.Level.Name != "" }) {
		return found
	}
	return below
}

// cellAt reads a code and a name in either order, up to where the next level stands.
func (p *line) cellAt(i int, next []Heading) (code, name string) {
	end := p.phraseEnd(i)
	if end < len(p.tokens) && (len(next) == 0 || p.tokens[p.phraseEnd(end)-1].X1 < next[0].Box.X0) {
		end = p.phraseEnd(end)
	}
	cell := line{Levels: p.Levels, tokens: p.tokens[i:end]}
	if code, after := codeAt(cell.tokens, 0, true); code != "" {
		if !cell.hasCodeAt(after) {
			name, _ = cell.nameAt(after)
		}
		return code, name
	}
	if IsSentence(cell.tokens) {
		return "", ""
	}
	code, at := trailingCode(cell.tokens, true)
	return code, nameOf(cell.tokens[:at])
}
