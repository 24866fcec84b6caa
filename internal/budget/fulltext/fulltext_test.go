package fulltext_test

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget/fulltext"
)

func TestWordForms(t *testing.T) {
	for _, c := range []struct {
		query, text string
		want        bool
	}{
		{"Feuerwehren", "Ortsfeuerwehr", true}, {"feuerwehr", "des Feuerwehrgerätehauses", true}, {"Gerätehäuser", "Geraetehaus", true},
		{"Bäder", "Freibad", true}, {"STRASSE", "Straßen", true}, {"Bu\u0308cherei", "Stadtbücherei", true}, {"Museum", "Museen", true},
		{"Entwurf", "Bauentwurf", true}, {"die neue Schule", "neuen Grundschulen", true}, {"1.552.000", "auf 1.552.000 EUR", true},
		{"Schule", "Schulden", false}, {"552", "1.552.000", false}, {"neue Schule", "alte Schule", false},
	} {
		q, err := fulltext.Parse(c.query)
		terms := fulltext.Terms(c.text)
		found := !slices.ContainsFunc(q.Stems, func(stem string) bool {
			return !slices.ContainsFunc(terms, func(term string) bool { return strings.HasPrefix(term, stem) })
		})
		if err != nil || found != c.want {
			t.Errorf("%q in %q: %v, %v", c.query, c.text, found, err)
		}
	}
}

func TestExcerpt(t *testing.T) {
	q, _ := fulltext.Parse("Feuerwehren")
	text := "Eins zwei drei vier fünf sechs\nOrtsfeuerwehr sieben acht neun zehn elf"
	if got, at := q.Excerpt(text, 24); got != "… fünf sechs Ortsfeuerwehr …" || !strings.HasPrefix(text[at:], "Orts") {
		t.Errorf("got %q at %d", got, at)
	}
}
