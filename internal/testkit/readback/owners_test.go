package readback

import (
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
)

// otherPlan is smallPlan with other amounts.
var otherPlan = strings.NewReplacer("12.000", "22.000", "19.000", "29.000", "11.000", "21.000", "17.000", "27.000").Replace(smallPlan)

func TestAnAmtPrintsSeveralMunicipalities(t *testing.T) {
	c := readText(t, "#Haushaltsplan 2024\n#Gemeinde Musterau\n~~~\n#Ergebnisplan"+smallPlan+
		"~~~\n#Haushaltsplan 2024\n#Gemeinde Beispielfeld\n~~~\n#Ergebnisplan"+otherPlan)
	for printed, want := range map[string]string{"19.000": "Gemeinde Musterau", "29.000": "Gemeinde Beispielfeld"} {
		v := valueOf(t, c, printed)
		if body := c.Reading.Parts[v.Part].Body; body != want || v.Status != budget.Verified || v.Scope != budget.Core {
			t.Errorf("%s belongs to %q, %s, %s; want %q", printed, body, v.Scope, v.Status, want)
		}
	}
}

func TestAnEnterprisesPlanIsNeverTheTowns(t *testing.T) {
	const town = "#Stadt Musterhausen\n#Haushaltsplan 2024\n~~~\n#Ergebnisplan" + smallPlan + "~~~\n#Finanzplan" + `
 Nr.  Ein- und Auszahlungsarten               Ergebnis 2022   Ansatz 2023   Ansatz 2024
 10   Personalauszahlungen                         9.000,00         9.100         9.200
 16   Auszahlungen aus lfd. Verwaltungstätigkeit   9.000,00         9.100         9.200
~~~
`
	for name, test := range map[string]struct {
		opening string
		scope   budget.Scope
		status  budget.Status
	}{
		"a cover":      {"#Wirtschaftsplan 2024\n#Eigenbetrieb Abwasser\n~~~\n", budget.Eigenbetrieb, budget.Verified},
		"running head": {" Eigenbetrieb Abwasser\n", budget.Eigenbetrieb, budget.Verified},
		"a company":    {"#Wirtschaftsplan der Bäder GmbH\n", budget.Beteiligung, budget.Verified},
		"a Verband":    {"#Haushaltsplan 2024\n#des Schulverbandes Musterau\n~~~\n", budget.Beteiligung, budget.Verified},
		"no word":      {"", budget.Core, budget.Unchecked},
	} {
		t.Run(name, func(t *testing.T) {
			c := readText(t, town+test.opening+"#Ergebnisplan"+otherPlan)
			if v := valueOf(t, c, "29.000"); v.Scope != test.scope || v.Status != test.status {
				t.Errorf("the annex is %s and %s, want %s and %s", v.Scope, v.Status, test.scope, test.status)
			}
			if v := valueOf(t, c, "19.000"); v.Scope != budget.Core || v.Status != budget.Verified {
				t.Errorf("the town's plan is %s and %s", v.Scope, v.Status)
			}
		})
	}
}

func TestAProductNamedAfterAnEigenbetriebStaysTheTowns(t *testing.T) {
	c := readText(t, "#Ergebnisplan 2024"+otherPlan+"~~~\n#Produkt 53801 Eigenbetrieb Abwasser\n#Teilergebnisplan"+smallPlan)
	if v := valueOf(t, c, "19.000"); v.Scope != budget.Core || v.Unit != "53801" {
		t.Errorf("read as %s, unit %q", v.Scope, v.Unit)
	}
}

func TestTheVorberichtsCopyIsNoPlan(t *testing.T) {
	const prose = " Die Ansätze wurden auf der Grundlage der letzten Steuerschätzung und der Orientierungsdaten des Landes ermittelt.\n"
	c := readText(t, "#Vorbericht zum Haushaltsplan 2024\n"+prose+prose+"#2.1 Ergebnisplan"+smallPlan+"~~~\n#Ergebnisplan"+smallPlan)
	hasValues(t, c, "other - 17 2024 budget 19000.00 verified", "ergebnis - 17 2024 budget 19000.00 verified")
	if v := valueOf(t, c, "19.000"); v.Page != 1 || v.Statement != budget.Other {
		t.Errorf("page %d is %s", v.Page, v.Statement)
	}
}

