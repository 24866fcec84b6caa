// Package account draws the balance of a reading: how each form's sums fare, how much of it was read,
// and whether the reader has failed on it.
package account

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/paper/page"
)

// Balance is what one reading is weighed by against another.
type Balance struct {
	// Verified, Open and Mismatch count the plans' values other than zero, and Named those of them whose row has a concept.
	Verified, Open, Mismatch, Named int
	Unread                          int
	// Misread counts the open values that a sum leaves so which fails throughout.
	Misread int
	// Across counts the sums that hold between the tables of different units.
	Across int
	Score  int
	// Troubled names the forms that another geometry or row rule might read better, the worst first.
	Troubled []string
}

// The weights of a score.
const (
	verifiedWeight = 4
	openWeight     = 1
	mismatchWeight = -1
	namedWeight    = 1
	unreadWeight   = -1
	acrossWeight   = 1
)

func (b *Balance) score() int {
	return b.Verified*verifiedWeight + b.Open*openWeight + b.Mismatch*mismatchWeight + b.Misread*(mismatchWeight-openWeight) + b.Named*namedWeight + b.Unread*unreadWeight + b.Across*acrossWeight
}

// Against says in what a balance falls short of a better one.
func (b Balance) Against(winner Balance) string {
	var reasons []string
	for _, c := range []struct {
		gap  int
		what string
	}{
		{winner.Verified - b.Verified, "%d fewer values verified"},
		{b.Unread - winner.Unread, "%d more amounts unread"},
		{b.Mismatch + b.Misread - winner.Mismatch - winner.Misread, "%d more values in failing sums"},
		{winner.Across - b.Across, "%d fewer sums across units"},
		{winner.Named - b.Named, "%d fewer values with a known label"},
	} {
		if c.gap > 0 {
			reasons = append(reasons, fmt.Sprintf(c.what, c.gap))
		}
	}
	if len(reasons) == 0 {
		return "it reads no better"
	}
	return strings.Join(reasons, ", ")
}

// formStats is how one form fares.
type formStats struct {
	Balance
	// isPlan says that its tables became plans. Doubted counts the values that lack a witness, and why the first does.
	isPlan  bool
	doubted int
	why     string
	// hasSums says that it prints totals.
	hasSums bool
	// contradicted counts the values in failing sums, if those are too many to be misprints.
	contradicted int
}

// Settle gives each form of a reading its sums, score and fault, and lists the pages with unread amounts.
func Settle(c budget.Checked) Balance {
	r := c.Reading
	stats := formStatsOf(c)
	for form, sums := range check.SumsByForm(c) {
		r.Forms[form].Sums = sums
	}
	var whole Balance
	for i := range r.Forms {
		s := &stats[i]
		if r.Forms[i].Statement != budget.Other {
			if s.Unread = r.Forms[i].Tally().Unread; !s.isPlan {
				s.Unread += r.Forms[i].Tally().Values
			}
		}
		r.Forms[i].Score = s.score()
		whole.Verified, whole.Open, whole.Mismatch = whole.Verified+s.Verified, whole.Open+s.Open, whole.Mismatch+s.Mismatch
		whole.Misread += s.Misread
		whole.Named, whole.Unread, whole.Across = whole.Named+s.Named, whole.Unread+s.Unread, whole.Across+s.Across
	}
	for i := 0; i < len(stats) && len(c.Proof.Findings) >= manyFindings; i++ {
		stats[i].contradicted = stats[i].Mismatch
	}
	whole.Score, whole.Troubled = whole.score(), troubled(r.Forms, stats)
	judge(r, stats, whole)
	listUnread(r)
	return whole
}

