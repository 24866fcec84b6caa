package dropbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"beleg/internal/ext/blob"
)

// Options are for a folder that files are taken from.
type Options struct {
	Leases Registry
}

// scratch holds files while they are written, so that a crash leaves none among the finished ones.
const scratch = ".tmp"

type folder struct {
	root string
	Options
}

func openFolder(path string, options Options) (Box, error) {
	root, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	there := string(blob.Folder(root).Nearest())
	resolved, err := filepath.EvalSymlinks(there)
	if err != nil {
		return nil, err
	}
	return folder{filepath.Join(resolved, strings.TrimPrefix(root, there)), options}, nil
}

func (f folder) Location() string { return f.root }

func (f folder) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

func versionOf(info fs.FileInfo) string {
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
}

func (f folder) List(ctx context.Context) (files []File, err error) {
	err = filepath.WalkDir(f.root, func(path string, entry fs.DirEntry, err error) error {
		if path == f.root {
			if err == nil && !entry.IsDir() {
				err = fmt.Errorf("%s is no folder", path)
			}
			return err
		}
		file := File{Name: filepath.ToSlash(strings.TrimLeft(path[len(f.root):], string(filepath.Separator)))}
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			file.Fault = err
			files = append(files, file)
		case info.IsDir() && strings.HasPrefix(info.Name(), "."):
			return fs.SkipDir
		case !info.IsDir() && !ignored(file.Name):
			file.Size, file.Modified, file.Changed, file.Version = info.Size(), info.ModTime(), lastChange(path, info), versionOf(info)
			if !info.Mode().IsRegular() {
				file.Fault = errors.New("it is a link or a device; drop the file itself")
			}
			files = append(files, file)
		}
		return ctx.Err()
	})
	return files, err
}

func (f folder) Claim(ctx context.Context, file File, term time.Duration) (Claim, error) {
	c := &claimedFile{path: f.path(file.Name), version: file.Version}
	err := c.check(os.Lstat(c.path))
	if err == nil {
		c.Registered, err = f.Leases.Take(ctx, "file "+string(blob.Sum([]byte(c.path))), term)
	}
	return c, err
}

type claimedFile struct {
	*Registered
	path, version string
	// digest is that of what has been read. A writer may keep a file's size and time.
	digest blob.Digest
}

func (c *claimedFile) check(info fs.FileInfo, err error) error {
	if errors.Is(err, fs.ErrNotExist) || err == nil && versionOf(info) != c.version {
		return ErrChanged
	}
	return err
}

func (c *claimedFile) Read(context.Context) ([]byte, error) { return c.readAt(c.path) }

// readAt gives the same content each time, or an error.
func (c *claimedFile) readAt(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, c.check(nil, err)
	}
	defer file.Close()
	if beingWritten(file) {
		return nil, ErrBusy
	}
	content, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	digest := blob.Sum(content)
	if c.digest = cmp.Or(c.digest, digest); c.digest != digest {
		return nil, ErrChanged
	}
	return content, c.check(file.Stat())
}

// Delete moves the file aside, where no writer finds it, before it looks at it for the last time. One that has changed goes back.
// If a scanner has reused the name by then, it stays under a name that is listed.
func (c *claimedFile) Delete(ctx context.Context) error {
	if err := c.Renew(ctx); err != nil {
		return err
	}
	if _, err := c.readAt(c.path); err != nil {
		return err
	}
	aside := filepath.Join(filepath.Dir(c.path), ".taken-"+rand.Text()+".pdf")
	if err := os.Rename(c.path, aside); err != nil {
		return c.check(nil, err)
	}
	_, err := c.readAt(aside)
	if err != nil && os.Link(aside, c.path) != nil {
		return err
	}
	return errors.Join(err, removeFile(aside))
}

func removeFile(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// metadataSuffix names the file that has another's metadata, as JSON.
const metadataSuffix = ".metadata"

func (f folder) Write(ctx context.Context, name string, content []byte, metadata map[string]string) error {
	if metadata != nil {
		text, _ := json.Marshal(metadata) // Strings always have a form.
		if err := f.Write(ctx, name+metadataSuffix, text, nil); err != nil {
			return err
		}
	}
	return blob.WriteVia(f.path(scratch), f.path(name), blob.ByUmask, func(w io.Writer) error {
		_, err := w.Write(content)
		return errors.Join(err, ctx.Err())
	})
}

func (f folder) Remove(_ context.Context, name string) error {
	return errors.Join(removeFile(f.path(name)), removeFile(f.path(name+metadataSuffix)))
}

// Probe also clears away what crashes have left.
func (f folder) Probe(ctx context.Context) error {
	const abandoned = time.Hour
	entries, _ := os.ReadDir(f.path(scratch)) // If that fails for a reason, so does the probe.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), ".tmp-") && time.Since(info.ModTime()) > abandoned {
			_ = os.Remove(filepath.Join(f.path(scratch), entry.Name()))
		}
	}
	return probe(ctx, f)
}

func probe(ctx context.Context, t Box) error {
	name := scratch + "/.tmp-" + rand.Text()
	if err := t.Write(ctx, name, nil, nil); err != nil {
		return err
	}
	return t.Remove(ctx, name)
}