func TestATableWhoseHeadingWasMissedIsNotVerified(t *testing.T) {
	for name, second := range map[string]string{"other amounts": otherPlan, "the same amounts": smallPlan} {
		t.Run(name, func(t *testing.T) {
			c := readText(t, "#Produkt 11101 Rat\n#Teilergebnisplan 2024"+smallPlan+"~~~\n Aufgabe Bauhof\n#Teilergebnisplan 2024"+second)
			for i := range c.Reading.Cells {
				if v := c.Value(i); (v.Status == budget.Verified) != (v.Page == 1) {
					t.Fatalf("page %d: %s", v.Page, brief(v))
				}
			}
			if len(c.Proof.Notes) != 1 || c.Proof.Notes[0].Kind != budget.Unestablished {
				t.Errorf("notes: %v", c.Proof.Notes)
			}
		})
	}
}

func TestATeilplanWithoutAUnitIsNotTheGesamtplan(t *testing.T) {
	hasValues(t, readText(t, "#Teilergebnisplan 2024"+smallPlan), "ergebnis - 17 2024 budget 19000.00 unchecked")
}

func TestEditions(t *testing.T) {
	for cover, want := range map[string]string{
		"Haushaltsplan 2024":                  "plan",
		"Haushaltsplan 2024\n#Entwurf":        "plan:draft",
		"Zweiter Nachtragshaushaltsplan 2024": "nachtrag-2",
		"3. Nachtrag zum Haushaltsplan 2024":  "nachtrag-3",
		"Änderungsliste zum Haushalt 2024":    "aenderungsliste",
	} {
		c := readText(t, "#Große Kreisstadt Neuburg an der Aue\n#"+cover+"\n~~~\n#Ergebnisplan"+smallPlan)
		id := c.Reading.Identity
		if id.Edition.String() != want || id.Body != "Kreisstadt Neuburg an der Aue" || id.Years.String() != "2024" {
			t.Errorf("%q: %s, %s, %s; want %s", cover, id.Body, id.Years, id.Edition, want)
		}
		if c.Reading.HasPlan() == (want == "aenderungsliste") {
			t.Errorf("%q: has a plan: %t", cover, c.Reading.HasPlan())
		}
	}
	c := readPages(t, typeset("#Haushaltsplan 2024\n#Entwurf\n~~~\n#Ergebnisplan"+smallPlan), read.Options{Edition: "adopted"})
	if got := c.Reading.Identity.Edition.String(); got != "plan:adopted" {
		t.Errorf("overridden to %s", got)
	}
}

func TestSeveralUnitsUnderOneHeader(t *testing.T) {
	c := readText(t, `
 Gemeinde Musterau     Haushaltsplan 2024

#Teilergebnispläne
 Nr.  Bezeichnung                          Ergebnis 2022   Ansatz 2023   Ansatz 2024
#Produkt 11101 Rat
 11   Personalaufwendungen                     10.000,00        11.000        12.000
 17   Ordentliche Aufwendungen                 10.000,00        11.000        12.000
#Produkt 11102 Bauhof
 11   Personalaufwendungen                     20.000,00        21.000        22.000
 17   Ordentliche Aufwendungen                 20.000,00        21.000        22.000
#Summe Produktgruppe 111
 11   Personalaufwendungen                     30.000,00        32.000        34.000
 17   Ordentliche Aufwendungen                 30.000,00        32.000        34.000
`)
	hasValues(t, c, "ergebnis 11101 11 2024 budget 12000.00 verified", "ergebnis 11102 11 2024 budget 22000.00 verified")
	if v := valueOf(t, c, "34.000"); v.Status == budget.Verified && v.Unit != "111" {
		t.Errorf("the group's sum is verified as unit %q", v.Unit)
	}
}

func TestABodyInTheGenitive(t *testing.T) {
	c := readText(t, "#Haushaltsplan 2024\n#des Landkreises Musterland\n~~~\n#Ergebnishaushalt"+smallPlan)
	if got := c.Reading.Identity.Body; got != "Landkreis Musterland" {
		t.Errorf("the body is %q", got)
	}
}
