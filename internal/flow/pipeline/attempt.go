package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/llm"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
)

// errOtherVersion is a job that another build has planned.
var errOtherVersion = errors.New("the job was for another version of its stage")

// longestDeferral separates a host that is busy from one that will never let us in.
const longestDeferral = 7 * 24 * time.Hour

// attempt is one try at a job.
type attempt struct {
	*Driver
	job     store.Job
	task    task
	stage   *stage
	started time.Time
}

// work makes one attempt and records what came of it. It returns an error only if nothing was recorded.
func (d *Driver) work(ctx context.Context, job store.Job) error {
	d.working.Store(job.Ticket, true)
	defer d.working.Delete(job.Ticket)
	a := attempt{Driver: d, job: job, stage: stageNamed(d.data.stages, job.Stage), started: d.data.now()}
	o, err := a.run(ctx)
	if halt, ok := errors.AsType[haltedError](err); ok && halt.Kind == store.NodeHalt {
		signal(d.nudged)
		return errors.Join(err, pause(ctx, d.options.Node.Poll.Duration)) // The queue is about to stop.
	}
	if err == nil {
		err = a.end(ctx, func(tx store.Tx, entry *store.Entry) error { return a.succeed(ctx, tx, entry, o) })
	}
	if cause := err; cause != nil && ctx.Err() == nil {
		err = a.end(ctx, func(tx store.Tx, entry *store.Entry) error { return a.fail(ctx, tx, entry, cause) })
	}
	if d.stalls.note("recording the end of a job", d.lasting(err)); err != nil && ctx.Err() == nil {
		d.options.Log.Error("a job's end could not be recorded", "stage", job.Stage, "subject", job.Subject, "error", err)
		// The job comes back at once, and a full disk would not be any emptier.
		_ = pause(ctx, d.options.Node.Heartbeat.Duration)
	}
	return err
}

func (a *attempt) run(ctx context.Context) (_ outcome, err error) {
	defer contain(&err)
	if err := json.Unmarshal([]byte(a.job.Task), &a.task); err != nil || a.stage == nil || a.task.Build == "" && a.stage.version() != a.task.Version {
		return outcome{}, errors.Join(errOtherVersion, err)
	}
	if err := a.persist(ctx, a.data.db.View, func(tx store.Tx) error { return a.permit(ctx, tx, a.job) }); err != nil {
		return outcome{}, err
	}
	if err := Deadly(a.job); err != nil {
		return outcome{}, err
	}
	if err := a.takeSeat(ctx); err != nil {
		return outcome{}, err
	}
	if a.stage.perform != nil {
		return a.stage.perform(ctx, a.Driver, a.task)
	}
	answer, err := a.cores.compute(ctx, a.task)
	if err != nil {
		return outcome{}, err
	}
	digest, err := a.data.blobs.Put(ctx, blob.Artifacts, answer.Artifact)
	return outcome{digest: digest, facts: answer.Facts, pages: answer.Pages}, err
}

