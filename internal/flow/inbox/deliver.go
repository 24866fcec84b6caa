package inbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/deliver"
	"beleg/internal/ext/store"
	"beleg/internal/flow/pipeline"
)

// dispatch queues an analysed document for all its targets at once.
func (in *Inbox) dispatch(ctx context.Context, tx store.Tx, d *Document) error {
	d.State, d.Reason = Delivering, ""
	for _, t := range in.targets {
		if d.delivery(t.Name) != nil || len(t.Kinds) > 0 && !slices.Contains(t.Kinds, d.Kind) {
			continue
		}
		d.Deliveries = append(d.Deliveries, Delivery{Target: t.Name, Required: t.Required, Status: Pending})
		if err := queue(ctx, tx, *d, stageDeliver+t.Name); err != nil {
			return err
		}
	}
	return decide(ctx, tx, d)
}

// deliver makes one attempt. Whatever goes wrong is that delivery's alone.
func (in *Inbox) deliver(ctx context.Context, job store.Job, d Document, name string) effect {
	t, _ := in.target(name) // Only a runner that has the target works its pool.
	v := Delivery{Target: name, Required: t.Required}
	if last := d.delivery(name); last != nil {
		v.Receipt = last.Receipt
	}
	cause := pipeline.Contained(func() error {
		if err := pipeline.Deadly(job); err != nil {
			return err
		}
		parcel, err := in.parcel(ctx, d)
		if err == nil {
			v.Receipt, err = t.adapter.Deliver(ctx, parcel, v.Receipt)
		}
		return err
	})
	again := false
	switch {
	case errors.Is(cause, deliver.ErrUnconfigured):
		v.Status, v.Message = Skipped, cause.Error()
	case cause != nil:
		v.Status, v.Message, v.NextAttempt = Refused, cause.Error(), in.nextAttempt(cause, &job.Failures)
		again, job.Due = !v.NextAttempt.IsZero(), store.At(v.NextAttempt)
	case v.Task != "":
		v.Status, v.Message = Pending, "queued there as "+v.Task
		again, job.Due = true, 0
	default:
		v.Status = Delivered
	}
	entry := store.Entry{Outcome: store.Outcome(v.Status), Message: v.Message + v.Reference}
	if again && v.Status == Refused {
		entry.Message += "; the next attempt is at " + job.Due.String()
	}
	return func(tx store.Tx, d *Document) (store.Entry, error) {
		if own := d.delivery(name); own != nil {
			*own = v
		}
		if again {
			if err := tx.AddJob(ctx, job); err != nil {
				return entry, err
			}
		}
		return entry, decide(ctx, tx, d)
	}
}

func (in *Inbox) parcel(ctx context.Context, d Document) (p deliver.Parcel, _ error) {
	s := in.stackOf(d)
	encoded, err := in.analysisOf(ctx, d, s)
	if err != nil {
		return p, err
	}
	var record Record
	if err := json.Unmarshal(encoded, &record); err != nil {
		return p, err
	}
	p = deliver.Parcel{ID: d.ID, Title: record.Title, Date: record.Date, At: time.UnixMilli(int64(d.CreatedAt))}
	if p.Record, err = json.Marshal(record); err != nil {
		return p, err
	}
	p.PDF, err = s.pdf(ctx, d.Part)
	return p, err
}

// decide is the one place that lets a document into final/: when each target has answered, and no required one has failed.
func decide(ctx context.Context, tx store.Tx, d *Document) error {
	if d.State != Delivering && d.State != Undelivered {
		return nil
	}
	var failures []string
	open := false
	for _, v := range d.Deliveries {
		if open = open || v.Status == Pending; v.Status == Refused && v.Required {
			failures = append(failures, fmt.Sprintf("the required target %s has failed: %s", v.Target, v.Message))
		}
	}
	if d.State, d.Reason = Delivering, strings.Join(failures, "; "); len(failures) > 0 {
		d.State = Undelivered
	}
	if open || len(failures) > 0 {
		return nil
	}
	if job, err := tx.JobOf(ctx, subjectOf(d.Source), jobKey(d.ID, stageFinalise)); job.Ticket != 0 || err != nil {
		return err
	}
	return queue(ctx, tx, *d, stageFinalise)
}

func (in *Inbox) finalise(ctx context.Context, d Document) (effect, error) {
	if err := in.file(ctx, d, in.stackOf(d), finalFolder); err != nil {
		return nil, err
	}
	if err := errors.Join(in.area.Remove(ctx, d.pathIn(analysisFolder, ".json")), in.area.Remove(ctx, d.pathIn(analysisFolder, ".pdf"))); err != nil {
		return nil, err
	}
	return func(_ store.Tx, d *Document) (store.Entry, error) {
		d.State, d.Reason = Final, ""
		return store.Entry{Outcome: store.Done, Message: d.pathIn(finalFolder, ".pdf")}, nil
	}, nil
}
