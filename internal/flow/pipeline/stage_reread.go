package pipeline

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

const packagePrefix = "package:"

func packageSubject(id int64) string { return packagePrefix + strconv.FormatInt(id, 10) }

func packageOf(subject string) (id int64, ok bool) {
	digits, ok := strings.CutPrefix(subject, packagePrefix)
	id, err := strconv.ParseInt(digits, 10, 64)
	return id, ok && err == nil
}

// rereadStage computes one document of a package again, on a node that did not read it, for W11.
var rereadStage = &stage{
	name: "reread", pool: poolCPU, priority: priorityLate,
	version: func() string { return "reread 1" },
	perform: performReread,
	abandon: func(ctx context.Context, s steering, subject, why string) error {
		return setSecond(ctx, s.tx, subject, guard.SecondReading{Skipped: "the second reading failed: " + why})
	},
}

// repeatable lists the tasks of a document under a core that give the same bytes on any machine. OCR does not.
func (d *Data) repeatable(ctx context.Context, tx store.Tx, document, core string) ([]task, map[Key]store.Result, error) {
	p, err := d.plan(ctx, tx, document)
	if err == nil {
		p, err = d.planUnder(ctx, tx, p, core, 0)
	}
	if err != nil {
		return nil, nil, err
	}
	return slices.DeleteFunc(p.passed, func(t task) bool { return !isRepeatable(t.Stage) }), p.results, nil
}

func isRepeatable(name string) bool {
	return name == pagesStage.name || name == readName || name == checkName || name == bindStage.name
}

// askSecondReading queues one if some node at work has not read one of the documents.
func (d *Driver) askSecondReading(ctx context.Context, tx store.Tx, p store.Package, documents []string) (bool, error) {
	nodes, err := d.readers(ctx, tx)
	if err != nil || len(documents) == 0 {
		return false, err
	}
	document := documents[int(p.ID)%len(documents)]
	tasks, results, err := d.data.repeatable(ctx, tx, document, p.Core)
	i := slices.IndexFunc(tasks, func(t task) bool { return t.Stage == readStage.name })
	if err != nil || i < 0 {
		return false, err
	}
	first := results[tasks[i].key()].Node
	for _, second := range nodes {
		// A node that has been started again has a new id, and is no other node.
		if second != first && (nodeName(second) != nodeName(first) || slices.Contains(nodes, first)) {
			t := task{Stage: rereadStage.name, Version: rereadStage.version(), Subject: packageSubject(p.ID), Settings: map[string]string{"document": document, "core": p.Core}}
			return true, d.data.addJob(ctx, tx, t, queueing{node: second})
		}
	}
	return false, nil
}

// readers lists the nodes that take jobs of the pool cpu now.
func (d *Driver) readers(ctx context.Context, tx store.Tx) (ids []string, err error) {
	now, err := tx.Now(ctx)
	if err != nil {
		return nil, err
	}
	halts, err := tx.Halts(ctx)
	if err != nil {
		return nil, err
	}
	nodes, err := tx.Nodes(ctx)
	for _, n := range nodes {
		if _, halted := halts.Find(store.NodeHalt, nodeName(n.ID)); !halted && n.Slots[poolCPU] > 0 && d.data.alive(n, now, true) {
			ids = append(ids, n.ID)
		}
	}
	return ids, err
}

func performReread(ctx context.Context, d *Driver, t task) (outcome, error) {
	var (
		tasks   []task
		results map[Key]store.Result
	)
	document := t.Settings["document"]
	err := d.persist(ctx, d.data.db.View, func(tx store.Tx) (err error) {
		tasks, results, err = d.data.repeatable(ctx, tx, document, t.Settings["core"])
		return err
	})
	if err != nil {
		return outcome{}, err
	}
	second := guard.SecondReading{Skipped: "the other node has left"}
	for _, again := range tasks {
		first := results[again.key()]
		if first.Node == d.node.ID || second.Differs != "" {
			continue
		}
		answer, err := d.cores.compute(ctx, again)
		if err != nil {
			return outcome{}, err
		}
		second = guard.SecondReading{Document: document, First: nodeName(first.Node), Second: nodeName(d.node.ID)}
		if blob.Sum(answer.Artifact) != blob.Digest(first.Digest) {
			second.Differs = again.Stage
		}
	}
	return outcome{effect: func(tx store.Tx) error { return setSecond(ctx, tx, t.Subject, second) }}, nil
}

func setSecond(ctx context.Context, tx store.Tx, subject string, second guard.SecondReading) error {
	id, _ := packageOf(subject)
	p, err := tx.Package(ctx, id)
	if err != nil {
		return err
	}
	p.Second = second
	return tx.SetPackage(ctx, p)
}
