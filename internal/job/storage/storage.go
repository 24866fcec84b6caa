// Package storage opens the three places where everything is kept: the database, the blobs and this machine's folder.
package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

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

// Storage is the open database with its blobs. It is safe for concurrent use.
type Storage struct {
	folder string
	db     *store.Store
	blobs  *enrollingBlobs
	// Clock is what [Storage.Now] asks. Only tests replace it.
	Clock func() time.Time
}

// Create opens a location, and makes its folder and tables if they are not there.
func Create(ctx context.Context, at Location) (*Storage, error) { return open(ctx, at, toCreate) }

// Open opens a location, or returns [ErrNoData]. A mistyped name thus does not look like an empty store.
// A folder that cannot be written to is opened as by [OpenReadOnly].
func Open(ctx context.Context, at Location) (*Storage, error) { return open(ctx, at, toUse) }

// OpenReadOnly opens a data folder, such as a backup, and leaves it as it is.
func OpenReadOnly(ctx context.Context, at Location) (*Storage, error) { return open(ctx, at, toRead) }

// purpose is what a location is opened for.
type purpose int

const (
	toRead purpose = iota
	toUse
	toCreate
)

func open(ctx context.Context, at Location, why purpose) (_ *Storage, err error) {
	s := &Storage{folder: at.Folder, Clock: time.Now}
	s.blobs = &enrollingBlobs{Store: blob.Folder(filepath.Join(at.Folder, "blobs")), storage: s}
	if at.Blobs != "" {
		if s.blobs.Store, err = blob.Open(at.Blobs); err != nil {
			return nil, err
		}
	}
	if s.db, err = openDatabase(ctx, at, why); err != nil {
		return nil, err
	}
	if why != toRead {
		s.makePrivate()
	}
	return s, nil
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
func (s *Storage) Close() error { return s.db.Close() }

// Store is the database.
func (s *Storage) Store() *store.Store { return s.db }

// Blobs is the place of files and artifacts.
func (s *Storage) Blobs() blob.Store { return s.blobs }

// BlobFolder is the place of the blobs, if that is a folder.
func (s *Storage) BlobFolder() (blob.Folder, bool) {
	folder, local := s.blobs.Store.(blob.Folder)
	return folder, local
}

// Folder holds this machine's files.
func (s *Storage) Folder() string { return s.folder }

// Now is this machine's time.
func (s *Storage) Now() time.Time { return s.Clock() }

// NodeFolder holds a node's lock and its downloads in progress.
func (s *Storage) NodeFolder(id string) string {
	return filepath.Join(s.folder, "nodes", filepath.Base(id))
}
