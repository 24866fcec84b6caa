// Package sandbox has the operating system confine a command: no network, none of the caller's environment,
// and no files but the system's and those that are named. It uses bubblewrap on Linux and sandbox-exec on macOS.
package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Box is what a command may touch. All paths are absolute, and the same inside as outside.
type Box struct {
	// Dir is where the command starts.
	Dir                string
	Readable, Writable []string
	// Hidden are folders that stay out of sight even if they lie within the system's.
	Hidden []string
	// Env is the whole environment.
	Env []string
	// Open leaves the command unconfined, except for its environment.
	Open bool
}

// ErrUnavailable is a machine on which no command can be confined.
var ErrUnavailable = errors.New("no sandbox works here")

// Check tries to confine a command.
func Check(ctx context.Context) error {
	result, err := Box{Dir: "/"}.Run(ctx, "true")
	if err == nil && !result.OK {
		err = errors.New(strings.TrimSpace(result.Output))
	}
	if err != nil && !errors.Is(err, ErrUnavailable) {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return err
}

// Wrap gives the command line that runs a command in the box.
func (b Box) Wrap(command ...string) ([]string, error) {
	inner := slices.Concat([]string{"/usr/bin/env", "-i"}, b.Env, command)
	switch {
	case b.Open:
		return inner, nil
	case runtime.GOOS == "linux":
		program, err := exec.LookPath("bwrap")
		if err != nil {
			return nil, fmt.Errorf("%w: install bubblewrap", ErrUnavailable)
		}
		// The first process in the box is bubblewrap's own, and its environment can be read from inside.
		return slices.Concat([]string{"/usr/bin/env", "-i", program}, b.bubblewrap(), inner), nil
	case runtime.GOOS == "darwin":
		return slices.Concat([]string{"/usr/bin/sandbox-exec"}, b.seatbelt(), inner), nil
	}
	return nil, fmt.Errorf("%w: beleg has none for %s", ErrUnavailable, runtime.GOOS)
}

// Result is how a command ended.
type Result struct {
	OK bool
	// Output has stdout and stderr together, without the middle if that is long.
	Output string
}

// Run runs a command to its end. It returns an error only if that cannot start or ctx ends.
func (b Box) Run(ctx context.Context, command ...string) (Result, error) {
	line, err := b.Wrap(command...)
	if err != nil {
		return Result{}, err
	}
	var output clipped
	cmd := exec.CommandContext(ctx, line[0], line[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = b.Dir, &output, &output, time.Second
	err = cmd.Run()
	if ctx.Err() != nil {
		return Result{Output: output.String()}, context.Cause(ctx)
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		return Result{Output: output.String()}, nil
	}
	return Result{err == nil, output.String()}, err
}

// clipped keeps the start and the end of what is written.
type clipped struct {
	head, tail []byte
	dropped    bool
}

func (c *clipped) Write(p []byte) (int, error) {
	const kept = 1 << 20
	room := min(len(p), kept-len(c.head))
	c.head, c.tail = append(c.head, p[:room]...), append(c.tail, p[room:]...)
	if len(c.tail) > 2*kept {
		c.tail, c.dropped = bytes.Clone(c.tail[len(c.tail)-kept:]), true
	}
	return len(p), nil
}

func (c *clipped) String() string {
	if c.dropped {
		return string(c.head) + "\n…\n" + string(c.tail)
	}
	return string(c.head) + string(c.tail)
}

// systemPaths are what programs need to start. Of /etc that is little, since keys lie there too.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64",
	"/etc/alternatives", "/etc/fonts", "/etc/group", "/etc/hosts", "/etc/ld.so.cache", "/etc/passwd",
}

func (b Box) bubblewrap() []string {
	const nobody = "65534"
	args := []string{
		"--unshare-all", "--unshare-user", "--uid", nobody, "--gid", nobody, "--cap-drop", "ALL", "--die-with-parent", "--new-session",
		"--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--tmpfs", "/tmp",
	}
	for _, path := range systemPaths {
		args = append(args, "--ro-bind-try", path, path)
	}
	for _, path := range b.Hidden {
		args = append(args, "--tmpfs", path)
	}
	// A path within another is mounted after it.
	paths := slices.Concat(b.Readable, b.Writable)
	slices.SortStableFunc(paths, func(x, y string) int { return len(x) - len(y) })
	for _, path := range paths {
		if slices.Contains(b.Writable, path) {
			args = append(args, "--bind", path, path)
		} else {
			args = append(args, "--ro-bind", path, path)
		}
	}
	return append(args, "--remount-ro", "/", "--chdir", b.Dir, "--")
}

// seatbelt passes paths as parameters, so that none can end a string of the profile. Later rules win.
func (b Box) seatbelt() (args []string) {
	profile := `(version 1) (deny default) (allow process-fork process-exec sysctl-read file-read-metadata) (allow signal (target same-sandbox))
(allow file-read* (literal "/") (subpath "/usr") (subpath "/bin") (subpath "/System") (subpath "/Library/Apple") (subpath "/private/var/db/dyld") (subpath "/dev"))
(allow file-write* (literal "/dev/null"))`
	for _, rule := range []struct {
		text  string
		paths []string
	}{{"deny file-read*", b.Hidden}, {"allow file-read* file-write*", b.Writable}, {"allow file-read*", b.Readable}, {"deny file-write*", b.readOnlyWithinWritable()}} {
		for _, path := range rule.paths {
			if real, err := filepath.EvalSymlinks(path); err == nil {
				path = real
			}
			name := fmt.Sprint("P", len(args))
			args, profile = append(args, "-D", name+"="+path), profile+fmt.Sprintf("\n(%s (subpath (param %q)))", rule.text, name)
		}
	}
	return append(args, "-p", profile)
}

func (b Box) readOnlyWithinWritable() []string {
	return slices.DeleteFunc(slices.Clone(b.Readable), func(path string) bool {
		return !slices.ContainsFunc(b.Writable, func(outer string) bool { return strings.HasPrefix(path, outer+string(os.PathSeparator)) })
	})
}
