package fact_test

import (
	"fmt"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/read"
	"beleg/internal/testkit/pagetest"
)

const (
	plan = `#Gemeinde Musterau
#Haushaltsplan 2026
~~~
#Gesamtergebnisplan
 Nr.  Bezeichnung                      Ansatz 2025   Ansatz 2026
 1    Steuern und ähnliche Abgaben       2.100.000     2.200.000
 2    Zuwendungen und Umlagen              430.000       520.000
 3    Ordentliche Erträge                2.530.000     2.720.000
~~~
`
	debts = `
Art der Schulden                    Stand 01.01.2026   Stand 31.12.2026
                                                TEUR               TEUR
1.   Kredite für Investitionen                 5.000              5.300
1.1  vom Land                                  1.000                900
1.2  vom Kreditmarkt                           4.000              4.400
2.   Kassenkredite                               200                100
Summe                                          5.200              5.400
`
	erfolgsplan = `#Wirtschaftsplan 2026
#Eigenbetrieb Wasser
~~~
#Erfolgsplan

Bezeichnung                 Plan 2025 EUR   Plan 2026 EUR
1. Umsatzerlöse                   900.000         950.000
2. Materialaufwand                400.000         420.000
3. Abschreibungen                 300.000         310.000
4. Jahresgewinn                   200.000         220.000`
	debtFigures = "schulden 2025=5200000 2026=5400000 investitionskredite 2025=5000000 2026=5300000 kassenkredite 2025=200000 2026=100000"
	posts       = `#Stellenplan 2026

Gruppe             Stellen 2026   Stellen 2025   besetzt am 30.06.2025
#Teil A: Beamte
A 13                       1,00           1,00                    1,00
A 9                        3,00           2,00                    1,00
Insgesamt                  4,00           3,00                    2,00
#Teil B: Beschäftigte
E 9                        5,50           5,00                    4,00
E 6                        7,25           7,00                    6,00
Insgesamt                 12,75          12,00                   10,00
`
)

