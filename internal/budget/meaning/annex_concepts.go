package meaning

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/lexicon"
)

const othersTable = "it seems to be an enterprise's, on pages that count as the municipality's"

// structureAnnex gives the rows of an annex their sums and concepts.
func (d *draft) structureAnnex() {
	commercial := slices.ContainsFunc(d.rows, func(r *row) bool { return r.label.words().IsCommercial() })
	if d.annex.otherOwner || d.ownScope == budget.Core && (commercial || !d.annex.kind.HoldsStocks()) {
		d.doubt, d.annex.otherOwner = othersTable, true
	}
	if d.annex.kind.HoldsStocks() {
		d.solveAnnex()
		d.nameStocks()
	} else {
		d.nameFlows()
		d.solveAnnex()
	}
	for _, r := range d.rows {
		if r.otherOwner {
			r.doubt = othersTable
		}
		if d.annex.otherOwner || !d.annex.kind.HoldsStocks() && r.parent != nil {
			r.concept = lexicon.Definition{}
		}
	}
}

// nameFlows names the lines of a Wirtschaftsplan. They keep their printed sign, so they get a direction only where spending has no minus.
func (d *draft) nameFlows() {
	negative := 0
	for _, r := range d.rows {
		words := r.label.words()
		if r.concept = words.InAnnex(d.annex.kind); d.annex.kind != budget.Erfolgsplan {
			continue
		}
		if r.direction = cmp.Or(r.concept.Direction, words.Direction); words.Result {
			r.direction, r.concept.Sum = budget.Net, true
		}
		if r.direction == budget.Out && r.nonZero() > 0 {
			if negative--; r.isNegative() {
				negative += 2
			}
		}
	}
	for i := 0; i < len(d.rows) && negative > 0; i++ {
		d.rows[i].direction = ""
	}
}

var annexTotals = map[budget.Annex]budget.Concept{
	budget.Debts: lexicon.Schulden, budget.Reserves: lexicon.Ruecklagen, budget.Equity: lexicon.Eigenkapital, budget.Bilanz: lexicon.Bilanzsumme,
}

// nameStocks gives each concept to the one row that holds all of it.
func (d *draft) nameStocks() {
	claims := map[budget.Concept][]*row{}
	for _, r := range d.rows {
		if concept := d.stockOf(r); concept != "" && len(r.cells) > 0 && !r.aside && (!r.isPartial() || concept != annexTotals[d.annex.kind]) {
			claims[concept] = append(claims[concept], r)
		}
	}
	// Loans beside which the Kassenkredite stand apart are those for investments.
	if loans, cash := claims[lexicon.Kredite], claims[lexicon.Kassenkredite]; len(loans) == 1 && len(cash) > 0 && len(claims[lexicon.Investitionskredite]) == 0 && !d.covered(loans[0])[cash[0]] {
		claims[lexicon.Investitionskredite], claims[lexicon.Kredite] = loans, nil
	}
	own := annexTotals[d.annex.kind]
	if total := d.grandTotal(claims[own]); total != nil {
		claims[own] = []*row{total}
	} else if d.annex.kind != budget.Bilanz {
		claims[own] = slices.DeleteFunc(claims[own], func(r *row) bool { return len(r.terms) > 0 && !d.takesAllAbove(r) })
	}
	for _, concept := range lexicon.AnnexConcepts() {
		for _, r := range slices.Backward(claims[concept]) {
			covered := d.covered(r)
			if !slices.ContainsFunc(claims[concept], func(o *row) bool { return !covered[o] && !o.isUnder(r) }) && r.concept.Concept == "" {
				r.concept.Concept = concept
				break
			}
		}
	}
}

// stockOf reads a row's label. One that only continues its heading is read with it, and a bare total has the name of what it closes.
func (d *draft) stockOf(r *row) budget.Concept {
	kind, words := d.annex.kind, r.label.words()
	if r.isTotal() && words.IsBareTotal() && words.InAnnex(kind).Concept == "" {
		if closed := d.closedBy(r); closed != nil {
			return d.stockOf(closed)
		}
		return ""
	}
	concept := words.InAnnex(kind).Concept
	if concept == "" && r.above != nil && (heading.StartsLower(r.label.text) || len(r.above.cells) == 0) {
		if joined := lexicon.ReadLabel(r.above.label.text + " " + r.label.text).InAnnex(kind).Concept; joined != r.above.label.words().InAnnex(kind).Concept {
			concept = joined
		}
	}
	switch {
	case kind == budget.Bilanz && concept == lexicon.Schulden && slices.ContainsFunc(d.rows, func(o *row) bool {
		return o.isUnder(r) && o.label.words().InAnnex(kind).Concept == lexicon.Rueckstellungen
	}):
		return ""
	case kind != budget.Bilanz && kind != budget.Debts && (concept == lexicon.Schulden || concept == lexicon.Bilanzsumme), kind == budget.Debts && concept == lexicon.Ruecklagen:
		return ""
	}
	return concept
}

// closedBy gives the outermost heading whose rows are just those that a total adds up.
func (d *draft) closedBy(total *row) (closed *row) {
	covered := d.covered(total)
	first := slices.IndexFunc(d.rows, func(r *row) bool { return covered[r] && r != total && r.nonZero() > 0 })
	if first < 0 {
		return nil
	}
	for h := d.rows[first].above; h != nil; h = h.above {
		differs := func(r *row) bool { return !r.isTotal() && len(r.cells) > 0 && covered[r] != r.isUnder(h) }
		at := slices.Index(d.rows, h)
		if len(h.cells) == 0 && !slices.ContainsFunc(d.rows[at:], differs) && !slices.ContainsFunc(d.rows[:at], func(r *row) bool { return covered[r] && r.nonZero() > 0 }) {
			closed = h
		}
	}
	return closed
}

// takesAllAbove reports whether a row adds up all that its table has above it, and nothing that stands aside.
func (d *draft) takesAllAbove(total *row) bool {
	covered := d.covered(total)
	return !total.aside && !slices.ContainsFunc(d.rows[:slices.Index(d.rows, total)], func(r *row) bool { return !covered[r] && r.nonZero() > 0 && !r.isPartial() })
}

// grandTotal finds the row that adds up the whole table. One that does not call itself so must be the last, and not close a heading.
func (d *draft) grandTotal(named []*row) *row {
	for i, r := range slices.Backward(d.rows) {
		if r.role != budget.Subtotal || len(r.terms) == 0 || !d.takesAllAbove(r) {
			continue
		}
		if slices.Contains(named, r) {
			return r
		}
		isLast := !slices.ContainsFunc(d.rows[i+1:], func(o *row) bool { return !o.aside && o.nonZero() > 0 && !o.isPartial() && !o.label.words().Ratio })
		parts := slices.DeleteFunc(slices.Clone(d.rows), func(o *row) bool { return o.label.words().InAnnex(d.annex.kind).Concept == "" })
		if isLast && r.label.words().NamesAll() && (d.stockOf(r) == "" || d.stockOf(r) == lexicon.Kredite && d.annex.kind == budget.Debts) && (d.annex.kind != budget.Bilanz || len(parts) > 2 && d.closedBy(r) == nil) {
			return r
		}
	}
	return nil
}
