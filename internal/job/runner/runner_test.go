package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
	"beleg/internal/testkit/pgtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func onBoth(t *testing.T, test func(*testing.T, storage.Location)) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		test(t, storage.Location{Folder: t.TempDir(), Database: database(t)})
	})
}

// flow does work for each job, and counts the commits and the reasons for giving up.
type flow struct {
	*Runner
	work    func(context.Context, *Runner, store.Job) error
	effects *atomic.Int64
	gaveUp  atomic.Value
}

func (f *flow) Work(ctx context.Context, job store.Job) (Commit, error) {
	return func(store.Tx, *Attempt) error {
		f.effects.Add(1)
		return nil
	}, f.work(ctx, f.Runner, job)
}

func (f *flow) Fail(ctx context.Context, tx store.Tx, a *Attempt, cause error) error {
	trouble, err := f.Retry(ctx, tx, a, cause)
	if trouble != nil {
		f.gaveUp.Store(trouble.Reason)
	}
	return err
}

// unhurried leaves heartbeats and sweeps to the test.
func unhurried(slots int) Options {
	c := config.Default()
	c.Node.Poll.Duration, c.Node.Heartbeat.Duration, c.Node.DeadAfter.Duration, c.Pools.DB = 20*time.Millisecond, time.Hour, 3*time.Hour, slots
	return Options{Config: c}
}

func start(t *testing.T, at storage.Location, options Options, effects *atomic.Int64, work func(context.Context, *Runner, store.Job) error) *flow {
	s := must(storage.Create(t.Context(), at))
	t.Cleanup(func() { ok(t, s.Close()) })
	f := &flow{Runner: must(Join(t.Context(), s, options)), work: work, effects: effects}
	ok(t, f.Start(t.Context(), f, Duties{
		Review:        func(context.Context) (bool, error) { return false, nil },
		ReviewPending: func(context.Context, store.Tx) (bool, error) { return false, nil },
	}))
	return f
}

func (f *flow) queue(t *testing.T, subject string) {
	stage := task.Stage{Name: "test", Pool: task.PoolDB, Priority: task.PriorityLate}
	ok(t, f.Update(t.Context(), func(tx store.Tx) error {
		return task.AddJob(t.Context(), tx, time.Now(), stage.Task(subject, nil, nil), task.Queueing{})
	}))
}

// stalled starts a node whose one job waits for release, and returns once it does. With one slot it cannot take that job again.
func stalled(t *testing.T, at storage.Location, options Options, effects *atomic.Int64) (_ *flow, release chan struct{}) {
	begun, release := make(chan struct{}), make(chan struct{})
	begin := sync.OnceFunc(func() { close(begun) })
	f := start(t, at, options, effects, func(ctx context.Context, _ *Runner, _ store.Job) error {
		begin()
		select {
		case <-release:
		case <-ctx.Done():
		}
		return ctx.Err()
	})
	f.queue(t, "one")
	<-begun
	return f, release
}

func second(t *testing.T, at storage.Location, effects *atomic.Int64) *flow {
	f := start(t, at, unhurried(1), effects, func(context.Context, *Runner, store.Job) error { return nil })
	t.Cleanup(func() { ok(t, f.Stop()) })
	return f
}

func (f *flow) outcomes(t *testing.T) (list []store.Outcome) {
	for _, e := range must(store.Get(t.Context(), f.db, func(tx store.Tx) ([]store.Entry, error) { return tx.Journal(t.Context(), 100) })) {
		list = append(list, e.Outcome)
	}
	return list
}

func TestOnlyADeadNodeIsTakenOverAndFencedOut(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		var effects atomic.Int64
		stale, release := stalled(t, at, unhurried(1), &effects)
		other := second(t, at, &effects)
		for range 2 * config.MissedBeats {
			ok(t, other.beatOnce(t.Context()))
			if must(other.sweepOnce(t.Context()))+must(stale.sweepOnce(t.Context())) != 0 {
				t.Fatal("a live node's job was taken over")
			}
		}
		ok(t, stale.node.lock.Unlock())
		if count := must(other.sweepOnce(t.Context())); count != 1 {
			t.Fatalf("took over %d jobs", count)
		}
		ok(t, other.WaitIdle(t.Context()))
		close(release)
		<-stale.progress
		ok(t, stale.Stop())
		if got := other.outcomes(t); effects.Load() != 1 || !slices.Equal(got, []store.Outcome{store.TakenOver, store.Done}) {
			t.Errorf("%d effects, and the journal has %v", effects.Load(), got)
		}
	})
}