func checked(t *testing.T, text string) budget.Checked {
	t.Helper()
	reader, err := read.New(read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range pagetest.Typeset(plan + text) {
		reader.Add(&p)
	}
	return reader.Checked()
}

// figuresOf writes "kind year=value", with "?" for an unchecked figure and "!" for a mismatch.
func figuresOf(c budget.Checked) string {
	var got []string
	for _, f := range fact.KeyFigures(c) {
		if scope := c.Reading.Parts[f.Part].Scope; scope != budget.Core {
			got = append(got, string(scope))
		}
		got = append(got, string(f.Kind))
		for _, figure := range f.Figures {
			mark := map[budget.Status]string{budget.Unchecked: "?", budget.Mismatch: "!"}[figure.Status]
			got = append(got, fmt.Sprintf("%d=%s%s", figure.Year, strings.TrimSuffix(figure.Value.String(), ".00"), mark))
		}
	}
	return strings.Join(got, " ")
}

func TestKeyFigures(t *testing.T) {
	const satzung = "#Haushaltssatzung für das Haushaltsjahr 2026\n§ 1\nDer Höchstbetrag der Kassenkredite wird auf %s EUR festgesetzt.\n~~~\n"
	for name, c := range map[string]struct{ text, want string }{
		"a debt table":                {"#Schuldenübersicht\n" + debts, debtFigures},
		"one known by its rows alone": {"#Was wir zurückzahlen müssen\n" + strings.Replace(debts, "Art der Schulden", "Gläubiger       ", 1), debtFigures},
		"a misprinted total": {"#Schuldenübersicht\n" + strings.Replace(debts, "5.400", "5.900", 1),
			"schulden 2025=5200000 2026=5900000! investitionskredite 2025=5000000 2026=5300000 kassenkredite 2025=200000 2026=100000!"},
		"what follows the total": {"#Schuldenübersicht\n" + debts + `Schulden der Eigenbetriebe                       700                600
Gesamtschulden                                 5.900              6.000`, debtFigures},
		"an enterprise named in the title":                  {"#Schuldenübersicht der Stadtwerke Musterau GmbH\n" + debts, ""},
		"the municipality named after an enterprise's plan": {erfolgsplan + "\n~~~\n#Schuldenübersicht der Gemeinde Musterau\n" + debts, debtFigures},
		"euros below the title TEUR": {"#Rücklagenübersicht\n\nArt            31.12.2025 TEUR   31.12.2026 TEUR\nRücklage A             400.123           500.123\nRücklage B              30.001            20.001\nSumme                  430.124           520.124",
			"ruecklagen 2025=430124000? 2026=520124000?"},
		"years without a day": {"#Rücklagenübersicht\n\nArt (in EUR)                 2025         2026\nAllgemeine Rücklage       400.000      500.000\nSonderrücklage             30.000       20.000\nSumme                     430.000      520.000",
			"ruecklagen 2025=430000? 2026=520000?"},
		"a header of unknown words": {`#Übersicht über den Stand der Rücklagen

                                             Bestand nach
                           Bestand am          Ablauf des
                           Anfang des          Haushalts-
Art (in EUR)                Vorjahres              jahres
Allgemeine Rücklage           400.000             500.000
Sonderrücklage                 30.000              20.000
Gesamtbestand                 430.000             520.000`, "ruecklagen 2024=430000 2026=520000"},
		"a balance sheet with totals beside their items": {`#Bilanz zum 31.12.2024

PASSIVA                              31.12.2024                  31.12.2023
                                  EUR           EUR           EUR           EUR
1   Eigenkapital
1.1 Nettoposition            9.000,10                    9.000,10
1.2 Jahresergebnis           1.500,20     10.500,30      1.200,00     10.200,10
2   Verbindlichkeiten
2.1 aus Lieferungen          2.000,00                    2.100,00
2.2 sonstige                 1.000,00      3.000,00      1.300,00      3.400,00
                                          13.500,30                   13.600,10`,
			"schulden 2023=3400 2024=3000 eigenkapital 2023=10200.10 2024=10500.30 bilanzsumme 2023=13600.10 2024=13500.30"},
		"posts":                       {posts + "Stellen gesamt            16,75          15,00                   12,00", "stellen 2025=15 2026=16.75"},
		"posts without a grand total": {posts, ""},
		"a ceiling printed once":      {fmt.Sprintf(satzung, "900.000"), "liquiditaetskredite 2026=900000?"},
		"twice":                       {fmt.Sprintf(satzung+satzung, "900.000", "900.000"), "liquiditaetskredite 2026=900000"},
		"twice and differently":       {fmt.Sprintf(satzung+satzung, "900.000", "800.000"), "liquiditaetskredite 2026=900000! 2026=800000!"},
	} {
		if got := figuresOf(checked(t, c.text)); got != c.want {
			t.Errorf("%s gives\n%q, want\n%q", name, got, c.want)
		}
	}
}

func TestAKeyFigureLeadsToItsOwnPrint(t *testing.T) {
	text := "#Haushaltssatzung\n§ 1\nDie Gewerbesteuer beträgt 410 v. H. und die Grundsteuer B\n520 v. H.\n~~~\n#Schuldenübersicht\n" + debts
	pages, printed := pagetest.Typeset(plan+text), []string{}
	for _, f := range fact.KeyFigures(checked(t, text))[:3] {
		for _, w := range pages[f.Figures[0].At.Page-1].Words {
			if w.Box == f.Figures[0].At.Box {
				printed = append(printed, w.Text)
			}
		}
	}
	if got := strings.Join(printed, " "); got != "520 410 5.200" {
		t.Errorf("the boxes hold %q", got)
	}
}

func TestAnErfolgsplanIsProvenByItsSignedSum(t *testing.T) {
	c := checked(t, erfolgsplan)
	var got []string
	for i := range c.Reading.Cells {
		if v := c.Value(i); v.Scope == budget.Eigenbetrieb && v.Year == 2026 && v.Status == budget.Verified {
			got = append(got, string(v.Concept))
		}
	}
	if got := strings.Join(got, " "); got != "umsatzerloese materialaufwand abschreibungen jahresergebnis" {
		t.Errorf("verified are %q", got)
	}
}
