package repair

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"beleg/internal/ext/git"
	"beleg/internal/testkit/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const oldTest = "package p\n\nvar cases = []int{1, 2}\n\nfunc TestA(t *testing.T) {\n\tif f(1) != 2 {\n\t\tt.Fail()\n\t}\n}\n"

// scratch is a repository with one test, and a worktree of it.
func scratch(t *testing.T) (git.Repo, git.Worktree) {
	testenv.Program(t, "git")
	dir := t.TempDir()
	must(0, rewrite(dir, "p/p_test.go", func(string) (string, error) { return oldTest, nil }))
	must(0, rewrite(dir, "p/testdata/script", func(string) (string, error) { return "run\nwant 2\n", nil }))
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Start"}} {
		cmd := exec.Command("git", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		must(cmd.Output())
	}
	repo := must(git.Open(t.Context(), dir))
	return repo, must(repo.AddWorktree(t.Context(), filepath.Join(t.TempDir(), "tree"), "change", must(repo.Resolve(t.Context(), "HEAD"))))
}

func TestObjections(t *testing.T) {
	changed := func(old, now string) string { return strings.Replace(oldTest, old, now, 1) }
	for name, c := range map[string]struct{ path, text, want string }{
		"the reader":      {"internal/budget/meaning/keys.go", "package meaning", ""},
		"a further case":  {"p/p_test.go", changed("1, 2}", "1, 2,\n3, // three\n}"), ""},
		"a guard's test":  {"internal/budget/guard/more_test.go", "package guard", ""},
		"the guard":       {"internal/budget/guard/guard.go", "package guard", "belongs to the guard"},
		"in other case":   {"internal/budget/Guard/guard.go", "package guard", "belongs to the guard"},
		"a tolerance":     {"internal/budget/check/check.go", "package check", "belongs to the checker"},
		"a fault's share": {"internal/budget/account/fault.go", "package account", "belongs to the account"},
		"lost pages":      {"internal/budget/account.go", "package budget", "belongs to the account"},
		"a test gone":     {"p/p_test.go", changed("TestA", "testA"), "deletes TestA"},
		"another result":  {"p/p_test.go", changed("!= 2", "!= 3"), "takes something out of TestA"},
		"a case gone":     {"p/p_test.go", changed("1, 2}", "1}"), "takes something out of cases"},
		"a need":          {"p/p_test.go", changed("\tif", "\tneed.Time(t)\n\tif"), "adds a way out"},
		"a skip":          {"p/p_test.go", changed("\tif", "\tt.Skip()\n\tif"), "adds a way out"},
		"a build tag":     {"p/p_test.go", "//go:build never\n\n" + oldTest, "where its tests are built"},
		"a TestMain":      {"p/main_test.go", "package p\n\nfunc TestMain(*testing.M) {}", "decides what runs"},
		"a module":        {"p/go.mod", "module p", "out of the module"},
		"a script":        {"p/testdata/script", "run\n", "loses test data"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo, tree := scratch(t)
			must(0, rewrite(tree.Dir(), c.path, func(string) (string, error) { return c.text, nil }))
			must(0, tree.CommitAll(t.Context(), "Change"))
			got := strings.Join(must(must(openBranch(t.Context(), repo, "change")).objections(t.Context())), "; ")
			if !strings.Contains(got, c.want) || c.want == "" && got != "" {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAgentWritesOnlyFilesOfTheWorktree(t *testing.T) {
	_, tree := scratch(t)
	outside := t.TempDir()
	must(0, os.Symlink(outside, filepath.Join(tree.Dir(), "link")))
	for _, path := range []string{"../escaped", filepath.Join(outside, "escaped"), "link/escaped", ".git", "p/../.git"} {
		if err := rewrite(tree.Dir(), path, func(string) (string, error) { return "x", nil }); err == nil {
			t.Errorf("%s was written", path)
		}
	}
}
