package readback

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/paper/page"
)

const twoProducts = `#Ergebnisplan 2024
 Nr.  Ertrags- und Aufwandsarten           Ergebnis 2022   Ansatz 2023   Ansatz 2024
 11   Personalaufwendungen                     20.000,00        32.000        34.000
 13   Aufwendungen für Sach- und Dienstl.      10.000,00        12.000        14.000
 17   Ordentliche Aufwendungen                 30.000,00        44.000        48.000
~~~
#Produkt 11101 Rat
#Teilergebnisplan`

func withProducts(first string) string {
	return twoProducts + first + "~~~\n#Produkt 11102 Bauhof\n#Teilergebnisplan" + otherPlan
}

func TestCrossingSumsSingleOutACell(t *testing.T) {
	c := readText(t, withProducts(strings.Replace(smallPlan, "12.000", "12.700", 1)))
	if len(c.Proof.Findings) != 1 {
		t.Fatalf("findings: %v", c.Proof.Findings)
	}
	f := c.Proof.Findings[0]
	if !f.Pinned || f.Page != 2 || f.Row != "11 Personalaufwendungen" || f.Column != "budget 2024" ||
		f.Printed != 12_700_00 || f.Computed != 12_000_00 || f.Difference != 700_00 || f.Signature != "table/ergebnis/personalaufwendungen/budget/digit" {
		t.Errorf("%+v", f)
	}
	for i := range c.Reading.Cells {
		if v := c.Value(i); (v.Status == budget.Mismatch) != (v.Printed == "12.700") || v.Status == budget.Unchecked {
			t.Errorf("%s", brief(v))
		}
	}
}

func TestToleranceFollowsThePrintedPrecision(t *testing.T) {
	for _, test := range []struct {
		right, printed string
		want           budget.Status
	}{
		{"19.000", "19.001", budget.Verified}, // two terms and their total, each off by up to 50 cents
		{"19.000", "19.002", budget.Mismatch},
		{"15.000,00", "15.000,01", budget.Mismatch},
	} {
		c := readText(t, "#Ergebnisplan 2024"+strings.Replace(smallPlan, test.right, test.printed, 1))
		if got := valueOf(t, c, test.printed).Status; got != test.want {
			t.Errorf("%s for %s is %s, want %s", test.printed, test.right, got, test.want)
		}
	}
}

func TestAnExcerptGetsOneNoteAndNoMismatch(t *testing.T) {
	c := readText(t, twoProducts+smallPlan)
	hasNoFindings(t, c)
	if len(c.Proof.Notes) != 1 || c.Proof.Notes[0].Kind != budget.Incomplete {
		t.Errorf("notes: %v", c.Proof.Notes)
	}
	if whole, part := valueOf(t, c, "34.000"), valueOf(t, c, "7.000"); !whole.Leaf || part.Leaf || whole.Status != budget.Verified {
		t.Errorf("the leaves must be the Gesamtplan's, which alone add up: %t and %t", whole.Leaf, part.Leaf)
	}
}

func TestOneMisreadingInEveryTableDoesNotClearItself(t *testing.T) {
	wrong := strings.NewReplacer("  7.000", " -7.000")
	c := readText(t, "#Ergebnisplan 2024"+wrong.Replace(smallPlan)+"~~~\n#Produkt 11101 Rat\n#Teilergebnisplan"+wrong.Replace(smallPlan))
	hasValues(t, c, "ergebnis - 13 2024 budget -7000.00 mismatch", "ergebnis 11101 13 2024 budget -7000.00 mismatch")
}

func satzung(total string) string {
	return "#Haushaltssatzung der Stadt Musterhausen für das Haushaltsjahr 2024\n im Ergebnisplan mit\n dem Gesamtbetrag der Aufwendungen auf      " + total + " EUR\n~~~\n"
}

func TestTheSatzungIsSetAgainstTheGesamtplan(t *testing.T) {
	hasValues(t, readText(t, satzung("19.000")+"#Ergebnisplan"+smallPlan), "other - - 2024 budget 19000.00 verified")

	c := readText(t, satzung("19.500")+"#Ergebnisplan"+smallPlan)
	if len(c.Proof.Findings) != 1 || c.Proof.Findings[0].Kind != budget.SatzungSum || c.Proof.Findings[0].Difference != 500_00 {
		t.Errorf("findings: %v", c.Proof.Findings)
	}

	// The table does not say that it is in thousands, and its own sums cannot tell.
	hasValues(t, readText(t, satzung("19.000.000")+"#Ergebnisplan"+smallPlan), "ergebnis - 11 2024 budget 12000.00 unchecked")
}

func TestATotalThatMayLeaveALineOutDoesNotProveItsZero(t *testing.T) {
	c := readText(t, satzung("20.000")+`#Ergebnisplan
 Nr.  Ertrags- und Aufwandsarten           Ergebnis 2022   Ansatz 2023   Ansatz 2024
 11   Personalaufwendungen                     10.000,00        11.000        12.000
 13   Aufwendungen für Sach- und Dienstl.       5.000,00         6.000         7.000
 14   Zinsen und ähnliche Aufwendungen          1.000,00         1.000             0
 17   Ordentliche Aufwendungen                 16.000,00        18.000        20.000
`)
	hasValues(t, c, "ergebnis - 14 2024 budget 0.00 mismatch", "ergebnis - 17 2024 budget 20000.00 verified")
}

