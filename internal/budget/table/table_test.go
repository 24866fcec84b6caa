package table_test

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget/meaning"
	"beleg/internal/budget/table"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/pagetest"
)

func scan(pages []page.Page, rule table.Rule) []*table.Table {
	scanner := table.Scanner{Vocabulary: meaning.New(meaning.Options{}).Vocabulary(), Forms: map[string]table.Rule{"": rule}}
	var tables []*table.Table
	for i := range pages {
		for _, block := range scanner.Scan(&pages[i]).Blocks {
			if block.Table != nil {
				tables = append(tables, block.Table)
			}
		}
	}
	return tables
}

func only(t *testing.T, pages []page.Page, rule table.Rule) *table.Table {
	t.Helper()
	tables := scan(pages, rule)
	if len(tables) != 1 {
		t.Fatalf("found %d tables", len(tables))
	}
	return tables[0]
}

// hasGrid compares a table with its titles, as "title|title", and its rows, as "label|amount|amount".
func hasGrid(t *testing.T, got *table.Table, want ...string) {
	t.Helper()
	var titles []string
	for _, c := range got.Columns {
		titles = append(titles, c.Title)
	}
	grid := []string{strings.Join(titles, "|")}
	for _, row := range got.Rows {
		var label []string
		for _, line := range row.Lines {
			for _, token := range line.Tokens {
				if token.Column == 0 {
					label = append(label, token.Text)
				}
			}
		}
		cells := make([]string, len(got.Columns))
		for _, cell := range row.Cells {
			cells[cell.Column] = cell.Text
		}
		grid = append(grid, strings.Join(label, " ")+"|"+strings.Join(cells, "|"))
	}
	if !slices.Equal(grid, want) {
		t.Errorf("the table is\n%s\nwant\n%s", strings.Join(grid, "\n"), strings.Join(want, "\n"))
	}
}

const (
	header = `
 Bezeichnung          Ansatz 2025    Ansatz 2026`
	rows = `
 Steuern                1.211.000      1.312.000
 Gebühren                                  7.500
 Mieten                       800            900
 Summe                  1.211.800      1.320.400
`
)

var grid = []string{"Ansatz 2025|Ansatz 2026", "Steuern|1.211.000|1.312.000", "Gebühren||7.500", "Mieten|800|900", "Summe|1.211.800|1.320.400"}

func TestOneTableInManyPrints(t *testing.T) {
	for name, text := range map[string]string{
		"flush right": header + rows,
		"stacked titles": `
                           Ansatz         Ansatz
 Bezeichnung                 2025           2026` + rows,
		"between prose": "\n Die Erträge steigen um 108.600 Euro, wie die folgende Tabelle im Einzelnen zeigt.\n" + header + rows +
			"\n\n Für das Jahr 2027 rechnet die Kämmerei mit weiteren 50.000 Euro aus den Steuern.",
		"flush left": header + `
 Steuern              1.211.000      1.312.000
 Gebühren                            7.500
 Mieten               800            900
 Summe                1.211.800      1.320.400`,
		"centred": header + `
 Steuern               1.211.000      1.312.000
 Gebühren                               7.500
 Mieten                   800            900
 Summe                 1.211.800      1.320.400`,
	} {
		t.Run(name, func(t *testing.T) { hasGrid(t, only(t, pagetest.Typeset(text), table.Rule{}), grid...) })
	}
}

// ruled draws vertical rules before the given characters of a typeset line.
func ruled(pages []page.Page, characters ...page.Coord) []page.Page {
	const left, advance = 30 * page.Point, 480
	for _, n := range characters {
		x := left + n*advance
		pages[0].Rules = append(pages[0].Rules, page.Box{X0: x, Y0: 40 * page.Point, X1: x + page.Point/4, Y1: 102 * page.Point})
	}
	return pages
}

func TestEveryProposalCutsAPlainTableAlike(t *testing.T) {
	for _, geometry := range table.Geometries() {
		for _, rowRule := range table.RowRules() {
			t.Run(string(geometry)+" "+string(rowRule), func(t *testing.T) {
				hasGrid(t, only(t, ruled(pagetest.Typeset(header+rows), 0, 20, 35, 50), table.Rule{Geometry: geometry, Rows: rowRule}), grid...)
			})
		}
	}
}