// takeSeat waits for one, if the stage has seats. The job's end frees it, however that comes.
func (a *attempt) takeSeat(ctx context.Context) error {
	for seated := a.stage.seats == 0; !seated; {
		err := a.persist(ctx, a.data.db.Update, func(tx store.Tx) (err error) {
			seated, err = tx.TakeSeat(ctx, a.job, a.stage.seats)
			return err
		})
		if err == nil && !seated {
			err = pause(ctx, a.options.Node.Poll.Duration)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// endJob is the fence: it fails for all but the one who holds the job's ticket.
func endJob(ctx context.Context, tx store.Tx, job store.Job) error {
	if err := lock(ctx, tx, job.Subject); err != nil {
		return err
	}
	return tx.EndJob(ctx, job.Ticket)
}

// end commits the end of the job, what record does, and the journal's entry, all or none.
func (a *attempt) end(ctx context.Context, record func(store.Tx, *store.Entry) error) error {
	entry := store.Entry{Node: a.node.ID, Subject: a.job.Subject, Stage: a.job.Stage, Key: a.job.Key}
	err := a.persist(ctx, a.data.db.Update, func(tx store.Tx) (err error) {
		defer contain(&err)
		if err := endJob(ctx, tx, a.job); err != nil {
			return err
		}
		if err := record(tx, &entry); err != nil {
			return err
		}
		now := a.data.now()
		entry.At, entry.Millis = store.At(now), now.Sub(a.started).Milliseconds()
		return tx.AddEntry(ctx, entry)
	})
	if errors.Is(err, store.ErrFenced) {
		entry.Outcome, entry.Message = "dropped", err.Error()
	} else if err != nil {
		return err
	}
	details := []any{"stage", entry.Stage, "subject", fmt.Sprintf("%.16s", entry.Subject), "ms", entry.Millis}
	if entry.Message != "" {
		details = append(details, "why", entry.Message)
	}
	a.options.Log.Info(string(entry.Outcome), details...)
	signal(a.ended)
	signal(a.nudged)
	return nil
}

func (a *attempt) succeed(ctx context.Context, tx store.Tx, entry *store.Entry, o outcome) error {
	entry.Outcome, entry.Pages = store.Done, o.pages
	if o.effect != nil {
		err := o.effect(tx)
		if stop, ok := errors.AsType[stopAfter](err); ok {
			return a.fail(ctx, tx, entry, stop.error)
		} else if err != nil {
			return err
		}
	}
	if a.stage.plan == nil {
		return nil
	}
	if a.stage.remembered == nil {
		if err := a.keepResult(ctx, tx, o); err != nil {
			return err
		}
	}
	return a.data.advance(ctx, tx, a.job.Subject, queueing{keeper: a.job.Keeper})
}

// keepResult records a result, and tells the journal if it replaces a stale one in a way that the guard must know of.
func (a *attempt) keepResult(ctx context.Context, tx store.Tx, o outcome) error {
	j, now := a.job, store.At(a.data.now())
	if a.stage.perform != nil {
		if err := tx.DropResults(ctx, j.Subject, j.Stage, ""); err != nil {
			return err
		}
	}
	results, err := tx.Results(ctx, j.Subject)
	for _, r := range results {
		if r.Key != j.Key || a.stage.compute == nil {
			continue
		}
		entry := store.Entry{At: now, Node: a.node.ID, Subject: j.Subject, Stage: j.Stage, Key: j.Key, Outcome: store.Redone}
		if r.Stale == store.Lost {
			err = tx.AddEntry(ctx, entry)
		}
		if r.Digest != string(o.digest) {
			entry.Outcome, entry.Message = store.Differed, fmt.Sprintf("stored %s, recomputed %s", r.Digest, o.digest)
			err = errors.Join(err, tx.AddEntry(ctx, entry))
		}
	}
	if err != nil {
		return err
	}
	return tx.AddResult(ctx, j.Subject, store.Result{Key: j.Key, Stage: j.Stage, Digest: string(o.digest), Facts: o.facts, Node: a.node.ID, MadeAt: now})
}

// fail lets an error's class decide: plan again, try again, or leave a trouble.
func (a *attempt) fail(ctx context.Context, tx store.Tx, entry *store.Entry, cause error) error {
	fault := classify(cause)
	entry.Message = fault.Message
	lost, isLost := errors.AsType[lostError](cause)
	if isLost {
		owners, err := tx.MarkLost(ctx, lost.input.Stage, string(lost.input.Digest))
		if err != nil {
			return err
		}
		// Another volume's artifact is made again by that volume's jobs. This job tries again meanwhile.
		for _, owner := range owners {
			if owner != a.job.Subject {
				err = errors.Join(err, tx.LockDocument(ctx, owner), a.data.advance(ctx, tx, owner, queueing{}))
			}
		}
		if isLost = slices.Contains(owners, a.job.Subject); err != nil {
			return err
		}
	}
	_, ofPackage := packageOf(a.job.Subject)
	if (isLost || errors.Is(cause, errOtherVersion)) && !ofPackage {
		entry.Outcome = store.Replanned
		return a.data.resume(ctx, tx, a.job.Subject, queueing{keeper: a.keeper()})
	}
	job := a.job
	if job.Due = a.putOff(cause); job.Due != 0 {
		entry.Outcome, job.Error = store.PutOff, fault.Message
		if err := tx.AddJob(ctx, job); err != nil || !errors.Is(cause, llm.ErrLimit) {
			return err
		}
		return a.budgetSpent(ctx, tx)
	}
	job.Failures++
	// A host that is busy until a known time is not broken, and may be so only because of our other jobs.
	temporary, deferred := errors.AsType[*retry.Error](cause)
	deferred = deferred && !temporary.NotBefore.IsZero()
	if since := store.Time(job.QueuedAt); deferred && job.Failures >= a.options.Retry.Attempts && store.At(a.data.now()).Sub(since) > longestDeferral {
		deferred, fault.Message = false, fmt.Sprintf("%s; it has been put off %d times since %s, and is given up", fault.Message, job.Failures, since)
		entry.Message = fault.Message
	}
	if deferred || fault.Class == "" && job.Failures < a.options.Retry.Attempts {
		entry.Outcome, job.Error = store.Retried, fault.Message
		job.Due = store.At(a.data.now()).Add(backoff(a.options.Retry.Backoff.Duration, job.Failures))
		if deferred {
			job.Due = max(job.Due, store.At(temporary.NotBefore))
		}
		return tx.AddJob(ctx, job)
	}
	trouble := store.Trouble{
		Subject: job.Subject, Stage: job.Stage, Message: fault.Message, At: store.At(a.data.now()),
		Class: cmp.Or(store.Class(fault.Class), store.Failed), Reason: cmp.Or(fault.Reason, "attempts_exhausted"),
	}
	if placed, ok := errors.AsType[placedError](cause); ok {
		trouble.Body, trouble.Year = placed.body, placed.year
	}
	entry.Outcome = store.Outcome(trouble.Class)
	switch {
	case ofPackage && a.stage != nil:
		return a.stage.abandon(ctx, a.data.steering(tx, a.options.Guard, actorGuard), job.Subject, trouble.Message)
	case ofPackage:
		return nil
	case job.Stage == caseName:
		return a.abandonCase(ctx, tx, a.task, trouble.Message)
	case a.task.Trial != 0:
		if err := failTrial(ctx, tx, a.task, trouble.Reason, trouble.Message); err != nil {
			return err
		}
		return a.data.advance(ctx, tx, job.Subject, queueing{})
	}
	return a.data.giveUp(ctx, tx, trouble)
}

// putOff gives the time until which a job rests at no cost to its attempts, or zero if it has failed.
func (a *attempt) putOff(cause error) store.Time {
	_, halted := errors.AsType[haltedError](cause)
	if _, passes := errors.AsType[*retry.Error](cause); halted || passes && errors.Is(cause, llm.ErrLimit) {
		return store.Parked
	}
	if errors.Is(cause, ErrNoExecutable) && a.stage.compute != nil { // A node of another platform may have one.
		return a.horizon().Add(a.options.Node.Heartbeat.Duration)
	}
	return 0
}

// backoff is the pause after a job's nth failure: with a first one of 1 s, it is 1, 4, 16, 64 s and so on.
func backoff(first time.Duration, failures int) time.Duration {
	const factor, longest = 4, time.Hour
	for ; failures > 1 && first < longest; failures-- {
		first = min(factor*first, longest)
	}
	return first
}
