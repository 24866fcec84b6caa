package check

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// checkCash sets each year's opening cash against the closing cash of the year before.
func (c *checker) checkCash() {
	for _, s := range c.sheets {
		opening, closing := s.find(lexicon.Anfangsbestand.Concept), s.find(lexicon.Endbestand.Concept)
		if s.statement != budget.Finanz || opening == nil || closing == nil {
			continue
		}
		var b batch
		for _, at := range s.slots {
			if now, ok := s.bestKnown(at.year); !ok || now != at {
				continue
			}
			before, ok := s.bestKnown(at.year - 1)
			if !ok {
				continue
			}
			e := c.equation()
			e.left(opening.row, opening.column(at))
			e.right(closing.row, closing.column(before), 1)
			if e.total != budget.None && len(c.terms) > e.start && (before.phase != budget.Actual || at.phase == budget.Actual || !c.isEstimate(&e)) {
				b.add(&e, budget.CashSum)
			}
		}
		c.keep(&b, true)
	}
}

// isEstimate reports whether a planned opening balance misses the actual closing one as an estimate may, which was made
// before the year closed: by something, but not in its sign.
func (c *checker) isEstimate(e *equation) bool {
	s, _ := e.sum(budget.CashSum)
	planned := c.Cells[s.Total].Amount
	actual := planned - s.Difference
	return !s.Holds() && cmp.Compare(planned, 0)*cmp.Compare(actual, 0) >= 0
}

// bestKnown gives the slot that tells a year's cash: its result if there is one, else its plan.
func (s *sheet) bestKnown(year int) (slot, bool) {
	for _, phase := range []budget.Phase{budget.Actual, budget.Budget, budget.Forecast} {
		if at := (slot{year, phase}); slices.Contains(s.slots, at) {
			return at, true
		}
	}
	return slot{}, false
}
