package driver_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgetgen"
)

// cutOut writes some pages of a PDF, such as "1-7", as a file of their own.
func cutOut(t *testing.T, pdf []byte, pages ...string) ingest.File {
	var out bytes.Buffer
	ok(t, api.Trim(t.Context(), bytes.NewReader(pdf), &out, pages, model.NewStatelessConfiguration()))
	return writeFile(t, out.Bytes())
}

// amounts counts the preferred values by all that they say, except their place.
func amounts(t *testing.T, data *Data, filter store.Filter) map[string]int {
	count := map[string]int{}
	filter.OnlyPreferred = true
	must(data.Query.Export(t.Context(), nil, filter, func(r *edition.Row) error {
		count[fmt.Sprintln(r.Body, r.Edition, r.Statement, r.RowKey, r.Parent, r.Year, r.Phase, r.Amount, r.Status, r.Leaf)]++
		return nil
	}))
	return count
}

func wantSameAmounts(t *testing.T, got, want map[string]int) {
	t.Helper()
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))) {
		if got[key] != want[key] {
			t.Fatalf("%d times in place of %d: %s", got[key], want[key], key)
		}
	}
	if len(want) == 0 {
		t.Fatal("nothing was exported")
	}
}

func TestVolumesExportWhatTheWholeDoes(t *testing.T) {
	spec := budgetgen.Plain()
	spec.Products, spec.Flow, spec.BreakTables, spec.NoRunningHead = 8, true, true, true
	b := must(budgetgen.Generate(spec))
	whole := create(t, storage.Location{Folder: t.TempDir()})
	run(t, whole, brisk(), writeFile(t, b.PDF), ingest.Request{})
	want, half := amounts(t, whole, store.Filter{}), b.Pages/2
	first, second := cutOut(t, b.PDF, fmt.Sprint("1-", half)), cutOut(t, b.PDF, fmt.Sprint(half+1, "-"))
	onBoth(t, func(t *testing.T, at storage.Location) {
		data := create(t, at)
		stranger := towns(t, 7, 1)
		got := runAll(t, data, brisk(), []ingest.File{second, first}, ingest.Request{})
		wantStates(t, "together", got, map[ingest.State]int{ingest.Imported: 2})
		wantSameAmounts(t, amounts(t, data, store.Filter{}), want)
		if got := runAll(t, data, brisk(), stranger, ingest.Request{})[0]; strings.Contains(fmt.Sprint(got.Summary.Notes), "volume") {
			t.Errorf("another town's plan was bound in: %v", got.Summary.Notes)
		}
	})
	t.Run("one after the other", func(t *testing.T) {
		data := create(t, storage.Location{Folder: t.TempDir()})
		run(t, data, brisk(), second, ingest.Request{})
		run(t, data, brisk(), first, ingest.Request{})
		wantSameAmounts(t, amounts(t, data, store.Filter{}), want)
	})
}

func TestRepeatedTableCountsOnceAndMissingVolumeIsReported(t *testing.T) {
	t.Parallel()
	spec := budgetgen.Plain()
	spec.Products = 8
	b := must(budgetgen.Generate(spec))
	whole, data := create(t, storage.Location{Folder: t.TempDir()}), create(t, storage.Location{Folder: t.TempDir()})
	run(t, whole, brisk(), writeFile(t, b.PDF), ingest.Request{})
	half := b.Pages / 2
	run(t, data, brisk(), cutOut(t, b.PDF, fmt.Sprint(half+1, "-")), ingest.Request{})
	if missing := must(data.Status.Get(t.Context())).Incomplete; len(missing) != 1 {
		t.Errorf("the second volume alone: %+v", missing)
	}
	// The first volume ends with the pages that the second begins with.
	run(t, data, brisk(), cutOut(t, b.PDF, fmt.Sprint("1-", half+2)), ingest.Request{})
	wantSameAmounts(t, amounts(t, data, store.Filter{}), amounts(t, whole, store.Filter{}))
	if missing := must(data.Status.Get(t.Context())).Incomplete; len(missing) != 0 {
		t.Errorf("with both: %+v", missing)
	}
}

