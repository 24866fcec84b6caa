package registry

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
)

// ChooseAll finds the bodies that names or keys mean, or lists all that have values.
func (d *Data) ChooseAll(ctx context.Context, tx Tx, names []string) ([]store.Body, error) {
	if len(names) == 0 {
		return tx.Bodies(ctx)
	}
	var bodies []store.Body
	for _, name := range names {
		name = strings.TrimSpace(name)
		candidates, err := d.candidates(ctx, tx, name)
		if err != nil {
			return nil, err
		}
		chosen, err := d.Choose(ctx, candidates, name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(bodies, chosen[0]) { // One that is named twice would count twice.
			bodies = append(bodies, chosen[0])
		}
	}
	return bodies, nil
}

// candidates lists the few bodies with values among which [Data.Choose] finds the same as among all.
func (d *Data) candidates(ctx context.Context, tx Tx, text string) ([]store.Body, error) {
	bodies, err := tx.BodiesNamed(ctx, text, nil)
	if err != nil || slices.ContainsFunc(bodies, func(b store.Body) bool { return b.Key == text }) {
		return bodies, err
	}
	index, err := d.Register(ctx, tx)
	if err != nil {
		return nil, err
	}
	var keys []string
	for _, meant := range index.Meanings(register.Query{Text: text}) {
		keys = append(keys, StoredBody(meant).Key)
	}
	if closest, err := index.Resolve(register.Query{Text: text}); err == nil {
		keys = append(keys, StoredBody(closest).Key)
	}
	return tx.BodiesNamed(ctx, text, keys)
}

// NameOrKey folds a name, and leaves a key as it is.
func NameOrKey(text string) string {
	if isKey(text) {
		return text
	}
	return lexicon.Fold(text)
}

// Choose finds the one body with values that a name or key means.
func (d *Data) Choose(ctx context.Context, bodies []store.Body, text string) ([]store.Body, error) {
	if i := slices.IndexFunc(bodies, func(b store.Body) bool { return b.Key == text }); i >= 0 {
		return bodies[i : i+1], nil
	}
	index, err := store.Get(ctx, d.db, func(tx Tx) (*register.Register, error) { return d.Register(ctx, tx) })
	if err != nil {
		return nil, err
	}
	// Only the stored ones compete, so "Buchholz" is enough where just one of that name has values.
	meant := index.Meanings(register.Query{Text: text})
	if closest, err := index.Resolve(register.Query{Text: text}); err == nil && slices.Contains(bodies, StoredBody(closest)) {
		meant = []register.Body{closest}
	}
	bodies = slices.DeleteFunc(bodies, func(b store.Body) bool {
		inRegister := slices.ContainsFunc(meant, func(m register.Body) bool { return StoredBody(m).Key == b.Key })
		return !inRegister && text != b.AGS && text != b.ARS && !bearsName(b, text)
	})
	if exact := slices.DeleteFunc(slices.Clone(bodies), func(b store.Body) bool { return b.Name != text }); len(exact) == 1 {
		return exact, nil
	}
	switch len(bodies) {
	case 0:
		return nil, noValues(text)
	case 1:
		return bodies, nil
	}
	return nil, &AmbiguousError{text, bodies}
}

// noValues is a name that no stored body bears.
type noValues string

func (e noValues) Error() string { return fmt.Sprintf("no values of %q are stored", string(e)) }

// Is lets a page of that name count as not found.
func (noValues) Is(target error) bool { return target == store.ErrNotFound }

// AmbiguousError is a name that several stored bodies bear.
type AmbiguousError struct {
	Text   string
	Bodies []store.Body
}

func (e *AmbiguousError) Error() string {
	names := make([]string, len(e.Bodies))
	for i, b := range e.Bodies {
		names[i] = strings.TrimSpace(b.Name + " " + b.ARS)
	}
	return fmt.Sprintf("%q is ambiguous, give a key or the whole name: %s", e.Text, strings.Join(names, "; "))
}

func bearsName(body store.Body, text string) bool {
	whole, untitled := body.FoldedNames()
	folded := lexicon.Fold(text)
	return folded != "" && (whole == folded || untitled == folded)
}
