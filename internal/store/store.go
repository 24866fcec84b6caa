// Package store keeps documents, import runs, values and the register in an embedded SQLite database.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

//go:embed migrations queries
var files embed.FS

// ErrNotFound is a document or value that is not in the store.
var ErrNotFound = errors.New("not in the store")

// Store is an open database. Several processes may have it open at once.
type Store struct{ db *sql.DB }

// Tx is a transaction. All reading and writing happens in one.
type Tx struct{ tx *sql.Tx }

// settings make writers queue for up to ten minutes, and take their lock at the start, where
// waiting cannot deadlock. With a write-ahead log, NORMAL may lose the last commit but never harms the file.
const settings = "_txlock=immediate&_pragma=busy_timeout(600000)&_pragma=journal_mode(WAL)" +
	"&_pragma=synchronous(NORMAL)&_pragma=foreign_keys(1)"

// Open opens the database in a file, creating it and bringing its tables up to date as needed.
func Open(ctx context.Context, path string) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("open database: %w", err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: settings}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, fmt.Errorf("open database: %w", err)
	}
	if err := migrate(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("open database %s: %w", path, err), db.Close())
	}
	return &Store{db}, nil
}

// migrate tries again after a lost race. goose has no lock on SQLite, so of two processes that
// find the same migration pending, one fails, and then finds it done.
func migrate(ctx context.Context, db *sql.DB) error {
	const attempts, pause = 20, 25 * time.Millisecond
	migrations, err := fs.Sub(files, "migrations/sqlite")
	if err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		if err = migrateOnce(ctx, db, migrations); !lostRace(err) || attempt == attempts {
			return err
		}
		time.Sleep(pause)
	}
}

func migrateOnce(ctx context.Context, db *sql.DB, migrations fs.FS) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err == nil && current > known {
		return errors.New("a newer beleg wrote it; update beleg")
	}
	return err
}

func lostRace(err error) bool {
	const primary = 0xff // the low byte of an extended result code
	failed, ok := errors.AsType[*sqlite.Error](err)
	return ok && (failed.Code()&primary == sqlite3.SQLITE_BUSY || failed.Code() == sqlite3.SQLITE_ERROR)
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Update commits all that change does, or nothing if it fails.
func (s *Store) Update(ctx context.Context, change func(Tx) error) error {
	return s.transact(ctx, nil, change)
}

// View lets look see one state of the database, whatever is imported meanwhile.
func (s *Store) View(ctx context.Context, look func(Tx) error) error {
	return s.transact(ctx, &sql.TxOptions{ReadOnly: true}, look)
}

func (s *Store) transact(ctx context.Context, options *sql.TxOptions, work func(Tx) error) error {
	tx, err := s.db.BeginTx(ctx, options)
	if err != nil {
		return fmt.Errorf("begin transaction: %w", err)
	}
	defer tx.Rollback() //nolint:errcheck // It does nothing after Commit, and otherwise work's error matters more.
	if err := work(Tx{tx}); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	return nil
}
