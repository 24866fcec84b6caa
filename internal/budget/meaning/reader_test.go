package meaning_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/meaning"
	"beleg/internal/budget/table"
	"beleg/internal/paper/amount"
	"beleg/internal/testkit/pagetest"
)

const (
	cover = "#Gemeinde Musterau\n#Haushaltsplan 2026\n~~~\n"
	plan  = `
 Nr.  Bezeichnung                    Ergebnis 2024   Ansatz 2026   Planung 2027
 1    Steuern und ähnliche Abgaben       20.100,50        21.000         22.000
 2    Zuwendungen und Umlagen             4.300,00         5.200          5.900
 3    Ordentliche Erträge                24.400,50        26.200         27.900
 4    Personalaufwendungen               11.700,25        12.400         13.100
 5    Transferaufwendungen                6.200,00         7.700          8.300
 6    Ordentliche Aufwendungen           17.900,25        20.100         21.400
 7    Ordentliches Ergebnis               6.500,25         6.100          6.500
`
)

func interpret(t *testing.T, text string, options meaning.Options, tables int) *budget.Reading {
	t.Helper()
	reader := meaning.New(options)
	scanner := table.Scanner{Vocabulary: reader.Vocabulary()}
	for _, p := range pagetest.Typeset(cover + text) {
		reader.Add(&ledger.SplitTwoUp(&p)[0], scanner.Scan(&p))
	}
	r := reader.Finish().Reading
	if len(r.Tables) != tables {
		t.Fatalf("found %d tables, want %d", len(r.Tables), tables)
	}
	return r
}

func equal(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// rowsOf writes each row of the first table as "direction amount=+term-term", with the amount of its second column.
func rowsOf(r *budget.Reading) []string {
	var rows []string
	for _, row := range r.Tables[0].Rows {
		text := fmt.Sprint(row.Direction, " ", int64(r.Cells[row.First+1].Amount/amount.Euro))
		if len(row.Terms) > 0 {
			text += "="
		}
		for _, term := range row.Terms {
			text += map[int8]string{1: "+", -1: "-"}[term.Sign] + r.Tables[0].Rows[term.Index].Line
		}
		rows = append(rows, text)
	}
	return rows
}

var planRows = []string{"in 21000", "in 5200", "in 26200=+1+2", "out 12400", "out 7700", "out 20100=+4+5", "net 6100=+3-6"}

// negated puts a minus behind the amounts of some of the plan's lines.
func negated(lines ...int) string {
	text := strings.Split(plan, "\n")
	for _, line := range lines {
		const labelEnd = 38
		row := []rune(text[line+1] + " ")
		for i := labelEnd; i < len(row); i++ {
			if row[i] == ' ' && row[i-1] >= '0' && row[i-1] <= '9' {
				row[i] = '-'
			}
		}
		text[line+1] = string(row)
	}
	return strings.Join(text, "\n")
}

func TestRowsMeanTheSameInEveryPrint(t *testing.T) {
	for name, text := range map[string]string{
		"all positive":      plan,
		"income negative":   negated(1, 2, 3, 7),
		"spending negative": negated(4, 5, 6),
		"an unknown item":   strings.Replace(plan, "Transferaufwendungen", "Fsewtlisealziwgawkiw", 1),
		"an unknown total":  strings.Replace(plan, "Ordentliche Aufwendungen", "Usgiwfrocmi Ealziwgawkiw", 1),
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, rowsOf(interpret(t, "#Ergebnisplan"+text, meaning.Options{}, 1)), planRows...)
		})
	}
}

func TestColumnsGetYearPhaseAndScale(t *testing.T) {
	columns := func(text string) (all []string) {
		for _, c := range interpret(t, text, meaning.Options{}, 1).Tables[0].Columns {
			all = append(all, fmt.Sprint(c.Year, " ", c.Phase, " ×", c.Scale))
		}
		return all
	}
	equal(t, columns("#Ergebnisplan"+plan), "2024 actual ×1", "2026 budget ×1", "2027 forecast ×1")
	equal(t, columns("#Ergebnisplan"+strings.Replace(plan, "Planung 2027", " Ansatz 2027", 1)), "2024 actual ×1", "2026 budget ×1", "2027 forecast ×1")
	equal(t, columns("#Ergebnisplan\n Alle Beträge in TEUR"+plan), "2024 actual ×1000", "2026 budget ×1000", "2027 forecast ×1000")
}

