package readback

import (
	"strings"
	"testing"
)

func TestWhereverTheScaleIsNamed(t *testing.T) {
	for name, text := range map[string]string{
		"in the title":     "#Ergebnisplan 2024 (in 1.000 €)" + smallPlan,
		"above the labels": "#Ergebnisplan 2024" + strings.Replace(smallPlan, "Ertrags- und Aufwandsarten", "Beträge in TEUR           ", 1),
		"below the table":  "#Ergebnisplan 2024" + smallPlan + "\n Alle Angaben in Tsd. Euro",
	} {
		t.Run(name, func(t *testing.T) { hasValues(t, readText(t, text), "ergebnis - 17 2024 budget 19000000.00 verified") })
	}
	chart := readText(t, "#Ergebnisplan 2024"+smallPlan+"\n Personalaufwand in Tsd. Euro")
	hasValues(t, chart, "ergebnis - 17 2024 budget 19000.00 verified")
}

func TestAColumnTakesTheScaleOfTheYearsWithAmountsOfItsSize(t *testing.T) {
	c := readText(t, `
 Gemeinde Musterau     Haushaltsplan 2024

#Gesamtergebnisplan
 Nr.  Bezeichnung               Ergebnis    Ansatz    Ansatz   Planung   Planung   Planung
                                    2022      2023      2024      2025      2026      2027
                                           in EUR                       in 1.000 EUR
 11   Personalaufwendungen     10.000,00   110.000   120.000       130       140       150
 17   Ordentl. Aufwendungen    10.000,00   110.000   120.000       130       140       150
`)
	hasValues(t, c,
		"ergebnis - 11 2023 budget 110000.00 verified",
		"ergebnis - 11 2025 forecast 130000.00 verified",
		"ergebnis - 11 2026 forecast 140000.00 verified")
}
