package pipeline

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/fetch"
	"beleg/internal/ext/store"
)

// CoreCommand is the argument with which an executable must call [ServeCore].
const CoreCommand = "core"

// stopTimeout bounds each step of stopping, for the case that the database is away.
const stopTimeout = 10 * time.Second

// syncPoll is the time between two looks for sources that are due.
const syncPoll = time.Minute

// Options configure a [Driver].
type Options struct {
	config.Config
	// Version is the program's, for the list of nodes and the user agent.
	Version string
	// Password opens protected PDFs. It is held in memory only, so the jobs that may need it stay on this node.
	Password string
	// SyncEvery, if set, has each source fetched again when its last sync is that old.
	SyncEvery time.Duration
	// Core starts a child process. The default is this executable.
	Core []string
	// Executable, if set, is the file to keep as this build's, so that it can still run once it has been replaced.
	Executable string
	// Mend is called with each red package if repair.auto is set.
	Mend func(ctx context.Context, d *Driver, id int64) error
	// Log is told of each job's end and of the node's own problems. It may be nil.
	Log *slog.Logger
}

// Driver works the queue as one node, from [Data.Start] until [Driver.Stop].
type Driver struct {
	data    *Data
	options Options
	node    *node
	cores   *children
	web     *fetch.Client

	// queue is nil while the node is quarantined.
	queueMu  sync.Mutex
	queue    *store.Queue
	stopping bool

	// submitting counts the batches that are being queued. No package closes for want of documents meanwhile.
	submitting atomic.Int64
	// unjudged is why the guard's last turn failed, which ends all waiting.
	unjudged atomic.Pointer[error]
	stalls   stalls

	// working has the tickets of the jobs at work here.
	working sync.Map
	// ended tells who waits that something has happened here, and nudged tells the guard.
	ended, nudged chan struct{}
	loops         sync.WaitGroup
	stopLoops     context.CancelFunc
}

// Data is what the driver works on.
func (d *Driver) Data() *Data { return d.data }

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Start joins the nodes, takes over what dead ones have left, and begins to work.
func (d *Data) Start(ctx context.Context, options Options) (_ *Driver, err error) {
	d.Use(options.Config)
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	dr := &Driver{data: d, options: options, ended: make(chan struct{}, 1), nudged: make(chan struct{}, 1)}
	if dr.cores, err = d.children(options); err != nil {
		return nil, err
	}
	if dr.node, err = d.join(ctx, options); err != nil {
		return nil, err
	}
	dr.web = fetch.New(fetch.Options{
		Version: options.Version, Contact: options.Fetch.Contact, TempDir: d.nodeFolder(dr.node.ID),
		Pacer: store.Pacer{Store: d.db}, Cache: store.Validators{Store: d.db},
		Interval: options.Fetch.Interval.Duration, MaxBytes: options.Fetch.MaxMiB << 20,
	})
	_, err = dr.sweepOnce(ctx)
	for _, step := range []func(context.Context) error{dr.introduce, dr.refile, dr.syncSources, dr.watchOnce, dr.obeyOnce} {
		if err == nil {
			err = step(ctx)
		}
	}
	if err != nil {
		return nil, errors.Join(err, dr.leave())
	}
	ctx, dr.stopLoops = context.WithCancel(context.WithoutCancel(ctx))
	dr.loops.Go(func() { dr.repeat(ctx, "the heartbeat", options.Node.Heartbeat.Duration, dr.beatOnce) })
	dr.loops.Go(func() { dr.guard(ctx) })
	dr.loops.Go(func() { dr.repeat(ctx, "the guard's timer", watchPoll, dr.watchOnce) })
	dr.loops.Go(func() { dr.repeat(ctx, "queueing sources", syncPoll, dr.syncSources) })
	dr.loops.Go(func() {
		dr.repeat(ctx, "the look for dead nodes", options.Node.Heartbeat.Duration, func(ctx context.Context) error {
			_, err := dr.sweepOnce(ctx)
			return err
		})
	})
	options.Log.Info("started", "node", dr.node.ID, "slots", dr.node.Slots)
	return dr, nil
}

func (d *Driver) queueOptions() store.QueueOptions {
	o := d.options
	return store.QueueOptions{Node: d.node.ID, Slots: d.slots(), Poll: o.Node.Poll.Duration, Log: slog.New(warnings{o.Log.Handler()}), Work: d.work}
}

// guard takes a turn whenever a job has ended here, and in between for those of other nodes.
func (d *Driver) guard(ctx context.Context) {
	for ctx.Err() == nil {
		acted, err := d.judgeOnce(ctx)
		if err = errors.Join(err, d.obeyOnce(ctx)); err == nil || ctx.Err() != nil || d.away(err) {
			d.unjudged.Store(nil)
		} else {
			d.unjudged.Store(&err)
			d.options.Log.Error("the guard failed", "error", err)
		}
		if acted && err == nil {
			signal(d.ended)
			continue
		}
		select {
		case <-d.nudged:
		case <-time.After(d.options.Node.Poll.Duration):
		case <-ctx.Done():
		}
	}
}

