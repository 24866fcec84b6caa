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
	"beleg/internal/job/task"
)

// Flow does the work of the jobs in some pools.
type Flow interface {
	// Work makes one attempt at a job, and returns what is to commit with the job's end.
	Work(context.Context, store.Job) (Commit, error)
	// Fail takes the place of the commit if that or the work has failed. See [Runner.Retry].
	Fail(ctx context.Context, tx store.Tx, a *Attempt, cause error) error
}

// Commit runs in the transaction that ends a job, and again if that is repeated.
type Commit func(store.Tx, *Attempt) error

// FailAfter is returned by a [Commit] whose changes are to stay although its job has failed.
type FailAfter struct{ Cause error }

func (f FailAfter) Error() string { return f.Cause.Error() }

// Done is the [Commit] of a job that has no effect in the database.
func Done(store.Tx, *Attempt) error { return nil }

// Attempt is one try at a job, with what the journal is to say of it. An entry without an outcome is not written.
type Attempt struct {
	Job   store.Job
	Entry store.Entry
}

// Handler does the jobs of one stage whose jobs carry a task.
type Handler struct {
	task.Stage
	// Seats, if set, bounds the stage's jobs at work on all nodes together.
	Seats int
	Work  func(context.Context, task.Task) (Commit, error)
	// GiveUp records that a job has failed for good.
	GiveUp func(context.Context, store.Tx, task.Task, store.Trouble) error
}

// attempt returns an error only if nothing was recorded. The job then comes back at once.
func (r *Runner) attempt(ctx context.Context, flow Flow, job store.Job) error {
	r.working.Store(job.Ticket, true)
	defer r.working.Delete(job.Ticket)
	started := r.storage.Now()
	commit, err := r.work(ctx, flow, job)
	if halt, ok := errors.AsType[haltedError](err); ok && halt.Kind == store.NodeHalt {
		r.ReviewSoon()
		return errors.Join(err, retry.Pause(ctx, r.Options.Node.Poll.Duration)) // The queue is about to stop.
	}
	if err == nil {
		err = r.end(ctx, job, started, func(tx store.Tx, a *Attempt) error {
			err := commit(tx, a)
			if after, ok := errors.AsType[FailAfter](err); ok {
				return flow.Fail(ctx, tx, a, after.Cause)
			}
			return err
		})
	}
	if cause := err; cause != nil && ctx.Err() == nil {
		err = r.end(ctx, job, started, func(tx store.Tx, a *Attempt) error { return flow.Fail(ctx, tx, a, cause) })
	}
	if r.stalls.note("recording the end of a job", r.lasting(err)); err != nil && ctx.Err() == nil {
		r.Options.Log.Error("a job's end could not be recorded", "stage", job.Stage, "subject", job.Subject, "error", err)
		_ = retry.Pause(ctx, r.Options.Node.Heartbeat.Duration) // A full disk would not be any emptier at once.
	}
	return err
}

func (r *Runner) work(ctx context.Context, flow Flow, job store.Job) (_ Commit, err error) {
	defer fault.Contain(&err)
	if err := cmp.Or(r.View(ctx, func(tx store.Tx) error { return r.permit(ctx, tx, job) }), deadly(job)); err != nil {
		return nil, err
	}
	return flow.Work(ctx, job)
}

// TakeSeat waits until fewer than so many jobs of its stage are at work on all nodes. The job's end frees the seat, however that comes.
func (r *Runner) TakeSeat(ctx context.Context, job store.Job, seats int) error {
	for seated := seats == 0; !seated; {
		err := r.Update(ctx, func(tx store.Tx) (err error) {
			seated, err = tx.TakeSeat(ctx, job, seats)
			return err
		})
		if err == nil && !seated {
			err = retry.Pause(ctx, r.Options.Node.Poll.Duration)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// end commits the end of the job, what commit does, and the journal's entry, all or none.
func (r *Runner) end(ctx context.Context, job store.Job, started time.Time, commit Commit) error {
	var a Attempt
	err := r.Update(ctx, func(tx store.Tx) (err error) {
		defer fault.Contain(&err)
		a = Attempt{job, store.Entry{Node: r.node.ID, Subject: job.Subject, Stage: job.Stage, Key: job.Key, Outcome: store.Done}}
		if err := tx.LockAndEndJob(ctx, job); err != nil {
			return err
		}
		if err := commit(tx, &a); err != nil || a.Entry.Outcome == "" {
			return err
		}
		now := r.storage.Now()
		a.Entry.At, a.Entry.Millis = store.At(now), now.Sub(started).Milliseconds()
		return tx.AddEntry(ctx, a.Entry)
	})
	entry := a.Entry
	if errors.Is(err, store.ErrFenced) {
		entry.Outcome, entry.Message = "dropped", err.Error()
	} else if err != nil {
		return err
	}
	details := []any{"stage", entry.Stage, "subject", cmp.Or(job.InboxID(), fmt.Sprintf("%.16s", entry.Subject)), "ms", entry.Millis}
	if entry.Message != "" {
		details = append(details, "why", entry.Message)
	}
	if entry.Outcome != "" {
		r.Options.Log.Info(string(entry.Outcome), details...)
	}
	r.Progressed()
	r.ReviewSoon()
	return nil
}
