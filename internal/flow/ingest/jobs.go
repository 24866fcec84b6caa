package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/build"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
)

// Handlers has one for each stage.
func (d *Driver) Handlers() (handlers []runner.Handler) {
	for _, s := range d.data.Stages {
		handlers = append(handlers, runner.Handler{
			Stage: s.queued(false), GiveUp: d.giveUp,
			Work: func(ctx context.Context, t task.Task) (runner.Commit, error) { return d.work(ctx, s, t) },
		})
	}
	return handlers
}

func (d *Driver) work(ctx context.Context, s *Stage, t task.Task) (runner.Commit, error) {
	if s.Perform != nil {
		result, err := s.Perform(ctx, d, t)
		return d.commit(ctx, s, result), err
	}
	answer, err := d.children.Compute(ctx, t)
	if errors.Is(err, build.ErrNoExecutable) { // A node of another platform may have one.
		return func(tx store.Tx, a *runner.Attempt) error {
			return a.PutOff(ctx, tx, d.Horizon().Add(d.Options.Node.Heartbeat.Duration), err)
		}, nil
	} else if err != nil {
		return nil, err
	}
	digest, err := d.data.blobs.Put(ctx, blob.Artifacts, answer.Artifact)
	return d.commit(ctx, s, Result{digest: digest, Facts: answer.Facts, pages: answer.Pages}), err
}

// commit applies a result and queues what follows from it.
func (d *Driver) commit(ctx context.Context, s *Stage, o Result) runner.Commit {
	return func(tx store.Tx, a *runner.Attempt) (err error) {
		if a.Entry.Pages = o.pages; o.Effect != nil {
			err = o.Effect(tx)
		}
		if err == nil && s.Plan != nil && s.remembered == nil {
			err = d.keepResult(ctx, tx, s, a.Job, o)
		}
		if err != nil || s.Plan == nil {
			return err
		}
		return d.data.Advance(ctx, tx, a.Job.Subject, task.Queueing{Keeper: a.Job.Keeper})
	}
}

// keepResult records a result, and tells the journal if it replaces a stale one in a way that the guard must know of.
func (d *Driver) keepResult(ctx context.Context, tx Tx, s *Stage, j store.Job, o Result) error {
	now := store.At(d.data.now())
	if s.Perform != nil {
		if err := tx.DropResults(ctx, j.Subject, j.Stage, ""); err != nil {
			return err
		}
	}
	results, err := tx.Results(ctx, j.Subject)
	for _, r := range results {
		if r.Key != j.Key || s.Compute == nil {
			continue
		}
		entry := store.Entry{At: now, Node: d.Node(), Subject: j.Subject, Stage: j.Stage, Key: j.Key, Outcome: store.Redone}
		if r.Stale == store.Lost {
			err = tx.AddEntry(ctx, entry)
		}
		if r.Digest != string(o.digest) {
			entry.Outcome, entry.Message = store.Differed, fmt.Sprintf("stored %s, recomputed %s", r.Digest, o.digest)
			err = errors.Join(err, tx.AddEntry(ctx, entry))
		}
	}
	if err != nil {
		return err
	}
	return tx.AddResult(ctx, j.Subject, store.Result{Key: j.Key, Stage: j.Stage, Digest: string(o.digest), Facts: o.Facts, Node: d.Node(), MadeAt: now})
}

func (d *Driver) giveUp(ctx context.Context, tx store.Tx, t task.Task, trouble store.Trouble) error {
	if t.Trial == 0 {
		return d.data.GiveUp(ctx, tx, trouble)
	}
	if err := failTrial(ctx, tx, t, trouble.Reason, trouble.Message); err != nil {
		return err
	}
	return d.data.Advance(ctx, tx, t.Subject, task.Queueing{})
}

// MarkLost has a lost artifact made again. It reports whether that is the work of the subject that has missed it,
// which must then be planned anew. Another volume's artifact is made again by that volume's jobs.
func (d *Data) MarkLost(ctx context.Context, tx Tx, subject string, lost task.Input) (bool, error) {
	owners, err := tx.MarkLost(ctx, lost.Stage, string(lost.Digest))
	for _, owner := range owners {
		if err == nil && owner != subject {
			err = errors.Join(tx.LockDocument(ctx, owner), d.Advance(ctx, tx, owner, task.Queueing{}))
		}
	}
	return slices.Contains(owners, subject), err
}
