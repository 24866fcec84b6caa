package keyfigure

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

var plan = edition.Source{Years: budget.Years{First: 2026, Last: 2026}, Edition: budget.Edition{Kind: budget.Plan}, Document: "plan"}

// gesamtplan makes a verified line of 2026's plan.
func gesamtplan(statement budget.Statement, concept budget.Concept, euros amount.Cents) compare.Printed {
	return compare.Printed{Source: plan, RowKey: "|" + string(concept) + "|", Value: budget.Value{
		Statement: statement, Concept: concept, Scope: budget.Core, Year: 2026, Phase: budget.Budget, Amount: euros * amount.Euro, Status: budget.Verified, Page: 3,
	}}
}

func with(v compare.Printed, change func(*compare.Printed)) compare.Printed {
	change(&v)
	return v
}

func account(number string, euros amount.Cents) compare.Printed {
	return with(gesamtplan(budget.Verwaltung, "", euros), func(v *compare.Printed) {
		v.Unit, v.Account, v.Leaf, v.Direction, v.RowKey = "9000", number, true, lexicon.Hauptgruppe(number).Direction, "9000|"+number+"|"
	})
}

func show(y Year, keys ...Key) string {
	var texts []string
	for _, key := range keys {
		if f := y.Figures[key]; f == nil {
			texts = append(texts, "missing")
		} else {
			texts = append(texts, strings.TrimSuffix(fmt.Sprint(f.Value, " ", f.Status), " verified"))
		}
	}
	return strings.Join(texts, ", ")
}

func TestFiguresComeFromTheGesamtplan(t *testing.T) {
	income, spending := gesamtplan(budget.Ergebnis, "ordentliche_ertraege", 900), gesamtplan(budget.Ergebnis, "ordentliche_aufwendungen", 1200)
	levy := with(gesamtplan(budget.Ergebnis, "transferaufwendungen", 70), func(v *compare.Printed) {
		v.Label, v.Direction, v.RowKey, v.Status = "darunter: Kreisumlage", budget.Out, "|transferaufwendungen:kreisumlage|", budget.Unchecked
	})
	y := Compute(Input{Populations: []compare.Population{{Residents: 7, Date: "2024-12-31"}}, Values: []compare.Printed{
		income, income, spending, with(spending, func(v *compare.Printed) { v.Amount++ }), gesamtplan(budget.Finanz, "steuern", 5),
		gesamtplan(budget.Ergebnis, "steuern", 300), gesamtplan(budget.Ergebnis, "transferaufwendungen", 100), gesamtplan(budget.Ergebnis, "steuern_und_umlagen", 20),
		levy, with(levy, func(v *compare.Printed) { v.Unit = "16" }),
	}})[0]
	got := show(y, Income, Spending, Result, Taxes, Transfers, Kreisumlage, Debt, "steuerquote", coverage)
	if want := "900.00, 1200.00 mismatch, missing, 300.00, 120.00, 70.00 unchecked, missing, 33.33, 75.00 mismatch"; got != want || *y.Figures[Income].PerResident != 128_57 {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestKameralCounterpartsNeedAllAccounts(t *testing.T) {
	totals := []compare.Printed{gesamtplan(budget.Verwaltung, "einnahmen", 100), gesamtplan(budget.Verwaltung, "ausgaben", 100)}
	for want, accounts := range map[string][]compare.Printed{
		"90.00, 40.00, 35.00, 15.00":         {account("0030", 90), account("2800", 10), account("4140", 40), account("8321", 35), account("8600", 25)},
		"missing, missing, missing, missing": {account("0030", 90), account("4140", 40), account("8321", 35)},
		"100.00, 40.00, missing, missing":    {account("0030", 100), account("4140", 40), account("8", 60)},
	} {
		y := Compute(Input{Values: slices.Concat(totals, accounts)})[0]
		if got := show(y, Taxes, StaffCosts, Kreisumlage, Result); got != want || !y.Kameral || y.Figures[coverage] != nil {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAYearStandsAsItsJahresabschlussHasIt(t *testing.T) {
	planned := gesamtplan(budget.Ergebnis, "jahresergebnis", 10)
	for kind, want := range map[budget.EditionKind]string{budget.Jahresabschluss: "actual 12.00, 60.00", budget.Plan: "budget 10.00, 55.00"} {
		later := edition.Source{Years: plan.Years, Edition: budget.Edition{Kind: kind}, Document: "later"}
		if kind == budget.Plan {
			later.Years = budget.Years{First: 2028, Last: 2028}
		}
		nachtrag := plan
		nachtrag.Edition = budget.Edition{Kind: budget.Nachtrag, Number: 1}
		debt := func(source edition.Source, year int, phase budget.Phase, euros amount.Cents) Stated {
			return Stated{fact.Figure{Year: year, Phase: phase, Value: euros * amount.Euro, Status: budget.Verified}, source, fact.Schulden, budget.Core}
		}
		years := Compute(Input{
			Values: []compare.Printed{planned, with(planned, func(v *compare.Printed) { v.Source, v.Phase, v.Amount = later, budget.Actual, 12*amount.Euro })},
			Stated: []Stated{
				debt(plan, 2026, budget.Budget, 50), debt(nachtrag, 2026, budget.Previous, 50), debt(nachtrag, 2026, budget.Budget, 55),
				debt(later, 2026, budget.Actual, 60), debt(plan, 2024, budget.Actual, 40),
			},
		})
		if got := string(years[1].Phase) + " " + show(years[1], Result, Debt); len(years) != 3 || got != want || years[2].Main || show(years[0], Result, Debt) != "missing, 40.00" {
			t.Errorf("beside a %s: got %s of %+v", kind, got, years)
		}
	}
}

func TestAMeasureCostsItsPrintedTotalOrItsYears(t *testing.T) {
	paid := func(year int, phase budget.Phase, euros amount.Cents) fact.Figure {
		return fact.Figure{Year: year, Phase: phase, Direction: budget.Out, Value: euros * amount.Euro, Status: budget.Verified}
	}
	f := fact.Fact{Figures: []fact.Figure{
		paid(2025, budget.Budget, 9), paid(2025, budget.Actual, 5), paid(2026, budget.Budget, 20), paid(2026, budget.Commitment, 30), paid(2027, budget.Forecast, 30), paid(2028, budget.Forecast, 0),
	}}
	if v, pays := OfMeasure(f, "", 2026); !pays || v.Total != 55*amount.Euro || v.TotalPrinted || v.Years() != "2025–2027" || *v.InYear != 20*amount.Euro {
		t.Errorf("got %+v", v)
	}
	f.Figures = append(f.Figures, paid(0, budget.Total, 80))
	if v, pays := OfMeasure(f, "", 2028); pays || v.Total != 80*amount.Euro || !v.TotalPrinted {
		t.Errorf("got %+v, %v", v, pays)
	}
}
