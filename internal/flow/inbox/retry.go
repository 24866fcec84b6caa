package inbox

import (
	"context"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/store"
)

// Retry queues again what has failed: for the documents named, or without any for all of the area. It repeats no delivery
// that has succeeded and no analysis, and counts the documents that it has queued. [Inbox.Watch] or [Inbox.Drain] does the work.
func (in *Inbox) Retry(ctx context.Context, ids ...string) (count int, err error) {
	named := len(ids) > 0
	if !named {
		if ids, err = in.retriable(ctx); err != nil {
			return 0, err
		}
	}
	for _, id := range ids {
		changed, err := in.change(ctx, id, func(tx Tx, d *Document) (store.Entry, error) {
			if d.Area != in.area.Location() {
				return store.Entry{}, refuse("the document %s belongs to %s; give that as --to", d.ID, d.Area)
			}
			what, err := in.retry(ctx, tx, d, named)
			if len(what) == 0 {
				return store.Entry{}, err
			}
			return store.Entry{Stage: stageRetry, Outcome: "queued", Message: strings.Join(what, ", ")}, err
		})
		if err != nil {
			return count, err
		}
		if changed {
			count++
		}
	}
	return count, nil
}

func (in *Inbox) retriable(ctx context.Context) (ids []string, _ error) {
	var documents []Document
	err := in.view(ctx, func(tx Tx) (err error) {
		documents, err = documentsOf(tx.TroubledInboxRows(ctx, in.area.Location()))
		return err
	})
	for _, state := range []State{Analysing, Delivering} { // They may pause between attempts, or wait for a target that is gone.
		if err == nil {
			var more []Document
			more, err = in.documentsIn(ctx, state, 0)
			documents = append(documents, more...)
		}
	}
	for _, d := range documents {
		ids = append(ids, d.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// retry names the stages that it has queued. Only a person who names them has a bad file or a refused budget read again.
func (in *Inbox) retry(ctx context.Context, tx Tx, d *Document, named bool) (stages []string, _ error) {
	switch {
	case d.State == Purging:
		return nil, nil
	case d.State == Failed && (named || d.Stage != ""), d.State == Claimed && named:
		d.State, d.Failures, d.NextAttempt, stages = Claimed, 0, time.Time{}, []string{stageSplit}
	case d.State == Importing && named:
		d.State, d.Budget, stages = Analysing, "", []string{stageAnalyse}
	case d.State == Stuck && d.Stage == stageFinalise:
		d.State, stages = Delivering, []string{d.Stage}
	case d.State == Stuck:
		d.State, stages = Analysing, []string{d.Stage}
	}
	if len(stages) > 0 {
		d.Reason, d.Stage = "", ""
	}
	paused := []string{stageModel, stageAnalyse, stageFinalise}
	var gone []string
	for i := range d.Deliveries {
		v := &d.Deliveries[i]
		stage := stageDeliver + v.Target
		switch _, configured := in.target(v.Target); {
		case v.Status != Refused && v.Status != Pending:
		case !configured: // A forgotten flag must not let a document past its required target.
			if v.Status, v.Message, v.NextAttempt = Skipped, "it is no longer configured", (time.Time{}); v.Required {
				v.Status, v.Message = Refused, "it is not configured; give it again, or keep its name with required = false"
			}
			if err := unqueue(ctx, tx, *d, stage); err != nil {
				return nil, err
			}
			gone = append(gone, stage+" is not configured")
		case v.Status == Refused && v.NextAttempt.IsZero():
			v.Status, stages = Pending, append(stages, stage)
		case v.Status == Refused:
			paused = append(paused, stage)
		}
	}
	// A job that is due may be at work, and would deliver a second time if it were replaced.
	for _, stage := range paused {
		job, err := tx.JobOf(ctx, subjectOf(d.Source), jobKey(d.ID, stage))
		if err != nil {
			return nil, err
		}
		if job.Due > store.At(time.Now()) {
			stages = append(stages, stage)
		}
	}
	for _, stage := range stages {
		if err := queue(ctx, tx, *d, stage); err != nil {
			return nil, err
		}
	}
	return append(stages, gone...), decide(ctx, tx, d)
}
