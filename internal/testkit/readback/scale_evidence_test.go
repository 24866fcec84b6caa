package readback

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
)

func TestAmountsWithoutAScaleAreVerifiedOnlyIfTheyLookLikeEuros(t *testing.T) {
	const plan = `#Ergebnisplan 2024
 Nr.  Ertrags- und Aufwandsarten           Ergebnis 2022   Ansatz 2023   Ansatz 2024
 11   Personalaufwendungen                         1.013         1.127         1.234
 13   Aufwendungen für Sach- und Dienstl.            512           631           745
 17   Ordentliche Aufwendungen                     1.525         1.758         1.979`
	hasValues(t, readText(t, plan), "ergebnis - 17 2024 budget 1979.00 unchecked")
	hasValues(t, readText(t, plan+"\n Alle Angaben in Euro"), "ergebnis - 17 2024 budget 1979.00 verified")
	withCents := strings.NewReplacer("   1.013", "1.013,25", "   512", "512,10", "   1.525", "1.525,35")
	hasValues(t, readText(t, withCents.Replace(plan)), "ergebnis - 17 2024 budget 1979.00 verified")
}

func TestAnOtherTableTakesTheScaleOfItsHeader(t *testing.T) {
	c := readText(t, "#Ergebnisplan 2024"+smallPlan+`~~~
#Übersicht über die Verbindlichkeiten
 Art                             Ansatz 2023     Ansatz 2024
                                  1.000 Euro      1.000 Euro
 Kredite für Investitionen                13              17
 Kredite zur Liquidität                   11               6
 Summe                                    24              23`)
	hasValues(t, c, "other - - 2024 budget 17000.00 verified")
}

func TestHeadCountsGiveNoValue(t *testing.T) {
	const table = `~~~
#Übersicht über die Schulen
 Bezeichnung                     Ansatz 2023     Ansatz 2024
 Schulbudget                          84.000          86.500
 Zahl der Schüler                      1.213           1.247
 Einwohner                            14.811          14.923`
	c := readText(t, "#Ergebnisplan 2024"+smallPlan+table)
	for printed, want := range map[string]bool{"86.500": true, "1.247": false, "14.923": false} {
		if got := slices.ContainsFunc(c.Reading.Cells, func(cell budget.Cell) bool { return cell.Printed == printed }); got != want {
			t.Errorf("%s is a value: %t", printed, got)
		}
	}
}
