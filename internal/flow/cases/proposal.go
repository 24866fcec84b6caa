package cases

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/register"
	"beleg/internal/budget/summary"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/registry"
	"beleg/internal/job/child"
	"beleg/internal/job/fault"
)

// provenPercent separates a profile that has understood a layout from one under which a few sums happen to hold.
const provenPercent = 80

// Proposal is a way out of a case. Any of its parts may be empty.
type Proposal struct {
	// Profile is TOML, and Municipality a name or key. Both become the document's overrides.
	Profile, Municipality string
	// Register has bodies to add, and Mapping entries for the dictionary of the document's body.
	Register []register.Body
	Mapping  []mapping.Entry
}

// ParseMapping reads a dictionary file as a person's entries for a proposal.
func ParseMapping(content []byte) (entries []mapping.Entry, err error) {
	listed, _, err := mapping.ParseDictionary(content)
	for _, e := range listed {
		e.Method = mapping.ByPerson
		entries = append(entries, e.Entry)
	}
	return entries, err
}

func (p Proposal) over(o store.Overrides) store.Overrides {
	o.Profile, o.Municipality = cmp.Or(p.Profile, o.Profile), cmp.Or(p.Municipality, o.Municipality)
	return o
}

func (p Proposal) String() string {
	var parts []string
	for _, b := range p.Register {
		parts = append(parts, "the new body "+b.String())
	}
	if p.Municipality != "" {
		parts = append(parts, "the municipality "+p.Municipality)
	}
	for _, e := range p.Mapping {
		parts = append(parts, fmt.Sprintf("the unit %q as %s", strings.TrimSpace(e.Code+" "+e.Name), e.Class.Code()))
	}
	if p.Profile != "" {
		parts = append(parts, fmt.Sprintf("the profile %q", p.Profile))
	}
	return cmp.Or(strings.Join(parts, " and "), "nothing new")
}

// assessment is code's word on a proposal.
type assessment struct {
	proposal Proposal
	// refusal says why it does not count. Otherwise body is the document's.
	refusal string
	body    store.Body
}

func (a assessment) passed() bool { return a.refusal == "" && a.body.Key != "" }

// assess tries a proposal and changes nothing. It counts if the document then passes its checks,
// and its family's gold set would stay as it is.
func (d *Driver) assess(ctx context.Context, document string, proposal Proposal) (assessment, error) {
	t := proposalTrial{Driver: d, proposal: proposal}
	err := t.run(ctx, document)
	_, stops := errors.AsType[*fault.StopError](err)
	if _, faulty := errors.AsType[*child.Fault](err); stops || faulty {
		return assessment{proposal: proposal, refusal: err.Error()}, nil
	}
	return assessment{proposal: proposal, body: t.body}, err
}

// proposalTrial returns a [*StopError] for each way in which a proposal falls short.
type proposalTrial struct {
	*Driver
	proposal Proposal
	// index is the register as it is, and extended as it would be.
	index, extended *register.Register
	body            store.Body
}

func (t *proposalTrial) run(ctx context.Context, document string) error {
	p, c, err := t.read(ctx, document, t.proposal.over)
	if err != nil {
		return err
	}
	if err := examine.RequireProof(c); err != nil {
		return err
	}
	if err := t.completes(ctx, document, c); err != nil {
		return err
	}
	if plans := summary.Count(c).Plans; t.proposal.Profile != "" && 100*plans.Verified < provenPercent*plans.Total() {
		return fault.Stop("only %d of %d plan values are verified, and a profile must prove %d %%", plans.Verified, plans.Total(), provenPercent)
	}
	if err := t.extendRegister(ctx); err != nil {
		return err
	}
	bodies, err := t.owners(p, c)
	if err != nil {
		return err
	}
	t.body = bodies[0]
	if err := t.balances(ctx, c, bodies); err != nil {
		return err
	}
	facts := guard.Document{SHA256: document, Faults: examine.FaultsOf(c)}
	family := p.Document.Family
	err = t.data.db.View(ctx, func(tx Tx) (err error) {
		if family == "" {
			family, err = tx.KnownFamily(ctx, c.Reading.Profile.Fingerprint)
		}
		return errors.Join(err, ingest.SetAgainstStored(ctx, tx, &facts, guard.FiguresOf(c)))
	})
	if why := facts.Regression(); err != nil || why != "" {
		return cmp.Or(err, fault.Stop("%s", why))
	}
	named, _ := ingest.ParseProfile(t.proposal.Profile) // It has been read with.
	return t.sparesGold(ctx, document, family, named.Family)
}

