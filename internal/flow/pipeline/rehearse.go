package pipeline

import (
	"context"
	"maps"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/core"
)

// rehearsing marks the tasks of a rehearsal as no member's.
const rehearsing = -1

// rehearse takes a document up to its preview, here and now, and returns the plan as it then stands.
// It writes artifacts and no row. A model is not asked, but what one has read stays in use.
func (d *Data) rehearse(ctx context.Context, from plan, c store.Core, compute func(context.Context, task) (core.Answer, error)) (*plan, error) {
	from.results = maps.Clone(from.results)
	for {
		p := from.under(c, rehearsing, d.stages)
		switch {
		case p.stage.name == previewName:
			return p, nil
		case p.stage.compute == nil:
			from.wish.Readers.Sonnet = ""
			continue
		}
		for _, t := range p.open {
			answer, err := compute(ctx, t)
			if err != nil {
				return nil, err
			}
			digest, err := d.blobs.Put(ctx, blob.Artifacts, answer.Artifact)
			if err != nil {
				return nil, err
			}
			from.results[t.key()] = store.Result{Key: string(t.key()), Stage: t.Stage, Digest: string(digest), Facts: answer.Facts}
		}
	}
}

// planOf is a document's plan as of now, with the whole of its core.
func (d *Data) planOf(ctx context.Context, document string) (*plan, error) {
	return view(ctx, d, func(tx store.Tx) (*plan, error) { return d.plan(ctx, tx, document) })
}