func (d *Driver) syncSources(ctx context.Context) error {
	if d.options.SyncEvery <= 0 {
		return nil
	}
	count, err := d.data.syncOnce(ctx, d.options.SyncEvery)
	if count > 0 {
		d.options.Log.Info("queued", "sources", count)
	}
	return err
}

// slots lists the queues to work: those of the pools that a stage uses.
func (d *Driver) slots() map[string]int {
	slots := map[string]int{}
	for _, s := range d.data.stages {
		count := d.node.Slots[s.pool]
		if count > 0 {
			slots[s.pool] = count
		}
		if s.needsPassword && d.keeper() != "" || s == rereadStage && count > 0 {
			slots[store.QueueName(s.pool, d.node.ID)] = max(1, count)
		}
	}
	return slots
}

// keeper is the node's id if it holds a password.
func (d *Driver) keeper() string {
	if d.options.Password == "" {
		return ""
	}
	return d.node.ID
}

func (d *Driver) repeat(ctx context.Context, what string, every time.Duration, runOnce func(context.Context) error) {
	for pause(ctx, every) == nil {
		bounded, cancel := context.WithTimeout(ctx, max(d.options.Node.DeadAfter.Duration, stopTimeout))
		err := runOnce(bounded)
		if err != nil && ctx.Err() == nil {
			d.options.Log.Warn(what+" failed", "error", err)
		}
		if bounded.Err() == nil { // Otherwise it has only waited too long for another writer.
			d.stalls.note(what, d.lasting(err))
		}
		cancel()
	}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Stop breaks off the jobs at work, hands them back and leaves. That costs them no attempt.
func (d *Driver) Stop() error {
	patience := stopTimeout
	if d.stalls.cause() != nil { // The queue would spend it all on writes that fail.
		patience = time.Second
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	d.queueMu.Lock()
	err := d.queue.Stop(ctx)
	d.queue, d.stopping = nil, true
	d.queueMu.Unlock()
	d.stopLoops()
	d.loops.Wait()
	d.cores.close()
	if err = errors.Join(err, d.leave()); err != nil {
		return fmt.Errorf("stop in order; the next driver will take over what is left: %w", err)
	}
	d.options.Log.Info("stopped", "node", d.node.ID)
	return nil
}

// WaitIdle returns once no node works a job and none is due within the configured patience, and the guard has nothing to judge.
func (d *Driver) WaitIdle(ctx context.Context) error {
	return d.waitFor(ctx, func(tx store.Tx) (bool, error) { return d.idle(ctx, tx) })
}

func (d *Driver) idle(ctx context.Context, tx store.Tx) (bool, error) {
	return d.idleBut(ctx, tx, "")
}

func (d *Driver) idleBut(ctx context.Context, tx store.Tx, pool string) (bool, error) {
	if due, err := tx.AnyJobDue(ctx, d.horizon(), pool); due || err != nil {
		return false, err
	}
	a, err := d.agenda(ctx, tx)
	return !a.due() && !a.gathering, err
}

// horizon is the latest start of a job that is still waited for.
func (d *Driver) horizon() store.Time {
	return store.At(d.data.now()).Add(d.options.Retry.Patience.Duration)
}

// waitFor looks again whenever a job has ended here, and in between for those of other nodes.
func (d *Driver) waitFor(ctx context.Context, reached func(store.Tx) (bool, error)) error {
	for {
		var ok bool
		err := d.persist(ctx, d.data.db.View, func(tx store.Tx) (err error) {
			if ok, err = reached(tx); ok || err != nil {
				return err
			}
			return d.permit(ctx, tx, store.Job{}) // A quarantined node might wait for ever.
		})
		if err != nil || ok {
			return err
		}
		if err := d.stuck(); err != nil {
			return err
		}
		select {
		case <-d.ended:
		case <-time.After(d.options.Node.Poll.Duration):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// away reports whether an error says only that Postgres cannot be reached for now.
func (d *Driver) away(err error) bool { return !d.data.db.Embedded() && store.Unreachable(err) }

// persist repeats a transaction while the database is away, so that an outage costs neither work nor attempts.
func (d *Driver) persist(ctx context.Context, transact func(context.Context, func(store.Tx) error) error, work func(store.Tx) error) error {
	const firstPause, longestPause = 50 * time.Millisecond, 5 * time.Second
	for wait := firstPause; ; wait = min(2*wait, longestPause) {
		err := transact(ctx, work)
		if !d.away(err) {
			return err
		}
		d.options.Log.Warn("the database is away", "error", err)
		if err := pause(ctx, wait); err != nil {
			return err
		}
	}
}

// warnings keeps River's routine messages out of the log.
type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
