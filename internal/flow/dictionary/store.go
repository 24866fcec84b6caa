package dictionary

import (
	"context"

	"beleg/internal/budget/mapping"
	"beleg/internal/ext/store"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	Bodies(ctx context.Context) ([]store.Body, error)
	Dictionary(ctx context.Context, body store.Body) ([]mapping.Entry, error)
	DictionaryOwners(ctx context.Context) ([]store.Body, error)
	DropEntry(ctx context.Context, body store.Body, e mapping.Entry) error
	Parts(ctx context.Context, body store.Body) ([]store.Part, error)
	PutEntries(ctx context.Context, b store.Body, entries []mapping.Entry) error
	Units(ctx context.Context, run int64, body store.Body, entries []mapping.Entry) (store.Units, error)
}

var _ Tx = store.Tx{}
