package repair

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"beleg/internal/ext/git"
	"beleg/internal/ext/sandbox"
)

// This file has the steps that compile and run a branch's code. Compiling may write the gate's build cache, and runs none
// of that code. Running sees no cache. So what a branch does can change neither its own executable nor a later gate's.

// shownOutput is how much of a failing command's output goes into the report.
const shownOutput = 4000

func (g *gate) checkOut(ctx context.Context, commit git.Commit, changes git.Tree) error {
	if _, err := g.emptied("gate", "bin"); err != nil {
		return err
	}
	return g.repo.Export(ctx, commit, changes, g.path("gate", "src"))
}

func (g *gate) compile(ctx context.Context, args ...string) (sandbox.Result, error) {
	box := g.box(g.path("gate", "src"))
	box.Readable, box.Writable = []string{box.Dir}, []string{g.path("gate", "bin")}
	box, err := g.withGo(box, g.settings.Repair.GateCache, "gate-cache")
	if err != nil {
		return sandbox.Result{}, err
	}
	result, err := box.Run(ctx, append([]string{"go"}, args...)...)
	if err == nil && strings.Contains(result.Output, "GOPROXY=off") && !slices.Contains(g.branch.changed, "go.mod") {
		err = fmt.Errorf("a module is missing, and the gate has no network; run 'go mod download' in %s", g.repo.Dir())
	}
	return result, err
}

// test compiles the tests of a package's folder and runs those named, or all. It reports whether they compiled.
func (g *gate) test(ctx context.Context, dir string, names []string) (result sandbox.Result, compiled bool, err error) {
	program := g.path("gate", "bin", "test")
	if err := os.RemoveAll(program); err != nil {
		return result, false, err
	}
	if result, err = g.compile(ctx, "test", "-c", "-vet=off", "-ldflags=-s", "-o", program, "./"+dir); err != nil || !result.OK {
		return result, false, err
	}
	box := g.box(g.path("gate", "src", dir))
	box.Readable = []string{g.path("gate", "src"), program}
	command := []string{program, "-test.paniconexit0", "-test.timeout=20m"}
	if names != nil {
		command = append(command, "-test.v", "-test.run=^("+strings.Join(names, "|")+")$")
	}
	result, err = g.withModules(box).Run(ctx, command...)
	return result, true, err
}

func outcomeIs(result sandbox.Result, outcome, name string) bool {
	return strings.Contains("\n"+result.Output, "\n--- "+outcome+": "+name+" (")
}

func (g *gate) reproduction(ctx context.Context) (string, error) {
	tests, err := g.branch.newTests(ctx)
	if err != nil {
		return "", err
	}
	if len(tests) == 0 {
		return "", reject("no_test", "the branch adds no test")
	}
	red, err := g.failingOnBase(ctx, tests)
	if err != nil {
		return "", err
	}
	if err := g.checkOut(ctx, g.branch.head, nil); err != nil {
		return "", err
	}
	for _, dir := range slices.Sorted(maps.Keys(red)) {
		result, _, err := g.test(ctx, dir, red[dir])
		if err != nil {
			return "", err
		}
		if !result.OK || slices.ContainsFunc(red[dir], func(name string) bool { return !outcomeIs(result, "PASS", name) }) {
			return "", reject("still_red", "the new test in %s does not pass on the branch:\n%s", dir, excerpt(result.Output, shownOutput))
		}
	}
	names := slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(red))...)))
	return strings.Join(names, ", ") + " fails on the base and passes on the branch", nil
}

// failingOnBase runs the new tests against the code that the branch started from, and lists those that fail.
func (g *gate) failingOnBase(ctx context.Context, tests map[string][]string) (map[string][]string, error) {
	carried := git.Tree{}
	for _, path := range g.branch.changed {
		if servesTests(path) {
			carried[path] = g.branch.now[path]
		}
	}
	if err := g.checkOut(ctx, g.branch.base, carried); err != nil {
		return nil, err
	}
	red := map[string][]string{}
	why := reject("never_red", "the new test was never red: it does not fail on the base")
	for _, dir := range slices.Sorted(maps.Keys(tests)) {
		result, compiled, err := g.test(ctx, dir, tests[dir])
		switch {
		case err != nil:
			return nil, err
		case !compiled:
			why = reject("not_compiled", "on the base the new test fails to compile, and not by assertion:\n%s", excerpt(result.Output, shownOutput))
		case strings.Contains(result.Output, "\npanic: "):
			why = reject("panic", "on the base the new test panics, and does not fail by assertion; recover, and report the panic")
		default:
			if failed := slices.DeleteFunc(tests[dir], func(name string) bool { return result.OK || !outcomeIs(result, "FAIL", name) }); len(failed) > 0 {
				red[dir] = failed
			}
		}
	}
	if len(red) == 0 {
		return nil, why
	}
	return red, nil
}

func (g *gate) allTests(ctx context.Context) (string, error) {
	g.program = g.path("gate", "bin", "beleg")
	var listed sandbox.Result
	for _, args := range [][]string{
		{"vet", "./..."}, {"build", "-ldflags=-s", "-o", g.program, "./cmd/beleg"}, {"list", "-f", "{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}", "./..."},
	} {
		var err error
		if listed, err = g.compile(ctx, args...); err != nil {
			return "", err
		} else if !listed.OK {
			return "", reject(args[0], "go %s fails:\n%s", args[0], excerpt(listed.Output, shownOutput))
		}
	}
	count := 0
	for line := range strings.Lines(listed.Output) {
		dir, err := filepath.Rel(g.path("gate", "src"), strings.TrimSuffix(line, "\n"))
		if err != nil {
			continue // a warning of the go command
		}
		if result, _, err := g.test(ctx, dir, nil); err != nil {
			return "", err
		} else if !result.OK {
			return "", reject("test "+dir, "the tests of %s fail:\n%s", dir, excerpt(result.Output, shownOutput))
		}
		count++
	}
	if count == 0 {
		return "", errors.New("the go command lists no package with tests")
	}
	return fmt.Sprintf("go vet and the tests of %d packages pass", count), nil
}
