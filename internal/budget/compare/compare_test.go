package compare_test

import (
	"fmt"
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/mapping"
	"beleg/internal/paper/amount"
)

var (
	schools = mapping.Class{Bereich: "03"}
	primary = mapping.Class{Bereich: "03", Gruppe: "211"}
	fire    = mapping.Class{Bereich: "02", Gruppe: "126"}
)

// plan has a Gesamtplan, the schools with two products, and one more unit.
func plan(last mapping.Class, euros ...amount.Cents) []compare.Sheet {
	outline := &compare.Outline{
		Units:    []mapping.Unit{{Code: "3", Parent: budget.None}, {Code: "31"}, {Code: "32"}, {Code: "9", Parent: budget.None}},
		Mappings: []mapping.Mapping{{Class: schools}, {Class: primary}, {Class: mapping.Class{Bereich: "03", Gruppe: "217"}}, {Class: last}},
	}
	var sheets []compare.Sheet
	for i, n := range euros {
		sheets = append(sheets, compare.Sheet{Outline: outline, Unit: i - 1, Rows: []compare.Row{{Page: i + 1, Amount: n * amount.Euro, Step: amount.Euro, Status: budget.Verified}}})
	}
	return sheets
}

func TestAdd(t *testing.T) {
	whole := func(last mapping.Class) []compare.Sheet { return plan(last, 1000, 700, 400, 300, 300) }
	unchecked, amended := whole(fire), whole(fire)
	unchecked[2].Rows[0].Status = budget.Unchecked
	outline := *amended[2].Outline
	amended[2].Outline, amended[2].Edition.Kind, amended[2].Rows[0].Amount = &outline, budget.Nachtrag, 450*amount.Euro
	for name, c := range map[string]struct {
		sheets  []compare.Sheet
		classes []mapping.Class
		want    string
	}{
		"a Gruppe":          {whole(fire), []mapping.Class{primary}, "complete 400.00 []"},
		"nested classes":    {whole(fire), []mapping.Class{schools, primary}, "complete 700.00 []"},
		"rounded":           {plan(fire, 1001, 700, 400, 300, 300), []mapping.Class{primary}, "complete 400.00 []"},
		"an unmapped unit":  {whole(mapping.Class{}), []mapping.Class{primary}, "partial 400.00 [300 € is in unmapped units]"},
		"only a mixed unit": {whole(mapping.Class{Bereich: mapping.Mixed}), []mapping.Class{fire}, "missing <nil> [no unit that prints it is mapped there 300 € is in mixed units]"},
		"a unit left out":   {whole(fire)[:4], []mapping.Class{primary}, "partial 400.00 [300 € is not itemised by the units]"},
		"no Gesamtplan":     {whole(fire)[1:], []mapping.Class{primary}, "partial 400.00 [no Gesamtplan shows that all units are there]"},
		"unverified":        {unchecked, []mapping.Class{primary}, "partial 400.00 [400 € of it is not verified]"},
		"a doubtful zero":   {plan(mapping.Class{}, 600, 300, 0, 300, 300), []mapping.Class{primary}, "missing <nil> [300 € is in unmapped units]"},
		"a Nachtrag":        {amended, []mapping.Class{schools}, "partial 750.00 [50 € is not itemised by the units]"},
		"the whole":         {whole(mapping.Class{})[:3], nil, "complete 1000.00 []"},
		"all Bereiche":      {whole(mapping.Class{})[:3], slices.DeleteFunc(slices.Clone(mapping.Classes()), func(c mapping.Class) bool { return c.Gruppe != "" }), "complete 1000.00 []"},
		"no whole":          {whole(fire)[1:], nil, "partial 1000.00 [no Gesamtplan shows that all units are there]"},
		"nothing":           {nil, []mapping.Class{primary}, "missing <nil> [no stored document prints it]"},
	} {
		sum := compare.Add(c.sheets, c.classes, false)
		if got := fmt.Sprint(sum.State, " ", sum.Amount, " ", sum.Notes); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAPartOfAResultIsNotGiven(t *testing.T) {
	unmapped := plan(mapping.Class{}, -200, 700, 400, 300, -900)
	for name, c := range map[string]struct {
		sheets  []compare.Sheet
		classes []mapping.Class
		want    string
	}{
		"beside an unmapped unit": {unmapped, []mapping.Class{schools}, "missing <nil>"},
		"without the Gesamtplan":  {unmapped[1:4], nil, "missing <nil>"},
		"from the Gesamtplan":     {unmapped, nil, "complete -200.00"},
		"with all units placed":   {plan(fire, -200, 700, 400, 300, -900), []mapping.Class{schools}, "complete 700.00"},
	} {
		if sum := compare.Add(c.sheets, c.classes, true); fmt.Sprint(sum.State, " ", sum.Amount) != c.want {
			t.Errorf("%s: got %+v, want %s", name, sum, c.want)
		}
	}
}

func TestAGesamtplanThatANachtragHasOvertakenIsPartial(t *testing.T) {
	sheets := plan(fire, 1000, 700, 400, 300, 350)
	sheets[0].Edition.Kind, sheets[4].Edition.Kind = budget.Plan, budget.Nachtrag
	if sum := compare.Add(sheets, nil, false); sum.State != compare.Partial || *sum.Amount != 1000*amount.Euro {
		t.Errorf("got %+v", sum)
	}
}

func TestPopulation(t *testing.T) {
	counts := []compare.Population{{Residents: 1}, {Residents: 3, Date: "2020-12-31"}, {Residents: 4, Date: "2024-12-31"}}
	for year, want := range map[int]amount.Cents{2010: -67, 2024: -67, 2025: -50} {
		if got := compare.PopulationFor(counts, year).Share(-200); got != want {
			t.Errorf("%d: got %s, want %s", year, got, want)
		}
	}
}
