package cli_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"beleg/internal/ui/cli"
)

// typed is a file that people type or save, with the command that takes it and the one that shows what was understood.
type typed struct {
	name, text string
	take, show string
	// want must be in the result of the plain file.
	want string
}

const registerList = "level,ars,name,population\ngemeinde,019990001001,Müsterhausen,12345\ngemeinde,059990002002,Großdorf,2345\n"

var typedLists = []typed{
	{"sources", "url,municipality,ags,edition\nhttps://a.example/plan,Müsterhausen,01999001,2026\nhttps://b.example/plan,Großdorf,,2025\n",
		"source import FILE", "source list --format json", `"01999001"`},
	{"register", registerList, "register import FILE", "register list --format csv", "019990001001,01999001,Müsterhausen"},
	{"dictionary", "municipality,code,name,bereich,gruppe\n01999001,7,Bürgerhaus,15,573\nGroßdorf,,Türmchen,04,\n",
		"dictionary import FILE", "dictionary export", "01999001,7,Bürgerhaus,15,573,person"},
	{"map", "land,name\nNW,Bücherei\nNI,Grundschule Süd\n", "map FILE", "", "bücherei,04,272,name"},
}

func savedForms(text string) map[string]string {
	windows, _ := charmap.Windows1252.NewEncoder().String(text)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return map[string]string{
		"BOM": "\ufeff" + text, "Windows-1252": windows, "UTF-16": wide,
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"empty lines": "\n" + strings.ReplaceAll(text, "\n", "\n\n"),
	}
}

func listForms(text string) map[string]string {
	header, rows, _ := strings.Cut(text, "\n")
	forms := savedForms(text)
	forms["semicolons"], forms["tabs"] = strings.ReplaceAll(text, ",", ";"), strings.ReplaceAll(text, ",", "\t")
	forms["capitals"] = strings.ToUpper(header) + "\n" + strings.NewReplacer("gemeinde", "GEMEINDE", "NW", "nw").Replace(rows)
	forms["empty rows"] = header + "\n,\n" + rows + ",\n"
	forms["title"] = "Liste der Kämmerei, 2026\n\n" + text
	forms["lost zeros"] = regexp.MustCompile(`\b0(\d)`).ReplaceAllString(text, "$1")
	forms["fenced"] = "```\n" + text + "```\n"
	forms["NUL"] = strings.ReplaceAll(text, "hausen", "hausen\x00")
	return forms
}

// operator runs commands on a data folder of its own.
type operator struct {
	t      *testing.T
	folder string
}

func (d operator) run(line, content string) (status int, stdout, stderr string) {
	file := filepath.Join(d.folder, "typed")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		d.t.Fatal(err)
	}
	args := []string{"--data", filepath.Join(d.folder, "data")}
	for word := range strings.FieldsSeq(line) {
		args = append(args, strings.Replace(word, "FILE", file, 1))
	}
	var out, errs bytes.Buffer
	status = cli.Main(d.t.Context(), args, &out, &errs)
	return status, out.String(), errs.String()
}

func (f typed) result(t *testing.T, content string) string {
	d := operator{t, t.TempDir()}
	if f.name == "dictionary" {
		d.run("register import FILE", registerList)
	}
	status, out, errs := d.run(f.take, content)
	if status != 0 {
		t.Fatalf("exit status %d: %s", status, errs)
	}
	switch {
	case f.name == "map":
		return strings.ToLower(out) // Its rows are printed as typed.
	case f.show != "":
		_, out, _ = d.run(f.show, "")
	}
	return out
}

