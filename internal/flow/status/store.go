package status

import (
	"context"

	"beleg/internal/ext/store"
	"beleg/internal/flow/release"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	release.Tx
	Coverage(ctx context.Context) ([]store.Covered, error)
	HeldJobs(ctx context.Context) ([]store.Job, error)
	Incompletes(ctx context.Context) ([]store.Incomplete, error)
	Journal(ctx context.Context, last int) ([]store.Entry, error)
	PartlyReadDocuments(ctx context.Context) ([]store.PartlyReadDocument, error)
	RetryingSubjects(ctx context.Context) ([]store.Retrying, error)
	SourceOwners(ctx context.Context) ([]store.SourceOwner, error)
	TextTotals(ctx context.Context) (store.TextTotals, error)
	Throughputs(ctx context.Context, since store.Time) ([]store.Throughput, error)
}

var _ Tx = store.Tx{}
