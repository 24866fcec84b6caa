package meaning

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
	"beleg/internal/paper/amount"
)

// noteReach is how many lines a note on the scale may stand from its table.
const noteReach = 3

// scaleAround finds a note such as "Angaben in TEUR" right above a table, or else one for the whole page. It gives zero if there is none.
func (r *Reader) scaleAround(t *table.Table) int64 {
	blocks := r.page.sheet.Blocks
	at := slices.IndexFunc(blocks, func(b table.Block) bool { return b.Table == t })
	start := at
	for start > 0 && blocks[start-1].Table == nil {
		start--
	}
	for i := at - 1; i >= start; i-- {
		if line := blocks[i].Line; at-i <= noteReach || !r.page.wordy || speaksOfAll(line) {
			if scale := scaleIn(line); scale > 0 {
				return scale
			}
		}
	}
	end := at + 1
	for end < len(blocks) && blocks[end].Table == nil {
		end++
	}
	var below []ledger.Line
	if n := len(t.Rows); n > 0 && len(t.Rows[n-1].Cells) == 0 {
		below = slices.Clone(t.Rows[n-1].Lines)
	}
	for i := at + 1; i < end; i++ {
		// A note above the next table is that one's.
		if end == len(blocks) && (i == at+1 || !r.page.wordy) || i == at+1 && end-at > noteReach+1 {
			below = append(below, blocks[i].Line)
		}
	}
	for _, line := range below {
		if scale := scaleIn(line); scale > 0 && speaksOfAll(line) {
			return scale
		}
	}
	return 0
}

// speaksOfAll tells a note on a table's amounts from the caption of a chart.
func speaksOfAll(line ledger.Line) bool {
	return slices.ContainsFunc(line.Tokens, func(t ledger.Token) bool {
		return strings.HasSuffix(t.Text, "ngaben") || strings.HasSuffix(t.Text, "eträge") || t.Text == "Werte"
	})
}

// scaleIn gives the scale that a line names, or zero.
func scaleIn(line ledger.Line) int64 {
	if !slices.ContainsFunc(line.Tokens, func(t ledger.Token) bool { return lexicon.MayNameScale(t.Text) }) {
		return 0
	}
	var found int64
	for _, phrase := range line.Phrases() {
		text := ledger.Join(phrase)
		if (strings.Contains(text, "in ") || len(phrase) <= 3 || strings.ContainsAny(text[len(text)-1:], ")]-")) && !heading.IsSentence(phrase) &&
			!slices.ContainsFunc(phrase, func(t ledger.Token) bool {
				return t.Kind == ledger.Figure && t.Number.Thousandths != 1_000_000 && len(t.Text) > 2
			}) {
			found = max(found, lexicon.Scale(text))
		}
	}
	return found
}

// doubtOutlierScales doubts small amounts that one table calls euros, in a year that most tables give in thousands.
func doubtOutlierScales(drafts []*draft) {
	lean := map[slot]int{}
	for _, d := range drafts {
		for _, c := range d.columns {
			if d.statement != budget.Other {
				lean[slot{d.part, c.Year, c.Phase}] += cmp.Compare(c.Scale, 2)
			}
		}
	}
	for _, d := range drafts {
		for i, c := range d.columns {
			besideThousands := c.Phase == budget.Forecast && slices.ContainsFunc(d.layout.columns, func(o *column) bool { return o.phase == c.Phase && o.scale > 1 })
			if d.statement == budget.Other || c.Scale != 1 || lean[slot{d.part, c.Year, c.Phase}] <= 0 && !besideThousands {
				continue
			}
			isEuros := func(r *row) bool {
				cents := r.values[i].cents.Abs()
				return cents >= 10_000*amount.Euro && (!besideThousands || cents%(100*amount.Euro) == 0 && cents >= 100_000*amount.Euro)
			}
			if !slices.ContainsFunc(d.rows, isEuros) && slices.ContainsFunc(d.rows, func(r *row) bool { return r.values[i].cents != 0 }) {
				d.columns[i].Doubt = cmp.Or(c.Doubt, "its amounts are small, and its like are given in thousands")
			}
		}
	}
}

// leap is a change from one year to the next that only a wrong scale explains, if nearly every row makes it.
const leap = 200

// doubtScales doubts a column that is about a thousand times off another. Each column's sums hold at any scale.
func doubtScales(drafts []*draft) {
	type title struct {
		layout *layout
		text   string
	}
	// A pair is the numbers of two titles, which are cheaper to look up than their texts.
	type pair struct{ small, large int32 }
	type tally struct{ rows, leaps int }
	numbers, tallies := map[title]int32{}, map[pair]tally{}
	eachPair := func(visit func(d *draft, small, large int, p pair)) {
		var own []int32
		for _, d := range drafts {
			if own = own[:0]; d.statement == budget.Other {
				continue
			}
			for i := range d.columns {
				t := title{d.layout, d.columns[i].Title}
				if numbers[t] == 0 {
					numbers[t] = int32(len(numbers) + 1)
				}
				own = append(own, numbers[t])
			}
			for i := range d.columns {
				phase := d.columns[i].Phase
				if !phase.IsYearly() && phase != budget.Commitment && phase != budget.Total {
					continue
				}
				for j := range d.columns {
					if i != j && d.columns[j].Phase.IsYearly() {
						visit(d, i, j, pair{own[i], own[j]})
					}
				}
			}
		}
	}
	eachPair(func(d *draft, small, large int, p pair) {
		t := tallies[p]
		for _, r := range d.rows {
			if a, b := r.values[small].cents.Abs(), r.values[large].cents.Abs(); min(a, b) > 0 {
				if t.rows++; b >= leap*a {
					t.leaps++
				}
			}
		}
		tallies[p] = t
	})
	if maps.DeleteFunc(tallies, func(_ pair, t tally) bool { return t.leaps < 2 || t.leaps*5 < t.rows*4 }); len(tallies) == 0 {
		return
	}
	eachPair(func(d *draft, small, large int, p pair) {
		if _, leaps := tallies[p]; !leaps {
			return
		}
		for _, i := range []int{small, large} {
			if c := &d.columns[i]; lexicon.Scale(c.Title) == 0 && (i == small || c.Scale > 1) {
				c.Doubt = cmp.Or(c.Doubt, "it is about a thousand times off another column, so its scale is not established")
			}
		}
	})
}
