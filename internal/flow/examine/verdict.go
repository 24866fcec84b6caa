package examine

import (
	"fmt"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/summary"
	"beleg/internal/job/fault"
)

// RequirePlan returns a [*StopError] that says why a reading holds no budget, or nil if it holds one.
func RequirePlan(r *budget.Reading) error {
	if r.HasPlan() {
		return nil
	}
	if r.Identity.Edition.Kind == budget.Aenderungsliste {
		return &fault.StopError{Reason: "no budget found: this is an Änderungsliste, which is no edition of one; if it is not, give --edition"}
	}
	if len(r.FailedForms()) > 0 {
		return &fault.StopError{Reason: PartlyRead(r)}
	}
	count := map[budget.UnreadKind]int{}
	for _, u := range r.Unread {
		count[u.Kind]++
	}
	reason := "no budget found in the PDF"
	if n := count[budget.Scanned]; n > 0 {
		reason += fmt.Sprintf("; scanned pages: %d of %d; %s", n, r.Pages, describe.NeedsTesseract)
	} else if n := count[budget.ScannedWithText] + len(r.Scans); n > 0 {
		reason += fmt.Sprintf("; scanned pages: %d of %d, so look for a version with text", n, r.Pages)
	}
	if n := count[budget.Garbled] + count[budget.Damaged]; n > 0 {
		reason += fmt.Sprintf("; garbled or damaged pages: %d of %d", n, r.Pages)
	}
	return &fault.StopError{Reason: reason}
}

// RequireWhole is [RequirePlan], and also returns a [*StopError] for a budget that is only partly read.
func RequireWhole(r *budget.Reading) error {
	if err := RequirePlan(r); err != nil || !r.PartlyRead() {
		return err
	}
	return &fault.StopError{Reason: PartlyRead(r)}
}

// PartlyRead says why a reading is only partly read, or nothing.
func PartlyRead(r *budget.Reading) string { return describe.PartlyRead(summary.AccountOf(r)) }

// FaultsOf is what the guard is told of a reading.
func FaultsOf(c budget.Checked) guard.Faults {
	faults := guard.FaultsOf(c)
	faults.PartlyRead = PartlyRead(c.Reading)
	return faults
}

// RequireProof returns a [*StopError] unless a sum holds for some value of the plans.
func RequireProof(c budget.Checked) error {
	if err := RequirePlan(c.Reading); err != nil {
		return err
	}
	for i, status := range c.Proof.Statuses {
		if status == budget.Verified && c.Reading.Tables[c.Reading.Cells[i].Table].Statement != budget.Other {
			return nil
		}
	}
	const reason = "the layout was not understood: no value of the plans is verified; "
	if len(c.Reading.FailedForms()) > 0 {
		return &fault.StopError{Reason: reason + PartlyRead(c.Reading) + ", and give --profile"}
	}
	return &fault.StopError{Reason: reason + "see 'beleg layout FILE', and give --profile"}
}
