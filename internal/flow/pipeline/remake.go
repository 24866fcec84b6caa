package pipeline

import (
	"context"
	"errors"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

// ways lists a document's plans under its family's core and under each that it has been read with, the latest first.
func (d *Data) ways(ctx context.Context, tx store.Tx, document string) ([]*plan, error) {
	p, err := d.plan(ctx, tx, document)
	if err != nil {
		return nil, err
	}
	ways := []*plan{p}
	for _, m := range slices.Backward(p.members) {
		if slices.ContainsFunc(ways, func(w *plan) bool { return w.core.ID == m.Core }) {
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
func (d *Data) Remake(ctx context.Context, document string, lost map[blob.Digest]error, options Options) error {
	ways, err := view(ctx, d, func(tx store.Tx) ([]*plan, error) { return d.ways(ctx, tx, document) })
	if err != nil {
		return err
	}
	cores, err := d.children(options)
	if err != nil {
		return err
	}
	defer cores.close()
	for _, p := range ways {
		for _, t := range p.passed {
			digest := blob.Digest(p.results[t.key()].Digest)
			if _, wanted := lost[digest]; !wanted || stageNamed(d.stages, t.Stage).compute == nil {
				continue
			}
			answer, err := cores.compute(ctx, t)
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
func (d *Data) Requeue(ctx context.Context, tx store.Tx, document string) error {
	if err := tx.LockDocument(ctx, document); err != nil {
		return err
	}
	return d.advance(ctx, tx, document, queueing{})
}

// DropSuperseded forgets a document's computed results from before a time that neither its present way needs,
// nor a candidate, nor a rollback. Results of OCR and models stay, because they are dear.
func (d *Data) DropSuperseded(ctx context.Context, tx store.Tx, document string, before store.Time) error {
	if err := tx.LockDocument(ctx, document); err != nil {
		return err
	}
	ways, err := d.ways(ctx, tx, document)
	if err != nil || len(ways[0].open) > 0 { // Its later keys are not known yet.
		return err
	}
	cores := []string{ways[0].core.ID}
	if id := ways[0].document.Family; id != "" {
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
	needed := map[Key]bool{}
	for _, p := range ways {
		for _, t := range p.passed {
			needed[t.key()] = needed[t.key()] || slices.Contains(cores, p.core.ID)
		}
	}
	for key, r := range ways[0].results {
		s := stageNamed(d.stages, r.Stage)
		if !needed[key] && r.Digest != "" && r.MadeAt < before && s != nil && s.compute != nil && s != ocrStage && s != lookStage {
			if err := tx.DropResult(ctx, document, r.Key); err != nil {
				return err
			}
		}
	}
	return nil
}
