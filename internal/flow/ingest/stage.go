package ingest

import (
	"context"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
)

// stages lists those of a document in their order.
func stages() []*Stage {
	return []*Stage{
		fetchStage, PagesStage, unpackStage, ocrStage, ocrRetryStage, snippetsStage, modelStage, ReadStage, checkStage, bindStage,
		PreviewStage, ImportStage, cutStage, sectionsStage,
	}
}

// Stage is one step of a document. It has either Compute or Perform.
type Stage struct {
	Name, Pool string
	Priority   int
	// Version changes whenever the same inputs may give another result.
	Version func() string
	// NeedsPassword keeps the stage's jobs on the node that was given one.
	NeedsPassword bool

	// Plan lists a document's tasks, given the results of the stages before. The next stage is planned
	// when all of them have results. It is nil for a stage whose subject is a source.
	Plan func(*Plan) []task.Task
	// ready, if set, holds a document before the stage until it says yes.
	ready func(*Plan) bool
	// remembered is set on a stage whose effect is its record. It says whether a task is done.
	remembered func(*Plan, task.Task) bool
	// back may name an earlier stage to go through again, which sees the results of this round in its plan.
	back func(*Plan) string

	// Compute is a pure function and runs in a child process. Its artifact is kept for good.
	Compute func(context.Context, child.Request) (child.Answer, error)
	// Perform runs in the driver and has an effect. Only its latest result for a document counts.
	Perform func(context.Context, *Driver, task.Task) (Result, error)
}

// Result is what an attempt at a task hands to the transaction that ends its job.
type Result struct {
	digest blob.Digest
	Facts  string
	pages  int
	// Effect, if any, commits with the end of the job. It may be called again if the transaction fails.
	Effect func(Tx) error
}

// queued is what the queue knows of it.
func (s *Stage) queued(feeds bool) task.Stage {
	return task.Stage{Name: s.Name, Pool: s.Pool, Priority: s.Priority, Version: s.Version(), NeedsPassword: s.NeedsPassword, Feeds: feeds}
}

func stageNamed(stages []*Stage, name string) *Stage {
	if i := slices.IndexFunc(stages, func(s *Stage) bool { return s.Name == name }); i >= 0 {
		return stages[i]
	}
	return nil
}

// StageNames lists the stages in order.
func (d *Data) StageNames() (names []string) {
	for _, s := range d.Stages {
		names = append(names, s.Name)
	}
	return names
}
