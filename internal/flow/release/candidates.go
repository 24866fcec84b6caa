package release

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/budget/guard"
	"beleg/internal/budget/profile"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/build"
)

// SetProfile puts a family's core with another profile on trial. The zero profile means none.
func (d *Data) SetProfile(ctx context.Context, family string, p profile.Profile, decision Decision) error {
	text, err := p.Layout()
	if err != nil {
		return err
	}
	_, err = d.decide(ctx, decision, func(s guardTx) error {
		f, err := s.tx.Family(ctx, family)
		if err != nil {
			return err
		}
		serving, err := s.tx.Core(ctx, f.Core)
		if err != nil {
			return err
		}
		return s.propose(ctx, f, build.Core(serving.Build, text), false, decision.Reason)
	})
	return err
}

// propose starts a core's shadow, in place of any other candidate's trial.
func (s guardTx) propose(ctx context.Context, f store.Family, next store.Core, accepted bool, reason string) error {
	if err := s.tx.AddCore(ctx, next); err != nil {
		return err
	}
	f, err := s.nominate(ctx, f, next.ID, accepted)
	if err != nil {
		return err
	}
	documents, err := shadowed(ctx, s.tx, f.ID)
	if err != nil {
		return err
	}
	return errors.Join(s.log(ctx, actionPropose, f.ID, 0, "core %s: %s", next.ID, reason), s.try(ctx, f, store.Shadow, documents))
}

func (s guardTx) nominate(ctx context.Context, f store.Family, core string, accepted bool) (store.Family, error) {
	f, err := s.dropCandidate(ctx, f)
	if err != nil {
		return f, err
	}
	// The serving core is tried again to lift a lock, and keeps its standing.
	if f.Candidate = core; core != f.Core {
		err = s.tx.SetTerm(ctx, store.Term{Family: f.ID, Core: core, Previous: f.Core, State: store.OnTrial, Accepted: accepted, At: s.now})
	}
	return f, errors.Join(err, s.tx.SetFamily(ctx, f))
}

// shadowed lists a family's gold documents or, if it has none, those that are imported.
func shadowed(ctx context.Context, tx Tx, family string) (documents []string, err error) {
	gold, err := tx.Gold(ctx)
	for _, g := range gold {
		if g.Family == family {
			documents = append(documents, g.Document)
		}
	}
	if err != nil || len(documents) > 0 {
		return documents, err
	}
	files, err := tx.FamilyDocuments(ctx, family)
	for _, k := range files {
		if k.Run != 0 {
			documents = append(documents, k.Document)
		}
	}
	return documents, err
}

// canaries picks the documents that went wrong first, because a new core is there for them.
func (s guardTx) canaries(ctx context.Context, family string) (documents []string, err error) {
	files, err := s.tx.FamilyDocuments(ctx, family)
	urgency := func(k store.FamilyDocument) int {
		return slices.Index([]store.MemberState{store.Imported, store.Stopped, store.Held}, k.State)
	}
	slices.SortStableFunc(files, func(a, b store.FamilyDocument) int { return cmp.Compare(urgency(b), urgency(a)) })
	for _, k := range files[:min(len(files), s.settings.CanarySize)] {
		documents = append(documents, k.Document)
	}
	return documents, err
}

// try forms a package that the family's candidate is to read.
func (s guardTx) try(ctx context.Context, f store.Family, kind store.PackageKind, documents []string) error {
	p := store.Package{Family: f.ID, Core: f.Candidate, Kind: kind, ClosedAt: s.now}
	if err := s.tx.AddPackage(ctx, &p); err != nil {
		return err
	}
	return s.addMembers(ctx, p, store.ForTrial, p.Core, documents)
}

