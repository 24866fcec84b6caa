package meaning

import (
	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// share is one column of all Haushaltsstellen that a unit has on one side.
type share struct {
	tableKey
	slot
	side budget.Direction
}

// nameKameralSums lets the Haushaltsstellen decide what a sum is that only its place called Einnahmen or Ausgaben.
func nameKameralSums(plans []*draft) {
	totals := map[share]amount.Cents{}
	for _, d := range plans {
		for _, r := range d.rows {
			if !d.kameral || d.unit == nil || r.account == "" || r.parent != nil {
				continue
			}
			for i, c := range d.columns {
				at := share{d.tableKey(), slot{d.part, c.Year, c.Phase}, r.direction}
				for totals[at] += r.effect(i); at.unit != nil; totals[at] += r.effect(i) {
					at.unit = at.unit.parent
				}
			}
		}
	}
	for _, d := range plans {
		for _, r := range d.rows {
			if r.side != "" && d.kameral {
				d.nameByTotals(r, totals)
			}
		}
	}
}

func (d *draft) nameByTotals(r *row, totals map[share]amount.Cents) {
	// holds counts the columns in which the row as it stands is the sum of some sides.
	holds := func(sides ...budget.Direction) int {
		n := 0
		for i, c := range d.columns {
			var sum amount.Cents
			for _, side := range sides {
				sum += totals[share{d.tableKey(), slot{d.part, c.Year, c.Phase}, side}]
			}
			if sum != 0 && (r.effect(i)-sum).Abs() <= 2*r.values[i].step {
				n++
			}
		}
		return n
	}
	best, most := *r, holds(r.side)
	for _, concept := range []lexicon.Definition{lexicon.Einnahmen, lexicon.Ausgaben, lexicon.Saldo} {
		r.concept, r.direction = concept, concept.Direction
		r.sign = signOf(r, d.signs)
		sides := []budget.Direction{concept.Direction}
		if concept == lexicon.Saldo {
			sides = []budget.Direction{budget.In, budget.Out}
		}
		if n := holds(sides...); n > most {
			best, most = *r, n
		}
	}
	*r = best
}
