package blob

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// writeDurably makes a file appear whole or not at all, and survive a loss of power once it returns.
func writeDurably(path string, fill func(io.Writer) error) error {
	return WriteVia(filepath.Dir(path), path, fill)
}

// WriteVia writes a file whole and durably. What a crash leaves of it stays in the folder scratch, on the same disk.
func WriteVia(scratch, path string, fill func(io.Writer) error) error {
	folder := filepath.Dir(path)
	if err := cmp.Or(makeFolder(folder), makeFolder(scratch)); err != nil {
		return err
	}
	temp, err := os.CreateTemp(scratch, ".tmp-*")
	if err != nil {
		return err
	}
	if err = errors.Join(fill(temp), temp.Chmod(0o644), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return syncFolder(folder)
}

// makeFolder is os.MkdirAll that also makes each new entry durable.
func makeFolder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parent := filepath.Dir(path)
	if parent != path {
		if err := makeFolder(parent); err != nil {
			return err
		}
	}
	if err := os.Mkdir(path, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(parent)
}

func syncFolder(path string) error {
	if runtime.GOOS == "windows" { // which cannot sync a folder
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
