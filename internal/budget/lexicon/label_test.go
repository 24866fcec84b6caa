package lexicon

import (
	"testing"

	"beleg/internal/budget"
)

func TestAbbreviatedLabels(t *testing.T) {
	for _, c := range []struct {
		label     string
		statement budget.Statement
		want      Definition
	}{
		{"Anteil. veranschl. ordentliches Ergebnis", budget.Ergebnis, OrdentlichesErgebnis},
		{"Veranschl. kalkulatorisches Ergebnis", budget.Ergebnis, internesErgebnis},
		{"Summe der Einz. für Invest.-tätigkeit", budget.Finanz, InvestiveEinzahlungen},
		{"Ergebnis vor ILV", budget.Ergebnis, Jahresergebnis},
		{"Ergebnis nach ILV", budget.Ergebnis, ErgebnisNachInternen},
	} {
		if got := ReadLabel(c.label).In(c.statement); got.Concept != c.want.Concept || got.Direction != c.want.Direction {
			t.Errorf("%q is %s (%s), want %s (%s)", c.label, got.Concept, got.Direction, c.want.Concept, c.want.Direction)
		}
	}
}
