package driver_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgetgen"
)

// serve answers everything but robots.txt with handle, and returns the URL of a plan there.
func serve(t *testing.T, handle http.HandlerFunc) ingest.File {
	mux := http.NewServeMux()
	mux.Handle("/plan.pdf", handle)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return ingest.File{Path: server.URL + "/plan.pdf"}
}

func eager() Options {
	options := brisk()
	options.Fetch.Interval.Duration, options.Retry.Attempts = time.Millisecond, 2
	return options
}

func TestSecondNodeAsksConditionally(t *testing.T) {
	content := must(budgetgen.Generate(budgetgen.Plain())).PDF
	onBoth(t, func(t *testing.T, at storage.Location) {
		var downloads atomic.Int64
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("If-None-Match") == `"1"` {
				w.WriteHeader(http.StatusNotModified)
				return
			}
			downloads.Add(1)
			w.Header().Set("ETag", `"1"`)
			_, _ = w.Write(content)
		})
		for _, want := range []ingest.State{ingest.Imported, ingest.Unchanged} {
			if got := run(t, create(t, at), eager(), url, ingest.Request{}); got.State != want || downloads.Load() != 1 {
				t.Errorf("got %+v after %d downloads, want %s", got, downloads.Load(), want)
			}
		}
	})
}

func TestServerErrorNeverBecomesAGap(t *testing.T) {
	data := create(t, storage.Location{Folder: t.TempDir()})
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	got := run(t, data, eager(), url, ingest.Request{})
	if left := troubles(t, data); got.State != ingest.Failed || len(left) != 1 || left[0].Class != store.Failed {
		t.Errorf("got %+v with %+v", got, left)
	}
}

func TestRetryAfterOutlastsTheCommandAndTheAttempts(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		var requests atomic.Int64
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.Header().Set("Retry-After", "86400")
			w.WriteHeader(http.StatusTooManyRequests)
		})
		data, options := create(t, at), eager()
		options.Retry.Attempts = 1
		for range 2 {
			got := run(t, data, options, url, ingest.Request{})
			retrying := must(data.Status.Get(t.Context())).Retrying
			if got.State != ingest.Waiting || requests.Load() != 1 || len(retrying) != 1 || retrying[0].Due < store.At(time.Now().Add(23*time.Hour)) {
				t.Errorf("got %+v after %d requests, retrying %+v", got, requests.Load(), retrying)
			}
		}
	})
}

func TestAHostThatAlwaysSaysLaterIsGivenUp(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		data, options := create(t, at), brisk()
		options.Retry.Attempts = 2
		var calls atomic.Int64
		data.Clock = func() time.Time {
			return time.Now().Add(time.Duration(calls.Load()-3) * runner.LongestDeferral * 2 / 5)
		}
		only(data, func(context.Context) (ingest.Result, error) {
			if calls.Add(1) > 3 {
				return ingest.Result{}, nil
			}
			return ingest.Result{}, &retry.Error{NotBefore: data.Clock(), Err: errors.New("429")}
		})
		got := run(t, data, options, writeFile(t, []byte("x")), ingest.Request{})
		if got.State != ingest.Failed || !strings.Contains(got.Message, "put off 3 times") {
			t.Errorf("got %+v", got)
		}
	})
}
