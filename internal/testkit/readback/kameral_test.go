package readback

import "testing"

func TestAKameralMeasureHoldsUpToTheNextSum(t *testing.T) {
	c := readText(t, `
 Gemeinde Musterau                  Haushaltsplan 2024
#Vermögenshaushalt
#Unterabschnitt 6300 Gemeindestraßen
 Nr.   Bezeichnung                 Ansatz 2024   Ansatz 2023   Ergebnis 2022
#Maßnahme 144: Ausbau Lindenweg
 9500  Tiefbau                         300.000        90.000       80.000,10
 9590  Baunebenkosten                   20.000        10.000        1.000,00
#Maßnahme 145: Brücke am Anger
 9510  Brückenbau                       45.000         5.000        2.000,00
       Summe Ausgaben                  365.000       105.000       83.000,10`)
	hasValues(t, c,
		"vermoegen 6300/144 9500 2024 budget 300000.00 verified",
		"vermoegen 6300/144 9590 2024 budget 20000.00 verified",
		"vermoegen 6300/145 9510 2024 budget 45000.00 verified",
		"vermoegen 6300 - 2024 budget 365000.00 verified")
	hasNoFindings(t, c)
}

func TestTheAbschlussOfAKameralStatementIsTheMunicipalitys(t *testing.T) {
	const header = "\n Nr.   Bezeichnung                 Ansatz 2024   Ansatz 2023   Ergebnis 2022"
	c := readText(t, `
 Gemeinde Musterau                  Haushaltsplan 2024
#Verwaltungshaushalt
#Unterabschnitt 0200 Hauptamt`+header+`
 4140  Entgelte                         30.000        29.000       28.000,10
 6500  Bürobedarf                        2.000         1.000        1.000,00
       Summe Ausgaben                   32.000        30.000       29.000,10
~~~
#Verwaltungshaushalt
#Unterabschnitt 1300 Feuerwehr`+header+`
 4140  Entgelte                         10.000         9.000        8.000,00
 6500  Bürobedarf                        5.000         4.000        3.000,00
       Summe Ausgaben                   15.000        13.000       11.000,00
~~~
#Abschluss Verwaltungshaushalt`+header+`
       Summe Ausgaben                   47.000        43.000       40.000,10`)
	hasValues(t, c, "verwaltung 1300 - 2024 budget 15000.00 verified", "verwaltung - - 2024 budget 47000.00 verified")
	hasNoFindings(t, c)
}
