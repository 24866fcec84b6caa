package upkeep

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/storage"
)

func tally(r Report) map[string]int {
	count := map[string]int{}
	for _, d := range r.Damage {
		count[string(d.State)+" "+d.Kind]++
	}
	return count
}

func (i installation) finds(mend bool, want map[string]int) Report {
	i.Helper()
	r := i.check(mend)
	if !maps.Equal(tally(r), want) {
		i.Fatalf("fsck finds %+v, want %v", r.Damage, want)
	}
	return r
}

func TestAnEarlierImportThatCannotBeRestoredIsNamed(t *testing.T) {
	t.Parallel()
	i, file := install(t, ""), budgetOf(t, "Aue")
	i.run(file)
	must(0, i.try(t.Context(), ingest.Request{Overrides: store.Overrides{Edition: "nachtrag-1"}}, file))
	i.exec("UPDATE units SET code = '99' WHERE unit = 0")
	i.finds(false, map[string]int{"damaged values": 2})
	i.finds(true, map[string]int{"mended values": 1})
	i.exec("UPDATE run_patches SET content = SUBSTR(content, 1, 20)")
	if d := i.finds(true, map[string]int{"damaged values": 1}).Damage[0]; !strings.Contains(d.Problem, "earlier import") {
		t.Errorf("got %+v", d)
	}
}

func TestChangedValuesAreNamedAndWrittenAgain(t *testing.T) {
	onBoth(t, func(i installation) {
		i.run(budgetOf(i.T, "Aue"))
		before := i.export()
		if r := i.check(true); len(r.Damage) > 0 || r.Blobs != 5 || r.Values != strings.Count(before, "\n")-1 {
			i.Fatalf("a sound installation: %+v", r)
		}
		for statement, want := range map[string]string{
			// The first line's second number is its page.
			`UPDATE cell_lists SET content = REPLACE(content, '[[0,2,', '[[0,3,')`:         "one on page 3, 0 missing",
			`UPDATE cell_lists SET content = REPLACE(content, '00"]', '01"]')`:             "cells: ",
			`UPDATE cell_lists SET content = REPLACE(content, ',1,"', ',2,"')`:             "cells: ",
			"UPDATE cell_lists SET content = SUBSTR(content, 2) WHERE concept = 'steuern'": "cannot be read",
			"DELETE FROM cell_lists WHERE concept = 'steuern'":                             "missing",
			"DELETE FROM series WHERE series = 1":                                          "missing",
			"UPDATE series SET year = 1999 WHERE series = 1":                               "series: 1 wrong",
			"UPDATE wordings SET concept = 'x' WHERE wording = 2":                          "lines: 1 wrong",
			"UPDATE units SET code = '99' WHERE unit = 0":                                  "units: 1 wrong",
		} {
			i.exec(statement)
			if d := i.finds(false, map[string]int{"damaged values": 1}).Damage[0]; !strings.Contains(d.Problem, want) || d.Name != "Aue.pdf" {
				i.Errorf("%s: %+v", statement, d)
			}
			if i.finds(true, map[string]int{"mended values": 1}); i.export() != before {
				i.Errorf("%s: the export has changed", statement)
			}
		}
		i.isWhole()
		i.exec("UPDATE parts SET scope = 'eigenbetrieb'")
		i.finds(true, map[string]int{"damaged values": 1})
		i.exec("UPDATE documents SET current_run = 77")
		i.finds(true, map[string]int{"damaged database": 1})
	})
}

func TestLostArtifactsAreComputedAgain(t *testing.T) {
	onBoth(t, func(i installation) {
		file := budgetOf(i.T, "Aue")
		i.run(file)
		artifacts := i.blobFiles("artifacts")
		must(0, os.Remove(artifacts[0]))
		for _, path := range artifacts[1:] {
			must(0, os.WriteFile(path, []byte("rot"), 0o644))
		}
		i.finds(false, map[string]int{"damaged artifacts": 4, "damaged values": 1})
		i.finds(true, map[string]int{"mended artifacts": 4})
		i.isWhole()

		// Without its PDF nothing can be made again, and nothing is forgotten for that.
		pages := i.text("SELECT digest FROM results WHERE stage = 'pages'")
		must(0, i.Blobs().Remove(i.Context(), blob.Artifacts, blob.Digest(pages)))
		must(0, os.WriteFile(i.blobFiles("raw")[0], []byte("rot"), 0o644))
		if r := i.finds(true, map[string]int{"damaged raw": 1, "damaged artifacts": 1}); r.Whole() || r.Damage[0].Name != "Aue.pdf" {
			i.Errorf("%+v", r)
		}
		i.run(file)
		i.finds(true, map[string]int{"mended artifacts": 1})
	})
}

func TestWhatNoStageLeadsToIsForgotten(t *testing.T) {
	t.Parallel()
	i := install(t, "")
	i.run(budgetOf(t, "Aue"))
	i.exec("INSERT INTO results SELECT document, 'old', stage, '" + string(blob.Sum(nil)) + "', facts, node, made_at, '' FROM results WHERE stage = 'pages'")
	stray := must(i.Blobs().Put(t.Context(), blob.Artifacts, []byte("stray")))
	must(0, os.WriteFile(filepath.Join(i.at.Folder, "blobs", "artifacts", string(stray[:2]), string(stray)+".zst"), nil, 0o644))
	i.finds(true, map[string]int{"forgotten artifacts": 2})
	i.isWhole()
}

func TestWrongPlaceOfBlobsIsNoDamage(t *testing.T) {
	t.Parallel()
	i := install(t, "")
	i.run(budgetOf(t, "Aue"))
	astray := open(t, storage.Location{Folder: i.at.Folder, Blobs: t.TempDir()})
	if _, err := Check(t.Context(), astray.Data, brisk(), true); err == nil || !strings.Contains(err.Error(), "--blobs") {
		t.Errorf("got %v", err)
	}
	if r := i.check(false); len(r.Damage) > 0 || r.Blobs != 5 {
		t.Errorf("%+v", r)
	}
}

func TestDamagedDatabaseFileIsNamed(t *testing.T) {
	t.Parallel()
	i := install(t, "")
	i.run(budgetOf(t, "Aue"))
	i.exec("PRAGMA wal_checkpoint(TRUNCATE)")
	var at int64
	must(0, i.db.QueryRowContext(t.Context(), "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'cell_lists'").Scan(&at))
	content := must(os.ReadFile(filepath.Join(i.at.Folder, "beleg.db")))
	copy(content[at:], "rot rot rot")
	folder := t.TempDir()
	must(0, os.WriteFile(filepath.Join(folder, "beleg.db"), content, 0o644))
	if r := open(t, storage.Location{Folder: folder}).check(true); r.Whole() || r.Damage[0].Kind != "database" {
		t.Errorf("%+v", r)
	}
}
