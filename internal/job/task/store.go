package task

import (
	"context"

	"beleg/internal/ext/store"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	AddJob(ctx context.Context, j store.Job) error
	EndJob(ctx context.Context, ticket int64) error
	Jobs(ctx context.Context, subject string) ([]store.Job, error)
	LockAndEndJob(ctx context.Context, job store.Job) (err error)
}

var _ Tx = store.Tx{}
