package read_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/read"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/pagetest"
)

// document is a Gesamtergebnisplan and the plans of four units. heading has a verb for the unit's number.
func document(heading string) []page.Page {
	plan := func(staff, transfers int) string {
		text := "\n Nr.  Bezeichnung                 Ansatz 2025   Ansatz 2026\n"
		for i, label := range []string{"Personalaufwendungen", "Transferaufwendungen", "Ordentliche Aufwendungen"} {
			thousands := []int{staff, transfers, staff + transfers}[i]
			text += fmt.Sprintf(" %d   %-28s%7d.000%10d.000\n", 11+i, label, thousands, 2*thousands)
		}
		return text
	}
	var units string
	staff, transfers := 0, 0
	for n := 1; n <= 4; n++ {
		units += "~~~" + fmt.Sprintf(heading, n) + "\n#Teilergebnisplan" + plan(10+n*n, 37+3*n)
		staff, transfers = staff+10+n*n, transfers+37+3*n
	}
	return pagetest.Typeset("#Gemeinde Musterau\n#Haushaltsplan 2026\n~~~#Gesamtergebnisplan" + plan(staff, transfers) + units)
}

const plain = "#Produkt 1110%d Verwaltung"

func newReader(t *testing.T, options read.Options) *read.Reader {
	t.Helper()
	reader, err := read.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return reader
}

func readAll(t *testing.T, pages []page.Page, options read.Options) budget.Checked {
	t.Helper()
	reader := newReader(t, options)
	for i := range pages {
		reader.Add(&pages[i])
	}
	return reader.Checked()
}

func unitsOf(c budget.Checked) string {
	var codes []string
	for i := range c.Reading.Tables {
		codes = append(codes, c.Reading.UnitOf(&c.Reading.Tables[i]).Code)
	}
	return strings.TrimSpace(strings.Join(codes, " "))
}

func TestTheSumsChooseTheUnitsField(t *testing.T) {
	for name, heading := range map[string]string{
		"a known level":              plain,
		"an unknown level":           "#Wirkungsfeld: 1110%d Verwaltung",
		"beside a constant code":     " Mandant: 100 Musterau\n#Wirkungsfeld: 1110%d Verwaltung",
		"above its cost centre":      plain + "\n#Kostenstelle 47%[1]d0 Rathaus",
		"below the chapter's number": "#4.%[1]d Teilpläne\n#Produkt 1110%[1]d Verwaltung",
	} {
		c := readAll(t, document(heading), read.Options{})
		if got := unitsOf(c); got != "11101 11102 11103 11104" {
			t.Errorf("%s: the units are %q", name, got)
		}
		if slices.ContainsFunc(c.Proof.Statuses, func(s budget.Status) bool { return s != budget.Verified }) || c.Reading.PartlyRead() {
			t.Errorf("%s: the statuses are %v", name, c.Proof.Statuses)
		}
	}
}

func TestAProfileOverridesTheUnitsField(t *testing.T) {
	options := read.Options{Profile: profile.Profile{Forms: []profile.Form{{UnitField: "kostenstelle"}}}}
	if got := unitsOf(readAll(t, document(plain+"\n#Kostenstelle 47%[1]d0 Rathaus"), options)); got != "4710 4720 4730 4740" {
		t.Errorf("the units are %q", got)
	}
}

func TestAProfileOverridesGeometryAndRowRule(t *testing.T) {
	options := read.Options{Profile: profile.Profile{Forms: []profile.Form{{Geometry: "titles", RowRule: "last"}}}}
	if form := readAll(t, document(plain), options).Reading.Forms[0]; form.Geometry != "titles" || form.RowRule != "last" {
		t.Errorf("the form was cut by %s and %s", form.Geometry, form.RowRule)
	}
}

func TestAddAllReadsAsAddDoes(t *testing.T) {
	pages := document("#Wirkungsfeld: 1110%d Verwaltung")
	reader := newReader(t, read.Options{})
	reader.AddAll(func(yield func(*page.Page) bool) {
		var reused page.Page // as a caller that streams its pages has
		for _, reused = range pages {
			if !yield(&reused) {
				return
			}
		}
	})
	if got, want := reader.Finish(), readAll(t, pages, read.Options{}).Reading; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestTheProofIsThatOfTheReading(t *testing.T) {
	c := readAll(t, document("#Wirkungsfeld: 1110%d Verwaltung"), read.Options{})
	if again := check.Check(c.Reading); !reflect.DeepEqual(again, c.Proof) {
		t.Errorf("it came with %+v\nand checks as %+v", c.Proof, again)
	}
}

func TestAllRivalsAreShownAndChangeNoValue(t *testing.T) {
	usual, all := readAll(t, document(plain), read.Options{}), readAll(t, document(plain), read.Options{AllRivals: true})
	if !reflect.DeepEqual(all.Reading.Cells, usual.Reading.Cells) || !reflect.DeepEqual(all.Reading.Tables, usual.Reading.Tables) {
		t.Error("the values differ")
	}
	var questions []string
	for _, form := range all.Reading.Forms {
		for _, rival := range form.Rivals {
			if questions = append(questions, rival.Question); rival.Reason == "" {
				t.Errorf("%+v lost for no reason", rival)
			}
		}
	}
	slices.Sort(questions)
	if got := slices.Compact(questions); !slices.Equal(got, []string{"geometry", "row_rule", "unit_field"}) {
		t.Errorf("the rivals answer %v", got)
	}
}

func TestADocumentWithoutPagesHasNoPlan(t *testing.T) {
	if r := readAll(t, nil, read.Options{}).Reading; r.HasPlan() || r.Pages != 0 {
		t.Errorf("read %+v", r)
	}
}

func TestUnknownOptionsAreRefusedByName(t *testing.T) {
	for name, options := range map[string]read.Options{
		"final":    {Edition: "final"},
		"diagonal": {Profile: profile.Profile{Forms: []profile.Form{{Geometry: "diagonal"}}}},
		"second":   {Profile: profile.Profile{Forms: []profile.Form{{RowRule: "second"}}}},
	} {
		if _, err := read.New(options); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
