package check

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// readings lists, for each total that a Satzung states, the sets of the Gesamtplan's lines that the Länder mean by it.
var readings = func() map[budget.Concept][][]lexicon.Definition {
	type lines = []lexicon.Definition
	all := map[budget.Concept][][]lexicon.Definition{}
	for _, side := range []struct{ total, ordinary, interest, extraordinary, financing, loans, liquidity lexicon.Definition }{
		{
			lexicon.Ertraege, lexicon.OrdentlicheErtraege, lexicon.Finanzertraege, lexicon.AusserordentlicheErtraege,
			lexicon.FinanzierungEinzahlungen, lexicon.Kreditaufnahme, lexicon.LiquiditaetskreditAufnahme,
		},
		{
			lexicon.Aufwendungen, lexicon.OrdentlicheAufwendungen, lexicon.Finanzaufwendungen, lexicon.AusserordentlicheAufwendungen,
			lexicon.FinanzierungAuszahlungen, lexicon.Tilgung, lexicon.LiquiditaetskreditTilgung,
		},
	} {
		all[side.total.Concept] = []lines{
			{side.ordinary, side.interest, side.extraordinary}, {side.ordinary, side.interest}, {side.ordinary, side.extraordinary}, {side.ordinary}, {side.total},
		}
		all[side.ordinary.Concept] = []lines{{side.ordinary}, {side.ordinary, side.interest}}
		all[side.financing.Concept] = []lines{{side.financing}, {side.loans, side.liquidity}, {side.loans}}
	}
	all[lexicon.LaufendeEinzahlungen.Concept] = []lines{{lexicon.LaufendeEinzahlungen}, {lexicon.LaufendeEinzahlungen, lexicon.Zinseinzahlungen}}
	all[lexicon.LaufendeAuszahlungen.Concept] = []lines{{lexicon.LaufendeAuszahlungen}, {lexicon.LaufendeAuszahlungen, lexicon.Zinsauszahlungen}}
	return all
}()

// checkSatzung sets the totals that the Haushaltssatzung states against the Gesamtplan.
func (c *checker) checkSatzung() {
	for i := range c.Tables {
		t := &c.Tables[i]
		whole := c.sheetsByKey[sheetKey{part: t.Part, unit: budget.None, statement: t.Satzung}]
		if whole == nil {
			continue
		}
		var b batch
		for j := range t.Rows {
			for column, head := range t.Columns {
				c.restate(&b, budget.SatzungSum, &t.Rows[j], column, whole, t.Rows[j].Concept, slot{head.Year, head.Phase})
			}
		}
		// A plan that prints only the balance of its extraordinary items does not tell what the totals take in.
		c.keep(&b, whole.find(lexicon.AusserordentlichesErgebnis.Concept) == nil || whole.find(lexicon.AusserordentlicheErtraege.Concept) != nil ||
			whole.find(lexicon.AusserordentlicheAufwendungen.Concept) != nil)
		c.doubtScale(whole, &b)
	}
}

// restate sets a cell against the lines of a plan that it repeats, in the reading that comes closest.
func (c *checker) restate(b *batch, kind budget.SumKind, row *budget.Row, column int, plan *sheet, concept budget.Concept, at slot) {
	options := readings[concept]
	if options == nil {
		options = [][]lexicon.Definition{{{Concept: concept}}}
	}
	var best *batch
	for _, lines := range options {
		e := c.equation()
		if e.left(row, column); e.total == budget.None || !plan.right(&e, c.keys.of(lines[0].Concept), at) {
			continue
		}
		for _, line := range lines[1:] {
			before := len(c.terms)
			plan.right(&e, c.keys.of(line.Concept), at)
			// The total may as well leave this line out, so it cannot prove that the line is zero.
			if !slices.ContainsFunc(c.terms[before:], func(t budget.Term) bool { return c.Cells[t.Index].Amount != 0 }) {
				c.terms = c.terms[:before]
			}
		}
		var one batch
		if one.add(&e, kind); len(one.sums) > 0 && (best == nil || one.sums[0].Difference.Abs() < best.sums[0].Difference.Abs()) {
			best = &one
		}
	}
	if best != nil {
		b.sums, b.holds, b.fails = append(b.sums, best.sums...), b.holds+best.holds, b.fails+best.fails
	}
}

// doubtScale withholds the proof from a part whose Satzung is a thousand times its Gesamtplan,
// or a thousandth. Its sums hold at any scale.
func (c *checker) doubtScale(whole *sheet, b *batch) {
	off := 0
	for _, s := range b.sums {
		stated := c.Cells[s.Total].Amount.Abs()
		planned := (c.Cells[s.Total].Amount - s.Difference).Abs()
		if small, large := min(stated, planned), max(stated, planned); small > 0 && large/small >= 990 && large/small <= 1010 {
			off++
		}
	}
	for i := range c.Tables {
		if t := &c.Tables[i]; off*2 > len(b.sums) && t.Part == whole.part && t.Statement != budget.Other {
			c.doubts[i] = "the Satzung and the Gesamtplan differ by a factor of a thousand, so the scale is not established"
		}
	}
}

// checkOverviews sets the tables that repeat the plans against them: those with a column for each line and a row
// for each unit, and those of the Vorbericht. A table counts only if most of it agrees, else it speaks of something else.
func (c *checker) checkOverviews() {
	for i := range c.Tables {
		t := &c.Tables[i]
		if t.Statement != budget.Other || t.Satzung != "" {
			continue
		}
		var b batch
		for j := range t.Rows {
			for column := range t.Columns {
				c.restateOverview(&b, t, &t.Rows[j], column)
			}
		}
		if b.holds > b.fails {
			c.keep(&b, b.holds >= 4*b.fails)
		}
	}
}

func (c *checker) restateOverview(b *batch, t *budget.Table, row *budget.Row, column int) {
	head := t.Columns[column]
	concept, unit := head.Concept, t.Unit
	if concept == "" {
		concept = row.Concept
	} else if code := row.Line + row.Account; code != "" {
		unit = slices.IndexFunc(c.Units, func(u budget.Unit) bool { return u.Part == t.Part && sameCode(u.Code, code) })
		if unit < 0 {
			return
		}
	} else if len(row.Terms) == 0 {
		return
	}
	at := slot{head.Year, head.Phase}
	if head.Concept != "" && head.Year == 0 {
		at = slot{c.Identity.Years.First, budget.Budget}
	}
	for _, statement := range []budget.Statement{budget.Ergebnis, budget.Finanz} {
		plan := c.sheetsByKey[sheetKey{part: t.Part, unit: unit, statement: statement}]
		if concept != "" && plan != nil && (plan.prints(c.keys.of(concept)) || readings[concept] != nil) {
			before := len(b.sums)
			if c.restate(b, budget.OverviewSum, row, column, plan, concept, at); len(b.sums) > before {
				return
			}
		}
	}
}

// sameCode compares a unit's code with one that may have lost its leading zero as a line number.
func sameCode(code, printed string) bool { return code == printed || code == "0"+printed }
