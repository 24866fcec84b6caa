package pipeline

import (
	"context"
	"errors"

	"beleg/internal/ext/store"
)

// ActorGate signs what the gate and the coordinator write into the logbook.
const ActorGate = "gate"

// ActionRepair is their action there.
const ActionRepair store.Action = "repair"

// repairStage hands a red package to [Options.Mend].
var repairStage = &stage{
	name: "repair", pool: poolCase, priority: priorityNew, seats: 1,
	version: func() string { return "repair 1" },
	perform: func(ctx context.Context, d *Driver, t task) (outcome, error) {
		if d.options.Mend == nil || !d.options.Repair.Auto {
			return outcome{}, errors.New("this node has no repair.auto")
		}
		id, _ := packageOf(t.Subject)
		err := d.options.Mend(ctx, d, id)
		if _, final := errors.AsType[*StopError](err); final {
			return outcome{}, err
		}
		return outcome{}, modelFault(err)
	},
	abandon: func(ctx context.Context, s steering, subject, why string) error {
		id, _ := packageOf(subject)
		return s.log(ctx, ActionRepair, "", id, "not repaired: %s", why)
	},
}

// askForRepair queues a repair, if that is set to start by itself, for the red package that has locked a family.
func (d *Driver) askForRepair(ctx context.Context, tx store.Tx, p store.Package) error {
	if !d.options.Repair.Auto || p.Kind != store.Regular || !p.BlamesReader() {
		return nil
	}
	return d.data.addJob(ctx, tx, task{Stage: repairStage.name, Version: repairStage.version(), Subject: packageSubject(p.ID)}, queueing{})
}

// Alert writes into the logbook and calls the webhook, for what the operator must see of a repair.
func (d *Driver) Alert(ctx context.Context, p store.Package, message string) error {
	return d.data.steer(ctx, d.options.Guard, ActorGate, func(s steering) error {
		return errors.Join(s.log(ctx, ActionRepair, p.Family, p.ID, "%s", message), s.notify(ctx, p.ID, alert{Type: "repair.failed", Package: &p, Message: message}))
	})
}

// WaitImported is [Driver.WaitIdle] for a command that leaves cases and repairs to others.
func (d *Driver) WaitImported(ctx context.Context) error {
	return d.waitFor(ctx, func(tx store.Tx) (bool, error) { return d.idleBut(ctx, tx, poolCase) })
}
