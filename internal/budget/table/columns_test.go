package table_test

import (
	"testing"

	"beleg/internal/budget/table"
	"beleg/internal/testkit/pagetest"
)

func TestShortAmountsBesideTheirTitlesKeepToTheirAlignment(t *testing.T) {
	for name, text := range map[string]string{
		"flush left": `
 Bezeichnung          Ist 2024      Plan 2025      Plan 2026
 Steuern        11.211.000     11.312.000     11.413.000
 Gebühren       0              70             0
 Mieten                        90             80
 Zinsen         11.500         50
 Summe          11.222.500     11.312.210     11.413.080`,
		"centred": `
 Bezeichnung         Ist 2024      Plan 2025      Plan 2026
 Steuern          11.211.000     11.312.000     11.413.000
 Gebühren              0             70             0
 Mieten                              90             80
 Zinsen             11.500           50
 Summe            11.222.500     11.312.210     11.413.080`,
	} {
		t.Run(name, func(t *testing.T) {
			hasGrid(t, only(t, pagetest.Typeset(text), table.Rule{}), "Ist 2024|Plan 2025|Plan 2026", "Steuern|11.211.000|11.312.000|11.413.000",
				"Gebühren|0|70|0", "Mieten||90|80", "Zinsen|11.500|50|", "Summe|11.222.500|11.312.210|11.413.080")
		})
	}
}

func TestASparseTableTakesTheColumnsOfAFullerOne(t *testing.T) {
	const header = `
 Bezeichnung      Ist 2024       Plan 2025      Plan 2026`
	tables := scan(pagetest.Typeset(header+`
 Steuern                 11.000         12.000         13.000
 Mieten                   6.000          7.000          8.000
 Summe                   17.000         19.000         21.000
~~~`+header+`
 Mieten                     800
 Summe                      800`), table.Rule{})
	if len(tables) != 2 {
		t.Fatalf("found %d tables", len(tables))
	}
	hasGrid(t, tables[1], "Ist 2024|Plan 2025|Plan 2026", "Mieten|800||", "Summe|800||")
	for i, c := range tables[1].Columns {
		if full := tables[0].Columns[i]; c.Edge != full.Edge {
			t.Errorf("%s ends at %d, and in the fuller table at %d", c.Title, c.Edge, full.Edge)
		}
	}
}
