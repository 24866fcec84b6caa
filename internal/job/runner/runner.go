// Package runner works the job queue as one node among any number. It knows nothing of what the jobs do.
//
// A job may run twice, and commits once: its effect, its end and its entry in the journal are one transaction.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
)

// stopTimeout bounds each step of stopping, for the case that the database is away.
const stopTimeout = 10 * time.Second

// Options configure a node.
type Options struct {
	config.Config
	// Version is the program's, for the list of nodes and the user agent.
	Version string
	// Password opens protected PDFs. It is held in memory only, so the jobs that may need it stay on this node.
	Password string
	// Core starts a child process. The default is this executable.
	Core []string
	// Executable, if set, is the file to keep as this build's, so that it can still run once it has been replaced.
	Executable string
	// Log is told of each job's end and of the node's own problems. It may be nil.
	Log *slog.Logger
}

// Runner works the queue as one node, from [Join] until [Runner.Stop].
type Runner struct {
	Options Options
	// Submitting counts the batches that are being queued, so that more work is known to come.
	Submitting atomic.Int64

	storage *storage.Storage
	db      *store.Store
	node    *node
	duties  Duties

	mu     sync.Mutex
	queues []*queue

	// reviewFailure is why the last review failed, which ends all waiting.
	reviewFailure atomic.Pointer[error]
	stalls        stalls
	// working has the tickets of the jobs at work here.
	working sync.Map
	// progress wakes who waits, and reviewDue wakes the review.
	progress, reviewDue chan struct{}
	loops               sync.WaitGroup
	stopLoops           context.CancelFunc
}

// queue is one flow's pools on this node. Its store.Queue is nil while the node is quarantined.
type queue struct {
	options store.QueueOptions
	queue   *store.Queue
}

// Duties are what a node does beside its jobs.
type Duties struct {
	Chores []Chore
	// Review runs whenever a job has ended here, and in between for those of other nodes. It reports whether it did anything.
	Review func(context.Context) (bool, error)
	// ReviewPending reports whether Review has or will soon have something to do.
	ReviewPending func(context.Context, store.Tx) (bool, error)
}

// Chore runs at the start, and then at each interval if it has one.
type Chore struct {
	Name  string
	Every time.Duration
	Run   func(context.Context) error
}

// Join enters this process among the nodes. It takes no job yet.
func Join(ctx context.Context, s *storage.Storage, options Options) (_ *Runner, err error) {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	r := &Runner{Options: options, storage: s, db: s.Store(), progress: make(chan struct{}, 1), reviewDue: make(chan struct{}, 1)}
	r.node, err = join(ctx, s, options)
	return r, err
}

// Start takes over what dead nodes have left, and begins to work the node's pools with a flow. If it fails, the node has left again.
func (r *Runner) Start(ctx context.Context, flow Flow, duties Duties) (err error) {
	r.duties = duties
	beat := r.Options.Node.Heartbeat.Duration
	chores := append([]Chore{{"the search for dead nodes", beat, func(ctx context.Context) error {
		_, err := r.sweepOnce(ctx)
		return err
	}}}, duties.Chores...)
	for i := 0; err == nil && i < len(chores); i++ {
		err = chores[i].Run(ctx)
	}
	if err == nil {
		_, err = r.Work(ctx, r.slots(), flow)
	}
	if err != nil {
		return errors.Join(err, r.leave())
	}
	ctx, r.stopLoops = context.WithCancel(context.WithoutCancel(ctx))
	r.loops.Go(func() { r.review(ctx) })
	for _, c := range append(chores, Chore{"the heartbeat", beat, r.beatOnce}) {
		if c.Every > 0 {
			r.loops.Go(func() { r.repeat(ctx, c) })
		}
	}
	r.Options.Log.Info("started", "node", r.node.ID, "slots", r.node.Slots)
	return nil
}

