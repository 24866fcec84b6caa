package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"beleg/internal/budget/register"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

const databaseFile = "beleg.db"

// ErrNoData is a data folder or database that nothing has been stored in.
var ErrNoData = errors.New("nothing is stored there; start with 'beleg run FILE', or name another place with --data or --database")

// Location says where things are kept.
type Location struct {
	// Folder holds this machine's files, and whatever the other two do not place elsewhere.
	Folder string
	// Database is the URL of a Postgres database, and Blobs one that [blob.Open] takes.
	Database, Blobs string
}

// Data is the open database with its blobs. It is safe for concurrent use.
type Data struct {
	folder string
	db     *store.Store
	blobs  *enrollingBlobs
	now    func() time.Time
	stages []*stage
	// readers is set by Use.
	readers atomic.Pointer[func() readers]

	// index is the register as of revision. It is loaded on first use.
	indexMu  sync.Mutex
	index    *register.Register
	revision int64
}

// Create opens a location, and makes its folder and tables if they are not there.
func Create(ctx context.Context, at Location) (*Data, error) { return open(ctx, at, toCreate) }

// Open opens a location, or returns [ErrNoData]. A mistyped name thus does not look like an empty store.
// A folder that cannot be written to is opened as by [OpenReadOnly].
func Open(ctx context.Context, at Location) (*Data, error) { return open(ctx, at, toUse) }

// OpenReadOnly opens a data folder, such as a backup, and leaves it as it is.
func OpenReadOnly(ctx context.Context, at Location) (*Data, error) { return open(ctx, at, toRead) }

// purpose is what a location is opened for.
type purpose int

const (
	toRead purpose = iota
	toUse
	toCreate
)

func open(ctx context.Context, at Location, why purpose) (_ *Data, err error) {
	d := &Data{folder: at.Folder, now: time.Now, stages: chain()}
	d.blobs = &enrollingBlobs{Store: blob.Folder(filepath.Join(at.Folder, "blobs")), data: d}
	if at.Blobs != "" {
		if d.blobs.Store, err = blob.Open(at.Blobs); err != nil {
			return nil, err
		}
	}
	if d.db, err = openDatabase(ctx, at, why); err != nil {
		return nil, err
	}
	if why != toRead {
		d.makePrivate()
	}
	return d, nil
}

func openDatabase(ctx context.Context, at Location, why purpose) (*store.Store, error) {
	if at.Database != "" {
		db, err := store.Connect(ctx, at.Database, why == toCreate)
		if errors.Is(err, store.ErrEmpty) {
			return nil, fmt.Errorf("the database: %w", ErrNoData)
		}
		return db, err
	}
	path := filepath.Join(at.Folder, databaseFile)
	if _, err := os.Stat(path); why != toCreate && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", at.Folder, ErrNoData)
	}
	if why == toRead {
		return store.OpenReadOnly(ctx, path)
	}
	// The folders above it may hold files for others.
	if err := cmp.Or(os.MkdirAll(filepath.Dir(filepath.Dir(path)), 0o777), os.MkdirAll(at.Folder, 0o700)); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	db, err := store.Open(ctx, path)
	if why == toUse && store.Unwritable(err) {
		return store.OpenReadOnly(ctx, path)
	}
	return db, err
}

// Close closes the database.
func (d *Data) Close() error { return d.db.Close() }

// Store is the database, for the flows that build on the pipeline.
func (d *Data) Store() *store.Store { return d.db }

// Blobs is the place of files and artifacts.
func (d *Data) Blobs() blob.Store { return d.blobs }

// BlobFolder is the place of the blobs, if that is a folder.
func (d *Data) BlobFolder() (blob.Folder, bool) {
	folder, local := d.blobs.Store.(blob.Folder)
	return folder, local
}

// Folder holds this machine's files.
func (d *Data) Folder() string { return d.folder }

// LiveNodes lists the ids of the nodes that are at work.
func (d *Data) LiveNodes(ctx context.Context) ([]string, error) {
	return view(ctx, d, func(tx store.Tx) (ids []string, _ error) {
		now, err := tx.Now(ctx)
		if err != nil {
			return nil, err
		}
		nodes, err := tx.Nodes(ctx)
		for _, n := range nodes {
			if d.alive(n, now, true) {
				ids = append(ids, n.ID)
			}
		}
		return ids, err
	})
}

// view returns what look finds in one state of the database.
func view[T any](ctx context.Context, d *Data, look func(store.Tx) (T, error)) (found T, err error) {
	err = d.db.View(ctx, func(tx store.Tx) (err error) {
		found, err = look(tx)
		return err
	})
	return found, err
}
