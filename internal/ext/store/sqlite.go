package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// sqliteSettings make writers queue for up to ten minutes, and take their lock at the start, where
// waiting cannot deadlock. With a write-ahead log, NORMAL may lose the last commit but never harms the file.
// What is deleted is overwritten, so that a purge leaves no text behind.
const sqliteSettings = "_txlock=immediate&_pragma=busy_timeout(600000)&_pragma=journal_mode(WAL)" +
	"&_pragma=synchronous(NORMAL)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)"

// Open opens the database in a file, creating it and bringing its tables up to date as needed.
func Open(ctx context.Context, path string) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("open database: %w", err)
	}
	s, err := connectFile(absolute, sqliteSettings)
	if err != nil {
		return nil, fmt.Errorf("open database: %w", err)
	}

	const lockPoll = 10 * time.Millisecond
	lock := flock.New(absolute + ".lock")
	if _, err = lock.TryLockContext(ctx, lockPoll); err == nil {
		if err = createPrivate(absolute); err == nil {
			err = s.prepare(ctx)
		}
		err = errors.Join(err, lock.Close())
	}
	if failed, ok := errors.AsType[*sqlite.Error](err); ok && failed.Code() == sqlite3.SQLITE_IOERR_SHMSIZE {
		err = fmt.Errorf("%w, as when the disk is full", err)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open database %s: %w", path, err), s.Close())
	}
	return s, nil
}

func connectFile(absolute, settings string) (*Store, error) {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: settings}
	connector, err := sqlite.NewConnector(address.String())
	if err != nil {
		return nil, err
	}
	s := &Store{reader: sql.OpenDB(preparing{connector}), writer: sql.OpenDB(preparing{connector})}
	// The writers of one process wait for this connection in order, and not by SQLite's polling.
	s.writer.SetMaxOpenConns(1)
	// A new connection parses the schema, and its statements again.
	s.reader.SetMaxIdleConns(idleConnections)
	return s, nil
}

// createPrivate comes before SQLite, which would let all users read a new file. Its -wal and -shm files get the same mode.
// A file that is there is not opened, since closing it would drop this process's locks on it.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

// Corrupt reports whether an error says that the database's file is damaged.
func Corrupt(err error) bool {
	failed, ok := errors.AsType[*sqlite.Error](err)
	return ok && (failed.Code()&0xff == sqlite3.SQLITE_CORRUPT || failed.Code()&0xff == sqlite3.SQLITE_NOTADB)
}