// completes asks for a whole reading where that is what the case is about. Another case may well end in a partly read document.
func (t *proposalTrial) completes(ctx context.Context, document string, c budget.Checked) error {
	troubles, err := store.Get(ctx, t.data.db, func(tx Tx) ([]store.Trouble, error) { return tx.TroublesOf(ctx, document) })
	if err != nil || !slices.ContainsFunc(troubles, ingest.IsPartlyRead) {
		return err
	}
	return examine.RequireWhole(c.Reading)
}

// read rehearses a document with other overrides.
func (t *proposalTrial) read(ctx context.Context, document string, change func(store.Overrides) store.Overrides) (*ingest.Plan, budget.Checked, error) {
	p, err := t.data.ingest.PlanOf(ctx, document)
	if err != nil {
		return nil, budget.Checked{}, err
	}
	p.Overrides = change(p.Overrides)
	if p, err = t.data.ingest.DryRun(ctx, *p, p.Core, t.children.Compute); err != nil {
		return nil, budget.Checked{}, err
	}
	c, err := t.data.ingest.CheckedBy(ctx, p)
	return p, c, err
}

func (t *proposalTrial) extendRegister(ctx context.Context) error {
	known, err := t.data.registry.Registered(ctx, "")
	for _, b := range t.proposal.Register {
		if slices.ContainsFunc(known, func(k register.Body) bool { return k.Key == b.Key || k.AGS != "" && k.AGS == b.AGS }) {
			return fault.Stop("the register has the key of %s already, and a proposal changes no entry", b)
		}
	}
	t.index, t.extended = register.New(known), register.New(register.WithBuiltin(slices.Concat(known, t.proposal.Register)))
	return err
}

func ownersOf(index *register.Register, p *ingest.Plan, c budget.Checked, municipality string) ([]store.Body, error) {
	o := registry.Owners{Index: index, Identity: &c.Reading.Identity, Document: p.Document.SHA256}
	return o.Resolve(c.Reading.Parts, municipality, p.Settings.Listed)
}

// owners lets a proposal choose among the meanings of the printed name, and not name another body. Sums could not tell.
func (t *proposalTrial) owners(p *ingest.Plan, c budget.Checked) ([]store.Body, error) {
	bodies, err := ownersOf(t.extended, p, c, p.Overrides.Municipality)
	if err != nil {
		return nil, err
	}
	for _, b := range t.proposal.Register {
		if !slices.Contains(bodies, registry.StoredBody(b)) {
			return nil, fault.Stop("the document would not belong to %s", b)
		}
	}
	var meanings []store.Body
	names := []string{c.Reading.Identity.Body}
	for _, part := range c.Reading.Parts {
		names = append(names, part.Body)
	}
	for _, name := range names {
		meant, err := t.extended.Resolve(register.Query{Text: name})
		candidates := []register.Body{meant}
		if ambiguous, ok := errors.AsType[*register.AmbiguousError](err); ok {
			candidates = ambiguous.Candidates
		}
		for _, b := range candidates {
			meanings = append(meanings, registry.StoredBody(b))
		}
	}
	o := registry.Owners{Index: t.extended, Identity: &c.Reading.Identity}
	if given, err := o.Given(t.proposal.Municipality); t.proposal.Municipality != "" && names[0] != "" && (err != nil || !slices.Contains(meanings, given)) {
		return nil, fault.Stop("the document says %q, which does not mean %s in the register", names[0], t.proposal.Municipality)
	}
	return bodies, nil
}