func (f typed) sameInAll(t *testing.T, forms map[string]string) {
	want := f.result(t, f.text)
	if !strings.Contains(want, f.want) {
		t.Fatalf("%s: no %q in\n%s", f.name, f.want, want)
	}
	for form, content := range forms {
		t.Run(f.name+"/"+form, func(t *testing.T) {
			if got := f.result(t, content); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestListsAreReadHoweverTheyWereSaved(t *testing.T) {
	t.Parallel()
	for _, f := range typedLists {
		f.sameInAll(t, listForms(f.text))
	}
}

const readSample = "read ../../../examples/musterhausen-2026.pdf "

func TestProfilesAreReadHoweverTheyWereSaved(t *testing.T) {
	t.Parallel()
	const text = "levels = ['Größe']\n[signs]\nergebnis = 'both-positive'\n[labels]\n'Bezüge' = 'personalaufwendungen'\n" +
		"[[column]]\ntitle = 'Planung J+1 EUR'\nphase = 'ignore'\n[[part]]\nfirst_page = 1\nlast_page = 99\nscope = 'eigenbetrieb'\n"
	forms := savedForms(text)
	forms["capitals"] = regexp.MustCompile(`signs|ergebnis|both|personal|column|phase|ignore|eigen`).ReplaceAllStringFunc(text, strings.ToUpper)
	typed{"profile", text, readSample + "--profile FILE --format profile", "", "phase = 'ignore'"}.sameInAll(t, forms)
}

func TestAProfileEntryThatDoesNothingIsNamed(t *testing.T) {
	t.Parallel()
	d := operator{t, t.TempDir()}
	_, printed, _ := d.run(readSample+"--format profile", "")
	_, _, errs := d.run(readSample+"--profile FILE", printed+"[[column]]\ntitle = 'Plannung'\nphase = 'ignore'\n")
	if !strings.Contains(errs, `no column of a plan has the title "Plannung"`) || strings.Count(errs, "\n") != 1 {
		t.Errorf("got %q", errs)
	}
}

func TestFaultsOfTypedFilesNameLineAndCause(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ line, content, want string }{
		{"map FILE", "land,name\nNW,\"Villa\nNW,Feuerwehr\n", "line 2: a quote is never closed"},
		{"map FILE", "land,name,Name\nNW,Villa,Feuerwehr\n", `two columns are named "Name"`},
		{"map FILE", "PK\x03\x04", "save the list as CSV"},
		{"dictionary import FILE", "ags;name;bereich\n1;\"Villa;04\n1;\"Turm\";04\n", "line 2: a quote is never closed"},
		{"source import FILE", "url,name\nhttps://a.example,\"A\nhttps://b.example,B\n", "line 2: a quote is never closed"},
		{"source import FILE", "url,ags\nhttps://a.example,\"1,999E+06\"\n", "format the column as text"},
		{"source import FILE", "url;jahr\nhttps://a.example;2,03E+03\n", `line 2: "2,03E+03" is no edition or year`},
		{"source import FILE", "url;jahr\nhttps://a.example;#DIV/0!\n", `line 2: "#DIV/0!" is no edition or year`},
		{"register import FILE", "Titel\nars,name\n019990001001,\"A\n019990002002,B\n", "line 3: a quote is never closed"},
		{"register import FILE", "ars,name,Einwohner 31.12.2024,Einwohner 31.12.2023\n019990001001,A,1,2\n", "line 1: two columns give the population"},
		{"register import FILE", "ars;name\n1,999E+10;A\n", "line 2: \"1,999E+10\" is no Regionalschlüssel"},
		{readSample + "--profile FILE", "[[column]]\ntitle = 'A'\n\n[[column]]\ntitle = 'B'\nphase = 'Soll'\n", `line 6: column "B" has the unknown phase`},
		{readSample + "--profile FILE", "\n[[part]]\nfirst_page = 9\nlast_page = 2\nscope = 'core'\n", "line 4: part from page 9 to 2"},
		{readSample + "--profile FILE", "[[column]]\noffset = '1'\n", "line 2: toml: cannot decode TOML string"},
		{"status --config FILE", "[pools]\ncpu = 1\n\n[retry]\nattempts = 0\n", "line 5: retry.attempts"},
	} {
		if status, _, errs := (operator{t, t.TempDir()}).run(c.line, c.content); status != 1 || !strings.Contains(errs, c.want) {
			t.Errorf("%s of %q: exit status %d, %s; want %q", c.line, c.content, status, errs, c.want)
		}
	}
}
