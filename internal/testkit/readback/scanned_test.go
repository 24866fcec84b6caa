package readback

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/read"
	"beleg/internal/paper/page"
)

// readScan reads a text as if OCR had, with two readings agreeing on the words that confirmed accepts.
func readScan(t *testing.T, text string, confirmed func(word string, nth int) bool) budget.Checked {
	t.Helper()
	pages, seen := typeset("#Ergebnisplan 2024"+text), map[string]int{}
	pages[0].Kind = page.Table
	for i := range pages[0].Words {
		w := &pages[0].Words[i]
		seen[w.Text]++
		w.Source, w.Confirmed = page.FromOCR, confirmed(w.Text, seen[w.Text])
	}
	return readPages(t, pages, read.Options{})
}

func never(string, int) bool  { return false }
func always(string, int) bool { return true }

func TestRoundingHidesNoScannedDigit(t *testing.T) {
	c := readScan(t, strings.Replace(smallPlan, "12.000", "12.001", 1), always)
	hasValues(t, c, "ergebnis - 11 2024 budget 12001.00 unchecked", "ergebnis - 17 2024 budget 19000.00 unchecked", "ergebnis - 11 2023 budget 11000.00 verified")
	hasNoFindings(t, c)
}

func TestAScannedRepeatNeedsBothPrintsConfirmed(t *testing.T) {
	plan := strings.NewReplacer(" 7.000", "     0", "19.000", "12.000").Replace(smallPlan)
	for status, confirmed := range map[string]func(string, int) bool{
		"unchecked": func(_ string, nth int) bool { return nth == 1 },
		"verified":  always,
	} {
		hasValues(t, readScan(t, plan, confirmed), "ergebnis - 11 2024 budget 12000.00 "+status, "ergebnis - 17 2024 budget 12000.00 "+status)
	}
	c := readScan(t, plan, never)
	var again []string
	for _, cell := range check.Unconfirmed(c) {
		again = append(again, c.Reading.Cells[cell].Printed)
	}
	if open := check.OpenOf(c); !slices.Equal(again, []string{"12.000", "12.000"}) || !slices.Equal(open.Look, []int{1}) || open.Model != nil {
		t.Errorf("to be read again: %q; open: %+v", again, open)
	}
}

func TestAMinusLostInEveryPrintIsNotVerified(t *testing.T) {
	c := readScan(t, `
 Nr.  Ertrags- und Aufwandsarten             Ansatz 2023   Ansatz 2024
 01   Steuern und ähnliche Abgaben                 4.000         5.000
 10   Ordentliche Erträge                          4.000         5.000
 11   Personalaufwendungen                        11.000        13.000
 17   Ordentliche Aufwendungen                    11.000        13.000
 18   Ordentliches Ergebnis                       -7.000         8.000
 22   Ergebnis der lfd. Verwaltungstätigkeit      -7.000         8.000
 26   Jahresergebnis                              -7.000         8.000
`, always)
	for _, value := range briefs(c) {
		if strings.HasSuffix(value, " 8000.00 verified") {
			t.Error(value)
		}
	}
	hasValues(t, c, "ergebnis - 26 2023 budget -7000.00 verified", "ergebnis - 26 2024 budget 8000.00 unchecked")
}

func TestATextLayerGoesToOCROnlyIfItsTablesFail(t *testing.T) {
	for total, want := range map[string][]int{"19.000": nil, "18.000": {1}} {
		pages := typeset("#Ergebnisplan 2024" + strings.Replace(smallPlan, "19.000", total, 1))
		if got := check.OpenOf(readPages(t, pages, read.Options{})).OCR; got != nil {
			t.Errorf("a text page with the total %s goes to OCR", total)
		}
		for i := range pages[0].Words {
			pages[0].Words[i].Invisible = true
		}
		if got := check.OpenOf(readPages(t, pages, read.Options{})).OCR; !slices.Equal(got, want) {
			t.Errorf("with the total %s the pages %v go to OCR, want %v", total, got, want)
		}
	}
}

func TestAPastedPictureIsNotLostInSilence(t *testing.T) {
	pages := typeset(" Anlage 3\n~~~\n" + strings.Repeat(" Die Übersicht unten zeigt den Stand der Schulden.\n", 5) + "~~~#Ergebnisplan 2024" + smallPlan)
	for i := range pages {
		pages[i].ImageShare = 30
	}
	want := []budget.Unread{{Page: 1, Kind: budget.Scanned}, {Page: 2, Kind: budget.Pictured}}
	if got := readPages(t, pages, read.Options{}).Reading.Unread; !slices.Equal(got, want) {
		t.Errorf("unread: %v", got)
	}
}
