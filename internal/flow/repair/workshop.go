// Package repair has an agent mend the reader after a red package, lets code decide whether that counts,
// and releases what does. docs/guard.md explains the steps.
package repair

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"beleg/internal/ext/config"
	"beleg/internal/ext/git"
	"beleg/internal/ext/sandbox"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/release"
)

// buildFlags let checkouts in any folder share compiled packages, and leave out what only a debugger reads.
// .ci/run has the same, so that its test of the gate finds most packages compiled.
const buildFlags = "-trimpath -gcflags=all=-dwarf=false"

// Workshop is where branches are made, judged and released. A data folder has one open at a time.
type Workshop struct {
	driver   *driver.Driver
	data     *driver.Data
	settings config.Config
	repo     git.Repo
	log      *slog.Logger
	// folder holds checkouts, caches and reports.
	folder string
	lock   *flock.Flock
	goEnv  struct{ GOROOT, GOMODCACHE string }
}

// Open checks that all is there which a repair needs, and waits for any other workshop to close. The log may be nil.
func Open(ctx context.Context, driver *driver.Driver, settings config.Config, log *slog.Logger) (_ *Workshop, err error) {
	w := &Workshop{driver: driver, data: driver.Data, settings: settings, log: cmp.Or(log, slog.New(slog.DiscardHandler))}
	if w.repo, err = git.Open(ctx, settings.Repair.Repo); err != nil {
		return nil, err
	}
	if settings.Repair.Sandbox {
		if err := sandbox.Check(ctx); err != nil {
			return nil, fmt.Errorf("%w; --no-sandbox runs a branch's code unconfined", err)
		}
	}
	// Asked outside the checkout, whose go.mod could name another toolchain.
	ask := exec.CommandContext(ctx, "go", "env", "-json", "GOROOT", "GOMODCACHE")
	ask.Dir = os.TempDir()
	output, err := ask.Output()
	if err == nil {
		err = json.Unmarshal(output, &w.goEnv)
	}
	if err != nil {
		return nil, fmt.Errorf("find Go, which builds the branch: %w", err)
	}
	if w.folder, err = filepath.Abs(filepath.Join(w.data.Folder(), "repair")); err != nil {
		return nil, err
	}
	if err := errors.Join(os.MkdirAll(w.folder, 0o700), os.MkdirAll(w.goEnv.GOMODCACHE, 0o755)); err != nil {
		return nil, err
	}
	w.lock = flock.New(w.path("lock"))
	_, err = w.lock.TryLockContext(ctx, time.Second)
	return w, err
}

// Close lets the next workshop open.
func (w *Workshop) Close() error { return w.lock.Close() }

func (w *Workshop) path(names ...string) string {
	return filepath.Join(append([]string{w.folder}, names...)...)
}

// emptied makes a folder of the workshop with nothing in it.
func (w *Workshop) emptied(names ...string) (string, error) {
	path := w.path(names...)
	if err := os.RemoveAll(path); err != nil {
		return "", err
	}
	return path, os.MkdirAll(path, 0o755)
}

// box confines what runs in dir. It can write nowhere yet, and sees nothing of the data folder.
func (w *Workshop) box(dir string) sandbox.Box {
	return sandbox.Box{
		Dir: dir, Open: !w.settings.Repair.Sandbox, Hidden: []string{filepath.Dir(w.folder)},
		Env: []string{"PATH=" + filepath.Join(w.goEnv.GOROOT, "bin") + ":/usr/local/bin:/usr/bin:/bin", "HOME=/tmp", "LANG=C.UTF-8"},
	}
}

// withGo lets a box build Go code offline, and write into a build cache. Without cgo, building runs none of that code.
func (w *Workshop) withGo(box sandbox.Box, setting, name string) (sandbox.Box, error) {
	// Filling a cache takes minutes, so all data folders of a user share it where they can.
	fallback := w.path(name)
	if shared, err := os.UserCacheDir(); err == nil {
		fallback = filepath.Join(shared, "beleg", name)
	}
	cache, err := filepath.Abs(cmp.Or(setting, fallback))
	if err == nil {
		err = os.MkdirAll(cache, 0o700)
	}
	box = w.withModules(box)
	box.Writable, box.Env = slices.Concat(box.Writable, []string{cache}), append(box.Env, "GOCACHE="+cache)
	return box, err
}

// withModules lets a box run Go offline and read its modules, as a test may that lists them.
func (w *Workshop) withModules(box sandbox.Box) sandbox.Box {
	box.Readable = slices.Concat(box.Readable, []string{w.goEnv.GOROOT, w.goEnv.GOMODCACHE})
	box.Env = slices.Concat(box.Env, []string{
		"GOMODCACHE=" + w.goEnv.GOMODCACHE, "GOFLAGS=-mod=readonly -buildvcs=false " + buildFlags,
		"GOPROXY=off", "GOTOOLCHAIN=local", "GOENV=off", "GOWORK=off", "CGO_ENABLED=0",
	})
	return box
}

func (w *Workshop) note(ctx context.Context, tx store.Tx, p store.Package, format string, args ...any) error {
	return tx.AddLog(ctx, store.Log{
		At: store.At(time.Now()), Actor: release.ActorGate, Action: release.ActionRepair, Family: p.Family, Package: p.ID, Message: fmt.Sprintf(format, args...),
	})
}

// excerpt shortens a command's output to its start and its end.
func excerpt(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return text[:most/2] + "\n…\n" + text[len(text)-most/2:]
}

func writeFile(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
