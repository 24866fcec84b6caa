package lexicon

import (
	"os"
	"strings"
	"testing"

	"beleg/internal/budget"
)

func TestTheManualListsEveryConceptWithAWordingThatGivesIt(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/data.md")
	if err != nil {
		t.Fatal(err)
	}
	sections := map[string]budget.Statement{"Ergebnis": budget.Ergebnis, "Finanz": budget.Finanz, "Verwaltung": budget.Verwaltung}
	var statement budget.Statement
	listed := map[budget.Concept]bool{}
	_, concepts, _ := strings.Cut(string(manual), "\n## Concepts")
	for line := range strings.Lines(concepts) {
		if strings.HasPrefix(line, "### ") {
			statement = sections[strings.Fields(line)[1]]
		}
		if !strings.HasPrefix(line, "| `") {
			continue
		}
		cells := strings.Split(strings.Trim(line, "| \r\n"), " | ")
		concept, direction, wording := budget.Concept(strings.Trim(cells[0], "`")), budget.Direction(cells[1]), cells[2]
		got := ReadLabel(wording).In(statement)
		if statement == "" { // the annexes have their kind in place of a direction
			got = ReadLabel(wording).InAnnex(budget.Annex(direction))
			got.Direction = direction
		}
		if digit, ok := strings.CutPrefix(wording, "Hauptgruppe "); ok {
			got = Hauptgruppe(digit)
		}
		if listed[concept] = true; got.Concept != concept || got.Direction != direction {
			t.Errorf("%q is %s (%s), and the manual says %s (%s)", wording, got.Concept, got.Direction, concept, direction)
		}
	}
	for _, d := range Definitions() {
		if !listed[d.Concept] {
			t.Errorf("the manual lacks %s", d.Concept)
		}
	}
	for _, concept := range AnnexConcepts() {
		if !listed[concept] {
			t.Errorf("the manual lacks %s", concept)
		}
	}
}

func TestColumnTitles(t *testing.T) {
	for title, want := range map[string]Column{
		"Ansatz 2024 EUR":                         {Phase: budget.Budget, Year: 2024, Scale: 1, Money: true},
		"Planung 2026 TEUR":                       {Phase: budget.Budget, Year: 2026, Scale: 1000, Forecast: true},
		"vorl. Ergebnis des Vorvorjahres":         {Phase: budget.Actual, Offset: -2, Relative: true},
		"VE 2024":                                 {Phase: budget.Commitment, Year: 2024},
		"Verpflichtungsermächtigungen bisher":     {Phase: budget.CommitmentPrevious},
		"vermindert um":                           {Phase: budget.Change, Less: true},
		"Fortgeschriebener Ansatz 2023":           {Phase: budget.Adjusted, Year: 2023, Money: true},
		"Vergleich Ansatz/Ist":                    {Phase: budget.Variance, Money: true},
		"bisher bereitgestellt":                   {Phase: budget.Provided},
		"Gesamtang. z. Maßn.":                     {Phase: budget.Total},
		"Ansatz 2024 je Einwohner":                {Phase: budget.Budget, Year: 2024, Foreign: true, Money: true},
		"Zahl der Stellen 2024":                   {Year: 2024, Count: true},
		"Ergebnis Ansatz 2022":                    {Phase: budget.Actual, Year: 2022, Mixed: true, Money: true},
		"Ergebnisplan Haushaltsjahr +1 in Mio. €": {Phase: budget.Budget, Offset: 1, Relative: true, Scale: 1_000_000},
	} {
		got := ReadColumn(title)
		if got.Bare = false; got != want {
			t.Errorf("%q is %+v, want %+v", title, got, want)
		}
	}
}

func TestLineNumbers(t *testing.T) {
	for word, want := range map[string]string{"01": "1", "12.": "12", "E12": "E12", "9a": "9a", "1.2": "1.2", "2024": "", "0": "", "40,41": ""} {
		if got, ok := LineNumber(word); got != want || ok != (want != "") {
			t.Errorf("%q is %q, want %q", word, got, want)
		}
	}
}
