package pipeline

import (
	"context"
	"encoding/json"
	"slices"

	"beleg/internal/blob"
	"beleg/internal/store"
)

// maxRounds is how often a document may pass a stage. It bounds the ways back, whatever the stages ask for.
const maxRounds = 3

// plan is a document's way through the stages, as far as their results are stored. It is derived anew
// each time, so no record of progress can disagree with the results.
type plan struct {
	document store.Document
	wish     wish
	register int64
	results  map[Key]store.Result

	// stage is the one being planned, and round counts the ways back that were taken.
	stage *stage
	round int
	// done has the results of each stage in the latest round that reached it.
	done map[string][]store.Result
	// passed lists the tasks with results in order, and open those that come next.
	passed, open []task
}

func (d *Data) plan(ctx context.Context, tx store.Tx, sha256 string) (_ *plan, err error) {
	p := &plan{results: map[Key]store.Result{}}
	if p.document, err = tx.Document(ctx, sha256); err != nil {
		return nil, err
	}
	if p.wish, err = wishOf(p.document); err != nil {
		return nil, err
	}
	if p.register, err = tx.RegisterRevision(ctx); err != nil {
		return nil, err
	}
	results, err := tx.Results(ctx, sha256)
	for _, r := range results {
		p.results[Key(r.Key)] = r
	}
	p.walk(d.stages)
	return p, err
}

// walk goes along the stages until one has a task without a result.
func (p *plan) walk(stages []*stage) {
	p.done = map[string][]store.Result{}
	for i := 0; i < len(stages); i++ {
		if p.stage = stages[i]; p.stage.plan == nil {
			continue
		}
		var results []store.Result
		for _, t := range p.stage.plan(p) {
			if r, ok := p.results[t.key()]; ok {
				results, p.passed = append(results, r), append(p.passed, t)
			} else {
				p.open = append(p.open, t)
			}
		}
		if len(p.open) > 0 {
			return
		}
		p.done[p.stage.name] = results
		if p.stage.back != nil && p.round+1 < maxRounds {
			if earlier := stageNamed(stages[:i], p.stage.back(p)); earlier != nil {
				p.round++
				i = slices.Index(stages, earlier) - 1
			}
		}
	}
}

// task makes one of the stage being planned.
func (p *plan) task(inputs []input, settings map[string]string) task {
	return task{p.stage.name, p.stage.version(), p.document.SHA256, inputs, settings}
}

// outputs lists the artifacts of an earlier stage in order.
func (p *plan) outputs(s *stage) []input {
	var inputs []input
	for _, r := range p.done[s.name] {
		inputs = append(inputs, input{s.name, blob.Digest(r.Digest)})
	}
	return inputs
}

// advance makes a locked document's jobs those that its plan calls for.
func (d *Data) advance(ctx context.Context, tx store.Tx, sha256 string, how queueing) error {
	p, err := d.plan(ctx, tx, sha256)
	if err != nil {
		return err
	}
	if len(p.passed) == 0 {
		how.priority = priorityNew
	}
	return d.setJobs(ctx, tx, sha256, p.open, how)
}

// queueing is how tasks become jobs.
type queueing struct {
	// keeper is the node that holds the password, if one was given.
	keeper string
	// afresh ends the pause of jobs that have failed before, and gives them all their attempts again.
	afresh bool
	// priority replaces the stage's own.
	priority int
}

// setJobs adds a job for each task that has none, and ends the subject's other jobs. That fences out
// whoever still works on something that an override or a new version has made pointless.
func (d *Data) setJobs(ctx context.Context, tx store.Tx, subject string, tasks []task, how queueing) error {
	jobs, err := tx.Jobs(ctx, subject)
	if err != nil {
		return err
	}
	missing := make(map[Key]bool, len(tasks))
	for _, t := range tasks {
		missing[t.key()] = true
	}
	for _, job := range jobs {
		renew := how.afresh && (job.Failures > 0 || how.keeper != "" && how.keeper != job.Keeper)
		if missing[Key(job.Key)] && !renew {
			delete(missing, Key(job.Key))
		} else if err := tx.EndJob(ctx, job.Ticket); err != nil {
			return err
		}
	}
	for _, t := range tasks {
		if key := t.key(); missing[key] {
			delete(missing, key)
			if err := d.addJob(ctx, tx, t, how); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *Data) addJob(ctx context.Context, tx store.Tx, t task, how queueing) error {
	encoded, err := json.Marshal(t)
	if err != nil {
		return err
	}
	s := stageNamed(d.stages, t.Stage)
	job := store.Job{Subject: t.Subject, Key: string(t.key()), Stage: s.name, Pool: s.pool, Priority: max(s.priority, how.priority), Task: string(encoded)}
	if s.needsPassword {
		job.Keeper = how.keeper
	}
	return tx.AddJob(ctx, job)
}
