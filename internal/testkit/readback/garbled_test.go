package readback

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/read"
)

func TestACharacterThatAFontGetsWrongIsNoMisprint(t *testing.T) {
	pages := typeset("#Ergebnisplan 2024" + smallPlan)
	whole := readPages(t, pages, read.Options{})
	for name, garble := range map[string]func(string) string{
		"one digit":      func(amount string) string { return "\ufffd" + amount[1:] },
		"a sign":         func(amount string) string { return "\ufffd" + amount },
		"a private sign": func(amount string) string { return "\uf02d" + amount },
		"a whole amount": func(string) string { return "\ufffd" },
	} {
		garbled := slices.Clone(pages)
		garbled[0].Words = slices.Clone(pages[0].Words)
		for i := range garbled[0].Words {
			if w := &garbled[0].Words[i]; w.Box == whole.Reading.Cells[0].Box {
				w.Text = garble(w.Text)
			}
		}
		c := readPages(t, garbled, read.Options{})
		if len(c.Proof.Findings) > 0 || slices.Contains(c.Proof.Statuses, budget.Mismatch) {
			t.Errorf("%s: the document is blamed: %+v", name, c.Proof.Findings)
		}
		if !slices.Equal(check.OpenOf(c).OCR, []int{1}) || !c.Reading.PartlyRead() && strings.ContainsAny(garble("12"), "12") {
			t.Errorf("%s: OCR of %v, partly read: %t", name, check.OpenOf(c).OCR, c.Reading.PartlyRead())
		}
	}
}

func TestATotalThatLostItsMinusDoesNotVerifyTheNext(t *testing.T) {
	c := readText(t, `#Ergebnisplan 2024
 Nr.  Ertrags- und Aufwandsarten             Ansatz 2022   Ansatz 2023   Ansatz 2024
 10   Ordentliche Erträge                         50.000        51.000        12.000
 17   Ordentliche Aufwendungen                    15.000        17.000        19.000
 18   Ordentliches Ergebnis                       35.000        34.000         7.000
 19   Finanzerträge                                  900           800           300
 20   Zinsen und sonstige Finanzaufwendungen         400           500           500
 21   Finanzergebnis                                 500           300           200
 26   Jahresergebnis                              35.500        34.300         7.200
`)
	hasValues(t, c, "ergebnis - 26 2023 budget 34300.00 verified", "ergebnis - 26 2024 budget 7200.00 unchecked")
}
