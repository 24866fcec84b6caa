package upkeep

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/paper/pdf"
)

func TestOnlyWhatNothingPointsToIsCollected(t *testing.T) {
	onBoth(t, func(i installation) {
		ctx, file := i.Context(), budgetOf(i.T, "Aue")
		i.run(file)
		must(0, i.try(ctx, ingest.Request{Engine: pdf.Native, Overrides: store.Overrides{Edition: "nachtrag-1"}}, file))
		before, artifacts := i.export(), len(i.blobFiles("artifacts"))
		must(i.Blobs().Put(ctx, blob.Artifacts, []byte("left by a crash")))
		must(i.Blobs().Put(ctx, blob.Raw, []byte("a PDF stays")))
		must(0, os.WriteFile(filepath.Join(filepath.Dir(i.blobFiles("raw")[0]), ".tmp-1"), []byte("half"), 0o644))
		picture := must(i.Blobs().Put(ctx, blob.Artifacts, []byte("in a report")))
		i.exec(`INSERT INTO gates (at, branch, code, expectation, state, report) VALUES (0, '', '', '', '', '{"picture": "` + string(picture) + `"}')`)
		old := must(i.Blobs().Put(ctx, blob.Artifacts, []byte("of an older version")))
		i.exec("INSERT INTO results SELECT DISTINCT document, 'old', 'pages', '" + string(old) + "', '', '', " +
			"(SELECT MAX(made_at) FROM results), '' FROM results")

		if c := must(Collect(ctx, i.Data, time.Now().Add(-time.Hour), false)); c != (Collected{}) {
			i.Errorf("young files were collected: %+v", c)
		}
		later := time.Now().Add(time.Hour)
		counted := must(Collect(ctx, i.Data, later, true))
		if len(i.blobFiles("artifacts")) != artifacts+3 || i.text("SELECT COUNT(*) FROM results WHERE key = 'old'") != "1" {
			i.Error("a dry run has changed something")
		}
		if c := must(Collect(ctx, i.Data, later, false)); c != counted || c.Files < 3 || len(i.blobFiles("artifacts")) != artifacts+3-(c.Files-1) {
			i.Errorf("collected %+v, counted %+v", c, counted)
		}
		if len(i.blobFiles("raw")) != 2 || i.Blobs().Check(ctx, blob.Artifacts, picture) != nil || i.Blobs().Check(ctx, blob.Artifacts, old) == nil {
			i.Error("the wrong files were collected")
		}
		i.isWhole()
		entries := i.text("SELECT COUNT(*) FROM journal")
		if i.run(file); i.export() != before || i.text("SELECT COUNT(*) FROM journal") != entries {
			i.Error("the next run had work to do")
		}
		// The run before was under the same core, so no rollback leads to it.
		if left := i.text("SELECT (SELECT COUNT(*) FROM runs) || ' ' || (SELECT COUNT(*) FROM texts)"); counted.Runs != 1 || counted.Entries < 10 || left != "1 1" || entries != "1" {
			i.Errorf("%+v leaves %s runs and texts, and %s entries", counted, left, entries)
		}
	})
}

func TestANodeAtWorkKeepsItsYoungBlobsAndItsDatabase(t *testing.T) {
	t.Parallel()
	i := install(t, "")
	driver := must(i.Start(t.Context(), brisk()))
	defer func() { must(0, driver.Stop()) }()
	must(i.Blobs().Put(t.Context(), blob.Artifacts, []byte("its row is still to come")))
	if c := must(Collect(t.Context(), i.Data, time.Now().Add(time.Minute), false)); c.Files > 0 {
		t.Errorf("collected %+v", c)
	}
	if _, err := Move(t.Context(), i.Data, install(t, "").Data); err == nil || !strings.Contains(err.Error(), "stop it first") {
		t.Errorf("the move ends with %v", err)
	}
}
