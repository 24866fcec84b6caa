package repair

import (
	"context"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/scanner"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"beleg/internal/ext/git"
)

// branch is a commit set against the one that it started from.
type branch struct {
	repo        git.Repo
	base, head  git.Commit
	before, now git.Tree
	// changed lists the paths that differ, in order.
	changed []string
}

func openBranch(ctx context.Context, repo git.Repo, name string) (b branch, err error) {
	b.repo = repo
	if b.head, err = repo.Resolve(ctx, name); err != nil {
		return b, err
	}
	if b.base, err = repo.Resolve(ctx, "HEAD"); err != nil {
		return b, err
	}
	if b.base, err = repo.MergeBase(ctx, b.base, b.head); err != nil {
		return b, err
	}
	if b.before, err = repo.Tree(ctx, b.base); err != nil {
		return b, err
	}
	if b.now, err = repo.Tree(ctx, b.head); err != nil {
		return b, err
	}
	both := maps.Clone(b.before)
	maps.Copy(both, b.now)
	b.changed = slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(p string) bool { return b.before[p] == b.now[p] })
	return b, nil
}

// code is a hash of all files but the expectation.
func (b branch) code() string {
	files := maps.Clone(b.now)
	delete(files, ExpectationFile)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, files)))
}

// protected has what no branch may change by itself, with what that is. The tests among them may grow.
var protected = []struct{ prefix, what string }{
	{"internal/flow/repair/", "the gate"}, {"internal/ext/sandbox/", "the gate"}, {"internal/ext/git/", "the gate"}, {"internal/job/", "the gate"},
	{"internal/testkit/testenv/", "the gate"}, {".ci/", "the gate"}, {"go.mod", "the gate"}, {"go.sum", "the gate"}, {"go.work", "the gate"}, {"vendor/", "the gate"},
	{"internal/budget/guard/", "the guard"}, {"internal/flow/", "the guard"}, {"internal/ext/config/", "the guard"},
	{"internal/ext/store/", "the gold set's store"},
	{"internal/budget/check/", "the checker"}, {"internal/budget/proof.go", "the checker"}, {"internal/paper/amount/rounding.go", "the checker"},
	{"internal/budget/account/", "the account"}, {"internal/budget/account.go", "the account"},
	{"internal/budget/summary/", "the account"}, {"internal/budget/describe/account.go", "the account"},
}

// versionsFile is test data that each raised version rewrites.
const versionsFile = "internal/flow/ingest/testdata/stages.golden"

func isTest(p string) bool { return strings.HasSuffix(p, "_test.go") }

func isTestData(p string) bool { return strings.Contains("/"+p, "/testdata/") }

// servesTests reports whether a file goes with the new test onto the base.
func servesTests(p string) bool {
	return isTest(p) || isTestData(p) || strings.HasPrefix(p, "internal/testkit/")
}

// objections lists what keeps a branch from passing without a person.
func (b branch) objections(ctx context.Context) (list []string, err error) {
	for _, p := range b.changed {
		_, existed := b.before[p]
		switch i := slices.IndexFunc(protected, func(x struct{ prefix, what string }) bool { return strings.HasPrefix(strings.ToLower(p), x.prefix) }); {
		case p == versionsFile && b.now[p].Hash != "":
		case isTest(p) || isTestData(p):
			if why, err := b.weakened(ctx, p); err != nil {
				return nil, err
			} else if why != "" {
				list = append(list, fmt.Sprintf("%s %s", p, why))
			}
		case i >= 0:
			list = append(list, fmt.Sprintf("%s belongs to %s", p, protected[i].what))
		case path.Base(p) == "go.mod" && !existed:
			list = append(list, p+" takes a folder's tests out of the module")
		}
	}
	return list, nil
}

func (b branch) versions(ctx context.Context, p string) (before, now []byte, err error) {
	if before, err = b.repo.Read(ctx, b.before[p]); err == nil {
		now, err = b.repo.Read(ctx, b.now[p])
	}
	return before, now, err
}

// weakened says how a change takes something from the tests. They may only be added to, and not by a way out.
func (b branch) weakened(ctx context.Context, p string) (string, error) {
	before, now, err := b.versions(ctx, p)
	switch {
	case err != nil:
		return "", err
	case !isTest(p):
		if !isSubsequence(strings.Fields(string(before)), strings.Fields(string(now))) {
			return "loses test data", nil
		}
		return "", nil
	case before != nil && !slices.Equal(constraints(before), constraints(now)):
		return "changes where its tests are built", nil
	}
	old, next := declarations(before), declarations(now)
	for _, name := range slices.Sorted(maps.Keys(old)) {
		switch {
		case next[name] == nil:
			return "deletes " + name, nil
		case !isSubsequence(old[name], next[name]):
			return "takes something out of " + name, nil
		case exits(next[name]) > exits(old[name]):
			return "adds a way out to " + name, nil
		}
	}
	for _, name := range []string{"TestMain", "init"} {
		if !slices.Equal(old[name], next[name]) {
			return "changes " + name + ", which decides what runs", nil
		}
	}
	return "", nil
}

func constraints(source []byte) []string {
	return slices.DeleteFunc(strings.Split(string(source), "\n"), func(line string) bool { return !constraint.IsGoBuild(line) })
}

func exits(tokens []string) int {
	ways := []string{"Skip", "Skipf", "SkipNow", "need", "Exit", "Goexit", "return", "goto", "continue", "break"}
	return len(slices.DeleteFunc(slices.Clone(tokens), func(t string) bool { return !slices.Contains(ways, t) }))
}

func isSubsequence(part, whole []string) bool {
	for _, item := range whole {
		if len(part) > 0 && part[0] == item {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// declarations gives the tokens of each function, variable and constant of a Go file, without comments.
func declarations(source []byte) map[string][]string {
	found, files := map[string][]string{}, token.NewFileSet()
	file, _ := parser.ParseFile(files, "", source, parser.SkipObjectResolution) // What does not parse fails to compile later.
	add := func(name string, node ast.Node) {
		from, to := files.Position(node.Pos()).Offset, files.Position(node.End()).Offset
		found[name] = append(found[name], tokens(source[from:max(from, to)])...)
	}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			add(d.Name.Name, d)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok {
					add(value.Names[0].Name, value)
				}
			}
		}
	}
	return found
}

func tokens(source []byte) (list []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for {
		switch _, t, literal := s.Scan(); {
		case t == token.EOF:
			return list
		case t == token.SEMICOLON || t == token.COMMA:
		case literal != "":
			list = append(list, literal)
		default:
			list = append(list, t.String())
		}
	}
}

// newTests lists the tests that the branch adds or adds to, by their package's folder.
func (b branch) newTests(ctx context.Context) (map[string][]string, error) {
	tests := map[string][]string{}
	for _, p := range b.changed {
		if !isTest(p) || isTestData(p) {
			continue
		}
		before, now, err := b.versions(ctx, p)
		if err != nil {
			return nil, err
		}
		old, next := declarations(before), declarations(now)
		for _, name := range slices.Sorted(maps.Keys(next)) {
			if strings.HasPrefix(name, "Test") && name != "TestMain" && next[name][0] == "func" && !slices.Equal(old[name], next[name]) {
				tests[path.Dir(p)] = append(tests[path.Dir(p)], name)
			}
		}
	}
	return tests, nil
}
