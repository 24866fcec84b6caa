// Package dictionary keeps what people and models have said of a municipality's units and their place in the Produktrahmen.
package dictionary

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/mapping"
	"beleg/internal/ext/store"
	"beleg/internal/flow/registry"
	"beleg/internal/job/storage"
	"beleg/internal/paper/amount"
)

// Data is the dictionaries of all municipalities.
type Data struct {
	db       store.DB[Tx]
	registry *registry.Data
}

// New works on a storage.
func New(s *storage.Storage, registry *registry.Data) *Data {
	return &Data{store.Narrow[Tx](s.Store()), registry}
}

// MappedUnit is a unit of a municipality's own budget with its place in the Produktrahmen.
type MappedUnit struct {
	mapping.Entry
	// Year is that of the latest document that has the unit, and Spending its own there. Year is 0 for an entry that meets no unit.
	Year     int          `json:"year"`
	Spending amount.Cents `json:"spending"`
	// Parent is the name of the unit above.
	Parent string `json:"parent"`

	leaf bool
}

// Units lists a municipality's units, each once however many documents print it, and then the entries that meet none.
func (d *Data) Units(ctx context.Context, municipality string) ([]MappedUnit, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]MappedUnit, error) {
		body, err := d.dictionaryOwner(ctx, tx, municipality)
		if err != nil {
			return nil, err
		}
		return unitsOf(ctx, tx, body)
	})
}

func unitsOf(ctx context.Context, tx Tx, body store.Body) ([]MappedUnit, error) {
	list, seen := []MappedUnit{}, map[string]bool{}
	add := func(u MappedUnit) {
		if !seen[u.Key()] {
			list, seen[u.Key()] = append(list, u), true
		}
	}
	entries, err := eachOutline(ctx, tx, body, func(p store.Part, units store.Units) error {
		tree := mapping.NewTree(units.List)
		for i, u := range units.List {
			if p.Scope != budget.Core || !units.In(i, p.Number) {
				continue
			}
			m := units.Mappings[i]
			listed := MappedUnit{
				Entry: mapping.Entry{Code: u.Code, Name: u.Name, Class: m.Class, Method: m.Method},
				Year:  p.Years.First, Spending: u.Spending, leaf: len(tree.Children[i]) == 0,
			}
			if u.Parent != budget.None {
				listed.Parent = units.List[u.Parent].Name
			}
			add(listed)
		}
		return nil
	})
	for _, e := range entries {
		add(MappedUnit{Entry: e})
	}
	return list, err
}

// eachOutline maps the units of each current part of a body, the latest first, and returns the dictionary that it used.
func eachOutline(ctx context.Context, tx Tx, body store.Body, visit func(store.Part, store.Units) error) ([]mapping.Entry, error) {
	entries, err := tx.Dictionary(ctx, body)
	if err != nil {
		return nil, err
	}
	parts, err := tx.Parts(ctx, body)
	slices.Reverse(parts)
	for i := 0; err == nil && i < len(parts); i++ {
		var units store.Units
		if units, err = tx.Units(ctx, parts[i].Run, body, entries); err == nil {
			err = visit(parts[i], units)
		}
	}
	return entries, err
}

// dictionaryOwner finds a body that has values or entries, or else one of the register, whose budgets are yet to come.
func (d *Data) dictionaryOwner(ctx context.Context, tx Tx, text string) (store.Body, error) {
	bodies, err := tx.Bodies(ctx)
	if err != nil {
		return store.Body{}, err
	}
	owners, err := tx.DictionaryOwners(ctx)
	if err != nil {
		return store.Body{}, err
	}
	chosen, err := d.registry.Choose(ctx, append(bodies, slices.DeleteFunc(owners, func(b store.Body) bool { return slices.Contains(bodies, b) })...), text)
	if err == nil {
		return chosen[0], nil
	}
	if meant, _ := d.registry.Registered(ctx, text); len(meant) == 1 && text != "" { // Without one, the first error says more.
		return registry.StoredBody(meant[0]), nil
	}
	return store.Body{}, err
}

// Entries lists the entries of one municipality, or of all if none is named, in the form that Define takes.
func (d *Data) Entries(ctx context.Context, municipality string) ([]mapping.ListedEntry, error) {
	return store.Get(ctx, d.db, func(tx Tx) (list []mapping.ListedEntry, err error) {
		owners, err := tx.DictionaryOwners(ctx)
		if err == nil && municipality != "" {
			owners = make([]store.Body, 1)
			owners[0], err = d.dictionaryOwner(ctx, tx, municipality)
		}
		for i := 0; err == nil && i < len(owners); i++ {
			var entries []mapping.Entry
			entries, err = tx.Dictionary(ctx, owners[i])
			for _, e := range entries {
				if e.Bereich != "" {
					list = append(list, mapping.ListedEntry{Municipality: cmp.Or(owners[i].AGS, owners[i].ARS, owners[i].Name), Entry: e})
				}
			}
		}
		return list, err
	})
}

