package ingest

import (
	"cmp"
	"context"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/registry"
	"beleg/internal/job/build"
	"beleg/internal/job/task"
)

// maxRounds is how often a document may pass a stage. It bounds the returns to an earlier stage, whatever the stages ask for.
const maxRounds = roundOpus + 1

// Plan is a document's way through the stages, as far as their results are stored. It is derived anew
// each time, so no record of progress can disagree with the results.
type Plan struct {
	Document store.Document
	Settings Settings
	register string
	Results  map[task.Key]store.Result
	// texts has the keys of the tasks whose sections are stored.
	texts []string

	// Core is the one to read with. Its build has no versions for a document that has no family yet.
	Core store.Core
	// Overrides are the document's own. In Settings, the core's profile stands in for a missing one.
	Overrides store.Overrides
	// member is the live one. Trial is the pending one that the plan is for, which ends at the preview.
	member  store.Member
	Members []store.Member
	trial   int64
	// volume is the document's entry among the volumes, and partners are those that may be of its edition.
	volume   store.Volume
	partners []store.Volume

	// Stage is the one being planned, and round counts the returns to an earlier one.
	Stage *Stage
	round int
	feeds bool
	// done has the results of each stage in the latest round that reached it.
	done map[string][]store.Result
	// passed lists the tasks with results in order, and open those that come next.
	passed, Open []task.Task
}

// PlanIn derives a document's plan from what is stored.
func (d *Data) PlanIn(ctx context.Context, tx Tx, sha256 string) (_ *Plan, err error) {
	p := &Plan{Results: map[task.Key]store.Result{}}
	if p.Document, err = tx.Document(ctx, sha256); err != nil {
		return nil, err
	}
	if p.Settings, err = SettingsOf(p.Document); err != nil {
		return nil, err
	}
	if p.register, err = registry.State(ctx, tx); err != nil {
		return nil, err
	}
	if p.Members, err = tx.MembersOf(ctx, sha256); err != nil {
		return nil, err
	}
	if p.volume, p.partners, err = partnersOf(ctx, tx, sha256); err != nil {
		return nil, err
	}
	if p.texts, err = tx.TextKeys(ctx, sha256); err != nil {
		return nil, err
	}
	p.member, p.Overrides = store.LiveMember(p.Members), p.Settings.Overrides
	results, err := tx.Results(ctx, sha256)
	if err != nil {
		return nil, err
	}
	for _, r := range results {
		if r.Stale == "" {
			p.Results[task.Key(r.Key)] = r
		}
	}
	core := store.Core{ID: build.Core(d.Build(""), "").ID}
	if p.Document.Family != "" {
		core, err = familyCore(ctx, tx, p.Document.Family)
	}
	return p.under(core, 0, d.Stages), err
}

// planUnder is a document's way under any core.
func (d *Data) planUnder(ctx context.Context, tx Tx, p *Plan, id string, trial int64) (*Plan, error) {
	core, err := tx.Core(ctx, id)
	return p.under(core, trial, d.Stages), err
}

func (p Plan) under(core store.Core, trial int64, stages []*Stage) *Plan {
	p.Core, p.trial, p.round, p.passed, p.Open = core, trial, 0, nil, nil
	p.Settings.Overrides.Profile = cmp.Or(p.Overrides.Profile, core.Profile)
	p.walk(stages)
	return &p
}

// walk goes along the stages until one has a task without a result.
func (p *Plan) walk(stages []*Stage) {
	p.done = map[string][]store.Result{}
	for i := 0; i < len(stages); i++ {
		p.Stage = stages[i]
		p.feeds = p.trial == 0 && (p.Stage.Name == previewName || precedesPreview(stages, p.Stage))
		if versions := p.Core.Build.Versions; p.Stage.Plan == nil || versions != nil && versions[p.Stage.Name] == "" && IsCore(stages, p.Stage) {
			continue // An older core may lack a stage.
		}
		if p.Stage.ready != nil && !p.Stage.ready(p) {
			return
		}
		var results []store.Result
		for _, t := range p.Stage.Plan(p) {
			if p.Stage.remembered != nil && p.Stage.remembered(p, t) {
				p.Results[t.Key()] = store.Result{Stage: t.Stage}
			}
			if r, ok := p.Results[t.Key()]; ok {
				// A later round may come to the same task again.
				if results = append(results, r); p.round == 0 || !slices.ContainsFunc(p.passed, func(o task.Task) bool { return o.Stage == t.Stage && o.Key() == task.Key(r.Key) }) {
					p.passed = append(p.passed, t)
				}
			} else {
				p.Open = append(p.Open, t)
			}
		}
		if len(p.Open) > 0 {
			return
		}
		p.done[p.Stage.Name] = results
		if p.Stage.back != nil && p.round+1 < maxRounds {
			if earlier := stageNamed(stages[:i], p.Stage.back(p)); earlier != nil {
				p.round++
				i = slices.Index(stages, earlier) - 1
			}
		}
	}
}

// Task makes one of the stage being planned.
func (p *Plan) Task(inputs []task.Input, settings map[string]string) task.Task {
	t := p.Stage.queued(p.feeds).Task(p.Document.SHA256, inputs, settings)
	t.Trial = p.trial
	if version, ok := p.Core.Build.Versions[t.Stage]; ok {
		t.Version, t.Build = version, p.Core.Build.ID
	}
	return t
}

// outputs lists the artifacts of an earlier stage in order.
func (p *Plan) outputs(s *Stage) []task.Input {
	var inputs []task.Input
	for _, r := range p.done[s.Name] {
		inputs = append(inputs, task.Input{Stage: s.Name, Digest: blob.Digest(r.Digest)})
	}
	return inputs
}

// Advance makes a locked document's jobs those that its plan and its trials call for. One that has a trouble
// gets no further towards its import, unless it is only partly read. Nor does one that is withdrawn.
func (d *Data) Advance(ctx context.Context, tx Tx, sha256 string, how task.Queueing) error {
	p, err := d.PlanIn(ctx, tx, sha256)
	if err != nil {
		return err
	}
	if moved, err := d.updateVolume(ctx, tx, p); err != nil {
		return err
	} else if moved {
		if p, err = d.PlanIn(ctx, tx, sha256); err != nil {
			return err
		}
	}
	if len(p.passed) == 0 {
		how.Priority = task.PriorityNew
	}
	tasks := p.Open
	if troubles, err := d.reviewTroubles(ctx, tx, p); err != nil {
		return err
	} else if len(troubles) > 0 && (len(tasks) == 0 || !IsPartlyRead(troubles[0])) {
		if tasks, err = caseTasks(ctx, tx, p, troubles); err != nil {
			return err
		}
	}
	if p.Document.Withdrawn != "" {
		tasks = nil
	}
	for _, m := range p.Members {
		if m.State != store.Pending {
			continue
		}
		trial, err := d.planUnder(ctx, tx, p, m.Core, m.ID)
		if err != nil {
			return err
		}
		tasks = slices.Concat(tasks, trial.Open)
	}
	return task.SetJobs(ctx, tx, d.now(), sha256, tasks, how)
}
