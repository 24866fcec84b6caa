// Package retry marks the errors that another attempt may not meet, and says when to make it.
package retry

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Error is a temporary failure of the infrastructure, such as a timeout or a quota.
// It says nothing about the source, and must never become a gap.
type Error struct {
	// NotBefore is the earliest time for the next attempt, or zero.
	NotBefore time.Time
	Err       error
}

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// After is how long an answer's Retry-After header asks to wait, from 0 to longest.
// It is 0 if the header is missing or malformed.
// A date is measured by the answer's own Date if it has one, since the server's clock may differ from ours.
func After(header http.Header, now time.Time, longest time.Duration) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseUint(value, 10, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		if seconds > uint64(longest/time.Second) {
			return longest
		}
		return time.Duration(seconds) * time.Second
	}
	date, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	if sent, err := http.ParseTime(header.Get("Date")); err == nil {
		now = sent
	}
	return min(max(date.Sub(now), 0), longest)
}

// Rejected is an error that another attempt would meet again.
type Rejected struct{ Message string }

func (r *Rejected) Error() string { return r.Message }

// Backoff is the pause after a job's nth failure: with a first one of 1 s, it is 1, 4, 16, 64 s and so on.
func Backoff(first time.Duration, failures int) time.Duration {
	const factor, longest = 4, time.Hour
	for ; failures > 1 && first < longest; failures-- {
		first = min(factor*first, longest)
	}
	return first
}

// Pause waits, unless ctx ends first.
func Pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
