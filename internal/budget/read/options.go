package read

import (
	"fmt"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/meaning"
	"beleg/internal/budget/profile"
)

// Version changes whenever the same pages may give another Reading. That includes a change of the proof, which chooses the reading.
const Version = 16

// Options are what a person says of a document. The zero value infers everything.
type Options struct {
	// Profile overrides the inference wherever it has an entry.
	Profile profile.Profile
	// Edition overrides the kind or state that was read, in the form of budget.Edition.Override.
	Edition string
	// AllRivals tries every proposal on every form, also where the first left nothing to gain. It changes no value.
	AllRivals bool

	// cache is shared by the passes over one document.
	cache *meaning.Cache
}

// Validate reports the first name in the options that is unknown.
func (o Options) Validate() error {
	if o.Edition != "" {
		if _, err := (budget.Edition{}).Override(o.Edition); err != nil {
			return err
		}
	}
	for _, c := range o.Profile.Columns {
		if c.Phase != profile.Ignore && c.Phase != "" && !slices.Contains(budget.Phases(), budget.Phase(c.Phase)) {
			return fmt.Errorf("column %q has the unknown phase %q: give %s or one of %v", c.Title, c.Phase, profile.Ignore, budget.Phases())
		}
	}
	for _, label := range slices.Sorted(maps.Keys(o.Profile.Labels)) {
		if _, ok := lexicon.Define(budget.Concept(o.Profile.Labels[label])); !ok && o.Profile.Labels[label] != "" {
			return fmt.Errorf("label %q has the unknown concept %q", label, o.Profile.Labels[label])
		}
	}
	for _, statement := range slices.Sorted(maps.Keys(o.Profile.Signs)) {
		if !slices.Contains(budget.PlanStatements(), budget.Statement(statement)) {
			return fmt.Errorf("signs has the unknown statement %q: give one of %v", statement, budget.PlanStatements())
		}
	}
	for _, p := range o.Profile.Parts {
		if !slices.Contains(budget.Scopes(), budget.Scope(p.Scope)) {
			return fmt.Errorf("the part from page %d has the unknown scope %q: give one of %v", p.FirstPage, p.Scope, budget.Scopes())
		}
	}
	return validateForms(o.Profile.Forms)
}
