package read

import (
	"cmp"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/table"
)

// describe writes the plans' forms down for a profile. Forms with one header share an entry.
func describe(forms []budget.Form) []profile.Form {
	var entries []profile.Form
	for _, f := range forms {
		if f.ID == "" || f.Statement == budget.Other {
			continue
		}
		at := slices.IndexFunc(entries, func(e profile.Form) bool { return e.ID == f.ID })
		if at < 0 {
			at, entries = len(entries), append(entries, profile.Form{ID: f.ID, Geometry: f.Geometry, RowRule: f.RowRule})
		}
		entries[at].UnitField = cmp.Or(entries[at].UnitField, f.UnitField)
	}
	return entries
}

// obeyProfile reads again where the profile's forms differ from those learned. So a printed profile changes nothing.
func (c *chooser) obeyProfile() {
	learned, a, differs := describe(c.best.Reading.Forms), c.best.answers, false
	for _, given := range c.options.Profile.Forms {
		var own profile.Form
		if at := slices.IndexFunc(learned, func(f profile.Form) bool { return f.ID == given.ID }); at >= 0 {
			own = learned[at]
		}
		rule := table.Rule{Geometry: table.Geometry(cmp.Or(given.Geometry, own.Geometry)), Rows: table.RowRule(cmp.Or(given.RowRule, own.RowRule))}
		if rule != (table.Rule{Geometry: table.Geometry(own.Geometry), Rows: table.RowRule(own.RowRule)}) {
			if differs = true; given.ID == "" {
				a.rules = nil
			}
			a.rules = withRule(a.rules, given.ID, rule)
		}
		if given.UnitField != "" && given.UnitField != own.UnitField {
			a.roles, differs = a.roles.With(c.rolesFor(given)), true
		}
	}
	if differs {
		c.best = readWith(c.options, a, c.pages)
	}
}

// rolesFor makes a field the unit. The fields that stand with it before a table are then none, unless they lie above it.
func (c *chooser) rolesFor(given profile.Form) heading.Roles {
	wanted := heading.ParseField(given.UnitField)
	roles := heading.Roles{wanted: true}
	for _, t := range c.best.headed {
		at := slices.IndexFunc(t.Passed, func(e heading.Entry) bool { return e.Field == wanted })
		if at < 0 || given.ID != "" && t.Form != given.ID {
			continue
		}
		for _, e := range t.Passed {
			if own := t.Passed[at].Level; e.Field != wanted && (own.Name == "" || e.Level.Name == "" || e.Level.Rank > own.Rank) {
				roles[e.Field] = false
			}
		}
	}
	return roles
}

func validateForms(forms []profile.Form) error {
	for _, f := range forms {
		if f.Geometry != "" && !slices.Contains(table.Geometries(), table.Geometry(f.Geometry)) {
			return fmt.Errorf("form %q has the unknown geometry %q: give one of %v", f.ID, f.Geometry, table.Geometries())
		}
		if f.RowRule != "" && !slices.Contains(table.RowRules(), table.RowRule(f.RowRule)) {
			return fmt.Errorf("form %q has the unknown row_rule %q: give one of %v", f.ID, f.RowRule, table.RowRules())
		}
	}
	return nil
}
