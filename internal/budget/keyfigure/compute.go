package keyfigure

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// Stated is a figure that a document states in its Satzung or in a table of stocks.
type Stated struct {
	fact.Figure
	edition.Source
	Kind  fact.Kind
	Scope budget.Scope
}

// Input is what is stored of one body.
type Input struct {
	// Values are the preferred ones of its Gesamtpläne, the rows of its Kreisumlage, and the leaves of a kameral budget.
	Values []compare.Printed
	// Stated has those of later files first.
	Stated      []Stated
	Populations []compare.Population
}

type column struct {
	year  int
	phase budget.Phase
	scope budget.Scope
}

// phases are in the order in which one stands for its year, unless that has a Jahresabschluss.
var phases = []budget.Phase{budget.Budget, budget.Actual, budget.Adjusted, budget.Forecast}

// Compute gives the years in order.
func Compute(in Input) (years []Year) {
	values, closed := map[column][]compare.Printed{}, map[column]bool{}
	for _, v := range in.Values {
		if c := (column{v.Year, v.Phase, v.Scope}); v.Year != 0 && slices.Contains(phases, v.Phase) && (v.Phase != budget.Adjusted || v.IsAbschlussOf(v.Year)) {
			values[c], closed[c] = append(values[c], v), closed[c] || v.Phase == budget.Actual && v.IsAbschlussOf(v.Year)
		}
	}
	columns := slices.Collect(maps.Keys(values))
	for _, s := range in.Stated {
		if s.Year != 0 && slices.Contains(phases, s.Phase) && !slices.ContainsFunc(columns, func(c column) bool { return s.fits(c) }) {
			columns = append(columns, column{s.Year, s.Phase, s.Scope})
		}
	}
	for _, c := range columns {
		if y := yearOf(c, values[c], in); len(y.Figures) > 0 {
			years = append(years, y)
		}
	}
	// Each key is false for the better one.
	worse := func(y Year) string {
		return fmt.Sprint(y.Scope != budget.Core, y.Edition == "", !closed[column{y.Year, y.Phase, y.Scope}], slices.Index(phases, y.Phase))
	}
	slices.SortFunc(years, func(a, b Year) int { return cmp.Or(a.Year-b.Year, cmp.Compare(worse(a), worse(b))) })
	for i := range years {
		years[i].Main = i == 0 || years[i-1].Year != years[i].Year
	}
	return years
}

func yearOf(c column, values []compare.Printed, in Input) Year {
	y := Year{Year: c.year, Phase: c.phase, Scope: c.scope, Population: compare.PopulationFor(in.Populations, c.year), Figures: map[Key]*Figure{}}
	has := func(statements ...budget.Statement) bool {
		return slices.ContainsFunc(values, func(v compare.Printed) bool { return slices.Contains(statements, v.Statement) })
	}
	y.Kameral = has(budget.Verwaltung, budget.Vermoegen) && !has(budget.Ergebnis)
	for _, d := range Definitions {
		var f Figure
		switch {
		case d.fact != "":
			f = d.statedIn(c, in.Stated)
		case d.part != "":
			f = d.ratioIn(y)
		case y.Kameral:
			f = d.counterpartIn(values)
		default:
			f = d.printedIn(values)
		}
		if len(f.Terms) == 0 {
			continue
		}
		if y.Figures[d.Key] = &f; d.Unit == Euros && y.Population != nil {
			f.PerResident = new(y.Population.Share(f.Value))
		}
		if i := slices.IndexFunc(values, func(v compare.Printed) bool { return y.Edition == "" && d.fact == "" && v.Document == f.Document }); i >= 0 {
			y.Edition = values[i].Years.String() + " " + values[i].Edition.String()
		}
	}
	return y
}

func (f *Figure) addRows(rows []compare.Printed, role string) {
	for _, v := range rows {
		f.add(Term{v.ID.String(), v.Document, v.Page, v.Box, v.Unit, strings.TrimSpace(v.Account + " " + v.Label), v.Amount, v.Status, role})
	}
}

func where(values []compare.Printed, keep func(*compare.Printed) bool) (kept []compare.Printed) {
	for i := range values {
		if keep(&values[i]) {
			kept = append(kept, values[i])
		}
	}
	return kept
}

// line gives a concept's line of the Gesamtplan. Where its prints differ, one is taken and marked, since their sum would be neither.
func line(values []compare.Printed, statement budget.Statement, concept budget.Concept) []compare.Printed {
	rows := compare.Once(where(values, func(v *compare.Printed) bool { return v.Statement == statement && v.RowKey == "|"+string(concept)+"|" }))
	definition, _ := lexicon.Define(concept)
	if len(rows) > 1 && (definition.Sum || slices.ContainsFunc(rows[1:], func(r compare.Printed) bool { return r.Page != rows[0].Page })) {
		rows[0].Status = budget.Mismatch
		return rows[:1]
	}
	return rows
}

func (d Definition) printedIn(values []compare.Printed) (f Figure) {
	if d.Key == Kreisumlage {
		f.addRows(compare.Once(where(values, func(v *compare.Printed) bool {
			return v.Statement == d.statement && v.Direction == budget.Out && IsKreisumlage(v.Account, v.Label)
		})), "+")
	}
	for i := 0; i < len(d.concepts) && len(f.Terms) == 0; i++ {
		for _, concept := range d.concepts[i] {
			f.addRows(line(values, d.statement, concept), "+")
		}
	}
	return f
}

// fits reports whether a stated figure belongs into a column. A planned stock is no actual one, but a Hebesatz holds for its year.
func (s Stated) fits(c column) bool {
	isRate := slices.Contains([]fact.Kind{fact.GrundsteuerA, fact.GrundsteuerB, fact.Gewerbesteuer}, s.Kind)
	return s.Year == c.year && s.Scope == c.scope && slices.Contains(phases, s.Phase) && (c.phase != budget.Actual || s.Phase == budget.Actual || isRate)
}

func (d Definition) statedIn(c column, all []Stated) (f Figure) {
	fitting := slices.DeleteFunc(slices.Clone(all), func(s Stated) bool { return s.Kind != d.fact || !s.fits(c) })
	if len(fitting) == 0 {
		return f
	}
	// A plan's column takes an actual stock only where none was planned.
	otherPhase := func(s Stated) string { return fmt.Sprint((s.Phase == budget.Actual) != (c.phase == budget.Actual)) }
	s := slices.MinFunc(fitting, func(a, b Stated) int {
		return cmp.Or(cmp.Compare(otherPhase(a), otherPhase(b)), edition.CompareSources(c.year, a.Source, b.Source))
	})
	f.add(Term{Document: s.Document, Page: s.At.Page, Box: s.At.Box, Amount: s.Value, Status: s.Status, Role: "+"})
	return f
}

func (d Definition) ratioIn(y Year) (f Figure) {
	part, whole := y.Figures[d.part], y.Figures[d.whole]
	// A Verwaltungshaushalt always balances, so its coverage would say nothing.
	if part == nil || whole == nil || whole.Value <= 0 || y.Kameral && d.Key == coverage {
		return f
	}
	for _, t := range part.Terms {
		f.add(t)
	}
	for _, t := range whole.Terms {
		t.Role = "/"
		f.add(t)
	}
	const hundredthsOfPercent = 10_000
	scaled := new(big.Int).Mul(big.NewInt(int64(part.Value)), big.NewInt(hundredthsOfPercent))
	rounded, _ := strconv.ParseInt(new(big.Rat).SetFrac(scaled, big.NewInt(int64(whole.Value))).FloatString(0), 10, 64)
	f.Value = amount.Cents(rounded)
	return f
}
