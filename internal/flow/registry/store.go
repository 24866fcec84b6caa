package registry

import (
	"context"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	AddRegister(ctx context.Context, bodies []register.Body) error
	Bodies(ctx context.Context) ([]store.Body, error)
	BodiesNamed(ctx context.Context, text string, keys []string) ([]store.Body, error)
	Register(ctx context.Context) ([]register.Body, error)
	RegisterRevision(ctx context.Context) (int64, error)
}

var _ Tx = store.Tx{}
