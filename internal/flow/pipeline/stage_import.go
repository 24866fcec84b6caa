package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/summary"
	"beleg/internal/budget/volume"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

// importVersion changes whenever the same reading and proof may give other rows.
const importVersion = "import 1"

// importStage makes the values of a released member current, all or none.
var importStage = &stage{
	name: "import", pool: poolDB, priority: priorityLate,
	version: func() string { return importVersion },
	ready:   func(p *plan) bool { return p.member.State == store.Released || p.member.State == store.Imported },
	plan: func(p *plan) []task {
		t := p.importTask()
		t.Settings["member"] = strconv.FormatInt(p.member.ID, 10)
		return []task{t}
	},
	remembered: func(p *plan, _ task) bool { return p.member.State == store.Imported },
	perform:    performImport,
}

// Summary is what a person is told of an import.
type Summary struct {
	// Titles names each body with the edition.
	Titles []string
	// Account is nil for an import from before accounts were kept.
	Account  *summary.Account `json:",omitempty"`
	Counts   summary.Totals
	Findings int
	Notes    []string
	// Body and Year are the document's cell in the status table while it is held.
	Body store.Body
	Year int
	// IdleColumns are the titles in the document's own profile that none of its columns has.
	IdleColumns []string `json:",omitempty"`
	// IdleForms describes that profile's forms whose id or unit field it does not have.
	IdleForms []string `json:",omitempty"`
}

// draft is what an import would write.
type draft struct {
	store.Import
	notes []string
	// unreadable and unowned are the two STOPs: nothing proven was read, or it is unclear whose it is.
	unreadable, unowned error
}

func (f draft) stop() error {
	id := f.Checked.Reading.Identity
	return placedError{cmp.Or(f.unreadable, f.unowned), id.Body, id.Years.First}
}

func (d *Driver) draft(ctx context.Context, t task) (f draft, err error) {
	f.Import = store.Import{
		SHA256: t.Subject, Time: d.data.now(),
		Overrides: store.Overrides{Municipality: t.Settings["municipality"], Edition: t.Settings["edition"], Profile: t.Settings["profile"]},
		Run:       store.Run{Reading: string(t.Inputs[0].Digest), Proof: string(t.Inputs[1].Digest), Core: t.Settings["core"]},
	}
	artifacts, err := d.data.load(ctx, t.Inputs)
	if err != nil {
		return f, err
	}
	if f.Checked, err = decode(artifacts[0], artifacts[1]); err != nil {
		return f, err
	}
	if f.unreadable = requireProof(f.Checked); f.unreadable != nil {
		return f, nil //nolint:nilerr // The STOP is a part of the draft.
	}
	r := f.Checked.Reading
	o := owners{identity: &r.Identity, document: f.SHA256}
	err = d.persist(ctx, d.data.db.View, func(tx store.Tx) (err error) {
		o.index, err = d.data.Register(ctx, tx)
		return err
	})
	if err != nil {
		return f, err
	}
	f.Bodies, f.unowned = o.resolve(r.Parts, f.Overrides.Municipality, t.Settings["listed"])
	f.notes = o.notes
	f.Run.Digest = string(blob.Sum(fmt.Appendf(nil, "%s %s %s %s %q", t.Version, f.Run.Reading, f.Run.Proof, f.Run.Core, f.Bodies)))
	return f, nil
}

func performImport(ctx context.Context, d *Driver, t task) (outcome, error) {
	f, err := d.draft(ctx, t)
	if err != nil {
		return outcome{}, err
	}
	if f.unreadable != nil || f.unowned != nil { // The register has changed since the preview.
		return outcome{}, f.stop()
	}
	if err := d.requireBalance(ctx, f); err != nil {
		return outcome{}, err
	}
	return outcome{pages: f.Checked.Reading.Pages, effect: func(tx store.Tx) error {
		members, err := tx.MembersOf(ctx, t.Subject)
		m := liveOf(members)
		if err != nil || m.State != store.Released || strconv.FormatInt(m.ID, 10) != t.Settings["member"] {
			return err
		}
		f.Run.Family = m.Family
		run, _, err := tx.Import(ctx, f.Import)
		if err != nil {
			return err
		}
		m.State, m.Run = store.Imported, run.ID
		return tx.SetMember(ctx, m)
	}}, nil
}

func summarize(c budget.Checked, bodies []store.Body, notes []string) Summary {
	const shownRanges = 8
	s := Summary{Counts: summary.Count(c), Findings: len(c.Proof.Findings), Notes: notes, Year: c.Reading.Identity.Years.First}
	s.Account = new(summary.AccountOf(c.Reading))
	if len(bodies) > 0 {
		s.Body = bodies[0]
	}
	for i, body := range bodies {
		if slices.Index(bodies, body) == i {
			s.Titles = append(s.Titles, describe.Title(label(body), c.Reading.Identity))
		}
	}
	if b := c.Reading.Binding; b.Volumes > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Read and checked as volume %d of %d.", b.Position, b.Volumes))
	}
	for _, note := range c.Proof.Notes {
		if note.Kind == budget.Repeated {
			s.Notes = append(s.Notes, note.Message)
		}
	}
	if why := volume.Missing(c); why != "" {
		s.Notes = append(s.Notes, "A volume seems to be missing: "+why+".")
	}
	for _, unread := range describe.Unread(c.Reading, shownRanges) {
		s.Notes = append(s.Notes, "Not read: "+unread)
	}
	return s
}

func label(body store.Body) string {
	if body.AGS == "" {
		return body.Name
	}
	return body.Name + " (" + body.AGS + ")"
}
