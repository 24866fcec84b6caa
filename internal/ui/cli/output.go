package cli

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// writeWhole makes a file appear complete or not at all, and leaves an earlier one as it was if fill fails.
func writeWhole(name string, fill func(io.Writer) error) error {
	path, mode := name, fs.FileMode(0o666)
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		// A pipe or a device must not be replaced, and opening a folder says what is wrong.
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return about(name, bare(err))
		}
		return errors.Join(fill(namedFile{file, name}), about(name, bare(file.Close())))
	} else if err == nil {
		mode = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(name); err != nil {
			return about(name, bare(err))
		}
	}
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".beleg-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return about(name, bare(err))
	}
	if err = fill(namedFile{temp, name}); err == nil {
		err = about(name, bare(temp.Sync()))
	}
	if err = errors.Join(err, about(name, bare(temp.Close()))); err == nil {
		err = about(name, os.Rename(temp.Name(), path))
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}

// writeWholeFolder has a folder appear whole or not at all. It takes the place of an empty one only, since stale files would count twice.
func writeWholeFolder(name string, fill func(folder string) error) error {
	entries, err := os.ReadDir(name)
	if len(entries) > 0 {
		return about(name, errors.New("the folder is not empty; remove it, or name a new one"))
	}
	path, there := name, err == nil
	if there {
		path, err = filepath.EvalSymlinks(name)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		path, err = filepath.Abs(path)
	}
	temp := filepath.Join(filepath.Dir(path), ".beleg-"+rand.Text())
	if err == nil {
		err = os.Mkdir(temp, 0o777)
	}
	if err != nil {
		return about(name, bare(err))
	}
	if err = fill(temp); err == nil && there {
		err = about(name, bare(os.Remove(path)))
	}
	if err == nil {
		err = about(name, os.Rename(temp, path))
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(temp))
	}
	return nil
}

// namedFile fails under the name that the user gave.
type namedFile struct {
	file *os.File
	name string
}

func (f namedFile) Write(b []byte) (int, error) {
	n, err := f.file.Write(b)
	return n, about(f.name, bare(err))
}
