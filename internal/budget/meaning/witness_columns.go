package meaning

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// doubtLostColumn doubts a table whose labels end in amounts. It has more columns than the header that it was read under.
func (d *draft) doubtLostColumn() {
	n, headless := 0, false
	for _, r := range d.rows {
		if !d.kameral && r.startsWithAmount() {
			n++
		} else if r.endsInAmount() {
			n, headless = n+1, headless || (!r.region.headed || d.lender != nil) && r.account == ""
		}
	}
	if n > 1 && n*4 > len(d.rows) || headless {
		d.doubt = cmp.Or(d.doubt, "its labels start or end with amounts, so a column was missed")
	}
}

// doubtBorrowedHeaders doubts a plan that stands under the header of another kind of table,
// unless its like have no other: a Teilfinanzplan may share the header of its Teilergebnisplan.
func doubtBorrowedHeaders(drafts []*draft) {
	type kind struct {
		part      *part
		statement budget.Statement
		whole     bool
	}
	kindOf := func(d *draft) kind {
		return kind{d.part, d.statement, d.title.Extent == lexicon.Whole || d.unit == nil && !d.kameral && d.statement != budget.Investition}
	}
	// headed counts the tables of a kind that have a header, less those that have none.
	headers, headed := map[kind][]*layout{}, map[kind]int{}
	// filled has the places of the columns in which a kind has amounts under a borrowed header.
	filled := map[kind]map[int]bool{}
	for _, d := range drafts {
		k := kindOf(d)
		if d.lender != nil && kindOf(d.lender) != k {
			filled[k] = d.filledColumns(filled[k])
		}
		if d.lender != nil && kindOf(d.lender) != k && d.title.fresh {
			headed[k]--
		} else if d.lender == nil {
			if headed[k]++; !slices.Contains(headers[k], d.layout) {
				headers[k] = append(headers[k], d.layout)
			}
		}
	}
	// started lists the lenders after which a new title has stood on a later page, with no header below it.
	started := map[*draft]bool{}
	for _, d := range drafts {
		lender := d.lender
		if lender != nil && d.title.fresh && !d.title.continued && !d.rows[0].region.headed {
			started[lender] = true
		}
		if lender == nil || d.statement == budget.Other {
			continue
		}
		own := headers[kindOf(d)]
		switch {
		case lender.statement == budget.Other && len(lender.rows) > 1 && !slices.Contains(own, d.layout),
			d.layout.directed() && (d.rows[0].account != "" || kindOf(lender) != kindOf(d)),
			d.statement == budget.Investition && lender.statement == budget.Ergebnis,
			d.statement == budget.Ergebnis && lender.statement == budget.Investition,
			kindOf(lender) != kindOf(d) && !d.rows[0].region.headed && headed[kindOf(d)] > -commonHeader && started[lender],
			kindOf(lender) != kindOf(d) && len(filled[kindOf(d)]) == 1 && len(d.layout.columns) > 2,
			kindOf(lender) != kindOf(d) && len(own) > 0 && (!slices.ContainsFunc(own, d.layout.sameColumns) || !d.rows[0].region.headed && headed[kindOf(d)] >= 0):
			d.doubt = cmp.Or(d.doubt, "it has no header, and the one above it is another table's")
		}
	}
}

// filledColumns adds the columns that have amounts, counted from the right, to a set.
func (d *draft) filledColumns(set map[int]bool) map[int]bool {
	if set == nil {
		set = map[int]bool{}
	}
	for _, r := range d.rows {
		for _, c := range r.cells {
			set[len(c.column.layout.columns)-slices.Index(c.column.layout.columns, c.column)] = true
		}
	}
	return set
}

func (l *layout) sameColumns(o *layout) bool {
	return slices.EqualFunc(l.columns, o.columns, func(a, b *column) bool { return a.year == b.year && a.phase == b.phase && a.scale == b.scale })
}

// doubtShiftedTitles doubts the columns that may have their neighbour's title: those beside one whose title is not whole,
// and all of a header that has several such, or in which amounts lack a year while a year lacks amounts.
func (l *layout) doubtShiftedTitles() {
	isUndated := func(c *column) bool {
		return c.filled && !c.ignored && c.year == 0 && (c.phase.IsYearly() || c.marked && c.phase == "" && c.doubt != budget.NoPhase)
	}
	isBroken := func(c *column) bool {
		halved := strings.HasSuffix(c.title, " Ct") && lexicon.Scale(c.title) == 0 // it has the title of its cents alone
		return c.words.Mixed || halved || isUndated(c) && (c.phase != "" || c.title == "")
	}
	broken, undated, empty := 0, false, false
	for _, c := range l.columns {
		if isBroken(c) {
			broken++
		}
		undated, empty = undated || isUndated(c) || c.filled && c.lentYear && c.phase.IsYearly(), empty || !c.filled && c.year != 0
	}
	for i, c := range l.columns {
		if undated && empty || broken > 1 || l.skipsAYear() || l.splitsForecasts() || slices.ContainsFunc(l.columns[max(i-1, 0):min(i+2, len(l.columns))], isBroken) {
			c.doubt = cmp.Or(c.doubt, "the titles of its header seem to have slipped against the columns")
		}
	}
}

