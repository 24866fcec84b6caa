package ingest

import (
	"context"
	"maps"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
)

// dryRun marks the tasks of a rehearsal as no member's.
const dryRun = -1

// DryRun takes a document up to its preview, here and now, and returns the plan as it then stands.
// It writes artifacts and no row. A model is not asked, but what one has read stays in use.
func (d *Data) DryRun(ctx context.Context, from Plan, c store.Core, compute func(context.Context, task.Task) (child.Answer, error)) (*Plan, error) {
	from.Results = maps.Clone(from.Results)
	for {
		p := from.under(c, dryRun, d.Stages)
		switch {
		case p.Stage.Name == previewName:
			return p, nil
		case p.Stage.Compute == nil:
			from.Settings.Readers.Sonnet = ""
			continue
		}
		for _, t := range p.Open {
			answer, err := compute(ctx, t)
			if err != nil {
				return nil, err
			}
			digest, err := d.blobs.Put(ctx, blob.Artifacts, answer.Artifact)
			if err != nil {
				return nil, err
			}
			from.Results[t.Key()] = store.Result{Key: string(t.Key()), Stage: t.Stage, Digest: string(digest), Facts: answer.Facts}
		}
	}
}

// PlanOf is a document's plan as of now, with the whole of its core.
func (d *Data) PlanOf(ctx context.Context, document string) (*Plan, error) {
	return store.Get(ctx, d.db, func(tx Tx) (*Plan, error) { return d.PlanIn(ctx, tx, document) })
}

// Repeatable lists the tasks of a document under a core that give the same bytes on any machine. OCR does not.
func (d *Data) Repeatable(ctx context.Context, tx Tx, document, core string) ([]task.Task, map[task.Key]store.Result, error) {
	p, err := d.PlanIn(ctx, tx, document)
	if err == nil {
		p, err = d.planUnder(ctx, tx, p, core, 0)
	}
	if err != nil {
		return nil, nil, err
	}
	return slices.DeleteFunc(p.passed, func(t task.Task) bool { return !IsRepeatable(t.Stage) }), p.Results, nil
}

// IsRepeatable reports whether a stage gives the same bytes on any machine.
func IsRepeatable(name string) bool {
	return name == PagesStage.Name || name == readName || name == checkName || name == bindStage.Name
}
