package meaning

import (
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
)

// Cache keeps what the lexicon says of a document's texts, which repeat on every page and in every pass.
// The readers that share one must have the same profile's labels, and take turns.
type Cache struct {
	labels     labels
	columns    memo[lexicon.Column]
	scales     memo[int64]
	statements memo[budget.Statement] // by the text above the labels
	ownerships memo[ownership]
	sides      memo[budget.Direction]
	// documents says whether a text names the whole document, and sections whether it names a part of a description.
	documents, sections memo[bool]
}

// NewCache starts an empty one.
func NewCache(given profile.Profile) *Cache {
	return &Cache{
		labels: newLabels(given.Labels), columns: newMemo(lexicon.ReadColumn), scales: newMemo(lexicon.Scale), statements: newMemo(lexicon.StubStatement),
		ownerships: newMemo(readOwnership), sides: newMemo(lexicon.KameralSide),
		documents: newMemo(namesDocument), sections: newMemo(lexicon.IsSectionName),
	}
}

func namesDocument(text string) bool {
	_, ok := lexicon.ReadDocumentTitle(text)
	return ok
}

// memo calls a function once for each text.
type memo[V any] func(text string) V

func newMemo[V any](read func(string) V) memo[V] {
	known := map[string]V{}
	return func(text string) V {
		v, ok := known[text]
		if !ok {
			text = strings.Clone(text) // A page's words share one string, which the key must not keep alive.
			v = read(text)
			known[text] = v
		}
		return v
	}
}
