package mapping

import (
	"fmt"

	"beleg/internal/paper/amount"
)

// Totals is the units' spending by where the mapping puts it.
type Totals struct {
	Mapped, Mixed, Unmapped amount.Cents
}

// Balance adds up each Bereich and Gruppe as a reader of an export would: from the highest units that lie in it,
// each with all that is below it. It fails unless that counts every unit, and so every euro, exactly once.
func Balance(units []Unit, mappings []Mapping) (Totals, error) {
	var totals Totals
	var fault error
	tree, counted := NewTree(units), make([]bool, len(units))
	// holder is the nearest placed unit above, or -1.
	var walk func(i, holder int)
	walk = func(i, holder int) {
		u, c := &units[i], mappings[i].Class
		counted[i] = true
		if holder >= 0 && c.Placed() && !mappings[holder].Holds(c) && fault == nil {
			fault = fmt.Errorf("%s %s (%s €) would be counted twice: under %s, and as part of %s %s under %s",
				u.Code, u.Name, spendingBelow(units, tree, i).German(), c.Code(), units[holder].Code, units[holder].Name, mappings[holder].Code())
		}
		if c.Placed() {
			holder = i
		}
		switch {
		case holder >= 0:
			totals.Mapped += u.Spending
		case c.Bereich == Mixed:
			totals.Mixed += u.Spending
		default:
			totals.Unmapped += u.Spending
		}
		for _, child := range tree.Children[i] {
			walk(child, holder)
		}
	}
	for _, root := range tree.Roots {
		walk(root, -1)
	}
	for i := range units {
		if !counted[i] && fault == nil {
			fault = fmt.Errorf("%s %s would not be counted: the units above it form a circle", units[i].Code, units[i].Name)
		}
	}
	return totals, fault
}

func spendingBelow(units []Unit, tree Tree, i int) amount.Cents {
	sum := units[i].Spending
	for _, child := range tree.Children[i] {
		sum += spendingBelow(units, tree, child)
	}
	return sum
}
