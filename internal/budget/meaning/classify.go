package meaning

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// evidence is what a draft's rows say about its being a plan.
type evidence struct {
	lines, numbered, statutory, accounts int
}

// tableKey is the place that one plan table fills.
type tableKey struct {
	part      *part
	unit      *unit
	statement budget.Statement
}

func (d *draft) tableKey() tableKey { return tableKey{d.part, d.unit, d.statement} }

// classify decides which statement each draft is. The Vorbericht repeats the plans in tables that add up just as well,
// so where several drafts claim one place, the best wins and the lesser ones are Other.
func classify(drafts []*draft) {
	best, strength := map[tableKey]*draft{}, map[*draft]int{}
	recurring := recurringLabels(drafts)
	for _, d := range drafts {
		d.statement, strength[d] = d.claim(recurring)
		at := d.tableKey()
		if best[at] == nil || strength[d] > strength[best[at]] {
			best[at] = d
		}
	}
	anySure := slices.ContainsFunc(drafts, func(d *draft) bool { return strength[d] >= sure })
	hasStatements := slices.ContainsFunc(drafts, func(d *draft) bool { return strength[d] >= sure && d.statement != budget.Investition })
	for _, d := range drafts {
		winner := best[d.tableKey()]
		weak := strength[d] < sure
		if d.statement == budget.Investition && !hasStatements && (strength[d] == sure || len(d.measure) <= 2) {
			d.statement = budget.Other // rows with codes, and nothing of a budget
		}
		if weak && (winner != d || strength[d] < plausible || (d.title.report && anySure)) {
			d.statement = budget.Other
		}
		if d.statement != budget.Other && lexicon.IsAustrian(d.layout.stub) {
			d.doubt = "it follows Austria's VRV, whose codes and results the reader does not know"
		}
		if d.statement != budget.Other && d.statement != budget.Investition && d.unit == nil && d.title.Extent == lexicon.Partial {
			d.doubt = "it is titled a Teilplan, but no heading names its unit"
		}
	}
	demoteUnnumbered(drafts)
}

// fewestPlanRows separates a plan that was not understood from a note that stands below a plan's title.
const fewestPlanRows = 3

// noteLostPlans marks the other tables that are titled as plans, or have their lines, while no plan takes their place.
// A group's or an enterprise's cash flow follows commercial law, and is no loss.
func noteLostPlans(drafts []*draft, scope budget.Scope) {
	type spot struct{ page, line int }
	filled, used := map[tableKey]bool{}, map[spot]bool{}
	for _, d := range drafts {
		if filled[d.tableKey()] = true; d.statement != budget.Other {
			used[spot{d.title.page, d.title.line}] = true
		}
	}
	var before *draft
	for i, d := range drafts {
		if i > 0 && d.mayFace(drafts[i-1]) {
			d.seems = drafts[i-1].statement
			continue
		}
		if d.statement != budget.Other || d.title.report || d.title.Lookalike || d.part.Scope != "" {
			before = nil
			continue
		}
		statement := d.title.Statement
		if !d.kameral && statement != budget.Investition {
			statement = d.vocabulary()
		}
		e := d.weigh(statement)
		titled := (d.title.fresh || d.title.page == d.rows[0].page && !used[spot{d.title.page, d.title.line}]) && d.title.Statement != "" && d.title.Statement != budget.Other && len(d.rows) >= fewestPlanRows
		lined := e.statutory >= 2*fewestPlanRows && e.statutory*2 >= e.lines && (e.numbered > 0 || d.title.Statement != budget.Other)
		switch taken := filled[tableKey{d.part, d.unit, statement}]; {
		case statement == budget.Other || statement == "" || statement == budget.Finanz && scope != budget.Core:
		case d.kameral && statement.Kameral(), titled && (!taken || statement == budget.Investition), lined && (!taken || e.numbered > 0 && d.title.Statement != budget.Other):
			d.seems = statement
		case before != nil && before.layout == d.layout && !d.title.fresh:
			d.seems = before.seems
		case d.rows[0].region.form == "" && d.title.Statement != "" && d.title.Statement != budget.Other && len(d.layout.columns) > 2 && (e.statutory+e.accounts)*2 >= len(d.rows):
			d.seems = statement // the rest of a plan, whose columns were not recognised
		}
		before = d
	}
}

