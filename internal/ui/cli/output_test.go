package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestFailedWriteLeavesTheEarlierFile(t *testing.T) {
	folder, broken := t.TempDir(), errors.New("broken")
	name := filepath.Join(folder, "values.csv")
	for _, step := range []struct {
		text string
		err  error
		want string
	}{{"first", nil, "first"}, {"half", broken, "first"}, {"second", nil, "second"}} {
		err := writeWhole(name, func(w io.Writer) error {
			_, err := io.WriteString(w, step.text)
			return errors.Join(err, step.err)
		})
		got, _ := os.ReadFile(name)
		if files, _ := os.ReadDir(folder); !errors.Is(err, step.err) || string(got) != step.want || len(files) != 1 {
			t.Errorf("after %q: %v, content %q, files %v", step.text, err, got, files)
		}
	}
}
