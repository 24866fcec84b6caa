package inbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/deliver"
	"beleg/internal/ext/store"
)

// dispatch queues an analysed document for all its targets at once.
func (in *Inbox) dispatch(ctx context.Context, tx Tx, d *Document) error {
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
func (in *Inbox) deliver(ctx context.Context, job store.Job, d Document, name string) (effect, error) {
	t, _ := in.target(name) // Only a node that has the target works its pool.
	v := Delivery{Target: name, Required: t.Required, Status: Delivered}
	if last := d.delivery(name); last != nil {
		v.Receipt = last.Receipt
	}
	parcel, err := in.parcel(ctx, d)
	if err == nil {
		v.Receipt, err = t.adapter.Deliver(ctx, parcel, v.Receipt)
	}
	switch {
	case errors.Is(err, deliver.ErrUnconfigured):
		v.Status, v.Message = Skipped, err.Error()
	case errors.Is(err, deliver.ErrQueued): // Nothing has failed. The longer it has waited, the rarer it is asked after.
		waited := time.Since(time.UnixMilli(job.QueuedAt))
		v.Status, v.Message, job.Due = Pending, err.Error(), store.At(time.Now()).Add(min(waited/2, time.Hour))
	case err != nil:
		return nil, deliveryError{err, v}
	case v.Task != "":
		v.Status, v.Message, job.Due = Pending, "queued there as "+v.Task, 0
	}
	return func(tx Tx, d *Document) (_ store.Entry, err error) {
		if own := d.delivery(name); own != nil {
			*own = v
		}
		if v.Status == Pending {
			err = tx.AddJob(ctx, job)
		}
		return store.Entry{Outcome: store.Outcome(v.Status), Message: v.Message + v.Reference}, errors.Join(err, decide(ctx, tx, d))
	}, nil
}

// deliveryError carries the receipt of a failed attempt, with which the next one goes on.
type deliveryError struct {
	error
	delivery Delivery
}

func (e deliveryError) Unwrap() error { return e.error }

// refuseDelivery records a failed attempt. next is zero if there is to be no other.
func refuseDelivery(d *Document, name string, cause error, next time.Time) store.Entry {
	v := cmp.Or(d.delivery(name), &Delivery{})
	if failed, ok := errors.AsType[deliveryError](cause); ok {
		*v = failed.delivery
	}
	v.Status, v.Message, v.NextAttempt = Refused, cause.Error(), next
	entry := store.Entry{Outcome: store.Outcome(Refused), Message: v.Message + v.Reference}
	if !next.IsZero() {
		entry.Message += "; the next attempt is at " + store.At(next).String()
	}
	return entry
}

func (in *Inbox) parcel(ctx context.Context, d Document) (p deliver.Parcel, _ error) {
	s := in.sourceFileOf(d)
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
	if p.Originals, err = s.originals(ctx, d); err != nil {
		return p, err
	}
	p.PDF, err = s.pdf(ctx, d.Part)
	return p, err
}

// decide is the one place that lets a document into final/: when each target has answered, and no required one has failed.
func decide(ctx context.Context, tx Tx, d *Document) error {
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
	if err := in.file(ctx, d, in.sourceFileOf(d), finalFolder); err != nil {
		return nil, err
	}
	for _, path := range d.pathsIn(analysisFolder) {
		if err := in.area.Remove(ctx, path); err != nil {
			return nil, err
		}
	}
	return func(_ Tx, d *Document) (store.Entry, error) {
		d.State, d.Reason = Final, ""
		return store.Entry{Outcome: store.Done, Message: d.pathIn(finalFolder, ".pdf")}, nil
	}, nil
}
