package storage

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

const (
	// enrolmentAge is how long a process trusts that its database is still enrolled. A person may have removed it by mistake.
	enrolmentAge = time.Minute
	// unknownDatabase stands for whoever has filled a store without enrolling.
	unknownDatabase = "an unknown database, whose PDFs were there before any database enrolled"
)

// enrollingBlobs names its database in the store before it writes, so that no other database removes what this one needs.
type enrollingBlobs struct {
	blob.Store
	storage *Storage

	mu       sync.Mutex
	enrolled time.Time
}

func (b *enrollingBlobs) Put(ctx context.Context, category blob.Category, content []byte) (blob.Digest, error) {
	if err := b.storage.Enrol(ctx); err != nil {
		return "", err
	}
	return b.Store.Put(ctx, category, content)
}

func (b *enrollingBlobs) PutFile(ctx context.Context, category blob.Category, path string) (blob.Digest, error) {
	if err := b.storage.Enrol(ctx); err != nil {
		return "", err
	}
	return b.Store.PutFile(ctx, category, path)
}

// Enrol names the database in its blob store. Each write of a blob does that too.
func (s *Storage) Enrol(ctx context.Context) error {
	b := s.blobs
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Since(b.enrolled) < enrolmentAge {
		return nil
	}
	name, err := s.databaseName(ctx)
	if err != nil {
		return err
	}
	if err = b.Check(ctx, blob.Databases, blob.Sum(name)); blob.IsLost(err) {
		err = s.enrolAs(ctx, name)
	}
	if err == nil {
		b.enrolled = time.Now()
	}
	return err
}

func (s *Storage) enrolAs(ctx context.Context, name []byte) error {
	unknown, err := s.hasUnknownDatabase(ctx)
	if errors.Is(err, blob.ErrRefused) { // Who may write need not be allowed to list.
		err = nil
	}
	if unknown {
		_, err = s.blobs.Store.Put(ctx, blob.Databases, []byte(unknownDatabase))
	}
	if err == nil {
		_, err = s.blobs.Store.Put(ctx, blob.Databases, name)
	}
	return err
}

// databaseName has the path of a SQLite file, which tells it from its copies. One that has its blobs beside it needs none,
// so that the folder can be moved.
func (s *Storage) databaseName(ctx context.Context) ([]byte, error) {
	name, err := store.Get(ctx, s.db, func(tx store.Tx) (string, error) { return tx.Identity(ctx) })
	if err != nil || !s.db.Embedded() {
		return []byte(name), err
	}
	place := resolved(s.folder)
	if blobs, local := s.BlobFolder(); local && resolved(string(blobs)) == filepath.Join(place, "blobs") {
		place = "the folder above the blobs"
	}
	return []byte(name + ", in " + place), nil
}

// resolved makes a path absolute, and follows the links in as much of it as is there.
func resolved(path string) string {
	path, _ = filepath.Abs(path) // The database has been opened from the same working directory.
	there := string(blob.Folder(path).Nearest())
	if target, err := filepath.EvalSymlinks(there); err == nil {
		return filepath.Join(target, strings.TrimPrefix(path, there))
	}
	return path
}

// hasUnknownDatabase reports whether nobody is enrolled in the store, though it has PDFs that this database does not know.
func (s *Storage) hasUnknownDatabase(ctx context.Context) (bool, error) {
	// Listed first, so that none is of a database that enrols meanwhile.
	pdfs, err := blob.List(ctx, s.blobs, blob.Raw)
	if err != nil || len(pdfs) == 0 {
		return false, err
	}
	if enrolled, err := blob.List(ctx, s.blobs, blob.Databases); err != nil || len(enrolled) > 0 {
		return false, err
	}
	known, err := store.Get(ctx, s.db, func(tx store.Tx) (map[string]bool, error) { return tx.Mentions(ctx) })
	return err == nil && slices.ContainsFunc(pdfs, func(pdf blob.Item) bool { return !known[string(pdf.Digest)] }), err
}

// CheckBlobsUnshared returns an error that names the other databases in the blob store, if there are any.
func (s *Storage) CheckBlobsUnshared(ctx context.Context) error {
	own, err := s.databaseName(ctx)
	if err != nil {
		return err
	}
	unknown, err := s.hasUnknownDatabase(ctx)
	if unknown { // It gets a file that a person can delete.
		err = s.enrolAs(ctx, own)
	}
	if err != nil {
		return err
	}
	enrolled, err := blob.List(ctx, s.blobs, blob.Databases)
	var others []string
	for _, item := range enrolled {
		if item.Digest != blob.Sum(own) {
			name, unread := s.blobs.Get(ctx, blob.Databases, item.Digest)
			key, _ := blob.KeyOf(blob.Databases, item.Digest) // It has been listed under it.
			if others = append(others, fmt.Sprintf("%s (%s)", name, key)); !blob.IsLost(unread) {
				err = errors.Join(err, unread)
			}
		}
	}
	if err != nil || len(others) == 0 {
		return err
	}
	return fmt.Errorf("nothing was removed, because another database may need the blobs in %s: %s. "+
		"If you meant that one, name it with --database or --data; if it is gone for good, delete its file there", s.blobs, strings.Join(others, "; "))
}

// HandBlobsTo strikes the database off its store's list, if its successor is on it.
func (s *Storage) HandBlobsTo(ctx context.Context, successor *Storage) error {
	own, err := s.databaseName(ctx)
	next, unnamed := successor.databaseName(ctx)
	if err = errors.Join(err, unnamed); err != nil {
		return err
	}
	if err := s.blobs.Check(ctx, blob.Databases, blob.Sum(next)); blob.IsLost(err) {
		return nil
	} else if err != nil {
		return err
	}
	s.blobs.mu.Lock()
	defer s.blobs.mu.Unlock()
	s.blobs.enrolled = time.Time{}
	return s.blobs.Remove(ctx, blob.Databases, blob.Sum(own))
}
