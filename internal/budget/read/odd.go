package read

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// doubtCommittedIncome doubts a column of Verpflichtungsermächtigungen that holds running income, which cannot be committed.
func (d *draft) doubtCommittedIncome() {
	for i, c := range d.columns {
		if c.Phase.IsCommitment() && slices.ContainsFunc(d.rows, func(r *row) bool { return r.concept == lexicon.LaufendeEinzahlungen && r.values[i].cents != 0 }) {
			d.columns[i].Doubt = cmp.Or(c.Doubt, "it is titled as commitments, but holds income")
		}
	}
}

// slot is what a column stands for.
type slot struct {
	part  *part
	year  int
	phase budget.Phase
}

// commonHeader is how many tables must agree before a lone one that differs is doubted.
const commonHeader = 4

// doubtOddColumns doubts a column that one table has where all its like have another: sums cannot catch a wrong year.
func doubtOddColumns(drafts []*draft) {
	count := map[slot]int{}
	for _, d := range drafts {
		for _, c := range d.columns {
			if d.statement != budget.Other {
				count[slot{d.part, c.Year, c.Phase}]++
			}
		}
	}
	for _, d := range drafts {
		most := 0
		for _, c := range d.columns {
			most = max(most, count[slot{d.part, c.Year, c.Phase}])
		}
		for i, c := range d.columns {
			series := c.Phase == budget.Actual || c.Phase == budget.Budget
			if d.unit != nil && d.statement != budget.Investition && d.statement != budget.Other && series && most > commonHeader && count[slot{d.part, c.Year, c.Phase}] == 1 {
				d.columns[i].Doubt = cmp.Or(c.Doubt, "no other table has this year and phase")
			}
		}
	}
}

// doubtOddPhases doubts a column that one page calls a plan where the others have that year's result, or the reverse.
// It has then most likely got the word of its neighbour's title.
func doubtOddPhases(drafts []*draft) {
	pages := map[slot][]int{}
	for _, d := range drafts {
		for _, c := range d.columns {
			at := slot{d.part, c.Year, c.Phase}
			if d.statement != budget.Other && len(pages[at]) < commonHeader && !slices.Contains(pages[at], d.rows[0].page) {
				pages[at] = append(pages[at], d.rows[0].page)
			}
		}
	}
	opposite := map[budget.Phase]budget.Phase{budget.Budget: budget.Actual, budget.Actual: budget.Budget}
	for _, d := range drafts {
		for i, c := range d.columns {
			usual := slot{d.part, c.Year, opposite[c.Phase]}
			if d.unit == nil || d.statement == budget.Other || usual.phase == "" || len(pages[slot{d.part, c.Year, c.Phase}]) > 1 || len(pages[usual]) < commonHeader {
				continue
			}
			if !slices.ContainsFunc(d.columns, func(o budget.Column) bool { return o.Year == usual.year && o.Phase == usual.phase }) {
				d.columns[i].Doubt = cmp.Or(c.Doubt, "the other tables give this year another phase")
			}
		}
	}
}
