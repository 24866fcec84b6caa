package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"beleg/internal/blob"
	"beleg/internal/register"
	"beleg/internal/store"
)

const databaseFile = "beleg.db"

// ErrNoData is a data folder that nothing has been stored in.
var ErrNoData = errors.New("nothing is stored there; start with 'beleg run FILE', or name another folder with --data")

// Data is an open data folder: the database and the blobs. One goroutine uses it at a time.
type Data struct {
	db    *store.Store
	blobs blob.Store
	now   func() time.Time
	// index is loaded on first use.
	index *register.Register
}

// Create opens a data folder, and makes it if it is not there.
func Create(ctx context.Context, folder string) (*Data, error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	db, err := store.Open(ctx, filepath.Join(folder, databaseFile))
	if err != nil {
		return nil, err
	}
	return &Data{db: db, blobs: blob.Folder(filepath.Join(folder, "blobs")), now: time.Now}, nil
}

// Open opens a data folder, or returns [ErrNoData]. A mistyped name thus does not look like an empty store.
func Open(ctx context.Context, folder string) (*Data, error) {
	if _, err := os.Stat(filepath.Join(folder, databaseFile)); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", folder, ErrNoData)
	}
	return Create(ctx, folder)
}

// Close closes the database.
func (d *Data) Close() error { return d.db.Close() }

// ImportRegister adds bodies to the register. Documents pick them up when they are run again.
func (d *Data) ImportRegister(ctx context.Context, bodies []register.Body) error {
	d.index = nil
	return d.db.Update(ctx, func(tx store.Tx) error { return tx.AddRegister(ctx, bodies) })
}

// Registered lists the register: all of it, or the bodies that a name or key may mean.
func (d *Data) Registered(ctx context.Context, text string) (bodies []register.Body, err error) {
	err = d.db.View(ctx, func(tx store.Tx) error {
		bodies, err = tx.Register(ctx)
		return err
	})
	if err != nil || text == "" {
		return bodies, err
	}
	body, err := register.New(bodies).Resolve(register.Query{Text: text})
	if ambiguous, ok := errors.AsType[*register.AmbiguousError](err); ok {
		return ambiguous.Candidates, nil
	}
	if err != nil {
		return nil, err
	}
	return []register.Body{body}, nil
}

func (d *Data) register(ctx context.Context) (*register.Register, error) {
	if d.index == nil {
		bodies, err := d.Registered(ctx, "")
		if err != nil {
			return nil, err
		}
		d.index = register.New(bodies)
	}
	return d.index, nil
}
