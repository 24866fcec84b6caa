package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"beleg/internal/testkit/budgetgen"
)

// asProgram makes the test binary act as beleg. Its child processes inherit that.
const asProgram = "BELEG_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(run())
	}
	m.Run()
	must(0, os.RemoveAll(releasedFolder))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// budgets writes a folder with budgets of different layouts and towns, and counts their pages.
func budgets(t testing.TB, count int) (folder string, pages int) {
	folder = t.TempDir()
	for i := range count {
		spec := budgetgen.Random(uint64(i))
		spec.Town = fmt.Sprintf("%c%crode", 'A'+i/26%26, 'a'+i%26)
		b := must(budgetgen.Generate(spec))
		must(0, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%03d.pdf", i)), b.PDF, 0o644))
		pages += b.Pages
	}
	return folder, pages
}

// machine is a data folder with the environment of the commands that use it.
type machine struct {
	t    testing.TB
	data string
	env  []string
	// program is the test binary, unless another is set.
	program string
}

func newMachine(t testing.TB, database string, env ...string) machine {
	own := slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "BELEG_") })
	data := t.TempDir()
	return machine{t, data, slices.Concat(own, env, []string{asProgram + "=1", "BELEG_DATA=" + data, "BELEG_DATABASE_URL=" + database}), must(os.Executable())}
}

func (m machine) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.t.Context(), m.program, args...)
	cmd.Env = m.env
	return cmd
}

// run fails the test unless the command succeeds.
func (m machine) run(args ...string) ([]byte, *os.ProcessState) {
	m.t.Helper()
	var stderr bytes.Buffer
	cmd := m.command(args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		m.t.Fatalf("beleg %s: %v\n%s", args[0], err, &stderr)
	}
	return output, cmd.ProcessState
}

// needsPerson fails the test unless the command exits with 3.
func (m machine) needsPerson(args ...string) []byte {
	m.t.Helper()
	var stderr bytes.Buffer
	cmd := m.command(args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != 3 {
		m.t.Fatalf("beleg %s: %v, want exit status 3\n%s%s", args[0], err, output, &stderr)
	}
	return output
}
