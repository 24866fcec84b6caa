package repair

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/llm"
	"beleg/internal/ext/store"
	"beleg/internal/flow/release"
	"beleg/internal/job/fault"
)

// mostRounds bounds the visits to the gate, also for an agent that fails in a new way each time.
const mostRounds = 6

// Outcome is what became of a repair.
type Outcome struct {
	Package  int64 `json:"package"`
	Released bool  `json:"released"`
	// Reason says why it was not.
	Reason string   `json:"reason,omitempty"`
	Gates  []Report `json:"gates"`
}

// agent changes the worktree once. Feedback is empty at first, and then the gate's word on the last try.
// It returns a [*fault.StopError] once its bounds are reached.
type agent func(ctx context.Context, feedback string) error

// Repair has an agent mend what made a package red, and releases that if the gate lets it.
func (w *Workshop) Repair(ctx context.Context, id int64) (o Outcome, err error) {
	o = Outcome{Package: id, Gates: []Report{}}
	resumed, err := w.Resume(ctx)
	if o.Gates = append(o.Gates, slices.DeleteFunc(resumed, func(r Report) bool { return r.Package != id })...); len(o.Gates) > 0 || err != nil {
		return o.concluded(), err
	}
	p, err := w.data.Release.Package(ctx, id)
	if err != nil {
		return o, err
	}
	if err := w.mayRepair(ctx, p); err != nil {
		return o, err
	}
	if o, err = w.intervene(ctx, p); err != nil || o.Reason == "" {
		return o.concluded(), err
	}
	message := "the intervention is discarded, and the lock stays: " + o.Reason
	if len(o.Gates) > 0 {
		message += "; see " + o.Gates[len(o.Gates)-1].File
	}
	return o, w.driver.Release.Alert(ctx, p.Package.Package, message)
}

func (o Outcome) concluded() Outcome {
	if len(o.Gates) > 0 {
		last := o.Gates[len(o.Gates)-1]
		if o.Released = last.State == store.GateReleased; last.State == store.GateWithdrawn {
			o.Reason = "its canary is red, so the old core stays"
		}
	}
	return o
}

func (w *Workshop) mayRepair(ctx context.Context, p release.PackageReport) error {
	family, err := w.data.Release.Family(ctx, p.Family)
	stop := func(format string, args ...any) error {
		return &fault.StopError{Reason: fmt.Sprintf(format, args...)}
	}
	switch {
	case err != nil:
		return err
	case !p.BlamesReader():
		return stop("package %d is not red for how its documents were read, so no change to the reader can mend it", p.ID)
	case family.Locked == "" || p.Kind == store.Regular && family.Core != p.Core:
		return stop("the family has gone on since package %d: it is not locked, or has another core", p.ID)
	case len(w.settings.Repair.Command) == 0 && !w.settings.Models.On():
		return stop("no agent can work: %v, or set repair.command; or mend it on a branch, and run 'beleg gate'", llm.ErrOff)
	}
	return nil
}

func (w *Workshop) intervene(ctx context.Context, p release.PackageReport) (o Outcome, err error) {
	o = Outcome{Package: p.ID, Gates: []Report{}}
	head, err := w.repo.Resolve(ctx, "HEAD")
	if err != nil {
		return o, err
	}
	task, err := w.writeTask(ctx, p)
	if err != nil {
		return o, err
	}
	tree, err := w.repo.AddWorktree(ctx, w.path("worktree"), fmt.Sprintf("repair/%d-%s", p.ID, time.Now().UTC().Format("20060102-150405")), head)
	if err != nil {
		return o, err
	}
	passed := false
	defer func() { err = errors.Join(err, tree.Remove(context.WithoutCancel(ctx), passed)) }()
	work, err := w.agent(tree.Dir(), task, p)
	if err != nil {
		return o, err
	}
	timeLeft, feedback := w.settings.Repair.Time.Duration, ""
	for round := 1; o.Reason == ""; round++ {
		w.log.Info("agent", "round", round, "branch", tree.Branch)
		started := time.Now()
		bounded, cancel := context.WithTimeoutCause(ctx, timeLeft, &fault.StopError{Reason: "the agent has used up repair.time"})
		err := work(bounded, feedback)
		if err != nil && bounded.Err() != nil {
			err = context.Cause(bounded)
		}
		cancel()
		timeLeft -= time.Since(started)
		if stop, ok := errors.AsType[*fault.StopError](err); ok {
			o.Reason = stop.Reason
			break
		} else if err == nil {
			err = tree.CommitAll(ctx, fmt.Sprintf("Mend the reading of the family %s", p.Family))
		}
		if err != nil {
			return o, err
		}
		report, err := w.Gate(ctx, Request{Branch: tree.Branch, Package: p.ID})
		if err != nil {
			return o, err
		}
		if passed = report.Passed; passed {
			report, err = w.Release(ctx, report)
			o.Gates = append(o.Gates, report)
			return o, err
		}
		step := report.failed()
		o.Reason, o.Gates = hopeless(o.Gates, report), append(o.Gates, report)
		feedback = fmt.Sprintf("The gate has rejected the worktree at step %d, %s: %s", step.Number, step.Name, step.Reason)
	}
	return o, nil
}

// hopeless says why a rejected branch gets no further round, or nothing.
func hopeless(earlier []Report, r Report) string {
	step := r.failed()
	if slices.ContainsFunc(earlier, func(e Report) bool { return e.failed().Number == step.Number && e.failed().Cause == step.Cause }) {
		return "it was twice " + r.Summary()
	}
	if len(earlier)+1 == mostRounds {
		return fmt.Sprintf("it was rejected %d times", mostRounds)
	}
	return ""
}

// writeTask fills the folder that an agent may read: the instructions, the verdict and the documents.
func (w *Workshop) writeTask(ctx context.Context, p release.PackageReport) (string, error) {
	folder, err := w.emptied("task")
	if err != nil {
		return "", err
	}
	family, err := w.data.Release.Family(ctx, p.Family)
	if err != nil {
		return "", err
	}
	files := map[string][]byte{"TASK.md": []byte(instructions)}
	for _, c := range family.Cores {
		if c.Core == p.Core && c.Profile != "" {
			files["profile.toml"] = []byte(c.Profile)
		}
	}
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), content, 0o644))
	}
	for _, m := range p.Members {
		err = errors.Join(err, writeFile(filepath.Join(folder, "documents", m.SHA256[:12]+".pdf"), func(out io.Writer) error {
			content, err := w.data.Query.RawFile(ctx, store.Document{SHA256: m.SHA256})
			if err == nil {
				_, err = out.Write(content)
			}
			return err
		}))
	}
	return folder, errors.Join(err, writeFile(filepath.Join(folder, "verdict.json"), func(out io.Writer) error {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(p)
	}))
}

func briefing(p release.PackageReport, feedback string) string {
	text := fmt.Sprintf("Package %d of the family %s is red:\n%s\n", p.ID, p.Family, strings.Join(p.Reasons(), "\n"))
	if feedback != "" {
		text += "\nYour earlier work is in the worktree. " + feedback + "\n"
	}
	return text
}
