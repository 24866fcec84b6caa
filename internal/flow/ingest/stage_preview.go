package ingest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"beleg/internal/budget/guard"
	"beleg/internal/budget/read"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
	"beleg/internal/job/build"
	"beleg/internal/job/fault"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
)

// BaselineSize is how many of a family's latest readings say what is normal for it.
const BaselineSize = 500

// Admission decides on a member of a package that has been let through.
func Admission(m store.Member, family store.Family) (store.MemberState, string) {
	if why := m.Facts.Regression(); why != "" {
		return store.Held, why
	}
	if family.Locked != "" {
		return store.Held, fmt.Sprintf("its family %s is locked: %s", family.ID, family.Locked)
	}
	return store.Released, ""
}

const previewName = "preview"

// PreviewStage sets a reading against the current run and hands it to the guard. Its result is a [store.Member].
var PreviewStage = &Stage{
	Name: previewName, Pool: task.PoolDB, Priority: task.PriorityLate,
	Version: func() string { return importVersion },
	ready:   func(p *Plan) bool { return !p.isWrapper() },
	Plan:    func(p *Plan) []task.Task { return []task.Task{p.importTask()} },
	remembered: func(p *Plan, t task.Task) bool {
		return p.member.Key == string(t.Key()) && p.member.State != store.Stopped
	},
	Perform: performPreview,
}

// preview is a reading on its way to the guard.
type preview struct {
	*Driver
	task   task.Task
	draft  draft
	member store.Member
}

func performPreview(ctx context.Context, d *Driver, t task.Task) (Result, error) {
	v := preview{Driver: d, task: t}
	var err error
	if v.draft, err = d.draft(ctx, t); err != nil {
		return Result{}, err
	}
	c := v.draft.Checked
	v.member = store.Member{
		Document: t.Subject, Core: t.Settings["core"], Key: string(t.Key()), Reading: v.draft.Run.Reading, Proof: v.draft.Run.Proof,
		Facts: guard.Document{SHA256: t.Subject, Faults: examine.FaultsOf(c), Volumes: c.Reading.Binding.Volumes, Binding: c.Reading.Binding.ID},
	}
	if v.draft.unreadable != nil {
		v.member.Facts.Unimportable = v.draft.unreadable.Error()
	}
	figures := guard.FiguresOf(c)
	err = d.View(ctx, func(tx store.Tx) error { return SetAgainstStored(ctx, tx, &v.member.Facts, figures) })
	if err != nil {
		return Result{}, err
	}
	o := Result{pages: c.Reading.Pages, Effect: func(tx Tx) error { return v.enter(ctx, tx) }}
	if t.Trial != 0 {
		o.Effect = func(tx Tx) error { return endTrial(ctx, tx, t, v.member, store.Tried) }
	}
	return o, nil
}

// SetAgainstStored fills in what follows from the document's current run and its gold values.
func SetAgainstStored(ctx context.Context, tx Tx, facts *guard.Document, figures []guard.Figure) error {
	document, err := tx.Document(ctx, facts.SHA256)
	if err != nil {
		return err
	}
	current, err := tx.Figures(ctx, document.Current.ID)
	if err != nil {
		return err
	}
	facts.Preview = guard.Compare(current, figures)
	members, err := tx.MembersOf(ctx, facts.SHA256)
	if err != nil {
		return err
	}
	for _, m := range members {
		if m.Run != 0 && m.Run == document.Current.ID {
			// A further volume takes repeated tables from the others, and sets their totals against its units. Withdrawing one undoes that.
			facts.Known, facts.Accepted = m.Facts.Faults, facts.Volumes != m.Facts.Volumes
		}
	}
	gold, err := tx.GoldOf(ctx, facts.SHA256)
	if err != nil || gold.Run == 0 {
		return err
	}
	frozen, err := tx.Figures(ctx, gold.Run)
	p := guard.Compare(frozen, figures)
	facts.Gold = &guard.Gold{Confirmed: gold.ConfirmedBy != "", Broken: p.VerifiedLost + p.VerifiedAltered}
	return err
}

