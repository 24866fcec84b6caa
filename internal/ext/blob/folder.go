package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Folder is a Store in the folder of that name, which is made on the first write.
type Folder string

// Put implements Store.
func (f Folder) Put(ctx context.Context, category Category, content []byte) (Digest, error) {
	return categories{f}.Put(ctx, category, content)
}

// Get implements Store.
func (f Folder) Get(ctx context.Context, category Category, digest Digest) ([]byte, error) {
	return categories{f}.Get(ctx, category, digest)
}

// PutFile implements Store.
func (f Folder) PutFile(ctx context.Context, category Category, path string) (Digest, error) {
	return categories{f}.PutFile(ctx, category, path)
}

// GetFile implements Store.
func (f Folder) GetFile(ctx context.Context, category Category, digest Digest, path string) error {
	return categories{f}.GetFile(ctx, category, digest, path)
}

// Check implements Store.
func (f Folder) Check(ctx context.Context, category Category, digest Digest) error {
	return categories{f}.Check(ctx, category, digest)
}

// Each implements Store.
func (f Folder) Each(ctx context.Context, category Category, visit func(Item)) error {
	return categories{f}.Each(ctx, category, visit)
}

// Scraps lists the files that writes have left unfinished before a time, with their sizes by path.
func (f Folder) Scraps(ctx context.Context, before time.Time) (_ map[string]int64, err error) {
	scraps := map[string]int64{}
	for _, category := range Categories() {
		err = errors.Join(err, f.list(ctx, string(category), func(key string, size int64, written time.Time) {
			if strings.HasPrefix(path.Base(key), ".tmp-") && written.Before(before) {
				scraps[f.path(key)] = size
			}
		}))
	}
	return scraps, err
}

// Remove implements Store.
func (f Folder) Remove(ctx context.Context, category Category, digest Digest) error {
	return categories{f}.Remove(ctx, category, digest)
}

// Probe implements Store. A folder that is not there yet is not made: the nearest one above it is tried.
func (f Folder) Probe(ctx context.Context) error { return categories{f.Nearest()}.Probe(ctx) }

// Nearest is the folder itself if it is there, or else the one that it would be made in.
func (f Folder) Nearest() Folder {
	path := filepath.Clean(string(f))
	for {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
			return Folder(path)
		}
		path = filepath.Dir(path)
	}
}

func (f Folder) String() string { return string(f) }

func (f Folder) path(key string) string { return filepath.Join(string(f), filepath.FromSlash(key)) }

func (f Folder) read(ctx context.Context, key string) (io.ReadCloser, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	file, err := os.Open(f.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, diskFault(err)
	}
	return file, nil
}

func (f Folder) write(_ context.Context, key string, content io.ReadSeeker, _ int64) error {
	return diskFault(writeDurably(f.path(key), func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	}))
}

func (f Folder) remove(_ context.Context, key string) error { return diskFault(os.Remove(f.path(key))) }

func (f Folder) list(ctx context.Context, folder string, visit func(string, int64, time.Time)) error {
	return diskFault(fs.WalkDir(os.DirFS(string(f)), folder, func(key string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil && !entry.IsDir() {
			if info, err = entry.Info(); err == nil {
				visit(key, info.Size(), info.ModTime())
			}
		}
		if errors.Is(err, fs.ErrNotExist) { // Nothing has been written yet, or a write has just ended.
			return nil
		}
		return errors.Join(err, ctx.Err())
	}))
}

func diskFault(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS), errors.Is(err, syscall.ENOTDIR):
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}
