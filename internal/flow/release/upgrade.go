package release

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/build"
	"beleg/internal/job/runner"
)

const actionUpgrade store.Action = "upgrade"

// Starter starts a node, and says how to stop it.
type Starter func() (_ *Driver, stop func() error, _ error)

// Upgrade puts this executable's build on trial in each family that an older one serves, with a person's approval of
// all that it changes in the current values, and works until the families have it or have rejected it. It also reads the
// documents again that an older build stopped on.
func (d *Data) Upgrade(ctx context.Context, options runner.Options, decision Decision, progress examine.Progress, start Starter) (_ UpgradeReport, err error) {
	u, err := d.surveyUpgrade(ctx, options)
	if err != nil {
		return UpgradeReport{}, err
	}
	defer u.cores.Close()
	outgrown, err := u.outgrownGold(ctx)
	if err != nil {
		return UpgradeReport{}, err
	}
	// This comes before the driver's start, which would try the build without the approval.
	batch, err := d.decide(ctx, decision, func(s guardTx) error { return u.propose(ctx, s, outgrown, decision.Reason) })
	if err != nil {
		return UpgradeReport{}, err
	}
	defer func() {
		ctx := context.WithoutCancel(ctx)
		err = errors.Join(err, d.updateGuarded(ctx, decision.Settings, decision.By, func(s guardTx) error { return u.refreeze(ctx, s, outgrown) }))
	}()
	driver, stop, err := start()
	if err != nil {
		return UpgradeReport{}, err
	}
	outcomes, err := u.work(ctx, driver, decision, batch.LastRun, progress)
	if err = cmp.Or(stop(), err); err != nil {
		return UpgradeReport{}, err
	}
	return u.report(ctx, outcomes, progress)
}

// upgrade is what this executable's build has to take over from older ones.
type upgrade struct {
	data  *Data
	cores *build.Children
	build store.Build
	// families are served by an older build.
	families []store.Family
	// documents were imported by an older build, are in those families, or are among the stalled.
	documents []ingest.Item
	// stalled are those that no family's new core will send on their way.
	stalled []string
}

// olderFamilies lists those that a build from before this one serves.
func olderFamilies(ctx context.Context, tx Tx, build string) (older []store.Family, err error) {
	cores, err := tx.CoresBefore(ctx, build)
	if err != nil {
		return nil, err
	}
	families, err := tx.Families(ctx)
	return slices.DeleteFunc(families, func(f store.Family) bool { return !slices.Contains(cores, f.Core) }), err
}

// AwaitingUpgradeIn names the families that an older build serves, unless a person has rolled them back to it.
func (d *Data) AwaitingUpgradeIn(ctx context.Context, tx Tx) ([]string, error) {
	own, ids := d.ingest.Build(""), []string{}
	families, err := olderFamilies(ctx, tx, own.ID)
	if err != nil {
		return nil, err
	}
	for _, f := range families {
		serving, err := tx.Core(ctx, f.Core)
		if err != nil {
			return nil, err
		}
		term, err := tx.Term(ctx, f.ID, build.Core(own, serving.Profile).ID)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		if term.State != store.RolledBack {
			ids = append(ids, f.ID)
		}
	}
	return ids, nil
}

// AwaitingUpgrade names the families for which [Data.Upgrade] is due.
func (d *Data) AwaitingUpgrade(ctx context.Context) ([]string, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]string, error) { return d.AwaitingUpgradeIn(ctx, tx) })
}

