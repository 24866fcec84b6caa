package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
	"beleg/internal/job/fault"
)

// LongestDeferral separates a host that is busy from one that will never let us in.
const LongestDeferral = 7 * 24 * time.Hour

// NextAttempt gives the time for another attempt after so many failures, or zero if there is to be none.
func (r *Runner) NextAttempt(cause error, failures int) time.Time {
	if fault.Classify(cause).Class != "" || failures >= r.Options.Retry.Attempts {
		return time.Time{}
	}
	return r.afterBackoff(cause, failures)
}

func (r *Runner) afterBackoff(cause error, failures int) time.Time {
	next := r.storage.Now().Add(retry.Backoff(r.Options.Retry.Backoff.Duration, failures))
	if temporary, ok := errors.AsType[*retry.Error](cause); ok && temporary.NotBefore.After(next) {
		return temporary.NotBefore
	}
	return next
}

// PutOff queues a job again at no cost to its attempts.
func (a *Attempt) PutOff(ctx context.Context, tx store.Tx, until store.Time, cause error) error {
	a.Entry.Outcome, a.Entry.Message = store.PutOff, fault.Classify(cause).Message
	a.Job.Due, a.Job.Error = until, a.Entry.Message
	return tx.AddJob(ctx, a.Job)
}

// Retry queues a failed job again if its error's class allows that. Otherwise it returns the trouble to leave.
func (r *Runner) Retry(ctx context.Context, tx store.Tx, a *Attempt, cause error) (*store.Trouble, error) {
	if _, halted := errors.AsType[haltedError](cause); halted {
		return nil, a.PutOff(ctx, tx, store.Parked, cause)
	}
	class, job, now := fault.Classify(cause), a.Job, store.At(r.storage.Now())
	job.Failures++
	a.Entry.Message = class.Message
	next := r.NextAttempt(cause, job.Failures)
	// A host that is busy until a known time is not broken, and may be so only because of our other jobs.
	if temporary, ok := errors.AsType[*retry.Error](cause); ok && next.IsZero() && !temporary.NotBefore.IsZero() {
		if since := store.Time(job.QueuedAt); now.Sub(since) <= LongestDeferral {
			next = r.afterBackoff(cause, job.Failures)
		} else {
			a.Entry.Message += fmt.Sprintf("; it has been put off %d times since %s, and is given up", job.Failures, since)
		}
	}
	if !next.IsZero() {
		a.Entry.Outcome, job.Error, job.Due = store.Retried, class.Message, store.At(next)
		return nil, tx.AddJob(ctx, job)
	}
	trouble := &store.Trouble{
		Subject: job.Subject, Stage: job.Stage, Message: a.Entry.Message, At: now,
		Class: cmp.Or(store.Class(class.Class), store.Failed), Reason: cmp.Or(class.Reason, "attempts_exhausted"),
	}
	a.Entry.Outcome = store.Outcome(trouble.Class)
	return trouble, nil
}
