package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"beleg/internal/blob"
	"beleg/internal/budget"
	"beleg/internal/report"
	"beleg/internal/store"
	"beleg/internal/summary"
)

// importVersion changes whenever the same reading and proof may give other rows.
const importVersion = "import 1"

// importStage makes a document's values current, all or none. Its facts are a [Summary].
var importStage = &stage{
	name: "import", pool: poolDB, priority: priorityLate,
	version: func() string { return importVersion },
	plan: func(p *plan) []task {
		o := p.wish.Overrides
		return []task{p.task(slices.Concat(p.outputs(readStage), p.outputs(checkStage)), map[string]string{
			"municipality": o.Municipality, "edition": o.Edition, "profile": o.Profile, "listed": p.wish.Listed,
			"core": coreName(o.Profile), "register": strconv.FormatInt(p.register, 10),
		})}
	},
	perform: performImport,
}

// Summary is what a person is told of an import.
type Summary struct {
	// Titles names each body with the edition.
	Titles   []string
	Counts   summary.Totals
	Findings int
	Notes    []string
}

// coreName names the code that values come from, and the profile if a person gave one.
func coreName(profile string) string {
	name := fmt.Sprintf("pages%d-read%d-check%d", pagesKind.Version, readingKind.Version, proofKind.Version)
	if profile != "" {
		name += fmt.Sprintf("-profile%.12s", blob.Sum([]byte(profile)))
	}
	return name
}

func performImport(ctx context.Context, d *Driver, t task) (outcome, error) {
	artifacts, err := d.data.load(ctx, t.Inputs)
	if err != nil {
		return outcome{}, err
	}
	in := store.Import{SHA256: t.Subject, Time: d.data.now(), Overrides: store.Overrides{
		Municipality: t.Settings["municipality"], Edition: t.Settings["edition"], Profile: t.Settings["profile"],
	}}
	if in.Checked, err = decode(artifacts[0], artifacts[1]); err != nil {
		return outcome{}, err
	}
	r := in.Checked.Reading
	o := owners{identity: &r.Identity, document: in.SHA256}
	err = d.persist(ctx, d.data.db.View, func(tx store.Tx) (err error) {
		o.index, err = d.data.register(ctx, tx)
		return err
	})
	if err != nil {
		return outcome{}, err
	}
	if err = RequirePlan(r); err == nil {
		in.Bodies, err = o.resolve(r.Parts, cmp.Or(in.Overrides.Municipality, t.Settings["listed"]))
	}
	if err != nil {
		return outcome{}, placedError{err, r.Identity.Body, r.Identity.Years.First}
	}
	profile, err := parseProfile(in.Overrides.Profile)
	if err != nil {
		return outcome{}, err
	}
	in.Run = store.Run{Reading: string(t.Inputs[0].Digest), Proof: string(t.Inputs[1].Digest), Core: t.Settings["core"], Family: profile.Family}
	in.Run.Digest = string(blob.Sum(fmt.Appendf(nil, "%s %s %s %s %q", t.Version, in.Run.Reading, in.Run.Proof, in.Run.Core, in.Bodies)))
	facts, err := json.Marshal(summarize(in.Checked, in.Bodies, o.notes))
	return outcome{facts: string(facts), pages: r.Pages, effect: func(tx store.Tx) error {
		_, _, err := tx.Import(ctx, in)
		return err
	}}, err
}

func summarize(c budget.Checked, bodies []store.Body, notes []string) Summary {
	const shownRanges = 8
	s := Summary{Counts: summary.Count(c), Findings: len(c.Proof.Findings), Notes: notes}
	for i, body := range bodies {
		if slices.Index(bodies, body) == i {
			s.Titles = append(s.Titles, report.Title(label(body), c.Reading.Identity))
		}
	}
	for _, unread := range report.Unread(c.Reading, shownRanges) {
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
