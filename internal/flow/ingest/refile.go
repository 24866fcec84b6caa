package ingest

import (
	"context"
	"slices"

	"beleg/internal/ext/store"
	"beleg/internal/flow/registry"
)

// Refile has the owners of stored documents looked up again once the register has changed: where a body is not in it,
// and where a source has had a say.
func (d *Driver) Refile(ctx context.Context) error {
	var state string
	documents, err := store.Get(ctx, d.data.db, func(tx Tx) (documents []string, err error) {
		if state, err = registry.State(ctx, tx); err != nil {
			return nil, err
		}
		if applied, err := tx.RegisterApplied(ctx); err != nil || applied == state {
			state = ""
			return nil, err
		}
		return d.data.misfiled(ctx, tx)
	})
	for i := 0; err == nil && i < len(documents); i++ {
		err = d.data.db.Update(ctx, func(tx Tx) error { return d.data.replan(ctx, tx, documents[i]) })
	}
	if err != nil || state == "" {
		return err
	}
	return d.data.db.Update(ctx, func(tx Tx) error { return tx.SetRegisterApplied(ctx, state) })
}

func (d *Data) misfiled(ctx context.Context, tx Tx) (documents []string, _ error) {
	filed, err := tx.AllFiled(ctx)
	if err != nil || len(filed) == 0 {
		return nil, err
	}
	index, err := d.registry.Register(ctx, tx)
	if err != nil {
		return nil, err
	}
	for _, f := range filed {
		w, err := SettingsOf(store.Document{Request: f.Request})
		if err != nil {
			return nil, err
		}
		if _, known := index.Find(f.Body.ARS); !known || w.Listed != "" {
			documents = append(documents, f.Document)
		}
	}
	return slices.Compact(documents), nil
}
