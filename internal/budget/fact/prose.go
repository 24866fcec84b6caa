package fact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"beleg/internal/budget/section"
)

// Proposal is what a model claims that a section says.
type Proposal struct {
	Statement string `json:"statement"`
	Quote     string `json:"quote"`
}

// leastQuote is the number of words below which a quotation could support anything.
const leastQuote = 4

var numbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:[.,]\d+)*`) })

// Accept makes a fact of a proposal if its quotation stands in the section word for word, whatever the
// line breaks, and has every number of the statement.
func Accept(s *section.Section, p Proposal) (Fact, bool) {
	words := strings.Fields(p.Quote)
	if len(words) < leastQuote || strings.TrimSpace(p.Statement) == "" {
		return Fact{}, false
	}
	quote := strings.Join(words, " ")
	text := strings.ReplaceAll(s.Text, "\n", " ")
	at := strings.Index(text, quote)
	if at < 0 {
		return Fact{}, false
	}
	// The numbers are taken from the section, so that a quotation cannot cut 150.000 down to 50.000.
	var quoted []string
	for _, n := range numbers().FindAllStringIndex(text, -1) {
		if n[0] < at+len(quote) && n[1] > at {
			if n[0] < at || n[1] > at+len(quote) {
				return Fact{}, false
			}
			quoted = append(quoted, text[n[0]:n[1]])
		}
	}
	for _, n := range numbers().FindAllString(p.Statement, -1) {
		if !slices.Contains(quoted, n) {
			return Fact{}, false
		}
	}
	place := s.PlaceAt(at)
	return Fact{Kind: Prose, Part: s.Part, Unit: s.Unit, UnitName: s.UnitName, Name: p.Statement, Quote: quote, Places: []Place{{place.Page, place.Box}}}, true
}
