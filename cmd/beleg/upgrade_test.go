package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pgtest"
	"beleg/internal/testkit/testenv"
)

// newerBeleg builds this program with a field added to the reading, as a later release might.
// Its artifacts have another shape, and it reads one label differently.
func newerBeleg(t *testing.T) string {
	folder, replace := t.TempDir(), map[string]string{}
	for path, edit := range map[string][2]string{
		"../../internal/budget/reading.go":          {"type Row struct {", "type Row struct {\nRemark string"},
		"../../internal/budget/meaning/assemble.go": {"Label: r.label.text,", `Label: r.label.text + " (new)",`},
	} {
		text, changed := string(must(os.ReadFile(path))), filepath.Join(folder, filepath.Base(path))
		if !strings.Contains(text, edit[0]) {
			t.Fatalf("%s no longer has %q", path, edit[0])
		}
		must(0, os.WriteFile(changed, []byte(strings.Replace(text, edit[0], edit[1], 1)), 0o644))
		replace[must(filepath.Abs(path))] = changed
	}
	overlay, program := filepath.Join(folder, "overlay.json"), filepath.Join(folder, "beleg.exe")
	must(0, os.WriteFile(overlay, must(json.Marshal(map[string]map[string]string{"Replace": replace})), 0o644))
	if output, err := exec.Command("go", "build", "-ldflags=-s", "-overlay", overlay, "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

func town(t *testing.T, name string, change ...func(*budgetgen.Spec)) string {
	spec, path := budgetgen.Plain(), filepath.Join(t.TempDir(), name+".pdf")
	spec.Town, spec.Seed = name, uint64(name[0])
	for _, c := range change {
		c(&spec)
	}
	must(0, os.WriteFile(path, must(budgetgen.Generate(spec)).PDF, 0o644))
	return path
}

func TestNewerExecutableEarnsItsWayAndIsRolledBack(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	newer := newerBeleg(t)
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		m := newMachine(t, database(t))
		output := func(args ...string) []byte {
			text, _ := m.run(args...)
			return text
		}
		output("run", town(t, "Altdorf"))
		before := output("export")

		m.program = newer
		output("work", "--until-idle")
		var packages []struct{ Family, Kind, Verdict string }
		must(0, json.Unmarshal(output("package", "list", "--format", "json"), &packages))
		if len(packages) != 3 || packages[1].Kind != "shadow" || packages[2].Kind != "canary" || !bytes.Contains(output("export"), []byte("(new)")) {
			t.Fatalf("the newer executable did not come in by shadow and canary: %+v", packages)
		}

		journal := output("journal")
		output("family", "rollback", packages[0].Family)
		output("work", "--until-idle")
		if !bytes.Equal(output("export"), before) || !bytes.Equal(output("journal"), journal) {
			t.Fatalf("the rollback changed the export, or computed:\n%s", output("journal"))
		}
		output("run", town(t, "Neudorf"))
		values := output("export", "--municipality", "Neudorf")
		if !bytes.Contains(values, []byte("verified")) || bytes.Contains(values, []byte("(new)")) {
			t.Errorf("the new document was not read by the old executable:\n%.600s", values)
		}
	})
}