func TestAJobWhoseNodesKeepDyingIsGivenUp(t *testing.T) {
	for putBackBy, want := range map[string]int64{"another": 0, "itself": 1} {
		t.Run(putBackBy, func(t *testing.T) {
			onBoth(t, func(t *testing.T, at storage.Location) {
				var effects atomic.Int64
				dying, _ := stalled(t, at, unhurried(1), &effects)
				defer func() { ok(t, dying.Stop()) }()
				other := second(t, at, &effects)
				ok(t, other.Update(t.Context(), func(tx store.Tx) (err error) {
					job := must(tx.HeldJobs(t.Context()))[0]
					for range mostDeaths - 1 {
						err = errors.Join(err, tx.AddEntry(t.Context(), store.Entry{
							At: store.Time(job.QueuedAt), Node: "itself", Subject: job.Subject, Key: job.Key, Outcome: store.TakenOver, Message: store.PutBackBy + putBackBy,
						}))
					}
					return err
				}))
				ok(t, dying.node.lock.Unlock())
				must(other.sweepOnce(t.Context()))
				ok(t, other.WaitIdle(t.Context()))
				if reason := other.gaveUp.Load(); effects.Load() != want || (reason == "kills_nodes") != (want == 0) {
					t.Fatalf("%d effects, given up for %v", effects.Load(), reason)
				}
				other.queue(t, "one")
				if ok(t, other.WaitIdle(t.Context())); effects.Load() != want+1 {
					t.Errorf("%d effects after a retry", effects.Load())
				}
			})
		})
	}
}

func TestSilenceCountsOnlyOnPostgresAndAfterOwnHeartbeats(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		var effects atomic.Int64
		options := unhurried(1)
		options.Node.DeadAfter.Duration = -time.Second
		silent, _ := stalled(t, at, options, &effects)
		defer func() { ok(t, silent.Stop()) }()
		other := second(t, at, &effects)
		for range config.MissedBeats {
			if must(other.sweepOnce(t.Context())) != 0 {
				t.Fatal("a node judged another before its own heartbeat was steady")
			}
			ok(t, other.beatOnce(t.Context()))
		}
		if count := must(other.sweepOnce(t.Context())); (count == 1) != (at.Database != "") {
			t.Errorf("took over %d jobs", count)
		}
	})
}

func TestStopHandsJobsBack(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		var effects atomic.Int64
		first, _ := stalled(t, at, unhurried(1), &effects)
		ok(t, first.Stop())
		ok(t, first.View(t.Context(), func(tx store.Tx) error {
			if nodes, retrying := must(tx.Nodes(t.Context())), must(tx.RetryingJobs(t.Context())); len(nodes)+len(retrying) != 0 {
				t.Errorf("left behind %+v and %+v", nodes, retrying)
			}
			return nil
		}))
		if ok(t, second(t, at, &effects).WaitIdle(t.Context())); effects.Load() != 1 {
			t.Errorf("%d effects", effects.Load())
		}
	})
}

func TestSeatsBoundAStageOnAllNodes(t *testing.T) {
	const seats = 4
	onBoth(t, func(t *testing.T, at storage.Location) {
		var working, most, effects atomic.Int64
		var last *flow
		full := make(chan struct{})
		release := sync.OnceFunc(func() { close(full) })
		for range 2 {
			f := start(t, at, unhurried(seats), &effects, func(ctx context.Context, r *Runner, job store.Job) error {
				if err := r.TakeSeat(ctx, job, seats); err != nil {
					return err
				}
				if n := working.Add(1); n > seats {
					most.Store(n)
				}
				<-full
				working.Add(-1)
				return nil
			})
			last = f
			t.Cleanup(func() { ok(t, f.Stop()) })
		}
		defer release()
		for i := range 3 * seats {
			last.queue(t, fmt.Sprint(i))
		}
		// Both nodes have filled their slots, and half of those wait for a seat.
		ok(t, last.WaitFor(t.Context(), func(tx store.Tx) (bool, error) {
			held, err := tx.HeldJobs(t.Context())
			return len(held) == 2*seats && working.Load() >= seats, err
		}))
		release()
		if ok(t, last.WaitIdle(t.Context())); most.Load() != 0 || effects.Load() != 3*seats {
			t.Errorf("%d worked at once, and %d were done", most.Load(), effects.Load())
		}
	})
}
