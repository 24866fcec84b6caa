package account

import (
	"cmp"
	"fmt"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
)

// The shares, in percent, from which a loss makes a document partly read. Less is what notes and unusual rows cost.
const (
	// unreadShare and unprovenShare are of the amounts of all plans.
	unreadShare   = 1
	unprovenShare = 3
	// formShare is of one form's amounts.
	formShare = 25
	// misreadShare is how much of a form its failing sums must take for the rest to be distrusted too.
	misreadShare = 10
	// fewestLost is the least that a form must lose to count by its own share.
	fewestLost = 12
	// fewestLostInAll keeps a single stray figure from failing a short document.
	fewestLostInAll = 3
	// manyFindings separates the misprints of a short document from a table that was misread or missed.
	manyFindings = 10
)

// judge names the plans' forms that the reader has failed on: those that lose a good part of their own amounts,
// and, where the losses of all are large together, the largest of them.
func judge(r *budget.Reading, stats []formStats, whole Balance) {
	all := whole.Verified + whole.Open + whole.Mismatch + whole.Unread
	unproven := 0
	for i := range stats {
		unproven += stats[i].unproven()
	}
	for i := range r.Forms {
		f, s := &r.Forms[i], &stats[i]
		fails := func(lost, lostInAll, share int) bool {
			return lost > 0 && lost*100 >= s.amounts()*formShare && lost >= fewestLost && lost*100*2 >= all*share || lostInAll*100 > all*share && lostInAll >= fewestLostInAll && lost*8 >= lostInAll
		}
		switch {
		case f.Statement == budget.Other:
		case !s.isPlan && fails(s.Unread, whole.Unread, unreadShare):
			f.Fault, f.Reason = budget.FormUnread, "its tables look like a plan, but their header or their rows were not understood"
		case !s.isPlan:
			f.Statement = budget.Other
		case s.Misread*100 >= s.amounts()*misreadShare && fails(s.Misread, unproven, unprovenShare):
			f.Fault, f.Reason = budget.FormMisread, "the same sum fails in a good part of its tables"
		case fails(s.Unread, whole.Unread, unreadShare):
			f.Fault, f.Reason = budget.FormUnproven, fmt.Sprintf("%d of its %d amounts stand in no column that was found", s.Unread, s.amounts())
		case fails(s.unproven(), unproven, unprovenShare):
			f.Fault, f.Reason = budget.FormUnproven, fmt.Sprintf("%d of its %d amounts are not verified: %s", s.unproven(), s.amounts(), s.whyUnproven())
		}
	}
}

// unproven counts the values that the reader, and not the document, keeps from being verified.
// Single rows may be in no sum, but not most of a form.
func (s *formStats) unproven() int {
	if s.Open > 2*s.Verified && s.Misread+s.doubted == 0 && s.hasSums {
		return s.Open
	}
	return s.doubted + s.Misread + s.contradicted
}

func (s *formStats) whyUnproven() string {
	if s.contradicted > s.Misread+s.doubted {
		return "more sums fail than misprints explain"
	}
	if s.Misread > s.doubted {
		return "the same sum fails in a good part of its tables"
	}
	return cmp.Or(s.why, "no sum was found for them")
}

// Withhold takes the proof from all values of the forms that were misread.
func Withhold(c budget.Checked) budget.Checked {
	r, withheld := c.Reading, false
	for i := range r.Tables {
		if t := &r.Tables[i]; t.Form != budget.None && r.Forms[t.Form].Fault == budget.FormMisread {
			t.Doubt, withheld = cmp.Or(t.Doubt, "its form was misread"), true
		}
	}
	if withheld {
		c.Proof = check.Check(r)
	}
	return c
}
