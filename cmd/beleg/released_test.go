package main

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/budgettest"
	"beleg/internal/testkit/pgtest"
	"beleg/internal/testkit/testenv"
)

// releasedCommit is the first release. Its reader files a table under the unit in the footer of the page before.
const releasedCommit = "052b10c"

// releasedFolder is where it has been built. TestMain removes it.
var releasedFolder string

// releasedBeleg builds that commit from the repository's history, once for all tests. None of them is parallel.
func releasedBeleg(t *testing.T) string {
	if releasedFolder != "" {
		return filepath.Join(releasedFolder, "beleg.exe")
	}
	archive, err := exec.Command(testenv.Program(t, "git"), "-C", "../..", "archive", releasedCommit).Output()
	if err != nil {
		testenv.SkipIfMissing(t, fmt.Errorf("git has no commit %s here: %w", releasedCommit, err))
	}
	//nolint:usetesting // It outlives the test.
	folder, files := must(os.MkdirTemp("", "beleg-release")), tar.NewReader(bytes.NewReader(archive))
	for header, err := files.Next(); !errors.Is(err, io.EOF); header, err = files.Next() {
		if path := filepath.Join(folder, must(header, err).Name); header.Typeflag == tar.TypeReg {
			must(0, os.MkdirAll(filepath.Dir(path), 0o755))
			must(0, os.WriteFile(path, must(io.ReadAll(files)), 0o644))
		}
	}
	build := exec.Command("go", "build", "-ldflags=-s", "-o", "beleg.exe", "./cmd/beleg")
	build.Dir, releasedFolder = folder, folder
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return filepath.Join(folder, "beleg.exe")
}

func savePlan(t *testing.T, plan budgettest.Plan) string {
	path := filepath.Join(t.TempDir(), plan.Town+".pdf")
	must(0, os.WriteFile(path, plan.PDF(), 0o644))
	return path
}

// misfiled counts a town's verified values that are not under the product of their page.
func misfiled(m machine, town string) (count int) {
	const firstProductPage = 3
	values, _ := m.run("export", "--municipality", town, "--format", "json")
	for _, v := range decoded[[]struct {
		Page int
		Unit string
	}](values) {
		if i := v.Page - firstProductPage; i >= 0 && i < len(budgettest.Products) && v.Unit != budgettest.Products[i].Code {
			count++
		}
	}
	return count
}

func upgraded(r release.UpgradeReport, name string) release.UpgradedDocument {
	return r.Documents[slices.IndexFunc(r.Documents, func(d release.UpgradedDocument) bool { return d.Name == name })]
}

func TestAFolderOfTheReleaseIsUpgradedAndRolledBack(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	released := releasedBeleg(t)
	footer := savePlan(t, budgettest.Plan{Town: "Auenrott", UnitInFooter: true})
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		m := newMachine(t, database(t))
		current := m.program
		m.program = released
		m.run("run", footer, savePlan(t, budgettest.Plan{Town: "Bergenrott", OddColumns: true}), town(t, "Cellenrott"))
		m.run("gold", "add", footer)
		before, _ := m.run("export", "--all")
		wrong := misfiled(m, "Stadt Auenrott")

		m.program = current
		logbook, _ := m.run("logbook")
		output, _ := m.run("upgrade", "--dry-run", "--format", "json")
		preview := upgraded(decoded[release.UpgradeReport](output), "Auenrott.pdf")
		if after, _ := m.run("logbook"); wrong == 0 || preview.Differences[0].Kind != "unit" || preview.Differences[0].Verified != wrong || !bytes.Equal(after, logbook) {
			t.Fatalf("%d values are misfiled, the preview is %+v, and the logbook:\n%s", wrong, preview, after)
		}

		// A service that is started again tries the new reader unasked, and the guard turns it down.
		m.run("work", "--until-idle")
		if status, _ := m.run("status"); misfiled(m, "Stadt Auenrott") != wrong || !strings.Contains(string(status), "beleg upgrade") {
			t.Fatalf("before the upgrade:\n%s", status)
		}
		for range 2 {
			r := decoded[release.UpgradeReport](m.needsPerson("upgrade", "--format", "json"))
			if aue := upgraded(r, "Auenrott.pdf"); misfiled(m, "Stadt Auenrott") != 0 || !aue.Applied || aue.State != ingest.Imported || aue.Preview != preview.Preview {
				t.Fatalf("after the upgrade: %+v", r)
			}
			if cases, _ := m.run("case", "list"); upgraded(r, "Bergenrott.pdf").State != ingest.PartlyRead || !bytes.Contains(cases, []byte("Bergenrott.pdf: only partly read")) {
				t.Fatalf("the partly read document is %+v, and the cases are:\n%s", upgraded(r, "Bergenrott.pdf"), cases)
			}
			if gold, _ := m.run("gold", "list"); !bytes.Contains(gold, []byte("Auenrott.pdf")) {
				t.Fatalf("the gold set is:\n%s", gold)
			}
			m.run("fsck", "--dry-run")
			m.run("upgrade", "--rollback")
			m.run("work", "--until-idle")
			if after, _ := m.run("export", "--all"); !bytes.Equal(after, before) {
				t.Fatal("the rollback has not brought the old values back")
			}
		}
		m.run("fsck", "--dry-run")
	})
}

func TestConfirmedGoldKeepsItsFamilyFromAnUpgrade(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	m, footer := newMachine(t, ""), savePlan(t, budgettest.Plan{Town: "Auenrott", UnitInFooter: true})
	current := m.program
	m.program = releasedBeleg(t)
	m.run("run", footer)
	m.run("gold", "add", footer)
	m.run("gold", "confirm", footer, "--by", "clerk")
	m.program = current
	if output := m.needsPerson("upgrade"); misfiled(m, "Stadt Auenrott") == 0 || !bytes.Contains(output, []byte("beleg gold remove")) {
		t.Fatalf("got:\n%s", output)
	}
	m.run("gold", "remove", footer, "--reason", "the units are wrong")
	if output, _ := m.run("upgrade"); misfiled(m, "Stadt Auenrott") != 0 || !bytes.Contains(output, []byte("11101 → 12601")) {
		t.Errorf("got:\n%s", output)
	}
}

func TestAFolderOfTheReleaseGetsItsKeysAndCountsEachEuroOnce(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	released := releasedBeleg(t)
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		m := newMachine(t, database(t))
		current, spec := m.program, budgetgen.Plain()
		spec.Town, spec.Seed = "Monschau", 'M'
		copied := filepath.Join(t.TempDir(), "copy.pdf")
		must(0, os.WriteFile(copied, append(must(budgetgen.Generate(spec)).PDF, "\n% saved again\n"...), 0o644))
		m.program = released
		m.run("run", town(t, spec.Town), copied)

		m.program = current
		for _, ags := range []string{"", "05334020"} {
			values, _ := m.run("export", "--format", "json")
			rows := decoded[[]struct{ AGS, Document string }](values)
			if rows = slices.Compact(rows); len(rows) != 1 || rows[0].AGS != ags || rows[0].Document != fmt.Sprintf("%x", sha256.Sum256(must(os.ReadFile(copied)))) {
				t.Fatalf("want the later copy with the AGS %q, got %v", ags, rows)
			}
			m.run("work", "--until-idle")
		}
		m.run("fsck", "--dry-run")
	})
}