// mayFace reports whether a table without labels may be the further columns of a plan on the page before, which it could not be joined to.
func (d *draft) mayFace(plan *draft) bool {
	return d.statement == budget.Other && plan.statement != budget.Other && d.rows[0].page == plan.rows[len(plan.rows)-1].page+1 &&
		!slices.ContainsFunc(d.rows, func(r *row) bool { return len(r.cells) > 0 && strings.ContainsFunc(r.label.text, unicode.IsLetter) })
}

// The strengths of a draft's claim to be a plan. The number of its statutory lines is added to them.
const (
	plausible = 1000 // a plan, if no other table is
	sure      = 2000
)

// recurringLabels lists those that several tables titled as plans share. They are the lines of a form, whatever their words.
func recurringLabels(drafts []*draft) map[*label]bool {
	const fewestTables = 3
	tables, recurring := map[*label]int{}, map[*label]bool{}
	for _, d := range drafts {
		for i := 0; i < len(d.rows) && d.isTitledStatement() && d.unit != nil; i++ {
			if r := d.rows[i]; r.account == "" && !r.label.statutory() {
				tables[r.label]++
				recurring[r.label] = tables[r.label] >= fewestTables
			}
		}
	}
	return recurring
}

func (d *draft) isTitledStatement() bool {
	return d.title.fresh && !d.title.report && (d.title.Statement == budget.Ergebnis || d.title.Statement == budget.Finanz)
}

func (d *draft) claim(recurring map[*label]bool) (budget.Statement, int) {
	if !d.layout.dated() || d.title.Lookalike {
		return budget.Other, 0
	}
	statement := d.title.Statement
	titled := statement != "" && statement != budget.Other
	if !d.kameral && statement != budget.Investition {
		statement = d.vocabulary()
	}
	e := d.weigh(statement)
	known := e.statutory
	for i := 0; i < len(d.rows) && d.isTitledStatement() && known*2 < e.lines; i++ {
		if recurring[d.rows[i].label] {
			known++
		}
	}
	fits := known*2 >= e.lines && e.statutory+e.accounts > 0
	switch {
	case statement == "" || statement == budget.Other:
		return budget.Other, 0
	case statement == budget.Investition && !d.title.report && (fits || d.measure != ""):
		return statement, sure + e.statutory + e.accounts
	case statement == budget.Investition || !fits:
		return budget.Other, 0
	case titled && !d.title.report:
		return statement, sure + e.statutory
	case e.statutory >= 3 && e.statutory*10 >= e.lines*7 && (e.numbered > 0 || d.title.Statement != budget.Other):
		return statement, plausible + e.statutory
	}
	return budget.Other, 0
}

// vocabulary picks the doppik statement whose words the labels use, and the title's where they do not say.
func (d *draft) vocabulary() budget.Statement {
	balance := 0
	for _, r := range d.rows {
		if r.account != "" {
			continue
		}
		switch r.label.words().Statement {
		case budget.Ergebnis:
			balance++
		case budget.Finanz:
			balance--
		default:
		}
	}
	switch d.title.Statement {
	case budget.Ergebnis:
		balance++
	case budget.Finanz:
		balance--
	default:
	}
	switch {
	case balance > 0:
		return budget.Ergebnis
	case balance < 0:
		return budget.Finanz
	}
	return cmp.Or(d.title.Statement, budget.Other)
}

func (d *draft) weigh(statement budget.Statement) evidence {
	var e evidence
	numbered := slices.ContainsFunc(d.rows, func(r *row) bool { return r.line != "" })
	for _, r := range d.rows {
		switch {
		case r.account != "":
			e.accounts++
		case numbered && r.line == "" || r.label.words().Partial:
		default:
			e.lines++
			if r.concept.Concept != "" || r.side != "" || r.label.in(statement).Concept != "" || d.kameral && r.label.words().Sum {
				e.statutory++
			}
			if r.line != "" {
				e.numbered++
			}
		}
	}
	return e
}

// demoteUnnumbered makes Other of summaries without line numbers, where the same unit has the numbered plan.
func demoteUnnumbered(drafts []*draft) {
	numbered := map[tableKey]bool{}
	for _, d := range drafts {
		if d.statement == budget.Ergebnis || d.statement == budget.Finanz {
			at := d.tableKey()
			numbered[at] = numbered[at] || d.weigh(d.statement).numbered > 0
		}
	}
	for _, d := range drafts {
		if e := d.weigh(d.statement); numbered[d.tableKey()] && e.numbered == 0 && e.accounts == 0 {
			d.statement = budget.Other
		}
	}
}
