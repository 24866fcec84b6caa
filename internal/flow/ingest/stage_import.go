package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/summary"
	"beleg/internal/budget/volume"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/registry"
	"beleg/internal/job/fault"
	"beleg/internal/job/task"
)

// requireBalance returns a STOP unless the mapping counts each unit of a draft exactly once.
func (d *Driver) requireBalance(ctx context.Context, f draft) error {
	units := mapping.UnitsOf(f.Checked)
	for i, body := range f.Bodies {
		if slices.Index(f.Bodies, body) < i {
			continue
		}
		var entries []mapping.Entry
		err := d.View(ctx, func(tx store.Tx) (err error) {
			entries, err = tx.Dictionary(ctx, body)
			return err
		})
		if err != nil {
			return err
		}
		if _, err := mapping.Balance(units, store.MapUnits(slices.Clone(units), body, entries).Mappings); err != nil {
			stop := fault.Stop("the mapping does not add up: %v; correct it with 'beleg dictionary set', then retry it by its number in 'beleg status'", err)
			return placedError{stop, body.Name, f.Checked.Reading.Identity.Years.First}
		}
	}
	return nil
}

// placedError adds to an error the cell of the status table that it leaves empty.
type placedError struct {
	error
	body string
	year int
}

func (e placedError) Unwrap() error { return e.error }

// importVersion changes whenever the same reading and proof may give other rows.
const importVersion = "import 1"

// ImportStage makes the values of a released member current, all or none.
var ImportStage = &Stage{
	Name: "import", Pool: task.PoolDB, Priority: task.PriorityLate,
	Version: func() string { return importVersion },
	ready:   func(p *Plan) bool { return p.member.State == store.Released || p.member.State == store.Imported },
	Plan: func(p *Plan) []task.Task {
		t := p.importTask()
		t.Settings["member"] = strconv.FormatInt(p.member.ID, 10)
		return []task.Task{t}
	},
	remembered: func(p *Plan, _ task.Task) bool { return p.member.State == store.Imported },
	Perform:    performImport,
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

func (d *Driver) draft(ctx context.Context, t task.Task) (f draft, err error) {
	f.Import = store.Import{
		SHA256: t.Subject, Time: d.data.now(),
		Overrides: store.Overrides{Municipality: t.Settings["municipality"], Edition: t.Settings["edition"], Profile: t.Settings["profile"]},
		Run:       store.Run{Reading: string(t.Inputs[0].Digest), Proof: string(t.Inputs[1].Digest), Core: t.Settings["core"]},
	}
	artifacts, err := d.data.loader.Load(ctx, t.Inputs)
	if err != nil {
		return f, err
	}
	if f.Checked, err = DecodeChecked(artifacts[0], artifacts[1]); err != nil {
		return f, err
	}
	if f.unreadable = examine.RequireProof(f.Checked); f.unreadable != nil {
		return f, nil //nolint:nilerr // The STOP is a part of the draft.
	}
	r := f.Checked.Reading
	o := registry.Owners{Identity: &r.Identity, Document: f.SHA256}
	err = d.View(ctx, func(tx store.Tx) (err error) {
		o.Index, err = d.data.registry.Register(ctx, tx)
		return err
	})
	if err != nil {
		return f, err
	}
	f.Bodies, f.unowned = o.Resolve(r.Parts, f.Overrides.Municipality, t.Settings["listed"])
	f.notes = o.Notes
	f.Run.Digest = string(blob.Sum(fmt.Appendf(nil, "%s %s %s %s %q", t.Version, f.Run.Reading, f.Run.Proof, f.Run.Core, f.Bodies)))
	return f, nil
}

func performImport(ctx context.Context, d *Driver, t task.Task) (Result, error) {
	f, err := d.draft(ctx, t)
	if err != nil {
		return Result{}, err
	}
	if f.unreadable != nil || f.unowned != nil { // The register has changed since the preview.
		return Result{}, f.stop()
	}
	if err := d.requireBalance(ctx, f); err != nil {
		return Result{}, err
	}
	return Result{pages: f.Checked.Reading.Pages, Effect: func(tx Tx) error {
		members, err := tx.MembersOf(ctx, t.Subject)
		m := store.LiveMember(members)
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

// Place gives a trouble the cell of the status table that its cause names, if any.
func Place(t *store.Trouble, cause error) {
	if placed, ok := errors.AsType[placedError](cause); ok {
		t.Body, t.Year = placed.body, placed.year
	}
}
