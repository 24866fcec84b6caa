package ingest

import (
	"context"

	"beleg/internal/budget"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/task"
)

// LoadChecked loads a reading with its proof.
func (d *Data) LoadChecked(ctx context.Context, reading, proof string) (budget.Checked, error) {
	artifacts, err := d.loader.Load(ctx, []task.Input{{Stage: readName, Digest: blob.Digest(reading)}, {Stage: checkName, Digest: blob.Digest(proof)}})
	if err != nil {
		return budget.Checked{}, err
	}
	return DecodeChecked(artifacts[0], artifacts[1])
}

// CheckedOf loads what a run's values came from.
func (d *Data) CheckedOf(ctx context.Context, run store.Run) (budget.Checked, error) {
	return d.LoadChecked(ctx, run.Reading, run.Proof)
}

// CheckedBy loads the reading and the proof that a plan has come to.
func (d *Data) CheckedBy(ctx context.Context, p *Plan) (budget.Checked, error) {
	inputs := p.Checked()
	return d.LoadChecked(ctx, string(inputs[0].Digest), string(inputs[1].Digest))
}
