package lexicon

import (
	"slices"

	"beleg/internal/budget"
)

// StatementsOf gives the statement that a concept belongs to, both for a kameral one, and nil for an unknown one.
// The income that Ergebnis and Finanz share counts as the Ergebnis's.
func StatementsOf(concept budget.Concept) []budget.Statement {
	d, known := Define(concept)
	names := func(r rule) bool { return r.then == d }
	switch {
	case !known:
		return nil
	case slices.ContainsFunc(ergebnisRules, names):
		return []budget.Statement{budget.Ergebnis}
	case slices.ContainsFunc(finanzRules, names):
		return []budget.Statement{budget.Finanz}
	}
	return []budget.Statement{budget.Verwaltung, budget.Vermoegen}
}
