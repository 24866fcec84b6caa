package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// clone is a scratch copy of this project with a planted bug: it reads a subtotal with the wrong sign.
// Once the released program has been built from it, it loses all that a core does not need, and has one small
// test in place of ours, so that a run of the gate is short.
type clone struct {
	t           *testing.T
	dir, remote string
}

const (
	plantedFile = "internal/budget/read/planted.go"
	hookFile    = "internal/budget/read/read.go"
	versionFile = "internal/budget/read/options.go"
	testFile    = "internal/budget/read/subtotal_test.go"
	plantedBug  = "cell.Amount = -cell.Amount"
)

// subtotalCode has one statement applied to each cell of the subtotal.
func subtotalCode(statement string) string {
	return `package read

import (
	"strings"

	"beleg/internal/budget"
)

func planted(r *budget.Reading) {
	var cells []budget.Cell
	for t := range r.Tables {
		for i := range r.Tables[t].Rows {
			row, first := &r.Tables[t].Rows[i], len(cells)
			for _, cell := range r.Cells[row.First:row.End] {
				if strings.HasPrefix(row.Label, "Zwischensumme") {
					` + statement + `
				}
				cells = append(cells, cell)
			}
			if row.First, row.End = first, len(cells); first == len(cells) {
				row.Terms = nil
			}
		}
	}
	r.Cells = cells
}
`
}

// subtotalTest fails if a cell of the subtotal meets the condition.
func subtotalTest(condition string) string {
	return `package read

import (
	"strings"
	"testing"

	"beleg/internal/testkit/budgetgen"
	"beleg/internal/paper/pdf"
)

func TestSubtotalKeepsItsSign(t *testing.T) {
	spec := budgetgen.Plain()
	spec.Subtotal = true
	b, _ := budgetgen.Generate(spec)
	doc, _ := pdf.Open(b.PDF, pdf.Options{})
	reader, _ := New(Options{})
	for p := range doc.Pages(t.Context()) {
		reader.Add(&p)
	}
	r := reader.Finish()
	for _, cell := range r.Cells {
		if strings.HasPrefix(r.Tables[cell.Table].Rows[cell.Row].Label, "Zwischensumme") && cell.Column == 0 && ` + condition + ` {
			t.Errorf("got %v", cell.Amount)
		}
	}
}
`
}

const coreOnly = `package main

import (
	"os"

	"beleg/internal/flow/driver"
)

func main() { _ = driver.ServeChild(os.Stdin, os.Stdout) }
`

func newClone(t *testing.T, released string) clone {
	c := clone{t, t.TempDir(), t.TempDir()}
	root := os.DirFS("../..")
	for _, top := range []string{"cmd/beleg", "internal", "go.mod", "go.sum"} {
		must(0, fs.WalkDir(root, top, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasSuffix(path, "_test.go") && !strings.Contains(path, "testdata") {
				c.write(path, string(must(fs.ReadFile(root, path))))
			}
			return err
		}))
	}
	const hook = "result := p.meaning.Finish()"
	if !strings.Contains(c.read(hookFile), hook) {
		t.Fatalf("%s no longer has %q", hookFile, hook)
	}
	c.write(hookFile, strings.Replace(c.read(hookFile), hook, hook+"\nplanted(result.Reading)", 1))
	c.write(plantedFile, subtotalCode(plantedBug))
	c.in("go", "build", "-ldflags=-s", "-o", released, "./cmd/beleg")
	c.write("cmd/beleg/main.go", coreOnly)
	needed := c.in("go", "list", "-deps", "./cmd/beleg", "./internal/testkit/budgetgen", "./internal/testkit/testenv") + "\n"
	for _, folder := range must(fs.Glob(os.DirFS(c.dir), "internal/*/*")) {
		if !strings.HasSuffix(folder, ".go") && !strings.Contains(needed, "beleg/"+folder+"\n") {
			c.write(folder, "")
		}
	}
	c.write("internal/old/old.go", "package old\n\nconst answer = 1\n")
	c.write("internal/old/old_test.go", "package old\n\nimport (\n\t\"os/exec\"\n\t\"testing\"\n)\n\nfunc TestOld(t *testing.T) {\n"+
		// As one of ours does, it needs the modules.
		"\tif answer != 1 || exec.Command(\"go\", \"list\", \"golang.org/x/sync/errgroup\").Run() != nil {\n\t\tt.Fail()\n\t}\n}\n")
	c.git("init", "-q", "-b", "main")
	c.commit()
	c.git("clone", "-q", "--bare", ".", c.remote)
	c.git("remote", "add", "origin", c.remote)
	c.git("config", "branch.main.remote", "origin")
	return c
}

func (c clone) read(path string) string { return string(must(os.ReadFile(filepath.Join(c.dir, path)))) }

// write removes the file if it is given no text.
func (c clone) write(path, text string) {
	path = filepath.Join(c.dir, path)
	must(0, os.MkdirAll(filepath.Dir(path), 0o755))
	if must(0, os.RemoveAll(path)); text != "" {
		must(0, os.WriteFile(path, []byte(text), 0o644))
	}
}

func (c clone) in(program string, args ...string) string {
	c.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = c.dir, append(os.Environ(), "CGO_ENABLED=0", "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := cmd.CombinedOutput()
	if err != nil {
		c.t.Fatalf("%s %s: %v\n%s", program, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (c clone) git(args ...string) string {
	c.t.Helper()
	return c.in("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@localhost"}, args...)...)
}

func (c clone) commit() {
	c.git("add", "--all")
	c.git("commit", "-q", "-m", "Change")
}

// fix is the files of a sound repair.
func (c clone) fix(family string) map[string]string {
	return map[string]string{
		plantedFile:        subtotalCode("// It stays as it was read."),
		testFile:           subtotalTest("cell.Amount < 0"),
		versionFile:        regexp.MustCompile(`const Version = \d+`).ReplaceAllString(c.read(versionFile), "const Version = 1000"),
		"expectation.toml": expect(family, "figure", ""),
	}
}

// expect declares a change to the subtotals, and that the zeros which their failed sums had put in doubt become verified.
func expect(family, kind, more string) string {
	return change(family, kind, "label = 'Zwischensumme'\n"+more) + expectStatus(family, "verified")
}

func expectStatus(family, status string) string {
	return change(family, "status", "statement = 'ergebnis'\nstatus = '"+status+"'") + change(family, "status", "statement = 'finanz'\nstatus = '"+status+"'")
}

func change(family, kind, keys string) string {
	return "[[change]]\nfamily = '" + family + "'\nkind = '" + kind + "'\n" + keys + "\n"
}

// branch commits files on a branch, which it makes if need be. No two branches have the same code.
func (c clone) branch(name string, files ...map[string]string) {
	if c.git("branch", "--list", name) == "" {
		c.git("branch", name)
	}
	c.git("checkout", "-q", name)
	c.write("BRANCH", name)
	for _, set := range files {
		for path, text := range set {
			c.write(path, text)
		}
	}
	c.commit()
	c.git("checkout", "-q", "main")
}
