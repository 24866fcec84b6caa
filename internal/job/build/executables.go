package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

// Platform is the one that this executable runs on.
const Platform = runtime.GOOS + "/" + runtime.GOARCH

// ErrNoExecutable is a core that this node cannot run.
var ErrNoExecutable = errors.New("no executable of its core is stored for " + Platform)

// KeepExecutable stores the file that runs a build here, unless one is stored.
func (l Loader) KeepExecutable(ctx context.Context, build, path string) error {
	known, err := store.Get(ctx, l.Store(), func(tx store.Tx) (string, error) { return tx.Executable(ctx, build, Platform) })
	if err != nil || known != "" {
		return err
	}
	digest, err := l.Blobs().PutFile(ctx, blob.Executables, path)
	if err != nil {
		return fmt.Errorf("keep the executable for rollbacks: %w", err)
	}
	return l.Store().Update(ctx, func(tx store.Tx) error { return tx.AddExecutable(ctx, build, Platform, string(digest)) })
}

// executable gives the path of a build's executable, which it unpacks into the data folder if need be.
func (l Loader) executable(ctx context.Context, build string) (string, error) {
	digest, err := store.Get(ctx, l.Store(), func(tx store.Tx) (string, error) { return tx.Executable(ctx, build, Platform) })
	if err != nil {
		return "", err
	}
	if digest == "" {
		return "", ErrNoExecutable
	}
	path, err := filepath.Abs(filepath.Join(l.Folder(), "cores", filepath.Base(digest)+".exe"))
	if content, unread := os.ReadFile(path); err != nil || unread == nil && blob.Sum(content) == blob.Digest(digest) {
		return path, err
	}
	content, err := l.Blobs().Get(ctx, blob.Executables, blob.Digest(digest))
	if err == nil {
		err = writeExecutable(path, content)
	}
	return path, err
}

func writeExecutable(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "unpacking")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close(), os.Chmod(file.Name(), 0o700)); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
