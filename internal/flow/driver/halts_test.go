package driver_test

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
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
	"beleg/internal/job/child"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
)

// misreading is the argument for a child whose read stage gives other bytes under the same version.
const misreading = "misreading"

func misread() {
	sound := ingest.ReadStage.Compute
	ingest.ReadStage.Compute = func(ctx context.Context, request child.Request) (child.Answer, error) {
		answer, err := sound(ctx, request)
		reading := must(ingest.ReadingKind.Decode(answer.Artifact))
		reading.Tables[0].Rows[0].Label += "?"
		answer.Artifact = ingest.ReadingKind.Encode(reading)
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
	onBoth(t, func(t *testing.T, at storage.Location) {
		ctx, data, files := t.Context(), create(t, at), towns(t, 0, 1)
		sound := start(t, create(t, at), named("sound"))
		start(t, create(t, at), named("odd", misreading))
		clerk := named("clerk")
		clerk.Pools.CPU = 0
		got := runAll(t, data, clerk, files, ingest.Request{})[0]
		if got.State != ingest.Held || got.Package.Rule("W11").Verdict != guard.Red || len(must(data.Release.Halts(ctx))) != 2 {
			t.Fatalf("got %+v", got)
		}
		batch := must(sound.Ingest.Submit(ctx, towns(t, 1, 4, kameral), ingest.Request{}, quiet))
		if err := sound.WaitIdle(ctx); err == nil || !strings.Contains(err.Error(), "sound is quarantined") {
			t.Errorf("a quarantined node waits with %v", err)
		}
		seen := len(must(data.Status.Journal(ctx, 1000)))
		ok(t, data.Release.LiftHalt(ctx, store.NodeHalt, "sound", decided("the other has bad memory")))
		wantStates(t, "beside the odd node", await(t, sound, batch), map[ingest.State]int{ingest.Imported: 4})
		wantStates(t, "unlocked", await(t, sound, must(data.Release.UnlockFamily(ctx, got.Package.Family, decided("found")))), map[ingest.State]int{ingest.Held: 1})
		wantStates(t, "read again", await(t, sound, must(data.Release.Rerun(ctx, nil, decided("found")))), map[ingest.State]int{ingest.Imported: 1})
		for _, e := range must(data.Status.Journal(ctx, 1000))[seen:] {
			if runner.NodeName(e.Node) == "odd" && e.Outcome != store.TakenOver {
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
	data, options := create(t, storage.Location{Folder: t.TempDir()}), named("one", misreading)
	run(t, data, named("one"), towns(t, 0, 1)[0], ingest.Request{})
	options.Guard.Webhook = receiver.URL
	again := finish(t, data, options, must(data.Release.Rerun(t.Context(), []int64{1}, decided("a test"))))[0]
	receiver.Close()
	if drift := again.Package.Rule("W3"); again.State != ingest.Held || drift.Verdict != guard.Red || !strings.Contains(drift.Measure, "read") {
		t.Errorf("got %s with %s", again.State, drift)
	}
	if len(ids) != 2 || got.Type != "package.red" || got.Package.Verdict != guard.Red {
		t.Errorf("the receiver got %v, signed: %+v", ids, got)
	}
}

func TestFailingStageIsLockedAndItsJobsWait(t *testing.T) {
	t.Parallel()
	ctx, data := t.Context(), create(t, storage.Location{Folder: t.TempDir()})
	var failures atomic.Int64
	flaky := *ingest.PreviewStage
	flaky.Perform = func(ctx context.Context, d *ingest.Driver, next task.Task) (ingest.Result, error) {
		if failures.Add(1) <= 5 {
			return ingest.Result{}, errors.New("the line is down")
		}
		return ingest.PreviewStage.Perform(ctx, d, next)
	}
	data.Ingest.Stages[slices.Index(data.Ingest.Stages, ingest.PreviewStage)] = &flaky
	got := runAll(t, data, brisk(), towns(t, 0, 3), ingest.Request{})[0]
	if rule := got.Package.Rule("W10"); got.State != ingest.Held || !slices.Equal(rule.Stages, []string{"preview"}) {
		t.Fatalf("got %s with %+v", got.State, rule)
	}
	other := towns(t, 3, 1, kameral)
	if got := runAll(t, data, brisk(), other, ingest.Request{})[0]; got.State != ingest.Waiting || !strings.Contains(got.Message, "preview is locked") {
		t.Fatalf("got %+v", got)
	}
	ok(t, data.Release.LiftHalt(ctx, store.StageHalt, "preview", decided("the line is back")))
	finish(t, data, brisk(), ingest.Batch{})
	if exported(t, data, "Mustaddorf") == "" {
		t.Error("the parked job did not go on")
	}
}

// clocked lets a test move the time.
func clocked(data *Data) *atomic.Int64 {
	var ahead atomic.Int64
	noon := time.Now().UTC().Truncate(24 * time.Hour).Add(12 * time.Hour)
	data.Clock = func() time.Time { return noon.Add(time.Duration(ahead.Load())) }
	return &ahead
}

func logged(t *testing.T, data *Data) (actions []store.Action) {
	for _, entry := range must(data.Release.Logbook(t.Context(), "")) {
		actions = append(actions, entry.Action)
	}
	return actions
}

func TestStandstillIsReportedOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		data, options := create(t, at), brisk()
		options.Pools.CPU = 0
		ahead := clocked(data)
		driver := start(t, data, options)
		must(driver.Ingest.Submit(t.Context(), []ingest.File{writeFile(t, []byte("x"))}, ingest.Request{}, quiet))
		for _, step := range []struct{ minutes, reports int }{{59, 0}, {60, 1}, {200, 1}} {
			ahead.Store(int64(time.Duration(step.minutes) * time.Minute))
			ok(t, driver.Release.WatchOnce(t.Context()))
			if got := logged(t, data); len(got) != step.reports {
				t.Errorf("after %d minutes: %v", step.minutes, got)
			}
		}
	})
}

func TestPackageClosesAfterItsTime(t *testing.T) {
	t.Parallel()
	data := create(t, storage.Location{Folder: t.TempDir()})
	ahead := clocked(data)
	driver := start(t, data, brisk())
	driver.Submitting.Add(1) // More is always to come.
	batch := must(driver.Ingest.Submit(t.Context(), towns(t, 0, 1), ingest.Request{}, quiet))
	ok(t, driver.WaitFor(t.Context(), func(tx store.Tx) (bool, error) {
		return driver.Release.Pending(t.Context(), tx)
	}))
	ahead.Store(int64(brisk().Guard.PackageWait.Duration))
	wantStates(t, "after the wait", await(t, driver, batch), map[ingest.State]int{ingest.Imported: 1})
}

func TestSpentBudgetPausesTheModelPoolsForTheDay(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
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
			{16 * config.Dollar, 0, 0, []store.Action{release.ActionQuota}},
			{4 * config.Dollar, 1, 2, []store.Action{release.ActionQuota, release.ActionHalt, release.ActionHalt}},
			{0, 12, 0, []store.Action{release.ActionQuota, release.ActionHalt, release.ActionHalt, release.ActionResume, release.ActionResume}},
		} {
			ahead.Store(int64(step.hours * time.Hour))
			ok(t, data.Store().Update(ctx, func(tx store.Tx) error {
				_, err := tx.AddCall(ctx, store.Call{At: store.At(data.Clock()), Usage: store.Usage{Cost: step.spend}})
				return err
			}))
			ok(t, driver.Release.WatchOnce(ctx))
			if halts := must(data.Release.Halts(ctx)); len(halts) != step.paused || !slices.Equal(logged(t, data), step.log) {
				t.Fatalf("%+v: got %v and %v", step, halts, logged(t, data))
			}
		}
	})
}
