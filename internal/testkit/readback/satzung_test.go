package readback

import (
	"strings"
	"testing"
)

func TestALimitInTheSatzungIsNoTotal(t *testing.T) {
	c := readText(t, `#Haushaltssatzung der Gemeinde Musterau für das Haushaltsjahr 2024
 im Verwaltungshaushalt
 in den Einnahmen auf      900.000 EUR
 Der Zustimmung des Rates bedürfen
 über- und außerplanmäßige Ausgaben ab      25.000 EUR`)
	if got := strings.Join(briefs(c), "; "); got != "other - - 2024 budget 900000.00 unchecked" {
		t.Errorf("the values are %s", got)
	}
}
