package pipeline

import (
	"context"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
)

// only makes perform a document's one stage.
func only(data *Data, perform func(context.Context) (outcome, error)) {
	data.stages = []*stage{{
		name: "import", pool: poolDB, priority: priorityLate, version: func() string { return "1" },
		plan: func(p *plan) []task { return []task{p.task(nil, nil)} },
		perform: func(ctx context.Context, _ *Driver, _ task) (outcome, error) {
			o, err := perform(ctx)
			o.facts = "{}"
			return o, err
		},
	}}
}

// unhurried leaves heartbeats and sweeps to the test.
func unhurried() Options {
	options := brisk()
	options.Node.Heartbeat.Duration, options.Node.DeadAfter.Duration = time.Hour, 3*time.Hour
	return options
}

// stalledNode starts a node whose one job waits for release, and returns once it does.
func stalledNode(t *testing.T, at Location, options Options, effects *atomic.Int64) (driver *Driver, batch Batch, release chan struct{}) {
	data, begun := create(t, at), make(chan struct{})
	options.Pools.DB = 1 // so that it cannot take its own job a second time
	begin := sync.OnceFunc(func() { close(begun) })
	release = make(chan struct{})
	only(data, func(ctx context.Context) (outcome, error) {
		begin()
		select {
		case <-release:
		case <-ctx.Done():
		}
		return counted(effects), ctx.Err()
	})
	driver = must(data.Start(t.Context(), options))
	batch = must(driver.Submit(t.Context(), []File{writeFile(t, []byte("x"))}, Request{}, quiet))
	<-begun
	return driver, batch, release
}

func counted(effects *atomic.Int64) outcome {
	return outcome{effect: func(store.Tx) error {
		effects.Add(1)
		return nil
	}}
}

func second(t *testing.T, at Location, effects *atomic.Int64) *Driver {
	data := create(t, at)
	only(data, func(context.Context) (outcome, error) { return counted(effects), nil })
	driver := must(data.Start(t.Context(), unhurried()))
	t.Cleanup(func() { ok(t, driver.Stop()) })
	return driver
}

func TestOnlyADeadNodeIsTakenOverAndFencedOut(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		var effects atomic.Int64
		stale, batch, release := stalledNode(t, at, unhurried(), &effects)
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
		await(t, other, batch)
		close(release)
		<-stale.ended
		ok(t, stale.Stop())
		if got, want := tally(t, other.data), (map[string]int{"import taken-over": 1, "import done": 1}); effects.Load() != 1 || !maps.Equal(got, want) {
			t.Errorf("%d effects, and the journal has %v", effects.Load(), got)
		}
	})
}

func TestAJobWhoseNodesKeepDyingIsGivenUp(t *testing.T) {
	for putBackBy, want := range map[string]int64{"another": 0, "itself": 1} {
		t.Run(putBackBy, func(t *testing.T) {
			onBoth(t, func(t *testing.T, at Location) {
				var effects atomic.Int64
				dying, batch, _ := stalledNode(t, at, unhurried(), &effects)
				defer func() { ok(t, dying.Stop()) }()
				other := second(t, at, &effects)
				ok(t, other.data.db.Update(t.Context(), func(tx store.Tx) (err error) {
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
				await(t, other, batch)
				if left := troubles(t, other.data); effects.Load() != want || want == 0 && (len(left) != 1 || left[0].Reason != "kills_nodes") {
					t.Fatalf("%d effects, with %+v", effects.Load(), left)
				}
				if await(t, other, must(other.data.Retry(t.Context(), nil))); effects.Load() != 1 {
					t.Errorf("%d effects after a retry", effects.Load())
				}
			})
		})
	}
}

func TestSilenceCountsOnlyOnPostgresAndAfterOwnHeartbeats(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		var effects atomic.Int64
		options := unhurried()
		options.Node.DeadAfter.Duration = -time.Second
		silent, _, _ := stalledNode(t, at, options, &effects)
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
	onBoth(t, func(t *testing.T, at Location) {
		var effects atomic.Int64
		first, batch, _ := stalledNode(t, at, unhurried(), &effects)
		ok(t, first.Stop())
		if status := must(first.data.Status(t.Context())); len(status.Nodes)+len(status.Retrying)+len(status.Troubles) != 0 {
			t.Errorf("left behind %+v", status)
		}
		await(t, second(t, at, &effects), batch)
		if effects.Load() != 1 {
			t.Errorf("%d effects", effects.Load())
		}
	})
}

func TestInfrastructureErrorsAreRetriedAndThenStayVisible(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		data, options := create(t, at), brisk()
		options.Retry.Attempts = 3
		var calls atomic.Int64
		only(data, func(ctx context.Context) (outcome, error) {
			if calls.Add(1) > 4 {
				return outcome{}, nil
			}
			// What a failing effect has written must not stay.
			return outcome{effect: func(tx store.Tx) error {
				return errors.Join(tx.AddEntry(ctx, store.Entry{Stage: "half"}), errors.New("quota\x00"))
			}}, nil
		})
		got := run(t, data, options, writeFile(t, []byte("x")), Request{})
		if left := troubles(t, data); got.State != Failed || len(left) != 1 || left[0].Class != store.Failed {
			t.Fatalf("got %+v with %+v", got, left)
		}
		driver := must(data.Start(t.Context(), options))
		await(t, driver, must(data.Retry(t.Context(), nil)))
		ok(t, driver.Stop())
		want := map[string]int{"import retry": 3, "import failed": 1, "import done": 1}
		if got := tally(t, data); !maps.Equal(got, want) || len(troubles(t, data)) != 0 {
			t.Errorf("got %v with %v", got, troubles(t, data))
		}
	})
}

func TestBackoffGrowsToAnHour(t *testing.T) {
	for failures, want := range map[int]time.Duration{1: time.Second, 3: 16 * time.Second, 7: time.Hour, 500: time.Hour} {
		if got := backoff(time.Second, failures); got != want {
			t.Errorf("after %d failures: %s, want %s", failures, got, want)
		}
	}
}
