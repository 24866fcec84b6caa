package blob

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Access says who may use a new file and the folders that are made for it. It is the mode of such a folder, before the umask.
type Access fs.FileMode

const (
	// Private is for what beleg keeps for itself.
	Private Access = 0o700
	// ByUmask is for what it writes for others.
	ByUmask Access = 0o777
)

// writeDurably makes a private file appear whole or not at all, and survive a loss of power once it returns.
func writeDurably(path string, fill func(io.Writer) error) error {
	return WriteVia(filepath.Dir(path), path, Private, fill)
}

// WriteVia writes a file whole and durably. What a crash leaves of it stays in the folder scratch, on the same disk.
func WriteVia(scratch, path string, access Access, fill func(io.Writer) error) error {
	folder := filepath.Dir(path)
	if err := cmp.Or(makeFolder(folder, access), makeFolder(scratch, access)); err != nil {
		return err
	}
	temp, err := os.OpenFile(filepath.Join(scratch, ".tmp-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, fs.FileMode(access)&^0o111)
	if err != nil {
		return err
	}
	if err = errors.Join(fill(temp), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return syncFolder(folder)
}

// makeFolder is os.MkdirAll that also makes each new entry durable.
func makeFolder(path string, access Access) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parent := filepath.Dir(path)
	if parent != path {
		if err := makeFolder(parent, access); err != nil {
			return err
		}
	}
	if err := os.Mkdir(path, fs.FileMode(access)); err != nil && !errors.Is(err, fs.ErrExist) {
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
