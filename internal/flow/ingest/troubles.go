package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/ext/store"
	"beleg/internal/job/task"
)

// DescribeSubject names a subject, and says whose budget of which year it was meant to be, if anyone has said so.
func DescribeSubject(ctx context.Context, tx Tx, subject string) (name, body string, year int, err error) {
	if id, ok := store.SourceOf(subject); ok {
		source, err := tx.Source(ctx, id)
		return source.URL, source.Body(), source.Year, err
	}
	if id, ok := store.PackageOf(subject); ok {
		return fmt.Sprint("package ", id), "", 0, nil
	}
	document, err := tx.Document(ctx, subject)
	if err != nil {
		return "", "", 0, err
	}
	w, err := SettingsOf(document)
	return document.Name, cmp.Or(w.Overrides.Municipality, w.Listed), w.Year, err
}

// GiveUp makes a trouble its locked subject's only one, and ends the subject's jobs, except those of trials.
func (d *Data) GiveUp(ctx context.Context, tx Tx, t store.Trouble) error {
	name, body, year, err := DescribeSubject(ctx, tx, t.Subject)
	if err != nil {
		return err
	}
	t.Name, t.Body, t.Year = name, cmp.Or(body, t.Body), cmp.Or(t.Year, year)
	if err := errors.Join(tx.ClearTroubles(ctx, t.Subject), tx.AddTrouble(ctx, t)); err != nil {
		return err
	}
	if id, ok := store.SourceOf(t.Subject); ok {
		return errors.Join(task.SetJobs(ctx, tx, d.now(), t.Subject, nil, task.Queueing{}), tx.MarkSynced(ctx, id, t.At))
	}
	return d.Advance(ctx, tx, t.Subject, task.Queueing{})
}

// Resume queues what a locked subject lacks.
func (d *Data) Resume(ctx context.Context, tx Tx, subject string, how task.Queueing) error {
	if _, ok := store.PackageOf(subject); ok {
		jobs, err := tx.Jobs(ctx, subject)
		for _, job := range jobs {
			err = errors.Join(err, task.Hasten(ctx, tx, job))
		}
		return err
	}
	id, ok := store.SourceOf(subject)
	if !ok {
		return d.Advance(ctx, tx, subject, how)
	}
	source, err := tx.Source(ctx, id)
	if err != nil {
		return err
	}
	return d.QueueFetch(ctx, tx, source, Request{}, how.Keeper)
}

// Retry queues the subjects of the troubles with these ids again. With no id it takes all that have
// failed, and all that pause between two attempts.
func (d *Data) Retry(ctx context.Context, ids []int64) (Batch, error) {
	var batch Batch
	err := d.db.Update(ctx, func(tx Tx) (err error) {
		batch = Batch{}
		if batch.LastRun, err = tx.LastRun(ctx); err != nil {
			return err
		}
		subjects, err := retryable(ctx, tx, ids)
		if err != nil {
			return err
		}
		for _, subject := range subjects {
			name, _, _, err := DescribeSubject(ctx, tx, subject)
			if err != nil {
				return err
			}
			if _, ok := store.PackageOf(subject); !ok {
				batch.Items = append(batch.Items, Item{Name: name, Subject: subject})
			}
			if err := tx.LockSubject(ctx, subject); err != nil {
				return err
			}
			if err := tx.ClearTroubles(ctx, subject); err != nil {
				return err
			}
			if err := d.Resume(ctx, tx, subject, task.Queueing{Afresh: true}); err != nil {
				return err
			}
		}
		return nil
	})
	return batch, err
}

func retryable(ctx context.Context, tx Tx, ids []int64) (subjects []string, err error) {
	troubles, err := tx.Troubles(ctx)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(troubles, func(t store.Trouble) bool { return t.ID == id }) {
			return nil, fmt.Errorf("there is no trouble %d; see 'beleg status'", id)
		}
	}
	for _, t := range troubles {
		if slices.Contains(ids, t.ID) || len(ids) == 0 && t.Class == store.Failed {
			subjects = append(subjects, t.Subject)
		}
	}
	if len(ids) == 0 {
		jobs, err := tx.RetryingJobs(ctx)
		if err != nil {
			return nil, err
		}
		for _, job := range jobs {
			subjects = append(subjects, job.Subject)
		}
	}
	slices.Sort(subjects)
	return slices.Compact(subjects), nil
}

// Dismiss takes troubles off the status, all or none. They come back if their subject meets them again.
func (d *Data) Dismiss(ctx context.Context, ids []int64) error {
	return d.db.Update(ctx, func(tx Tx) error {
		for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
			if err := tx.DropTrouble(ctx, id); err != nil {
				return err
			}
		}
		return nil
	})
}

// ClearStop lets a locked document go on that has stopped, and leaves any other trouble as it is.
func ClearStop(ctx context.Context, tx Tx, document string) error {
	troubles, err := tx.TroublesOf(ctx, document)
	if err != nil || !slices.ContainsFunc(troubles, isStop) {
		return err
	}
	return tx.ClearTroubles(ctx, document)
}
