// Package release decides what becomes current: it has the guard judge packages, tries new cores, and carries out people's decisions.
package release

import (
	"context"
	"time"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/build"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
)

// Data is the packages, families, cores and gold set of one database.
type Data struct {
	storage *storage.Storage
	db      store.DB[Tx]
	now     func() time.Time
	ingest  *ingest.Data
}

// New works on a storage.
func New(s *storage.Storage, ingest *ingest.Data) *Data {
	return &Data{s, store.Narrow[Tx](s.Store()), s.Now, ingest}
}

// Driver judges packages on one node.
type Driver struct {
	*runner.Runner
	// Mend is called with each red package if repair.auto is set.
	Mend     func(ctx context.Context, id int64) error
	data     *Data
	ingest   *ingest.Driver
	children *build.Children
}

// On gives the flow a node to work on.
func (d *Data) On(ingest *ingest.Driver, children *build.Children) *Driver {
	return &Driver{Runner: ingest.Runner, data: d, ingest: ingest, children: children}
}

// Handlers has one for each stage whose subject is a package.
func (d *Driver) Handlers() []runner.Handler {
	return []runner.Handler{
		{Stage: rereadStage, Work: d.reread, GiveUp: abandonReread},
		{Stage: notifyStage, Work: d.callWebhook, GiveUp: d.logFailure(actionWebhook, "not delivered")},
		{Stage: repairStage, Seats: 1, Work: d.repair, GiveUp: d.logFailure(ActionRepair, "not repaired")},
	}
}

// logFailure puts a failed job into the logbook, since a package has no troubles.
func (d *Driver) logFailure(action store.Action, what string) func(context.Context, store.Tx, task.Task, store.Trouble) error {
	return func(ctx context.Context, tx store.Tx, t task.Task, trouble store.Trouble) error {
		id, _ := store.PackageOf(t.Subject)
		return d.data.guardTx(tx, d.Options.Guard, store.ActorGuard).log(ctx, action, "", id, "%s: %s", what, trouble.Message)
	}
}

// StageNames lists those of [Driver.Handlers].
var StageNames = []string{rereadStage.Name, notifyStage.Name, repairStage.Name}
