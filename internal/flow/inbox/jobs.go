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
	"beleg/internal/flow/pipeline"
)

// The stages, as the journal names them. A delivery's is stageDeliver and its target's name.
const (
	stageClaim    = "claim"
	stageSplit    = "split"
	stageReview   = "review"
	stageModel    = "select" // "model" is the pipeline's, and the journal is shared
	stageAnalyse  = "analyse"
	stageDeliver  = "deliver:"
	stageFinalise = "finalise"
	stageRetry    = "retry"
)

// The outcomes beside those of the pipeline, the states and the statuses.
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
func queue(ctx context.Context, tx store.Tx, d Document, stage string) error {
	if err := unqueue(ctx, tx, d, stage); err != nil {
		return err
	}
	return tx.AddJob(ctx, store.Job{
		Subject: subjectOf(d.Source), Key: jobKey(d.ID, stage), Stage: stage, Pool: poolOf(d.Area, stage), Priority: 1, QueuedAt: time.Now().UnixMilli(),
	})
}

func unqueue(ctx context.Context, tx store.Tx, d Document, stage string) error {
	old, err := tx.JobOf(ctx, subjectOf(d.Source), jobKey(d.ID, stage))
	if err != nil || old.Ticket == 0 {
		return err
	}
	return tx.EndJob(ctx, old.Ticket)
}

// effect changes a document when its job ends, and says so for the journal. It may be called again if the transaction fails.
type effect func(store.Tx, *Document) (store.Entry, error)

// work makes one attempt at a job. It returns an error only if nothing was recorded.
func (in *Inbox) work(ctx context.Context, job store.Job) error {
	defer signal(in.ended)
	started := time.Now()
	id, _, _ := strings.Cut(job.Key, " ")
	if job.Stage == stageSplit {
		return in.splitAgain(ctx, job, id)
	}
	d, err := in.document(ctx, id)
	if errors.Is(err, store.ErrNotFound) || d.State == Purging {
		return in.putBack(ctx, job, store.Job{})
	} else if err != nil {
		return err
	}
	var done effect
	cause := pipeline.Contained(func() (err error) {
		switch name, delivers := strings.CutPrefix(job.Stage, stageDeliver); {
		case delivers:
			done = in.deliver(ctx, job, d, name)
		case pipeline.Deadly(job) != nil:
			return pipeline.Deadly(job)
		case job.Stage == stageModel:
			done, err = in.findModel(ctx, d)
		case job.Stage == stageAnalyse:
			done, err = in.analyse(ctx, d)
		default:
			done, err = in.finalise(ctx, d)
		}
		return err
	})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(cause, dropbox.ErrTaken), errors.Is(cause, dropbox.ErrLost): // Another job analyses the same pages.
		again := job
		again.Due = store.At(time.Now()).Add(in.driver.Settings().Node.Poll.Duration)
		return in.putBack(ctx, job, again)
	case cause != nil:
		done = in.failure(ctx, job, cause)
	}
	return in.end(ctx, job, started, done)
}

// end commits the end of a job, its effect and its entry, all or none.
func (in *Inbox) end(ctx context.Context, job store.Job, started time.Time, done effect) error {
	var entry store.Entry
	id, _, _ := strings.Cut(job.Key, " ")
	_, err := in.change(ctx, id, func(tx store.Tx, d *Document) (_ store.Entry, err error) {
		if err := tx.EndJob(ctx, job.Ticket); err != nil {
			return entry, err
		}
		entry, err = done(tx, d)
		entry.Stage, entry.Millis = job.Stage, time.Since(started).Milliseconds()
		return entry, err
	})
	if errors.Is(err, store.ErrFenced) || errors.Is(err, store.ErrNotFound) {
		return in.putBack(ctx, job, store.Job{})
	}
	if err == nil {
		in.log.Info(string(entry.Outcome), "stage", entry.Stage, "document", id, "ms", entry.Millis)
	}
	return err
}

// putBack ends a job without an entry, and queues again if that has a due time.
func (in *Inbox) putBack(ctx context.Context, job, again store.Job) error {
	err := in.driver.Update(ctx, func(tx store.Tx) error {
		if err := tx.EndJob(ctx, job.Ticket); err != nil || again.Due == 0 {
			return err
		}
		return tx.AddJob(ctx, again)
	})
	if errors.Is(err, store.ErrFenced) {
		return nil
	}
	return err
}

// failure queues a job again, or leaves its document stuck.
func (in *Inbox) failure(ctx context.Context, job store.Job, cause error) effect {
	next := in.nextAttempt(cause, &job.Failures)
	return func(tx store.Tx, d *Document) (store.Entry, error) {
		if d.Reason = cause.Error(); next.IsZero() {
			d.State, d.Stage = Stuck, job.Stage
			return store.Entry{Outcome: store.Outcome(store.Failed), Message: d.Reason}, nil
		}
		job.Due = store.At(next)
		return store.Entry{Outcome: store.Retried, Message: d.Reason}, tx.AddJob(ctx, job)
	}
}

// nextAttempt counts a failure. It gives the time for another attempt, or zero if there is to be none.
func (in *Inbox) nextAttempt(cause error, failures *int) time.Time {
	var asked time.Time
	temporary, retryable := errors.AsType[*retry.Error](cause)
	if retryable {
		asked = temporary.NotBefore
	}
	switch spent := errors.Is(cause, llm.ErrLimit); {
	case spent && retryable && !asked.IsZero(): // The next day's budget will do.
		return asked
	case spent && !retryable, errors.Is(cause, llm.ErrOff), errors.Is(cause, llm.ErrNoAnswer):
		return time.Time{}
	}
	settings := in.driver.Settings().Retry
	if *failures++; pipeline.ClassOf(cause) != "" || *failures >= settings.Attempts {
		return time.Time{}
	}
	if next := time.Now().Add(pipeline.Backoff(settings.Backoff.Duration, *failures)); next.After(asked) {
		return next
	}
	return asked
}

var lasting = call.Lasting

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
