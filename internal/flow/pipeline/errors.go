package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/fetch"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
	"beleg/internal/job/core"
	"beleg/internal/paper/pdf"
)

// StopError says that a document needs a person's decision. Trying again without one gives the same.
type StopError struct{ Reason string }

func (e *StopError) Error() string { return e.Reason }

// ReasonPasswordNeeded is the reason of the gap that a protected PDF leaves.
const ReasonPasswordNeeded = "password_needed"

const reasonWrongPassword = "wrong_password"

// stopAfter is returned by an effect that is to commit although its document gets no further.
type stopAfter struct{ error }

// badFiles are the reasons why a file itself is a gap.
var badFiles = []struct {
	err    error
	reason string
}{
	{pdf.ErrEmpty, "empty"}, {pdf.ErrNotPDF, "not_pdf"}, {pdf.ErrDamaged, "damaged"}, {pdf.ErrUnsupported, "unsupported"},
	{pdf.ErrPasswordNeeded, ReasonPasswordNeeded}, {pdf.ErrWrongPassword, reasonWrongPassword},
}

// classify gives an error its class. What is not known to be the source's fault or a STOP gets none:
// it is the infrastructure's, and is retried.
func classify(err error) *core.Fault {
	fault := func(class store.Class, reason string) *core.Fault {
		return &core.Fault{Class: string(class), Reason: reason, Message: err.Error()}
	}
	if known, ok := errors.AsType[*core.Fault](err); ok {
		return known
	}
	if _, ok := errors.AsType[*retry.Error](err); ok {
		return fault("", "")
	}
	if gap, ok := errors.AsType[*fetch.Gap](err); ok {
		return &core.Fault{Class: string(store.Gap), Reason: string(gap.Reason), Message: gap.Message}
	}
	if _, ok := errors.AsType[*StopError](err); ok {
		return fault(store.Case, "stop")
	}
	if errors.Is(err, ErrInternal) { // The same code on the same input would only panic again.
		return fault(store.Failed, "internal")
	}
	for _, bad := range badFiles {
		if errors.Is(err, bad.err) {
			return fault(store.Gap, bad.reason)
		}
	}
	return fault("", "")
}

// IsInfrastructure reports whether an error is known to be the database's, the blobs' or the disk's, and so not the asker's.
func IsInfrastructure(err error) bool {
	_, query := errors.AsType[store.QueryError](err)
	_, file := errors.AsType[*fs.PathError](err)
	_, lost := errors.AsType[lostError](err)
	return query || file || lost || store.Unreachable(err) ||
		slices.ContainsFunc([]error{blob.ErrUnavailable, blob.ErrRefused, blob.ErrDamaged, blob.ErrNotFound}, func(known error) bool { return errors.Is(err, known) })
}

// placedError adds to an error the cell of the status table that it leaves empty.
type placedError struct {
	error
	body string
	year int
}

func (e placedError) Unwrap() error { return e.error }

// RequirePlan returns a [*StopError] that says why a reading holds no budget, or nil if it holds one.
func RequirePlan(r *budget.Reading) error {
	if r.HasPlan() {
		return nil
	}
	if r.Identity.Edition.Kind == budget.Aenderungsliste {
		return &StopError{"no budget found: this is an Änderungsliste, which is no edition of one; if it is not, give --edition"}
	}
	if len(r.FailedForms()) > 0 {
		return &StopError{partlyRead(r)}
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
	return &StopError{reason}
}

// RequireWhole is [RequirePlan], and also returns a [*StopError] for a budget that is only partly read.
func RequireWhole(r *budget.Reading) error {
	if err := RequirePlan(r); err != nil || !r.PartlyRead() {
		return err
	}
	return &StopError{partlyRead(r)}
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