// enter makes the reading its document's live member, unless its family reads with another core.
func (v preview) enter(ctx context.Context, tx Tx) error {
	document, err := tx.Document(ctx, v.task.Subject)
	if err != nil {
		return err
	}
	family, err := v.join(ctx, tx, document)
	switch {
	case err != nil:
		return err
	case family.ID == "":
		return runner.FailAfter{Cause: v.draft.stop()}
	case family.Core != v.member.Core:
		return nil // The next plan goes by the family's core.
	case v.draft.unreadable == nil && v.draft.unowned != nil:
		return runner.FailAfter{Cause: v.draft.stop()} // That says nothing of the layout, and so nothing to the guard.
	}
	members, err := tx.MembersOf(ctx, document.SHA256)
	if err != nil {
		return err
	}
	m, last := v.member, store.LiveMember(members)
	// The same STOP again is no news, and alone in a package it would lock the family.
	if v.draft.unreadable != nil && last.State == store.Stopped && last.Core == m.Core && last.Reading == m.Reading {
		return runner.FailAfter{Cause: v.draft.stop()}
	}
	given, err := ParseProfile(v.draft.Overrides.Profile)
	if err != nil {
		return err
	}
	s := summarize(v.draft.Checked, v.draft.Bodies, v.draft.notes)
	s.IdleColumns = given.ColumnsMissingFrom(v.draft.Checked.Reading.Profile)
	s.IdleForms = read.IdleForms(given, v.draft.Checked.Reading)
	summary, err := json.Marshal(s)
	if err != nil {
		return err
	}
	// The guard does not look at owners. What it or a person has said of a reading outlasts a change to the register.
	if last.Core == m.Core && last.Reading == m.Reading && last.Proof == m.Proof && (last.State == store.Held || last.State == store.Released || last.State == store.Waiting) {
		last.Key, last.Summary = m.Key, string(summary)
		return tx.SetMember(ctx, last)
	}
	if err := tx.Retire(ctx, last); err != nil {
		return err
	}
	m.Family, m.Role, m.Live, m.Summary, m.At = family.ID, store.ForImport, true, string(summary), store.At(v.data.now())
	if err := v.place(ctx, tx, m, family, document, members); err != nil || v.draft.unreadable == nil {
		return err
	}
	return runner.FailAfter{Cause: v.draft.stop()}
}

// place gives a new member its state, and records it.
func (v preview) place(ctx context.Context, tx Tx, m store.Member, family store.Family, document store.Document, earlier []store.Member) error {
	spent, err := countWork(ctx, tx, &m.Facts)
	if err != nil {
		return err
	}
	canary, err := recall(ctx, tx, &m, earlier)
	if err != nil {
		return err
	}
	now, run := document.Current, v.draft.Run
	onlyOwners := now.Reading == run.Reading && now.Proof == run.Proof && now.Core == run.Core && m.Facts.Recomputed == 0
	if m.State = store.Released; (now.ID != 0 && now.Digest == run.Digest || onlyOwners) && len(m.Facts.Drifted) == 0 {
		return tx.AddMember(ctx, m) // No figure will change, so there is nothing to judge.
	}
	if m.State = store.Waiting; v.draft.unreadable != nil {
		m.State = store.Stopped
	}
	if canary.ID == 0 {
		return errors.Join(tx.SetCounted(ctx, m.Document, spent), tx.AddMember(ctx, m))
	}
	// It has been judged as a canary, and is now imported as one.
	canary.Facts.Preview, canary.Facts.Gold, canary.Facts.Accepted = m.Facts.Preview, m.Facts.Gold, m.Facts.Accepted
	if m.ID, m.Package, m.Facts = canary.ID, canary.Package, canary.Facts; m.State == store.Waiting {
		m.State, m.Why = Admission(m, family)
	}
	return tx.SetMember(ctx, m)
}

