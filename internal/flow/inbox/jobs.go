package inbox

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/deliver/call"
	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/llm"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
	"beleg/internal/job/fault"
	"beleg/internal/job/runner"
)

// The stages, as the journal names them. A delivery's is stageDeliver and its target's name.
const (
	stageClaim    = "claim"
	stageSplit    = "split"
	stageReview   = "review"
	stageModel    = "select" // "model" is a budget's stage, and the journal is shared
	stageAnalyse  = "analyse"
	stageDeliver  = "deliver:"
	stageFinalise = "finalise"
	stageRetry    = "retry"
)

// The outcomes beside those of the runner, the states and the statuses.
const (
	outcomeKnown  store.Outcome = "known"  // the file had been dropped before
	outcomeReused store.Outcome = "reused" // the analysis had been made before
)

const (
	// stageSlots and targetSlots bound the jobs at work. They mostly wait, for a child process, the disk or a server.
	stageSlots, targetSlots = 8, 8
)

// poolOf keeps a job among the runners that write to its area. Each target has a pool, so that one that hangs holds up no other.
// Analysis has one too, for the same reason.
func poolOf(area, stage string) string {
	switch stage {
	case stageModel:
		stage = stageFinalise
	case stageSplit:
		stage = stageAnalyse
	}
	return fmt.Sprintf("%s-%.12s", store.InboxPool, blob.Sum([]byte(area+"\n"+stage)))
}

func (in *Inbox) slots() map[string]int {
	area := in.area.Location()
	slots := map[string]int{poolOf(area, stageAnalyse): stageSlots, poolOf(area, stageFinalise): stageSlots}
	for _, t := range in.targets {
		slots[poolOf(area, stageDeliver+t.Name)] = targetSlots
	}
	return slots
}

func jobKey(id, stage string) string { return id + " " + stage }

// queue gives a document a job that starts at once. One that it has for that stage is fenced out.
func queue(ctx context.Context, tx Tx, d Document, stage string) error {
	if err := unqueue(ctx, tx, d, stage); err != nil {
		return err
	}
	return tx.AddJob(ctx, store.Job{
		Subject: subjectOf(d.Source), Key: jobKey(d.ID, stage), Stage: stage, Pool: poolOf(d.Area, stage), Priority: 1, QueuedAt: time.Now().UnixMilli(),
	})
}

func unqueue(ctx context.Context, tx Tx, d Document, stage string) error {
	old, err := tx.JobOf(ctx, subjectOf(d.Source), jobKey(d.ID, stage))
	if err != nil || old.Ticket == 0 {
		return err
	}
	return tx.EndJob(ctx, old.Ticket)
}

// effect changes a document when its job ends, and says so for the journal. It may be called again if the transaction fails.
type effect func(Tx, *Document) (store.Entry, error)

// jobs is the inbox as a [runner.Flow].
type jobs struct{ *Inbox }

func (in jobs) Work(ctx context.Context, job store.Job) (runner.Commit, error) {
	if job.Stage == stageSplit {
		return in.splitAgain(ctx, job)
	}
	d, err := in.document(ctx, job.InboxID())
	if errors.Is(err, store.ErrNotFound) || d.State == Purging {
		return unrecorded(ctx, 0), nil
	} else if err != nil {
		return nil, err
	}
	var done effect
	switch name, delivers := strings.CutPrefix(job.Stage, stageDeliver); {
	case delivers:
		done, err = in.deliver(ctx, job, d, name)
	case job.Stage == stageModel:
		done, err = in.findModel(ctx, d)
	case job.Stage == stageAnalyse:
		done, err = in.analyse(ctx, d)
	default:
		done, err = in.finalise(ctx, d)
	}
	if errors.Is(err, dropbox.ErrTaken) || errors.Is(err, dropbox.ErrLost) { // Another job analyses the same pages.
		return unrecorded(ctx, store.At(time.Now()).Add(in.runner.Options.Node.Poll.Duration)), nil
	}
	return func(tx store.Tx, a *runner.Attempt) error { return apply(ctx, tx, a, done) }, err
}

// Fail queues a job again, or leaves its document for a person.
func (in jobs) Fail(ctx context.Context, tx store.Tx, a *runner.Attempt, cause error) error {
	job := a.Job
	next := in.nextAttempt(cause, &job.Failures)
	return apply(ctx, tx, a, func(tx Tx, d *Document) (entry store.Entry, err error) {
		if job.Due = store.At(next); !next.IsZero() {
			err = tx.AddJob(ctx, job)
		}
		if name, delivers := strings.CutPrefix(job.Stage, stageDeliver); delivers {
			return refuseDelivery(d, name, cause, next), errors.Join(err, decide(ctx, tx, d))
		}
		if d.Reason = cause.Error(); !next.IsZero() {
			return store.Entry{Outcome: store.Retried, Message: d.Reason}, err
		}
		if d.State, d.Stage = Stuck, job.Stage; job.Stage == stageSplit {
			d.State = Failed
		}
		return store.Entry{Outcome: store.Outcome(store.Failed), Message: d.Reason}, nil
	})
}

// apply commits an effect to the job's document, unless that has been purged meanwhile.
func apply(ctx context.Context, tx store.Tx, a *runner.Attempt, done effect) error {
	d, err := load(ctx, tx, a.Job.InboxID())
	if errors.Is(err, store.ErrNotFound) {
		return unrecorded(ctx, 0)(tx, a)
	} else if err != nil {
		return err
	}
	entry, err := done(tx, &d)
	if a.Entry.Key, a.Entry.Outcome, a.Entry.Message, a.Entry.Pages = d.ID, entry.Outcome, entry.Message, entry.Pages; err != nil {
		return err
	}
	return save(ctx, tx, d)
}

// unrecorded ends a job without an entry in the journal. With a due time it queues the job again.
func unrecorded(ctx context.Context, due store.Time) runner.Commit {
	return func(tx store.Tx, a *runner.Attempt) error {
		if a.Entry.Outcome, a.Job.Due = "", due; due == 0 {
			return nil
		}
		return tx.AddJob(ctx, a.Job)
	}
}

// nextAttempt counts a failure. It gives the time for another attempt, or zero if there is to be none.
func (in *Inbox) nextAttempt(cause error, failures *int) time.Time {
	if until, ok := llm.WaitsForQuota(cause); ok {
		return until
	}
	temporary, retryable := errors.AsType[*retry.Error](cause)
	switch spent := errors.Is(cause, llm.ErrLimit); {
	case spent && retryable && !temporary.NotBefore.IsZero(): // The next day's budget will do.
		return temporary.NotBefore
	case spent && !retryable, errors.Is(cause, llm.ErrOff), errors.Is(cause, llm.ErrNoAnswer):
		return time.Time{}
	}
	*failures++
	return in.runner.NextAttempt(fault.OfModel(cause), *failures)
}

func isGap(err error) bool { return fault.Classify(err).Class == string(store.Gap) }

// contained keeps a panic outside a job from ending the process.
func contained(work func() error) (err error) {
	defer fault.Contain(&err)
	return work()
}

var lasting = call.Lasting
