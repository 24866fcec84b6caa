package task

import (
	"context"
	"errors"
	"time"

	"beleg/internal/ext/store"
)

// Queueing is how tasks become jobs.
type Queueing struct {
	// Keeper is the node that holds the password, if one was given.
	Keeper string
	// Node, if set, is the only one that may work the jobs.
	Node string
	// Afresh ends the pause of jobs that have failed before, and gives them all their attempts again.
	Afresh bool
	// Priority replaces the stage's own.
	Priority int
}

// SetJobs adds a job for each task that has none, and ends the subject's other jobs. That fences out
// whoever still works on something that an override or a new version has made pointless.
func SetJobs(ctx context.Context, tx Tx, now time.Time, subject string, tasks []Task, how Queueing) error {
	jobs, err := tx.Jobs(ctx, subject)
	if err != nil {
		return err
	}
	missing := make(map[Key]bool, len(tasks))
	for _, t := range tasks {
		missing[t.Key()] = true
	}
	for _, job := range jobs {
		renew := how.Afresh && (job.Failures > 0 || how.Keeper != "" && how.Keeper != job.Keeper)
		if missing[Key(job.Key)] && !renew {
			delete(missing, Key(job.Key))
		} else if err := tx.EndJob(ctx, job.Ticket); err != nil {
			return err
		}
	}
	for _, t := range tasks {
		if key := t.Key(); missing[key] {
			delete(missing, key)
			if err := AddJob(ctx, tx, now, t, how); err != nil {
				return err
			}
		}
	}
	return nil
}

// AddJob queues a task that [Stage.Task] has made.
func AddJob(ctx context.Context, tx Tx, now time.Time, t Task, how Queueing) error {
	job := store.Job{
		Subject: t.Subject, Key: string(t.Key()), Stage: t.Stage, Task: JSON(t), Pool: t.stage.Pool, Priority: max(t.stage.Priority, how.Priority),
		Feeds: t.stage.Feeds, QueuedAt: int64(store.At(now)), Keeper: how.Node,
	}
	if t.stage.NeedsPassword {
		job.Keeper = how.Keeper
	}
	return tx.AddJob(ctx, job)
}

// Hasten ends a job's pause, and gives it all its attempts again.
func Hasten(ctx context.Context, tx Tx, job store.Job) error {
	if err := tx.LockAndEndJob(ctx, job); errors.Is(err, store.ErrFenced) {
		return nil
	} else if err != nil {
		return err
	}
	job.Due, job.Error, job.Failures = 0, "", 0
	return tx.AddJob(ctx, job)
}
