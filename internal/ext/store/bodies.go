package store

import (
	"context"
	"strings"

	"beleg/internal/budget/lexicon"
)

// Body is the owner of values.
type Body struct {
	// Key is the same for all documents of the body, and for no other's.
	Key  string
	Name string
	// AGS and ARS are empty where they are unknown, and a Verband has no AGS.
	AGS, ARS string
}

func (b *Body) fields() []any { return []any{&b.Key, &b.Name, &b.AGS, &b.ARS} }

// FoldedNames gives its name with and without the first word, the title: "Stadt Musterhausen" and "Musterhausen".
func (b Body) FoldedNames() (whole, untitled string) {
	_, untitled, _ = strings.Cut(b.Name, " ")
	return lexicon.Fold(b.Name), lexicon.Fold(untitled)
}

// Bodies lists the bodies that have current values, by name.
func (t Tx) Bodies(ctx context.Context) ([]Body, error) { return all(ctx, t, "bodies", (*Body).fields) }

// BodiesNamed lists those of [Tx.Bodies] that have a text as their key, AGS, Regionalschlüssel or folded name, or one of further keys.
func (t Tx) BodiesNamed(ctx context.Context, text string, keys []string) ([]Body, error) {
	return all(ctx, t, "bodiesNamed", (*Body).fields, text, lexicon.Fold(text), asJSON(new(append([]string{text}, keys...))))
}

// describeBody notes what a body is found by, and gives its id.
func (t Tx) describeBody(ctx context.Context, body Body, hasValues bool) (int64, error) {
	whole, untitled := body.FoldedNames()
	return one[int64](ctx, t, "describeBody", body.Key, hasValues, whole, untitled)
}
