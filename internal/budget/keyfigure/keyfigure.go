// Package keyfigure works out the few figures that people ask of a budget, each from the printed values that it rests on.
package keyfigure

import (
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/fact"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Key names a figure. It is also its column's name.
type Key string

// The figures that a plan or a stock gives.
const (
	Income          Key = "income"
	Spending        Key = "spending"
	Result          Key = "result"
	Taxes           Key = "taxes"
	Grants          Key = "grants"
	StaffCosts      Key = "staff_costs"
	Transfers       Key = "transfers"
	Kreisumlage     Key = "kreisumlage"
	Interest        Key = "interest"
	Investments     Key = "investments"
	Debt            Key = "debt"
	InvestmentLoans Key = "investment_loans"
	CashLoans       Key = "cash_loans"
	Reserves        Key = "reserves"
	Equity          Key = "equity"
	BalanceTotal    Key = "balance_sheet_total"
	Posts           Key = "posts"
)

// Unit says what a figure's hundredths are of.
type Unit string

// The units.
const (
	Euros   Unit = "euro"
	Percent Unit = "percent"
	Count   Unit = "count"
)

// Definition says where a figure comes from. It has one of concepts and groups, fact, or part and whole.
type Definition struct {
	Key  Key
	Unit Unit

	// concepts lists alternatives, the best first. Each is the sum of those of its concepts that the Gesamtplan prints.
	concepts  [][]budget.Concept
	statement budget.Statement
	// groups are the Gruppierungen of its kameral counterpart. One with a minus is subtracted.
	groups      string
	fact        fact.Kind
	part, whole Key
}

func flow(key Key, statement budget.Statement, groups string, alternatives ...string) Definition {
	d := Definition{Key: key, Unit: Euros, statement: statement, groups: groups}
	for _, sum := range alternatives {
		var concepts []budget.Concept
		for concept := range strings.FieldsSeq(sum) {
			concepts = append(concepts, budget.Concept(concept))
		}
		d.concepts = append(d.concepts, concepts)
	}
	return d
}

func stated(key Key, unit Unit, kind fact.Kind) Definition {
	return Definition{Key: key, Unit: unit, fact: kind}
}

func ratio(key, part, whole Key) Definition {
	return Definition{Key: key, Unit: Percent, part: part, whole: whole}
}

// Definitions lists the figures in the order of their columns. The ratios are those of the NKF-Kennzahlenset of Nordrhein-Westfalen.
var Definitions = []Definition{
	flow(Income, budget.Ergebnis, "", "ordentliche_ertraege", "ertraege"),
	flow(Spending, budget.Ergebnis, "", "ordentliche_aufwendungen", "aufwendungen"),
	flow(Result, budget.Ergebnis, "86 -28", "jahresergebnis"),
	flow(Taxes, budget.Ergebnis, "00 01 02 03", "steuern"),
	flow(Grants, budget.Ergebnis, "04 05 06 17", "zuwendungen"),
	flow(StaffCosts, budget.Ergebnis, "4", "personalaufwendungen", "personal_und_versorgungsaufwendungen"),
	flow(Transfers, budget.Ergebnis, "7 81 82 83", "transferaufwendungen zuweisungen_und_zuschuesse steuern_und_umlagen aufwendungen_soziale_sicherung"),
	flow(Kreisumlage, budget.Ergebnis, "832"),
	flow(Interest, budget.Ergebnis, "80", "finanzaufwendungen"),
	flow(Investments, budget.Finanz, investmentGroups, "auszahlungen_investitionen"),
	stated(Debt, Euros, fact.Schulden),
	stated(InvestmentLoans, Euros, fact.Investitionskredite),
	stated(CashLoans, Euros, fact.Kassenkredite),
	stated(Reserves, Euros, fact.Ruecklagen),
	stated(Equity, Euros, fact.Eigenkapital),
	stated(BalanceTotal, Euros, fact.Bilanzsumme),
	stated(Posts, Count, fact.Stellen),
	stated("hebesatz_grundsteuer_a", Percent, fact.GrundsteuerA),
	stated("hebesatz_grundsteuer_b", Percent, fact.GrundsteuerB),
	stated("hebesatz_gewerbesteuer", Percent, fact.Gewerbesteuer),
	ratio(coverage, Income, Spending),
	ratio("steuerquote", Taxes, Income),
	ratio("zuwendungsquote", Grants, Income),
	ratio("personalintensitaet", StaffCosts, Spending),
	ratio("transferaufwandsquote", Transfers, Spending),
	ratio("zinslastquote", Interest, Spending),
	ratio("eigenkapitalquote", Equity, BalanceTotal),
}

const coverage Key = "aufwandsdeckungsgrad"

// investmentGroups are the Gruppierungen of a Vermögenshaushalt that are investments, and no repayment or reserve.
const investmentGroups = "92 93 94 95 96 98"

// IsKreisumlage selects its rows, under each name that it has in some Land.
var IsKreisumlage = compare.Named("Kreisumlage", "Landkreisumlage", "Regionsumlage", "Städteregionsumlage", "Regionalverbandsumlage")

// Term is a printed figure that a key figure is made of.
type Term struct {
	// Value is its id. A figure from the text or from a table of stocks has none.
	Value    string        `json:"value,omitempty"`
	Document string        `json:"document"`
	Page     int           `json:"page"`
	Box      page.Box      `json:"box"`
	Unit     string        `json:"unit,omitempty"`
	Label    string        `json:"label,omitempty"`
	Amount   amount.Cents  `json:"amount"`
	Status   budget.Status `json:"status"`
	// Role is "+", "-", or "/" for a ratio's denominator.
	Role string `json:"role"`
}

// Figure is one key figure of one year.
type Figure struct {
	// Value is in hundredths of its unit.
	Value amount.Cents `json:"value"`
	// PerResident is set for euros, if the residents are known.
	PerResident *amount.Cents `json:"per_resident,omitempty"`
	// Status is the worst of its terms'.
	Status budget.Status `json:"status"`
	// Document and Page are those of its first term, and Values the ids of all.
	Document string   `json:"document"`
	Page     int      `json:"page"`
	Values   []string `json:"values"`
	// Terms are not stored.
	Terms []Term `json:"terms,omitempty"`
}

func (f *Figure) add(t Term) {
	if len(f.Terms) == 0 {
		f.Status, f.Document, f.Page, f.Values = budget.Verified, t.Document, t.Page, []string{}
	}
	if f.Terms, f.Status = append(f.Terms, t), budget.Worse(f.Status, t.Status); t.Value != "" {
		f.Values = append(f.Values, t.Value)
	}
	if t.Role == "-" {
		f.Value -= t.Amount
	} else {
		f.Value += t.Amount
	}
}

// Year is the key figures of one year as planned, forecast or come about.
type Year struct {
	Year  int          `json:"year"`
	Phase budget.Phase `json:"phase"`
	// Scope is core, or consolidated for a Gesamtabschluss.
	Scope budget.Scope `json:"scope"`
	// Main marks the one that stands for its year.
	Main bool `json:"main"`
	// Kameral says that the figures are counterparts from cash accounts.
	Kameral bool `json:"kameral"`
	// Edition is that of the Gesamtplan. It is empty for a year of which only stocks are known.
	Edition    string              `json:"edition"`
	Population *compare.Population `json:"population"`
	// Figures lacks those that no document states.
	Figures map[Key]*Figure `json:"figures"`
}
