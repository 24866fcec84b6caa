package satzung_test

import (
	"fmt"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/satzung"
	"beleg/internal/testkit/pagetest"
)

// read writes each figure as "key year=value", with "was" for an old one, "?" for one in doubt and "!" for one with a sum.
func read(text string, d satzung.Document) string {
	var words []satzung.Word
	for i, line := range new(ledger.Conventions).Enter(&pagetest.Typeset(text)[0]).Lines {
		for _, t := range line.Tokens {
			words = append(words, satzung.Word{Token: t, Page: 1, Line: i})
		}
	}
	var got []string
	last := budget.Concept("")
	for _, s := range satzung.Read(words, d) {
		if s.Key != last {
			got, last = append(got, strings.TrimPrefix(string(s.Key), "hebesatz_")), s.Key
		}
		figure := fmt.Sprintf("%d=%s", s.Year, strings.TrimSuffix(s.Value.String(), ".00"))
		switch {
		case s.Unclear:
			continue
		case s.Phase == budget.Previous:
			figure = "was " + figure
		case s.Doubt != "":
			figure += "?"
		case len(s.Terms) > 0:
			figure += "!"
		}
		got = append(got, figure)
	}
	return strings.Join(got, " ")
}

func TestClauses(t *testing.T) {
	plan := satzung.Document{Years: budget.Years{First: 2026, Last: 2026}}
	double := satzung.Document{Years: budget.Years{First: 2026, Last: 2027}}
	nachtrag := satzung.Document{Years: plan.Years, Nachtrag: true}
	for _, c := range []struct {
		document   satzung.Document
		text, want string
	}{
		{plan, "§ 2\nDer Gesamtbetrag der Kredite für Investi-\ntionen wird auf\n1.552.000,00 € festgesetzt; davon 5.000 EUR für Umschuldung.\n" +
			"§ 4\nKassenkredite werden nicht beansprucht.", "kreditermaechtigung 2026=1552000 liquiditaetskredite 2026=0"},
		{plan, "Kredite und Verpflichtungsermächtigungen werden nicht veranschlagt.", "kreditermaechtigung 2026=0 verpflichtungsermaechtigungen 2026=0"},
		{plan, "Der Höchstbetrag der Liquiditätskredite wird auf 1,5 Mio. EUR festgesetzt.", "liquiditaetskredite 2026=1500000?"},
		{plan, "Der Höchstbetrag der Liquiditätskredite wird auf 1 500 000 EUR festgesetzt.", "liquiditaetskredite 2026=1500000"},
		{plan, "Der Höchstbetrag der Kassenkredite wird\na) für die Stadt auf 900.000 €\nb) für den Eigenbetrieb auf 50.000 € festgesetzt.", "liquiditaetskredite 2026=900000"},
		{plan, "Kredite für Investitionen: 100.000 EUR und 200.000 EUR.", "kreditermaechtigung"},
		{plan, "Im Wirtschaftsplan werden Kredite für Investitionen auf 100.000 EUR festgesetzt.", ""},
		{plan, "Die Wertgrenze für Verpflichtungsermächtigungen wird auf 25.000 EUR festgesetzt.", ""},
		{plan, "Die Gesamtzahl der im Stellenplan ausgewiesenen Stellen beträgt 41,25 VzÄ.", "stellen 2026=41.25"},

		{plan, "1.1 für Betriebe (Grundsteuer A) 425 v.H.\n1.2 für Grundstücke (B) 512,5 %\nfür Grundstücke mit Windrädern (Grundsteuer D) 900 %\n2. Gewerbesteuer auf 410 v.\nH.",
			"grundsteuer_a 2026=425 grundsteuer_b 2026=512.50 gewerbesteuer 2026=410"},
		{plan, "für Betriebe 300 v. H.\n(Grundsteuer A)\nfür Grundstücke 450 v. H.\n(Grundsteuer B)", "grundsteuer_a 2026=300 grundsteuer_b 2026=450"},
		{plan, "Grundsteuer B\nfür Wohngrundstücke 500 v. H.\nfür Nichtwohngrundstücke 900 v. H.", "grundsteuer_b"},
		{plan, "Die Hebesätze für Grundsteuer A und Gewerbesteuer sind in einer eigenen Satzung festgesetzt.", ""},
		{plan, "Die Kreisumlage beträgt\nGrundsteuer A      40,5 v. H.", ""},

		{double, "Kredite für Investitionen: 2026 auf 100.000 EUR und 2027 auf 200.000 EUR.", "kreditermaechtigung 2026=100000 2027=200000"},
		{double, "Kredite werden auf 100.000 EUR für 2026 und auf 200.000 EUR für 2027 festgesetzt.", "kreditermaechtigung 2026=100000 2027=200000"},
		{double, "Kredite für Investitionen werden für 2027 auf 200.000 EUR festgesetzt.", "kreditermaechtigung 2027=200000"},
		{double, "Kredite für Investitionen auf     100.000 EUR     200.000 EUR", "kreditermaechtigung 2026=100000? 2027=200000?"},
		{double, `Die Kredite werden festgesetzt für
                              2027           2026
zinslose Kredite auf      1.000 Euro     4.000 Euro
verzinste Kredite auf     2.000 Euro     5.000 Euro
zusammen auf              3.000 Euro     9.000 Euro`, "kreditermaechtigung 2027=3000! 2026=9000!"},

		{nachtrag, "Die Kreditermächtigung wird gegenüber der bisherigen Festsetzung in Höhe von 900.000 Euro um 100.000 Euro vermindert und damit auf\n800.000 Euro neu festgesetzt.",
			"kreditermaechtigung 2026=800000! was 2026=900000"},
		{nachtrag, "Verpflichtungsermächtigungen werden nicht neu festgesetzt.", ""},
		{nachtrag, `Steuerart        erhöht um v. H.   gegenüber bisher v. H.   auf nunmehr v. H.
Grundsteuer A                 10                      390                 400`, "grundsteuer_a 2026=400! was 2026=390"},
	} {
		if got := read(c.text, c.document); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}
