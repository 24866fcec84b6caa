package cases

import (
	"context"

	"beleg/internal/budget/mapping"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	ingest.Tx
	AddAttempt(ctx context.Context, a store.Attempt) error
	Gold(ctx context.Context) ([]store.Gold, error)
	KnownFamily(ctx context.Context, fingerprint string) (string, error)
	PutEntries(ctx context.Context, b store.Body, entries []mapping.Entry) error
}

var _ Tx = store.Tx{}
