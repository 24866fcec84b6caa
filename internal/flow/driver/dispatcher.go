package driver

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"beleg/internal/ext/llm"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/fault"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
)

// errOtherVersion is a job that another build has planned.
var errOtherVersion = errors.New("the job was for another version of its stage")

// dispatcher gives each job to the handler of its stage.
type dispatcher struct {
	*Driver
	handlers []runner.Handler
}

func (d dispatcher) find(job store.Job) (h runner.Handler, t task.Task, err error) {
	i := slices.IndexFunc(d.handlers, func(h runner.Handler) bool { return h.Name == job.Stage })
	if i >= 0 {
		h = d.handlers[i]
	}
	if err := json.Unmarshal([]byte(job.Task), &t); err != nil || i < 0 || t.Build == "" && h.Version != t.Version {
		return h, t, errors.Join(errOtherVersion, err)
	}
	return h, t, nil
}

func (d dispatcher) Work(ctx context.Context, job store.Job) (runner.Commit, error) {
	h, t, err := d.find(job)
	if err == nil {
		err = d.TakeSeat(ctx, job, h.Seats)
	}
	if err != nil {
		return nil, err
	}
	return h.Work(ctx, t)
}

// Fail lets the cause decide: plan again, wait for the next day's budget or for credit, try again, or give up.
func (d dispatcher) Fail(ctx context.Context, tx store.Tx, a *runner.Attempt, cause error) (err error) {
	h, t, unknown := d.find(a.Job)
	replan := unknown != nil
	if lost, ok := errors.AsType[fault.LostError](cause); ok {
		if replan, err = d.Data.Ingest.MarkLost(ctx, tx, a.Job.Subject, lost.Input); err != nil {
			return err
		}
	}
	if _, ofPackage := store.PackageOf(a.Job.Subject); replan && !ofPackage {
		a.Entry.Outcome, a.Entry.Message = store.Replanned, cause.Error()
		return d.Data.Ingest.Resume(ctx, tx, a.Job.Subject, task.Queueing{Keeper: d.Keeper()})
	}
	if _, passes := errors.AsType[*retry.Error](cause); passes && errors.Is(cause, llm.ErrLimit) {
		return errors.Join(a.PutOff(ctx, tx, store.Parked, cause), d.Release.BudgetSpent(ctx, tx))
	}
	if until, ok := llm.WaitsForQuota(cause); ok {
		a.Job.Failures = max(a.Job.Failures, 1) // The status lists it, and 'beleg retry' takes it, but its attempts never run out.
		return a.PutOff(ctx, tx, store.At(until), cause)
	}
	trouble, err := d.Retry(ctx, tx, a, cause)
	if trouble == nil || h.GiveUp == nil {
		return err
	}
	ingest.Place(trouble, cause)
	return h.GiveUp(ctx, tx, t, *trouble)
}
