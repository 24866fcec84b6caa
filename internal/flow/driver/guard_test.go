package driver_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget/edition"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/profile"
	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/testenv"
)

// towns writes small budgets of one family, each of another town.
func towns(t *testing.T, first, count int, change ...func(*budgetgen.Spec)) (files []ingest.File) {
	for i := first; i < first+count; i++ {
		spec := budgetgen.Plain()
		spec.Seed, spec.Products, spec.Town = uint64(i+1), 2, fmt.Sprintf("Must%c%cdorf", 'a'+i/26, 'a'+i%26)
		for _, c := range change {
			c(&spec)
		}
		files = append(files, writeBudget(t, spec))
	}
	return files
}

func kameral(s *budgetgen.Spec) { s.Kameral = true }

func runAll(t *testing.T, data *Data, options Options, files []ingest.File, request ingest.Request) []ingest.Outcome {
	driver := must(data.Start(t.Context(), options))
	defer func() { ok(t, driver.Stop()) }()
	return await(t, driver, must(driver.Ingest.Submit(t.Context(), files, request, quiet)))
}

func wantStates(t *testing.T, what string, outcomes []ingest.Outcome, want map[ingest.State]int) {
	t.Helper()
	got := map[ingest.State]int{}
	for _, o := range outcomes {
		got[o.State]++
	}
	if !maps.Equal(got, want) {
		t.Fatalf("%s: got %v, want %v; the first: %s", what, got, want, outcomes[0].Message)
	}
}

// wantPackages compares a family's packages from the nth on, each as "kind color documents".
func wantPackages(t *testing.T, data *Data, family string, from int, want ...string) {
	t.Helper()
	var got, reasons []string
	for _, p := range must(data.Release.Packages(t.Context(), family))[from:] {
		got, reasons = append(got, fmt.Sprint(p.Kind, " ", p.Color, " ", p.Documents)), append(reasons, p.Reasons()...)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got the packages %q, want %q; %q", got, want, reasons)
	}
}

// exported is every current value of the bodies whose name has this in it.
func exported(t *testing.T, data *Data, body string) string {
	var text strings.Builder
	must(data.Query.Export(t.Context(), nil, store.Filter{}, func(row *edition.Row) error {
		if strings.Contains(row.Body, body) {
			fmt.Fprintln(&text, *row)
		}
		return nil
	}))
	return text.String()
}

func setProfile(t *testing.T, data *Data, family string, p profile.Profile) {
	ok(t, data.Release.SetProfile(t.Context(), family, p, decided("a test")))
	finish(t, data, brisk(), ingest.Batch{})
}

var (
	dropsAColumn = profile.Profile{Columns: []profile.Column{{Title: "Ansatz J EUR", Phase: profile.Ignore}}}
	// namesALine changes row keys, and no figure.
	namesALine = profile.Profile{Labels: map[string]string{"nachrichtlich: nicht zahlungswirksame Aufwendungen": "abschreibungen"}}
)

func TestBrokenProfileIsHeldMendedAndRolledBack(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	onBoth(t, func(t *testing.T, at storage.Location) {
		ctx, data := t.Context(), create(t, at)
		first := runAll(t, data, brisk(), towns(t, 0, 50), ingest.Request{})
		wantStates(t, "good documents", first, map[ingest.State]int{ingest.Imported: 50})
		family, oldCore := first[0].Run.Family, first[0].Run.Core
		wantPackages(t, data, family, 0, "regular green 50")
		ok(t, data.Release.AddGold(ctx, []string{first[0].Document, first[1].Document}, decided("")))
		before := exported(t, data, "Must")

		setProfile(t, data, family, dropsAColumn)
		wantPackages(t, data, family, 1, "shadow red 2")
		if shadow := must(data.Release.Packages(ctx, family))[1]; !strings.Contains(shadow.Rule("W4").Measure, "2 of them unconfirmed") {
			t.Errorf("W4 hides that its gold is unconfirmed: %s", shadow.Rule("W4"))
		}
		other := func(s *budgetgen.Spec) { s.Kameral, s.Town = true, "Anderswo" }
		mixed := runAll(t, data, brisk(), slices.Concat(towns(t, 50, 3), towns(t, 0, 1, other)), ingest.Request{})
		wantStates(t, "under the lock", mixed, map[ingest.State]int{ingest.Held: 3, ingest.Imported: 1})
		if exported(t, data, "Must") != before || len(must(data.Status.Get(ctx)).Held) != 3 {
			t.Fatal("current values have changed, or the status does not show what is held")
		}

		setProfile(t, data, family, namesALine)
		wantPackages(t, data, family, 3, "shadow green 2", "canary green 10", "regular green 43")
		if f := must(data.Release.Family(ctx, family)); f.Locked != "" || f.Core == oldCore || f.Imported != 53 || f.Held != 0 {
			t.Fatalf("after the mended profile: %+v", f.Family)
		}

		work := tally(t, data)
		back := must(data.Release.Rollback(ctx, family, decided("a test")))
		finish(t, data, brisk(), ingest.Batch{})
		if exported(t, data, "Must") != before || !maps.Equal(tally(t, data), work) || back.Restored != 50 || len(back.Withdrawn) != 3 {
			t.Fatalf("the rollback %+v changed the export, or the journal from %v to %v", back, work, tally(t, data))
		}
		later := slices.Concat(runAll(t, data, brisk(), towns(t, 53, 1), ingest.Request{}), finish(t, data, brisk(), must(data.Ingest.Retry(ctx, nil))))
		wantStates(t, "after the rollback", later, map[ingest.State]int{ingest.Imported: 4})
		if later[0].Run.Core != oldCore {
			t.Errorf("imported under the core %s, want %s", later[0].Run.Core, oldCore)
		}
	})
}

