package readback

import "testing"

func TestALaterPagesDoubtfulHeaderIsNotHiddenByTheFirst(t *testing.T) {
	c := readText(t, `
 Stadt Musterau     Haushaltsplan 2024
#Gesamtergebnisplan
 Nr.  Bezeichnung                     Ergebnis 2022    Ansatz 2023    Ansatz 2024
 01   Steuern und ähnliche Abgaben        75.000,00         78.000         80.000
 02   Zuwendungen und Umlagen              8.000,00          9.000         10.000
~~~
 Stadt Musterau     Haushaltsplan 2024
#Gesamtergebnisplan
 Nr.  Bezeichnung              Ergebnis Ansatz 2022    Ansatz 2023    Ansatz 2024
 07   Sonstige ordentliche Erträge         1.000,00          4.000          5.000
 10   Ordentliche Erträge                 84.000,00         91.000         95.000
`)
	hasValues(t, c, "ergebnis - 7 2022 actual 1000.00 unchecked", "ergebnis - 7 2024 budget 5000.00 verified")
}

func TestAnAmountThatLostItsLastCentDigitIsNotVerified(t *testing.T) {
	c := readText(t, `
 Stadt Musterau     Haushaltsplan 2024
#Gesamtergebnisplan
 Nr.  Bezeichnung                     Ergebnis 2022    Ansatz 2023    Ansatz 2024
 01   Steuern und ähnliche Abgaben         75.000,2         78.000         80.000
 02   Zuwendungen und Umlagen              8.000,00          9.000         10.000
 10   Ordentliche Erträge                 83.000,23         87.000         90.000
`)
	hasValues(t, c, "ergebnis - 1 2022 actual 75000.20 unchecked", "ergebnis - 10 2022 actual 83000.23 unchecked")
}
