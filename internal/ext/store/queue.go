package store

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"math"
	"time"

	"github.com/riverqueue/river"
)

// QueueOptions say how a node works the queue.
type QueueOptions struct {
	Node string
	// Slots bounds the jobs at work, by [QueueName].
	Slots map[string]int
	// Poll is how soon the jobs of other processes, and those that were put off, are noticed.
	Poll time.Duration
	Log  *slog.Logger
	// Work must call [Tx.EndJob], whatever comes of the job. If it returns an error, the job is offered again.
	Work func(context.Context, Job) error
}

// Queue is River at work for one node.
type Queue struct {
	store    *Store
	client   *river.Client[*sql.Tx]
	notifier *notifier
}

type worker struct {
	river.WorkerDefaults[Job]
	work func(context.Context, Job) error
}

func (w *worker) Work(ctx context.Context, claimed *river.Job[Job]) error {
	job := claimed.Args
	job.Ticket = claimed.ID
	if w.work(ctx, job) != nil {
		return river.JobSnooze(0)
	}
	return nil
}

// Work starts to take jobs. River claims them, keeps their order and fills the slots. Its leader is
// not used: that would take over jobs by their age, and after a crash wait for the old leader's term to end.
func (s *Store) Work(ctx context.Context, options QueueOptions) (*Queue, error) {
	if len(options.Slots) == 0 { // which River refuses, although such a node can still queue and wait
		return &Queue{}, nil
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, &worker{work: options.Work})
	queues := map[string]river.QueueConfig{}
	for name, slots := range options.Slots {
		queues[name] = river.QueueConfig{MaxWorkers: slots}
	}
	q := &Queue{store: s, notifier: newNotifier()}
	var err error
	q.client, err = river.NewClient(s.riverDriver(q.notifier), &river.Config{
		ID: options.Node, Queues: queues, Workers: workers, Logger: options.Log,
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: options.Poll,
		JobTimeout: -1, RescueStuckJobsAfter: math.MaxInt64, LeaderElectionDisabled: true,
	})
	if err == nil {
		s.notifiers.Store(q.notifier, true)
		err = q.client.Start(context.WithoutCancel(ctx))
	}
	if err != nil {
		return nil, fmt.Errorf("start the queue: %w", err)
	}
	return q, nil
}

// Stop cancels the jobs at work and waits for them to return.
func (q *Queue) Stop(ctx context.Context) error {
	if q == nil || q.client == nil {
		return nil
	}
	q.store.notifiers.Delete(q.notifier)
	return q.client.StopAndCancel(ctx)
}