func TestTheRowRuleDecidesWhereALineWithoutAmountsBelongs(t *testing.T) {
	const text = header + `
 Alpha                     11.000         12.000
 Beta
 Gamma                      6.000          7.000
 Summe                     17.000         19.000`
	for rule, want := range map[table.RowRule][2]string{table.FirstLine: {"Alpha Beta", "Gamma"}, table.LastLine: {"Alpha", "Beta Gamma"}} {
		hasGrid(t, only(t, pagetest.Typeset(text), table.Rule{Rows: rule}), grid[0], want[0]+"|11.000|12.000", want[1]+"|6.000|7.000", "Summe|17.000|19.000")
	}
}

func TestAWrappedLabelIsJoinedByItsWording(t *testing.T) {
	hasGrid(t, only(t, pagetest.Typeset(header+`
 Steuern und               11.000         12.000
 ähnliche Abgaben
 Erträge aus
 Mieten                     6.000          7.000
 Summe                     17.000         19.000`), table.Rule{}),
		grid[0], "Steuern und ähnliche Abgaben|11.000|12.000", "Erträge aus Mieten|6.000|7.000", "Summe|17.000|19.000")
}

func TestEurosAndCentsInTwoSubColumnsAreOneAmount(t *testing.T) {
	got := only(t, pagetest.Typeset(`
 Bezeichnung        Ergebnis 2024    Ansatz 2026
 Steuern               11.000  25         12.000
 Gebühren                 400  05            500
 Mieten                 6.000  50          7.000
 Summe                 17.400  80         19.500`), table.Rule{})
	if cells := got.Rows[0].Cells; len(got.Columns) != 2 || cells[0].Number.Thousandths != 11_000_250 {
		t.Errorf("%d columns, and the first row has %+v", len(got.Columns), cells)
	}
}

func TestATableGoesOnWithoutItsHeader(t *testing.T) {
	tables := scan(pagetest.Typeset(header+rows+"~~~"+rows), table.Rule{})
	if len(tables) != 2 {
		t.Fatalf("found %d tables", len(tables))
	}
	if first, second := tables[0], tables[1]; !first.Headed || second.Headed || !second.Continues || second.Form != first.Form {
		t.Errorf("the second is headed: %t, continues: %t, and has the form %q after %q", second.Headed, second.Continues, second.Form, first.Form)
	}
}

func TestRowsWithAColumnMoreDoNotContinueATable(t *testing.T) {
	tables := scan(pagetest.Typeset(header+rows+`~~~
 Steuern      15.000    1.211.000      1.312.000
 Mieten        2.500          800            900
 Summe        17.500    1.211.800      1.312.900`), table.Rule{})
	if len(tables) != 2 || tables[1].Continues {
		t.Errorf("found %d tables, of which the last continues: %t", len(tables), tables[len(tables)-1].Continues)
	}
}

func TestAFormIsItsHeadersWordsAndNotItsYears(t *testing.T) {
	form := func(old, replacement string) string {
		return only(t, pagetest.Typeset(strings.ReplaceAll(header, old, replacement)+rows), table.Rule{}).Form
	}
	if own, earlier, other := form("2025", "2025"), form("202", "201"), form("Ansatz 2025", "   Ist 2025"); own == "" || own != earlier || own == other {
		t.Errorf("the form is %q, ten years before %q, and with another title %q", own, earlier, other)
	}
}

func TestProseIsNoTable(t *testing.T) {
	if tables := scan(pagetest.Typeset(`
 Der Ansatz 2025 von 1.200.000 Euro steigt im Ansatz 2026 auf 1.300.000 Euro, weil die
 Umlage um 45.000 Euro wächst und für die Schule weitere 55.000 Euro nötig werden.`), table.Rule{}); len(tables) > 0 {
		t.Errorf("found %+v", tables[0])
	}
}

func TestADashBesideAnAmountIsItsMinusAndOneInAColumnIsZero(t *testing.T) {
	got := only(t, pagetest.Typeset(header+`
 Steuern                   11.000        - 2.000
 Gebühren                       -          7.500
 Summe                     11.000          5.500`), table.Rule{})
	var values []int64
	for _, row := range got.Rows {
		for _, cell := range row.Cells {
			values = append(values, cell.Number.Thousandths/1000)
		}
	}
	if !slices.Equal(values, []int64{11000, -2000, 0, 7500, 11000, 5500}) {
		t.Errorf("the amounts are %v", values)
	}
}
