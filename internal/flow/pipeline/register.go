package pipeline

import (
	"context"
	"fmt"
	"slices"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
)

// ImportRegister adds bodies to the register. Stored documents pick them up when a driver next starts.
func (d *Data) ImportRegister(ctx context.Context, bodies []register.Body) error {
	return d.db.Update(ctx, func(tx store.Tx) error { return tx.AddRegister(ctx, bodies) })
}

// Registered lists the register: all of it, or the bodies that a name or key may mean.
func (d *Data) Registered(ctx context.Context, text string) ([]register.Body, error) {
	index, err := view(ctx, d, func(tx store.Tx) (*register.Register, error) { return d.Register(ctx, tx) })
	if err != nil {
		return nil, err
	}
	return index.Search(text)
}

// Register returns the register as it is now, which another process may have changed.
func (d *Data) Register(ctx context.Context, tx store.Tx) (*register.Register, error) {
	revision, err := tx.RegisterRevision(ctx)
	if err != nil {
		return nil, err
	}
	d.indexMu.Lock()
	defer d.indexMu.Unlock()
	if d.index == nil || d.revision != revision {
		bodies, err := tx.Register(ctx)
		if err != nil {
			return nil, err
		}
		d.index, d.revision = register.New(bodies), revision
	}
	return d.index, nil
}

// registerState changes whenever a name may come to mean another body.
func registerState(ctx context.Context, tx store.Tx) (string, error) {
	revision, err := tx.RegisterRevision(ctx)
	return fmt.Sprint(register.BuiltinVersion, " ", revision), err
}

// refile has the owners of stored documents looked up again once the register has changed: where a body is not in it,
// and where a source has had a say.
func (d *Driver) refile(ctx context.Context) error {
	var state string
	documents, err := view(ctx, d.data, func(tx store.Tx) (documents []string, err error) {
		if state, err = registerState(ctx, tx); err != nil {
			return nil, err
		}
		if applied, err := tx.RegisterApplied(ctx); err != nil || applied == state {
			state = ""
			return nil, err
		}
		return d.data.misfiled(ctx, tx)
	})
	for i := 0; err == nil && i < len(documents); i++ {
		err = d.data.db.Update(ctx, func(tx store.Tx) error { return d.data.rejoin(ctx, tx, documents[i]) })
	}
	if err != nil || state == "" {
		return err
	}
	return d.data.db.Update(ctx, func(tx store.Tx) error { return tx.SetRegisterApplied(ctx, state) })
}

func (d *Data) misfiled(ctx context.Context, tx store.Tx) (documents []string, _ error) {
	filed, err := tx.AllFiled(ctx)
	if err != nil || len(filed) == 0 {
		return nil, err
	}
	index, err := d.Register(ctx, tx)
	if err != nil {
		return nil, err
	}
	for _, f := range filed {
		w, err := wishOf(store.Document{Request: f.Request})
		if err != nil {
			return nil, err
		}
		if _, known := index.Find(f.Body.ARS); !known || w.Listed != "" {
			documents = append(documents, f.Document)
		}
	}
	return slices.Compact(documents), nil
}
