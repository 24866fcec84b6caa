// Package inbox takes PDFs, pictures, electronic invoices and mails from a folder, a container or a mailbox to the target systems, in six stages:
// claim, split, select, analyse, deliver and finalise.
//
// The first two hold a lease on the dropped file. The others are jobs in the runner's queue. The database and the blobs
// are the truth: each file in the output area is written from them, so any step can be repeated after a crash.
package inbox

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"

	"beleg/internal/budget/edition"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/config"
	"beleg/internal/ext/deliver"
	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/query"
	"beleg/internal/flow/survey"
	"beleg/internal/job/runner"
)

// Inbox is one output area with its channels and targets. It is safe for concurrent use, but only one of
// [Inbox.Run], [Inbox.Drain] and [Inbox.Watch] may be at work.
type Inbox struct {
	Operator
	log      *slog.Logger
	area     dropbox.Box
	channels []*channel
	targets  []target
	// holding counts the files at work, each of which ends up in claimed. Like the channels, it belongs to the goroutine that passes.
	holding int
	claimed chan claimed
	// known counts the files that had been dropped before.
	known atomic.Int64
}

type target struct {
	config.Target
	adapter deliver.Target
}

// Operator is what a person does to documents, in whichever area they are. It needs no settings, but reads by those that there are.
type Operator struct {
	Records
	settings config.Inbox
	runner   *runner.Runner
	survey   survey.Reader
	budgets  budgets
	export   func(context.Context, []string, store.Filter, func(*edition.Row) error) ([]query.OpenTotal, error)
	leases   dropbox.Registry
}

// budgets is the flow that takes a dropped budget on.
type budgets interface {
	SubmitStored(ctx context.Context, digest blob.Digest, name string) error
	OutcomeOf(context.Context, blob.Digest) (ingest.Outcome, error)
	PictureOf(ctx context.Context, content []byte, number int) ([]byte, error)
}

// OperatorOf works through a driver.
func OperatorOf(d *driver.Driver) Operator {
	return Operator{RecordsOf(d.Data.Storage), d.Options.Inbox, d.Runner, d.Survey, d.Ingest, d.Data.Query.Export, dropbox.Registry{Store: d.Data.Store(), Node: d.Node(), Dead: d.Dead}}
}

// Refusal is a request that cannot be met as it was made. Nothing has been changed.
type Refusal struct{ error }

func (r Refusal) Unwrap() error { return r.error }

func refuse(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

// Open checks the settings and that the output area can be written. log may be nil.
func Open(ctx context.Context, driver *driver.Driver, settings config.Inbox, log *slog.Logger) (_ *Inbox, err error) {
	if err := settings.Validate(); err != nil {
		return nil, Refusal{err}
	}
	if !settings.Configured() {
		return nil, refuse("the inbox has no place to write to; give --to, or inbox.to in the settings")
	}
	in := &Inbox{Operator: OperatorOf(driver), log: cmp.Or(log, slog.New(slog.DiscardHandler))}
	in.settings, in.claimed = settings, make(chan claimed, settings.Batch)
	if in.area, err = dropbox.Open(settings.To, dropbox.Options{}); err != nil {
		return nil, refuse("the inbox's output: %w", err)
	}
	for _, t := range settings.Targets {
		adapter, err := deliver.New(t)
		if err != nil {
			return nil, refuse("the target %s: %w", t.Name, err)
		}
		in.targets = append(in.targets, target{t, adapter})
	}
	if err := in.openChannels(); err != nil {
		return nil, err
	}
	if err := in.area.Probe(ctx); err != nil {
		return nil, fmt.Errorf("write to %s: %w", in.area.Location(), err)
	}
	return in, nil
}

func (in *Inbox) target(name string) (target, bool) {
	i := slices.IndexFunc(in.targets, func(t target) bool { return t.Name == name })
	if i < 0 {
		return target{}, false
	}
	return in.targets[i], true
}

func (in *Inbox) view(ctx context.Context, look func(Tx) error) error {
	return in.db.View(ctx, look)
}
