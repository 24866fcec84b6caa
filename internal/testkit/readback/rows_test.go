package readback

import "testing"

func TestAPagesUebertragIsNoRowOfThePlan(t *testing.T) {
	c := readText(t, `
 Markt Musterau     Haushaltsplan 2024
#Verwaltungshaushalt
#Unterabschnitt 0200 Hauptverwaltung
 HHSt.    Bezeichnung                 Ansatz 2024    Ansatz 2023    RE 2022
 4140     Entgelte                         80.000         78.000  75.000,00
 4440     Beiträge                         10.000          9.000   8.000,00
          Übertrag                         90.000         87.000  83.000,00
~~~
 Markt Musterau     Haushaltsplan 2024
#Verwaltungshaushalt
#Unterabschnitt 0200 Hauptverwaltung
 HHSt.    Bezeichnung                 Ansatz 2024    Ansatz 2023    RE 2022
          Übertrag                         90.000         87.000  83.000,00
 6500     Bürobedarf                        5.000          4.000   3.999,99
          Summe Ausgaben                   95.000         91.000  86.999,99
`)
	hasValues(t, c,
		"verwaltung 0200 4140 2024 budget 80000.00 verified",
		"verwaltung 0200 - 2024 budget 95000.00 verified",
		"other 0200 - 2024 budget 90000.00 unchecked")
	hasNoFindings(t, c)
}

func TestLettersAndRomanNumeralsBeforeLabels(t *testing.T) {
	c := readText(t, `
 Gemeinde Musterau     Haushaltsplan 2024
#Gesamtergebnisplan
      Bezeichnung                          Ergebnis 2022   Ansatz 2023   Ansatz 2024   Abweichung   in %
 a)   Steuern und ähnliche Abgaben              2.000,00         3.000         4.000        1.000   33,3
 b)   Zuwendungen und allgemeine Umlagen        1.000,00         1.000         1.500          500   50,0
 I.   Ordentliche Erträge                       3.000,00         4.000         5.500        1.500   37,5
 a)   Personalaufwendungen                     10.000,00        11.000        12.000        1.000    9,1
 II.  Ordentliche Aufwendungen                 10.000,00        11.000        12.000        1.000    9,1
 III. Ordentliches Ergebnis                    -7.000,00        -7.000        -6.500          500   -7,1
`)
	hasValues(t, c, "ergebnis - - 2024 budget 1500.00 verified", "ergebnis - - 2024 budget -6500.00 verified")
	if got := valueOf(t, c, "5.500").Concept; got != "ordentliche_ertraege" {
		t.Errorf("the total is %q", got)
	}
}

func TestSollAndHabenBehindAmounts(t *testing.T) {
	c := readText(t, `
 Gemeinde Musterau     Haushaltsplan 2024
#Ergebnisplan
 Nr.  Ertrags- und Aufwandsarten           Ergebnis 2022     Ansatz 2023     Ansatz 2024
 2    Zuwendungen und allgemeine Umlagen      2.000,00 H      3.000,00 H      4.000,00 H
 10   Ordentliche Erträge                     2.000,00 H      3.000,00 H      4.000,00 H
 11   Personalaufwendungen                   10.000,00 S     11.000,00 S     12.000,00 S
 17   Ordentliche Aufwendungen               10.000,00 S     11.000,00 S     12.000,00 S
 18   Ordentliches Ergebnis                   8.000,00 S      8.000,00 S      8.000,00 S
`)
	hasValues(t, c, "ergebnis - 11 2023 budget 11000.00 verified", "ergebnis - 18 2024 budget -8000.00 verified")
}

func TestTotalsAboveTheirItems(t *testing.T) {
	c := readText(t, `
 Gemeinde Musterau     Haushaltsplan 2024

#Teilergebnishaushalt Produkt 11101 Rat
 Bezeichnung                                Ergebnis 2022   Ansatz 2023   Ansatz 2024
#Ordentliche Erträge                             3.000,00         4.000         5.500
   Zuwendungen und allgemeine Umlagen            2.000,00         3.000         4.000
   Privatrechtliche Leistungsentgelte            1.000,00         1.000         1.500
#Ordentliche Aufwendungen                       15.000,00        17.000        19.000
   Personalaufwendungen                         10.000,00        11.000        12.000
   Aufwendungen für Sach- und Dienstl.           5.000,00         6.000         7.000
#Ordentliches Ergebnis                         -12.000,00       -13.000       -13.500
`)
	hasValues(t, c, "ergebnis 11101 - 2024 budget 1500.00 verified", "ergebnis 11101 - 2023 budget 6000.00 verified", "ergebnis 11101 - 2024 budget -13500.00 verified")
	hasNoFindings(t, c)
	if item, total := valueOf(t, c, "7.000"), valueOf(t, c, "19.000"); !item.Leaf || total.Leaf || item.Concept != "sach_und_dienstleistungen" {
		t.Errorf("read as %+v and %+v", item, total)
	}
}

func TestEinnahmenAndAusgabenSideBySide(t *testing.T) {
	c := readText(t, `
 Markt Musterau     Haushaltsplan 2024

#Verwaltungshaushalt
#Unterabschnitt 0200 Hauptverwaltung
                                              Ansatz 2024                Ansatz 2023
 HHSt.    Bezeichnung                   Einnahmen     Ausgaben     Einnahmen     Ausgaben
 1000     Verwaltungsgebühren               1.000                        900
 1500     Sonstige Einnahmen                2.000                      2.100
 4140     Entgelte                                      80.000                     78.000
 6500     Bürobedarf                                     5.000                      4.000
          Summe UA 0200                     3.000       85.000         3.000       82.000
`)
	hasValues(t, c,
		"verwaltung 0200 1500 2023 budget 2100.00 verified",
		"verwaltung 0200 - 2024 budget 3000.00 verified",
		"verwaltung 0200 - 2024 budget 85000.00 verified")
	hasNoFindings(t, c)
}

func TestLineNumbersBehindTheLabels(t *testing.T) {
	c := readText(t, `
 Gemeinde Musterau     Haushaltsplan 2024

#Teilergebnisplan Produkt 11101 Rat
 Ertrags- und Aufwandsarten             Zeile   Ergebnis 2022   Ansatz 2023   Ansatz 2024   Erl.
 Personalaufwendungen                      11       10.000,00        11.000        12.000     1)
 Aufwendungen für Sach- und Dienstl.       13        5.000,00         6.000         7.000
 Ordentliche Aufwendungen                  17       15.000,00        17.000        19.000
`)
	hasValues(t, c, "ergebnis 11101 13 2024 budget 7000.00 verified")
	if got := valueOf(t, c, "12.000").Label; got != "Personalaufwendungen" {
		t.Errorf("the label is %q", got)
	}
}

func TestACodeThatEndsInALetter(t *testing.T) {
	hasValues(t, readText(t, "#Teilergebnisplan 2024\n#Produkt 11.10.01a Rat"+smallPlan), "ergebnis 11.10.01a 13 2024 budget 7000.00 verified")
}
