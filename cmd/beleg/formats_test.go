package main

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"beleg/internal/ext/blob"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/invoicetest"
)

var newFormat = flag.String("new-format", "", "save a data folder of this version as testdata/NAME.zip")

// printedFile lies in each saved data folder.
const printedFile = "printed.json"

// narrowed asks the register for the one body that a saved folder has imported, and not for the built-in ones.
func narrowed(args []string) []string {
	if args[0] == "register" {
		return append(slices.Clip(args), "05998004")
	}
	return args
}

// printed is what a command gave when its folder was saved.
type printed struct {
	Args   []string        `json:"args"`
	Output json.RawMessage `json:"output"`
}

// Each released format must open whole, and take further work. The folders have no executables to translate for them.
func TestEveryFormatOpens(t *testing.T) {
	t.Parallel()
	if *newFormat != "" {
		saveFormat(t, filepath.Join("testdata", *newFormat+".zip"))
	}
	paths := must(filepath.Glob("testdata/format-*.zip"))
	if len(paths) == 0 {
		t.Fatal("no data folder is saved")
	}
	for _, path := range paths {
		m, archive := newMachine(t, ""), must(zip.OpenReader(path))
		must(0, errors.Join(os.CopyFS(m.data, archive), archive.Close()))
		m.run("status") // It meets tables that no node of this version has touched yet.
		for _, p := range decoded[[]printed](must(os.ReadFile(filepath.Join(m.data, printedFile)))) {
			output, _ := m.run(narrowed(p.Args)...)
			if where := lacks(decoded[any](output), decoded[any](p.Output)); where != "" {
				t.Errorf("%s: beleg %v no longer gives %s", path, p.Args, where)
			}
		}
		m.run("run", town(t, "Neudorf", fewProducts))
		m.run("fsck", "--dry-run")
	}
}

func fewProducts(s *budgetgen.Spec) { s.Products, s.Descriptions = 2, true }

func decoded[T any](text []byte) (value T) {
	must(0, json.Unmarshal(text, &value))
	return value
}

// lacks names the first part of an old JSON value that differs in a new one. Further fields do not count.
func lacks(now, old any) string {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range old {
			if where := lacks(fields[name], value); where != "" {
				return "." + name + where
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(old) {
			return fmt.Sprintf(" with %d items", len(old))
		}
		for i := range old {
			if where := lacks(items[i], old[i]); where != "" {
				return fmt.Sprintf("[%d]%s", i, where)
			}
		}
	default:
		if now != old {
			return fmt.Sprintf(" = %v", old)
		}
	}
	return ""
}

// saveFormat fills a data folder with a little of everything.
func saveFormat(t *testing.T, path string) {
	m := newMachine(t, "")
	file := func(name string, content []byte) string {
		path := filepath.Join(t.TempDir(), name)
		must(0, os.WriteFile(path, content, 0o644))
		return path
	}
	m.env = append(m.env, "BELEG_CONFIG="+file("beleg.toml", []byte("[node]\nname = 'office'\n")))
	m.run("register", "import", file("register.csv", []byte("ars,name,population\n059980004004,\"Aue, Stadt\",12000\n")))
	plan := town(t, "Aue", fewProducts)
	document := string(blob.Sum(must(os.ReadFile(plan))))
	m.run("run", plan)
	m.run("run", "--edition", "plan:draft", plan) // The first import becomes a patch.
	m.run("gold", "add", document, "--by", "clerk")
	m.run("dictionary", "set", "Aue", "211", "--name", "Lernhaus")
	m.run("source", "add", "https://example.org/haushalt")

	refusing := httptest.NewServer(http.NotFoundHandler())
	defer refusing.Close()
	stack := file("stack.pdf", invoicetest.PDF(invoicetest.Stack(invoicetest.Invoice(1), invoicetest.Invoice(2))))
	if run := m.command("inbox", "run", "--from", filepath.Dir(stack), "--to", t.TempDir(), "--webhook", refusing.URL); run.Run() == nil {
		t.Fatal("nothing is left undelivered")
	}
	db := must(sql.Open("sqlite", filepath.Join(m.data, "beleg.db")))
	must(db.ExecContext(t.Context(), "DELETE FROM executables"))
	must(0, errors.Join(db.Close(), os.RemoveAll(filepath.Join(m.data, "blobs", string(blob.Executables)))))

	values, _ := m.run("export", "--format", "json")
	var all []printed
	for _, args := range [][]string{
		{"export", "--all"}, {"show", decoded[[]struct{ ID string }](values)[0].ID}, {"findings", document}, {"sections"}, {"search", "Aufgabe"}, {"facts"},
		{"register", "list"}, {"dictionary", "export"}, {"gold", "list"}, {"package", "show", "1"}, {"family", "list"}, {"logbook"}, {"journal"},
		{"source", "list"}, {"inbox", "list"}, {"inbox", "journal", "stack.pdf"}, {"fsck", "--dry-run"},
	} {
		args = slices.Concat(args, []string{"--format", "json"})
		output, _ := m.run(narrowed(args)...)
		all = append(all, printed{args, output})
	}
	must(0, os.WriteFile(filepath.Join(m.data, printedFile), must(json.Marshal(all)), 0o644))
	var saved bytes.Buffer
	archive := zip.NewWriter(&saved)
	must(0, errors.Join(archive.AddFS(os.DirFS(m.data)), archive.Close()))
	// A released folder is never written again.
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("%s is there already", path)
	}
	must(0, os.WriteFile(path, saved.Bytes(), 0o644))
}
