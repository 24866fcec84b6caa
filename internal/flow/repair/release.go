package repair

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/ext/git"
	"beleg/internal/ext/store"
	"beleg/internal/flow/release"
	"beleg/internal/job/fault"
)

// Release merges a branch that has passed, locally, and puts the executable that was judged on trial. If a canary
// is red, it takes both back. Each state is recorded before what leads out of it, so [Workshop.Resume] can finish it.
func (w *Workshop) Release(ctx context.Context, r Report) (_ Report, err error) {
	for err == nil {
		switch r.State {
		case store.GatePassed:
			r, err = w.enter(ctx, r, store.GateMerging, "")
		case store.GateMerging:
			r, err = w.merge(ctx, r)
		case store.GateOnTrial:
			r, err = w.conclude(ctx, r)
		default:
			return r, nil
		}
	}
	return r, err
}

// Judge runs the gate and, if asked to, releases what passes. A release of the same branch that was broken off is finished in its place.
func (w *Workshop) Judge(ctx context.Context, request Request, release bool) (Report, error) {
	if release {
		resumed, err := w.Resume(ctx)
		if err != nil {
			return Report{}, err
		}
		if i := slices.IndexFunc(resumed, func(r Report) bool { return r.Branch == request.Branch }); i >= 0 {
			return resumed[i], nil
		}
	}
	r, err := w.Gate(ctx, request)
	if err != nil || !release {
		return r, err
	}
	return w.Release(ctx, r)
}

// Resume finishes the releases that were broken off.
func (w *Workshop) Resume(ctx context.Context) (finished []Report, err error) {
	reports, err := Reports(ctx, w.data)
	for _, r := range reports {
		if err == nil && (r.State == store.GateMerging || r.State == store.GateOnTrial) {
			r, err = w.Release(ctx, r)
			finished = append(finished, r)
		}
	}
	return finished, err
}

func (w *Workshop) enter(ctx context.Context, r Report, state store.GateState, message string) (Report, error) {
	r.State = state
	return r, w.data.Store().Update(ctx, func(tx store.Tx) error {
		if err := save(ctx, tx, r); err != nil || message == "" {
			return err
		}
		return w.note(ctx, tx, store.Package{ID: r.Package}, "gate %d: %s", r.ID, message)
	})
}

func (r Report) approved() release.Approved {
	return release.Approved{Build: r.Build, Executable: r.Executable, Families: r.Families, Reason: fmt.Sprintf("%s has passed gate %d", r.Branch, r.ID)}
}

func (w *Workshop) merge(ctx context.Context, r Report) (Report, error) {
	head, err := w.repo.Resolve(ctx, "HEAD")
	if err != nil {
		return r, err
	}
	if common, err := w.repo.MergeBase(ctx, head, r.Commit); err != nil {
		return r, err
	} else if common != r.Commit && head != r.Base {
		r, err = w.enter(ctx, r, store.GatePassed, "")
		return r, errors.Join(err, &fault.StopError{Reason: fmt.Sprintf("the checkout has moved on since %.12s, so the merge would not be what was judged; rebase %s and run the gate again", r.Base, r.Branch)})
	} else if common != r.Commit {
		w.log.Info("merge", "branch", r.Branch)
		message := fmt.Sprintf("Merge %s\n\nIt has passed the gate under the expectation %s.", r.Branch, r.Expectation)
		if err := w.repo.Advance(ctx, head, r.Commit, git.Tree{ExpectationFile: {}}, r.Commit, message); err != nil {
			return r, err
		}
	}
	next := r
	next.State = store.GateOnTrial
	if err := w.driver.Release.PutOnTrial(ctx, r.approved(), func(tx store.Tx) error { return save(ctx, tx, next) }); err != nil {
		return r, err
	}
	return next, nil
}

func (w *Workshop) conclude(ctx context.Context, r Report) (Report, error) {
	w.log.Info("canary", "families", r.Families)
	served, err := w.driver.Release.AwaitTrial(ctx, r.approved())
	if err != nil {
		return r, err
	}
	// Once the taking back has begun, some family is without the new core, so a resumed run comes here again.
	if len(served) == len(r.Families) {
		return w.enter(ctx, r, store.GateReleased, "released")
	}
	for _, family := range served {
		decision := release.Decision{By: release.ActorGate, Reason: "another family's canary is red", Settings: w.settings.Guard}
		if _, err := w.data.Release.Rollback(ctx, family, decision); err != nil {
			return r, err
		}
	}
	message, err := w.unmerge(ctx, r)
	if err != nil {
		return r, err
	}
	if err := w.driver.Release.Alert(ctx, store.Package{ID: r.Package}, fmt.Sprintf("gate %d: the canary is red, so the old core stays; %s", r.ID, message)); err != nil {
		return r, err
	}
	return w.enter(ctx, r, store.GateWithdrawn, "")
}

// unmerge adds a commit with the files from before the merge, unless someone has built on it.
func (w *Workshop) unmerge(ctx context.Context, r Report) (string, error) {
	head, err := w.repo.Resolve(ctx, "HEAD")
	if err != nil {
		return "", err
	}
	if merged, _ := w.repo.Resolve(ctx, "HEAD^2"); merged != r.Commit { // Any other commit has no such parent.
		return "the merge is not the checkout's last commit; see that it is reverted", nil
	}
	return "the merge is reverted", w.repo.Advance(ctx, head, r.Base, nil, "", fmt.Sprintf("Revert %s\n\nIts canary was red.", r.Branch))
}
