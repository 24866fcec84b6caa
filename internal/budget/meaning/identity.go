package meaning

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/lazy"
	"beleg/internal/paper/page"
)

// tally counts weighted votes, and remembers the weightiest quotation for each choice.
type tally[T comparable] struct {
	choices []choice[T]
}

type choice[T comparable] struct {
	value        T
	votes, quote int
	evidence     budget.Evidence
}

func (b *tally[T]) vote(value T, weight, page int, text string) {
	at := slices.IndexFunc(b.choices, func(c choice[T]) bool { return c.value == value })
	if at < 0 {
		at, b.choices = len(b.choices), append(b.choices, choice[T]{value: value})
	}
	c := &b.choices[at]
	if c.votes += weight; weight > c.quote {
		c.quote, c.evidence = weight, budget.Evidence{Page: page, Text: text}
	}
}

// sameAs gives the earlier choice that value is another spelling of, or else value.
func (b *tally[T]) sameAs(value T, same func(a, b T) bool) T {
	if at := slices.IndexFunc(b.choices, func(c choice[T]) bool { return same(c.value, value) }); at >= 0 {
		return b.choices[at].value
	}
	return value
}

// winner gives the choice with the most votes, the earliest among equals, and adds its quotation to the identity.
func (b *tally[T]) winner(field string, identity *budget.Identity) (T, bool) {
	var best choice[T]
	for _, c := range b.choices {
		if c.votes > best.votes {
			best = c
		}
	}
	if best.votes > 0 {
		best.evidence.For = field
		identity.Evidence = append(identity.Evidence, best.evidence)
	}
	return best.value, best.votes > 0
}

// witnesses gathers what the cover, the Satzung and the running heads say of the document.
type witnesses struct {
	cover     int // the first page with text
	coverText []string
	bodies    tally[string]
	mentioned tally[string] // bodies in the running text whose bare name is on the cover
	titles    tally[lexicon.DocumentTitle]
	years     tally[budget.Years]
	states    tally[budget.State]
	lands     tally[string]
	volume    budget.Volume
	postcodes []string
	kreise    []string
	previous  string // the line before, in the Satzung
}

// The weights of the places that speak of the document. Running heads count on the first pages only,
// so that a long annex cannot outvote the cover.
const (
	coverWeight   = 40
	satzungWeight = 8
	headWeight    = 1
	headPages     = 30
	headLines     = 3
)

func (w *witnesses) seePage(p *page.Page) {
	if w.cover == 0 && len(p.Words) > 0 {
		w.cover = p.Number
	}
	for i := range p.Words {
		if word := &p.Words[i]; word.Direction == page.Slanted && p.Number <= headPages && lexicon.Fold(word.Text) == "entwurf" {
			w.states.vote(budget.Draft, coverWeight, p.Number, word.Text)
		}
		if p.Number == w.cover && len(p.Words) <= coverLines*proseWords {
			w.coverText = append(w.coverText, bareWord(p.Words[i].Text))
		}
	}
}

func bareWord(word string) string { return strings.Trim(word, `.,;:„“”"»«`) }

// seeMention looks for the type of a municipality that the cover names without one, as in "Kämmerei Musterau".
func (w *witnesses) seeMention(line ledger.Line, number int) {
	onCover := func(word string) bool { return slices.Contains(w.coverText, word) }
	for i := 1; i < len(line.Tokens); i++ {
		if name := line.Tokens[i].Text; heading.StartsLower(name) || !onCover(bareWord(name)) {
			continue
		}
		words := []string{bareWord(line.Tokens[i-1].Text)}
		for _, t := range line.Tokens[i:] {
			if !onCover(bareWord(t.Text)) {
				break
			}
			words = append(words, bareWord(t.Text))
		}
		if body, ok := lexicon.ReadBody(words); ok && strings.HasPrefix(body, words[0]) && words[0] != "Amt" {
			w.mentioned.vote(w.mentioned.sameAs(body, sameBody), 1, number, line.Text())
		}
	}
}

// body gives the municipality. Mentions count only if they recur and agree, since a town and its Kreis may share a name.
func (w *witnesses) body(id *budget.Identity) string {
	if body, ok := w.bodies.winner("body", id); ok {
		return body
	}
	most, all := 0, 0
	for _, c := range w.mentioned.choices {
		most, all = max(most, c.votes), all+c.votes
	}
	if most < fewestMentions || most*100 < all*agreeingShare {
		return ""
	}
	body, _ := w.mentioned.winner("body", id)
	return body
}

