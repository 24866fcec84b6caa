package runner

import (
	"context"
	"errors"
	"fmt"

	"beleg/internal/ext/store"
)

// haltedError is a job whose stage or pool is halted. It is parked until the halt ends.
type haltedError struct{ store.Halt }

func (e haltedError) Error() string {
	state := map[store.HaltKind]string{store.NodeHalt: "quarantined", store.StageHalt: "locked", store.PoolHalt: "paused"}[e.Kind]
	return fmt.Sprintf("the %s %s is %s (%s); 'beleg halt lift %[1]s %[2]s' ends that", e.Kind, e.Name, state, e.Reason)
}

// permit returns a [haltedError] if this node may not work a job. For the zero Job it asks only about the node.
func (r *Runner) permit(ctx context.Context, tx store.Tx, job store.Job) error {
	halts, err := tx.Halts(ctx)
	for _, own := range []store.Halt{{Kind: store.NodeHalt, Name: NodeName(r.node.ID)}, {Kind: store.StageHalt, Name: job.Stage}, {Kind: store.PoolHalt, Name: job.Pool}} {
		if halt, halted := halts.Find(own.Kind, own.Name); halted {
			return haltedError{halt}
		}
	}
	return err
}

// obeyOnce stops taking jobs while this node is quarantined, and starts again when it is not.
func (r *Runner) obeyOnce(ctx context.Context) error {
	err := r.db.View(ctx, func(tx store.Tx) error { return r.permit(ctx, tx, store.Job{}) })
	halt, quarantined := errors.AsType[haltedError](err)
	if err != nil && !quarantined {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	var errs []error
	for _, q := range r.queues {
		switch {
		case quarantined && q.queue != nil:
			r.Options.Log.Error(halt.Error())
			errs, q.queue = append(errs, q.queue.Stop(ctx)), nil
		case !quarantined && q.queue == nil:
			q.queue, err = r.db.Work(ctx, q.options)
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
