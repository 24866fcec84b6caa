package ingest

import (
	"context"
	"errors"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
)

// plans lists a document's plans under its family's core and under each that it has been read with, the latest first.
func (d *Data) plans(ctx context.Context, tx Tx, document string) ([]*Plan, error) {
	p, err := d.PlanIn(ctx, tx, document)
	if err != nil {
		return nil, err
	}
	ways := []*Plan{p}
	for _, m := range slices.Backward(p.Members) {
		if slices.ContainsFunc(ways, func(w *Plan) bool { return w.Core.ID == m.Core }) {
			continue
		}
		other, err := d.planUnder(ctx, tx, p, m.Core, m.ID)
		if err != nil {
			return nil, err
		}
		ways = append(ways, other)
	}
	return ways, nil
}

// Remake computes those of a document's artifacts again that are among the lost ones, and takes each off the list
// that comes out the same. For the others that it has tried, the list gets the reason.
func (d *Data) Remake(ctx context.Context, document string, lost map[blob.Digest]error, options runner.Options) error {
	ways, err := store.Get(ctx, d.db, func(tx Tx) ([]*Plan, error) { return d.plans(ctx, tx, document) })
	if err != nil {
		return err
	}
	cores, err := d.Children(options)
	if err != nil {
		return err
	}
	defer cores.Close()
	for _, p := range ways {
		for _, t := range p.passed {
			digest := blob.Digest(p.Results[t.Key()].Digest)
			if _, wanted := lost[digest]; !wanted || stageNamed(d.Stages, t.Stage).Compute == nil {
				continue
			}
			answer, err := cores.Compute(ctx, t)
			if lost[digest] = err; err != nil {
				continue
			}
			if lost[digest] = errors.New("its stage gives other bytes now"); blob.Sum(answer.Artifact) == digest {
				if _, err := d.blobs.Put(ctx, blob.Artifacts, answer.Artifact); err != nil {
					return err
				}
				delete(lost, digest)
			}
		}
	}
	return ctx.Err()
}

// Requeue queues the stages whose results a document lacks.
func (d *Data) Requeue(ctx context.Context, tx Tx, document string) error {
	if err := tx.LockDocument(ctx, document); err != nil {
		return err
	}
	return d.Advance(ctx, tx, document, task.Queueing{})
}

// DropSuperseded forgets a document's computed results from before a time that neither its present way needs,
// nor a candidate, nor a rollback. Results of OCR and models stay, because they are dear.
func (d *Data) DropSuperseded(ctx context.Context, tx Tx, document string, before store.Time) error {
	if err := tx.LockDocument(ctx, document); err != nil {
		return err
	}
	ways, err := d.plans(ctx, tx, document)
	if err != nil || len(ways[0].Open) > 0 { // Its later keys are not known yet.
		return err
	}
	cores := []string{ways[0].Core.ID}
	if id := ways[0].Document.Family; id != "" {
		family, err := tx.Family(ctx, id)
		if err != nil {
			return err
		}
		term, err := tx.Term(ctx, id, family.Core)
		if err != nil {
			return err
		}
		cores = append(cores, family.Candidate, term.Previous)
	}
	needed := map[task.Key]bool{}
	for _, p := range ways {
		for _, t := range p.passed {
			needed[t.Key()] = needed[t.Key()] || slices.Contains(cores, p.Core.ID)
		}
	}
	for key, r := range ways[0].Results {
		s := stageNamed(d.Stages, r.Stage)
		if !needed[key] && r.Digest != "" && r.MadeAt < before && s != nil && s.Compute != nil && s != ocrStage && s != ocrRetryStage {
			if err := tx.DropResult(ctx, document, r.Key); err != nil {
				return err
			}
		}
	}
	return nil
}

// Invalidate has the core stages on a locked document's way computed again.
func (d *Data) Invalidate(ctx context.Context, tx Tx, document string, forget bool) error {
	p, err := d.PlanIn(ctx, tx, document)
	if err != nil {
		return err
	}
	for _, t := range p.passed {
		if digest := p.Results[t.Key()].Digest; forget && IsCore(d.Stages, stageNamed(d.Stages, t.Stage)) {
			err = tx.DropResults(ctx, document, t.Stage, digest)
		} else if IsCore(d.Stages, stageNamed(d.Stages, t.Stage)) {
			err = tx.MarkStale(ctx, document, t.Stage, digest, store.Asked)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
