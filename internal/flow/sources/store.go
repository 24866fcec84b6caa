package sources

import (
	"context"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	ingest.Tx
	DropSource(ctx context.Context, id int64) error
	LockSource(ctx context.Context, id int64) error
	QueuedSources(ctx context.Context) (map[int64]bool, error)
	Skipped(ctx context.Context, source int64) ([]store.SkippedLink, error)
	Sources(ctx context.Context) ([]store.Source, error)
}

var _ Tx = store.Tx{}
