package inbox

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"beleg/internal/ext/store"
)

const (
	// tidyEvery is the time between two looks for documents whose retention has ended.
	tidyEvery = time.Hour
	// idlePolls is how many of the node's polls a watcher lets pass between two listings. A container bills each.
	idlePolls = 2
)

// Report is how an area stands after a run.
type Report struct {
	// Documents are those that have changed during the run, and those that still wait for a person. Of failed files it has only the new ones.
	Documents []Document `json:"documents"`
	// Known counts the files that had been dropped before, and were only removed.
	Known int    `json:"known"`
	Left  []Left `json:"left"`
}

// NeedsPerson reports whether anything has not reached final/.
func (r Report) NeedsPerson() bool {
	return len(r.Left) > 0 || slices.ContainsFunc(r.Documents, func(d Document) bool { return d.State.NeedsPerson() || !d.State.done() && d.Reason != "" })
}

var errNoChannel = refuse("the inbox has no place to take files from; give --from, or inbox.from in the settings")

// Ready returns an error unless there are channels and each can be listed. A watcher would only log that.
func (in *Inbox) Ready(ctx context.Context) error {
	if len(in.channels) == 0 {
		return errNoChannel
	}
	for _, c := range in.channels {
		if err := c.list(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Run works the channels off, and returns when nothing is left that is due within the configured patience.
func (in *Inbox) Run(ctx context.Context) (Report, error) { return in.run(ctx, true) }

// Drain is [Inbox.Run] without taking files from the channels.
func (in *Inbox) Drain(ctx context.Context) (Report, error) { return in.run(ctx, false) }

func (in *Inbox) run(ctx context.Context, claims bool) (Report, error) {
	if claims && len(in.channels) == 0 {
		return Report{}, errNoChannel
	}
	started, known := store.At(time.Now()), in.known.Load()
	var unlisted, untidy error // Neither keeps the report from being made.
	err := in.working(ctx, func(ctx context.Context) error {
		for {
			more := false
			if claims {
				more, unlisted = in.pass(ctx)
			}
			if err := in.awaitJobs(ctx, !more); err != nil {
				return err
			}
			resumed, err := in.resumeOnce(ctx)
			if err != nil {
				return err
			}
			if !more && !resumed {
				untidy = in.tidyOnce(ctx)
				return nil
			}
			in.runner.AwaitProgress(ctx)
		}
	})
	if err != nil {
		return Report{}, err
	}
	report, err := in.report(ctx, started)
	report.Known = int(in.known.Load() - known)
	return report, cmp.Or(err, unlisted, untidy)
}

// Watch goes on until ctx ends, and then returns nil. What fails meanwhile is logged and tried again.
func (in *Inbox) Watch(ctx context.Context) error {
	settings := in.runner.Options.Node
	return in.working(ctx, func(ctx context.Context) error {
		for tidied := (time.Time{}); ctx.Err() == nil; {
			_, unlisted := in.pass(ctx)
			_, err := in.resumeOnce(ctx)
			if time.Since(tidied) > tidyEvery {
				tidied, err = time.Now(), errors.Join(err, in.tidyOnce(ctx))
			}
			wait := idlePolls * settings.Poll.Duration
			if err = errors.Join(unlisted, err); err != nil && ctx.Err() == nil {
				in.log.Error("the inbox's pass failed", "error", err)
				wait = max(wait, settings.Heartbeat.Duration)
			}
			select {
			case <-time.After(wait):
			case <-ctx.Done():
			}
		}
		return nil
	})
}

// working has this node work the inbox's jobs for the time of use.
func (in *Inbox) working(ctx context.Context, use func(context.Context) error) error {
	if err := in.enterOldBills(ctx); err != nil {
		return err
	}
	stopJobs, err := in.runner.Work(ctx, in.slots(), jobs{in})
	if err != nil {
		return err
	}
	using, stop := context.WithCancel(ctx)
	err = use(using)
	for stop(); in.holding > 0; {
		in.collect()
	}
	for _, c := range in.channels {
		if connected, ok := c.Source.(io.Closer); ok {
			err = errors.Join(err, connected.Close())
		}
	}
	return errors.Join(err, stopJobs())
}

// resumeOnce looks after the documents that wait without a job, and reports whether any has one now or will soon.
func (in *Inbox) resumeOnce(ctx context.Context) (bool, error) {
	unparked, first := in.unparkOnce(ctx)
	importing, second := in.importsOnce(ctx)
	return unparked || importing, errors.Join(first, second)
}

// awaitJobs returns an error if this node is unfit to work. If idle is set, it waits until no job is at work or due soon.
func (in *Inbox) awaitJobs(ctx context.Context, idle bool) error {
	return in.runner.WaitFor(ctx, func(tx store.Tx) (_ bool, err error) {
		due := false
		for pool := range in.slots() {
			if !due && idle && err == nil {
				due, err = tx.AnyJobDueIn(ctx, in.runner.Horizon(), pool)
			}
		}
		return !due, cmp.Or(err, in.runner.Fit(ctx, tx))
	})
}

func (in *Inbox) report(ctx context.Context, started store.Time) (Report, error) {
	r := Report{Documents: []Document{}, Left: in.left()}
	for _, state := range States {
		var since store.Time
		if state.done() || state == Failed {
			since = started
		}
		documents, err := in.documentsIn(ctx, state, since)
		if err != nil {
			return r, err
		}
		r.Documents = append(r.Documents, documents...)
	}
	slices.SortFunc(r.Documents, func(a, b Document) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Source, b.Source), a.First-b.First)
	})
	return r, nil
}
