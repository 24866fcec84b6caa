package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Folder is a Store in the folder of that name, which is made on the first write.
type Folder string

// Put implements Store.
func (f Folder) Put(ctx context.Context, shelf Shelf, content []byte) (Digest, error) {
	return shelves{f}.Put(ctx, shelf, content)
}

// Get implements Store.
func (f Folder) Get(ctx context.Context, shelf Shelf, digest Digest) ([]byte, error) {
	return shelves{f}.Get(ctx, shelf, digest)
}

// PutFile implements Store.
func (f Folder) PutFile(ctx context.Context, path string) (Digest, error) {
	return shelves{f}.PutFile(ctx, path)
}

// GetFile implements Store.
func (f Folder) GetFile(ctx context.Context, digest Digest, path string) error {
	return shelves{f}.GetFile(ctx, digest, path)
}

// Remove implements Store.
func (f Folder) Remove(ctx context.Context, shelf Shelf, digest Digest) error {
	return shelves{f}.Remove(ctx, shelf, digest)
}

// Probe implements Store. A folder that is not there yet is not made: the nearest one above it is tried.
func (f Folder) Probe(ctx context.Context) error { return shelves{f.Nearest()}.Probe(ctx) }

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

func diskFault(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS), errors.Is(err, syscall.ENOTDIR):
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}
