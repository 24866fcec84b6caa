package meaning

import (
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
)

// label is a row's text with what the lexicon says of it. A document repeats a few hundred labels
// thousands of times, so each is analysed once, and only when asked.
type label struct {
	text     string
	analysis *lexicon.Label
	known    [3]bool
	concepts [3]lexicon.Definition
	// asTitle is nil until the text has been read as a title.
	asTitle *lexicon.Title
	isTitle bool
	// overrides are the profile's concepts, by folded label.
	overrides map[string]lexicon.Definition
}

type labels struct {
	byText    map[string]*label
	overrides map[string]lexicon.Definition
}

func newLabels(concepts map[string]string) labels {
	l := labels{byText: make(map[string]*label, 512), overrides: map[string]lexicon.Definition{}}
	for text, concept := range concepts {
		if d, ok := lexicon.Define(budget.Concept(concept)); ok {
			l.overrides[lexicon.ReadLabel(text).Folded] = d
		}
	}
	return l
}

func (l *labels) of(text string) *label {
	found := l.byText[text]
	if found == nil {
		// A page's words share one string, which the label must not keep alive.
		found = &label{text: strings.Clone(text), overrides: l.overrides}
		l.byText[found.text] = found
	}
	return found
}

// ofTokens is of for the tokens' joined text, which it makes only if it is new.
func (l *labels) ofTokens(tokens []ledger.Token) *label {
	text := ledger.AppendJoined(make([]byte, 0, 128), tokens)
	if found := l.byText[string(text)]; found != nil {
		return found
	}
	return l.of(string(text))
}

func (l *label) words() *lexicon.Label {
	if l.analysis == nil {
		l.analysis = lexicon.ReadLabel(l.text)
	}
	return l.analysis
}

func (l *label) title() (lexicon.Title, bool) {
	if l.asTitle == nil {
		l.asTitle = new(lexicon.Title)
		*l.asTitle, l.isTitle = lexicon.ReadTitle(l.text)
	}
	return *l.asTitle, l.isTitle
}

// in gives the label's concept in a statement.
func (l *label) in(statement budget.Statement) lexicon.Definition {
	var slot int
	switch statement {
	case budget.Ergebnis:
	case budget.Finanz, budget.Investition:
		slot = 1
	case budget.Verwaltung, budget.Vermoegen:
		slot = 2
	default:
		return lexicon.Definition{}
	}
	if !l.known[slot] {
		d, ok := l.overrides[l.words().Folded]
		if !ok {
			d = l.words().In(statement)
		}
		l.known[slot], l.concepts[slot] = true, d
	}
	return l.concepts[slot]
}

// statutory reports whether the label is a line of either doppik statement.
func (l *label) statutory() bool {
	return l.in(budget.Ergebnis).Concept != "" || l.in(budget.Finanz).Concept != ""
}
