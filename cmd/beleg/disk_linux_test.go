package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"beleg/internal/testkit/sandboxtest"
	"beleg/internal/testkit/testenv"
)

// smallDisk names a file system that the test has to itself.
const smallDisk = "BELEG_TEST_SMALL_DISK"

// The disk fills up at every point of a run. The test starts itself again in a sandbox with a small tmpfs.
func TestTheDiskMayFillUp(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	disk := os.Getenv(smallDisk)
	if disk == "" {
		sandboxtest.Require(t)
		t.Parallel()
		disk = t.TempDir()
		cmd := exec.CommandContext(t.Context(), "bwrap", "--dev-bind", "/", "/", "--die-with-parent", "--size", fmt.Sprint(512<<20), "--tmpfs", disk,
			"--setenv", smallDisk, disk, must(os.Executable()), "-test.v", "-test.run", "^"+t.Name()+"$")
		output, err := cmd.CombinedOutput()
		if t.Logf("%s", output); err != nil {
			t.Fatal(err)
		}
		return
	}
	// The first run stores the executable, which is far larger than all else.
	t.Run("first run", func(t *testing.T) { fillUp(t, disk, newMachine(t, ""), town(t, "Aue", fewProducts), 2) })
	t.Run("later run", func(t *testing.T) {
		used := newMachine(t, "")
		used.run("run", town(t, "Berg", fewProducts))
		fillUp(t, disk, used, town(t, "Aue", fewProducts), 1.15)
	})
}

// fillUp runs a file in copies of an installation, each time with more room, until that is enough.
func fillUp(t *testing.T, disk string, sound machine, file string, growth float64) {
	start, data, ballast := t.TempDir(), filepath.Join(disk, "data"), filepath.Join(disk, "ballast")
	must(0, os.CopyFS(start, os.DirFS(sound.data)))
	sound.run("run", file)
	want, _ := sound.run("export")
	m, named := newMachine(t, ""), regexp.MustCompile(`no space left|disk is full`)
	brisk := filepath.Join(t.TempDir(), "beleg.toml")
	must(0, os.WriteFile(brisk, []byte("[node]\npoll = '20ms'\nheartbeat = '100ms'\n[retry]\nbackoff = '1ms'\n"), 0o644))
	m.env = append(m.env, "BELEG_DATA="+data, "BELEG_CONFIG="+brisk)
	for free, failures := int64(0), 0; ; free, failures = max(free+32<<10, int64(float64(free)*growth)), failures+1 {
		must(0, errors.Join(os.RemoveAll(data), os.CopyFS(data, os.DirFS(start))))
		fill(t, ballast, free)
		output, err := m.command("run", file).CombinedOutput()
		if must(0, os.Remove(ballast)); err != nil {
			if !named.Match(output) {
				t.Errorf("with %d bytes free, the cause is not named: %v\n%s", free, err, output)
			}
			// A first run may have stored nothing at all.
			if found, err := m.command("fsck", "--dry-run").CombinedOutput(); err != nil && !bytes.Contains(found, []byte("database: it is empty")) {
				t.Fatalf("fsck: %v\n%s", err, found)
			}
			m.run("run", file)
		}
		m.run("fsck", "--dry-run")
		if got, _ := m.run("export"); !bytes.Equal(got, want) {
			t.Fatalf("with %d bytes free, the export differs", free)
		}
		if err == nil {
			if t.Logf("%d runs failed, and %d bytes are enough", failures, free); failures < 10 {
				t.Error("too few")
			}
			return
		}
	}
}

// fill takes all the room of a file system but free bytes.
func fill(t *testing.T, path string, free int64) {
	file := must(os.Create(path))
	defer file.Close()
	var disk syscall.Statfs_t
	must(0, syscall.Statfs(path, &disk))
	if err := syscall.Fallocate(int(file.Fd()), 0, 0, int64(disk.Bavail)*disk.Bsize-free); err != nil {
		t.Fatalf("leaving %d bytes: %v", free, err)
	}
}
