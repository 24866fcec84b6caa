package ingest

import (
	"context"
	"time"

	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
)

// countEvery is the time between two counts of what a batch has left.
const countEvery = time.Second

// batchProgress counts the files and sources that are through. They finish in any order, and a source brings further ones.
type batchProgress struct {
	show examine.Progress
	// known has each subject that is of the batch or has been seen unfinished.
	known map[string]bool
	last  time.Time
}

func newBatchProgress(batch Batch, show examine.Progress) *batchProgress {
	p := &batchProgress{show: show, known: make(map[string]bool, len(batch.Items))}
	for _, it := range batch.Items {
		if it.refusal == nil {
			p.known[it.Subject] = true
		}
	}
	return p
}

func (p *batchProgress) update(ctx context.Context, tx store.Tx, horizon store.Time) error {
	if time.Since(p.last) < countEvery {
		return nil
	}
	unfinished, err := tx.Unfinished(ctx, horizon)
	for _, subject := range unfinished {
		p.known[subject] = true
	}
	if p.last = time.Now(); err == nil {
		p.show(len(p.known)-len(unfinished), len(p.known))
	}
	return err
}
