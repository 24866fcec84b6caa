package store

import (
	"context"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/guard"
)

// Role says what a document was read for.
type Role string

// The roles.
const (
	ForImport     Role = "import"
	ForTrial      Role = "trial"      // under a candidate core
	ForComparison Role = "comparison" // under the previous core, for W5
)

// MemberState is what has become of a reading.
type MemberState string

// The states of a reading for an import.
const (
	Waiting    MemberState = "waiting" // for its package's verdict
	Held       MemberState = "held"
	Released   MemberState = "released" // its import is queued
	Imported   MemberState = "imported"
	Stopped    MemberState = "stopped"    // it has nothing to import
	Superseded MemberState = "superseded" // another took its place before it was imported
)

// The states of the others.
const (
	Pending MemberState = "pending"
	Tried   MemberState = "tried"
	Skipped MemberState = "skipped"
)

// Member is one reading of a document, as a member of a package or on its way to be one.
type Member struct {
	ID                     int64
	Document, Family, Core string
	Package                int64
	Role                   Role
	State                  MemberState
	// Why explains a state that needs a person.
	Why string
	// Live marks the one that the document's way to its import goes by.
	Live bool
	// Key is the preview's. Reading and Proof are the digests of what it looked at.
	Key, Reading, Proof string
	Facts               guard.Document
	// Summary is in a form that only its writer knows.
	Summary string
	// Run is the import that it led to, or 0.
	Run int64
	At  Time
}

func memberFields(m *Member) []any {
	return []any{
		&m.ID, &m.Document, &m.Family, &m.Core, &m.Package, &m.Role, &m.State, &m.Why, &m.Live,
		&m.Key, &m.Reading, &m.Proof, asJSON(&m.Facts), &m.Summary, &m.Run, &m.At,
	}
}

// AddMember records a reading.
func (t Tx) AddMember(ctx context.Context, m Member) error {
	_, err := one[int64](ctx, t, "addMember", m.Document, m.Family, m.Core, m.Package, string(m.Role), string(m.State), m.Why, m.Live,
		m.Key, m.Reading, m.Proof, asJSON(&m.Facts), m.Summary, m.Run, int64(m.At))
	return err
}

// SetMember writes a member back, all but what it belongs to. Its document must be locked.
func (t Tx) SetMember(ctx context.Context, m Member) error {
	return t.exec(ctx, "setMember", m.ID, string(m.Role), string(m.State), m.Why, m.Live, m.Key, m.Reading, m.Proof, asJSON(&m.Facts), m.Summary, m.Run)
}

// MembersOf lists a document's readings, oldest first.
func (t Tx) MembersOf(ctx context.Context, document string) ([]Member, error) {
	return all(ctx, t, "membersOf", memberFields, document)
}

// MembersIn lists a package's readings by document.
func (t Tx) MembersIn(ctx context.Context, id int64) ([]Member, error) {
	return all(ctx, t, "membersIn", memberFields, id)
}

// HeldMembers lists the readings whose import is held.
func (t Tx) HeldMembers(ctx context.Context) ([]Member, error) {
	return all(ctx, t, "heldMembers", memberFields)
}

// Uncounted lists the node, stage and outcome of a document's journal entries since [Tx.SetCounted],
// and gives the spending as of then.
func (t Tx) Uncounted(ctx context.Context, document string) ([]Entry, guard.Spend, error) {
	entries, err := all(ctx, t, "uncounted", func(e *Entry) []any { return []any{&e.Node, &e.Stage, &e.Outcome} }, document)
	if err != nil {
		return nil, guard.Spend{}, err
	}
	spent, err := only(ctx, t, "spent", func(s *guard.Spend) []any { return []any{asJSON(s)} }, document)
	return entries, spent, err
}

// SetCounted notes that a member accounts for a document's journal so far, and for all this spending.
func (t Tx) SetCounted(ctx context.Context, document string, spent guard.Spend) error {
	return t.exec(ctx, "setCounted", document, asJSON(&spent))
}

// Figures lists the values of any run, current or not.
func (t Tx) Figures(ctx context.Context, run int64) ([]guard.Figure, error) {
	if run == 0 {
		return nil, nil
	}
	scopes, err := column[string](ctx, t, "scopesOfRun", run)
	if err != nil {
		return nil, err
	}
	v, err := t.anyValues(ctx, run)
	if err != nil {
		return nil, err
	}
	figures := make([]guard.Figure, len(v.cells))
	for i, c := range v.cells {
		f, s, w := &figures[i], &v.series[c.series], &v.wordings[c.wording]
		if s.part < 0 || s.part >= len(scopes) {
			return nil, damagedRun(run)
		}
		if s.unit != budget.None {
			f.Unit = v.units[s.unit].code
		}
		f.Page, f.Box, f.Twin, f.Amount, f.Printed, f.Status = int(c.page), c.box, int(c.twin), c.cents, c.printed, statuses[c.status]
		f.Scope, f.Statement, f.Year, f.Phase, f.RowKey, f.Label = budget.Scope(scopes[s.part]), s.statement, s.year, s.phase, f.Unit+w.key, w.label
	}
	return figures, nil
}

// LiveMember picks the one of a document's members that is on its way or imported. It is zero if there is none.
func LiveMember(members []Member) Member {
	if i := slices.IndexFunc(members, func(m Member) bool { return m.Live }); i >= 0 {
		return members[i]
	}
	return Member{}
}

// Retire takes a locked document's live member off its way, if it has one.
func (t Tx) Retire(ctx context.Context, m Member) error {
	if m.ID == 0 {
		return nil
	}
	if m.Live = false; m.State != Imported {
		m.State = Superseded
	}
	return t.SetMember(ctx, m)
}
