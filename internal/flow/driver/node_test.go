package driver_test

import (
	"context"
	"errors"
	"maps"
	"sync/atomic"
	"testing"

	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
)

// only makes perform a document's one stage.
func only(data *Data, perform func(context.Context) (ingest.Result, error)) {
	data.Ingest.Stages = []*ingest.Stage{{
		Name: "import", Pool: task.PoolDB, Priority: task.PriorityLate, Version: func() string { return "1" },
		Plan: func(p *ingest.Plan) []task.Task { return []task.Task{p.Task(nil, nil)} },
		Perform: func(ctx context.Context, _ *ingest.Driver, _ task.Task) (ingest.Result, error) {
			o, err := perform(ctx)
			o.Facts = "{}"
			return o, err
		},
	}}
}

func TestInfrastructureErrorsAreRetriedAndThenStayVisible(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		data, options := create(t, at), brisk()
		options.Retry.Attempts = 3
		var calls atomic.Int64
		only(data, func(ctx context.Context) (ingest.Result, error) {
			if calls.Add(1) > 4 {
				return ingest.Result{}, nil
			}
			// What a failing effect has written must not stay.
			return ingest.Result{Effect: func(tx ingest.Tx) error {
				return errors.Join(tx.AddEntry(ctx, store.Entry{Stage: "half"}), errors.New("quota\x00"))
			}}, nil
		})
		got := run(t, data, options, writeFile(t, []byte("x")), ingest.Request{})
		if left := troubles(t, data); got.State != ingest.Failed || len(left) != 1 || left[0].Class != store.Failed {
			t.Fatalf("got %+v with %+v", got, left)
		}
		driver := must(data.Start(t.Context(), options))
		await(t, driver, must(data.Ingest.Retry(t.Context(), nil)))
		ok(t, driver.Stop())
		want := map[string]int{"import retry": 3, "import failed": 1, "import done": 1}
		if got := tally(t, data); !maps.Equal(got, want) || len(troubles(t, data)) != 0 {
			t.Errorf("got %v with %v", got, troubles(t, data))
		}
	})
}
