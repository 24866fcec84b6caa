// Package registry says which body a name or key means, by the built-in register and what has been added to it.
package registry

import (
	"context"
	"fmt"
	"sync"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/job/storage"
)

// Data is the register of one database. It is safe for concurrent use.
type Data struct {
	db store.DB[Tx]
	// index is the register as of revision. It is loaded on first use.
	mu       sync.Mutex
	index    *register.Register
	revision int64
}

// New works on a storage.
func New(s *storage.Storage) *Data { return &Data{db: store.Narrow[Tx](s.Store())} }

// Import adds bodies to the register. Stored documents pick them up when a driver next starts.
func (d *Data) Import(ctx context.Context, bodies []register.Body) error {
	return d.db.Update(ctx, func(tx Tx) error { return tx.AddRegister(ctx, bodies) })
}

// Registered lists the register: all of it, or the bodies that a name or key may mean.
func (d *Data) Registered(ctx context.Context, text string) ([]register.Body, error) {
	index, err := store.Get(ctx, d.db, func(tx Tx) (*register.Register, error) { return d.Register(ctx, tx) })
	if err != nil {
		return nil, err
	}
	return index.Search(text)
}

// Register returns the register as it is now, which another process may have changed.
func (d *Data) Register(ctx context.Context, tx Tx) (*register.Register, error) {
	revision, err := tx.RegisterRevision(ctx)
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.index == nil || d.revision != revision {
		bodies, err := tx.Register(ctx)
		if err != nil {
			return nil, err
		}
		d.index, d.revision = register.New(bodies), revision
	}
	return d.index, nil
}

// State changes whenever a name may come to mean another body.
func State(ctx context.Context, tx Tx) (string, error) {
	revision, err := tx.RegisterRevision(ctx)
	return fmt.Sprint(register.BuiltinVersion, " ", revision), err
}
