package readback

import "testing"

func TestAMeasuresNameMayHoldANumberIfItsCodeIsInBrackets(t *testing.T) {
	c := readText(t, "#Produkt 12601 Brandschutz\n#Teilergebnisplan 2024"+smallPlan+`

#Investitionen
 Ein- und Auszahlungsarten                     Ergebnis 2022   Ansatz 2023   Ansatz 2024
#Löschfahrzeug HLF 20 [12601-001]
 26 - Auszahlungen für bewegliches Vermögen         1.000,00         2.000         3.300
 30 = Auszahlungen aus Investitionstätigkeit        1.000,00         2.000         3.300`)
	hasValues(t, c, "investition 12601/12601-001 26 2024 budget 3300.00 verified")
}
