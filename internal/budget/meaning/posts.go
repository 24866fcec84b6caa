package meaning

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

const allStaff = lexicon.Beamte | lexicon.Beschaeftigte

func staffOf(r *row) lexicon.Staff { return lexicon.ReadStaff(r.text) }

// statedPosts gives the total of a Stellenplan for each year. Most print one for the Beamte and one for the Beschäftigte,
// which is none: a total must take in both.
func (d *draft) statedPosts(identity budget.Identity) (stated []budget.Stated) {
	if d.besideUnit || d.annex.otherOwner {
		return nil
	}
	d.countPosts(identity)
	d.solveAnnex()
	total, doubt := d.totalOfPosts()
	if total == nil {
		return nil
	}
	for _, c := range total.cells {
		s := budget.Stated{
			Key: lexicon.Stellen, Part: d.part.index, Year: d.columns[c.index].Year, Phase: budget.Budget, Value: hundredths(c.cents),
			Page: total.page, Box: c.box, Quote: total.text, Doubt: cmp.Or(doubt, d.doubt),
		}
		for _, term := range total.terms {
			s.Terms = append(s.Terms, hundredths(d.rows[term].values[c.index].cents))
		}
		if c.cents%10 != 0 {
			s.Doubt, s.Terms = "it is rounded", nil
		}
		stated = append(stated, s)
	}
	return stated
}

func hundredths(thousandths amount.Cents) amount.Cents { return (thousandths + 5) / 10 }

// countPosts keeps the figures that count a year's posts, in thousandths. Each year is one column, whatever table it stands in.
func (d *draft) countPosts(identity budget.Identity) {
	years := map[*column]int{}
	for _, r := range d.rows {
		r.sign, r.role = 1, budget.Item
		kept := r.cells[:0]
		for _, c := range r.cells {
			if _, ok := years[c.column]; !ok {
				datePosts(c.column.layout, identity, years)
			}
			if year := years[c.column]; year != 0 {
				if c.index = slices.IndexFunc(d.columns, func(o budget.Column) bool { return o.Year == year }); c.index < 0 {
					c.index, d.columns = len(d.columns), append(d.columns, budget.Column{Year: year})
				}
				c.value = value{cents: amount.Cents(c.number.Thousandths), printed: true}
				kept = append(kept, c)
			}
		}
		if len(kept) == 0 && len(r.cells) > 0 {
			r.indent = 0 // a row of other columns is no heading
		}
		r.cells = kept
	}
	for _, r := range d.rows {
		r.values = make([]value, len(d.columns))
		for _, c := range r.cells {
			r.values[c.index] = c.value
		}
	}
}

// datePosts finds for each year the one column of a header that has all its posts. The others get no year.
func datePosts(l *layout, identity budget.Identity, years map[*column]int) {
	byYear := map[int][]*column{}
	for _, c := range l.columns {
		years[c] = 0
		words := lexicon.ReadStockColumn(c.title)
		if len(c.near) > 0 && lexicon.CountsPlannedPosts(c.near[0]) {
			words.Complete(lexicon.ReadStockColumn(c.near[0]))
		}
		if words.Year == 0 && words.Relative && identity.Years.First == identity.Years.Last && identity.Years.First != 0 {
			words.Year = identity.Years.First + words.Offset
		}
		if c.filled && words.Year != 0 && !words.Other && !words.Closing && lexicon.CountsPlannedPosts(c.title) {
			byYear[words.Year] = append(byYear[words.Year], c)
		}
	}
	for year, columns := range byYear {
		if len(columns) > 1 {
			columns = slices.DeleteFunc(columns, func(c *column) bool {
				folded := lexicon.Fold(c.title)
				return !strings.Contains(folded, "gesamt") && !strings.Contains(folded, "neu")
			})
		}
		if len(columns) == 1 && lexicon.ReadStaff(columns[0].title) != lexicon.Beamte && lexicon.ReadStaff(columns[0].title) != lexicon.Beschaeftigte {
			years[columns[0]] = year
		}
	}
}

// totalOfPosts finds the largest total that takes in every group of staff that the Stellenplan has.
func (d *draft) totalOfPosts() (total *row, doubt string) {
	groups, headed, printed := map[*row]lexicon.Staff{}, lexicon.Staff(0), lexicon.Staff(0)
	for _, r := range d.rows {
		if own := staffOf(r); len(r.cells) == 0 && own != 0 && own != allStaff {
			headed, printed = own, printed|own
		} else if len(r.cells) > 0 {
			if groups[r] = own; len(r.terms) == 0 {
				groups[r] = cmp.Or(own, headed)
			}
			printed |= groups[r]
		}
	}
	size := func(r *row) amount.Cents { return r.cells[0].cents }
	for _, r := range d.rows {
		if !r.isTotal() || r.aside || total != nil && size(r) < size(total) {
			continue
		}
		var taken lexicon.Staff
		for o := range d.covered(r) {
			taken |= groups[o]
		}
		if taken == allStaff || taken == printed && printed != lexicon.Beamte && len(r.terms) > 0 {
			if total, doubt = r, ""; taken != allStaff {
				doubt = "nothing shows that it takes in both Beamte and Beschäftigte"
			}
		}
	}
	if total != nil && d.leavesOut(total) {
		doubt = "the Stellenplan has posts that it does not take in"
	}
	return total, doubt
}

// leavesOut reports whether posts stand outside a total, and are not merely its own printed again.
func (d *draft) leavesOut(total *row) bool {
	covered := d.covered(total)
	repeats := func(r *row) bool {
		return slices.ContainsFunc(d.rows, func(o *row) bool { return covered[o] && o.values[r.cells[0].index] == r.cells[0].value })
	}
	repeated := map[*row]bool{}
	for _, r := range slices.Backward(d.rows) {
		if r.nonZero() == 0 || covered[r] || repeated[r] || r.aside || r.isPartial() || r.parent != nil {
			continue
		}
		if !repeats(r) {
			return true
		}
		for o := range d.covered(r) {
			repeated[o] = true
		}
	}
	return false
}
