// Package store is the database: documents, values, the register, the queue and its records.
// It runs on an embedded SQLite file or on Postgres, with the same queries wherever the two agree.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/riverqueue/river"
)

//go:embed migrations queries
var files embed.FS

var (
	// ErrNotFound is a document, value or source that is not in the store.
	ErrNotFound = errors.New("not in the store")
	// ErrReadOnly is a change to a database from [OpenReadOnly].
	ErrReadOnly = errors.New("the database cannot be written to; to change it, restore it into another folder")
	// ErrEmpty is a database that beleg has never written to.
	ErrEmpty = errors.New("the database is empty")
)

// Store is an open database. Several goroutines and processes may use it at once.
type Store struct {
	// On Postgres both are the same pool.
	writer, reader *sql.DB
	postgres       bool
	readOnly       bool
	// scratch is the folder of a temporary copy, or empty.
	scratch string
	// inserter puts jobs into the queue and works none.
	inserter *river.Client[*sql.Tx]
	// notifiers has the *notifier of each queue that this process works. They are told of the jobs that it adds.
	notifiers sync.Map
}

// Tx is a transaction. All reading and writing happens in one.
type Tx struct {
	store *Store
	conn  *sql.Conn
	tx    *sql.Tx
	// queues collects those that got a job.
	queues map[string]bool
	// kept has the runs that were loaded or written, after [Tx.keepingValues].
	kept map[int64]*runValues
}

// Embedded reports whether the database is a file, so that all its users are on one machine.
func (s *Store) Embedded() bool { return !s.postgres }

// Close closes the database.
func (s *Store) Close() error {
	return errors.Join(s.reader.Close(), s.writer.Close(), os.RemoveAll(s.scratch))
}

// Update commits all that change does, or nothing if it fails. It calls change again if Postgres
// gave the transaction up to end a deadlock.
func (s *Store) Update(ctx context.Context, change func(Tx) error) error {
	if s.readOnly {
		return ErrReadOnly
	}
	for {
		if err := s.transact(ctx, s.writer, nil, change); !deadlocked(err) {
			return err
		}
	}
}

// View lets look see one state of the database, whatever is imported meanwhile.
func (s *Store) View(ctx context.Context, look func(Tx) error) error {
	options := &sql.TxOptions{ReadOnly: true}
	if s.postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	return s.transact(ctx, s.reader, options, look)
}

func (s *Store) transact(ctx context.Context, db *sql.DB, options *sql.TxOptions, work func(Tx) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer conn.Close()
	tx, err := conn.BeginTx(ctx, options)
	if err != nil {
		return fmt.Errorf("begin transaction: %w", err)
	}
	defer tx.Rollback() //nolint:errcheck // It does nothing after Commit, and otherwise work's error matters more.
	t := Tx{store: s, conn: conn, tx: tx, queues: map[string]bool{}}
	if s.postgres && options == nil {
		if err := t.exec(ctx, "boundIdleness"); err != nil {
			return err
		}
	}
	if err := work(t); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	for name := range t.queues {
		for b := range s.notifiers.Range {
			b.(*notifier).notify(name)
		}
	}
	return nil
}
