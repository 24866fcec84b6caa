package keyfigure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// Investment is a single measure, or all that one unit invests.
type Investment struct {
	Code     string `json:"code"`
	Name     string `json:"name"`
	Unit     string `json:"unit"`
	UnitName string `json:"unit_name"`
	// Total is the printed total cost if TotalPrinted is set. Otherwise it adds up the years from First to Last.
	Total        amount.Cents `json:"total"`
	TotalPrinted bool         `json:"total_printed"`
	// First and Last are the printed years with a payment.
	First int `json:"first_year"`
	Last  int `json:"last_year"`
	// InYear is the payment of the year asked for, if one is printed.
	InYear   *amount.Cents `json:"in_year"`
	Status   budget.Status `json:"status"`
	Document string        `json:"document"`
	fact.Place
}

// OfMeasure sums up a measure as of a year. It reports false for one that pays nothing from that year on.
func OfMeasure(f fact.Fact, document string, year int) (Investment, bool) {
	v := Investment{Code: f.Code, Name: f.Name, Unit: f.Unit, UnitName: f.UnitName, Document: document, Status: budget.Verified}
	if len(f.Places) > 0 {
		v.Place = f.Places[0]
	}
	// Of a year's plan and its actual figure, only one is paid.
	paid := map[int]fact.Figure{}
	rank := func(f fact.Figure) int {
		return slices.Index([]budget.Phase{budget.Forecast, budget.Adjusted, budget.Budget, budget.Actual}, f.Phase)
	}
	var total fact.Figure
	for _, figure := range f.Figures {
		switch other, known := paid[figure.Year]; {
		case figure.Direction != budget.Out:
		case figure.Phase == budget.Total:
			total = figure
		case figure.Year != 0 && rank(figure) >= 0 && (!known || rank(figure) > rank(other)):
			paid[figure.Year] = figure
		}
	}
	for _, y := range slices.Sorted(maps.Keys(paid)) {
		if y == year {
			v.InYear = new(paid[y].Value)
		}
		if paid[y].Value != 0 {
			v.First, v.Last, v.Total, v.Status = cmp.Or(v.First, y), y, v.Total+paid[y].Value.Abs(), budget.Worse(v.Status, paid[y].Status)
		}
	}
	if total.Value != 0 {
		v.Total, v.TotalPrinted, v.Status = total.Value.Abs(), true, budget.Worse(v.Status, total.Status)
	}
	return v, v.Last >= year
}

// IsInvestment selects the rows that [OfUnits] takes.
func IsInvestment(v *budget.Value) bool {
	if v.Statement == budget.Vermoegen {
		return v.Leaf && v.Direction == budget.Out && slices.ContainsFunc(strings.Fields(investmentGroups), func(g string) bool { return strings.HasPrefix(v.Account, g) })
	}
	return v.Statement == budget.Finanz && v.Concept == lexicon.InvestiveAuszahlungen.Concept && v.Account == "" && v.Measure == ""
}

// OfUnits stands in for measures where a budget prints none: it sums up each of the finest units.
func OfUnits(rows []compare.Printed, year int) (list []Investment) {
	type column struct {
		unit  string
		year  int
		phase budget.Phase
	}
	holders, columns := map[string]bool{"": true}, map[column][]compare.Printed{}
	var units []compare.Printed
	for _, r := range rows {
		for _, code := range r.Above {
			holders[code] = holders[code] || r.Statement == budget.Finanz
		}
		c := column{r.Unit, r.Year, r.Phase}
		if columns[c] = append(columns[c], r); !slices.ContainsFunc(units, func(u compare.Printed) bool { return u.Unit == r.Unit }) {
			units = append(units, r)
		}
	}
	for _, u := range slices.DeleteFunc(units, func(u compare.Printed) bool { return holders[u.Unit] }) {
		f := fact.Fact{Unit: u.Unit, UnitName: u.UnitName, Places: []fact.Place{{Page: u.Page, Box: u.Box}}}
		for c, prints := range columns {
			if c.unit != u.Unit {
				continue
			}
			var sum Figure
			if u.Statement == budget.Finanz {
				prints = compare.Once(prints)
			}
			sum.addRows(prints, "+")
			f.Figures = append(f.Figures, fact.Figure{Year: c.year, Phase: c.phase, Direction: budget.Out, Value: sum.Value, Status: sum.Status})
		}
		if v, pays := OfMeasure(f, u.Document, year); pays {
			list = append(list, v)
		}
	}
	return list
}

// Years gives them as "2026" or "2026–2028".
func (v Investment) Years() string {
	if v.First == v.Last {
		return strconv.Itoa(v.First)
	}
	return fmt.Sprint(v.First, "–", v.Last)
}