func TestNachtragKeepsTheUnitsThatItDoesNotPrint(t *testing.T) {
	t.Parallel()
	spec := budgetgen.Plain()
	spec.Products = 8
	data := create(t, storage.Location{Folder: t.TempDir()})
	units := func() map[string]string {
		editions := map[string]string{}
		must(data.Query.Export(t.Context(), nil, store.Filter{OnlyPreferred: true, Years: []int{spec.Year}}, func(r *edition.Row) error {
			if r.Phase == budget.Budget && r.Statement == budget.Ergebnis {
				editions[r.Unit] = r.Edition
			}
			return nil
		}))
		return editions
	}
	run(t, data, brisk(), writeBudget(t, spec), ingest.Request{})
	before := units()
	spec.Edition = budgetgen.Nachtrag
	b := must(budgetgen.Generate(spec))
	run(t, data, brisk(), cutOut(t, b.PDF, fmt.Sprint("1-", b.Pages/2)), ingest.Request{})
	after := units()
	if editions := slices.Compact(slices.Sorted(maps.Values(after))); len(after) != len(before) || len(editions) != 2 {
		t.Errorf("the units came from %v, and now from %v", before, after)
	}
}

func corpus(t *testing.T, paths ...string) (files []ingest.File) {
	for _, path := range paths {
		path = "../../../../shared/corpus/" + path + ".pdf"
		if _, err := os.Stat(path); err != nil {
			t.Skip("needs the corpus in ../shared")
		}
		files = append(files, ingest.File{Path: path})
	}
	return files
}

func TestAYearThatTwoDocumentsPrintIsExportedOnce(t *testing.T) {
	t.Parallel()
	files, data := corpus(t, "typeset/roetgen-2017-ikvs", "typeset/roetgen-2018-ikvs"), create(t, storage.Location{Folder: t.TempDir()})
	ansatz := store.Filter{Years: []int{2017}, Scopes: []budget.Scope{budget.Core}}
	run(t, data, brisk(), files[0], ingest.Request{})
	want := amounts(t, data, ansatz)
	later := run(t, data, brisk(), files[1], ingest.Request{})
	wantSameAmounts(t, amounts(t, data, ansatz), want)
	if later.Summary.Findings != 0 {
		t.Errorf("the prior-year column agrees with the year before, but: %v", later.Summary.Notes)
	}
}

func TestRealDocumentsNeedNoHelp(t *testing.T) {
	t.Parallel()
	files := corpus(t, "real/buchholz-2026-nachtrag", "real/roedermark-2021-gesamtabschluss", "real/wernigerode-2022-retypeset")
	wantStates(t, "with their misprints", runAll(t, create(t, storage.Location{Folder: t.TempDir()}), brisk(), files, ingest.Request{}), map[ingest.State]int{ingest.Imported: 3})
}

func TestTwoTownsOfOneNameAreNoVolumes(t *testing.T) {
	t.Parallel()
	first := budgetgen.Plain()
	first.Title, first.Town, first.Land, first.Satzung = "Gemeinde", "Badendorf", "SH", false
	kameral, otherUnits := first, first
	kameral.Town, kameral.Land, kameral.Kameral = "Bad Endorf", "BY", true
	otherUnits.Town, otherUnits.Seed, otherUnits.Codes = "Bad Endorf", 2, budgetgen.CodesSpaced
	for _, second := range []budgetgen.Spec{kameral, otherUnits} {
		data := create(t, storage.Location{Folder: t.TempDir()})
		files := []ingest.File{writeBudget(t, first), writeBudget(t, second)}
		for i, got := range runAll(t, data, brisk(), files, ingest.Request{}) {
			if name := []string{"Badendorf", "Bad Endorf"}[i]; len(got.Summary.Titles) != 1 || !strings.Contains(got.Summary.Titles[0], name) || strings.Contains(fmt.Sprint(got.Summary.Notes), "volume") {
				t.Errorf("%s is %+v", name, got.Summary)
			}
		}
	}
}
