package lexicon

import "testing"

func TestEachConceptIsFoundByItsNames(t *testing.T) {
	for _, d := range Definitions() {
		name := NameOf(d.Concept)
		if name.German == "" || name.English == "" || ConceptNamed(name.English) != d.Concept || NameOf(ConceptNamed(name.German)).German != name.German {
			t.Errorf("%s is called %+v", d.Concept, name)
		}
	}
	for _, concept := range AnnexConcepts() {
		if NameOf(concept) == (Name{}) {
			t.Errorf("%s has no name", concept)
		}
	}
}