// skipsAYear reports whether a planned year is missing between two others.
func (l *layout) skipsAYear() bool {
	var years []int
	for _, c := range l.columns {
		if c.year != 0 && (c.phase == budget.Budget || c.phase == budget.Forecast) {
			years = append(years, c.year)
		}
	}
	slices.Sort(years)
	years = slices.Compact(years)
	return len(years) > 0 && years[len(years)-1]-years[0] >= len(years)
}

// splitsForecasts reports whether an Ansatz stands between two forecasts.
func (l *layout) splitsForecasts() bool {
	for i := 1; i+1 < len(l.columns); i++ {
		if l.columns[i].phase == budget.Budget && !l.columns[i].ignored && l.columns[i-1].phase == budget.Forecast && l.columns[i+1].phase == budget.Forecast {
			return true
		}
	}
	return false
}

// doubtCommittedIncome doubts a column of Verpflichtungsermächtigungen that holds income, which cannot be committed.
func (d *draft) doubtCommittedIncome() {
	for i, c := range d.columns {
		if c.Phase.IsCommitment() && slices.ContainsFunc(d.rows, func(r *row) bool {
			return r.direction == budget.In && r.values[i].cents != 0
		}) {
			for j := max(i-1, 0); j < min(i+2, len(d.columns)); j++ {
				d.columns[j].Doubt = cmp.Or(d.columns[j].Doubt, "it or its neighbour is titled as commitments, but holds income")
			}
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

// doubtOutlierColumns doubts a column that one table has where all its like have another: sums cannot catch a wrong year.
func doubtOutlierColumns(drafts []*draft) {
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

// doubtOutlierPhases doubts a column that a few tables give another phase than most give its year, in place of that one.
// It has then most likely got the word of its neighbour's title.
func doubtOutlierPhases(drafts []*draft) {
	pages := map[slot][]int{}
	for _, d := range drafts {
		for _, c := range d.columns {
			at := slot{d.part, c.Year, c.Phase}
			if seen := pages[at]; d.statement != budget.Other && (len(seen) == 0 || seen[len(seen)-1] != d.rows[0].page) {
				pages[at] = append(seen, d.rows[0].page)
			}
		}
	}
	instead := map[budget.Phase]budget.Phase{budget.Budget: budget.Actual, budget.Actual: budget.Budget, budget.Commitment: budget.Budget}
	for _, d := range drafts {
		for i, c := range d.columns {
			usual := slot{d.part, c.Year, instead[c.Phase]}
			own, others := len(pages[slot{d.part, c.Year, c.Phase}]), len(pages[usual])
			// Measures may have columns of their own, on as many pages as they like.
			if d.unit == nil || d.statement == budget.Other || usual.phase == "" || others < commonHeader || own > 1 && (own*2 > others || d.statement == budget.Investition) {
				continue
			}
			if d.printsWithout(i, usual.phase) {
				d.columns[i].Doubt = cmp.Or(c.Doubt, "the other tables give this year another phase")
			}
		}
	}
}

// printsWithout reports whether a column has cells under a header that lacks another phase of its year. A long table has several headers.
func (d *draft) printsWithout(index int, other budget.Phase) bool {
	isOther := func(c *column) bool { return c.year == d.columns[index].Year && c.phase == other }
	return slices.ContainsFunc(d.rows, func(r *row) bool {
		return slices.ContainsFunc(r.cells, func(c cell) bool {
			return c.index == index && !slices.ContainsFunc(c.column.layout.columns, isOther)
		})
	})
}

// fewestFlipped is how many rows of one side must be below zero before that is no chance.
const fewestFlipped = 3

// doubtFlippedColumns doubts a column in which nearly all income, or all spending, is below zero. Its sums hold with every sign lost.
func (d *draft) doubtFlippedColumns() {
	for i, c := range d.columns {
		var negative, positive signBalance
		for _, r := range d.rows {
			switch cents := r.values[i].cents * amount.Cents(r.sign); {
			case r.parent != nil || r.role != budget.Item:
			case cents < 0:
				negative.add(r.direction, 1)
			case cents > 0:
				positive.add(r.direction, 1)
			}
		}
		isFlipped := func(negative, positive int) bool { return negative >= fewestFlipped && negative > 3*positive }
		if !isChange(c.Phase) && (isFlipped(negative.in, positive.in) || isFlipped(negative.out, positive.out)) {
			d.columns[i].Doubt = cmp.Or(c.Doubt, "nearly all its income or spending is below zero, so its signs were probably misread")
		}
	}
}
