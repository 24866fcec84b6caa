package meaning

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// draft is a table while the document is still being read.
type draft struct {
	part   *part
	unit   *unit
	title  title
	layout *layout
	// measure is the code of the investment measure that the rows belong to.
	measure, measureName string
	kameral              bool
	// inherited says that measures start a page of their own with no heading, and so have the unit of the pages before.
	inherited bool
	// lender is the earlier draft whose header it stands under, having none of its own.
	lender *draft
	// listed says that the measure before it took a single row.
	listed bool
	// besideUnit says that its unit is named on its page, or has had a plan just before.
	besideUnit bool
	rows       []*row
	// path and passed are the headings that its unit was taken from, and all that stood before it.
	path   []heading.Entry
	passed []mention
	// headingBox is where its unit is named, if on its first page.
	headingBox page.Box

	// annex is the title of a table that is read as one, and ownScope that of its part.
	annex annexTitle
	// claimed says that an enterprise is named on its page or the cover just before, and followsCover that such a cover is near.
	claimed, followsCover bool
	ownScope              budget.Scope

	// Set once the whole document is known.
	statement budget.Statement
	satzung   budget.Statement
	// seems is the statement that an Other table has the looks of, and could not be read as.
	seems budget.Statement
	form  int
	doubt string
	// money is nil until the table's words have been asked whether its figures are amounts.
	money   *bool
	signs   profile.Signs
	columns []budget.Column
}

func (d *draft) hasCells() bool {
	return slices.ContainsFunc(d.rows, func(r *row) bool { return len(r.cells) > 0 })
}

type row struct {
	region                 *region
	page                   int
	line, account, measure string
	label                  *label
	indent                 page.Coord
	operator               byte
	bold                   bool
	cells                  []cell
	// section is the direction that the heading above the row names, and aside says that it was "nachrichtlich".
	section budget.Direction
	aside   bool
	// side is the half of a kameral plan, or of a list of measures, that the row stands in. It is set where no word of its own tells.
	side budget.Direction
	// heads says that the row is a measure's heading, whose amounts are the balance of the rows below.
	heads bool
	*annexRow

	// Set once the whole document is known.
	concept   lexicon.Definition
	direction budget.Direction
	role      budget.Role
	parent    *row // of a Detail or a "davon" row
	terms     []int
	doubt     string
	// sign turns a printed amount into a normalised one.
	sign int8
	// beforeFlip is set while the row is flipped on trial.
	beforeFlip *orientation
	// values holds the printed amounts by the draft's columns, and steps their precision.
	values []value
}

type value struct {
	cents, step amount.Cents
	printed     bool
}

// effect is what the row's amount in a column adds to a result.
func (r *row) effect(column int) amount.Cents {
	return r.values[column].cents * amount.Cents(r.sign*r.direction.Sign())
}

// nonZero counts the columns in which the row has something to add.
func (r *row) nonZero() int {
	n := 0
	for _, v := range r.values {
		if v.cents != 0 {
			n++
		}
	}
	return n
}

type cell struct {
	column    *column
	printed   string
	number    amount.Number
	box       page.Box
	source    page.Source
	confirmed bool
	// besideUnplaced says that its row has digits in no column.
	besideUnplaced bool
	// scaleEvidence is shared by the cells that have one scale.
	scaleEvidence *scaleEvidence

	// Set once the whole document is known.
	index int // into the draft's columns
	value
}

// usesOnlyParentheses reports whether parentheses are the plans' minus. Beside another minus
// they mark amounts that are given for information.
func usesOnlyParentheses(drafts []*draft) bool {
	var count [amount.Marked + 1]int
	for _, d := range drafts {
		for _, r := range d.rows {
			for i := range r.cells {
				if d.statement != budget.Other {
					count[r.cells[i].number.Minus]++
				}
			}
		}
	}
	return count[amount.Parentheses] > 10*(count[amount.Leading]+count[amount.Trailing])
}

// fill gives the draft its columns and turns its cells into cents. Figures that are no amounts of the plan go.
func (d *draft) fill(parenthesesAreMinus bool) {
	used := make([]*column, 0, 16)
	isPlan := d.statement != budget.Other
	scaleDoubts := map[int]string{}
	for _, r := range d.rows {
		kept := 0
		for i := range r.cells {
			c := &r.cells[i]
			cents, ok := c.number.Cents(c.column.scale)
			if reason := d.whyNoValue(r, c, parenthesesAreMinus); reason != "" {
				r.region.explain(reason, 1)
				continue
			}
			if !ok {
				r.region.lose(c.box)
				continue
			}
			if c.index = slices.IndexFunc(used, c.column.same); c.index < 0 {
				c.index, used = len(used), append(used, c.column)
			} else if c.column.doubt != "" {
				used[c.index] = c.column // a later page's header must not hide behind the first's
			}
			if c.scaleEvidence != nil && c.scaleEvidence.doubt != "" {
				scaleDoubts[c.index], c.column.unscaled = c.scaleEvidence.doubt, c.column.unscaled || isPlan
			}
			if !isPlan && r.label.words().Scale > 0 && r.label.words().Scale != c.column.scale {
				r.doubt = "its label names another scale than its column"
			}
			if c.column.negated {
				cents = -cents
			}
			c.value = value{cents: cents, printed: true}
			// A bare zero among cents is exact. So is a scan's text layer: that a sum is nearly right is then a reason for OCR.
			// One decimal among cents has probably lost its second, which rounding must not excuse.
			if c.source != page.FromLayer && (!c.column.cents || cents != 0 && (c.number.Decimals != 1 || c.column.scale > 1)) {
				c.step = c.number.Step(c.column.scale)
			}
			if kept++; kept <= i {
				r.cells[kept-1] = *c
			}
		}
		r.cells = r.cells[:kept]
	}
	d.columns = slices.Grow(d.columns, len(used))
	for i, c := range used {
		d.columns = append(d.columns, c.describe(isPlan))
		d.columns[i].Doubt = cmp.Or(scaleDoubts[i], d.columns[i].Doubt)
	}
	values := make([]value, len(d.rows)*len(used))
	for _, r := range d.rows {
		r.values, values = values[:len(used)], values[len(used):]
		for i := range r.cells {
			c := &r.cells[i]
			v := &r.values[c.index]
			v.cents, v.step, v.printed = v.cents+c.cents, max(v.step, c.step), true
		}
	}
}

// whyNoValue says why a figure is no amount of money, or none of the plan. It is empty for one that is.
func (d *draft) whyNoValue(r *row, c *cell, parenthesesAreMinus bool) string {
	isPlan := d.statement != budget.Other
	switch {
	case c.column.dropped(isPlan):
		return "in a column of codes, shares or figures per resident"
	case isPlan && c.number.Minus == amount.Parentheses && !parenthesesAreMinus:
		return "in parentheses, for information"
	case !isPlan && !d.isMoney(r, c):
		return "a count, an area or a rate"
	}
	return ""
}
