package check

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// checkMeasures sets each unit's measures against the investments of its Finanzplan. Many documents print only
// the measures above a Wertgrenze, so a difference is a finding only where most units' measures are complete.
func (c *checker) checkMeasures() {
	byUnit := map[sheetKey][]*sheet{}
	var owners []sheetKey
	for _, s := range c.sheets {
		if s.statement == budget.Investition {
			at := sheetKey{part: s.part, unit: s.unit, statement: budget.Finanz}
			if byUnit[at] = append(byUnit[at], s); len(byUnit[at]) == 1 {
				owners = append(owners, at)
			}
		}
	}
	var batches []*batch
	var partial []*sheet
	for _, at := range owners {
		measures := c.withoutTheirTotal(byUnit[at])
		plan := c.sheetsByKey[at]
		b := &batch{}
		for _, concept := range []lexicon.Definition{lexicon.SaldoInvestitionen, lexicon.InvestiveEinzahlungen, lexicon.InvestiveAuszahlungen} {
			if total := plan.find(concept.Concept); total != nil {
				c.addUp(b, budget.MeasureSum, total, sharesOf(measures, concept))
				if concept == lexicon.SaldoInvestitionen {
					break
				}
			}
		}
		if b.fails > 0 {
			partial = append(partial, plan)
		}
		if b.holds+b.fails > 0 {
			batches = append(batches, b)
		}
	}
	holds, fails := 0, 0
	for _, b := range batches {
		holds, fails = holds+b.holds, fails+b.fails
	}
	complete := len(partial)*2 < len(batches) || holds >= 4*fails
	for _, b := range batches {
		c.keep(b, complete)
	}
	if !complete {
		c.note(budget.Incomplete, partial[0].page(), "Not all measures are printed, so they were not set against these plans: "+c.list(partial)+".")
	}
}

// withoutTheirTotal drops a unit's table without a measure's code if it adds up the others, and keeps that as a sum.
// Otherwise it holds the measures below the Wertgrenze.
func (c *checker) withoutTheirTotal(sheets []*sheet) []*sheet {
	at := slices.IndexFunc(sheets, func(s *sheet) bool { return s.measure == "" })
	if at < 0 || len(sheets) == 1 {
		return sheets
	}
	total, measures := sheets[at], slices.Delete(slices.Clone(sheets), at, at+1)
	var b batch
	ofAll := false
	for _, concept := range []lexicon.Definition{lexicon.SaldoInvestitionen, lexicon.InvestiveEinzahlungen, lexicon.InvestiveAuszahlungen} {
		if row := total.find(concept.Concept); row != nil {
			c.addUp(&b, budget.MeasureSum, row, sharesOf(measures, concept))
			ofAll = ofAll || strings.HasSuffix(lexicon.Fold(row.row.Label), "allermassnahmen")
		}
	}
	// In a table of few columns, one misprint would outvote the rest.
	if !ofAll && (b.holds == 0 || b.holds < b.fails) {
		return sheets
	}
	c.keep(&b, true)
	total.children = append(total.children, measures...)
	return measures
}

// sharesOf gives each measure's row for a total, or else the rows that it would be the sum of.
func sharesOf(measures []*sheet, concept lexicon.Definition) []*entry {
	var shares []*entry
	for _, m := range measures {
		if own := m.find(concept.Concept); own != nil {
			shares = append(shares, own)
			continue
		}
		for i := range m.entries {
			e := &m.entries[i]
			if e.isFinest() && !e.repeated && (concept.Direction == budget.Net || e.row.Direction == concept.Direction) {
				shares = append(shares, e)
			}
		}
	}
	return shares
}

// isFinest reports whether a row is one that its table's totals add up, leaving its accounts aside.
func (e *entry) isFinest() bool {
	return e.row.Role == budget.Item || (e.row.Role == budget.Subtotal && (len(e.row.Terms) == 0 || e.table.Rows[e.row.Terms[0].Index].Role == budget.Detail))
}
