package release

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// reasonRolledBack marks a document that a rollback has left with no values.
const reasonRolledBack = "rolled_back"

// Rollback is what [Data.Rollback] did.
type Rollback struct {
	Family   string `json:"family"`
	From     string `json:"from"`
	To       string `json:"to"`
	Restored int    `json:"restored"`
	// Withdrawn names the documents that only the abandoned core has imported. They have no current values until a retry.
	Withdrawn []string `json:"withdrawn"`
}

// Rollback returns a family to its previous core, and each document to its last run from before. It computes nothing.
func (d *Data) Rollback(ctx context.Context, family string, decision Decision) (r Rollback, err error) {
	_, err = d.decide(ctx, decision, func(s guardTx) error {
		f, err := s.tx.Family(ctx, family)
		if err != nil {
			return err
		}
		term, err := s.tx.Term(ctx, f.ID, f.Core)
		if err != nil {
			return err
		}
		if term.Previous == "" {
			return fmt.Errorf("the family %s has had no core before %s", f.ID, f.Core)
		}
		r, err = s.rollBack(ctx, f, term.Previous, decision.Reason)
		return err
	})
	return r, err
}

// RollbackUpgrade returns each family that this executable's build serves to the last core of an older one. A family that
// has had no other keeps its core, and its documents lose their values like all others that only this build has imported.
func (d *Data) RollbackUpgrade(ctx context.Context, decision Decision) (all []Rollback, err error) {
	build := d.ingest.Build("").ID
	_, err = d.decide(ctx, decision, func(s guardTx) error {
		all = []Rollback{}
		older, err := s.tx.CoresBefore(ctx, build)
		if err != nil {
			return err
		}
		builds, err := s.tx.Builds(ctx)
		if err != nil {
			return err
		}
		if slices.IndexFunc(builds, func(b store.Build) bool { return b.ID == build }) <= 0 {
			return errors.New("there is no upgrade to roll back: this beleg has not followed an older one here")
		}
		families, err := s.tx.Families(ctx)
		if err != nil {
			return err
		}
		for _, f := range families {
			if serving, err := s.tx.Core(ctx, f.Core); err != nil {
				return err
			} else if serving.Build.ID != build {
				continue
			}
			r, err := s.leaveBuild(ctx, f, older, decision.Reason)
			if err != nil {
				return err
			}
			if r.From != r.To || len(r.Withdrawn) > 0 {
				all = append(all, r)
			}
		}
		return nil
	})
	return all, err
}

// leaveBuild abandons all cores that have served a family since the last of the older ones.
func (s guardTx) leaveBuild(ctx context.Context, f store.Family, older []string, reason string) (Rollback, error) {
	terms, err := s.tx.Terms(ctx, f.ID)
	to := f.Core
	for _, t := range terms {
		if t.State == store.Replaced && slices.Contains(older, t.Core) {
			to = t.Core
		}
	}
	for _, t := range terms {
		if err == nil && to != f.Core && t.State == store.Replaced && !slices.Contains(older, t.Core) {
			err = s.setStanding(ctx, f.ID, t.Core, store.RolledBack)
		}
	}
	if err != nil {
		return Rollback{}, err
	}
	return s.rollBack(ctx, f, to, reason)
}

// rollBack gives a family another core. If that is the one it has, it has no runs to go back to.
func (s guardTx) rollBack(ctx context.Context, f store.Family, to, reason string) (Rollback, error) {
	r := Rollback{Family: f.ID, From: f.Core, To: to, Withdrawn: []string{}}
	f, err := s.dropCandidate(ctx, f)
	if err != nil {
		return r, err
	}
	f.Core = to
	err = errors.Join(s.setStanding(ctx, f.ID, r.From, store.RolledBack), s.setStanding(ctx, f.ID, r.To, store.Serving), s.tx.SetFamily(ctx, f))
	if err == nil {
		err = s.restoreRuns(ctx, f.ID, &r)
	}
	if err != nil {
		return r, err
	}
	message := fmt.Sprintf("from core %s to %s: %s", r.From, r.To, reason)
	if len(r.Withdrawn) > 0 {
		message += "; withdrawn: " + strings.Join(r.Withdrawn, ", ")
	}
	return r, s.log(ctx, actionRollback, f.ID, 0, "%s", message)
}

func (s guardTx) restoreRuns(ctx context.Context, family string, r *Rollback) error {
	terms, err := s.tx.Terms(ctx, family)
	if err != nil {
		return err
	}
	abandoned := func(m store.Member) bool {
		return m.Family == family && (r.From == r.To || slices.ContainsFunc(terms, func(t store.Term) bool { return t.Core == m.Core && t.State == store.RolledBack }))
	}
	files, err := s.tx.FamilyDocuments(ctx, family)
	for _, k := range files {
		if err != nil {
			break
		}
		err = s.withDocument(ctx, k.Document, func(members []store.Member) error {
			var before store.Member
			for _, m := range members {
				if m.State == store.Imported && !abandoned(m) && m.Run != 0 && m.Run >= before.Run {
					before = m
				}
			}
			return s.restore(ctx, k, store.LiveMember(members), before, r)
		})
	}
	return err
}

func (s guardTx) restore(ctx context.Context, k store.FamilyDocument, live, before store.Member, r *Rollback) error {
	document, err := s.tx.Document(ctx, k.Document)
	if err == nil {
		err = errors.Join(s.tx.Retire(ctx, live), s.tx.PointAtRun(ctx, k.Document, before.Run))
	}
	switch {
	case err != nil:
		return err
	case before.ID != 0:
		r.Restored++
		before.Live = true
		return errors.Join(s.tx.SetMember(ctx, before), s.tx.ClearTroubles(ctx, k.Document), s.restoreGold(ctx, document, before.Run))
	case document.Current.ID == 0:
		return nil
	}
	r.Withdrawn = append(r.Withdrawn, k.Name)
	return s.data.ingest.GiveUp(ctx, s.tx, store.Trouble{
		Subject: k.Document, Class: store.Failed, Stage: ingest.ImportStage.Name, Reason: reasonRolledBack, At: s.now,
		Message: fmt.Sprintf("its values came from the core %s, which was rolled back; 'beleg retry' reads it under %s", r.From, r.To),
	})
}

// restoreGold takes along an unconfirmed gold entry that only repeats the abandoned run.
func (s guardTx) restoreGold(ctx context.Context, document store.Document, run int64) error {
	gold, err := s.tx.GoldOf(ctx, document.SHA256)
	if err != nil || gold.Run == 0 || gold.Run != document.Current.ID || gold.ConfirmedBy != "" {
		return err
	}
	gold.Run = run
	return s.tx.SetGold(ctx, gold)
}
