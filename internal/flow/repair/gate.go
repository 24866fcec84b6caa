package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

// Request names what the gate is to judge.
type Request struct {
	Branch string
	// Package is the red one that the branch is to mend. By default the expectation names it, or it is the latest that holds an import.
	Package int64
	// Approval is a person's reason to let the branch change what is protected, signed with their name.
	Approval string
}

// rejection is a step that a branch has failed. Its cause is a word that stays the same when the same goes wrong again.
type rejection struct{ cause, reason string }

func (r rejection) Error() string { return r.reason }

func reject(cause, format string, args ...any) error {
	return rejection{cause, fmt.Sprintf(format, args...)}
}

// gate is one run.
type gate struct {
	*Workshop
	branch   branch
	report   Report
	record   store.Gate
	expected expectation
	red      store.Package
	// program is the candidate's executable.
	program string
	shadow  *shadow
}

// check is a step. It says what it found, or returns a [rejection].
type check struct {
	name string
	run  func(context.Context) (string, error)
}

func (g *gate) steps() []check {
	return []check{
		{"reproduction", g.reproduction}, {"tests", g.allTests}, {"expectation", g.expectation}, {"shadow", g.runShadow},
		{"diff", g.diff}, {"gold set", g.goldSet}, {"no gaps", g.noGaps}, {"sample", g.sample}, {"verdict", g.verdict},
	}
}

// Gate judges a branch against the checkout's own. An error means that it could not be judged.
func (w *Workshop) Gate(ctx context.Context, request Request) (_ Report, err error) {
	g := &gate{Workshop: w}
	if g.branch, err = openBranch(ctx, w.repo, request.Branch); err != nil {
		return Report{}, err
	}
	g.report = Report{
		At: store.At(time.Now()), Branch: request.Branch, Commit: g.branch.head, Base: g.branch.base, Package: request.Package,
		Sandboxed: w.settings.Repair.Sandbox, Approval: request.Approval, Families: []string{}, Samples: []Sample{},
	}
	objections, err := g.branch.objections(ctx)
	if err != nil {
		return Report{}, err
	}
	g.report.Objections = append([]string{}, objections...)
	g.record = store.Gate{At: g.report.At, Branch: request.Branch, Code: g.branch.code(), State: store.GateRunning, Report: "{}"}
	err = w.data.Store().Update(ctx, func(tx store.Tx) (err error) {
		if request.Package != 0 {
			if _, err := tx.Package(ctx, request.Package); err != nil {
				return err
			}
		}
		g.record.ID, err = tx.AddGate(ctx, g.record)
		return err
	})
	if err == nil {
		err = g.run(ctx)
	}
	if err != nil {
		return Report{}, err
	}
	return g.finish(ctx)
}

func (g *gate) run(ctx context.Context) error {
	limit := g.settings.Repair.GateTime.Duration
	bounded, cancel := context.WithTimeoutCause(ctx, limit, reject("time", "it takes longer than repair.gate_time of %s", limit))
	defer cancel()
	skipped := ""
	if len(g.report.Objections) > 0 && g.report.Approval == "" {
		skipped = "not run: the branch cannot pass without a person: " + strings.Join(g.report.Objections, "; ")
	}
	for i, s := range g.steps() {
		step := Step{Number: i + 1, Name: s.name, Reason: skipped}
		if skipped == "" {
			g.log.Info("gate", "step", step.Number, "name", s.name)
			found, err := s.run(bounded)
			failed, rejected := errors.AsType[rejection](cmp.Or(context.Cause(bounded), err))
			if err != nil && !rejected {
				return fmt.Errorf("step %d, %s: %w", step.Number, s.name, err)
			}
			if step.Ran, step.Passed, step.Reason = true, !rejected, found; rejected {
				step.Cause, step.Reason, skipped = failed.cause, failed.reason, fmt.Sprintf("not run: step %d has failed", step.Number)
			}
		}
		g.report.Steps = append(g.report.Steps, step)
	}
	g.report.Passed = skipped == ""
	return nil
}

