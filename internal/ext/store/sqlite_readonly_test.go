package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"beleg/internal/ext/store"
)

// A copy that was killed just after its commit has all its rows in the log.
func TestAReadOnlyDatabaseHasWhatIsInItsLog(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, live, copied := t.Context(), t.TempDir(), t.TempDir()
	db, err := store.Open(ctx, filepath.Join(live, "db"))
	check(err)
	defer db.Close()
	check(db.Update(ctx, func(tx store.Tx) error { return tx.SetLesson(ctx, store.Lesson{Kind: "permit"}) }))
	check(errors.Join(os.CopyFS(copied, os.DirFS(live)), os.Remove(filepath.Join(copied, "db-shm"))))
	for _, folder := range []string{live, copied} {
		reader, err := store.OpenReadOnly(ctx, filepath.Join(folder, "db"))
		check(err)
		check(reader.View(ctx, func(tx store.Tx) error {
			lessons, err := tx.Lessons(ctx)
			if len(lessons) != 1 {
				t.Errorf("got %v", lessons)
			}
			return err
		}))
		if err := reader.Update(ctx, func(store.Tx) error { return nil }); !errors.Is(err, store.ErrReadOnly) {
			t.Errorf("a change: %v", err)
		}
		check(reader.Close())
	}
}
