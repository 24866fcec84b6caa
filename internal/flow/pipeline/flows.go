package pipeline

import (
	"context"
	"slices"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
)

// Node is the driver's name in the journal.
func (d *Driver) Node() string { return d.node.ID }

// Settings are those that the driver was started with.
func (d *Driver) Settings() config.Config { return d.options.Config }

// Dead reports whether a node has surely ended. One that is only silent has not.
func (d *Driver) Dead(ctx context.Context, tx store.Tx, node string) (bool, error) {
	if node == d.node.ID {
		return false, nil
	}
	nodes, err := tx.Nodes(ctx)
	return !slices.ContainsFunc(nodes, func(n store.Node) bool { return n.ID == node && d.data.alive(n, 0, false) }), err
}

// Work has this node work the pools of another flow, under the rules of [store.QueueOptions]. If it dies, those jobs are
// taken over like any other. The queue must be stopped before the driver.
func (d *Driver) Work(ctx context.Context, slots map[string]int, work func(context.Context, store.Job) error) (*store.Queue, error) {
	options := d.queueOptions()
	options.Slots, options.Work = slots, func(ctx context.Context, job store.Job) error {
		d.working.Store(job.Ticket, true)
		defer d.working.Delete(job.Ticket)
		err := d.data.db.View(ctx, func(tx store.Tx) error { return d.Fit(ctx, tx) })
		if err == nil {
			err = work(ctx, job)
		}
		if err != nil && ctx.Err() == nil {
			d.options.Log.Error("a job was handed back", "stage", job.Stage, "subject", job.Subject, "error", err)
			_ = pause(ctx, d.options.Node.Heartbeat.Duration) // The job comes back at once.
		}
		return err
	}
	return d.data.db.Work(ctx, options)
}

// Fit returns an error if this node is quarantined, cannot write or its guard has failed, so that waiting for it might never end.
func (d *Driver) Fit(ctx context.Context, tx store.Tx) error {
	if err := d.stuck(); err != nil {
		return err
	}
	return d.permit(ctx, tx, store.Job{})
}

// Update is a transaction that waits while Postgres is away.
func (d *Driver) Update(ctx context.Context, change func(store.Tx) error) error {
	return d.persist(ctx, d.data.db.Update, change)
}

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