const (
	// fewestMentions separates a document's owner from two words that happen to follow each other.
	fewestMentions = 2
	// agreeingShare, in percent of the mentions, separates the owner from one of two namesakes.
	agreeingShare = 75
)

var (
	postcode = lazy.Regexp(`\b(\d{5}) \p{Lu}`)
	decision = lazy.Regexp(`\b(am|vom) \d{1,2}\. ?(\d{1,2}\.|\p{Lu}\p{Ll}+ )\d{4}.{0,120}(beschlossen|beschließt)|Beschluss (de[rs] \S+ )?vom \d{1,2}\.`)
)

func (w *witnesses) seeLine(line ledger.Line, at *pageState, inSatzung bool) {
	if len(w.bodies.choices) == 0 {
		w.seeMention(line, at.number)
	}
	var weight int
	switch {
	case at.number == w.cover && at.sparse && len(line.Tokens) < proseWords:
		weight = coverWeight
	case inSatzung && at.number <= headPages:
		weight = satzungWeight
	case at.line <= headLines && at.number <= headPages && len(line.Tokens) <= 2*proseWords:
		weight = headWeight
	default:
		return
	}
	inSatzung = weight == satzungWeight
	for _, phrase := range line.Phrases() {
		text := ledger.Join(phrase)
		if body, ok := lexicon.ReadBody(strings.Fields(text)); ok {
			w.seeBody(body, weight, at.number, text)
		}
		if title, ok := lexicon.ReadDocumentTitle(text); ok && (!heading.IsSentence(phrase) || inSatzung) && (!inSatzung || title.Kind != budget.Plan) {
			w.titles.vote(title, weight, at.number, text)
		}
		if !inSatzung && strings.Contains(lexicon.Fold(text), "entwurf") && !heading.IsSentence(phrase) {
			w.states.vote(budget.Draft, weight+satzungWeight, at.number, text)
		}
	}
	text := line.Text()
	w.seeYears(text, weight, at.number)
	if weight == headWeight {
		return
	}
	if weight == coverWeight && w.volume.Number == 0 {
		w.volume = lexicon.ReadVolume(text)
	}
	if land := lexicon.ReadLand(text); land != "" {
		w.lands.vote(land, weight, at.number, text)
	}
	if found := postcode().FindStringSubmatch(text); found != nil && !slices.Contains(w.postcodes, found[1]) {
		w.postcodes = append(w.postcodes, found[1])
	}
	if sentence := w.previous + " " + text; strings.Contains(text, "eschl") && decision().MatchString(sentence) {
		w.states.vote(budget.Adopted, satzungWeight, at.number, strings.TrimSpace(sentence))
	}
	w.previous = text
}

func (w *witnesses) seeBody(body string, weight, number int, text string) {
	kind, name, _ := strings.Cut(body, " ")
	if strings.HasSuffix(strings.ToLower(kind), "kreis") {
		if !slices.Contains(w.kreise, name) {
			w.kreise = append(w.kreise, name)
		}
		weight = (weight + 1) / 2 // a Gemeinde names its Kreis too
	}
	if kind == "Amt" {
		weight = (weight + 1) / 2
	}
	w.bodies.vote(w.bodies.sameAs(body, sameBody), weight, number, text)
}

func (w *witnesses) seeYears(text string, weight, number int) {
	var years []int
	for word := range strings.FieldsSeq(text) {
		if strings.Count(word, ".") < 2 { // a date says when, not for which year
			years = append(years, lexicon.YearsIn(word)...)
		}
	}
	_, isTitle := lexicon.ReadDocumentTitle(text)
	alone := weight == coverWeight && len(text) <= len("für die Jahre 2025 und 2026") && !strings.Contains(text, "Stand")
	if len(years) == 0 || (!isTitle && !alone && !strings.Contains(text, "aushaltsjahr")) {
		return
	}
	span := budget.Years{First: years[0], Last: years[0]}
	if len(years) > 1 && years[1] == years[0]+1 {
		span.Last = years[1]
	}
	w.years.vote(span, weight, number, text)
}

