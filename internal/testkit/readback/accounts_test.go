package readback

import "testing"

func TestOneDavonOpensAListOfAccounts(t *testing.T) {
	c := readText(t, `#Ergebnisplan 2024
 Nr.  Ertrags- und Aufwandsarten           Ergebnis 2022   Ansatz 2023   Ansatz 2024
 11   Personalaufwendungen                     10.000,00        11.000        12.000
      davon 40120000 Entgelte                   7.000,00         7.600         8.300
      40220000 Versorgungskasse                 1.000,00         1.100         1.200
      40320000 Sozialversicherung               2.000,00         2.300         2.500
 13   Aufwendungen für Sach- und Dienstl.       5.000,00         6.000         7.000
 17   Ordentliche Aufwendungen                 15.000,00        17.000        19.000`)
	hasValues(t, c,
		"ergebnis - 40120000 2024 budget 8300.00 verified",
		"ergebnis - 40220000 2024 budget 1200.00 verified",
		"ergebnis - 40320000 2024 budget 2500.00 verified")
	if line := c.Reading.Tables[0].Rows[0]; len(line.Terms) != 3 {
		t.Errorf("%s adds up %v", line.Label, line.Terms)
	}
	hasNoFindings(t, c)
}
