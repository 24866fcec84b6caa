package store

import (
	"context"
	"fmt"
)

// Build is the versions of the core stages that one executable has.
type Build struct {
	// Number is the order in which builds were first started here.
	Number   int64             `json:"-"`
	ID       string            `json:"id"`
	Versions map[string]string `json:"versions"`
	// Program is the version of the executable that brought it.
	Program string `json:"program"`
}

func buildFields(b *Build) []any { return []any{&b.Number, &b.ID, asJSON(&b.Versions), &b.Program} }

// AddBuild records a build, unless it is known.
func (t Tx) AddBuild(ctx context.Context, b Build) error {
	return t.exec(ctx, "addBuild", b.ID, asJSON(&b.Versions), b.Program)
}

// Builds lists all builds, oldest first.
func (t Tx) Builds(ctx context.Context) ([]Build, error) { return all(ctx, t, "builds", buildFields) }

// AddExecutable records the blob that runs a build on a platform.
func (t Tx) AddExecutable(ctx context.Context, build, platform, digest string) error {
	return t.exec(ctx, "addExecutable", build, platform, digest)
}

// Executable gives the digest of that blob, or nothing.
func (t Tx) Executable(ctx context.Context, build, platform string) (string, error) {
	return one[string](ctx, t, "executable", build, platform)
}

// Core is all that decides how a family's documents are read.
type Core struct {
	ID string `json:"id"`
	// Profile is TOML, or empty.
	Profile string `json:"profile"`
	Build   Build  `json:"build"`
}

// AddCore records a core with its build, unless it is known.
func (t Tx) AddCore(ctx context.Context, c Core) error {
	if err := t.AddBuild(ctx, c.Build); err != nil {
		return err
	}
	return t.exec(ctx, "addCore", c.ID, c.Build.ID, c.Profile)
}

// Core finds a core, or returns [ErrNotFound].
func (t Tx) Core(ctx context.Context, id string) (Core, error) {
	return only(ctx, t, "core", func(c *Core) []any { return append([]any{&c.ID, &c.Profile}, buildFields(&c.Build)...) }, id)
}

// CoresBefore lists the cores of the builds that were first started before this one. For an unknown build, that is all.
func (t Tx) CoresBefore(ctx context.Context, build string) ([]string, error) {
	return column[string](ctx, t, "coresBefore", build)
}

// Family is the documents of one layout.
type Family struct {
	ID   string `json:"id"`
	Core string `json:"core"`
	// Candidate is the core that is on its way through shadow and canary.
	Candidate string `json:"candidate,omitempty"`
	// Locked says why its imports are held, if they are.
	Locked string `json:"locked,omitempty"`
	// ByPerson marks a lock that no canary lifts.
	ByPerson bool `json:"locked_by_person,omitempty"`
}

func familyFields(f *Family) []any {
	return []any{&f.ID, &f.Core, &f.Candidate, &f.Locked, &f.ByPerson}
}

// AddFamily founds a family with its first core. It does nothing if the family is known.
func (t Tx) AddFamily(ctx context.Context, id string, core Core, now Time) error {
	if err := t.AddCore(ctx, core); err != nil {
		return err
	}
	if count, err := t.affected(ctx, "addFamily", id, core.ID); err != nil || count == 0 {
		return err
	}
	return t.SetTerm(ctx, Term{Family: id, Core: core.ID, State: Serving, At: now})
}

// Family finds a family, or returns [ErrNotFound].
func (t Tx) Family(ctx context.Context, id string) (Family, error) {
	return only(ctx, t, "family", familyFields, id)
}

// Families lists all families.
func (t Tx) Families(ctx context.Context) ([]Family, error) {
	return all(ctx, t, "families", familyFields)
}

// SetFamily writes a family back.
func (t Tx) SetFamily(ctx context.Context, f Family) error {
	return t.exec(ctx, "setFamily", f.ID, f.Core, f.Candidate, f.Locked, f.ByPerson)
}

// FamilyOfFingerprint gives the family that a layout is known by. A new layout becomes known by proposed.
func (t Tx) FamilyOfFingerprint(ctx context.Context, fingerprint, proposed string) (string, error) {
	return one[string](ctx, t, "addFingerprint", fingerprint, proposed)
}

// JoinFamily sets a document's family.
func (t Tx) JoinFamily(ctx context.Context, document, family string) error {
	return t.exec(ctx, "joinFamily", document, family)
}

// FamilyDocument is a document of a family.
type FamilyDocument struct {
	Document string `json:"document"`
	Name     string `json:"name"`
	// Run is the current one, or 0.
	Run   int64       `json:"run"`
	State MemberState `json:"state"`
	// PartlyRead is said of the current run.
	PartlyRead bool `json:"partly_read"`
}

// FamilyDocuments lists a family's documents by their sha256.
func (t Tx) FamilyDocuments(ctx context.Context, family string) ([]FamilyDocument, error) {
	return all(ctx, t, "familyDocuments", func(k *FamilyDocument) []any { return []any{&k.Document, &k.Name, &k.Run, &k.State, &k.PartlyRead} }, family)
}

// TermState is how far a core has come in a family.
type TermState string

// The states.
const (
	OnTrial    TermState = "on_trial"
	Rejected   TermState = "rejected"
	Serving    TermState = "serving"
	Replaced   TermState = "replaced"
	RolledBack TermState = "rolled_back"
)

// Term is a core's standing in a family.
type Term struct {
	Family string `json:"-"`
	Core   string `json:"core"`
	// Previous is the core that it replaced, or is to.
	Previous string    `json:"previous,omitempty"`
	State    TermState `json:"state"`
	// Accepted says that the gate has approved of all values that it changes.
	Accepted bool `json:"accepted"`
	At       Time `json:"at"`
}

// SetTerm adds or replaces a term.
func (t Tx) SetTerm(ctx context.Context, x Term) error {
	return t.exec(ctx, "setTerm", x.Family, x.Core, x.Previous, string(x.State), x.Accepted, int64(x.At))
}

// Terms lists the cores that a family has had or tried.
func (t Tx) Terms(ctx context.Context, family string) ([]Term, error) {
	return all(ctx, t, "terms", func(x *Term) []any { return []any{&x.Family, &x.Core, &x.Previous, &x.State, &x.Accepted, &x.At} }, family)
}

// Term finds one of them, or returns [ErrNotFound].
func (t Tx) Term(ctx context.Context, family, core string) (Term, error) {
	terms, err := t.Terms(ctx, family)
	for _, term := range terms {
		if term.Core == core {
			return term, err
		}
	}
	if err == nil {
		err = fmt.Errorf("the core %s of the family %s is %w", core, family, ErrNotFound)
	}
	return Term{}, err
}

// PointAtRun makes a run of a document its current one. With 0 it has none.
func (t Tx) PointAtRun(ctx context.Context, document string, run int64) error {
	t = t.keepingValues()
	if err := t.expandPatched(ctx, document, run); err != nil {
		return err
	}
	if err := t.exec(ctx, "pointAtRun", document, run); err != nil {
		return err
	}
	if err := t.expandText(ctx, document); err != nil {
		return err
	}
	return t.rankBodies(ctx, "bodiesOfAnyRun", document)
}
