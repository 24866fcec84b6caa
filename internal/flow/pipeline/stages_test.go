package pipeline

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"beleg/internal/budget/guard"
	"beleg/internal/budget/read"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/core"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/ui/export"
)

func TestStagesAgreeWithTheShortCut(t *testing.T) {
	b := must(budgetgen.Generate(longBudget()))
	if b.Pages <= pdf.RangeSize {
		t.Fatalf("%d pages are a single range", b.Pages)
	}
	checked := must(Examine(t.Context(), must(pdf.Open(b.PDF, pdf.Options{})), read.Options{}, quiet))
	onBoth(t, func(t *testing.T, at Location) {
		data := create(t, at)
		outcome := run(t, data, brisk(), writeFile(t, b.PDF), Request{})
		if want := Digest(checked.Reading); outcome.Run.Reading != string(want) {
			t.Errorf("the stages gave %+v, and the short cut the reading %s", outcome, want)
		}
		cell := 0
		_, err := data.Export(t.Context(), nil, store.Filter{}, func(row *export.Row) error {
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
	aloneOnBoth(t, func(t *testing.T, at Location) {
		data, file, options := create(t, at), writeFile(t, b.PDF), brisk()
		want := map[string]int{"pages done": (b.Pages + pdf.RangeSize - 1) / pdf.RangeSize}
		step := func(what string, request Request, state State, computed ...string) {
			t.Helper()
			for _, stage := range computed {
				want[stage+" done"]++
			}
			if got := run(t, data, options, file, request); got.State != state || !maps.Equal(tally(t, data), want) {
				t.Fatalf("%s: %s %s with the journal %v, want %s with %v", what, got.State, got.Message, tally(t, data), state, want)
			}
		}
		step("first run", Request{}, Imported, "read", "check", "preview", "import", "cut", "sections")
		step("second run", Request{}, Unchanged)
		step("override", Request{Overrides: store.Overrides{Edition: "draft"}}, Imported, "read", "check", "preview", "import", "cut", "sections")
		step("override forgotten", Request{Forget: true}, Imported, "preview", "import", "sections")

		proofKind.Version++
		defer func() { proofKind.Version-- }()
		options.Core = []string{must(os.Executable()), raisedCheck}
		// One preview each for the shadow, the canary and the import.
		step("check's version raised", Request{}, Imported, "check", "preview", "preview", "preview", "import", "cut", "sections")
	})
}

func TestJobOfAnotherVersionIsPlannedAnew(t *testing.T) {
	data := create(t, Location{Folder: t.TempDir()})
	older := *pagesStage
	older.version = func() string { return "pages 0" }
	data.stages = []*stage{&older}
	batch := must(data.Submit(t.Context(), []File{writeBudget(t, budgetgen.Plain())}, Request{}, quiet))
	data.stages = chain()
	driver := must(data.Start(t.Context(), brisk()))
	got := await(t, driver, batch)[0]
	ok(t, driver.Stop())
	if got.State != Imported || tally(t, data)["pages replanned"] != 1 {
		t.Errorf("got %+v with %v", got, tally(t, data))
	}
}

func TestLostArtifactIsMadeAgain(t *testing.T) {
	at := Location{Folder: t.TempDir()}
	data, file := create(t, at), writeBudget(t, budgetgen.Plain())
	run(t, data, brisk(), file, Request{})
	ok(t, os.RemoveAll(filepath.Join(at.Folder, "blobs", string(blob.Artifacts))))
	got := run(t, data, brisk(), file, Request{Overrides: store.Overrides{Municipality: "Anderswo"}})
	if count := tally(t, data); count["read done"] != 2 || count["check done"] != 2 || got.Package.Rule("W13").Verdict != guard.Red {
		t.Fatalf("got %+v with %v", got, count)
	}
	unlocked := must(data.UnlockFamily(t.Context(), got.Package.Family, decided("the folder was cleared")))
	if got := finish(t, data, brisk(), unlocked); got[0].State != Imported {
		t.Errorf("after the unlock: %+v", got)
	}
}

func TestRecomputeFindsOtherBytes(t *testing.T) {
	ctx, data, file := t.Context(), create(t, Location{Folder: t.TempDir()}), writeBudget(t, budgetgen.Plain())
	run(t, data, brisk(), file, Request{})
	e := must(data.Explain(ctx, file.Path))
	check := e.Steps[slices.IndexFunc(e.Steps, func(s Step) bool { return s.Stage == "check" })]
	if blob.Sum([]byte(check.Recipe)) != blob.Digest(check.Key) {
		t.Errorf("the key %s is not the hash of its recipe", check.Key)
	}
	ok(t, data.db.Update(ctx, func(tx store.Tx) error {
		ok(t, tx.DropResults(ctx, e.Document, check.Stage, string(check.Digest)))
		return tx.AddResult(ctx, e.Document, store.Result{Key: string(check.Key), Stage: check.Stage, Digest: string(blob.Sum(nil))})
	}))
	e = must(data.Explain(ctx, e.Document[:8]))
	ok(t, data.Recompute(ctx, e, brisk()))
	for _, step := range e.Steps {
		if step.Differs() != (step.Stage == "check") {
			t.Errorf("%s: stored %s, recomputed %s", step.Stage, step.Digest, step.Recomputed)
		}
	}
}

func TestSimultaneousRunsImportOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		file := writeBudget(t, longBudget())
		var runs sync.WaitGroup
		for range 4 {
			runs.Go(func() {
				if outcome := run(t, create(t, at), brisk(), file, Request{}); outcome.Run.ID != 1 {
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

func TestWayBackIsBounded(t *testing.T) {
	perRound := func(p *plan) []task {
		return []task{p.task(nil, map[string]string{"round": strconv.Itoa(p.round)})}
	}
	version := func() string { return "1" }
	stages := []*stage{
		{name: "look", version: version, plan: perRound},
		{name: "judge", version: version, plan: perRound, back: func(*plan) string { return "look" }},
		{name: "end", version: version, plan: perRound},
	}
	results := map[Key]store.Result{}
	var order []string
	for range 20 {
		p := plan{results: results}
		p.walk(stages)
		for _, next := range p.open {
			results[next.key()], order = store.Result{}, append(order, next.Stage)
		}
	}
	if want := append(slices.Repeat([]string{"look", "judge"}, maxRounds), "end"); !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}

func TestPanicIsNotRetried(t *testing.T) {
	_, err := compute(t.Context(), core.Request{Stage: "check", Version: checkStage.version()})
	if fault := classify(err); fault.Class != string(store.Failed) || !strings.Contains(fault.Message, "stage_check.go:") {
		t.Errorf("got %+v", fault)
	}
}

func TestPasswordStaysInMemory(t *testing.T) {
	const password = "streng-geheim"
	at := Location{Folder: t.TempDir()}
	data, file := create(t, at), writeFile(t, pdftest.Encrypted("BT /F 10 Tf 100 700 Td (Guten Tag) Tj ET", password))
	if got := run(t, data, brisk(), file, Request{}); got.Reason != ReasonPasswordNeeded {
		t.Errorf("without the password: %+v", got)
	}
	ignorant := must(data.Start(t.Context(), brisk()))
	options := brisk()
	options.Password, options.Pools.CPU = password, 0
	if got := run(t, data, options, file, Request{}); got.State != Stopped {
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
