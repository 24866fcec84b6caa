package release

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/guard"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/build"
	"beleg/internal/job/child"
	"beleg/internal/job/fault"
	"beleg/internal/job/task"
)

// Candidate is an executable that has not been released, run by a command line of the caller's choice.
type Candidate struct {
	Build  store.Build
	driver *Driver
	pool   *child.Pool
}

// Candidate starts one and asks it for its versions. The command line lacks only [CoreCommand].
func (d *Driver) Candidate(ctx context.Context, command []string) (*Candidate, error) {
	c := &Candidate{driver: d, pool: build.NewPool(d.Options.Config, append(slices.Clone(command), child.Command)...)}
	answer, err := c.pool.Compute(ctx, child.Request{Stage: build.VersionsStage})
	if err == nil {
		err = json.Unmarshal(answer.Artifact, &c.Build.Versions)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	c.Build.ID = build.ID(c.Build.Versions)
	return c, nil
}

// Close ends its processes.
func (c *Candidate) Close() { c.pool.Close() }

// Shadowed is one document as its family's core and as a candidate read it.
type Shadowed struct {
	Document store.Document
	// Skipped says why nothing can be said, and Fault how the candidate failed where the core did not.
	Skipped, Fault string
	// Drifted has the stages that gave other bytes under an unchanged version.
	Drifted       []string
	Before, After []guard.Figure
	// Current and Frozen are the values of the current run and of the gold set.
	Current, Frozen []guard.Figure
	Gold            store.Gold
	// Faults and Unimportable are those of the candidate's reading.
	Faults       guard.Faults
	Unimportable string
}

// Shadow has the candidate read each document that has been read so far. Nothing current changes.
func (c *Candidate) Shadow(ctx context.Context, visit func(Shadowed) error) error {
	documents, err := store.Get(ctx, c.driver.data.db, func(tx Tx) ([]string, error) { return tx.ReadDocuments(ctx) })
	for _, document := range documents {
		var s Shadowed
		if err == nil {
			s, err = c.shadow(ctx, document)
		}
		if err == nil {
			err = visit(s)
		}
	}
	return err
}

func (c *Candidate) shadow(ctx context.Context, document string) (s Shadowed, err error) {
	d := c.driver.data
	var p *ingest.Plan
	err = d.db.View(ctx, func(tx Tx) (err error) {
		if p, err = d.ingest.PlanIn(ctx, tx, document); err != nil {
			return err
		}
		if s.Gold, err = tx.GoldOf(ctx, document); err != nil {
			return err
		}
		if s.Frozen, err = tx.Figures(ctx, s.Gold.Run); err != nil {
			return err
		}
		s.Document = p.Document
		s.Current, err = tx.Figures(ctx, p.Document.Current.ID)
		return err
	})
	if err != nil {
		return s, err
	}
	served, err := d.ingest.DryRun(ctx, *p, p.Core, c.driver.children.Compute)
	if _, faulty := errors.AsType[*child.Fault](err); err == nil {
		inputs := served.Checked()
		before, err := d.ingest.LoadChecked(ctx, string(inputs[0].Digest), string(inputs[1].Digest))
		if err != nil {
			return s, err
		}
		s.Before, p = guard.FiguresOf(before), served
	} else if !faulty {
		return s, err
	}
	err = c.read(ctx, *p, &s)
	if failure, ok := errors.AsType[candidateFault](err); ok {
		if reason := fault.Classify(failure.error).Reason; served == nil || reason == fault.PasswordNeeded || reason == fault.WrongPassword {
			s.Skipped = failure.Error()
		} else {
			s.Fault = failure.Error()
		}
		return s, ctx.Err()
	}
	return s, err
}

// candidateFault is an error of the candidate's, as opposed to one of the store.
type candidateFault struct{ error }

// read computes the repeatable stages anew, so that a change that leaves its version alone is found.
func (c *Candidate) read(ctx context.Context, p ingest.Plan, s *Shadowed) error {
	d, stored := c.driver.data, p.Results
	p.Results = maps.Clone(stored)
	maps.DeleteFunc(p.Results, func(_ task.Key, r store.Result) bool { return ingest.IsRepeatable(r.Stage) })
	done, err := d.ingest.DryRun(ctx, p, build.Core(c.Build, p.Core.Profile), func(ctx context.Context, t task.Task) (child.Answer, error) {
		inputs, err := d.ingest.Loader().LoadAsStored(ctx, t.Inputs)
		if err != nil {
			return child.Answer{}, err
		}
		answer, err := c.pool.Compute(ctx, child.Request{Stage: t.Stage, Version: t.Version, Settings: t.Settings, Inputs: inputs})
		if err != nil {
			return answer, candidateFault{fmt.Errorf("%s: %w", t.Stage, err)}
		}
		if r, ok := stored[t.Key()]; ok && blob.Digest(r.Digest) != blob.Sum(answer.Artifact) {
			s.Drifted = append(s.Drifted, t.Stage)
		}
		return answer, nil
	})
	if err != nil {
		return err
	}
	artifacts, err := d.ingest.Loader().LoadAsStored(ctx, done.Checked())
	if err != nil {
		return err
	}
	if err := c.understand(ctx, artifacts, s); err != nil {
		return candidateFault{err}
	}
	return nil
}

// understand takes the candidate's reading and proof, which may be anything.
func (c *Candidate) understand(ctx context.Context, artifacts [][]byte, s *Shadowed) (err error) {
	defer fault.Contain(&err)
	for i, f := range []build.Format{build.FormatOf(ingest.ReadingKind), build.FormatOf(ingest.ProofKind)} {
		artifacts[i], err = f.Convert(artifacts[i], func() ([]byte, error) {
			answer, err := c.pool.Compute(ctx, child.Request{Stage: build.ExportStage, Inputs: artifacts[i : i+1]})
			return answer.Artifact, err
		})
		if err != nil {
			return err
		}
	}
	var after budget.Checked
	if after, err = ingest.DecodeChecked(artifacts[0], artifacts[1]); err != nil {
		return err
	}
	s.After, s.Faults = guard.FiguresOf(after), examine.FaultsOf(after)
	if stop := examine.RequireProof(after); stop != nil {
		s.Unimportable = stop.Error()
	}
	return nil
}

// Rejudge gives a package's verdict with other facts of its documents, and records nothing.
func (d *Driver) Rejudge(ctx context.Context, id int64, change func(*guard.Document)) (guard.Verdict, error) {
	return store.Get(ctx, d.data.db, func(tx Tx) (guard.Verdict, error) {
		p, err := tx.Package(ctx, id)
		if err != nil {
			return guard.Verdict{}, err
		}
		members, err := tx.MembersIn(ctx, id)
		if err != nil {
			return guard.Verdict{}, err
		}
		facts := guard.Package{Second: p.Second, Changed: []string{"the branch"}}
		for _, m := range members {
			if m.Role != store.ForComparison && m.State != store.Skipped {
				facts.Before = append(facts.Before, m.Facts)
				change(&m.Facts)
				facts.Documents = append(facts.Documents, m.Facts)
			}
		}
		facts.Baseline, err = tx.Baseline(ctx, p, ingest.BaselineSize)
		return guard.Judge(facts, d.Options.Guard.Thresholds), err
	})
}

// Approved is a build that has passed the gate.
type Approved struct {
	Build store.Build
	// Executable is in the blobs, and runs on this platform.
	Executable blob.Digest
	Families   []string
	Reason     string
}

// PutOnTrial makes an approved build the candidate of its families, and commits that together with record.
func (d *Driver) PutOnTrial(ctx context.Context, a Approved, record func(store.Tx) error) error {
	defer d.ReviewSoon()
	return d.Update(ctx, func(tx store.Tx) error {
		s := d.data.guardTx(tx, d.Options.Guard, ActorGate)
		if err := errors.Join(tx.LockGuard(ctx), s.tx.AddBuild(ctx, a.Build), s.tx.AddExecutable(ctx, a.Build.ID, build.Platform, string(a.Executable))); err != nil {
			return err
		}
		for _, id := range a.Families {
			f, err := s.tx.Family(ctx, id)
			if err != nil {
				return err
			}
			serving, err := s.tx.Core(ctx, f.Core)
			if err != nil {
				return err
			}
			if err := s.propose(ctx, f, build.Core(a.Build, serving.Profile), true, a.Reason); err != nil {
				return err
			}
		}
		return record(tx)
	})
}

// AwaitTrial waits until none of the families has a candidate, and lists those that the build then serves.
func (d *Driver) AwaitTrial(ctx context.Context, a Approved) (served []string, err error) {
	err = d.WaitFor(ctx, func(tx store.Tx) (bool, error) {
		served = nil
		for _, id := range a.Families {
			f, err := tx.Family(ctx, id)
			if err != nil || f.Candidate != "" {
				return false, err
			}
			if c, err := tx.Core(ctx, f.Core); err != nil {
				return false, err
			} else if c.Build.ID == a.Build.ID {
				served = append(served, id)
			}
		}
		return true, nil
	})
	return served, err
}