func TestAWordThatHoldsTsdIsNoScale(t *testing.T) {
	c := readText(t, "#Produkt 41401 Maßnahmen\n in den Gesundheitsdiensten\n#Teilergebnisplan 2024"+smallPlan)
	hasValues(t, c, "ergebnis 41401 17 2024 budget 19000.00 verified")
	hasValues(t, readText(t, "#Ergebnisplan 2024\n Angaben in Tsd. EUR"+smallPlan), "ergebnis - 17 2024 budget 19000000.00 verified")
}

func TestTwoColumnsOfOneYearAreNotVerified(t *testing.T) {
	c := readText(t, "#Ergebnisplan 2024"+strings.Replace(smallPlan, "Ansatz 2023", "Ansatz 2024", 1))
	hasValues(t, c, "ergebnis - 17 2024 budget 17000.00 unchecked", "ergebnis - 17 2022 actual 15000.00 verified")
}

func TestAnOCRLayerGetsNoRoundingTolerance(t *testing.T) {
	pages := typeset("#Ergebnisplan 2024" + strings.Replace(smallPlan, "19.000", "19.001", 1))
	for i := range pages[0].Words {
		pages[0].Words[i].Invisible = true
	}
	c := readPages(t, pages, read.Options{})
	hasValues(t, c, "ergebnis - 17 2024 budget 19001.00 mismatch")
	if want := []budget.Unread{{Page: 1, Kind: budget.ScannedWithText}}; !slices.Equal(c.Reading.Unread, want) {
		t.Errorf("unread: %v", c.Reading.Unread)
	}
}

func TestWhatIsNotReadIsAccountedFor(t *testing.T) {
	pages := typeset("#Ergebnisplan 2024" + strings.Replace(smallPlan, "12.000", "1\ufffd.000", 1) +
		"~~~\n Für den Umbau des Rathauses sind 250.000 EUR und für die Schule 1.200.000 EUR vorgesehen.\n~~~~~~")
	pages[2].ImageShare, pages[3] = 100, page.Page{Number: 4, Fault: "the content is corrupt"}
	c := readPages(t, pages, read.Options{})
	want := []budget.Unread{
		{Page: 1, Kind: budget.Garbled, GarbledNumbers: 1}, // The amounts of page 2 stand in prose, and are no loss.
		{Page: 3, Kind: budget.Scanned}, {Page: 4, Kind: budget.Damaged, Detail: "the content is corrupt"},
	}
	if !slices.Equal(c.Reading.Unread, want) {
		t.Errorf("unread: %v", c.Reading.Unread)
	}
	hasValues(t, c, "ergebnis - 17 2024 budget 19000.00 unchecked")
}

func TestAZeroIsNotClearedByRowsThatAreNotPrinted(t *testing.T) {
	const rows = " 11   Personalaufwendungen "
	whole := strings.Replace(twoProducts, rows, " 12   Versorgungsaufwendungen                       0,00             0             0\n"+rows, 1)
	whole = strings.NewReplacer(" 12   V", " 10   V", "48.000", "53.000").Replace(whole)
	for name, text := range map[string]string{
		"an excerpt": whole + smallPlan,
		"all units":  whole + smallPlan + "~~~\n#Produkt 11102 Bauhof\n#Teilergebnisplan" + otherPlan,
	} {
		t.Run(name, func(t *testing.T) { hasValues(t, readText(t, text), "ergebnis - 10 2024 budget 0.00 mismatch") })
	}
}

func TestADashApartIsNoMinusWhereOthersAreAttached(t *testing.T) {
	c := readText(t, `#Ergebnisplan 2024
 Nr.  Ertrags- und Aufwandsarten           Ergebnis 2022   Ansatz 2023   Ansatz 2024
 11   Personalaufwendungen                     10.000,00        11.000     -  12.000
 17   Ordentliche Aufwendungen                 10.000,00        11.000     -  12.000
 18   Ordentliches Ergebnis                   -10.000,00       -11.000       -12.000`)
	hasValues(t, c, "ergebnis - 11 2024 budget 12000.00 verified")
}

func TestPlannedCashIsAnEstimateOfTheYearBefore(t *testing.T) {
	const plan = `#Finanzplan 2024
 Nr.  Ein- und Auszahlungsarten                 Ergebnis 2022   Ansatz 2023   Ansatz 2024
 36   Änderung des Bestandes an Finanzmitteln        1.000,00         2.000         3.000
 37   Anfangsbestand an Finanzmitteln               90.000,00        10.000        12.000
 38   Liquide Mittel                                91.000,00        12.000        15.000`
	hasNoFindings(t, readText(t, plan))
	for name, changes := range map[string][]string{
		"another sign":  {" 90.000,00", "-90.000,00", " 91.000,00", "-89.000,00"},
		"between plans": {"10.000        12.000", "10.000        12.500", "15.000", "15.500"},
	} {
		c := readText(t, strings.NewReplacer(changes...).Replace(plan))
		if len(c.Proof.Findings) != 1 || c.Proof.Findings[0].Kind != budget.CashSum {
			t.Errorf("%s: %v", name, c.Proof.Findings)
		}
	}
}
