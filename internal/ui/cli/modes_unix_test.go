//go:build unix

package cli_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"beleg/internal/testkit/invoicetest"
	"beleg/internal/ui/cli"
)

// It is not parallel, since a process has one umask.
func TestOwnFilesArePrivateAndOutputFollowsTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o002))
	t.Chdir(t.TempDir())
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	run := func(args ...string) {
		t.Helper()
		if status := cli.Main(t.Context(), args, io.Discard, t.Output()); status != 0 {
			t.Fatalf("%q: exit status %d", args, status)
		}
	}
	walk := func(root string, visit func(path string, mode fs.FileMode)) {
		check(filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			if err == nil {
				visit(path, info.Mode())
			}
			return err
		}))
	}
	want := func(folderMode fs.FileMode) func(string, fs.FileMode) {
		return func(path string, mode fs.FileMode) {
			if mode.Perm()|0o111 != folderMode|0o111 || mode.IsDir() && mode.Perm() != folderMode {
				t.Errorf("%s has the mode %s", path, mode)
			}
		}
	}
	check(os.Mkdir("in", 0o777))
	check(os.WriteFile("in/a.pdf", invoicetest.PDF(invoicetest.Invoice(1)), 0o666))
	check(os.WriteFile("beleg.toml", []byte("[inbox]\nsettle = '1ms'\n[node]\npoll = '10ms'\n"), 0o666))
	run("inbox", "run", "--config", "beleg.toml", "--from", "in", "--to", "out")
	walk("beleg-data", want(0o700))
	walk("out", want(0o775))

	walk("beleg-data", func(path string, mode fs.FileMode) { check(os.Chmod(path, mode|0o055)) })
	run("status")
	for _, path := range []string{"beleg-data", "beleg-data/beleg.db", "beleg-data/blobs"} {
		info, err := os.Stat(path)
		check(err)
		want(0o700)(path, info.Mode())
	}

	check(os.Chmod("beleg-data", 0o775))
	check(os.WriteFile("beleg-data/notes.txt", nil, 0o666))
	run("status")
	info, err := os.Stat("beleg-data")
	check(err)
	want(0o775)("a folder with other files", info.Mode())
}
