package upkeep

import (
	"errors"
	"os"
	"reflect"
	"testing"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/query"
	"beleg/internal/testkit/pgtest"
)

// A copy goes from the embedded database into either kind, and from there into a backup.
func TestCopyKeepsAllAndWorksOn(t *testing.T) {
	t.Parallel()
	first := install(t, "")
	ctx, files := t.Context(), []ingest.File{budgetOf(t, "Aue"), budgetOf(t, "Berg"), budgetOf(t, "Celle")}
	first.run(files[0])
	first.exec("INSERT INTO troubles VALUES (41, 'x', '', '', '', '', '', '', 0, 0); DELETE FROM troubles")
	must(first.Ingest.Submit(ctx, files[1:2], ingest.Request{}, func(int, int) {}))
	whole := install(t, "")
	whole.run(files...)
	search := query.Search{Words: "Haushaltsjahr", Limit: 5}

	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		second, backup := install(t, database(t)), install(t, "")
		for _, step := range [][2]installation{{first, second}, {second, backup}} {
			if c := must(Copy(ctx, step[0].Data, step[1].Data)); c.Documents != 2 || c.Blobs != 6 || len(c.Damage) > 0 {
				t.Fatalf("%+v", c)
			}
		}
		for _, i := range []installation{second, backup} {
			i.isWhole()
			found := must(i.Query.Search(ctx, search))
			if i.export() != first.export() || found.Total == 0 || !reflect.DeepEqual(found, must(first.Query.Search(ctx, search))) ||
				!reflect.DeepEqual(must(i.Release.Logbook(ctx, "")), must(first.Release.Logbook(ctx, ""))) || !reflect.DeepEqual(must(i.Release.Packages(ctx, "")), must(first.Release.Packages(ctx, ""))) {
				t.Error("the copy differs")
			}
			if i.run(files[2]); i.export() != whole.export() {
				t.Error("the queued document and a new one do not end as they should")
			}
			if id := i.text("INSERT INTO troubles (subject, class, stage, reason, message, name, body, year, at) VALUES ('', '', '', '', '', '', '', 0, 0) RETURNING id"); id != "42" {
				t.Errorf("the next trouble has the number %s", id)
			}
			if _, err := Copy(ctx, first.Data, i.Data); !errors.Is(err, store.ErrUsed) {
				t.Errorf("a second copy: %v", err)
			}
		}
	})
}

func TestCopyNamesWhatItLacks(t *testing.T) {
	t.Parallel()
	from, to := install(t, ""), install(t, "")
	if _, err := Copy(t.Context(), from.Data, to.Data); err == nil {
		t.Error("an empty source was copied")
	}
	from.run(budgetOf(t, "Aue"))
	must(0, os.Remove(from.blobFiles("raw")[0]))
	if c := must(Copy(t.Context(), from.Data, to.Data)); len(c.Damage) != 1 || c.Damage[0].Name != "Aue.pdf" || to.export() != from.export() {
		t.Errorf("%+v", c)
	}
}

func TestABackupThatBrokeOffFailsItsCheck(t *testing.T) {
	t.Parallel()
	from, backup := install(t, ""), install(t, "")
	from.run(budgetOf(t, "Aue"))
	backup.exec("CREATE TRIGGER killed BEFORE INSERT ON cell_lists BEGIN SELECT RAISE(ABORT, 'killed'); END")
	if _, err := Copy(t.Context(), from.Data, backup.Data); err == nil || len(backup.blobFiles("raw")) != 1 {
		t.Fatalf("the backup ends with %v", err)
	}
	if r := backup.check(true); r.Whole() {
		t.Errorf("fsck finds %+v", r)
	}
	backup.exec("DROP TRIGGER killed")
	must(Copy(t.Context(), from.Data, backup.Data))
	backup.isWhole()
}