// slots lists the node's queues: its pools, and those for jobs that only this node may take.
func (r *Runner) slots() map[string]int {
	slots := map[string]int{}
	for pool, count := range r.node.Slots {
		if count > 0 {
			slots[pool] = count
		}
		if r.Keeper() != "" || count > 0 && (pool == task.PoolCPU || pool == task.PoolCase) {
			slots[store.QueueName(pool, r.node.ID)] = max(1, count)
		}
	}
	return slots
}

// Work has this node work further pools with a flow, until stop is called.
func (r *Runner) Work(ctx context.Context, slots map[string]int, flow Flow) (stop func() error, err error) {
	q := &queue{options: store.QueueOptions{
		Node: r.node.ID, Slots: slots, Poll: r.Options.Node.Poll.Duration, Log: slog.New(warnings{r.Options.Log.Handler()}),
		Work: func(ctx context.Context, job store.Job) error { return r.attempt(ctx, flow, job) },
	}}
	r.mu.Lock()
	r.queues = append(r.queues, q)
	r.mu.Unlock()
	stop = func() error { return r.stopQueues(func(other *queue) bool { return other == q }) }
	if err := r.obeyOnce(ctx); err != nil {
		return nil, errors.Join(err, stop())
	}
	return stop, nil
}

func (r *Runner) stopQueues(which func(*queue) bool) (err error) {
	patience := stopTimeout
	if r.stalls.cause() != nil { // The queue would spend it all on writes that fail.
		patience = time.Second
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, q := range r.queues {
		if which(q) {
			err = errors.Join(err, q.queue.Stop(ctx))
		}
	}
	r.queues = slices.DeleteFunc(r.queues, which)
	return err
}

// Stop breaks off the jobs at work, hands them back and leaves. That costs them no attempt.
func (r *Runner) Stop() error {
	err := r.stopQueues(func(*queue) bool { return true })
	r.stopLoops()
	r.loops.Wait()
	if err = errors.Join(err, r.leave()); err != nil {
		return fmt.Errorf("stop in order; the next driver will take over what is left: %w", err)
	}
	r.Options.Log.Info("stopped", "node", r.node.ID)
	return nil
}

// Node is this one's name in the journal.
func (r *Runner) Node() string { return r.node.ID }

// Folder is for this node's temporary files.
func (r *Runner) Folder() string { return r.storage.NodeFolder(r.node.ID) }

// Keeper is the node's id if it holds a password.
func (r *Runner) Keeper() string {
	if r.Options.Password == "" {
		return ""
	}
	return r.node.ID
}

// ReviewSoon says that something has changed without a job's end.
func (r *Runner) ReviewSoon() { signal(r.reviewDue) }

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (r *Runner) review(ctx context.Context) {
	for ctx.Err() == nil {
		started := time.Now()
		acted, err := r.duties.Review(ctx)
		if err = errors.Join(err, r.obeyOnce(ctx)); err == nil || ctx.Err() != nil || r.away(err) {
			r.reviewFailure.Store(nil)
		} else {
			r.reviewFailure.Store(&err)
			r.Options.Log.Error("the guard failed", "error", err)
		}
		if acted && err == nil {
			signal(r.progress)
			continue
		}
		r.rest(ctx, started)
		r.await(ctx, r.reviewDue)
	}
}

func (r *Runner) repeat(ctx context.Context, c Chore) {
	for retry.Pause(ctx, c.Every) == nil {
		bounded, cancel := context.WithTimeout(ctx, max(r.Options.Node.DeadAfter.Duration, stopTimeout))
		err := c.Run(bounded)
		if err != nil && ctx.Err() == nil {
			r.Options.Log.Warn(c.Name+" failed", "error", err)
		}
		if bounded.Err() == nil { // Otherwise it has only waited too long for another writer.
			r.stalls.note(c.Name, r.lasting(err))
		}
		cancel()
	}
}

// warnings keeps River's routine messages out of the log.
type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
