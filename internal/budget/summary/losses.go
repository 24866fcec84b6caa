package summary

import (
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/lazy"
)

// Loss is the forms that the reader failed on in the same way and for the same reason.
type Loss struct {
	Forms []Form
	Fault budget.FormFault
	// Lost and Amounts add up the counts that the forms' reasons start with, if they do. Cause is the rest of them.
	Lost, Amounts int
	Cause         string
}

// countedReason parts a reason such as "12 of its 40 amounts are not verified: it has no label".
var countedReason = lazy.Regexp(`(?s)^(\d+) of its (\d+) amounts (.+)`)

// Losses groups the failed forms, in the order of each group's first.
func (a Account) Losses() []Loss {
	var losses []Loss
	for _, f := range a.FailedForms {
		cause, lost, amounts := f.Reason, 0, 0
		if m := countedReason().FindStringSubmatch(f.Reason); m != nil {
			cause = m[3]
			lost, _ = strconv.Atoi(m[1])
			amounts, _ = strconv.Atoi(m[2])
		}
		at := slices.IndexFunc(losses, func(l Loss) bool { return l.Fault == f.Fault && l.Cause == cause })
		if at < 0 {
			at, losses = len(losses), append(losses, Loss{Fault: f.Fault, Cause: cause})
		}
		l := &losses[at]
		l.Forms, l.Lost, l.Amounts = append(l.Forms, f), l.Lost+lost, l.Amounts+amounts
	}
	return losses
}

// LacksProof reports whether the lost amounts were read, and only not verified.
func (l Loss) LacksProof() bool { return strings.HasPrefix(l.Cause, "are not verified") }

// Unproven counts the failed forms' amounts that are not verified, if only they make the document partly read. Otherwise it is zero.
func (a Account) Unproven() int {
	n := 0
	for _, l := range a.Losses() {
		if !l.LacksProof() || len(a.LostPages) > 0 {
			return 0
		}
		n += l.Lost
	}
	return n
}
