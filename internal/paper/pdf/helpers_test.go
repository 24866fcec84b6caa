package pdf_test

import (
	"strings"
	"testing"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
)

var engines = []pdf.Engine{pdf.Native, pdf.PDFium}

func open(t testing.TB, data []byte, opt pdf.Options) *pdf.Document {
	t.Helper()
	d, err := pdf.Open(data, opt)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

// read is the first page of a file, faulty or not.
func read(t testing.TB, data []byte, engine pdf.Engine) page.Page {
	t.Helper()
	pages, err := open(t, data, pdf.Options{Engine: engine}).Range(t.Context(), 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	return pages[0]
}

// withBoth checks the first page of a file as each engine reads it.
func withBoth(t *testing.T, name string, data []byte, check func(*testing.T, page.Page)) {
	t.Helper()
	for _, engine := range engines {
		t.Run(name+"/"+string(engine), func(t *testing.T) {
			p := read(t, data, engine)
			if p.Fault != "" || string(p.Engine) != string(engine) {
				t.Fatalf("read by %s with fault %q", p.Engine, p.Fault)
			}
			check(t, p)
		})
	}
}

// spell writes a page's words with spaces between them. Bold ones stand in *stars*, invisible
// ones in {braces}, and an arrow follows those that do not run rightward.
func spell(p page.Page) string {
	arrows := map[page.Direction]string{page.Downward: "↓", page.Leftward: "←", page.Upward: "↑", page.Slanted: "↗"}
	var words []string
	for _, w := range p.Words {
		text := w.Text
		if w.Bold {
			text = "*" + text + "*"
		}
		if w.Invisible {
			text = "{" + text + "}"
		}
		words = append(words, text+arrows[w.Direction])
	}
	return strings.Join(words, " ")
}

func spells(want string) func(*testing.T, page.Page) {
	return func(t *testing.T, p page.Page) {
		t.Helper()
		if got := spell(p); got != want {
			t.Errorf("words are %q, want %q", got, want)
		}
	}
}

// text shows operators in 10 pt Helvetica, starting at (100, 700).
func text(operators string) string { return "BT /F 10 Tf 100 700 Td " + operators + " ET " }
