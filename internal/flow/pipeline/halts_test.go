package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/config"
	"beleg/internal/ext/deliver"
	"beleg/internal/ext/store"
	"beleg/internal/job/core"
)

// misreading is the argument for a child whose read stage gives other bytes under the same version.
const misreading = "misreading"

func misread() {
	sound := readStage.compute
	readStage.compute = func(ctx context.Context, request core.Request) (core.Answer, error) {
		answer, err := sound(ctx, request)
		reading := must(readingKind.Decode(answer.Artifact))
		reading.Tables[0].Rows[0].Label += "?"
		answer.Artifact = readingKind.Encode(reading)
		return answer, err
	}
}

func named(name string, child ...string) Options {
	options := brisk()
	options.Node.Name = name
	if len(child) > 0 {
		options.Core = []string{must(os.Executable()), child[0]}
	}
	return options
}

func start(t *testing.T, data *Data, options Options) *Driver {
	driver := must(data.Start(t.Context(), options))
	t.Cleanup(func() { ok(t, driver.Stop()) })
	return driver
}

func TestNodeThatReadsDifferentlyGetsNoMoreJobs(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		ctx, data, files := t.Context(), create(t, at), towns(t, 0, 1)
		sound := start(t, create(t, at), named("sound"))
		start(t, create(t, at), named("odd", misreading))
		clerk := named("clerk")
		clerk.Pools.CPU = 0
		got := runAll(t, data, clerk, files, Request{})[0]
		if got.State != Held || got.Package.Rule("W11").Verdict != guard.Red || len(must(data.Halts(ctx))) != 2 {
			t.Fatalf("got %+v", got)
		}
		batch := must(sound.Submit(ctx, towns(t, 1, 4, kameral), Request{}, quiet))
		if err := sound.WaitIdle(ctx); err == nil || !strings.Contains(err.Error(), "sound is quarantined") {
			t.Errorf("a quarantined node waits with %v", err)
		}
		seen := len(must(data.Journal(ctx, 1000)))
		ok(t, data.LiftHalt(ctx, store.NodeHalt, "sound", decided("the other has bad memory")))
		wantStates(t, "beside the odd node", await(t, sound, batch), map[State]int{Imported: 4})
		wantStates(t, "unlocked", await(t, sound, must(data.UnlockFamily(ctx, got.Package.Family, decided("found")))), map[State]int{Held: 1})
		wantStates(t, "read again", await(t, sound, must(data.Rerun(ctx, nil, decided("found")))), map[State]int{Imported: 1})
		for _, e := range must(data.Journal(ctx, 1000))[seen:] {
			if nodeName(e.Node) == "odd" && e.Outcome != store.TakenOver {
				t.Errorf("the odd node still works: %+v", e)
			}
		}
	})
}

func TestDriftIsRedAndCallsTheWebhook(t *testing.T) {
	const secret = "whsec_c2VjcmV0LXNlY3JldC1zZWNyZXQtc2VjcmV0"
	t.Setenv(config.WebhookSecretVariable, secret)
	var ids []string
	var got struct {
		Type    string
		Package struct{ Verdict guard.Color }
	}
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, at := must(io.ReadAll(r.Body)), time.Unix(must(strconv.ParseInt(r.Header.Get("webhook-timestamp"), 10, 64)), 0)
		if ids = append(ids, r.Header.Get("webhook-id")); len(ids) == 1 {
			w.WriteHeader(http.StatusBadGateway)
		} else if r.Header.Get("webhook-signature") == must(deliver.Sign(secret, ids[0], at, body)) {
			must(0, json.Unmarshal(body, &got))
		}
	}))
	defer receiver.Close()
	data, options := create(t, Location{Folder: t.TempDir()}), named("one", misreading)
	run(t, data, named("one"), towns(t, 0, 1)[0], Request{})
	options.Guard.Webhook = receiver.URL
	again := finish(t, data, options, must(data.Rerun(t.Context(), []int64{1}, decided("a test"))))[0]
	receiver.Close()
	if drift := again.Package.Rule("W3"); again.State != Held || drift.Verdict != guard.Red || !strings.Contains(drift.Measure, "read") {
		t.Errorf("got %s with %s", again.State, drift)
	}
	if len(ids) != 2 || got.Type != "package.red" || got.Package.Verdict != guard.Red {
		t.Errorf("the receiver got %v, signed: %+v", ids, got)
	}
}

