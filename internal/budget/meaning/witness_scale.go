package meaning

import (
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// The amounts of a form that states no scale are euros only if they look it.
const (
	// largeAmount is where figures start that TEUR seldom reach, and hugeAmount where they never do. Both are in thousandths.
	largeAmount = 10_000 * 1000
	hugeAmount  = 20_000_000 * 1000
	// roundShare and largeShare are divisors: plans round to hundreds, which figures in TEUR do by chance alone.
	roundShare = 5
	largeShare = 10
	// manyRound is how many round figures it takes to speak against a printed note.
	manyRound = 12
	// sameMagnitude is the most that two years' columns of one scale differ by.
	sameMagnitude = 20
)

const (
	noScale       = "nothing says whether it is in euros, thousands or millions"
	contraryScale = "a note calls it thousands or millions, but its amounts look like euros"
)

// scaleEvidence is what the figures of some columns say of their scale.
type scaleEvidence struct {
	filled, large, round, known int
	// certain says that a figure has cents, a currency, or a size that only euros reach.
	certain bool
	// fractions counts the figures with one decimal or three, which euros never have.
	fractions int
	// doubt is the verdict.
	doubt string
}

func (l *scaleEvidence) add(c *cell) {
	size := max(c.number.Thousandths, -c.number.Thousandths)
	if size == 0 {
		return
	}
	l.filled++
	if c.number.Decimals == 1 || c.number.Decimals > 2 {
		l.fractions++
		return
	}
	l.certain = l.certain || c.number.Decimals == 2 && size >= 1000*1000 && (c.column.scale == 1 || size%1000 != 0) || size >= hugeAmount || c.hasCurrency()
	if size >= largeAmount {
		if l.large++; size%(100*1000) == 0 {
			l.round++
		}
	}
}

func (c *cell) hasCurrency() bool {
	last := c.printed[len(c.printed)-1]
	return (last > '9' || c.printed[0] > '9') && lexicon.Scale(c.printed) == 1
}

func (l *scaleEvidence) fractional() bool { return l.fractions*4 > l.filled }

// euros reports whether the figures can hardly be anything else. Those that are known stand as euros elsewhere too.
func (l *scaleEvidence) euros() bool {
	often := func(n int) bool { return n >= 2 && n*roundShare >= l.large && l.large*largeShare >= l.filled }
	return !l.fractional() && (l.certain || often(l.round) || often(l.known))
}

// scaleGroup is the columns that have one scale: the like columns of a plan's form, or of one other table.
type scaleGroup struct {
	part  *part
	form  string
	table *draft
	scale int64
	// stated says that words name the scale, and noted that they stand outside the header.
	stated, noted bool
}

func (d *draft) scaleGroup(r *row, c *column) scaleGroup {
	g := scaleGroup{part: d.part, scale: c.scale, stated: c.scaled || r.region.inEuros, noted: c.noted}
	if g.form = r.region.form; d.statement == budget.Other || g.form == "" {
		g.table = d
	}
	return g
}

// eachFigure visits the cells of the tables that may hold euros.
func eachFigure(drafts []*draft, visit func(d *draft, r *row, c *cell)) {
	for _, d := range drafts {
		for _, r := range d.rows {
			for i := range r.cells {
				if c := &r.cells[i]; r.region != nil && !c.column.ignored {
					visit(d, r, c)
				}
			}
		}
	}
}

// witnessScales looks for positive evidence of each column's scale, since sums hold at any.
func witnessScales(drafts []*draft) {
	adoptScales(drafts)
	groups := map[scaleGroup]*scaleEvidence{}
	var last scaleGroup
	var own *scaleEvidence
	eachFigure(drafts, func(d *draft, r *row, c *cell) {
		if g := d.scaleGroup(r, c.column); own == nil || g != last {
			if last, own = g, groups[g]; own == nil {
				own = &scaleEvidence{}
				groups[g] = own
			}
		}
		own.add(c)
		c.scaleEvidence = own
	})
	for g, l := range groups {
		switch {
		case l.filled == 0:
		case g.noted && g.scale > 1 && l.euros() && (l.certain || l.round >= manyRound):
			l.doubt = contraryScale
		case g.scale == 1 && l.fractional(), !g.stated && !l.euros():
			l.doubt = noScale
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(groups)), func(l *scaleEvidence) bool { return l.doubt == noScale }) {
		countKnown(drafts)
	}
	for g, l := range groups {
		if !g.stated && l.euros() {
			l.doubt = ""
		}
	}
}

// countKnown counts the large figures of doubted columns that another table prints for the same year in euros.
func countKnown(drafts []*draft) {
	type figure struct {
		year int
		size int64
	}
	figureOf := func(c *cell) figure { return figure{c.column.year, max(c.number.Thousandths, -c.number.Thousandths)} }

	wanted := map[figure][]*scaleEvidence{}
	eachFigure(drafts, func(_ *draft, _ *row, c *cell) {
		if f := figureOf(c); f.size >= largeAmount && c.scaleEvidence.doubt == noScale {
			wanted[f] = append(wanted[f], c.scaleEvidence)
		}
	})
	for _, d := range drafts {
		for _, r := range d.rows {
			for i := 0; i < len(r.cells) && len(wanted) > 0; i++ {
				c := &r.cells[i]
				if f := figureOf(c); f.size >= largeAmount && wanted[f] != nil && c.column.scale == 1 && !c.column.ignored && (c.scaleEvidence == nil || c.scaleEvidence.doubt == "") {
					for _, l := range wanted[f] {
						l.known++
					}
					delete(wanted, f)
				}
			}
		}
	}
}

// adoptScales gives a plan's column that states no scale that of the year beside it, if their amounts are of one size.
// A unit that spans several columns is often printed above one of them.
func adoptScales(drafts []*draft) {
	type pair struct{ bare, stated *column }
	type tally struct{ rows, alike int }
	tallies := map[pair]tally{}
	var pairs []pair
	for _, d := range drafts {
		for _, r := range d.rows {
			for i := 0; i < len(r.cells) && d.statement != budget.Other; i++ {
				bare := &r.cells[i]
				for j := 0; j < len(r.cells) && !bare.column.scaled && bare.column.phase.IsYearly(); j++ {
					stated := &r.cells[j]
					a, b := bare.number.Thousandths, stated.number.Thousandths
					if !stated.column.scaled || !stated.column.phase.IsYearly() || a == 0 || b == 0 {
						continue
					}
					p := pair{bare.column, stated.column}
					t := tallies[p]
					if t.rows++; t.rows == 1 {
						pairs = append(pairs, p)
					}
					if a, b = max(a, -a), max(b, -b); max(a, b)/min(a, b) < sameMagnitude {
						t.alike++
					}
					tallies[p] = t
				}
			}
		}
	}
	for _, p := range pairs {
		if t := tallies[p]; !p.bare.scaled && t.alike >= 2 && t.alike*4 >= t.rows*3 && (!p.bare.cents || p.stated.scale == 1 || p.stated.cents) {
			p.bare.scale, p.bare.scaled, p.bare.noted = p.stated.scale, true, true
		}
	}
}

// isMoney reports whether a figure of a table that is no plan is an amount. Words or its looks must say so.
func (d *draft) isMoney(r *row, c *cell) bool {
	switch {
	case r.region == nil || c.hasCurrency():
		return true
	case r.label.words().Count || !c.column.scaled && (c.column.words.Count || d.title.Counts):
		return false
	}
	return c.scaleEvidence == nil || c.scaleEvidence.doubt != noScale || c.column.scaled || c.column.words.Money || d.speaksOfMoney()
}

// speaksOfMoney reports whether a table's header or a good part of its labels have the words of amounts.
func (d *draft) speaksOfMoney() bool {
	if d.money == nil {
		n := 0
		for _, r := range d.rows {
			if r.label.words().Money {
				n++
			}
		}
		speaks := n*3 >= len(d.rows) || lexicon.NamesMoney(lexicon.Fold(d.layout.stub))
		d.money = &speaks
	}
	return *d.money
}
