package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/core"
)

const platform = runtime.GOOS + "/" + runtime.GOARCH

// ErrNoExecutable is a core that this node cannot run.
var ErrNoExecutable = errors.New("no executable of its core is stored for " + platform)

// keepExecutable stores the file that runs a build here, unless one is stored.
func (d *Data) keepExecutable(ctx context.Context, build, path string) error {
	known, err := view(ctx, d, func(tx store.Tx) (string, error) { return tx.Executable(ctx, build, platform) })
	if err != nil || known != "" {
		return err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("keep the executable for rollbacks: %w", err)
	}
	digest, err := d.blobs.Put(ctx, blob.Executables, content)
	if err != nil {
		return err
	}
	return d.db.Update(ctx, func(tx store.Tx) error { return tx.AddExecutable(ctx, build, platform, string(digest)) })
}

// executable gives the path of a build's executable, which it unpacks into the data folder if need be.
func (d *Data) executable(ctx context.Context, build string) (string, error) {
	digest, err := view(ctx, d, func(tx store.Tx) (string, error) { return tx.Executable(ctx, build, platform) })
	if err != nil {
		return "", err
	}
	if digest == "" {
		return "", ErrNoExecutable
	}
	path, err := filepath.Abs(filepath.Join(d.folder, "cores", filepath.Base(digest)+".exe"))
	if content, unread := os.ReadFile(path); err != nil || unread == nil && blob.Sum(content) == blob.Digest(digest) {
		return path, err
	}
	content, err := d.blobs.Get(ctx, blob.Executables, blob.Digest(digest))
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

// children runs each task in a child of the build that it was planned for.
type children struct {
	data    *Data
	options Options
	own     *core.Pool

	mu     sync.Mutex
	others map[string]*core.Pool
}

func (d *Data) children(options Options) (*children, error) {
	if options.Core == nil {
		self, err := os.Executable()
		if err != nil {
			return nil, fmt.Errorf("find the executable for child processes: %w", err)
		}
		options.Core = []string{self, CoreCommand}
	}
	return &children{data: d, options: options, own: options.pool(options.Core...), others: map[string]*core.Pool{}}, nil
}

func (o Options) pool(command ...string) *core.Pool {
	return core.NewPool(core.Options{Command: command, Children: max(1, o.Pools.CPU), Timeout: o.Limits.Time.Duration, Memory: o.Limits.MemoryMiB << 20})
}

func (c *children) of(ctx context.Context, build string) (*core.Pool, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.others[build] == nil {
		path, err := c.data.executable(ctx, build)
		if err != nil {
			return nil, err
		}
		c.others[build] = c.options.pool(path, CoreCommand)
	}
	return c.others[build], nil
}

func (c *children) compute(ctx context.Context, t task) (core.Answer, error) {
	pool, load := c.own, c.data.load
	if t.Build != "" && t.Build != buildOf(c.data.stages, "").ID {
		other, err := c.of(ctx, t.Build)
		// The same version of a stage gives the same bytes in any executable.
		if s := stageNamed(c.data.stages, t.Stage); err == nil {
			pool, load = other, c.data.loadAsStored
		} else if !errors.Is(err, ErrNoExecutable) || s == nil || s.version() != t.Version {
			return core.Answer{}, err
		}
	}
	inputs, err := load(ctx, t.Inputs)
	if err != nil {
		return core.Answer{}, err
	}
	return pool.Compute(ctx, core.Request{Stage: t.Stage, Version: t.Version, Settings: t.Settings, Password: c.options.Password, Inputs: inputs})
}

// close ends the children. No task may be at work.
func (c *children) close() {
	c.own.Close()
	for _, pool := range c.others {
		pool.Close()
	}
}
