package release

import (
	"context"
	"errors"

	"beleg/internal/ext/store"
	"beleg/internal/job/fault"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
)

// ActorGate signs what the gate and the coordinator write into the logbook.
const ActorGate = "gate"

// ActionRepair is their action there.
const ActionRepair store.Action = "repair"

// repairStage hands a red package to [Driver.Mend].
var repairStage = task.Stage{Name: "repair", Version: "repair 1", Pool: task.PoolCase, Priority: task.PriorityNew}

func (d *Driver) repair(ctx context.Context, t task.Task) (runner.Commit, error) {
	if d.Mend == nil || !d.Options.Repair.Auto {
		return nil, errors.New("this node has no repair.auto")
	}
	id, _ := store.PackageOf(t.Subject)
	err := d.Mend(ctx, id)
	if _, final := errors.AsType[*fault.StopError](err); final {
		return nil, err
	}
	return runner.Done, fault.OfModel(err)
}

// askForRepair queues a repair, if that is set to start by itself, for the red package that has locked a family.
func (d *Driver) askForRepair(ctx context.Context, tx Tx, p store.Package) error {
	if !d.Options.Repair.Auto || p.Kind != store.Regular || !p.BlamesReader() {
		return nil
	}
	return task.AddJob(ctx, tx, d.data.now(), repairStage.Task(store.PackageSubject(p.ID), nil, nil), task.Queueing{})
}

// Alert writes into the logbook and calls the webhook, for what the operator must see of a repair.
func (d *Driver) Alert(ctx context.Context, p store.Package, message string) error {
	return d.data.updateGuarded(ctx, d.Options.Guard, ActorGate, func(s guardTx) error {
		return errors.Join(s.log(ctx, ActionRepair, p.Family, p.ID, "%s", message), s.notify(ctx, p.ID, alert{Type: "repair.failed", Package: &p, Message: message}))
	})
}

// WaitImported is [Driver.WaitIdle] for a command that leaves cases and repairs to others.
func (d *Driver) WaitImported(ctx context.Context) error {
	return d.WaitFor(ctx, func(tx store.Tx) (bool, error) { return d.IdleBut(ctx, tx, task.PoolCase) })
}
