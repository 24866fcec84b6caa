package readback

import "testing"

func TestTwoYearsInOneCell(t *testing.T) {
	c := readText(t, `
 Haushaltsplan 2024                       Stadt Musterhausen
#Teilfinanzplan 01.02.03 Bauhof
 Stadt Musterhausen
 Produktbereich   01         Innere Verwaltung
 Produktgruppe    01.02      Zentrale Dienste
 Produkt          01.02.03   Bauhof
 Nr.  Bezeichnung                                  Ergebnis 2022  Ansatz 2023  Ansatz 2024  VE 2024   Plan 2025
 18   + Zuwendungen für Investitionsmaßnahmen           1.000,00        2.000        3.000        0       4.000
 23   = Summe (investive Einzahlungen)                  1.000,00        2.000        3.000        0       4.000
 26   - Ausz. f. d. Erwerb v. bewegl. Anlagevermögen  -11.000,00      -12.000      -13.000   -5.000     -14.000
 30   = Summe (investive Auszahlungen)                -11.000,00      -12.000      -13.000   -5.000     -14.000
 31   = Saldo der Investitionstätigkeit               -10.000,00      -10.000      -10.000   -5.000     -10.000
~~~
#Investitionen 01.02.03 Bauhof
 Stadt Musterhausen
 Nr.                                  Jahresergebnis      Ansatz      Ansatz  Verpflichtungs-   Finanzplan   Finanzplan
 Bezeichnung                                    2022        2023        2024   Ermächtigungen         2025         2027
                                                                                                      2026
#I010203-01 Fahrzeuge                     -10.000,00     -10.000     -10.000           -5.000      -10.000       -7.000
                                                                                                    -6.000
 + Zuwendungen für Investitionsmaßnahmen    1.000,00       2.000       3.000                0        4.000            0
                                                                                                         0
 - Auszahlungen für bewegl. Vermögen      -11.000,00     -12.000     -13.000           -5.000      -14.000       -7.000
                                                                                                    -6.000
`)
	hasValues(t, c,
		"investition 01.02.03/I010203-01 - 2024 commitment 5000.00 verified",
		"investition 01.02.03/I010203-01 - 2025 forecast 14000.00 verified",
		"investition 01.02.03/I010203-01 - 2026 forecast -6000.00 verified",
		"investition 01.02.03/I010203-01 - 2026 forecast 6000.00 verified",
		"investition 01.02.03/I010203-01 - 2027 forecast 7000.00 verified")
	hasNoFindings(t, c)
}

func TestAVermoegenshaushaltWithSpanningTitlesAndCodesAtTheRight(t *testing.T) {
	c := readText(t, `
 Gemeinde Musterau                  Haushaltsplan 2024
#Vermögenshaushalt
 6     Bau- und Wohnungswesen, Verkehr
 63    Gemeindestraßen
 6300  Gemeindestraßen
 Haushaltsstelle                       Haushaltsansatz                 Ergebnis     Investitionen und -förderungsmaßnahmen   ZB   Bew.
 Nr.   Bezeichnung                    2024   Verpfl.Erm.     2023          2022    Gesamtausgabebedarf  bisher bereitgest.   GD   St.
#Einnahmen
 3500  Erschließungsbeiträge        40.000             0   30.000     12.345,67                      0                   0   HZ   200
 3610  Zuweisungen vom Land        100.000             0        0          0,00                      0                   0        200
       Gesamteinnahmen 6300        140.000             0   30.000     12.345,67                      0                   0
#Ausgaben
 9500  Tiefbaumaßnahmen            300.000        50.000   90.000     80.000,10                520.000             170.000   G 1  600
 9501  Brücke                       20.000             0   10.000          0,00                 30.000              10.000   G 1  600
       Gesamtausgaben 6300         320.000        50.000  100.000     80.000,10                550.000             180.000
       Zuschussbedarf 6300        -180.000       -50.000  -70.000    -67.654,43
`)
	hasValues(t, c,
		"vermoegen 6300 3500 2022 actual 12345.67 verified",
		"vermoegen 6300 9500 2024 commitment 50000.00 verified",
		"vermoegen 6300 9500 2023 budget 90000.00 verified",
		"vermoegen 6300 9501 0 total 30000.00 verified",
		"vermoegen 6300 - 2024 budget -180000.00 verified")
	hasNoFindings(t, c)
	if n := len(c.Reading.Cells); n != 40 {
		t.Errorf("read %d amounts, want 40", n)
	}
}

func TestWaysToNameAMeasure(t *testing.T) {
	for _, heading := range []string{
		"Inv.-Nr.: 4711-001 Neubau Halle", "Nr. 4711-001 Neubau Halle", "Baumaßnahme 4711-001 Neubau Halle", "4711-001\n#Neubau Halle",
		"Neubau Halle (4711-001)", "Neubau Halle (Maßnahme 4711-001)", "Maßnahme: Neubau Halle (4711-001)",
	} {
		c := readText(t, "#Produkt 11101 Rat\n#Teilergebnisplan 2024"+smallPlan+`

#Investitionen
 Ein- und Auszahlungsarten                     Ergebnis 2022   Ansatz 2023   Ansatz 2024
#`+heading+`
 25 - Auszahlungen für Baumaßnahmen                 1.000,00         2.000         3.300
 30 = Auszahlungen aus Investitionstätigkeit        1.000,00         2.000         3.300`)
		t.Run(heading, func(t *testing.T) { hasValues(t, c, "investition 11101/4711-001 25 2024 budget 3300.00 verified") })
	}
}
