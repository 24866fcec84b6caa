package release

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget/guard"
	"beleg/internal/budget/summary"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/build"
	"beleg/internal/job/child"
	"beleg/internal/job/runner"
)

// UpgradeReport sets what this executable reads against what older ones have imported. No list is nil.
type UpgradeReport struct {
	Families  []UpgradedFamily   `json:"families"`
	Documents []UpgradedDocument `json:"documents"`
}

// UpgradedFamily is one that an older build served.
type UpgradedFamily struct {
	Family string `json:"family"`
	From   string `json:"from"`
	To     string `json:"to"`
	// Refusal says why it keeps the old core.
	Refusal string `json:"refusal,omitempty"`
}

// UpgradedDocument is one document under both builds.
type UpgradedDocument struct {
	Document string       `json:"document"`
	Name     string       `json:"file"`
	State    ingest.State `json:"outcome"`
	Message  string       `json:"error,omitempty"`
	// Applied is false while the current values are still the older build's.
	Applied     bool               `json:"applied"`
	Account     *summary.Account   `json:"account,omitempty"`
	Preview     guard.Preview      `json:"preview"`
	Differences []guard.Difference `json:"differences"`
}

// PreviewUpgrade says what [Data.Upgrade] would change if the guard lets it. It writes artifacts and no row.
func (d *Data) PreviewUpgrade(ctx context.Context, options runner.Options, progress examine.Progress) (UpgradeReport, error) {
	u, err := d.surveyUpgrade(ctx, options)
	if err != nil {
		return UpgradeReport{}, err
	}
	defer u.cores.Close()
	return u.report(ctx, nil, progress)
}

// read has this build read a document, and gives the values that an import would write.
func (u *upgrade) read(ctx context.Context, document string) (UpgradedDocument, []guard.Figure, error) {
	p, err := u.data.ingest.PlanOf(ctx, document)
	if err != nil {
		return UpgradedDocument{}, nil, err
	}
	read := UpgradedDocument{Document: document, Name: p.Document.Name, State: ingest.Imported}
	p, err = u.data.ingest.DryRun(ctx, *p, build.Core(u.build, p.Core.Profile), u.cores.Compute)
	if fault, ok := errors.AsType[*child.Fault](err); ok {
		read.State, read.Message = ingest.Failed, fault.Message
		return read, nil, nil
	} else if err != nil {
		return read, nil, err
	}
	c, err := u.data.ingest.CheckedBy(ctx, p)
	if err != nil {
		return read, nil, err
	}
	read.Account = new(summary.AccountOf(c.Reading))
	if stop := examine.RequireProof(c); stop != nil {
		read.State, read.Message = ingest.Stopped, stop.Error()
		return read, nil, nil //nolint:nilerr // The STOP is a part of the report.
	}
	if read.Message = examine.PartlyRead(c.Reading); read.Message != "" {
		read.State = ingest.PartlyRead
	}
	return read, guard.FiguresOf(c), nil
}

// report is a preview if there are no outcomes.
func (u *upgrade) report(ctx context.Context, outcomes map[string]ingest.Outcome, progress examine.Progress) (UpgradeReport, error) {
	r := UpgradeReport{Families: []UpgradedFamily{}, Documents: []UpgradedDocument{}}
	for _, f := range u.families {
		family, err := store.Get(ctx, u.data.db, func(tx Tx) (UpgradedFamily, error) { return u.familyReport(ctx, tx, f, outcomes != nil) })
		if err != nil {
			return r, err
		}
		r.Families = append(r.Families, family)
	}
	for i, it := range u.documents {
		progress(i, len(u.documents))
		read, after, err := u.read(ctx, it.Subject)
		if err != nil {
			return r, fmt.Errorf("%s: %w", it.Name, err)
		}
		var family string
		err = u.data.db.View(ctx, func(tx Tx) (err error) {
			family, err = u.compare(ctx, tx, &read, after)
			return err
		})
		if err != nil {
			return r, err
		}
		refused := slices.ContainsFunc(r.Families, func(f UpgradedFamily) bool { return f.Family == family && f.Refusal != "" })
		if o, worked := outcomes[it.Subject]; refused {
			read.State, read.Message = ingest.Held, "its family keeps the old core"
		} else if worked && o.State != ingest.Unchanged {
			read.State, read.Message = o.State, o.Message
		}
		r.Documents = append(r.Documents, read)
	}
	return r, nil
}

// compare fills in what differs from the older build's last run, and gives the document's family.
func (u *upgrade) compare(ctx context.Context, tx Tx, read *UpgradedDocument, after []guard.Figure) (string, error) {
	p, err := u.data.ingest.PlanIn(ctx, tx, read.Document)
	if err != nil {
		return "", err
	}
	run, err := u.runBefore(ctx, tx, p)
	if err != nil {
		return "", err
	}
	before, err := tx.Figures(ctx, run)
	read.Applied = p.Document.Current.ID != run
	read.Preview, read.Differences = guard.Compare(before, after), guard.Differences(before, after)
	return p.Document.Family, err
}

func (u *upgrade) familyReport(ctx context.Context, tx Tx, was store.Family, tried bool) (UpgradedFamily, error) {
	old, err := tx.Core(ctx, was.Core)
	if err != nil {
		return UpgradedFamily{}, err
	}
	r := UpgradedFamily{Family: was.ID, From: old.ID, To: build.Core(u.build, old.Profile).ID}
	now, err := tx.Family(ctx, was.ID)
	if err != nil || !tried || now.Core == r.To {
		return r, err
	}
	r.Refusal = "its trial waits for a job that is paused; see 'beleg status'"
	packages, err := tx.Packages(ctx, was.ID)
	for _, p := range slices.Backward(packages) {
		if now.Candidate == "" && p.Core == r.To && p.Color == guard.Red {
			r.Refusal, err = refusalBy(ctx, tx, p)
			break
		}
	}
	return r, err
}

// refusalBy says why a shadow or canary is red, and how a person gets past it.
func refusalBy(ctx context.Context, tx Tx, p store.Package) (string, error) {
	next := fmt.Sprintf("'beleg package release %d' overrules that", p.ID)
	members, err := tx.MembersIn(ctx, p.ID)
	for _, m := range members {
		if m.Facts.Gold != nil && m.Facts.Gold.Broken > 0 {
			next = fmt.Sprintf("if the gold values are wrong, run 'beleg gold remove %.12s' and upgrade again", m.Document)
		}
	}
	return fmt.Sprintf("its %s is red (%s); see 'beleg package show %d'; %s", p.Kind, strings.Join(p.Reasons(), "; "), p.ID, next), err
}