func TestFailingStageIsLockedAndItsJobsWait(t *testing.T) {
	t.Parallel()
	ctx, data := t.Context(), create(t, Location{Folder: t.TempDir()})
	var failures atomic.Int64
	flaky := *previewStage
	flaky.perform = func(ctx context.Context, d *Driver, next task) (outcome, error) {
		if failures.Add(1) <= 5 {
			return outcome{}, errors.New("the line is down")
		}
		return performPreview(ctx, d, next)
	}
	data.stages[slices.Index(data.stages, previewStage)] = &flaky
	got := runAll(t, data, brisk(), towns(t, 0, 3), Request{})[0]
	if rule := got.Package.Rule("W10"); got.State != Held || !slices.Equal(rule.Stages, []string{"preview"}) {
		t.Fatalf("got %s with %+v", got.State, rule)
	}
	other := towns(t, 3, 1, kameral)
	if got := runAll(t, data, brisk(), other, Request{})[0]; got.State != Waiting || !strings.Contains(got.Message, "preview is locked") {
		t.Fatalf("got %+v", got)
	}
	ok(t, data.LiftHalt(ctx, store.StageHalt, "preview", decided("the line is back")))
	finish(t, data, brisk(), Batch{})
	if exported(t, data, "Mustaddorf") == "" {
		t.Error("the parked job did not go on")
	}
}

// clocked lets a test move the time.
func clocked(data *Data) *atomic.Int64 {
	var ahead atomic.Int64
	noon := time.Now().UTC().Truncate(24 * time.Hour).Add(12 * time.Hour)
	data.now = func() time.Time { return noon.Add(time.Duration(ahead.Load())) }
	return &ahead
}

func logged(t *testing.T, data *Data) (actions []store.Action) {
	for _, entry := range must(data.Logbook(t.Context(), "")) {
		actions = append(actions, entry.Action)
	}
	return actions
}

func TestStandstillIsReportedOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		data, options := create(t, at), brisk()
		options.Pools.CPU = 0
		ahead := clocked(data)
		driver := start(t, data, options)
		must(driver.Submit(t.Context(), []File{writeFile(t, []byte("x"))}, Request{}, quiet))
		for _, step := range []struct{ minutes, reports int }{{59, 0}, {60, 1}, {200, 1}} {
			ahead.Store(int64(time.Duration(step.minutes) * time.Minute))
			ok(t, driver.watchOnce(t.Context()))
			if got := logged(t, data); len(got) != step.reports {
				t.Errorf("after %d minutes: %v", step.minutes, got)
			}
		}
	})
}

func TestPackageClosesAfterItsTime(t *testing.T) {
	t.Parallel()
	data := create(t, Location{Folder: t.TempDir()})
	ahead := clocked(data)
	driver := start(t, data, brisk())
	driver.submitting.Add(1) // More is always to come.
	batch := must(driver.Submit(t.Context(), towns(t, 0, 1), Request{}, quiet))
	ok(t, driver.waitFor(t.Context(), func(tx store.Tx) (bool, error) {
		a, err := driver.agenda(t.Context(), tx)
		return a.gathering, err
	}))
	ahead.Store(int64(brisk().Guard.PackageWait.Duration))
	wantStates(t, "after the wait", await(t, driver, batch), map[State]int{Imported: 1})
}

func TestSpentBudgetPausesTheModelPoolsForTheDay(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		ctx, data, options := t.Context(), create(t, at), brisk()
		server := httptest.NewServer(http.NotFoundHandler())
		defer server.Close()
		options.Models.Enabled, options.Models.Key, options.Models.BaseURL = true, "key", server.URL
		ahead := clocked(data)
		driver := start(t, data, options)
		for _, step := range []struct {
			spend  config.Dollars
			hours  time.Duration
			paused int
			log    []store.Action
		}{
			{16 * config.Dollar, 0, 0, []store.Action{actionQuota}},
			{4 * config.Dollar, 1, 2, []store.Action{actionQuota, actionHalt, actionHalt}},
			{0, 12, 0, []store.Action{actionQuota, actionHalt, actionHalt, actionResume, actionResume}},
		} {
			ahead.Store(int64(step.hours * time.Hour))
			ok(t, data.db.Update(ctx, func(tx store.Tx) error {
				_, err := tx.AddCall(ctx, store.Call{At: store.At(data.now()), Usage: store.Usage{Cost: step.spend}})
				return err
			}))
			ok(t, driver.watchOnce(ctx))
			if halts := must(data.Halts(ctx)); len(halts) != step.paused || !slices.Equal(logged(t, data), step.log) {
				t.Fatalf("%+v: got %v and %v", step, halts, logged(t, data))
			}
		}
	})
}
