package meaning

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// dateStocks gives each column of an annex the year at whose end its amounts stand.
func (d *draft) dateStocks(identity budget.Identity) {
	dated := map[*column]*column{}
	for _, r := range d.rows {
		for i := range r.cells {
			c := &r.cells[i]
			if dated[c.column] == nil {
				d.dateLayout(c.column.layout, identity, dated)
			}
			c.column = dated[c.column]
		}
	}
	d.splitSubtotals()
}

// dateLayout copies a header's columns, which other tables may share, and dates the copies.
func (d *draft) dateLayout(l *layout, identity budget.Identity, dated map[*column]*column) {
	var own []*column
	// A unit that spans the columns is printed above one of them, or in the title.
	scale := lexicon.Scale(d.annex.text)
	for _, c := range l.columns {
		if c.scaled && !c.ignored {
			scale = c.scale
		}
	}
	for i, source := range l.columns {
		c := *source
		if !c.scaled && scale > 0 {
			c.scale, c.scaled, c.noted = scale, true, true
		}
		c.ordinal, c.isStock = i, true
		words := lexicon.ReadStockColumn(c.title)
		for _, text := range c.near {
			if !words.Other && (d.annex.kind != budget.Bilanz || !c.hasOnlyUnit()) {
				words.Complete(lexicon.ReadStockColumn(text))
			}
		}
		// A date that spans two columns of a balance sheet has gone to the left one throughout, or to the right one.
		if d.annex.kind == budget.Bilanz && i > 0 && c.hasOnlyUnit() && !l.columns[0].hasOnlyUnit() {
			words = lexicon.ReadStockColumn(l.columns[i-1].title)
		}
		if d.date(&c, words, identity); c.year != 0 {
			c.ordinal, c.ignored = 0, c.ignored && c.words.Foreign
		}
		dated[source], own = &c, append(own, &c)
	}
	for i, c := range own {
		if d.annex.kind == budget.Bilanz && i+1 < len(own) && c.isInnerOf(own[i+1]) {
			dated[l.columns[i]].outer = own[i+1]
			continue
		}
		for _, o := range own[:i] {
			if o.outer == nil && o.year == c.year && c.year != 0 && o.filled && c.filled && o.title == c.title {
				c.ordinal, c.doubt, o.doubt = i, "another column has the same date", "another column has the same date"
			} else if o.outer == nil && o.year == c.year && c.year != 0 {
				c.ordinal = i
			}
		}
	}
}

// doubtOversizedStocks doubts a column that is titled TEUR and holds euros, as it may where a Muster's header was left standing.
func doubtOversizedStocks(drafts []*draft) {
	// mostYears is how many times a plan's largest amount no debt or balance sheet reaches.
	const mostYears = 30
	var largest amount.Cents
	for _, d := range drafts {
		for i := 0; i < len(d.rows) && d.statement != budget.Other && d.unit == nil; i++ {
			for _, v := range d.rows[i].values {
				largest = max(largest, v.cents.Abs())
			}
		}
	}
	for _, d := range drafts {
		for i, c := range d.columns {
			if d.annex.kind.HoldsStocks() && c.Scale > 1 && largest > 0 && slices.ContainsFunc(d.rows, func(r *row) bool { return r.values[i].cents/mostYears > largest }) {
				d.columns[i].Doubt = "its amounts are far larger than the whole budget, so its scale is not established"
			}
		}
	}
}

// isInnerOf reports whether a column of a balance sheet holds the items whose totals stand in the next. Their date spans both.
func (c *column) isInnerOf(next *column) bool {
	return !c.ignored && !next.ignored && (c.year == next.year && c.year != 0 || c.year == 0 && c.hasOnlyUnit())
}

func (c *column) hasOnlyUnit() bool { return c.words.Bare && c.words.Year == 0 && !c.words.Relative }

func (d *draft) date(c *column, words lexicon.StockColumn, identity budget.Identity) {
	years, closed := identity.Years, identity.Edition.Kind == budget.Jahresabschluss
	c.year, c.phase, c.doubt, c.negated, c.movement = 0, "", "", false, words.Movement
	title := lexicon.ReadStockColumn(d.annex.text)
	if words.Other {
		return
	}
	base := years.First
	if d.annex.kind == budget.Bilanz {
		// A plan prints the balance sheet of an earlier year.
		if base = title.Year; base == 0 && closed {
			base = years.First
		}
		if words.Year == 0 && !words.Relative && c.hasOnlyUnit() && title.Year != 0 && !slices.ContainsFunc(c.layout.columns, func(o *column) bool { return o.words.Year == title.Year }) {
			words.Relative = true
		}
	}
	if c.year = words.Year; c.year == 0 && words.Relative && base != 0 {
		if c.year = base + words.Offset; years.First != years.Last && d.annex.kind != budget.Bilanz {
			c.doubt = "it does not say which of the two budget years it counts from"
		}
	}
	switch {
	case c.year == 0:
		return
	case words.Opening, !words.Closing && title.Opening && !title.Closing:
		c.year--
	case !words.Closing && !title.Closing && d.annex.kind != budget.Bilanz && (!closed || !words.Relative) && c.words.Phase == "":
		c.doubt = "it does not say whether its amounts stand at the start or the end of the year"
	}
	passed := c.year < years.First-1 || closed && c.year <= years.Last || c.year < years.First && (identity.Edition.Kind == budget.Nachtrag || words.Actual || d.annex.kind == budget.Bilanz)
	switch {
	case passed && (!words.Expected || words.Actual):
		c.phase = budget.Actual
	case c.year > years.Last:
		c.phase = budget.Forecast
	default:
		c.phase = budget.Budget
	}
}

// splitSubtotals makes one column of those that share a date. A total that stands beside the last of its items gets a row of its own.
func (d *draft) splitSubtotals() {
	outermost := func(c *column) *column {
		for c.outer != nil {
			c = c.outer
		}
		return c
	}
	var rows []*row
	for _, r := range d.rows {
		cells, own := r.cells, []*row{r}
		r.cells = nil
		for _, c := range cells {
			c.column = outermost(c.column)
			at := slices.IndexFunc(own, func(o *row) bool {
				return !slices.ContainsFunc(o.cells, func(other cell) bool { return other.column == c.column })
			})
			if at < 0 {
				at, own = len(own), append(own, &row{region: r.region, page: r.page, label: &label{}, annexRow: &annexRow{}})
			}
			own[at].cells = append(own[at].cells, c)
		}
		rows = append(rows, own...)
	}
	d.rows = rows
}

func (c *column) describeStock() budget.Column {
	d := budget.Column{Title: c.title, Year: c.year, Phase: c.phase, Scale: c.scale, Movement: c.movement, Doubt: c.doubt}
	if c.year == 0 {
		d.Doubt = cmp.Or(d.Doubt, budget.NoYear)
	}
	return d
}
