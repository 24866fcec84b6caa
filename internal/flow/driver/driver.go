// Package driver puts the flows together: on a storage as [Data], and on a node as [Driver].
package driver

import (
	"context"
	"io"
	"slices"
	"time"

	"beleg/internal/flow/cases"
	"beleg/internal/flow/dictionary"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/query"
	"beleg/internal/flow/registry"
	"beleg/internal/flow/release"
	"beleg/internal/flow/sources"
	"beleg/internal/flow/status"
	"beleg/internal/flow/survey"
	"beleg/internal/job/build"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
)

// syncPoll is the time between two checks for sources that are due.
const syncPoll = time.Minute

// Data is the flows that need no node, on one storage.
type Data struct {
	*storage.Storage
	Registry   *registry.Data
	Ingest     *ingest.Data
	Release    *release.Data
	Cases      *cases.Data
	Sources    *sources.Data
	Dictionary *dictionary.Data
	Query      *query.Data
	Status     *status.Data
}

// Create is [storage.Create].
func Create(ctx context.Context, at storage.Location) (*Data, error) {
	return flowsOn(storage.Create(ctx, at))
}

// Open is [storage.Open].
func Open(ctx context.Context, at storage.Location) (*Data, error) {
	return flowsOn(storage.Open(ctx, at))
}

// OpenReadOnly is [storage.OpenReadOnly].
func OpenReadOnly(ctx context.Context, at storage.Location) (*Data, error) {
	return flowsOn(storage.OpenReadOnly(ctx, at))
}

func flowsOn(s *storage.Storage, err error) (*Data, error) {
	if err != nil {
		return nil, err
	}
	d := &Data{Storage: s, Registry: registry.New(s)}
	d.Ingest, d.Dictionary = ingest.New(s, d.Registry), dictionary.New(s, d.Registry)
	d.Release, d.Sources = release.New(s, d.Ingest), sources.New(s, d.Ingest, d.Registry)
	d.Cases, d.Query = cases.New(s, d.Ingest, d.Registry), query.New(s, d.Ingest, d.Registry)
	d.Status = status.New(s, d.Registry, d.Release, slices.Concat(d.Ingest.StageNames(), []string{ingest.CaseStage.Name}, release.StageNames))
	return d, nil
}

// Options configure a [Driver].
type Options struct {
	runner.Options
	// SyncEvery, if set, has each source fetched again when its last sync is that old.
	SyncEvery time.Duration
	// Mend is called with each red package if repair.auto is set.
	Mend func(ctx context.Context, d *Driver, id int64) error
}

// Driver is the flows at work on one node, from [Data.Start] until [Driver.Stop].
type Driver struct {
	*runner.Runner
	Data     *Data
	Ingest   *ingest.Driver
	Release  *release.Driver
	Cases    *cases.Driver
	Survey   survey.Reader
	children *build.Children
}

// Start joins the nodes, takes over what dead ones have left, and begins to work.
func (d *Data) Start(ctx context.Context, options Options) (*Driver, error) {
	d.Ingest.Use(options.Config)
	children, err := d.Ingest.Children(options.Options)
	if err != nil {
		return nil, err
	}
	r, err := runner.Join(ctx, d.Storage, options.Options)
	if err != nil {
		return nil, err
	}
	dr := &Driver{Runner: r, Data: d, Ingest: d.Ingest.On(r, children), Survey: survey.Reader{Children: children, OCR: options.OCR}, children: children}
	dr.Release, dr.Cases = d.Release.On(dr.Ingest, children), d.Cases.On(dr.Ingest, children)
	if options.Mend != nil {
		dr.Release.Mend = func(ctx context.Context, id int64) error { return options.Mend(ctx, dr, id) }
	}
	flow := dispatcher{dr, slices.Concat(dr.Ingest.Handlers(), dr.Release.Handlers(), []runner.Handler{dr.Cases.Handler()})}
	err = r.Start(ctx, flow, runner.Duties{Review: dr.Release.JudgeOnce, ReviewPending: dr.Release.Pending, Chores: []runner.Chore{
		{Name: "recording the build", Run: dr.Release.Introduce},
		{Name: "applying the register", Run: dr.Ingest.Refile},
		{Name: "queueing sources", Every: syncPoll, Run: func(ctx context.Context) error { return dr.syncSources(ctx, options.SyncEvery) }},
		{Name: "the guard's timer", Every: release.WatchPoll, Run: dr.Release.WatchOnce},
	}})
	if err != nil {
		return nil, err
	}
	return dr, nil
}

func (d *Driver) syncSources(ctx context.Context, age time.Duration) error {
	if age <= 0 {
		return nil
	}
	count, err := d.Data.Sources.SyncOnce(ctx, age)
	if count > 0 {
		d.Options.Log.Info("queued", "sources", count)
	}
	return err
}

// Stop is [runner.Runner.Stop], and ends the child processes.
func (d *Driver) Stop() error {
	defer d.children.Close()
	return d.Runner.Stop()
}

// Upgrade is [release.Data.Upgrade] on a node of its own.
func (d *Data) Upgrade(ctx context.Context, options Options, decision release.Decision, progress examine.Progress) (release.UpgradeReport, error) {
	return d.Release.Upgrade(ctx, options.Options, decision, progress, func() (*release.Driver, func() error, error) {
		driver, err := d.Start(ctx, options)
		if err != nil {
			return nil, nil, err
		}
		return driver.Release, driver.Stop, nil
	})
}

// ServeChild computes stages for a driver. An executable calls it when it is given [child.Command].
func ServeChild(in io.Reader, out io.Writer) error { return ingest.Computed().Serve(in, out) }
