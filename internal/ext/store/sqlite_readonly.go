package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// logSuffix names a database's write-ahead log.
const logSuffix = "-wal"

// Unwritable reports whether [Open] has failed because it may not write to the file or its folder.
func Unwritable(err error) bool {
	if failed, ok := errors.AsType[*sqlite.Error](err); ok {
		return failed.Code()&0xff == sqlite3.SQLITE_READONLY || failed.Code()&0xff == sqlite3.SQLITE_CANTOPEN
	}
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

// OpenReadOnly opens the database in a file without changing it. If its tables are out of date, or its log
// cannot be read in place, it reads a temporary copy.
func OpenReadOnly(ctx context.Context, path string) (*Store, error) {
	s, err := openInPlace(ctx, path)
	if err != nil {
		if s, err = openCopy(ctx, path); err != nil {
			return nil, fmt.Errorf("read a copy of %s: %w", path, err)
		}
	}
	s.readOnly = true
	return s, nil
}

func openInPlace(ctx context.Context, path string) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Without a log nobody has the file open. SQLite would make one even to read, unless told that nothing changes.
	settings := "mode=ro&immutable=1"
	if _, err := os.Stat(path + logSuffix); !errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(path + "-shm"); err != nil {
			return nil, err
		}
		settings = "mode=ro&_pragma=busy_timeout(600000)"
	}
	s, err := connectFile(absolute, settings)
	if err != nil {
		return nil, err
	}
	var found Inspection
	if err = found.fill(ctx, s.reader, fileHasVersions); err == nil && found.Schema != found.Latest {
		err = fmt.Errorf("it has schema %d", found.Schema)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func openCopy(ctx context.Context, path string) (s *Store, _ error) {
	scratch, err := os.MkdirTemp("", "beleg-database-")
	if err != nil {
		return nil, err
	}
	copied := filepath.Join(scratch, filepath.Base(path))
	if err = copyFile(path+logSuffix, copied+logSuffix); err == nil || errors.Is(err, fs.ErrNotExist) {
		err = copyFile(path, copied)
	}
	if err == nil {
		s, err = Open(ctx, copied)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	s.scratch = scratch
	return s, nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
