package pipeline

import (
	"fmt"
	"path"
	"runtime"
	"strings"

	"beleg/internal/budget"
)

// StopError says that a document needs a person's decision. Trying again without one gives the same.
type StopError struct{ Reason string }

func (e *StopError) Error() string { return e.Reason }

// RequirePlan returns a [*StopError] that says why a reading holds no budget, or nil if it holds one.
func RequirePlan(r *budget.Reading) error {
	if r.HasPlan() {
		return nil
	}
	if r.Identity.Edition.Kind == budget.Aenderungsliste {
		return &StopError{"no budget found: this is an Änderungsliste, which is no edition of one; if it is not, give --edition"}
	}
	count := map[budget.UnreadKind]int{}
	for _, u := range r.Unread {
		count[u.Kind]++
	}
	reason := "no budget found in the PDF"
	if n := count[budget.Scanned] + count[budget.ScannedWithText]; n > 0 {
		reason += fmt.Sprintf("; scanned pages: %d of %d, so look for a version with text", n, r.Pages)
	}
	if n := count[budget.Garbled] + count[budget.Damaged]; n > 0 {
		reason += fmt.Sprintf("; garbled or damaged pages: %d of %d", n, r.Pages)
	}
	return &StopError{reason}
}

// panicSite names the line that panicked. It must be called by the deferred function.
func panicSite() string {
	const ownFrames = 3 // Callers, panicSite and the deferred function
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers[:])])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") || !more {
			return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
	}
}