func formStatsOf(c budget.Checked) []formStats {
	r := c.Reading
	stats := make([]formStats, len(r.Forms))
	for i := range r.Cells {
		cell := &r.Cells[i]
		t := &r.Tables[cell.Table]
		if t.Statement == budget.Other || t.Form == budget.None {
			continue
		}
		s := &stats[t.Form]
		if s.isPlan = true; cell.Amount == 0 {
			continue
		}
		s.hasSums = s.hasSums || t.Rows[cell.Row].Role == budget.Subtotal && t.Statement != budget.Investition
		if t.Rows[cell.Row].Concept != "" {
			s.Named++
		}
		switch c.Proof.Statuses[i] {
		case budget.Verified:
			s.Verified++
		case budget.Mismatch:
			// A misread digit of a scan is no fault of its form.
			if cell.Source == page.FromText {
				s.Mismatch++
			}
		case budget.Unchecked:
			s.Open++
			if why := cmp.Or(c.Proof.Doubts[cell.Table], t.Columns[cell.Column].Doubt, t.Rows[cell.Row].Doubt); why != "" && why != budget.NoPhase {
				s.doubted, s.why = s.doubted+1, cmp.Or(s.why, why)
			}
		}
	}
	for _, cell := range c.Proof.Untied {
		if t := &r.Tables[r.Cells[cell].Table]; t.Form != budget.None && t.Statement != budget.Other && r.Cells[cell].Amount != 0 {
			s := &stats[t.Form]
			s.doubted, s.why = s.doubted+1, cmp.Or(s.why, budget.UntiedColumns)
		}
	}
	for _, cell := range c.Proof.Misread {
		if t := &r.Tables[r.Cells[cell].Table]; t.Form != budget.None && r.Cells[cell].Amount != 0 {
			stats[t.Form].Misread++
		}
	}
	for i := range c.Proof.Sums {
		if s := &c.Proof.Sums[i]; (s.Kind == budget.UnitSum || s.Kind == budget.MeasureSum) && s.Total != budget.None && r.Cells[s.Total].Amount != 0 && s.Holds() {
			if form := r.Tables[r.Cells[s.Total].Table].Form; form != budget.None {
				stats[form].Across++
			}
		}
	}
	return stats
}

func (s *formStats) amounts() int { return s.Verified + s.Open + s.Mismatch + s.Unread }

// troubleShare, as a divisor, separates a form that is cut wrongly from one with a few misprints or notes.
const troubleShare = 50

func troubled(forms []budget.Form, stats []formStats) []string {
	losses := map[string]int{}
	for i, f := range forms {
		s := &stats[i]
		loss := s.Unread + s.Mismatch + s.Misread
		for _, c := range f.Columns {
			if c.Doubt != "" && c.Doubt != budget.NoPhase {
				loss += s.doubted
				break
			}
		}
		// Labels that are joined wrongly lose their concept, while their sums may still hold.
		if f.Statement != budget.Investition && s.Named*10 < s.Verified*7 {
			loss += s.Verified - s.Named
		}
		if f.ID != "" && loss*troubleShare > s.amounts() {
			losses[f.ID] += loss
		}
	}
	return slices.SortedFunc(maps.Keys(losses), func(a, b string) int { return cmp.Or(losses[b]-losses[a], cmp.Compare(a, b)) })
}

// listUnread adds the pages with unread amounts to those that were not read.
func listUnread(r *budget.Reading) {
	amounts := map[int]int{}
	for i := range r.Forms {
		f := &r.Forms[i]
		for _, region := range f.Regions {
			if amounts[region.Page] += len(region.Unread); f.Fault == budget.FormUnread {
				amounts[region.Page] += region.Values
			}
		}
	}
	r.Unread = slices.DeleteFunc(r.Unread, func(u budget.Unread) bool { return u.Kind == budget.Pictured && amounts[u.Page] > 0 })
	for _, u := range r.Unread {
		delete(amounts, u.Page)
	}
	for number, n := range amounts {
		if n > 0 {
			r.Unread = append(r.Unread, budget.Unread{Page: number, Kind: budget.LooseAmounts, Amounts: n})
		}
	}
	slices.SortFunc(r.Unread, func(a, b budget.Unread) int { return a.Page - b.Page })
}
