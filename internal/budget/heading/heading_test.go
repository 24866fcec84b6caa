package heading_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/testkit/pagetest"
)

func tokensOf(line string) []ledger.Token {
	return new(ledger.Conventions).Enter(&pagetest.Typeset(line)[0]).Lines[0].Tokens
}

func parse(line string) []heading.Heading { return heading.NewLevels(nil).Parse(tokensOf(line), nil) }

// brief writes headings as "level|code|name; level|code|name".
func brief(found []heading.Heading) string {
	var all []string
	for _, h := range found {
		all = append(all, h.Level.Name+"|"+h.Code+"|"+h.Name)
	}
	return strings.Join(all, "; ")
}

func TestALineGivesLevelCodeAndName(t *testing.T) {
	for line, want := range map[string]string{
		"Produkt 11.10.03 Brandschutz":                   "produkt|11.10.03|Brandschutz",
		"Produkt: 11103 - Brandschutz":                   "produkt|11103|Brandschutz",
		"Produkt 11 10 03 Brandschutz":                   "produkt|11 10 03|Brandschutz",
		"Produkt P11.10.03 Brandschutz":                  "produkt|P11.10.03|Brandschutz",
		"Produkt Brandschutz (11.10.03)":                 "produkt|11.10.03|Brandschutz",
		"Produkt:   Brandschutz         11.10.03":        "produkt|11.10.03|Brandschutz",
		"THH3 Schulen":                                   "teilhaushalt|3|Schulen",
		"Dezernat II Soziales":                           "dezernat|II|Soziales",
		"Teilhaushalt 3 Schulen      Produkt 21101 Aula": "teilhaushalt|3|Schulen; produkt|21101|Aula",
		"Die Kosten steigen seit Jahren":                 "",
	} {
		if got := brief(parse(line)); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestAHeadingKnowsWhereItStands(t *testing.T) {
	for line, want := range map[string]heading.Place{
		"Teilhaushalt 3 Schulen": heading.Opening, "gehört zu Teilhaushalt 3": heading.InText, "Produkt 21101 Aula      Teilhaushalt 3 Schulen": heading.Beside,
	} {
		found := parse(line)
		if len(found) == 0 {
			t.Fatalf("%q has no heading", line)
		}
		field := found[len(found)-1].Field()
		if field.Place != want || heading.ParseField(field.String()) != field {
			t.Errorf("%q fills the field %q, want the place %q", line, field, want)
		}
	}
}

func TestAProfileAddsLevels(t *testing.T) {
	levels := heading.NewLevels([]string{"Wirkungsfeld"})
	if got := brief(levels.Parse(tokensOf("Wirkungsfeld 12 Sport"), nil)); got != "wirkungsfeld|12|Sport" || heading.NewLevels(nil).Has("Wirkungsfeld") {
		t.Errorf("with the profile it gives %q", got)
	}
}

func TestCodesStandBelowTheirLevels(t *testing.T) {
	levels := heading.NewLevels(nil)
	above, below := parse("Teilhaushalt        Produkt"), tokensOf("3 Schulen           21101 Aula")
	if got, want := brief(levels.Below(above, below, levels.Parse(below, nil))), "teilhaushalt|3|Schulen; produkt|21101|Aula"; got != want {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestYearsAndWordsAreNoCodes(t *testing.T) {
	for word, want := range map[string]bool{"01": true, "11103": true, "1.1.1.01": true, "2026": false, "2026/27": false, "Schulen": false, "12,50": false} {
		if got := heading.IsCode(word); got != want {
			t.Errorf("%s is a code: %t", word, got)
		}
	}
}

// tablesBelow makes a table for each list of headings. The first taken of them give its path.
func tablesBelow(taken int, headings ...string) []heading.Table {
	var tables []heading.Table
	for _, lines := range headings {
		t := heading.Table{Kind: "ergebnis"}
		for line := range strings.SplitSeq(lines, "\n") {
			h := parse(line)[0]
			t.Passed = append(t.Passed, heading.Entry{Field: h.Field(), Level: h.Level, Code: h.Code})
		}
		t.Path = t.Passed[:taken]
		t.Clashes = slices.ContainsFunc(tables, func(o heading.Table) bool { return slices.Equal(o.Path, t.Path) })
		tables = append(tables, t)
	}
	return tables
}

func TestProposalsForTheUnit(t *testing.T) {
	products := []string{"Teilhaushalt 3 Schulen\nProdukt 21101 Aula", "Teilhaushalt 3 Schulen\nProdukt 21102 Mensa"}
	owned := []string{"Produkt 21101 Aula\nKostenstelle 4100 Aula", "Produkt 21102 Mensa\nKostenstelle 4200 Mensa"}
	for name, c := range map[string]struct {
		tables []heading.Table
		known  heading.Roles
		want   string
	}{
		"each table has its unit":        {tablesBelow(2, products...), nil, ""},
		"a field tells clashes apart":    {tablesBelow(1, products...), nil, "produkt, simpler: false"},
		"but has been judged before":     {tablesBelow(1, products...), heading.Roles{{Name: "produkt"}: false, {Name: "teilhaushalt"}: true}, ""},
		"an owner tells no tables apart": {tablesBelow(2, owned...), nil, "not kostenstelle, simpler: true"},
	} {
		var got string
		if proposals := heading.Propose(c.tables, c.known, false); len(proposals) > 0 {
			got = fmt.Sprint(proposals[0].Roles, ", simpler: ", proposals[0].Simpler)
		}
		if got != c.want {
			t.Errorf("%s: the first proposal is %q, want %q", name, got, c.want)
		}
	}
}
