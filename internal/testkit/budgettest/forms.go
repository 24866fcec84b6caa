package budgettest

import (
	"beleg/internal/budget"
	"beleg/internal/paper/page"
)

// Forms gives a plan's form that was read on page 1, one that was misread on pages 2 and 4, and one on page 4 that is
// no plan. The text stands wherever a document's own can.
func Forms(text string) []budget.Form {
	box := func(x0, y0, x1, y1 page.Coord) page.Box {
		return page.Box{X0: x0 * page.Point, Y0: y0 * page.Point, X1: x1 * page.Point, Y1: y1 * page.Point}
	}
	table := box(72, 144, 504, 360)
	return []budget.Form{{
		ID: "whole", Statement: budget.Ergebnis, Geometry: "right-edges", RowRule: "last-line", Score: 80,
		Columns: []budget.Column{{Title: "Ansatz 2026", Year: 2026, Phase: budget.Budget, Scale: 1000}},
		Regions: []budget.Region{{Page: 1, Box: table, Values: 50, Explained: []budget.Explanation{{Reason: "per resident", Amounts: 4}}}},
		Sums:    []budget.FormSum{{Row: "4", Terms: "1 + 2 + 3", Holds: 6}},
		Rivals: []budget.Rival{
			{Question: "geometry", Answer: "rules", Behind: 5, Reason: "it places fewer amounts"},
			{Question: "geometry", Answer: "centres", Behind: 70, Reason: "it places none"},
		},
	}, {
		ID: "broken", Statement: budget.Finanz, Geometry: "rules", RowRule: "first-line", UnitField: text, Score: 3,
		Fault: budget.FormMisread, Reason: "the sum " + text + " fails from page 4 on",
		Columns: []budget.Column{{Title: text, Doubt: "it names no year"}},
		Regions: []budget.Region{
			{Page: 2, Box: table, Values: 20, Unit: text},
			{
				Page: 4, Box: table, Columns: []page.Box{box(360, 180, 432, 324)}, Values: 19, Unit: "11101", Heading: box(72, 72, 216, 90),
				Unread: []page.Box{box(216, 216, 288, 234)},
			},
		},
		Sums: []budget.FormSum{{Row: "9", Terms: "7 + 8", Holds: 4}, {Row: text, Terms: "9 - 16", Holds: 1, Fails: 3, FailsOn: []int{2, 4}}},
	}, {
		ID: "debts", Statement: budget.Other, Columns: []budget.Column{{Title: "Stand"}},
		Regions: []budget.Region{{Page: 4, Box: box(72, 432, 504, 504), Values: 6}},
	}}
}
