package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/config"
	"beleg/internal/job/child"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
)

// Children runs each task in a child of the build that it was planned for.
type Children struct {
	loader   Loader
	versions map[string]string
	options  runner.Options
	own      *child.Pool

	// passwords has those that came with single files, by the file's digest.
	passwords sync.Map

	mu     sync.Mutex
	others map[string]*child.Pool
}

// Children starts none yet. versions are those of this executable's core stages.
func (l Loader) Children(versions map[string]string, options runner.Options) (*Children, error) {
	if options.Core == nil {
		self, err := os.Executable()
		if err != nil {
			return nil, fmt.Errorf("find the executable for child processes: %w", err)
		}
		options.Core = []string{self, child.Command}
	}
	return &Children{loader: l, versions: versions, options: options, own: NewPool(options.Config, options.Core...), others: map[string]*child.Pool{}}, nil
}

// NewPool runs a command under the configured limits.
func NewPool(c config.Config, command ...string) *child.Pool {
	return child.NewPool(child.Options{Command: command, Children: max(1, c.Pools.CPU), Timeout: c.Limits.Time.Duration, Memory: c.Limits.MemoryMiB << 20})
}

func (c *Children) of(ctx context.Context, build string) (*child.Pool, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.others[build] == nil {
		path, err := c.loader.executable(ctx, build)
		if err != nil {
			return nil, err
		}
		c.others[build] = NewPool(c.options.Config, path, child.Command)
	}
	return c.others[build], nil
}

// Compute loads a task's inputs and has it computed.
func (c *Children) Compute(ctx context.Context, t task.Task) (child.Answer, error) {
	pool, load := c.own, c.loader.Load
	if t.Build != "" && t.Build != ID(c.versions) {
		other, err := c.of(ctx, t.Build)
		if err == nil {
			pool, load = other, c.loader.LoadAsStored
		} else if !errors.Is(err, ErrNoExecutable) || c.versions[t.Stage] != t.Version { // The same version gives the same bytes in any executable.
			return child.Answer{}, err
		}
	}
	inputs, err := load(ctx, t.Inputs)
	if err != nil {
		return child.Answer{}, err
	}
	password := c.options.Password
	if len(t.Inputs) > 0 {
		password = c.passwordOf(t.Inputs[0].Digest)
	}
	return pool.Compute(ctx, child.Request{Stage: t.Stage, Version: t.Version, Settings: t.Settings, Password: password, Inputs: inputs})
}

// Unlock remembers a file's password for as long as this process lives.
func (c *Children) Unlock(file blob.Digest, password string) { c.passwords.Store(file, password) }

func (c *Children) passwordOf(file blob.Digest) string {
	if password, known := c.passwords.Load(file); known {
		return password.(string)
	}
	return c.options.Password
}

// Ask has this executable compute a stage on content that is not stored.
func (c *Children) Ask(ctx context.Context, s Stage, content []byte, settings map[string]string) ([]byte, error) {
	answer, err := c.own.Compute(ctx, child.Request{Stage: s.Name, Version: s.Version, Settings: settings, Password: c.passwordOf(blob.Sum(content)), Inputs: [][]byte{content}})
	return answer.Artifact, err
}

// Close ends the children. No task may be at work.
func (c *Children) Close() {
	c.own.Close()
	for _, pool := range c.others {
		pool.Close()
	}
}
