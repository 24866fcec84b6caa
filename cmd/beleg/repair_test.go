package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/flow/repair"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/llmtest"
	"beleg/internal/testkit/sandboxtest"
	"beleg/internal/testkit/testenv"
)

// broken is an installation whose released reader has the clone's bug, and a family that it has locked.
type broken struct {
	machine
	clone
	family, settings string
}

// exits runs a command with further settings, checks its status and returns its output.
func (b broken) exits(t *testing.T, status int, settings string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := b.command(append(args, "--config", b.configure(t, settings))...)
	cmd.Stderr = &stderr
	output, _ := cmd.Output()
	if got := cmd.ProcessState.ExitCode(); got != status {
		t.Fatalf("beleg %s exits with %d, want %d\n%s\n%s", args, got, status, output, &stderr)
	}
	return output
}

func (b broken) configure(t *testing.T, settings string) string {
	path := filepath.Join(t.TempDir(), "beleg.toml")
	must(0, os.WriteFile(path, []byte(b.settings+settings), 0o644))
	return path
}

func parsed[T any](output []byte) (value T) {
	must(0, json.Unmarshal(output, &value))
	return value
}

type familyState struct {
	Locked         string
	Imported, Held int
}

func (b broken) state(t *testing.T) familyState {
	return parsed[familyState](b.exits(t, 0, "", "family", "show", b.family, "--format", "json"))
}

func withSubtotal(t *testing.T, name string) string {
	return town(t, name, func(s *budgetgen.Spec) { s.Subtotal = true })
}

func TestRepairUnderTheGate(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	sandboxtest.Require(t, "git", "go")
	b := broken{machine: newMachine(t, "", config.KeyVariable+"="+llmtest.Key)}
	b.program = filepath.Join(t.TempDir(), "beleg")
	b.clone = newClone(t, b.program)
	b.settings = fmt.Sprintf("[repair]\nrepo = %q\ngate_cache = %q\nagent_cache = %[2]q\n", b.dir, b.in("go", "env", "GOCACHE"))
	pushed := b.git("ls-remote", "origin")

	early := withSubtotal(t, "Frühdorf")
	b.exits(t, 0, "", "run", town(t, "Altdorf"), early)
	b.family = parsed[[]struct{ ID string }](b.exits(t, 0, "", "family", "list", "--format", "json"))[0].ID

	t.Run("an agent that fails twice is discarded", func(t *testing.T) {
		idle := "auto = true\ncommand = ['/bin/sh', '-c', 'cat $BELEG_TASK/BRIEFING.md >> notes']\n"
		b.exits(t, 3, idle, "run", withSubtotal(t, "Adorf"), withSubtotal(t, "Bedorf"), withSubtotal(t, "Cedorf"))
		if log := string(b.exits(t, 0, "", "logbook")); !strings.Contains(log, "discarded, and the lock stays: it was twice rejected at step 1") {
			t.Errorf("the logbook:\n%s", log)
		}
		if got := b.state(t); got.Locked == "" || got.Held != 3 || b.git("branch", "--list", "repair/*") != "" {
			t.Fatalf("got %+v and the branches %s", got, b.git("branch"))
		}
	})
	t.Run("each step rejects", func(t *testing.T) { b.eachStepRejects(t, early) })
	t.Run("a red canary rolls back", func(t *testing.T) {
		spec, path := budgetgen.Plain(), filepath.Join(t.TempDir(), "misprint.pdf")
		spec.Town = "Druckdorf"
		row := slices.IndexFunc(must(budgetgen.Generate(spec)).Truth, func(r budgetgen.Row) bool { return r.Unit != "" && r.Leaf && r.Amount != 0 })
		must(0, os.WriteFile(path, must(budgetgen.Misprint(spec, row, 7000_00)).PDF, 0o644))
		b.exits(t, 3, "", "run", path)
		b.branch("sound", b.fix(b.family))
		values, files := b.exits(t, 0, "", "export", "--all"), b.git("rev-parse", "HEAD^{tree}")
		r := parsed[repair.Report](b.exits(t, 3, "[guard]\nw2_red = 1\nw2_red_percent = 1", "gate", "sound", "--release", "--format", "json"))
		if !r.Passed || r.State != store.GateWithdrawn || b.state(t).Locked == "" || b.git("rev-parse", "HEAD^{tree}") != files || !bytes.Equal(b.exits(t, 0, "", "export", "--all"), values) {
			t.Fatalf("got %+v", r)
		}
	})
	t.Run("the coordinator mends it", b.coordinatorMends)
	if got := b.git("ls-remote", "origin"); got != pushed {
		t.Errorf("the remote has received something: %s", got)
	}
}

