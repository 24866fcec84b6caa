package release

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// LockFamily holds a family's imports until a person unlocks it.
func (d *Data) LockFamily(ctx context.Context, id string, decision Decision) error {
	_, err := d.decide(ctx, decision, func(s guardTx) error {
		f, err := s.tx.Family(ctx, id)
		if err != nil {
			return err
		}
		f.Locked, f.ByPerson = decision.Reason, true
		return errors.Join(s.tx.SetFamily(ctx, f), s.log(ctx, actionLock, id, 0, "%s", decision.Reason))
	})
	return err
}

// UnlockFamily lifts a lock and releases what it held. What is worse than its current run stays held, and so
// does what may have been misread by a node: those need [Data.Release] or [Data.Rerun].
func (d *Data) UnlockFamily(ctx context.Context, id string, decision Decision) (ingest.Batch, error) {
	return d.decide(ctx, decision, func(s guardTx) error {
		f, err := s.tx.Family(ctx, id)
		if err != nil {
			return err
		}
		if f.Locked == "" {
			return fmt.Errorf("the family %s is not locked", id)
		}
		f.Locked, f.ByPerson = "", false
		if err := errors.Join(s.tx.SetFamily(ctx, f), s.log(ctx, actionUnlock, id, 0, "%s", decision.Reason)); err != nil {
			return err
		}
		packages, err := s.holding(ctx)
		for _, p := range packages {
			if err != nil || p.Family != id {
				continue
			}
			doubted := p.Rule(guard.HashDrift).Verdict == guard.Red || p.Rule(guard.DoubleReading).Verdict == guard.Red
			err = s.eachLive(ctx, p.ID, store.Held, func(m *store.Member) {
				if !doubted {
					m.State, m.Why = ingest.Admission(*m, f)
					p.Released = p.Released || p.Color == guard.Red && m.State == store.Released
				}
			})
			err = errors.Join(err, s.tx.SetPackage(ctx, p))
		}
		return err
	})
}

// holding lists the packages that hold an import.
func (s guardTx) holding(ctx context.Context) (packages []store.Package, err error) {
	held, err := s.tx.HeldMembers(ctx)
	for i, m := range held {
		if err == nil && (i == 0 || held[i-1].Package != m.Package) {
			var p store.Package
			p, err = s.tx.Package(ctx, m.Package)
			packages = append(packages, p)
		}
	}
	return packages, err
}

// Release imports what a package holds, whatever holds it: all of it, or only the documents named.
// A red shadow or canary goes on as if it had passed. The family's lock stays.
func (d *Data) Release(ctx context.Context, id int64, documents []string, decision Decision) (ingest.Batch, error) {
	return d.decide(ctx, decision, func(s guardTx) error {
		p, err := s.tx.Package(ctx, id)
		if err != nil {
			return err
		}
		if p.Kind != store.Regular && p.Color == guard.Red && !p.Released && len(documents) == 0 {
			return s.overrule(ctx, p, decision.Reason)
		}
		wanted, err := ingest.FindDocuments(ctx, s.tx, documents)
		if err != nil {
			return err
		}
		var released []string
		err = s.eachLive(ctx, id, store.Held, func(m *store.Member) {
			if len(wanted) == 0 || slices.Contains(wanted, m.Document) {
				m.State, m.Why, released = store.Released, "", append(released, m.Document)
			}
		})
		if err != nil {
			return err
		}
		for i, sha256 := range wanted {
			if !slices.Contains(released, sha256) {
				return fmt.Errorf("package %d does not hold %s", id, documents[i])
			}
		}
		if len(released) == 0 {
			return fmt.Errorf("package %d holds nothing", id)
		}
		*s.touched, p.Released = released, p.Released || len(wanted) == 0
		return errors.Join(s.tx.SetPackage(ctx, p), s.log(ctx, actionRelease, p.Family, id, "%s (documents %.12s)", decision.Reason, released))
	})
}

// Rerun computes the documents of packages again under their families' cores, and has them judged anew.
// With no id it takes what the red packages hold.
func (d *Data) Rerun(ctx context.Context, ids []int64, decision Decision) (ingest.Batch, error) {
	return d.decide(ctx, decision, func(s guardTx) error {
		var packages []store.Package
		for _, id := range ids {
			p, err := s.tx.Package(ctx, id)
			if err != nil {
				return err
			}
			packages = append(packages, p)
		}
		if len(ids) == 0 {
			holding, err := s.holding(ctx)
			if err != nil {
				return err
			}
			packages = slices.DeleteFunc(holding, func(p store.Package) bool { return p.Color != guard.Red })
		}
		for _, p := range packages {
			if err := s.rerun(ctx, p, len(ids) > 0, decision.Reason); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s guardTx) rerun(ctx context.Context, p store.Package, all bool, reason string) error {
	members, err := s.tx.MembersIn(ctx, p.ID)
	if err != nil {
		return err
	}
	for _, m := range members {
		if m.Role == store.ForComparison || !all && !m.Live {
			continue
		}
		err := s.withDocument(ctx, m.Document, func(members []store.Member) error {
			// What a quarantined node made is not worth comparing with.
			distrusted := p.Rule(guard.DoubleReading).Verdict == guard.Red
			return errors.Join(s.data.ingest.Invalidate(ctx, s.tx, m.Document, distrusted), s.tx.Retire(ctx, store.LiveMember(members)), s.tx.ClearTroubles(ctx, m.Document))
		})
		if err != nil {
			return err
		}
	}
	return s.log(ctx, actionRerun, p.Family, p.ID, "%s", reason)
}
