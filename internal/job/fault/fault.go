// Package fault gives each error its class: the source's gap, a STOP for a person, or the infrastructure's, which is retried.
package fault

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/fetch"
	"beleg/internal/ext/llm"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
	"beleg/internal/paper/pdf"
)

// StopError says that a document needs a person's decision. Trying again without one gives the same.
type StopError struct{ Reason string }

func (e *StopError) Error() string { return e.Reason }

// Stop makes a [*StopError].
func Stop(format string, args ...any) error { return &StopError{fmt.Sprintf(format, args...)} }

// The reasons of the gaps that a protected PDF leaves.
const (
	PasswordNeeded = "password_needed"
	WrongPassword  = "wrong_password"
)

// badFiles are the reasons why a file itself is a gap.
var badFiles = []struct {
	err    error
	reason string
}{
	{pdf.ErrEmpty, "empty"}, {pdf.ErrNotPDF, "not_pdf"}, {pdf.ErrDamaged, "damaged"}, {pdf.ErrUnsupported, "unsupported"},
	{pdf.ErrPasswordNeeded, PasswordNeeded}, {pdf.ErrWrongPassword, WrongPassword},
}

// Classify gives an error its class. What is not known to be the source's fault or a STOP gets none:
// it is the infrastructure's, and is retried.
func Classify(err error) *child.Fault {
	fault := func(class store.Class, reason string) *child.Fault {
		return &child.Fault{Class: string(class), Reason: reason, Message: err.Error()}
	}
	if known, ok := errors.AsType[*child.Fault](err); ok {
		return known
	}
	if _, ok := errors.AsType[*retry.Error](err); ok {
		return fault("", "")
	}
	if _, ok := errors.AsType[*retry.Rejected](err); ok {
		return fault(store.Failed, "rejected")
	}
	if gap, ok := errors.AsType[*fetch.Gap](err); ok {
		return &child.Fault{Class: string(store.Gap), Reason: string(gap.Reason), Message: gap.Message}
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

// OfModel gives an error of package llm its class.
func OfModel(err error) error {
	if temporary, ok := errors.AsType[*retry.Error](err); ok {
		return fmt.Errorf("models: %w", temporary)
	}
	if errors.Is(err, llm.ErrRejected) {
		return &child.Fault{Class: string(store.Failed), Reason: "model_rejected", Message: err.Error()}
	}
	return err
}

// LostError is an artifact that is gone or damaged. It can be made again.
type LostError struct {
	Input task.Input
	Err   error
}

func (e LostError) Error() string { return e.Err.Error() }

// IsInfrastructure reports whether an error is known to be the database's, the blobs' or the disk's, and so not the asker's.
func IsInfrastructure(err error) bool {
	_, query := errors.AsType[store.QueryError](err)
	_, file := errors.AsType[*fs.PathError](err)
	_, lost := errors.AsType[LostError](err)
	return query || file || lost || store.Unreachable(err) ||
		slices.ContainsFunc([]error{blob.ErrUnavailable, blob.ErrRefused, blob.ErrDamaged, blob.ErrNotFound}, func(known error) bool { return errors.Is(err, known) })
}

// ErrInternal is a fault of the program that one document brought out.
var ErrInternal = errors.New("beleg failed on this document")

// Contain turns a panic into an error, so that one document cannot end a batch. It must be deferred itself.
func Contain(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("%w: %v at %s; please report it with the file", ErrInternal, p, panicSite())
	}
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
