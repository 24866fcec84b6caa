package store

import (
	"path/filepath"
	"strings"
	"testing"

	"beleg/internal/store/pgtest"
)

func TestLogbookIsAppendOnly(t *testing.T) {
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		ctx := t.Context()
		open := func() (*Store, error) { return Open(ctx, filepath.Join(t.TempDir(), "db")) }
		if url := database(t); url != "" {
			open = func() (*Store, error) { return Connect(ctx, url, true) }
		}
		s, err := open()
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		if err := s.Update(ctx, func(tx Tx) error { return tx.AddLog(ctx, Log{Message: "kept"}) }); err != nil {
			t.Fatal(err)
		}
		for _, statement := range []string{"UPDATE logbook SET message = ''", "DELETE FROM logbook"} {
			if _, err := s.writer.ExecContext(ctx, statement); err == nil || !strings.Contains(err.Error(), "append-only") {
				t.Errorf("%s: got %v", statement, err)
			}
		}
	})
}