func (b broken) eachStepRejects(t *testing.T, early string) {
	type files = map[string]string
	for _, c := range []struct {
		branch string
		step   int
		cause  string
		files  files
	}{
		{"tolerant", 0, "", files{"internal/paper/amount/rounding.go": b.read("internal/paper/amount/rounding.go") + "// wider\n"}},
		{"untested", 0, "", files{"internal/old/old_test.go": ""}},
		{"never-red", 1, "never_red", files{testFile: subtotalTest("cell.Page < 0")}},
		{"new-name", 1, "not_compiled", files{testFile: subtotalTest("!mended"), "internal/budget/read/mended.go": "package read\n\nvar mended = true\n"}},
		{"breaks-another", 2, "test internal/old", files{"internal/old/old.go": "package old\n\nconst answer = 2\n"}},
		{"undeclared", 3, "missing", files{"expectation.toml": ""}},
		{"same-version", 4, "version", files{versionFile: b.read(versionFile)}},
		{"half-declared", 5, "undeclared", files{"expectation.toml": expect(b.family, "figure", "year = 2026")}},
		{"half-declared", 3, "changed", nil},
		{"gold", 6, "gold", nil},
		{"drops-rows", 7, "gap", files{plantedFile: subtotalCode("continue"), "expectation.toml": expect(b.family, "lost", "") + expectStatus(b.family, "unchecked") + expectStatus(b.family, "mismatch")}},
		{"invents", 8, "not_printed", files{plantedFile: subtotalCode(`cell.Printed = "12.345"`)}},
		{"half-mended", 9, "W7", files{plantedFile: subtotalCode("if cell.Column > 0 { " + plantedBug + " }"), "expectation.toml": expect(b.family, "figure", "") + expectStatus(b.family, "mismatch")}},
	} {
		b.branch(c.branch, b.fix(b.family), c.files)
		if c.step == 6 {
			b.exits(t, 0, "", "gold", "add", early)
		}
		r := parsed[repair.Report](b.exits(t, 3, "", "gate", c.branch, "--format", "json"))
		if c.step == 6 {
			b.exits(t, 0, "", "gold", "remove", early, "--reason", "it was frozen with the fault")
		}
		failed := r.Steps[slices.IndexFunc(r.Steps, func(s repair.Step) bool { return !s.Passed })]
		if r.Passed || len(r.Steps) != 9 || c.step == 0 && (len(r.Objections) != 1 || failed.Ran) || c.step > 0 && (failed.Number != c.step || !strings.HasPrefix(failed.Cause, c.cause)) {
			t.Errorf("%s: want step %d for %q, got %+v", c.branch, c.step, c.cause, failed)
		}
	}
}

// coordinatorMends has the agent forget its expectation at first, and kills the release at both of its steps.
func (b broken) coordinatorMends(t *testing.T) {
	fix := b.fix(b.family)
	write := func(path string) llmtest.Reply {
		return llmtest.ToolUse("write_file", map[string]string{"path": path, "content": fix[path]})
	}
	outside := filepath.Join(b.data, "escaped")
	server := llmtest.Start(t, llmtest.Script(
		llmtest.ToolUse("run", map[string]string{"command": "ls $BELEG_TASK/documents ../.. | sort; env; touch " + outside + " " + b.dir + "/escaped"}),
		llmtest.ToolUse("write_file", map[string]string{"path": "../../escaped", "content": "x"}),
		write(testFile), write(plantedFile), write(versionFile), llmtest.Text("It is mended."),
		write("expectation.toml"), llmtest.Text("It is declared."),
	))
	for _, moment := range []string{"msg=merge", "msg=canary"} {
		cmd := b.command("repair", "2", "--config", b.configure(t, server.TOML()))
		log, seen := bufio.NewScanner(must(cmd.StderrPipe())), ""
		must(0, cmd.Start())
		for !strings.Contains(seen, moment) && log.Scan() {
			seen += log.Text() + "\n"
		}
		_, _ = cmd.Process.Kill(), cmd.Wait() // It may have ended, which is reported next.
		if !strings.Contains(seen, moment) {
			t.Fatalf("it never came to %s:\n%s", moment, seen)
		}
	}
	o := parsed[repair.Outcome](b.exits(t, 0, server.TOML(), "repair", "2", "--format", "json"))
	r := o.Gates[0]
	if !o.Released || len(r.Steps) != 9 || slices.ContainsFunc(r.Steps, func(s repair.Step) bool { return !s.Passed }) || len(r.Samples) == 0 {
		t.Fatalf("got %+v", o)
	}
	if got := b.state(t); got != (familyState{Imported: 6}) || bytes.Count(b.exits(t, 0, "", "export", "--status", "mismatch", "--municipality", "Adorf"), []byte("\n")) > 1 {
		t.Errorf("the family is %+v, or the fault is still in its values", got)
	}
	if tracked := b.git("ls-files"); b.read(plantedFile) != fix[plantedFile] || strings.Contains(tracked, repair.ExpectationFile) || b.git("status", "--short") != "" {
		t.Errorf("main is not the branch without its expectation: %s", b.git("status", "--short"))
	}
	if page := string(must(os.ReadFile(r.File))); !strings.Contains(page, "data:image/png;base64,iVBOR") {
		t.Error("the report has no picture")
	}
	if log := string(b.exits(t, 0, "", "logbook")); !strings.Contains(log, "package 2 before: red") || !strings.Contains(log, "After: green") {
		t.Errorf("the logbook:\n%s", log)
	}
	asked := server.Requests()
	_, err := os.Stat(outside)
	if saw := asked[1].Text(); err == nil || strings.Count(saw, ".pdf") != 3 || strings.Contains(saw, llmtest.Key) || strings.Contains(saw, "beleg.db") {
		t.Errorf("the agent wrote outside its worktree, or saw:\n%s", saw)
	}
	if !strings.Contains(asked[6].Text(), "at step 3") || !strings.Contains(asked[0].Model, "opus") {
		t.Errorf("the second round of %s began with %q", asked[0].Model, asked[6].Text())
	}
}