// mapped gives the classes of a document's units under its body's dictionary, as it is and as it would be.
func (t *proposalTrial) mapped(ctx context.Context, c budget.Checked, body store.Body) (before, after []mapping.Mapping, err error) {
	entries, err := store.Get(ctx, t.data.db, func(tx Tx) ([]mapping.Entry, error) { return tx.Dictionary(ctx, body) })
	before = store.MapUnits(mapping.UnitsOf(c), body, entries).Mappings
	for _, e := range t.proposal.Mapping {
		i := slices.IndexFunc(entries, func(o mapping.Entry) bool { return o.Key() == e.Key() })
		switch {
		case body != t.body:
		case i < 0:
			entries = append(entries, e)
		case entries[i].Method == mapping.ByPerson && e.Method != mapping.ByPerson:
			return nil, nil, fault.Stop("a person has mapped %s %s, and that entry wins", e.Code, e.Name)
		default:
			entries[i] = e
		}
	}
	return before, store.MapUnits(mapping.UnitsOf(c), body, entries).Mappings, err
}

func (t *proposalTrial) balances(ctx context.Context, c budget.Checked, bodies []store.Body) error {
	for _, body := range slices.Compact(slices.Clone(bodies)) {
		before, after, err := t.mapped(ctx, c, body)
		if err != nil {
			return err
		}
		if _, err := mapping.Balance(mapping.UnitsOf(c), after); err != nil {
			return fault.Stop("the mapping does not add up: %v", err)
		}
		if _, err := mapping.Balance(mapping.UnitsOf(c), before); err == nil && body == t.body && len(t.proposal.Mapping) > 0 {
			return fault.Stop("the mapping adds up as it is, so the case calls for no entry")
		}
	}
	return nil
}

// sparesGold applies the proposal to the families' gold documents. A profile that misreads those is wrong about the layout.
func (t *proposalTrial) sparesGold(ctx context.Context, own string, families ...string) error {
	set, err := store.Get(ctx, t.data.db, func(tx Tx) ([]store.Gold, error) { return tx.Gold(ctx) })
	for _, g := range set {
		if err == nil && g.Document != own && slices.Contains(families, g.Family) {
			if err = t.spares(ctx, g); err != nil {
				err = fmt.Errorf("the %s gold document %s: %w", map[bool]string{true: "unconfirmed", false: "confirmed"}[g.ConfirmedBy == ""], g.Name, err)
			}
		}
	}
	return err
}

func (t *proposalTrial) spares(ctx context.Context, g store.Gold) error {
	proposed, _ := ingest.ParseProfile(t.proposal.Profile) // It has been read with.
	layout, err := proposed.Layout()
	if err != nil {
		return err
	}
	p, c, err := t.read(ctx, g.Document, Proposal{Profile: layout}.over)
	if err != nil {
		return err
	}
	frozen, err := store.Get(ctx, t.data.db, func(tx Tx) ([]guard.Figure, error) { return tx.Figures(ctx, g.Run) })
	if preview := guard.Compare(frozen, guard.FiguresOf(c)); err != nil || layout != "" && preview.Changed+preview.Lost > 0 {
		return cmp.Or(err, fault.Stop("its values would change: %s", preview))
	}
	was, _ := ownersOf(t.index, p, c, p.Overrides.Municipality) // If it has none now, it must have none then.
	bodies, _ := ownersOf(t.extended, p, c, p.Overrides.Municipality)
	if !slices.Equal(was, bodies) {
		return fault.Stop("its municipality would change")
	}
	if !slices.Contains(bodies, t.body) {
		return nil
	}
	before, after, err := t.mapped(ctx, c, t.body)
	if err == nil && !slices.EqualFunc(before, after, func(a, b mapping.Mapping) bool { return a.Class == b.Class }) {
		return fault.Stop("its units would be mapped differently")
	}
	return err
}
