package driver_test

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"beleg/internal/budget/edition"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/read"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/fault"
	"beleg/internal/job/storage"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pdftest"
)

func TestStagesAgreeWithTheShortCut(t *testing.T) {
	b := must(budgetgen.Generate(longBudget()))
	if b.Pages <= pdf.RangeSize {
		t.Fatalf("%d pages are a single range", b.Pages)
	}
	checked := must(examine.Examine(t.Context(), must(pdf.Open(b.PDF, pdf.Options{})), read.Options{}, quiet))
	onBoth(t, func(t *testing.T, at storage.Location) {
		data := create(t, at)
		outcome := run(t, data, brisk(), writeFile(t, b.PDF), ingest.Request{})
		if want := ingest.Digest(checked.Reading); outcome.Run.Reading != string(want) {
			t.Errorf("the stages gave %+v, and the short cut the reading %s", outcome, want)
		}
		cell := 0
		_, err := data.Query.Export(t.Context(), nil, store.Filter{}, func(row *edition.Row) error {
			if want := checked.Value(cell); row.Value != want {
				t.Fatalf("stored %+v, read %+v", row.Value, want)
			}
			cell++
			return nil
		})
		if err != nil || cell != len(checked.Reading.Cells) {
			t.Errorf("exported %d of %d values: %v", cell, len(checked.Reading.Cells), err)
		}
	})
}

func TestOnlyChangedKeysAreComputed(t *testing.T) {
	b := must(budgetgen.Generate(longBudget()))
	aloneOnBoth(t, func(t *testing.T, at storage.Location) {
		data, file, options := create(t, at), writeFile(t, b.PDF), brisk()
		want := map[string]int{"pages done": (b.Pages + pdf.RangeSize - 1) / pdf.RangeSize}
		step := func(what string, request ingest.Request, state ingest.State, computed ...string) {
			t.Helper()
			for _, stage := range computed {
				want[stage+" done"]++
			}
			if got := run(t, data, options, file, request); got.State != state || !maps.Equal(tally(t, data), want) {
				t.Fatalf("%s: %s %s with the journal %v, want %s with %v", what, got.State, got.Message, tally(t, data), state, want)
			}
		}
		step("first run", ingest.Request{}, ingest.Imported, "read", "check", "preview", "import", "cut", "sections")
		step("second run", ingest.Request{}, ingest.Unchanged)
		step("override", ingest.Request{Overrides: store.Overrides{Edition: "draft"}}, ingest.Imported, "read", "check", "preview", "import", "cut", "sections")
		step("override forgotten", ingest.Request{Forget: true}, ingest.Imported, "preview", "import", "sections")

		ingest.ProofKind.Version++
		defer func() { ingest.ProofKind.Version-- }()
		data, options.Core = create(t, at), []string{must(os.Executable()), raisedCheck}
		// One preview each for the shadow, the canary and the import.
		step("check's version raised", ingest.Request{}, ingest.Imported, "check", "preview", "preview", "preview", "import", "cut", "sections")
	})
}

func TestJobOfAnotherVersionIsPlannedAnew(t *testing.T) {
	data := create(t, storage.Location{Folder: t.TempDir()})
	current := data.Ingest.Stages
	older := *ingest.PagesStage
	older.Version = func() string { return "pages 0" }
	data.Ingest.Stages = []*ingest.Stage{&older}
	batch := must(data.Ingest.Submit(t.Context(), []ingest.File{writeBudget(t, budgetgen.Plain())}, ingest.Request{}, quiet))
	data.Ingest.Stages = current
	driver := must(data.Start(t.Context(), brisk()))
	got := await(t, driver, batch)[0]
	ok(t, driver.Stop())
	if got.State != ingest.Imported || tally(t, data)["pages replanned"] != 1 {
		t.Errorf("got %+v with %v", got, tally(t, data))
	}
}