func (d *Data) surveyUpgrade(ctx context.Context, options runner.Options) (*upgrade, error) {
	u, err := store.Get(ctx, d.db, func(tx Tx) (u *upgrade, err error) {
		u = &upgrade{data: d, build: d.ingest.Build(options.Version)}
		if u.families, err = olderFamilies(ctx, tx, u.build.ID); err != nil {
			return nil, err
		}
		documents, err := tx.AllDocuments(ctx)
		for i := 0; err == nil && i < len(documents); i++ {
			err = u.survey(ctx, tx, documents[i])
		}
		return u, err
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(u.documents, func(a, b ingest.Item) int { return cmp.Compare(a.Name, b.Name) })
	u.cores, err = d.ingest.Children(options)
	return u, err
}

func (u *upgrade) survey(ctx context.Context, tx Tx, document string) error {
	p, err := u.data.ingest.PlanIn(ctx, tx, document)
	if err != nil {
		return err
	}
	before, err := u.runBefore(ctx, tx, p)
	if err != nil {
		return err
	}
	troubles, err := tx.TroublesOf(ctx, document)
	if err != nil {
		return err
	}
	inOlderFamily := slices.ContainsFunc(u.families, func(f store.Family) bool { return f.ID == p.Document.Family })
	stalled := !inOlderFamily && u.isStalled(p, troubles)
	if stalled {
		u.stalled = append(u.stalled, document)
	}
	if before != 0 || inOlderFamily || stalled {
		u.documents = append(u.documents, ingest.Item{Name: p.Document.Name, Subject: document, Local: true})
	}
	return nil
}

// isStalled reports whether a document's pages were read once, and this build has not made a reading of them or has
// lost its import to a rollback. A file that is no PDF, or is protected, has no pages.
func (u *upgrade) isStalled(p *ingest.Plan, troubles []store.Trouble) bool {
	opened := false
	for _, r := range p.Results {
		opened = opened || r.Stage == ingest.PagesStage.Name
	}
	rolledBack := slices.ContainsFunc(troubles, func(t store.Trouble) bool { return t.Reason == reasonRolledBack })
	return opened && len(p.Open) > 0 && (ingest.IsCore(u.data.ingest.Stages, p.Stage) || rolledBack)
}

// runBefore is a document's last import by an older build, or 0.
func (u *upgrade) runBefore(ctx context.Context, tx Tx, p *ingest.Plan) (run int64, err error) {
	older, err := tx.CoresBefore(ctx, u.build.ID)
	for _, m := range p.Members {
		if m.State == store.Imported && slices.Contains(older, m.Core) {
			run = max(run, m.Run)
		}
	}
	return run, err
}

// outgrownGold lists the unconfirmed gold entries that this build breaks. Nobody has compared those with the pages:
// they only repeat what the older build read, and so must not shield it from correction.
func (u *upgrade) outgrownGold(ctx context.Context) (outgrown []store.Gold, err error) {
	set, err := u.data.Gold(ctx)
	if err != nil {
		return nil, err
	}
	for _, g := range set {
		if g.ConfirmedBy != "" || !slices.ContainsFunc(u.families, func(f store.Family) bool { return f.ID == g.Family }) {
			continue
		}
		_, after, err := u.read(ctx, g.Document)
		if err != nil {
			return nil, err
		}
		frozen, err := store.Get(ctx, u.data.db, func(tx Tx) ([]guard.Figure, error) { return tx.Figures(ctx, g.Run) })
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(guard.Changes(frozen, after), guard.Change.Breaks) {
			outgrown = append(outgrown, g)
		}
	}
	return outgrown, nil
}

func (u *upgrade) propose(ctx context.Context, s guardTx, outgrown []store.Gold, reason string) error {
	for _, g := range outgrown {
		err := s.log(ctx, actionGold, g.Family, 0, "%s (%.12s) is set aside for the upgrade, which changes its unconfirmed run %d", g.Name, g.Document, g.Run)
		if err = errors.Join(err, s.tx.DropGold(ctx, g.Document)); err != nil {
			return err
		}
	}
	families, err := olderFamilies(ctx, s.tx, u.build.ID) // Another node may have moved one since the survey.
	if err != nil {
		return err
	}
	for _, f := range families {
		serving, err := s.tx.Core(ctx, f.Core)
		if err != nil {
			return err
		}
		if err := s.propose(ctx, f, build.Core(u.build, serving.Profile), true, reason); err != nil {
			return err
		}
	}
	return nil
}

// refreeze puts the gold entries back that were set aside, with the new values where those have become current.
func (u *upgrade) refreeze(ctx context.Context, s guardTx, outgrown []store.Gold) error {
	older, err := s.tx.CoresBefore(ctx, u.build.ID)
	if err != nil {
		return err
	}
	for _, g := range outgrown {
		document, err := s.tx.Document(ctx, g.Document)
		if err != nil {
			return err
		}
		if run := document.Current; run.ID != 0 && !slices.Contains(older, run.Core) {
			g.Run, g.AddedAt = run.ID, s.now
		}
		if err := errors.Join(s.tx.SetGold(ctx, g), s.log(ctx, actionGold, g.Family, 0, "%s (%.12s) frozen as run %d", g.Name, g.Document, g.Run)); err != nil {
			return err
		}
	}
	return nil
}

// work lets the families go first, so that a stalled document that joins one is not read by its old core.
func (u *upgrade) work(ctx context.Context, driver *Driver, decision Decision, lastRun int64, progress examine.Progress) (map[string]ingest.Outcome, error) {
	if err := driver.WaitImported(ctx); err != nil {
		return nil, err
	}
	_, err := u.data.decide(ctx, decision, func(s guardTx) (err error) {
		for i := 0; err == nil && i < len(u.stalled); i++ {
			err = s.withDocument(ctx, u.stalled[i], func([]store.Member) error { return s.tx.ClearTroubles(ctx, u.stalled[i]) })
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	// Names need not differ, so the outcomes go by the documents' sha256.
	batch, outcomes := ingest.Batch{LastRun: lastRun}, map[string]ingest.Outcome{}
	for _, it := range u.documents {
		batch.Items = append(batch.Items, ingest.Item{Name: it.Subject, Subject: it.Subject, Local: true})
	}
	err = driver.ingest.Await(ctx, batch, func(o ingest.Outcome) error {
		outcomes[o.Name] = o
		return nil
	}, progress)
	if err != nil {
		return nil, err
	}
	_, err = u.data.decide(ctx, decision, func(s guardTx) error { return u.withdrawUnproven(ctx, s) })
	return outcomes, err
}

// withdrawUnproven takes an older build's values from the documents of which this one can verify nothing.
func (u *upgrade) withdrawUnproven(ctx context.Context, s guardTx) error {
	older, err := s.tx.CoresBefore(ctx, u.build.ID)
	for i := 0; err == nil && i < len(u.documents); i++ {
		err = s.withDocument(ctx, u.documents[i].Subject, func(members []store.Member) error {
			document, err := s.tx.Document(ctx, u.documents[i].Subject)
			m := store.LiveMember(members)
			if err != nil || m.State != store.Stopped || slices.Contains(older, m.Core) || !slices.Contains(older, document.Current.Core) {
				return err
			}
			return errors.Join(s.tx.PointAtRun(ctx, document.SHA256, 0),
				s.log(ctx, actionUpgrade, m.Family, 0, "the values of %s (%.12s) are withdrawn: %s", document.Name, document.SHA256, m.Facts.Unimportable))
		})
	}
	return err
}
