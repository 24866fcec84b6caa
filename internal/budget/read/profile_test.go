package read_test

import (
	"reflect"
	"strings"
	"testing"

	"beleg/internal/budget/profile"
	"beleg/internal/budget/read"
)

const withCostCentre = plain + "\n#Kostenstelle 47%[1]d0 Rathaus"

func parseProfile(text string) (read.Options, error) {
	p, err := profile.Parse([]byte(text), func(p profile.Profile) error { return read.Options{Profile: p}.Validate() })
	return read.Options{Profile: p}, err
}

// typed parses a profile in which ID stands for the id of the document's form.
func typed(t *testing.T, text string) read.Options {
	t.Helper()
	id := readAll(t, document(plain), read.Options{}).Reading.Forms[0].ID
	options, err := parseProfile(strings.ReplaceAll(text, "ID", strings.ToUpper(id)))
	if err != nil {
		t.Fatal(err)
	}
	return options
}

func TestAFormsOwnEntryGoesBeforeThatOfAllInAnyOrder(t *testing.T) {
	for _, c := range []struct{ all, own, want string }{
		{`row_rule = "last"`, `geometry = " Titles "`, "titles last"},
		{`geometry = "titles"`, `geometry = "edges"`, "edges wording"},
		{`geometry = "titles"`, `row_rule = "first"`, "titles first"},
	} {
		all, own := "[[form]]\n"+c.all+"\n", "[[form]]\nid = \" ID\"\n"+c.own+"\n"
		for _, text := range []string{all + own, own + all} {
			if form := readAll(t, document(plain), typed(t, text)).Reading.Forms[0]; form.Geometry+" "+form.RowRule != c.want {
				t.Errorf("%sgives %s %s, want %s", text, form.Geometry, form.RowRule, c.want)
			}
		}
	}
}

func TestAUnitFieldIsTakenAsTheRunnersUpAreShown(t *testing.T) {
	for field, want := range map[string]string{
		"Kostenstelle:":             "4710 4720 4730 4740",
		"kostenstelle, not produkt": "4710 4720 4730 4740",
		"Not Produkt":               "4710 4720 4730 4740",
		"not kostenstelle":          "11101 11102 11103 11104",
	} {
		options := typed(t, "[[form]]\nid = 'ID'\nunit_field = '"+field+"'")
		c := readAll(t, document(withCostCentre), options)
		if got, idle := unitsOf(c), read.IdleForms(options.Profile, c.Reading); got != want || len(idle) > 0 {
			t.Errorf("%q gives the units %q and the warnings %q", field, got, idle)
		}
	}
}

func TestPrintedFormsChangeNothing(t *testing.T) {
	for _, heading := range []string{plain, withCostCentre, "#Wirkungsfeld: 1110%d Verwaltung"} {
		want := readAll(t, document(heading), read.Options{}).Reading
		printed := profile.Profile{Forms: want.Profile.Forms}
		got := readAll(t, document(heading), read.Options{Profile: printed}).Reading
		if idle := read.IdleForms(printed, got); !reflect.DeepEqual(got, want) || len(idle) > 0 {
			t.Errorf("%+v changes the reading, or draws the warnings %q", printed.Forms, idle)
		}
	}
}

func TestAFaultyFormIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"[[form]]\nid = 'a'\n[[form]]\nid = 'A'": `line 4: form "a" is given twice`,
		"[[form]]\nrow_rule = 'last line'":       `line 2: the form without an id has the unknown row_rule "last line"`,
		"[[form]]\nid = 123456":                  "line 2: toml: cannot decode TOML integer",
		"[[form]]\ngeometry = rules":             "line 2: toml: ",
	} {
		if _, err := parseProfile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
