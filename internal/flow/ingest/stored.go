package ingest

import (
	"context"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

// SubmitStored queues a budget whose file is among the blobs.
func (d *Driver) SubmitStored(ctx context.Context, digest blob.Digest, name string) error {
	defer d.ReviewSoon()
	return d.data.db.Update(ctx, func(tx Tx) error { return d.data.submit(ctx, tx, submission{sha256: string(digest), name: name}) })
}

// OutcomeOf says without waiting what has become of a budget. It is [Queued] for as long as [Driver.Await] would wait.
func (d *Driver) OutcomeOf(ctx context.Context, digest blob.Digest) (Outcome, error) {
	return store.Get(ctx, d.Runner, func(tx store.Tx) (Outcome, error) {
		w, it := waiter{Driver: d}, Item{Subject: string(digest), Local: true}
		jobs, err := tx.Jobs(ctx, it.Subject)
		if err != nil || slices.ContainsFunc(jobs, func(j store.Job) bool { return j.Due <= w.Horizon() }) {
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
