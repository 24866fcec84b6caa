package release

import (
	"context"
	"errors"
	"fmt"

	"beleg/internal/ext/store"
	"beleg/internal/job/task"
)

func (s guardTx) halt(ctx context.Context, kind store.HaltKind, name, reason string) error {
	fresh, err := s.tx.AddHalt(ctx, store.Halt{Kind: kind, Name: name, Reason: reason, At: s.now})
	if err != nil || !fresh {
		return err
	}
	return s.log(ctx, ActionHalt, "", 0, "%s %s: %s", kind, name, reason)
}

// lift ends a halt. All parked jobs go back into the queue, and those of other halts are parked again.
func (s guardTx) lift(ctx context.Context, kind store.HaltKind, name, reason string) error {
	if found, err := s.tx.DropHalt(ctx, kind, name); err != nil || !found {
		return errors.Join(err, fmt.Errorf("no %s %q is halted; see 'beleg halt list'", kind, name))
	}
	jobs, err := s.tx.ParkedJobs(ctx)
	if err != nil {
		return err
	}
	for _, job := range jobs {
		if err := task.Hasten(ctx, s.tx, job); err != nil {
			return err
		}
	}
	return s.log(ctx, ActionResume, "", 0, "%s %s: %s", kind, name, reason)
}

// Halts lists the quarantined nodes, the locked stages and the paused pools.
func (d *Data) Halts(ctx context.Context) (store.Halts, error) {
	return store.Get(ctx, d.db, func(tx Tx) (store.Halts, error) { return tx.Halts(ctx) })
}

// LiftHalt ends one of them.
func (d *Data) LiftHalt(ctx context.Context, kind store.HaltKind, name string, decision Decision) error {
	_, err := d.decide(ctx, decision, func(s guardTx) error { return s.lift(ctx, kind, name, decision.Reason) })
	return err
}
