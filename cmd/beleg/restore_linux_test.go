package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"beleg/internal/testkit/sandboxtest"
	"beleg/internal/testkit/testenv"
)

// releasedBackup has the form of a backup that the first release made.
func releasedBackup(t *testing.T) string {
	folder, archive := t.TempDir(), must(zip.OpenReader("testdata/format-1.zip"))
	must(0, errors.Join(os.CopyFS(folder, archive), archive.Close()))
	return folder
}

func TestRestoreWritesNothingToTheBackup(t *testing.T) {
	t.Parallel()
	backup, scratch := releasedBackup(t), t.TempDir()
	state := func() map[string]string {
		files := map[string]string{}
		must(0, filepath.Walk(backup, func(path string, info fs.FileInfo, err error) error {
			files[path] = fmt.Sprint(must(info, err).Mode(), info.Size(), info.ModTime())
			return nil
		}))
		return files
	}
	before := state()
	output, _ := newMachine(t, "", "TMPDIR="+scratch).run("restore", backup)
	if !maps.Equal(before, state()) || !bytes.HasPrefix(output, []byte("1 document")) || len(must(os.ReadDir(scratch))) > 0 {
		t.Errorf("the backup has changed, or a temporary file is left: %s", output)
	}
}

func TestABackupOnReadOnlyMediaIsCheckedAndRestored(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	sandboxtest.Require(t)
	t.Parallel()
	source, current := newMachine(t, ""), t.TempDir()
	source.run("restore", releasedBackup(t))
	source.run("backup", current)
	want, _ := source.run("export")
	for _, backup := range []string{releasedBackup(t), current} {
		m := newMachine(t, "")
		for _, args := range [][]string{{"fsck", "--data", backup}, {"export", "--data", backup}, {"restore", backup}} {
			cmd := exec.CommandContext(t.Context(), "bwrap", append([]string{"--dev-bind", "/", "/", "--ro-bind", backup, backup, m.program}, args...)...)
			cmd.Env = m.env
			if output, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", args[0], err, output)
			}
		}
		if got, _ := m.run("export"); !bytes.Equal(got, want) {
			t.Error("the export differs")
		}
	}
}
