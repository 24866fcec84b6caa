package release

import (
	"context"
	"slices"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
)

// rereadStage computes one document of a package again, on a node that did not read it, for W11.
var rereadStage = task.Stage{Name: "reread", Version: "reread 1", Pool: task.PoolCPU, Priority: task.PriorityLate}

func abandonReread(ctx context.Context, tx store.Tx, t task.Task, trouble store.Trouble) error {
	return setSecond(ctx, tx, t.Subject, guard.SecondReading{Skipped: "the second reading failed: " + trouble.Message})
}

// askSecondReading queues one if some node at work has not read one of the documents.
func (d *Driver) askSecondReading(ctx context.Context, tx Tx, p store.Package, documents []string) (bool, error) {
	nodes, err := d.readers(ctx, tx)
	if err != nil || len(documents) == 0 {
		return false, err
	}
	document := documents[int(p.ID)%len(documents)]
	tasks, results, err := d.data.ingest.Repeatable(ctx, tx, document, p.Core)
	i := slices.IndexFunc(tasks, func(t task.Task) bool { return t.Stage == ingest.ReadStage.Name })
	if err != nil || i < 0 {
		return false, err
	}
	first := results[tasks[i].Key()].Node
	for _, second := range nodes {
		// A node that has been started again has a new id, and is no other node.
		if second != first && (runner.NodeName(second) != runner.NodeName(first) || slices.Contains(nodes, first)) {
			t := rereadStage.Task(store.PackageSubject(p.ID), nil, map[string]string{"document": document, "core": p.Core})
			return true, task.AddJob(ctx, tx, d.data.now(), t, task.Queueing{Node: second})
		}
	}
	return false, nil
}

// readers lists the nodes that take jobs of the pool cpu now.
func (d *Driver) readers(ctx context.Context, tx Tx) (ids []string, err error) {
	halts, err := tx.Halts(ctx)
	if err != nil {
		return nil, err
	}
	nodes, err := runner.LiveNodesIn(ctx, d.data.storage, tx)
	for _, n := range nodes {
		if _, halted := halts.Find(store.NodeHalt, runner.NodeName(n.ID)); !halted && n.Slots[task.PoolCPU] > 0 {
			ids = append(ids, n.ID)
		}
	}
	return ids, err
}

func (d *Driver) reread(ctx context.Context, t task.Task) (runner.Commit, error) {
	var (
		tasks   []task.Task
		results map[task.Key]store.Result
	)
	document := t.Settings["document"]
	err := d.View(ctx, func(tx store.Tx) (err error) {
		tasks, results, err = d.data.ingest.Repeatable(ctx, tx, document, t.Settings["core"])
		return err
	})
	if err != nil {
		return nil, err
	}
	second := guard.SecondReading{Skipped: "the other node has left"}
	for _, again := range tasks {
		first := results[again.Key()]
		if first.Node == d.Node() || second.Differs != "" {
			continue
		}
		answer, err := d.children.Compute(ctx, again)
		if err != nil {
			return nil, err
		}
		second = guard.SecondReading{Document: document, First: runner.NodeName(first.Node), Second: runner.NodeName(d.Node())}
		if blob.Sum(answer.Artifact) != blob.Digest(first.Digest) {
			second.Differs = again.Stage
		}
	}
	return func(tx store.Tx, _ *runner.Attempt) error { return setSecond(ctx, tx, t.Subject, second) }, nil
}

func setSecond(ctx context.Context, tx Tx, subject string, second guard.SecondReading) error {
	id, _ := store.PackageOf(subject)
	p, err := tx.Package(ctx, id)
	if err != nil {
		return err
	}
	p.Second = second
	return tx.SetPackage(ctx, p)
}
