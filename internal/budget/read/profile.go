package read

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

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
// The entry without an id goes before what was learned, and a form's own entry before both.
func (c *chooser) obeyProfile() {
	learned, a := describe(c.best.Reading.Forms), c.best.answers
	all := entryOf(c.options.Profile.Forms, "")
	if all.Geometry != "" || all.RowRule != "" {
		a.rules = withRule(a.rules, "", table.Rule{})
		for id, rule := range a.rules {
			a.rules[id] = overlaid(rule, all)
		}
	}
	a.roles = a.roles.With(c.rolesFor(all))
	for _, given := range c.options.Profile.Forms {
		if given.ID == "" {
			continue
		}
		own := entryOf(learned, given.ID)
		news := profile.Form{
			ID:        given.ID,
			Geometry:  unless(given.Geometry, cmp.Or(all.Geometry, own.Geometry)),
			RowRule:   unless(given.RowRule, cmp.Or(all.RowRule, own.RowRule)),
			UnitField: unless(given.UnitField, cmp.Or(all.UnitField, own.UnitField)),
		}
		if news.Geometry != "" || news.RowRule != "" {
			a.rules = withRule(a.rules, given.ID, overlaid(a.rules[given.ID], news))
		}
		a.roles = a.roles.With(c.rolesFor(news))
	}
	if !maps.Equal(a.rules, c.best.rules) || !maps.Equal(a.roles, c.best.roles) {
		c.best = readWith(c.options, a, c.pages)
	}
}

func entryOf(forms []profile.Form, id string) profile.Form {
	if at := slices.IndexFunc(forms, func(f profile.Form) bool { return f.ID == id }); at >= 0 {
		return forms[at]
	}
	return profile.Form{}
}

func unless(given, known string) string {
	if strings.EqualFold(given, known) {
		return ""
	}
	return given
}

func overlaid(rule table.Rule, given profile.Form) table.Rule {
	return table.Rule{Geometry: cmp.Or(table.Geometry(given.Geometry), rule.Geometry), Rows: cmp.Or(table.RowRule(given.RowRule), rule.Rows)}
}

// parseRoles reads a unit_field in the form of [heading.Roles.String], which is how the runners-up are shown.
func parseRoles(text string) heading.Roles {
	roles := heading.Roles{}
	for part := range strings.SplitSeq(strings.ToLower(text), ",") {
		if name, denied := strings.CutPrefix(strings.TrimSpace(part), "not "); name != "" {
			roles[heading.ParseField(name)] = !denied
		}
	}
	return roles
}

// rolesFor gives the fields the roles that an entry names. Those that stand with a unit's field before a table
// are then no units, unless they lie above it.
func (c *chooser) rolesFor(given profile.Form) heading.Roles {
	named, others := parseRoles(given.UnitField), heading.Roles{}
	for _, t := range c.best.headed {
		at := slices.IndexFunc(t.Passed, func(e heading.Entry) bool { return named[e.Field] })
		if at < 0 || given.ID != "" && t.Form != given.ID {
			continue
		}
		for _, e := range t.Passed {
			if own := t.Passed[at].Level; own.Name == "" || e.Level.Name == "" || e.Level.Rank > own.Rank {
				others[e.Field] = false
			}
		}
	}
	return others.With(named)
}

// IdleForms describes the entries of a profile whose id or unit field a reading does not have.
func IdleForms(given profile.Profile, reading *budget.Reading) (causes []string) {
	for _, entry := range given.Forms {
		forms := slices.DeleteFunc(slices.Clone(reading.Forms), func(f budget.Form) bool { return entry.ID != "" && f.ID != entry.ID })
		named := parseRoles(entry.UnitField)
		wantsUnit := slices.Contains(slices.Collect(maps.Values(named)), true)
		switch {
		case entry.ID != "" && len(forms) == 0:
			causes = append(causes, fmt.Sprintf("no form has the id %q", entry.ID))
		case wantsUnit && !slices.ContainsFunc(forms, func(f budget.Form) bool { return f.UnitField != "" && named[heading.ParseField(f.UnitField)] }):
			causes = append(causes, fmt.Sprintf("%s has the unit_field %q, but its tables have their units from no such field", entry.Name(), entry.UnitField))
		}
	}
	return causes
}

func validateForms(forms []profile.Form) error {
	for _, f := range forms {
		if f.Geometry != "" && !slices.Contains(table.Geometries(), table.Geometry(f.Geometry)) {
			return fmt.Errorf("%s has the unknown geometry %q: give one of %v", f.Name(), f.Geometry, table.Geometries())
		}
		if f.RowRule != "" && !slices.Contains(table.RowRules(), table.RowRule(f.RowRule)) {
			return fmt.Errorf("%s has the unknown row_rule %q: give one of %v", f.Name(), f.RowRule, table.RowRules())
		}
	}
	return nil
}
