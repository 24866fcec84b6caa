package pipeline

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
func (d *Driver) permit(ctx context.Context, tx store.Tx, job store.Job) error {
	halts, err := tx.Halts(ctx)
	for _, own := range []store.Halt{{Kind: store.NodeHalt, Name: nodeName(d.node.ID)}, {Kind: store.StageHalt, Name: job.Stage}, {Kind: store.PoolHalt, Name: job.Pool}} {
		if halt, halted := halts.Find(own.Kind, own.Name); halted {
			return haltedError{halt}
		}
	}
	return err
}

func (s steering) halt(ctx context.Context, kind store.HaltKind, name, reason string) error {
	fresh, err := s.tx.AddHalt(ctx, store.Halt{Kind: kind, Name: name, Reason: reason, At: s.now})
	if err != nil || !fresh {
		return err
	}
	return s.log(ctx, actionHalt, "", 0, "%s %s: %s", kind, name, reason)
}

// lift ends a halt. All parked jobs go back into the queue, and those of other halts are parked again.
func (s steering) lift(ctx context.Context, kind store.HaltKind, name, reason string) error {
	if found, err := s.tx.DropHalt(ctx, kind, name); err != nil || !found {
		return errors.Join(err, fmt.Errorf("no %s %q is halted; see 'beleg halt list'", kind, name))
	}
	jobs, err := s.tx.ParkedJobs(ctx)
	if err != nil {
		return err
	}
	for _, job := range jobs {
		if err := hasten(ctx, s.tx, job); err != nil {
			return err
		}
	}
	return s.log(ctx, actionResume, "", 0, "%s %s: %s", kind, name, reason)
}

// hasten ends a job's pause, and gives it all its attempts again.
func hasten(ctx context.Context, tx store.Tx, job store.Job) error {
	if err := endJob(ctx, tx, job); errors.Is(err, store.ErrFenced) {
		return nil
	} else if err != nil {
		return err
	}
	job.Due, job.Error, job.Failures = 0, "", 0
	return tx.AddJob(ctx, job)
}

// Halts lists the quarantined nodes, the locked stages and the paused pools.
func (d *Data) Halts(ctx context.Context) (store.Halts, error) {
	return view(ctx, d, func(tx store.Tx) (store.Halts, error) { return tx.Halts(ctx) })
}

// LiftHalt ends one of them.
func (d *Data) LiftHalt(ctx context.Context, kind store.HaltKind, name string, decision Decision) error {
	_, err := d.decide(ctx, decision, func(s steering) error { return s.lift(ctx, kind, name, decision.Reason) })
	return err
}

// obeyOnce stops taking jobs while this node is quarantined, and starts again when it is not.
func (d *Driver) obeyOnce(ctx context.Context) error {
	halts, err := d.data.Halts(ctx)
	if err != nil {
		return err
	}
	halt, quarantined := halts.Find(store.NodeHalt, nodeName(d.node.ID))
	d.queueMu.Lock()
	defer d.queueMu.Unlock()
	switch {
	case quarantined && d.queue != nil:
		d.options.Log.Error(haltedError{halt}.Error())
		err, d.queue = d.queue.Stop(ctx), nil
	case !quarantined && d.queue == nil && !d.stopping:
		d.queue, err = d.data.db.Work(ctx, d.queueOptions())
	}
	return err
}
