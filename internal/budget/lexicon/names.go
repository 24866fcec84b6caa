package lexicon

import (
	_ "embed"
	"strings"
	"sync"

	"beleg/internal/budget"
)

//go:embed names.tsv
var nameTable string

// Name is what people call a concept.
type Name struct{ German, English string }

var names = sync.OnceValue(func() map[budget.Concept]Name {
	all := map[budget.Concept]Name{}
	for line := range strings.Lines(nameTable) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		all[budget.Concept(fields[0])] = Name{fields[1], fields[2]}
	}
	return all
})

// NameOf is zero for what is no concept.
func NameOf(concept budget.Concept) Name { return names()[concept] }

// ConceptNamed finds a concept by its code or one of its names, however umlauts and blanks are typed. It is empty if there is none.
func ConceptNamed(text string) budget.Concept {
	if _, known := Define(budget.Concept(text)); known {
		return budget.Concept(text)
	}
	text = Fold(text)
	for _, d := range Definitions() {
		if name := NameOf(d.Concept); text != "" && (text == Fold(string(d.Concept)) || text == Fold(name.German) || text == Fold(name.English)) {
			return d.Concept
		}
	}
	return ""
}
