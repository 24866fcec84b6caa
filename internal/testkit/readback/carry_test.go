package readback

import (
	"testing"

	"beleg/internal/budget"
)

func TestACarryInCapitalsIsNoLine(t *testing.T) {
	const head = "#Nr.  Ertrags- und Aufwandsarten            Ansatz      Ansatz\n#                                             2023        2024\n"
	c := readText(t, "#Gemeinde Musterau\n#Haushaltsplan 2024\n~~~#Gesamtergebnisplan\n"+head+` 1    Steuern und ähnliche Abgaben          10.000      11.000
 2    Zuwendungen und allgemeine Umlagen     2.000       3.000
      ÜBERTRAG                              12.000      14.000
~~~`+head+`      ÜBERTRAG                              12.000      14.000
 5    Privatrechtliche Leistungsentgelte     1.500       1.600
#10   Ordentliche Erträge                   13.500      15.600
`)
	verified := 0
	for i := range c.Reading.Cells {
		if v := c.Value(i); v.Label == "ÜBERTRAG" && v.Statement == budget.Ergebnis {
			t.Errorf("the carry is a value of the plan: %+v", v)
		} else if v.Status == budget.Verified {
			verified++
		}
	}
	if verified != 8 {
		t.Errorf("%d values are verified", verified)
	}
}