// Defined counts what became of the entries given to [Data.Define].
type Defined struct {
	Stored, Unchanged int
	// Unmet lists the stored ones that no current unit has the code or name of.
	Unmet []mapping.ListedEntry
}

// Define stores entries, all or none. It refuses those under which a stored budget would not add up.
//
// A row that only repeats what was found without a person is left out, so that a listing of units can be edited and given back.
func (d *Data) Define(ctx context.Context, entries []mapping.ListedEntry) (result Defined, err error) {
	var names []string
	byName := map[string][]mapping.ListedEntry{}
	for _, e := range entries {
		if byName[e.Municipality] = append(byName[e.Municipality], e); len(byName[e.Municipality]) == 1 {
			names = append(names, e.Municipality)
		}
	}
	bodies, err := store.Get(ctx, d.db, func(tx Tx) (bodies []store.Body, err error) {
		bodies = make([]store.Body, len(names))
		for i := 0; err == nil && i < len(names); i++ {
			bodies[i], err = d.dictionaryOwner(ctx, tx, names[i])
		}
		return bodies, err
	})
	if err != nil {
		return result, err
	}
	err = d.db.Update(ctx, func(tx Tx) (err error) {
		result = Defined{}
		for i := 0; err == nil && i < len(names); i++ {
			err = define(ctx, tx, bodies[i], byName[names[i]], &result)
		}
		return err
	})
	return result, err
}

func define(ctx context.Context, tx Tx, body store.Body, listed []mapping.ListedEntry, result *Defined) error {
	units, err := unitsOf(ctx, tx, body)
	if err != nil {
		return err
	}
	var entries []mapping.Entry
	for _, e := range listed {
		e.Entry = completed(e.Entry, units)
		same := slices.IndexFunc(units, func(u MappedUnit) bool { return u.Key() == e.Key() })
		if same >= 0 && units[same].Class == e.Class && (e.Method != mapping.ByPerson || units[same].Method == mapping.ByPerson) {
			result.Unchanged++
			continue
		}
		if e.Method != mapping.ByModel || same >= 0 && units[same].Method == mapping.ByModel {
			e.Method = mapping.ByPerson
		}
		if !slices.ContainsFunc(units, func(u MappedUnit) bool { return u.Year != 0 && e.Means(u.Entry) }) {
			result.Unmet = append(result.Unmet, e)
		}
		entries = append(entries, e.Entry)
	}
	if err := tx.PutEntries(ctx, body, entries); err != nil {
		return err
	}
	result.Stored += len(entries)
	_, err = eachOutline(ctx, tx, body, func(p store.Part, units store.Units) error {
		if _, err := mapping.Balance(units.List, units.Mappings); err != nil {
			return fmt.Errorf("nothing was changed, since the budget of %s for %s would not add up: %w; set the unit above to mixed first", body.Name, p.Years, err)
		}
		return nil
	})
	return err
}

// completed gives an entry the code and name of the one unit that it means. So it outlives a new numbering,
// and gets back the zeros that a spreadsheet has dropped from its code.
func completed(e mapping.Entry, units []MappedUnit) mapping.Entry {
	if slices.ContainsFunc(units, func(u MappedUnit) bool { return u.Key() == e.Key() }) {
		return e
	}
	meant := slices.DeleteFunc(slices.Clone(units), func(u MappedUnit) bool { return !e.Means(u.Entry) })
	if len(meant) == 1 {
		e.Code, e.Name = meant[0].Code, meant[0].Name
	}
	return e
}

// Undefine removes the entries with a code, a name or both.
func (d *Data) Undefine(ctx context.Context, municipality string, unit mapping.Entry) error {
	body, err := store.Get(ctx, d.db, func(tx Tx) (store.Body, error) { return d.dictionaryOwner(ctx, tx, municipality) })
	if err != nil {
		return err
	}
	return d.db.Update(ctx, func(tx Tx) error {
		entries, err := tx.Dictionary(ctx, body)
		entries = slices.DeleteFunc(entries, func(e mapping.Entry) bool { return !unit.Means(e) })
		if err == nil && len(entries) == 0 {
			return fmt.Errorf("the dictionary of %s has no such entry; 'beleg dictionary export' lists them", body.Name)
		}
		for _, e := range entries {
			err = errors.Join(err, tx.DropEntry(ctx, body, e))
		}
		if err != nil {
			return err
		}
		return define(ctx, tx, body, nil, &Defined{})
	})
}
