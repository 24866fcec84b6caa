package table_test

import (
	"testing"

	"beleg/internal/budget/table"
	"beleg/internal/page/pagetest"
)

func TestShortAmountsBesideTheirTitlesKeepToTheirAlignment(t *testing.T) {
	for name, text := range map[string]string{
		"flush left": `
 Bezeichnung          Ist 2024      Plan 2025      Plan 2026
 Steuern        11.211.000     11.312.000     11.413.000
 Gebühren       50                            70
 Mieten                        90             80
 Zinsen         11.500         50
 Summe          11.222.550     11.312.140     11.413.150`,
		"centred": `
 Bezeichnung         Ist 2024      Plan 2025      Plan 2026
 Steuern          11.211.000     11.312.000     11.413.000
 Gebühren             50                            70
 Mieten                              90             80
 Zinsen             11.500           50
 Summe            11.222.550     11.312.140     11.413.150`,
	} {
		t.Run(name, func(t *testing.T) {
			hasGrid(t, only(t, pagetest.Typeset(text), table.Rule{}), "Ist 2024|Plan 2025|Plan 2026", "Steuern|11.211.000|11.312.000|11.413.000",
				"Gebühren|50||70", "Mieten||90|80", "Zinsen|11.500|50|", "Summe|11.222.550|11.312.140|11.413.150")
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
}
