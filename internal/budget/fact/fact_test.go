package fact_test

import (
	"testing"

	"beleg/internal/budget/fact"
	"beleg/internal/budget/section"
)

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
