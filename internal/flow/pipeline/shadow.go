package pipeline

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
	"beleg/internal/job/core"
)

// buildRequest stands in the place of a stage's name. The child answers with the versions of its core stages.
const buildRequest = "build"

// Candidate is an executable that has not been released, run by a command line of the caller's choice.
type Candidate struct {
	Build  store.Build
	driver *Driver
	pool   *core.Pool
}

// Candidate starts one and asks it for its versions. The command line lacks only [CoreCommand].
func (d *Driver) Candidate(ctx context.Context, command []string) (*Candidate, error) {
	c := &Candidate{driver: d, pool: d.options.pool(append(slices.Clone(command), CoreCommand)...)}
	answer, err := c.pool.Compute(ctx, core.Request{Stage: buildRequest})
	if err == nil {
		err = json.Unmarshal(answer.Artifact, &c.Build.Versions)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	c.Build.ID = buildID(c.Build.Versions)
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
	documents, err := view(ctx, c.driver.data, func(tx store.Tx) ([]string, error) { return tx.ReadDocuments(ctx) })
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
	var p *plan
	err = d.db.View(ctx, func(tx store.Tx) (err error) {
		if p, err = d.plan(ctx, tx, document); err != nil {
			return err
		}
		if s.Gold, err = tx.GoldOf(ctx, document); err != nil {
			return err
		}
		if s.Frozen, err = tx.Figures(ctx, s.Gold.Run); err != nil {
			return err
		}
		s.Document = p.document
		s.Current, err = tx.Figures(ctx, p.document.Current.ID)
		return err
	})
	if err != nil {
		return s, err
	}
	served, err := d.rehearse(ctx, *p, p.core, c.driver.cores.compute)
	if _, faulty := errors.AsType[*core.Fault](err); err == nil {
		inputs := served.checked()
		before, err := d.loadChecked(ctx, string(inputs[0].Digest), string(inputs[1].Digest))
		if err != nil {
			return s, err
		}
		s.Before, p = guard.FiguresOf(before), served
	} else if !faulty {
		return s, err
	}
	err = c.read(ctx, *p, &s)
	if fault, ok := errors.AsType[candidateFault](err); ok {
		if reason := classify(fault.error).Reason; served == nil || reason == ReasonPasswordNeeded || reason == reasonWrongPassword {
			s.Skipped = fault.Error()
		} else {
			s.Fault = fault.Error()
		}
		return s, ctx.Err()
	}
	return s, err
}

// candidateFault is an error of the candidate's, as opposed to one of the store.
type candidateFault struct{ error }

// read computes the repeatable stages anew, so that a change that leaves its version alone is found.
func (c *Candidate) read(ctx context.Context, p plan, s *Shadowed) error {
	d, stored := c.driver.data, p.results
	p.results = maps.Clone(stored)
	maps.DeleteFunc(p.results, func(_ Key, r store.Result) bool { return isRepeatable(r.Stage) })
	done, err := d.rehearse(ctx, p, coreOf(c.Build, p.core.Profile), func(ctx context.Context, t task) (core.Answer, error) {
		inputs, err := d.loadAsStored(ctx, t.Inputs)
		if err != nil {
			return core.Answer{}, err
		}
		answer, err := c.pool.Compute(ctx, core.Request{Stage: t.Stage, Version: t.Version, Settings: t.Settings, Inputs: inputs})
		if err != nil {
			return answer, candidateFault{fmt.Errorf("%s: %w", t.Stage, err)}
		}
		if r, ok := stored[t.key()]; ok && blob.Digest(r.Digest) != blob.Sum(answer.Artifact) {
			s.Drifted = append(s.Drifted, t.Stage)
		}
		return answer, nil
	})
	if err != nil {
		return err
	}
	artifacts, err := d.loadAsStored(ctx, done.checked())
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
	defer contain(&err)
	for i, f := range []format{formatFor(readingKind), formatFor(proofKind)} {
		artifacts[i], err = f.convert(artifacts[i], func() ([]byte, error) {
			answer, err := c.pool.Compute(ctx, core.Request{Stage: exportRequest, Inputs: artifacts[i : i+1]})
			return answer.Artifact, err
		})
		if err != nil {
			return err
		}
	}
	var after budget.Checked
	if after, err = decode(artifacts[0], artifacts[1]); err != nil {
		return err
	}
	s.After, s.Faults = guard.FiguresOf(after), faultsOf(after)
	if stop := requireProof(after); stop != nil {
		s.Unimportable = stop.Error()
	}
	return nil
}

// Rejudge gives a package's verdict with other facts of its documents, and records nothing.
func (d *Driver) Rejudge(ctx context.Context, id int64, change func(*guard.Document)) (guard.Verdict, error) {
	return view(ctx, d.data, func(tx store.Tx) (guard.Verdict, error) {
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
		facts.Baseline, err = tx.Baseline(ctx, p, baselineSize)
		return guard.Judge(facts, d.options.Guard.Thresholds), err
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
	defer signal(d.nudged)
	return d.data.steer(ctx, d.options.Guard, ActorGate, func(s steering) error {
		if err := errors.Join(s.tx.AddBuild(ctx, a.Build), s.tx.AddExecutable(ctx, a.Build.ID, platform, string(a.Executable))); err != nil {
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
			if err := s.propose(ctx, f, coreOf(a.Build, serving.Profile), true, a.Reason); err != nil {
				return err
			}
		}
		return record(s.tx)
	})
}

// AwaitTrial waits until none of the families has a candidate, and lists those that the build then serves.
func (d *Driver) AwaitTrial(ctx context.Context, a Approved) (served []string, err error) {
	err = d.waitFor(ctx, func(tx store.Tx) (bool, error) {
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