func TestTheTitleGivesTheStatement(t *testing.T) {
	payments := strings.NewReplacer("Ordentliche Erträge     ", "Summe der Einzahlungen  ", "aufwendungen", "auszahlungen",
		"Ordentliche Aufwendungen", "Summe der Auszahlungen  ", "Ordentliches Ergebnis", "Saldo                ").Replace(plan)
	for text, want := range map[string]budget.Statement{"#Gesamtergebnishaushalt" + plan: budget.Ergebnis, "#Gesamtfinanzplan" + payments: budget.Finanz} {
		if got := interpret(t, text, meaning.Options{}, 1).Tables[0]; got.Statement != want || got.Unit != budget.None || got.Doubt != "" {
			t.Errorf("%s of unit %d (%s), want the whole %s", got.Statement, got.Unit, got.Doubt, want)
		}
	}
}

// owners writes each table's unit as "code name < parent's code".
func owners(r *budget.Reading) (all []string) {
	for i := range r.Tables {
		u := r.UnitOf(&r.Tables[i])
		text := u.Code + " " + u.Name
		if u.Parent != budget.None {
			text += " < " + r.Units[u.Parent].Code
		}
		all = append(all, text)
	}
	return all
}

func TestHeadingsGiveTheTreeOfUnits(t *testing.T) {
	var pages []string
	for _, unit := range []string{"Teilhaushalt 1 Bildung", "Produkt 21101 Aula", "Teilhaushalt 2 Bauen", "Produkt 54101 Straßen"} {
		pages = append(pages, "#"+unit+"\n#Teilergebnisplan"+plan)
	}
	equal(t, owners(interpret(t, strings.Join(pages, "~~~"), meaning.Options{}, 4)), "1 Bildung", "21101 Aula < 1", "2 Bauen", "54101 Straßen < 2")
}

func TestRolesSayWhichFieldIsTheUnit(t *testing.T) {
	const text = "#Produkt 21101 Aula\n#Kostenstelle 4100 Hausmeister\n#Teilergebnisplan" + plan
	product, costCentre := heading.Field{Name: "produkt"}, heading.Field{Name: "kostenstelle"}
	equal(t, owners(interpret(t, text, meaning.Options{Roles: heading.Roles{costCentre: false}}, 1)), "21101 Aula")
	equal(t, owners(interpret(t, text, meaning.Options{Roles: heading.Roles{costCentre: true, product: false}}, 1)), "4100 Hausmeister")
}

func TestATeilplanWithoutAHeadingIsInDoubt(t *testing.T) {
	if got := interpret(t, "#Teilergebnisplan"+plan, meaning.Options{}, 1).Tables[0]; got.Doubt == "" {
		t.Errorf("it is taken for the plan of unit %d", got.Unit)
	}
}

func TestATableOnTwoPagesIsOne(t *testing.T) {
	lines := strings.SplitAfter(plan, "\n")
	header, upper, lower := strings.Join(lines[:2], ""), strings.Join(lines[2:6], ""), strings.Join(lines[6:], "")
	for name, again := range map[string]string{"with its header": header, "without": "\n"} {
		t.Run(name, func(t *testing.T) {
			equal(t, rowsOf(interpret(t, "#Ergebnisplan"+header+upper+"~~~"+again+lower, meaning.Options{}, 1)), planRows...)
		})
	}
}

func TestTheLandMayStandInTheFootOfTheCover(t *testing.T) {
	reader := meaning.New(meaning.Options{})
	scanner := table.Scanner{Vocabulary: reader.Vocabulary()}
	p := pagetest.Typeset("#Haushaltsplan 2026" + strings.Repeat("\n", 68) + "Nordrhein-Westfalen")[0]
	reader.Add(&ledger.SplitTwoUp(&p)[0], scanner.Scan(&p))
	if land := reader.Finish().Reading.Identity.Land; land != "NW" {
		t.Errorf("the Land is %q", land)
	}
}
