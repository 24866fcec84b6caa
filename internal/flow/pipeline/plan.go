package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

// maxRounds is how often a document may pass a stage. It bounds the ways back, whatever the stages ask for.
const maxRounds = roundOpus + 1

// plan is a document's way through the stages, as far as their results are stored. It is derived anew
// each time, so no record of progress can disagree with the results.
type plan struct {
	document store.Document
	wish     wish
	register string
	results  map[Key]store.Result
	// texts has the keys of the tasks whose sections are stored.
	texts []string

	// core is the one to read with. Its build has no versions for a document that has no family yet.
	core store.Core
	// overrides are the document's own. In wish, the core's profile stands in for a missing one.
	overrides store.Overrides
	// member is the live one. Trial is the pending one that the plan is for, which ends at the preview.
	member  store.Member
	members []store.Member
	trial   int64
	// shelved is the document's entry among the volumes, and partners are those that may be of its edition.
	shelved  store.Volume
	partners []store.Volume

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
	if p.register, err = registerState(ctx, tx); err != nil {
		return nil, err
	}
	if p.members, err = tx.MembersOf(ctx, sha256); err != nil {
		return nil, err
	}
	if p.shelved, p.partners, err = partnersOf(ctx, tx, sha256); err != nil {
		return nil, err
	}
	if p.texts, err = tx.TextKeys(ctx, sha256); err != nil {
		return nil, err
	}
	p.member, p.overrides = liveOf(p.members), p.wish.Overrides
	results, err := tx.Results(ctx, sha256)
	if err != nil {
		return nil, err
	}
	for _, r := range results {
		if r.Stale == "" {
			p.results[Key(r.Key)] = r
		}
	}
	core := store.Core{ID: coreOf(buildOf(d.stages, ""), "").ID}
	if p.document.Family != "" {
		core, err = familyCore(ctx, tx, p.document.Family)
	}
	return p.under(core, 0, d.stages), err
}

// planUnder is a document's way under any core.
func (d *Data) planUnder(ctx context.Context, tx store.Tx, p *plan, id string, trial int64) (*plan, error) {
	core, err := tx.Core(ctx, id)
	return p.under(core, trial, d.stages), err
}

func (p plan) under(core store.Core, trial int64, stages []*stage) *plan {
	p.core, p.trial, p.round, p.passed, p.open = core, trial, 0, nil, nil
	p.wish.Overrides.Profile = cmp.Or(p.overrides.Profile, core.Profile)
	p.walk(stages)
	return &p
}

// walk goes along the stages until one has a task without a result.
func (p *plan) walk(stages []*stage) {
	p.done = map[string][]store.Result{}
	for i := 0; i < len(stages); i++ {
		p.stage = stages[i]
		if versions := p.core.Build.Versions; p.stage.plan == nil || versions != nil && versions[p.stage.name] == "" && isCore(stages, p.stage) {
			continue // An older core may lack a stage.
		}
		if p.stage.ready != nil && !p.stage.ready(p) {
			return
		}
		var results []store.Result
		for _, t := range p.stage.plan(p) {
			if p.stage.remembered != nil && p.stage.remembered(p, t) {
				p.results[t.key()] = store.Result{Stage: t.Stage}
			}
			if r, ok := p.results[t.key()]; ok {
				// A later round may come to the same task again.
				if results = append(results, r); p.round == 0 || !slices.ContainsFunc(p.passed, func(o task) bool { return o.Stage == t.Stage && o.key() == Key(r.Key) }) {
					p.passed = append(p.passed, t)
				}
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
	t := task{Stage: p.stage.name, Version: p.stage.version(), Subject: p.document.SHA256, Inputs: inputs, Settings: settings, Trial: p.trial}
	if version, ok := p.core.Build.Versions[t.Stage]; ok {
		t.Version, t.Build = version, p.core.Build.ID
	}
	return t
}

// outputs lists the artifacts of an earlier stage in order.
func (p *plan) outputs(s *stage) []input {
	var inputs []input
	for _, r := range p.done[s.name] {
		inputs = append(inputs, input{s.name, blob.Digest(r.Digest)})
	}
	return inputs
}

// advance makes a locked document's jobs those that its plan and its trials call for. One that has a trouble
// gets no further towards its import, unless it is only partly read. Nor does one that is withdrawn.
func (d *Data) advance(ctx context.Context, tx store.Tx, sha256 string, how queueing) error {
	p, err := d.plan(ctx, tx, sha256)
	if err != nil {
		return err
	}
	if moved, err := d.shelve(ctx, tx, p); err != nil {
		return err
	} else if moved {
		if p, err = d.plan(ctx, tx, sha256); err != nil {
			return err
		}
	}
	if len(p.passed) == 0 {
		how.priority = priorityNew
	}
	tasks := p.open
	if troubles, err := d.reviewTroubles(ctx, tx, p); err != nil {
		return err
	} else if len(troubles) > 0 && (len(tasks) == 0 || !isPartlyRead(troubles[0])) {
		if tasks, err = caseTasks(ctx, tx, p, troubles); err != nil {
			return err
		}
	}
	if p.document.Withdrawn != "" {
		tasks = nil
	}
	for _, m := range p.members {
		if m.State != store.Pending {
			continue
		}
		trial, err := d.planUnder(ctx, tx, p, m.Core, m.ID)
		if err != nil {
			return err
		}
		tasks = slices.Concat(tasks, trial.open)
	}
	return d.setJobs(ctx, tx, sha256, tasks, how)
}

// queueing is how tasks become jobs.
type queueing struct {
	// keeper is the node that holds the password, if one was given.
	keeper string
	// node, if set, is the only one that may work the jobs.
	node string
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
	job.Feeds, job.QueuedAt = t.Trial == 0 && (s.name == previewName || precedesPreview(d.stages, s)), int64(store.At(d.now()))
	if job.Keeper = how.node; s.needsPassword {
		job.Keeper = how.keeper
	}
	return tx.AddJob(ctx, job)
}