// finish keeps the executable that was judged, writes the report, and then records the run.
func (g *gate) finish(ctx context.Context) (_ Report, err error) {
	r := &g.report
	if r.ID, r.State = g.record.ID, store.GateRejected; r.Passed {
		r.State = store.GatePassed
		if r.Executable, err = g.data.Blobs().PutFile(ctx, blob.Executables, g.program); err != nil {
			return *r, err
		}
	}
	if r.File, err = g.writeReport(ctx, *r); err != nil {
		return *r, err
	}
	return *r, g.data.Store().Update(ctx, func(tx store.Tx) error {
		return errors.Join(save(ctx, tx, *r), g.note(ctx, tx, g.red, "gate %d, %s at %.12s: %s", r.ID, r.Branch, r.Commit, r.Summary()))
	})
}

func (g *gate) expectation(ctx context.Context) (string, error) {
	if !slices.Contains(g.branch.changed, ExpectationFile) || g.branch.now[ExpectationFile].Hash == "" {
		return "", reject("missing", "the branch adds no %s", ExpectationFile)
	}
	text, err := g.repo.Read(ctx, g.branch.now[ExpectationFile])
	if err != nil {
		return "", err
	}
	if g.expected, err = parseExpectation(text); err != nil {
		return "", reject("malformed", "%s: %v", ExpectationFile, err)
	}
	hash := string(blob.Sum(text))
	err = g.data.Store().Update(ctx, func(tx store.Tx) error {
		if err := g.findPackage(ctx, tx); err != nil {
			return err
		}
		runs, err := tx.Gates(ctx)
		for _, run := range runs {
			if same := run.Code == g.record.Code || run.Branch == g.record.Branch && run.State != store.GateReleased; same && run.Expectation != "" && run.Expectation != hash {
				return reject("changed", "%s has changed since the shadow of gate %d, which froze it as %.12s", ExpectationFile, run.ID, run.Expectation)
			}
		}
		g.record.Expectation = hash
		return errors.Join(err, tx.SetGate(ctx, g.record))
	})
	if err != nil {
		return "", err
	}
	g.report.Expectation = hash
	return fmt.Sprintf("%d kinds of change are declared, and frozen as %.12s", len(g.expected.Changes), hash), nil
}

func (g *gate) findPackage(ctx context.Context, tx store.Tx) error {
	id := cmp.Or(g.report.Package, g.expected.Package)
	packages, err := tx.Packages(ctx, "")
	if err != nil {
		return err
	}
	sizes, err := tx.PackageSizes(ctx)
	for _, p := range packages {
		if p.ID == id || id == 0 && p.BlamesReader() && sizes[p.ID].Held > 0 {
			g.red = p
		}
	}
	if err == nil && id != 0 && g.red.Color != guard.Red {
		return reject("package", "package %d is no red package", id)
	}
	g.report.Package = g.red.ID
	return err
}

func (g *gate) verdict(ctx context.Context) (string, error) {
	if g.red.ID == 0 {
		return "no red package waits for this branch, so there is no verdict to compare", nil
	}
	after, err := g.driver.Release.Rejudge(ctx, g.red.ID, func(d *guard.Document) {
		if read, ok := g.shadow.facts[d.SHA256]; ok {
			// Steps 5 to 7 have approved of what it changes.
			d.Faults, d.Unimportable, d.Preview, d.Gold, d.Accepted = read.Faults, read.Unimportable, read.Preview, read.Gold, true
		}
	})
	if err != nil {
		return "", err
	}
	g.report.Before, g.report.After = &g.red.Verdict, &after
	words := func(v guard.Verdict) string {
		return strings.Join(append([]string{string(v.Color)}, v.Reasons()...), "; ")
	}
	comparison := fmt.Sprintf("package %d before: %s. After: %s", g.red.ID, words(g.red.Verdict), words(after))
	if err := g.data.Store().Update(ctx, func(tx store.Tx) error { return g.note(ctx, tx, g.red, "gate %d, %s", g.record.ID, comparison) }); err != nil {
		return "", err
	}
	for _, rule := range after.Rules {
		if wasRed := g.red.Rule(rule.ID).Verdict == guard.Red; rule.ID != guard.Quota && (rule.Verdict == guard.Red || wasRed && rule.Verdict.Fired()) {
			return "", reject(string(rule.ID), "a rule still fires: %s", rule)
		}
	}
	return comparison, nil
}
