package ingest

import (
	"context"
	"encoding/json"
	"errors"
	"os"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/fetch"
	"beleg/internal/ext/store"
	"beleg/internal/job/task"
)

// NewSource checks a URL that a person typed. Its error does not repeat the URL, which may hold a password.
func NewSource(url string) (store.Source, error) {
	parsed, err := fetch.ParseURL(url)
	if gap, ok := errors.AsType[*fetch.Gap](err); ok {
		return store.Source{}, errors.New(gap.Message)
	}
	if err != nil {
		return store.Source{}, err
	}
	return store.Source{URL: parsed.String()}, nil
}

// QueueFetch has a locked source fetched. Its gaps stay on view until the fetch has an answer.
func (d *Data) QueueFetch(ctx context.Context, tx Tx, source store.Source, request Request, keeper string) error {
	t := fetchTask(source, request)
	return task.SetJobs(ctx, tx, d.now(), t.Subject, []task.Task{t}, task.Queueing{Keeper: keeper, Afresh: true})
}

// fetchStage asks a source for its files, and submits each as soon as it is there. It leaves no
// result, because the web may change: each sync runs it again, with conditional requests.
var fetchStage = &Stage{
	Name: "fetch", Pool: task.PoolFetch, Priority: task.PriorityLate, NeedsPassword: true,
	Version: func() string { return "fetch 1" },
	Perform: performFetch,
}

// fetchTask carries a request to the files that a source will yield.
func fetchTask(source store.Source, request Request) task.Task {
	return fetchStage.queued(true).Task(store.SourceSubject(source.ID), nil, map[string]string{"url": source.URL, "request": task.JSON(request)})
}

func performFetch(ctx context.Context, d *Driver, t task.Task) (Result, error) {
	var (
		request Request
		source  store.Source
	)
	if err := json.Unmarshal([]byte(t.Settings["request"]), &request); err != nil {
		return Result{}, err
	}
	id, _ := store.SourceOf(t.Subject)
	err := d.View(ctx, func(tx store.Tx) (err error) {
		source, err = tx.Source(ctx, id)
		return err
	})
	if err != nil {
		return Result{}, err
	}
	bounds := fetch.Source{
		URL: source.URL, MaxDepth: source.Depth, OtherSites: source.OtherSites, Refresh: request.Refresh,
		// Many towns keep their files with their provider, and for a found source each file says itself whose it is.
		FilesElsewhere: source.FoundFor != "",
	}
	report, err := d.web.Fetch(ctx, bounds, func(file fetch.File) error { return d.keep(ctx, source, file, request) })
	// A sync that ends in a gap has no effect, and is the one that its skipped links explain.
	if _, isGap := errors.AsType[*fetch.Gap](err); err == nil || isGap {
		if err := d.Update(ctx, func(tx store.Tx) error { return tx.SetSkipped(ctx, id, skippedLinks(report)) }); err != nil {
			return Result{}, err
		}
	}
	if err != nil {
		return Result{}, err
	}
	return Result{Effect: func(tx Tx) error { return recordSync(ctx, tx, source, report, store.At(d.data.now())) }}, nil
}

func skippedLinks(report fetch.Report) []store.SkippedLink {
	links := make([]store.SkippedLink, len(report.Skipped))
	for i, s := range report.Skipped {
		links[i] = store.SkippedLink{URL: s.URL, Text: s.Text, Page: s.Page, Reason: string(s.Reason)}
	}
	return links
}

// recordSync replaces a source's gaps by those of its links that failed this time.
func recordSync(ctx context.Context, tx Tx, source store.Source, report fetch.Report, now store.Time) error {
	subject := store.SourceSubject(source.ID)
	if err := tx.ClearTroubles(ctx, subject); err != nil {
		return err
	}
	for _, gap := range report.Gaps {
		err := tx.AddTrouble(ctx, store.Trouble{
			Subject: subject, Class: store.Gap, Stage: "fetch", Reason: string(gap.Reason), Message: gap.Message,
			Name: gap.URL, Body: source.Body(), At: now,
		})
		if err != nil {
			return err
		}
	}
	for _, url := range report.Withdrawn {
		if err := tx.Withdraw(ctx, url); err != nil {
			return err
		}
	}
	return tx.MarkSynced(ctx, source.ID, now)
}

// keep stores one fetched file with its origin, and queues its next stage.
func (d *Driver) keep(ctx context.Context, source store.Source, file fetch.File, request Request) error {
	if !file.Unchanged {
		content, err := os.ReadFile(file.Path)
		if err == nil {
			_, err = d.data.blobs.Put(ctx, blob.Raw, content)
		}
		if err != nil {
			return err
		}
	}
	o := file.Origin
	return d.Update(ctx, func(tx store.Tx) error {
		if err := d.data.submit(ctx, tx, submission{sha256: file.SHA256, name: file.Name, request: request, source: source, keeper: d.Keeper()}); err != nil {
			return err
		}
		return tx.AddOrigin(ctx, source.ID, store.Origin{
			URL: o.URL, Member: o.Member, Document: file.SHA256, FinalURL: o.FinalURL, Page: o.Page, Title: o.Title, Way: o.Way,
			LastSeen: store.At(o.Time),
		})
	})
}
