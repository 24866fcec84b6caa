//go:build unix

package bounded

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestFilesAndPipesAreReadUpToTheLimit(t *testing.T) {
	for _, size := range []int{0, 5, 2 << 20, 2<<20 + 1} {
		want := bytes.Repeat([]byte("abc"), size)[:size]
		file, pipe := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "pipe")
		if err := errors.Join(os.WriteFile(file, want, 0o600), syscall.Mkfifo(pipe, 0o600)); err != nil {
			t.Fatal(err)
		}
		go func() { _ = os.WriteFile(pipe, want, 0o600) }() // The reader may hang up.
		for _, name := range []string{file, pipe} {
			got, err := ReadFile(name, 2)
			if size > 2<<20 && !errors.Is(err, ErrTooLarge) || size <= 2<<20 && (err != nil || !bytes.Equal(got, want)) {
				t.Errorf("%s of %d bytes: got %d, %v", filepath.Base(name), size, len(got), err)
			}
		}
	}
}
