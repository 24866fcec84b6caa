package readback

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"beleg/internal/budget/profile"
	"beleg/internal/budget/read"
	"beleg/internal/testkit/budgetgen"
)

func TestAProfileHandedBackChangesNothing(t *testing.T) {
	for seed := uint64(1); seed <= 40; seed++ {
		data := generate(t, budgetgen.Random(seed)).PDF
		first := readPDF(t, data, read.Options{})
		text, err := first.Reading.Profile.TOML()
		if err != nil {
			t.Fatal(err)
		}
		parsed, err := profile.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		second := readPDF(t, data, read.Options{Profile: parsed})
		if diff := cmp.Diff(briefs(first), briefs(second)); diff != "" {
			t.Errorf("seed %d: %.600s", seed, diff)
		}
	}
}

func TestAProfileMendsWhatInferenceCannot(t *testing.T) {
	text := "#Aufgabenfeld 7 Rat\n#Teilergebnisplan 2024" + strings.NewReplacer("Ansatz 2024", "Etat Spalte", "12.000", "    12", " 7.000", "     7", "19.000", "    19",
		"Personalaufwendungen", "Gehälter            ").Replace(smallPlan)
	p, err := profile.Parse([]byte(`
family = "f-mine"
years = [2024]
levels = ["Aufgabenfeld"]
labels = { "Gehälter" = "personalaufwendungen" }
column = [{ title = "Etat Spalte", phase = "budget", offset = 0, scale = 1000 }]
part = [{ first_page = 1, last_page = 1, scope = "eigenbetrieb", name = "Bäder" }]`))
	if err != nil {
		t.Fatal(err)
	}
	c := readPages(t, typeset(text), read.Options{Profile: p})
	hasValues(t, c, "ergebnis 7 11 2024 budget 12000.00 verified")
	if v := valueOf(t, c, "12"); v.Concept != "personalaufwendungen" || v.Scope != "eigenbetrieb" || c.Reading.Profile.Family != "f-mine" {
		t.Errorf("%+v in family %s", v, c.Reading.Profile.Family)
	}
}

func TestABadProfileNamesItsFault(t *testing.T) {
	for text, want := range map[string]string{
		`famly = "x"`:                  `line 1: unknown setting "famly"`,
		`years = [2024, 2026]`:         "give one year, or two that follow each other",
		`signs = { ergebnis = "up" }`:  `signs.ergebnis is "up"`,
		`labels = { "A" = "steuer" }`:  `unknown concept "steuer"`,
		`column = [{ phase = "ist" }]`: `unknown phase "ist"`,
		`part = [{ first_page = 1, last_page = 2, scope = "town" }]`: `unknown scope "town"`,
	} {
		p, err := profile.Parse([]byte(text))
		if err == nil {
			_, err = read.New(read.Options{Profile: p})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
}

func TestAFamilyIsALayoutAndNoTownOrYear(t *testing.T) {
	family := func(settings string) string {
		return readPDF(t, generate(t, with(t, budgetgen.Plain(), settings)).PDF, read.Options{}).Reading.Profile.Family
	}
	plain := family("Seed=1")
	if other := family("Seed=9,Products=5,Year=2019,Town=Beispielfeld"); other != plain || plain == "" {
		t.Errorf("one layout has the families %q and %q", plain, other)
	}
	for _, settings := range []string{"Wording=3", "Sign=income-negative", "Minus=trailing", "Kameral"} {
		if family(settings) == plain {
			t.Errorf("%s has the plain layout's family", settings)
		}
	}
}
