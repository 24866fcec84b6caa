package store

import (
	"path/filepath"
	"strings"
	"testing"

	"beleg/internal/testkit/pgtest"
)

// openStore connects to Postgres, or without a URL opens a new SQLite file.
func openStore(t *testing.T, url string) *Store {
	open := func() (*Store, error) { return Open(t.Context(), filepath.Join(t.TempDir(), "db")) }
	if url != "" {
		open = func() (*Store, error) { return Connect(t.Context(), url, true) }
	}
	s, err := open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestLogbookIsAppendOnly(t *testing.T) {
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		ctx, s := t.Context(), openStore(t, database(t))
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
