package pipeline

import (
	"context"
	"slices"
	"time"

	"beleg/internal/blob"
	"beleg/internal/store"
)

// Node is the driver's name in the journal.
func (d *Driver) Node() string { return d.node.ID }

// ClassOf gives an error's class. It is empty for one that another attempt may not meet.
func ClassOf(err error) store.Class { return store.Class(classify(modelFault(err)).Class) }

// Backoff is the pause after so many failures.
func Backoff(first time.Duration, failures int) time.Duration { return backoff(first, failures) }

// Contained turns a panic of work into an error, so that one document cannot end a flow.
func Contained(work func() error) (err error) {
	defer contain(&err)
	return work()
}

// SubmitStored queues a budget whose file is among the blobs.
func (d *Driver) SubmitStored(ctx context.Context, digest blob.Digest, name string) error {
	defer signal(d.nudged)
	return d.data.db.Update(ctx, func(tx store.Tx) error { return d.data.submit(ctx, tx, submission{sha256: string(digest), name: name}) })
}

// OutcomeOf says without waiting what has become of a budget. It is [Queued] for as long as [Driver.Await] would wait.
func (d *Driver) OutcomeOf(ctx context.Context, digest blob.Digest) (Outcome, error) {
	return view(ctx, d.data, func(tx store.Tx) (Outcome, error) {
		w, it := waiter{Driver: d}, item{subject: string(digest), local: true}
		jobs, err := tx.Jobs(ctx, it.subject)
		if err != nil || slices.ContainsFunc(jobs, func(j store.Job) bool { return j.Due <= w.horizon() }) {
			return Outcome{State: Queued}, err
		}
		if settled, err := w.settled(ctx, tx, it); !settled || err != nil {
			return Outcome{State: Queued}, err
		}
		outcomes, err := w.outcomes(ctx, tx, it, jobs)
		if err != nil {
			return Outcome{}, err
		}
		return outcomes[0], nil
	})
}