// addMembers has documents read under a core for a package, which waits for them.
func (s guardTx) addMembers(ctx context.Context, p store.Package, role store.Role, core string, documents []string) error {
	for _, document := range documents {
		err := s.withDocument(ctx, document, func([]store.Member) error {
			return s.tx.AddMember(ctx, store.Member{
				Document: document, Family: p.Family, Core: core, Package: p.ID, Role: role, State: store.Pending, At: s.now,
				Facts: guard.Document{SHA256: document},
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// proceed takes a candidate on from a judged shadow or canary.
func (s guardTx) proceed(ctx context.Context, p store.Package, f store.Family) error {
	switch {
	case !p.Passed():
		_, err := s.dropCandidate(ctx, f)
		return errors.Join(err, s.log(ctx, actionReject, f.ID, p.ID, "core %s failed its %s; core %s stays", p.Core, p.Kind, f.Core))
	case p.Kind == store.Canary:
		return s.promote(ctx, p, f)
	}
	documents, err := s.canaries(ctx, f.ID)
	if err != nil {
		return err
	}
	return s.try(ctx, f, store.Canary, documents)
}

// overrule lets a candidate past its red package, and so accepts what it changes in that package's documents.
func (s guardTx) overrule(ctx context.Context, p store.Package, reason string) error {
	f, err := s.tx.Family(ctx, p.Family)
	if err != nil {
		return err
	}
	term, err := s.tx.Term(ctx, f.ID, p.Core)
	if err != nil || term.Previous != f.Core && p.Core != f.Core {
		return cmp.Or(err, fmt.Errorf("the family's core has changed since package %d; propose the candidate again", p.ID))
	}
	if f, err = s.nominate(ctx, f, p.Core, term.Accepted); err != nil {
		return err
	}
	p.Released = true
	if err := errors.Join(s.tx.SetPackage(ctx, p), s.log(ctx, actionRelease, f.ID, p.ID, "%s", reason)); err != nil {
		return err
	}
	return s.proceed(ctx, p, f)
}

// dropCandidate ends a family's trial, if it has one, and calls off the package that is being read for it.
func (s guardTx) dropCandidate(ctx context.Context, f store.Family) (store.Family, error) {
	if f.Candidate == "" {
		return f, nil
	}
	if f.Candidate != f.Core {
		if err := s.setStanding(ctx, f.ID, f.Candidate, store.Rejected); err != nil {
			return f, err
		}
	}
	packages, err := s.tx.Packages(ctx, f.ID)
	for _, p := range packages {
		if err == nil && p.Kind != store.Regular && p.JudgedAt == 0 {
			p.JudgedAt = s.now
			err = errors.Join(s.tx.SetPackage(ctx, p), s.cancelPackage(ctx, p.ID))
		}
	}
	f.Candidate = ""
	return f, errors.Join(err, s.tx.SetFamily(ctx, f))
}

func (s guardTx) cancelPackage(ctx context.Context, id int64) error {
	members, err := s.tx.MembersIn(ctx, id)
	for _, m := range members {
		if err == nil && m.State == store.Pending {
			m.State = store.Skipped
			err = s.withDocument(ctx, m.Document, func([]store.Member) error { return s.tx.SetMember(ctx, m) })
		}
	}
	return err
}

func (s guardTx) setStanding(ctx context.Context, family, core string, state store.TermState) error {
	term, err := s.tx.Term(ctx, family, core)
	if err != nil {
		return err
	}
	term.State = state
	return s.tx.SetTerm(ctx, term)
}

// promote makes the candidate the family's core, lifts the guard's lock, and sends all its documents on their way.
func (s guardTx) promote(ctx context.Context, p store.Package, f store.Family) error {
	err := errors.Join(s.setStanding(ctx, f.ID, f.Core, store.Replaced), s.setStanding(ctx, f.ID, p.Core, store.Serving))
	message := fmt.Sprintf("core %s has passed its canary", p.Core)
	if f.Core, f.Candidate = p.Core, ""; f.Locked != "" && !f.ByPerson {
		f.Locked, message = "", message+", and the lock is lifted"
	}
	if err := errors.Join(err, s.tx.SetFamily(ctx, f), s.log(ctx, actionPromote, f.ID, p.ID, "%s", message)); err != nil {
		return err
	}
	files, err := s.tx.FamilyDocuments(ctx, f.ID)
	for _, k := range files {
		if err != nil {
			break
		}
		err = s.withDocument(ctx, k.Document, func(members []store.Member) error {
			if m := store.LiveMember(members); m.State != store.Imported {
				return errors.Join(s.tx.Retire(ctx, m), s.tx.ClearTroubles(ctx, k.Document))
			}
			return ingest.ClearStop(ctx, s.tx, k.Document)
		})
	}
	return err
}
