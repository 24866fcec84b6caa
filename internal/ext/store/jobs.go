package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"
)

// ErrFenced tells the holder of a job that it is so no longer: the job was taken over, replaced or done.
var ErrFenced = errors.New("the job is no longer this node's")

// Job is one stage for one key. A subject has at most one job for each key.
type Job struct {
	// Ticket is the right to finish the job. Putting a job back gives it a new one, and none is used twice.
	Ticket   int64 `json:"-"`
	Subject  string
	Key      string
	Stage    string
	Pool     string
	Priority int // from 1, the most urgent, to 4
	// Keeper is the only node that may work the job, if only one may.
	Keeper string
	// Failures counts the failed attempts, and Error is the last one's.
	Failures int
	Error    string `json:"-"`
	// Due is the earliest start, or zero.
	Due Time `json:"-"`
	// Feeds marks a job on a document's way into a package, which then waits for it.
	Feeds bool
	// QueuedAt, in milliseconds, stays when the job is put back.
	QueuedAt int64
	// Deaths counts the nodes that have died at work on it. It is set at a take-over, and only the job's worker gets it.
	Deaths int `json:",omitempty"`
	// Task is what to do, in a form that only its writer knows.
	Task string
	// Holder is the node that works the job. Only [Tx.HeldJobs] sets it.
	Holder string `json:"-"`
}

// Kind is River's name for all our jobs.
func (Job) Kind() string { return "stage" }

// QueueName is the queue of a pool's jobs, or of those among them that only keeper may work.
func QueueName(pool, keeper string) string {
	if keeper == "" {
		return pool
	}
	return pool + "-" + keeper
}

func jobFields(j *Job) []any {
	return []any{&j.Subject, &j.Key, &j.Ticket, &j.Stage, &j.Pool, &j.Priority, &j.Keeper, &j.Failures, &j.Error, &j.Due, &j.Feeds, &j.QueuedAt, &j.Task, &j.Holder}
}

// AddJob queues a job. It fails if the subject has one with that key.
func (t Tx) AddJob(ctx context.Context, j Job) error {
	options := &river.InsertOpts{Queue: QueueName(j.Pool, j.Keeper), Priority: j.Priority}
	if j.Due != 0 {
		options.ScheduledAt = time.UnixMilli(int64(j.Due))
	}
	inserted, err := t.store.inserter.InsertTx(ctx, t.tx, j, options)
	if err != nil {
		return fmt.Errorf("queue a job: %w", err)
	}
	ticket := inserted.Job.ID
	if j.Due != 0 {
		if err := t.exec(ctx, "makeAvailable", ticket); err != nil {
			return err
		}
	}
	t.queues[options.Queue] = true
	return t.exec(ctx, "addJob", j.Subject, j.Key, ticket, j.Stage, j.Pool, j.Priority, j.Keeper, j.Failures, j.Error, int64(j.Due), j.Feeds, j.QueuedAt, j.Task)
}

// EndJob takes a job out of the queue, or returns [ErrFenced]. Of all who try with one ticket, one succeeds.
func (t Tx) EndJob(ctx context.Context, ticket int64) error {
	count, err := t.affected(ctx, "dropJob", ticket)
	if err != nil {
		return err
	}
	if count == 0 {
		return ErrFenced
	}
	return t.exec(ctx, "dropTicket", ticket)
}

// Jobs lists a subject's jobs.
func (t Tx) Jobs(ctx context.Context, subject string) ([]Job, error) {
	return all(ctx, t, "jobsOf", jobFields, subject)
}

// HeldJobs lists the jobs that are not free for every node to take.
func (t Tx) HeldJobs(ctx context.Context) ([]Job, error) { return all(ctx, t, "heldJobs", jobFields) }

// RetryingJobs lists the jobs that have failed before, the next one first.
func (t Tx) RetryingJobs(ctx context.Context) ([]Job, error) {
	return all(ctx, t, "retryingJobs", jobFields)
}

// Parked is the due time of a job that waits for a halt to end: the year 3000.
const Parked Time = 32503680000000

// ParkedJobs lists those jobs.
func (t Tx) ParkedJobs(ctx context.Context) ([]Job, error) {
	return all(ctx, t, "parkedJobs", jobFields, int64(Parked))
}

// OpenJobs counts all jobs, and says when the oldest was queued.
func (t Tx) OpenJobs(ctx context.Context) (count int, since Time, err error) {
	err = t.each(ctx, "openJobs", nil, []any{&count, &since}, func() error { return nil })
	return count, since, err
}

// AnyJobDue reports whether a job is running or may start by then, in any pool but the one named.
func (t Tx) AnyJobDue(ctx context.Context, by Time, except string) (bool, error) {
	return one[bool](ctx, t, "anyJobDue", int64(by), except)
}

// Unfinished lists the documents and sources that have a job which is due by then, or wait for the guard.
func (t Tx) Unfinished(ctx context.Context, by Time) ([]string, error) {
	return column[string](ctx, t, "unfinished", int64(by))
}

// Load counts a pool's jobs.
type Load struct {
	Pool     string `json:"pool"`
	Running  int    `json:"running"`
	Waiting  int    `json:"waiting"`
	Retrying int    `json:"retrying"`
}

func (l Load) String() string {
	return fmt.Sprintf("pool %s has %d running, %d waiting and %d retrying", l.Pool, l.Running, l.Waiting, l.Retrying)
}

// Loads lists the pools that have jobs.
func (t Tx) Loads(ctx context.Context) ([]Load, error) {
	return all(ctx, t, "poolLoads", func(l *Load) []any { return []any{&l.Pool, &l.Running, &l.Waiting, &l.Retrying} })
}
