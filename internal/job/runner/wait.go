package runner

import (
	"cmp"
	"context"
	"time"

	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
)

// WaitIdle returns once no node works a job, none is due within the configured patience, and nothing is left to review.
func (r *Runner) WaitIdle(ctx context.Context) error {
	return r.WaitFor(ctx, func(tx store.Tx) (bool, error) { return r.IdleBut(ctx, tx, "") })
}

// IdleBut reports what [Runner.WaitIdle] waits for, leaving out one pool if that is named.
func (r *Runner) IdleBut(ctx context.Context, tx store.Tx, pool string) (bool, error) {
	if due, err := tx.AnyJobDue(ctx, r.Horizon(), pool); due || err != nil {
		return false, err
	}
	pending, err := r.duties.ReviewPending(ctx, tx)
	return !pending, err
}

// Horizon is the latest start of a job that is still waited for.
func (r *Runner) Horizon() store.Time {
	return store.At(r.storage.Now()).Add(r.Options.Retry.Patience.Duration)
}

// WaitFor asks again whenever a job has ended here, and in between for those of other nodes.
func (r *Runner) WaitFor(ctx context.Context, reached func(store.Tx) (bool, error)) error {
	for ctx.Err() == nil {
		ok, started := false, time.Now()
		err := r.View(ctx, func(tx store.Tx) (err error) {
			if ok, err = reached(tx); ok || err != nil {
				return err
			}
			return r.Fit(ctx, tx)
		})
		if err != nil || ok {
			return err
		}
		r.rest(ctx, started)
		r.AwaitProgress(ctx)
	}
	return ctx.Err()
}

// rest keeps a question that is asked after every job to a small share of the time, however long the queue is.
func (r *Runner) rest(ctx context.Context, asked time.Time) {
	const restPerWork = 30
	_ = retry.Pause(ctx, min(restPerWork*time.Since(asked), r.Options.Node.Poll.Duration)) // The caller looks at ctx next.
}

// Fit returns an error if this node is quarantined, cannot write or its review has failed, so that waiting for it might never end.
func (r *Runner) Fit(ctx context.Context, tx store.Tx) error {
	return cmp.Or(r.permit(ctx, tx, store.Job{}), r.stuck())
}

// AwaitProgress returns when a job has ended here, and at the latest after the time between two polls.
func (r *Runner) AwaitProgress(ctx context.Context) { r.await(ctx, r.progress) }

// Progressed tells who waits that something has happened without a job's end.
func (r *Runner) Progressed() { signal(r.progress) }

func (r *Runner) await(ctx context.Context, wake chan struct{}) {
	select {
	case <-wake:
	case <-time.After(r.Options.Node.Poll.Duration):
	case <-ctx.Done():
	}
}

// View is [store.Store.View], and waits while Postgres is away.
func (r *Runner) View(ctx context.Context, work func(store.Tx) error) error {
	return r.Persist(ctx, func() error { return r.db.View(ctx, work) })
}

// Update is [store.Store.Update], and waits while Postgres is away.
func (r *Runner) Update(ctx context.Context, work func(store.Tx) error) error {
	return r.Persist(ctx, func() error { return r.db.Update(ctx, work) })
}

// away reports whether an error says only that Postgres cannot be reached for now.
func (r *Runner) away(err error) bool { return !r.db.Embedded() && store.Unreachable(err) }

// Persist repeats a transaction while the database is away, so that an outage costs neither work nor attempts.
func (r *Runner) Persist(ctx context.Context, transact func() error) error {
	const firstPause, longestPause = 50 * time.Millisecond, 5 * time.Second
	for wait := firstPause; ; wait = min(2*wait, longestPause) {
		err := transact()
		if !r.away(err) {
			return err
		}
		r.Options.Log.Warn("the database is away", "error", err)
		if err := retry.Pause(ctx, wait); err != nil {
			return err
		}
	}
}
