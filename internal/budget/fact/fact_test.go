package fact_test

import (
	"fmt"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/section"
)

func TestKeyFigures(t *testing.T) {
	plan := budget.Identity{Years: budget.Years{First: 2026, Last: 2026}}
	double := budget.Identity{Years: budget.Years{First: 2026, Last: 2027}}
	nachtrag := budget.Identity{Years: plan.Years, Edition: budget.Edition{Kind: budget.Nachtrag}}
	for _, c := range []struct {
		identity   budget.Identity
		text, want string
	}{
		{plan, "§ 2\nDer Gesamtbetrag der Kredite für Investitionen wird auf\n1.552.000,00 € festgesetzt; davon 5.000 EUR für Umschuldung.\n" +
			"§ 4\nKassenkredite werden nicht beansprucht.", "kreditermaechtigung 2026=1552000.00 liquiditaetskredite 2026=0.00"},
		{plan, "1.1 für Betriebe (Grundsteuer A) 425 v.H.\n1.2 für Grundstücke (Grundsteuer B) 512,5 %\n2. Gewerbesteuer auf 410 v.\nH.",
			"hebesatz_grundsteuer_a 2026=425.00 hebesatz_grundsteuer_b 2026=512.50 hebesatz_gewerbesteuer 2026=410.00"},
		{double, "Kredite für Investitionen: 2026 auf 100.000 EUR und 2027 auf 200.000 EUR.", "kreditermaechtigung 2026=100000.00 2027=200000.00"},
		{double, "Kredite für Investitionen werden für 2027 auf 200.000 EUR festgesetzt.", "kreditermaechtigung 2027=200000.00"},
		{nachtrag, "Die Kreditermächtigung wird in Höhe von 900.000 Euro um 100.000 Euro vermindert und damit auf\n800.000 Euro neu festgesetzt.",
			"kreditermaechtigung 2026=800000.00"},
		{plan, "Der Höchstbetrag der Liquiditätskredite wird auf 1,5 Mio. EUR festgesetzt.", "liquiditaetskredite"},
		{plan, "Der Höchstbetrag der Liquiditätskredite wird auf 1 500 000 EUR festgesetzt.", "liquiditaetskredite"},
		{plan, "Kredite für Investitionen: 100.000 EUR und 200.000 EUR.", "kreditermaechtigung"},
		{plan, "für Betriebe 300 v. H.\n(Grundsteuer A)\nfür Grundstücke 450 v. H.\n(Grundsteuer B)", "hebesatz_grundsteuer_a hebesatz_grundsteuer_b"},
		{plan, "Im Wirtschaftsplan werden Kredite für Investitionen auf 100.000 EUR festgesetzt.", ""},
	} {
		var got []string
		for _, f := range fact.KeyFigures(c.identity, []section.Section{{Kind: section.Satzung, Text: c.text}}) {
			got = append(got, string(f.Kind))
			for _, figure := range f.Figures {
				got = append(got, fmt.Sprintf("%d=%s", figure.Year, figure.Value))
			}
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestAProposalNeedsItsQuotation(t *testing.T) {
	const first = "Vorbericht\n"
	s := &section.Section{
		Text:   first + "Das Gerätehaus kostet 150.000 Euro und\nwird 2027 fertig sein.",
		Places: []section.Place{{Page: 4}, {Page: 5, Offset: len(first)}},
	}
	for p, want := range map[fact.Proposal]bool{
		{Statement: "Fertig 2027", Quote: "Euro und wird 2027 fertig"}:              true,
		{Statement: "Fertig 2028", Quote: "Euro und wird 2027 fertig"}:              false,
		{Statement: "Fertig 2027", Quote: "Euro und ist 2027 fertig"}:               false,
		{Statement: "Es kostet 50.000", Quote: "50.000 Euro und wird"}:              false,
		{Statement: "Es wird abgerissen", Quote: "Das"}:                             false,
		{Statement: "Es kostet 150.000", Quote: "Gerätehaus kostet 150.000 Euro\n"}: true,
	} {
		if f, ok := fact.Accept(s, p); ok != want || ok && f.Places[0].Page != 5 {
			t.Errorf("%+v gives %+v, %v", p, f, ok)
		}
	}
}
