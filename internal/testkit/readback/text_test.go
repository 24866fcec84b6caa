package readback

import (
	"compress/gzip"
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/read"
	"beleg/internal/budget/section"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/testenv"
)

func cutPDF(t *testing.T, data []byte) (budget.Checked, *section.Document, []page.Page) {
	t.Helper()
	doc, err := pdf.Open(data, pdf.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer doc.Close()
	var pages []page.Page
	for p, err := range doc.Pages(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, p)
	}
	c := readPages(t, pages, read.Options{})
	cutter := section.New(c.Reading)
	for i := range pages {
		cutter.Add(&pages[i])
	}
	text := cutter.Finish()
	if b := text.Balance; b.InSections*100 < b.Text*95 || b.InSections > b.Text {
		t.Errorf("balance %+v", b)
	}
	units := mapping.UnitsOf(c)
	if _, err := mapping.Balance(units, mapping.Map(units, nil)); err != nil {
		t.Error(err)
	}
	return c, text, pages
}

func TestRandomLayoutsGiveTheirDescriptionsAndMeasures(t *testing.T) {
	seeds := uint64(25)
	if testenv.Slow() {
		seeds = 300
	}
	for seed := range seeds {
		spec := budgetgen.Random(seed)
		spec.Descriptions = true
		printed := generate(t, spec)
		c, text, pages := cutPDF(t, printed.PDF)
		// The balance cannot show text that is taken for a table or a running head.
		for _, word := range []string{"Wartungsverträge", "Vollzeitäquivalente", "Anzahl", "Kostendeckungsgrad", "Dachsanierung"} {
			if kept, want := timesKept(text, word), timesPrinted(pages, word); kept < want {
				t.Errorf("seed %d: %s is printed %d times, and %d times in sections", seed, word, want, kept)
			}
		}
		names, codes, spent := map[string]string{}, map[string]bool{}, map[string]int64{}
		for _, r := range printed.Truth {
			if names[r.Unit] = r.UnitName; r.Measure != "" {
				codes[r.Measure] = true
			}
			if r.Measure != "" && r.Leaf && r.Direction == "out" && r.Phase == "budget" && r.Year == printed.Years[0] {
				spent[r.Measure] += r.Amount
			}
		}
		for _, s := range text.Sections {
			_, subject, described := strings.Cut(s.Text, "„")
			subject, _, _ = strings.Cut(subject, "“")
			if described && (s.Kind != section.Description || names[s.Unit] != "" && lexicon.Fold(subject) != lexicon.Fold(names[s.Unit]) || s.Unit == "") {
				t.Errorf("seed %d: %s of %q on page %d speaks of %q", seed, s.Kind, s.Unit, s.Places[0].Page, subject)
			}
		}
		measures := fact.Measures(c)
		if len(measures) != len(codes) {
			t.Errorf("seed %d: %d facts for %d measures", seed, len(measures), len(codes))
		}
		for _, m := range measures {
			for _, f := range m.Figures {
				if want, ok := spent[m.Code]; ok && f.Direction == budget.Out && f.Phase == budget.Budget && f.Year == printed.Years[0] && int64(f.Value) != want {
					t.Errorf("seed %d: measure %s has %s, want %d cents", seed, m.Code, f.Value, want)
				}
			}
		}
	}
}

func timesKept(text *section.Document, word string) (n int) {
	for _, s := range text.Sections {
		n += strings.Count(s.Text, word)
	}
	return n
}

func timesPrinted(pages []page.Page, word string) (n int) {
	for _, p := range pages {
		for _, w := range p.Words {
			n += strings.Count(w.Text, word)
		}
	}
	return n
}

// TestCorpusText takes what it expects from the pages' words and the truth files, and nothing from the sections.
func TestCorpusText(t *testing.T) {
	const corpus = "../../../../shared/corpus/"
	files, _ := filepath.Glob(corpus + "*/*.truth.csv.gz")
	files = slices.DeleteFunc(files, func(name string) bool {
		return !regexp.MustCompile(`/(real|typeset)/`).MatchString(filepath.ToSlash(name))
	})
	if len(files) == 0 || !testenv.Slow() {
		t.Skip("needs BELEG_TEST_SLOW=1 and the corpus in", corpus)
	}
	for _, truth := range files {
		data, err := os.ReadFile(strings.TrimSuffix(truth, "truth.csv.gz") + "pdf")
		if err != nil {
			t.Fatal(err)
		}
		c, text, pages := cutPDF(t, data)
		printed, staff := 0, map[string]bool{}
		for _, p := range pages {
			for i, w := range p.Words {
				if w.Text == "Beschreibung" {
					printed++
				}
				if i > 0 && (p.Words[i-1].Text == "Herr" || p.Words[i-1].Text == "Frau") && w.Text != "und" {
					staff[strings.TrimSuffix(w.Text, ",")] = true
				}
			}
		}
		own, named := 0, 0
		for _, s := range text.Sections {
			if s.Kind == section.Description && strings.HasPrefix(s.Text, "Beschreibung") && isOwnUnit(c.Reading, &pages[s.Places[0].Page-1], &s) {
				own++
			}
			for _, word := range strings.Fields(s.Text) {
				if staff[strings.TrimRight(word, ",.")] {
					named++
				}
			}
		}
		for _, verb := range []string{"wird", "werden", "sind", "enthält"} {
			if kept, want := timesKept(text, verb), timesPrinted(pages, verb); kept < want {
				t.Errorf("%s: %q is printed %d times, and %d times in sections", truth, verb, want, kept)
			}
		}
		measures, want := len(fact.Measures(c)), countMeasures(t, truth)
		t.Logf("%s: %d of %d characters, %d of %d descriptions, %d facts for %d measures, %d mentions of %d staff",
			filepath.Base(truth), text.Balance.InSections, text.Balance.Text, own, printed, measures, want, named, len(staff))
		if own != printed || measures != want || named > 0 {
			t.Errorf("%s falls short", truth)
		}
	}
}

// isOwnUnit reports whether a section's unit is that of the next plan. One without a plan must be named on the page.
func isOwnUnit(r *budget.Reading, p *page.Page, s *section.Section) bool {
	if !slices.ContainsFunc(r.Units, func(u budget.Unit) bool { return u.Code == s.Unit }) {
		return slices.ContainsFunc(p.Words, func(w page.Word) bool { return w.Text == s.Unit })
	}
	at := s.Places[0]
	for _, cell := range r.Cells {
		if t := &r.Tables[cell.Table]; t.Statement != budget.Other && (cell.Page > at.Page || cell.Page == at.Page && cell.Box.Y0 > at.Box.Y0) {
			return r.UnitOf(t).Code == s.Unit
		}
	}
	return false
}

// countMeasures counts pairs of unit and measure, but for those that a unit with a longer code repeats.
func countMeasures(t *testing.T, truth string) int {
	f, err := os.Open(truth)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	var plain io.Reader
	if plain, err = gzip.NewReader(f); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(plain).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	units := map[string][]string{}
	for _, r := range records[1:] {
		code, unit := r[slices.Index(records[0], "measure")], r[slices.Index(records[0], "unit")]
		if code != "" && !slices.Contains(units[code], unit) {
			units[code] = append(units[code], unit)
		}
	}
	count := 0
	for _, list := range units {
		for _, unit := range list {
			if !slices.ContainsFunc(list, func(other string) bool { return strings.HasPrefix(other, unit+".") }) {
				count++
			}
		}
	}
	return count
}