func TestFaultThatOnlyNewDocumentsShowIsTracedToTheCore(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		ctx, data := t.Context(), create(t, at)
		family := runAll(t, data, brisk(), towns(t, 0, 2), ingest.Request{})[0].Run.Family
		setProfile(t, data, family, profile.Profile{Labels: map[string]string{"Zwischensumme Personal und Versorgung": "ordentliche_ertraege"}})
		wantPackages(t, data, family, 1, "shadow green 2", "canary green 2")
		held := runAll(t, data, brisk(), towns(t, 2, 3, func(s *budgetgen.Spec) { s.Subtotal = true }), ingest.Request{})
		wantStates(t, "with the misread line", held, map[ingest.State]int{ingest.Held: 3})
		if jump := held[0].Package.Rule("W5"); jump.Verdict != guard.Red || !strings.Contains(jump.Hypothesis, "profile") {
			t.Fatalf("got %+v", jump)
		}
		wantStates(t, "the same core again", finish(t, data, brisk(), must(data.Release.Rerun(ctx, nil, decided("a test")))), map[ingest.State]int{ingest.Held: 3})
		if count := tally(t, data); count["pages done"] != 5+3 {
			t.Errorf("the re-run did not compute its documents again: %v", count)
		}
		setProfile(t, data, family, profile.Profile{})
		if f := must(data.Release.Family(ctx, family)); f.Locked != "" || f.Imported != 5 {
			t.Errorf("without the profile: %+v", f.Family)
		}
	})
}

func TestRegressionLockNeedsARelease(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		ctx, data, file := t.Context(), create(t, at), towns(t, 0, 1)[0]
		run(t, data, brisk(), file, ingest.Request{})
		before := exported(t, data, "")
		worse := run(t, data, brisk(), file, ingest.Request{Overrides: store.Overrides{Profile: string(must(dropsAColumn.TOML()))}})
		if worse.State != ingest.Held || worse.Preview.Lost == 0 || worse.Preview.Added != 0 {
			t.Fatalf("got %+v", worse)
		}
		unlocked := finish(t, data, brisk(), must(data.Release.UnlockFamily(ctx, worse.Package.Family, decided("others may go on"))))
		if !strings.Contains(unlocked[0].Message, "worse than the current run") || exported(t, data, "") != before {
			t.Fatalf("the unlock let a regression in: %+v", unlocked)
		}
		if _, err := data.Release.Release(ctx, worse.Package.ID, nil, decided(" ")); err == nil {
			t.Error("released with no reason")
		}
		released := finish(t, data, brisk(), must(data.Release.Release(ctx, worse.Package.ID, nil, decided("the column is a duplicate"))))
		log := must(data.Release.Logbook(ctx, ""))
		if last := log[len(log)-1]; released[0].State != ingest.Imported || exported(t, data, "") == before || last.Actor != "tester" || !strings.Contains(last.Message, "duplicate") {
			t.Errorf("got %+v and the entry %+v", released, last)
		}
	})
}

func TestOverruledShadowAcceptsOnlyWhatWasSeen(t *testing.T) {
	t.Parallel()
	ctx, data := t.Context(), create(t, storage.Location{Folder: t.TempDir()})
	family := runAll(t, data, brisk(), towns(t, 0, 2), ingest.Request{})[0].Run.Family
	ok(t, data.Release.LockFamily(ctx, family, decided("under review")))
	setProfile(t, data, family, dropsAColumn)
	batch := must(data.Release.Release(ctx, 2, nil, decided("the column is a duplicate")))
	wantStates(t, "under a person's lock", finish(t, data, brisk(), batch), map[ingest.State]int{ingest.Held: 2})
	wantPackages(t, data, family, 1, "shadow red 2", "canary green 2")
	wantStates(t, "unlocked", finish(t, data, brisk(), must(data.Release.UnlockFamily(ctx, family, decided("done")))), map[ingest.State]int{ingest.Imported: 2})
}

func TestPackagesCloseBySizeAndFamily(t *testing.T) {
	t.Parallel()
	data, options := create(t, storage.Location{Folder: t.TempDir()}), brisk()
	options.Guard.PackageSize = 2
	outcomes := runAll(t, data, options, slices.Concat(towns(t, 0, 5), towns(t, 5, 1, kameral)), ingest.Request{})
	wantPackages(t, data, outcomes[0].Run.Family, 0, "regular green 2", "regular green 2", "regular green 1")
	wantPackages(t, data, outcomes[5].Run.Family, 0, "regular green 1")
}

func TestTheSameStopCountsOnce(t *testing.T) {
	t.Parallel()
	data, file := create(t, storage.Location{Folder: t.TempDir()}), towns(t, 0, 1)[0]
	blind := profile.Profile{Family: "f-blind"}
	for _, title := range []string{"Ergebnis J-2", "Ansatz J-1", "Ansatz J", "Planung J+1", "Planung J+2", "Planung J+3"} {
		blind.Columns = append(blind.Columns, profile.Column{Title: title + " EUR", Phase: profile.Ignore})
	}
	for range 2 {
		if got := run(t, data, brisk(), file, ingest.Request{Overrides: store.Overrides{Profile: string(must(blind.TOML()))}}); got.State != ingest.Stopped {
			t.Fatalf("got %+v", got)
		}
	}
	wantPackages(t, data, "f-blind", 0, "regular yellow 1")
}