func TestLostArtifactIsMadeAgain(t *testing.T) {
	at := storage.Location{Folder: t.TempDir()}
	data, file := create(t, at), writeBudget(t, budgetgen.Plain())
	run(t, data, brisk(), file, ingest.Request{})
	ok(t, os.RemoveAll(filepath.Join(at.Folder, "blobs", string(blob.Artifacts))))
	got := run(t, data, brisk(), file, ingest.Request{Overrides: store.Overrides{Municipality: "Anderswo"}})
	if count := tally(t, data); count["read done"] != 2 || count["check done"] != 2 || got.Package.Rule("W13").Verdict != guard.Red {
		t.Fatalf("got %+v with %v", got, count)
	}
	unlocked := must(data.Release.UnlockFamily(t.Context(), got.Package.Family, decided("the folder was cleared")))
	if got := finish(t, data, brisk(), unlocked); got[0].State != ingest.Imported {
		t.Errorf("after the unlock: %+v", got)
	}
}

func TestRecomputeFindsOtherBytes(t *testing.T) {
	ctx, data, file := t.Context(), create(t, storage.Location{Folder: t.TempDir()}), writeBudget(t, budgetgen.Plain())
	run(t, data, brisk(), file, ingest.Request{})
	e := must(data.Ingest.Explain(ctx, file.Path))
	check := e.Steps[slices.IndexFunc(e.Steps, func(s ingest.Step) bool { return s.Stage == "check" })]
	if blob.Sum([]byte(check.Recipe)) != blob.Digest(check.Key) {
		t.Errorf("the key %s is not the hash of its recipe", check.Key)
	}
	ok(t, data.Store().Update(ctx, func(tx store.Tx) error {
		ok(t, tx.DropResults(ctx, e.Document, check.Stage, string(check.Digest)))
		return tx.AddResult(ctx, e.Document, store.Result{Key: string(check.Key), Stage: check.Stage, Digest: string(blob.Sum(nil))})
	}))
	e = must(data.Ingest.Explain(ctx, e.Document[:8]))
	ok(t, data.Ingest.Recompute(ctx, e, brisk().Options))
	for _, step := range e.Steps {
		if step.Differs() != (step.Stage == "check") {
			t.Errorf("%s: stored %s, recomputed %s", step.Stage, step.Digest, step.Recomputed)
		}
	}
}

func TestSimultaneousRunsImportOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		file := writeBudget(t, longBudget())
		var runs sync.WaitGroup
		for range 4 {
			runs.Go(func() {
				if outcome := run(t, create(t, at), brisk(), file, ingest.Request{}); outcome.Run.ID != 1 {
					t.Errorf("got %+v", outcome)
				}
			})
		}
		runs.Wait()
		if count := tally(t, create(t, at)); count["read done"] != 1 || count["preview done"] != 1 || count["import done"] != 1 {
			t.Errorf("got %v", count)
		}
	})
}

func TestPasswordStaysInMemory(t *testing.T) {
	const password = "streng-geheim"
	at := storage.Location{Folder: t.TempDir()}
	data, file := create(t, at), writeFile(t, pdftest.Encrypted("BT /F 10 Tf 100 700 Td (Guten Tag) Tj ET", password))
	if got := run(t, data, brisk(), file, ingest.Request{}); got.Reason != fault.PasswordNeeded {
		t.Errorf("without the password: %+v", got)
	}
	ignorant := must(data.Start(t.Context(), brisk()))
	options := brisk()
	options.Password, options.Pools.CPU = password, 0
	if got := run(t, data, options, file, ingest.Request{}); got.State != ingest.Stopped {
		t.Errorf("with the password, beside a node without it: %+v", got)
	}
	ok(t, ignorant.Stop())
	ok(t, filepath.WalkDir(at.Folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && bytes.Contains(must(os.ReadFile(path)), []byte(password)) {
			t.Errorf("%s holds the password", path)
		}
		return err
	}))
}
