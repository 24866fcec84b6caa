// Package ingest takes a budget through its stages: fetch, pages, read, check, preview, import and sections.
//
// Each stage is a file stage_*.go. A [Plan] derives a document's next jobs from the results that are stored.
package ingest

import (
	"sync/atomic"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/fetch"
	"beleg/internal/ext/store"
	"beleg/internal/flow/registry"
	"beleg/internal/flow/survey"
	"beleg/internal/job/build"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
)

// Data plans and queues the stages of stored documents. It is safe for concurrent use.
type Data struct {
	// Stages are replaced only by tests.
	Stages   []*Stage
	db       store.DB[Tx]
	blobs    blob.Store
	now      func() time.Time
	loader   build.Loader
	registry *registry.Data
	// readers is set by Use.
	readers atomic.Pointer[func() readers]
}

// New works on a storage.
func New(s *storage.Storage, registry *registry.Data) *Data {
	return &Data{Stages: stages(), db: store.Narrow[Tx](s.Store()), blobs: s.Blobs(), now: s.Now, loader: build.Loader{Storage: s, Formats: formats()}, registry: registry}
}

func formats() build.Formats {
	return build.Formats{build.FormatOf(pagesKind), build.FormatOf(scansKind), build.FormatOf(ReadingKind), build.FormatOf(ProofKind)}
}

// Computed is all that a child process computes for this flow.
func Computed() build.Build {
	d := Data{Stages: stages()}
	b := build.Build{Versions: d.Build("").Versions, Stages: append(survey.Stages(), pictureStage), Formats: formats()}
	for _, s := range d.Stages {
		if s.Compute != nil {
			b.Stages = append(b.Stages, build.Stage{Name: s.Name, Version: s.Version(), Compute: s.Compute})
		}
	}
	return b
}

// Loader reads this flow's artifacts.
func (d *Data) Loader() build.Loader { return d.loader }

// Children compute the pure stages. The caller closes them.
func (d *Data) Children(options runner.Options) (*build.Children, error) {
	return d.loader.Children(d.Build("").Versions, options)
}

// Driver works the stages on one node.
type Driver struct {
	*runner.Runner
	data     *Data
	children *build.Children
	survey   survey.Reader
	web      *fetch.Client
}

// On gives the flow a node to work on.
func (d *Data) On(r *runner.Runner, children *build.Children) *Driver {
	o := r.Options
	return &Driver{Runner: r, data: d, children: children, survey: survey.Reader{Children: children, OCR: o.OCR}, web: fetch.New(fetch.Options{
		Version: o.Version, Contact: o.Fetch.Contact, TempDir: r.Folder(),
		Pacer: store.Pacer{Store: d.loader.Store()}, Cache: store.Validators{Store: d.loader.Store()},
		Interval: o.Fetch.Interval.Duration, MaxBytes: o.Fetch.MaxMiB << 20,
	})}
}