// identify weighs the witnesses against the plans' own headers.
func (w *witnesses) identify(drafts []*draft, options Options) budget.Identity {
	id := budget.Identity{Volume: w.volume, Postcodes: w.postcodes, Kreise: w.kreise, Evidence: []budget.Evidence{}}
	id.Body = w.body(&id)
	id.Land, _ = w.lands.winner("land", &id)
	title, titled := w.titles.winner("edition", &id)
	state, _ := w.states.winner("state", &id)
	id.Scope = cmp.Or(title.Scope, budget.Core)
	id.Edition = budget.Edition{Kind: title.Kind, Number: title.Number, State: cmp.Or(state, budget.Unknown)}

	header := commonestLayout(drafts)
	if kind := header.editionKind(); !titled || (title.Kind == budget.Plan && kind == budget.Nachtrag) {
		id.Edition.Kind = kind
		if kind == budget.Nachtrag {
			id.Edition.Number = 1
		}
	}
	if options.Edition != "" {
		id.Edition, _ = id.Edition.Override(options.Edition) // validated by New
	}
	w.years.choices = slices.DeleteFunc(w.years.choices, func(c choice[budget.Years]) bool {
		return !header.allows(c.value) && (c.votes < coverWeight || !slices.ContainsFunc(drafts, func(d *draft) bool {
			return d.statement != budget.Other && d.part.index == 0 && d.layout.years(id.Edition.Kind) == c.value
		}))
	})
	var stated bool
	if id.Years, stated = w.years.winner("years", &id); !stated {
		id.Years = header.years(id.Edition.Kind)
	}
	if given := options.Profile.Years; len(given) > 0 {
		id.Years = budget.Years{First: given[0], Last: given[len(given)-1]}
	}
	return id
}

// commonestLayout is the header that most plan tables have. It is empty if there are none.
func commonestLayout(drafts []*draft) *layout {
	best, count := &layout{}, map[*layout]int{}
	for _, d := range drafts {
		if d.statement != budget.Other {
			if count[d.layout]++; count[d.layout] > count[best] {
				best = d.layout
			}
		}
	}
	return best
}

// latest gives the last year of the columns that have one of the phases.
func (l *layout) latest(phases ...budget.Phase) (year int, found bool) {
	for _, c := range l.columns {
		if slices.Contains(phases, c.words.Phase) {
			year, found = max(year, c.words.Year), true
		}
	}
	return year, found
}

func (l *layout) editionKind() budget.EditionKind {
	actual, hasActual := l.latest(budget.Actual)
	planned, _ := l.latest(budget.Budget, budget.Adjusted)
	_, compares := l.latest(budget.Variance, budget.Adjusted)
	if _, amends := l.latest(budget.Previous); amends {
		return budget.Nachtrag
	}
	if hasActual && actual >= planned && (actual != 0 || compares) {
		return budget.Jahresabschluss
	}
	return budget.Plan
}

// allows reports whether a header can be that of a document for these years.
func (l *layout) allows(years budget.Years) bool {
	dated := slices.ContainsFunc(l.columns, func(c *column) bool { return c.words.Year != 0 && !c.words.Forecast && c.words.Phase != budget.Actual })
	return !dated || slices.ContainsFunc(l.columns, func(c *column) bool { return c.words.Year == years.First || c.words.Year == years.Last })
}

// years infers the budget years from a header alone. A plan shows the result of two years before, and three years beyond.
func (l *layout) years(kind budget.EditionKind) budget.Years {
	actual, _ := l.latest(budget.Actual)
	amended, _ := l.latest(budget.Previous, budget.Change)
	var ansatz []int
	for _, c := range l.columns {
		if c.words.Phase == budget.Budget && c.words.Year != 0 && !c.words.Forecast {
			ansatz = append(ansatz, c.words.Year)
		}
	}
	slices.Sort(ansatz)
	first := 0
	switch {
	case kind == budget.Jahresabschluss:
		first = actual
	case kind == budget.Nachtrag && amended != 0:
		first = amended
	case actual != 0:
		first = actual + 2
	case len(ansatz) > 0:
		first = ansatz[min(1, len(ansatz)-1)]
	}
	if n := len(ansatz); kind == budget.Plan && n == 3 && ansatz[n-1] == first+1 {
		return budget.Years{First: first, Last: first + 1}
	}
	return budget.Years{First: first, Last: first}
}

// seeFoot counts a running foot as a running head.
func (w *witnesses) seeFoot(line ledger.Line, number int) {
	w.seeLine(line, &pageState{number: number}, false)
	// A cover's foot names the publisher, who need not be the owner but is in the same Land.
	if number != w.cover {
		return
	}
	if land := lexicon.ReadLand(line.Text()); land != "" {
		w.lands.vote(land, headWeight, number, line.Text())
	}
}
