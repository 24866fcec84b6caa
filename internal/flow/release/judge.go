package release

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// agenda is what the guard has to do now.
type agenda struct {
	full []store.Gathering
	ripe []int64
	// gathering says that some readings wait for more of their family.
	gathering bool
}

func (a agenda) due() bool { return len(a.full)+len(a.ripe) > 0 }

func (d *Driver) agenda(ctx context.Context, tx Tx) (a agenda, err error) {
	gatherings, err := tx.Gatherings(ctx)
	if err != nil {
		return a, err
	}
	g, now := d.Options.Guard, store.At(d.data.now())
	for _, waiting := range gatherings {
		more := waiting.Count < g.PackageSize && now.Sub(waiting.Since) < g.PackageWait.Duration
		if more && d.Submitting.Load() == 0 {
			if more, err = tx.UnderWay(ctx, waiting.Family, d.Horizon()); err != nil {
				return a, err
			}
		}
		if a.gathering = a.gathering || more; !more {
			a.full = append(a.full, waiting)
		}
	}
	a.ripe, err = tx.RipePackages(ctx)
	return a, err
}

// JudgeOnce closes the packages that are due and judges those that are ripe. It reports whether there were any.
func (d *Driver) JudgeOnce(ctx context.Context) (bool, error) {
	var a agenda
	err := d.View(ctx, func(tx store.Tx) (err error) {
		a, err = d.agenda(ctx, tx)
		return err
	})
	if err != nil || !a.due() {
		return false, err
	}
	return true, d.updateGuarded(ctx, func(s guardTx) error {
		a, err := d.agenda(ctx, s.tx) // Another node may have been first.
		if err != nil {
			return err
		}
		for _, g := range a.full {
			p := store.Package{Family: g.Family, Core: g.Core, Kind: store.Regular, ClosedAt: s.now}
			if err := s.tx.AddPackage(ctx, &p); err != nil {
				return err
			}
			if err := s.tx.Gather(ctx, p, s.settings.PackageSize); err != nil {
				return err
			}
			a.ripe = append(a.ripe, p.ID)
		}
		for _, id := range a.ripe {
			if err := d.judge(ctx, s, id); err != nil {
				return fmt.Errorf("judge package %d: %w", id, err)
			}
		}
		return nil
	})
}

// judge gives a package its verdict, unless it must first ask for a second reading or for the previous core's.
func (d *Driver) judge(ctx context.Context, s guardTx, id int64) error {
	p, err := s.tx.Package(ctx, id)
	if err != nil {
		return err
	}
	members, err := s.tx.MembersIn(ctx, id)
	if err != nil {
		return err
	}
	term, err := s.tx.Term(ctx, p.Family, p.Core)
	if err != nil {
		return err
	}
	facts := guard.Package{Second: p.Second}
	compared := false
	for _, m := range members {
		switch {
		case m.State == store.Superseded || m.State == store.Skipped:
		case m.Role == store.ForComparison:
			m.Facts.Known = guard.Faults{}
			facts.Before = append(facts.Before, m.Facts)
		default:
			facts.Documents = append(facts.Documents, m.Facts)
		}
		compared = compared || m.Role == store.ForComparison
	}
	if facts.Baseline, err = s.tx.Baseline(ctx, p, ingest.BaselineSize); err != nil {
		return err
	}
	if facts.Changed, err = changesOf(ctx, s.tx, term); err != nil {
		return err
	}
	if !compared && guard.NeedsComparison(facts, s.settings.Thresholds) {
		return s.addMembers(ctx, p, store.ForComparison, term.Previous, sha256s(facts.Documents))
	}
	if p.Second == (guard.SecondReading{}) {
		if asked, err := d.askSecondReading(ctx, s.tx, p, sha256s(facts.Documents)); asked || err != nil {
			return err
		}
	}
	if facts.Budget, err = d.budget(ctx, s.tx); err != nil {
		return err
	}
	p.Verdict, p.JudgedAt = guard.Judge(facts, s.settings.Thresholds), s.now
	if err := s.tx.SetPackage(ctx, p); err != nil {
		return err
	}
	family, err := s.tx.Family(ctx, p.Family)
	if err == nil && family.Locked == "" {
		err = d.askForRepair(ctx, s.tx, p)
	}
	if err != nil {
		return err
	}
	return s.enforce(ctx, p, family)
}

func sha256s(documents []guard.Document) []string {
	list := make([]string, len(documents))
	for i, d := range documents {
		list[i] = d.SHA256
	}
	return list
}

func changesOf(ctx context.Context, tx Tx, term store.Term) ([]string, error) {
	if term.Previous == "" {
		return nil, nil
	}
	previous, err := tx.Core(ctx, term.Previous)
	if err != nil {
		return nil, err
	}
	next, err := tx.Core(ctx, term.Core)
	if err != nil {
		return nil, err
	}
	return changedStages(previous, next), nil
}

// enforce does what follows from a verdict.
func (s guardTx) enforce(ctx context.Context, p store.Package, family store.Family) (err error) {
	if p.Color != guard.Green {
		if err := s.log(ctx, store.ActionVerdict, p.Family, p.ID, "%s: %s", p.Color, strings.Join(p.Reasons(), "; ")); err != nil {
			return err
		}
	}
	if p.Color == guard.Red {
		if family, err = s.alarm(ctx, p, family); err != nil {
			return err
		}
	}
	if p.Kind != store.Regular {
		return s.proceed(ctx, p, family)
	}
	return s.eachLive(ctx, p.ID, store.Waiting, func(m *store.Member) {
		if m.State, m.Why = ingest.Admission(*m, family); p.Color == guard.Red {
			m.State, m.Why = store.Held, "its package is red"
		}
	})
}

// alarm locks a red package's family, halts what its rules blame, and calls the webhook.
func (s guardTx) alarm(ctx context.Context, p store.Package, family store.Family) (store.Family, error) {
	if family.Locked == "" {
		family.Locked = fmt.Sprintf("package %d is red", p.ID)
		if err := s.tx.SetFamily(ctx, family); err != nil {
			return family, err
		}
	}
	for _, r := range p.Rules {
		for kind, names := range map[store.HaltKind][]string{store.NodeHalt: r.Nodes, store.StageHalt: r.Stages} {
			for _, name := range names {
				if err := s.halt(ctx, kind, name, fmt.Sprintf("package %d, %s", p.ID, r)); err != nil {
					return family, err
				}
			}
		}
	}
	return family, s.notify(ctx, p.ID, alert{Type: "package.red", Package: &p})
}

// eachLive changes a package's live members in one state, and queues what follows for their documents.
func (s guardTx) eachLive(ctx context.Context, id int64, state store.MemberState, change func(*store.Member)) error {
	members, err := s.tx.MembersIn(ctx, id)
	if err != nil {
		return err
	}
	for _, listed := range slices.DeleteFunc(members, func(m store.Member) bool { return m.State != state }) {
		err := s.withDocument(ctx, listed.Document, func(members []store.Member) error {
			m := store.LiveMember(members)
			if m.ID != listed.ID || m.State != state { // It changed before the lock was ours.
				return nil
			}
			change(&m)
			return s.tx.SetMember(ctx, m)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Pending reports whether the guard has or will soon have a package to judge.
func (d *Driver) Pending(ctx context.Context, tx store.Tx) (bool, error) {
	a, err := d.agenda(ctx, tx)
	return a.due() || a.gathering, err
}
