package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
)

// actorGuard signs what the guard writes into the logbook.
const actorGuard = "guard"

// The actions of the logbook.
const (
	actionVerdict    store.Action = "verdict"
	actionRelease    store.Action = "release"
	actionRerun      store.Action = "rerun"
	actionLock       store.Action = "lock"
	actionUnlock     store.Action = "unlock"
	actionPropose    store.Action = "propose"
	actionReject     store.Action = "reject"
	actionPromote    store.Action = "promote"
	actionRollback   store.Action = "rollback"
	actionGold       store.Action = "gold"
	actionHalt       store.Action = "halt"
	actionResume     store.Action = "resume"
	actionStandstill store.Action = "standstill"
	actionQuota      store.Action = "quota"
	actionWebhook    store.Action = "webhook"
	actionWithdraw   store.Action = "withdraw"
	actionReinstate  store.Action = "reinstate"
)

// steering is a transaction that holds the guard's lock.
type steering struct {
	data     *Data
	tx       store.Tx
	settings config.Guard
	actor    string
	now      store.Time
	// touched collects the documents whose way may have changed.
	touched *[]string
}

func (d *Data) steering(tx store.Tx, settings config.Guard, actor string) steering {
	return steering{d, tx, settings, actor, store.At(d.now()), new([]string)}
}

func (d *Data) steer(ctx context.Context, settings config.Guard, actor string, change func(steering) error) error {
	return d.db.Update(ctx, func(tx store.Tx) error {
		if err := tx.LockGuard(ctx); err != nil {
			return err
		}
		return change(d.steering(tx, settings, actor))
	})
}

func (d *Driver) steer(ctx context.Context, change func(steering) error) error {
	return d.persist(ctx, func(ctx context.Context, _ func(store.Tx) error) error {
		return d.data.steer(ctx, d.options.Guard, actorGuard, change)
	}, nil)
}

func (s steering) log(ctx context.Context, action store.Action, family string, id int64, format string, args ...any) error {
	return s.tx.AddLog(ctx, store.Log{At: s.now, Actor: s.actor, Action: action, Family: family, Package: id, Message: fmt.Sprintf(format, args...)})
}

// withDocument locks a document, lets change see its members, and queues what it then lacks.
func (s steering) withDocument(ctx context.Context, document string, change func([]store.Member) error) error {
	if err := s.tx.LockDocument(ctx, document); err != nil {
		return err
	}
	members, err := s.tx.MembersOf(ctx, document)
	if err == nil {
		err = change(members)
	}
	if err != nil {
		return err
	}
	*s.touched = append(*s.touched, document)
	return s.data.advance(ctx, s.tx, document, queueing{})
}

// Decision is a person's, as the logbook keeps it.
type Decision struct {
	By, Reason string
	// Settings are needed where the decision forms a package.
	Settings config.Guard
}

// ErrNoReason is a decision that would leave the logbook with no word on why.
var ErrNoReason = errors.New("give a reason for the logbook")

// decide carries a decision out, and returns the documents that it has set on their way.
func (d *Data) decide(ctx context.Context, decision Decision, change func(steering) error) (batch Batch, err error) {
	if strings.TrimSpace(decision.Reason) == "" {
		return batch, ErrNoReason
	}
	err = d.steer(ctx, decision.Settings, decision.By, func(s steering) (err error) {
		batch = Batch{}
		if batch.lastRun, err = s.tx.LastRun(ctx); err != nil {
			return err
		}
		if err := change(s); err != nil {
			return err
		}
		for _, sha256 := range slices.Compact(slices.Sorted(slices.Values(*s.touched))) {
			document, err := s.tx.Document(ctx, sha256)
			if err != nil {
				return err
			}
			batch.items = append(batch.items, item{name: document.Name, subject: sha256, alone: true})
		}
		slices.SortStableFunc(batch.items, func(a, b item) int { return strings.Compare(a.name, b.name) })
		return nil
	})
	return batch, err
}

// LockFamily holds a family's imports until a person unlocks it.
func (d *Data) LockFamily(ctx context.Context, id string, decision Decision) error {
	_, err := d.decide(ctx, decision, func(s steering) error {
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
func (d *Data) UnlockFamily(ctx context.Context, id string, decision Decision) (Batch, error) {
	return d.decide(ctx, decision, func(s steering) error {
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
					m.State, m.Why = admission(*m, f)
					p.Released = p.Released || p.Color == guard.Red && m.State == store.Released
				}
			})
			err = errors.Join(err, s.tx.SetPackage(ctx, p))
		}
		return err
	})
}

// holding lists the packages that hold an import.
func (s steering) holding(ctx context.Context) (packages []store.Package, err error) {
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
func (d *Data) Release(ctx context.Context, id int64, documents []string, decision Decision) (Batch, error) {
	return d.decide(ctx, decision, func(s steering) error {
		p, err := s.tx.Package(ctx, id)
		if err != nil {
			return err
		}
		if p.Kind != store.Regular && p.Color == guard.Red && !p.Released && len(documents) == 0 {
			return s.overrule(ctx, p, decision.Reason)
		}
		wanted, err := findDocuments(ctx, s.tx, documents)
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
func (d *Data) Rerun(ctx context.Context, ids []int64, decision Decision) (Batch, error) {
	return d.decide(ctx, decision, func(s steering) error {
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

func (s steering) rerun(ctx context.Context, p store.Package, all bool, reason string) error {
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
			return errors.Join(s.data.outdate(ctx, s.tx, m.Document, distrusted), retire(ctx, s.tx, liveOf(members)), s.tx.ClearTroubles(ctx, m.Document))
		})
		if err != nil {
			return err
		}
	}
	return s.log(ctx, actionRerun, p.Family, p.ID, "%s", reason)
}

// outdate has the core stages on a locked document's way computed again.
func (d *Data) outdate(ctx context.Context, tx store.Tx, document string, forget bool) error {
	p, err := d.plan(ctx, tx, document)
	if err != nil {
		return err
	}
	for _, t := range p.passed {
		if digest := p.results[t.key()].Digest; forget && isCore(d.stages, stageNamed(d.stages, t.Stage)) {
			err = tx.DropResults(ctx, document, t.Stage, digest)
		} else if isCore(d.stages, stageNamed(d.stages, t.Stage)) {
			err = tx.MarkStale(ctx, document, t.Stage, digest, store.Asked)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
