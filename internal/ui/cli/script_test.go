package cli_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"beleg/internal/job/child"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/budgettest"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/pgtest"
	"beleg/internal/ui/cli"
)

// TestMain lets the test binary be the child process of the drivers that it runs.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == child.Command {
		os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
	}
	for _, name := range []string{"BELEG_DATABASE_URL", "BELEG_BLOBS", "BELEG_CONFIG"} {
		_ = os.Unsetenv(name) // A developer's own database is no place for tests.
	}
	m.Run()
}

// TestScripts runs each script on both databases. $DATABASE is the URL, and $WEB serves the folder www.
func TestScripts(t *testing.T) {
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		testscript.Run(t, testscript.Params{
			Dir: "testdata",
			Setup: func(env *testscript.Env) error {
				web := httptest.NewServer(withETags(filepath.Join(env.WorkDir, "www")))
				env.Defer(web.Close)
				env.Setenv("WEB", web.URL)
				env.Setenv("DATABASE", database(t))
				return nil
			},
			Cmds: map[string]func(*testscript.TestScript, bool, []string){
				"beleg": beleg, "exits": exits, "budget": writeBudget, "letter": writeLetter, "cut": cut, "attach": attach,
				"column": column, "validjson": validJSON, "expand": expand, "capture": capture, "typeset": typeset, "plan": writePlan,
			},
		})
	})
}

// withETags serves a folder. Times alone could not tell apart two versions written within a second.
func withETags(folder string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if content, err := os.ReadFile(filepath.Join(folder, filepath.FromSlash(path.Clean(r.URL.Path)))); err == nil {
			w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
		}
		http.FileServer(http.Dir(folder)).ServeHTTP(w, r)
	})
}

// expand is "expand FILE": it puts the script's variables into the file.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o644))
}

// capture is "capture NAME PATTERN": it puts what the pattern's group matches on stdout into a variable.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// beleg runs a command line that must succeed.
func beleg(ts *testscript.TestScript, neg bool, args []string) {
	exits(ts, neg, append([]string{"0", "beleg"}, args...))
}

// exits is "exits STATUS beleg ARG...". It runs in this process, so that PDFium is compiled only once.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	line := append([]string{"--data", ts.MkAbs("data"), "--database", ts.Getenv("DATABASE")}, args[2:]...)
	for i, arg := range line {
		if strings.HasPrefix(arg, "./") {
			line[i] = ts.MkAbs(arg)
		}
	}
	if got := cli.Main(context.Background(), line, ts.Stdout(), ts.Stderr()); strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// writeBudget is "budget FILE [misprint] [SPEC]", with fields of a budgetgen.Spec as JSON.
func writeBudget(ts *testscript.TestScript, _ bool, args []string) {
	spec := budgetgen.Plain()
	if last := args[len(args)-1]; strings.HasPrefix(last, "{") {
		ts.Check(json.Unmarshal([]byte(last), &spec))
	}
	b, err := budgetgen.Generate(spec)
	ts.Check(err)
	if slices.Contains(args, "misprint") {
		row := slices.IndexFunc(b.Truth, func(r budgetgen.Row) bool { return r.Unit != "" && r.Leaf && r.Amount != 0 })
		b, err = budgetgen.Misprint(spec, row, 7000_00)
		ts.Check(err)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), b.PDF, 0o644))
}

// writePlan is "plan FILE FIELDS", with those of a budgettest.Plan as JSON.
func writePlan(ts *testscript.TestScript, _ bool, args []string) {
	var plan budgettest.Plan
	ts.Check(json.Unmarshal([]byte(args[1]), &plan))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), plan.PDF(), 0o644))
}

// writeLetter is "letter FILE [PASSWORD]": a PDF with no budget in it.
func writeLetter(ts *testscript.TestScript, _ bool, args []string) {
	const content = "BT /F 10 Tf 100 700 Td (Guten Tag) Tj ET"
	file := pdftest.OnePage(content)
	if len(args) > 1 {
		file = pdftest.Encrypted(content, args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), file, 0o644))
}

// typeset is "typeset NAME.txt...": it puts a NAME.pdf in the place of each.
func typeset(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args {
		ts.Check(os.WriteFile(ts.MkAbs(strings.TrimSuffix(name, ".txt")+".pdf"), invoicetest.PDF(ts.ReadFile(name)), 0o644))
		ts.Check(os.Remove(ts.MkAbs(name)))
	}
}

// attach is "attach FILE OTHER...": it embeds the others in the first.
func attach(ts *testscript.TestScript, _ bool, args []string) {
	var attachments []pdf.Attachment
	for _, name := range args[1:] {
		attachments = append(attachments, pdf.Attachment{Name: name, Content: []byte(ts.ReadFile(name))})
	}
	content := []byte(ts.ReadFile(args[0]))
	doc, err := pdf.Open(content, pdf.Options{})
	ts.Check(err)
	content, err = pdf.Excerpt(context.Background(), content, 1, doc.PageCount(), attachments...)
	ts.Check(errors.Join(err, doc.Close()))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), content, 0o644))
}

// cut is "cut FILE": it drops the second half.
func cut(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))/2)))
}

// column is "column NAME...". Of the CSV on stdout it prints the distinct values of these columns,
// and puts the last row's into $LAST.
func column(ts *testscript.TestScript, _ bool, names []string) {
	records, err := csv.NewReader(bytes.NewBufferString(ts.ReadFile("stdout"))).ReadAll()
	ts.Check(err)
	var lines []string
	for _, record := range records[1:] {
		var fields []string
		for _, name := range names {
			fields = append(fields, record[slices.Index(records[0], name)])
		}
		lines = append(lines, strings.Join(fields, " "))
		ts.Setenv("LAST", lines[len(lines)-1])
	}
	slices.Sort(lines)
	_, err = ts.Stdout().Write([]byte(strings.Join(slices.Compact(lines), "\n") + "\n"))
	ts.Check(err)
}

func validJSON(ts *testscript.TestScript, _ bool, _ []string) {
	text := ts.ReadFile("stdout")
	var value any
	ts.Check(json.Unmarshal([]byte(text), &value))
	_, err := ts.Stdout().Write([]byte(text))
	ts.Check(err)
}