// recall looks for the same reading in its core's trials. It marks the member as accepted if the gate or an upgrade has
// approved of the core, or a person of the reading, and returns the canary that has passed, if there is one.
func recall(ctx context.Context, tx Tx, m *store.Member, earlier []store.Member) (canary store.Member, err error) {
	term, err := tx.Term(ctx, m.Family, m.Core)
	if err != nil {
		return canary, err
	}
	document, err := tx.Document(ctx, m.Document)
	if err != nil {
		return canary, err
	}
	m.Facts.Accepted = m.Facts.Accepted || term.Accepted && document.Current.Core == term.Previous
	for _, e := range earlier {
		if e.Role != store.ForTrial || e.State != store.Tried || e.Family != m.Family || e.Core != m.Core || e.Reading != m.Reading || e.Proof != m.Proof {
			continue
		}
		p, err := tx.Package(ctx, e.Package)
		if err != nil {
			return canary, err
		}
		if m.Facts.Accepted = m.Facts.Accepted || p.Released; p.Kind == store.Canary && p.Passed() {
			canary = e
		}
	}
	return canary, nil
}

// join settles a document's family. It has none if no layout was found, and then the zero Family is returned.
func (v preview) join(ctx context.Context, tx Tx, document store.Document) (store.Family, error) {
	given, err := ParseProfile(v.draft.Overrides.Profile)
	if err != nil {
		return store.Family{}, err
	}
	id := cmp.Or(given.Family, document.Family)
	// A known document brings its family to a new fingerprint, so that the id outlives changes to the reader.
	if inferred := v.draft.Checked.Reading.Profile; inferred.Fingerprint != "" {
		known, err := tx.FamilyOfFingerprint(ctx, inferred.Fingerprint, cmp.Or(id, inferred.Family))
		if err != nil {
			return store.Family{}, err
		}
		id = cmp.Or(id, known)
	}
	if id == "" {
		return store.Family{}, nil
	}
	if err := tx.AddFamily(ctx, id, build.Core(v.data.Build(v.Options.Version), ""), store.At(v.data.now())); err != nil {
		return store.Family{}, err
	}
	if err := tx.JoinFamily(ctx, document.SHA256, id); err != nil {
		return store.Family{}, err
	}
	return tx.Family(ctx, id)
}

// endTrial fills in the pending member that a task was for.
func endTrial(ctx context.Context, tx Tx, t task.Task, read store.Member, state store.MemberState) error {
	members, err := tx.MembersOf(ctx, t.Subject)
	i := slices.IndexFunc(members, func(m store.Member) bool { return m.ID == t.Trial && m.State == store.Pending })
	if err != nil || i < 0 {
		return err
	}
	m := members[i]
	m.State, m.Why, m.Reading, m.Proof, m.Facts = state, read.Why, read.Reading, read.Proof, read.Facts
	if m.Role == store.ForTrial {
		if _, err := recall(ctx, tx, &m, members); err != nil {
			return err
		}
		spent, err := countWork(ctx, tx, &m.Facts)
		if err == nil {
			err = tx.SetCounted(ctx, m.Document, spent)
		}
		if err != nil {
			return err
		}
	}
	return tx.SetMember(ctx, m)
}

// failTrial records that a core yields nothing for a document. That is no trouble of the document's.
func failTrial(ctx context.Context, tx Tx, t task.Task, reason, message string) error {
	m := store.Member{Why: message, Facts: guard.Document{SHA256: t.Subject, Unimportable: message}}
	if reason == fault.PasswordNeeded || reason == fault.WrongPassword {
		return endTrial(ctx, tx, t, m, store.Skipped)
	}
	if err := SetAgainstStored(ctx, tx, &m.Facts, nil); err != nil {
		return err
	}
	return endTrial(ctx, tx, t, m, store.Tried)
}

// importTask has all that a document's rows depend on.
func (p *Plan) importTask() task.Task {
	o := p.Overrides
	settings := map[string]string{
		"municipality": o.Municipality, "edition": o.Edition, "profile": o.Profile, "listed": p.Settings.Listed,
		"core": p.Core.ID, "register": p.register,
	}
	if p.trial != 0 {
		settings["trial"] = strconv.FormatInt(p.trial, 10)
	}
	return p.Task(p.Checked(), settings)
}
