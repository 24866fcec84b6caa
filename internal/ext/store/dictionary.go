package store

import (
	"cmp"
	"context"
	"strconv"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/register"
)

// Dictionary lists what people and models have said of a body's units.
func (t Tx) Dictionary(ctx context.Context, body Body) ([]mapping.Entry, error) {
	return all(ctx, t, "dictionary", func(e *mapping.Entry) []any { return []any{&e.Code, &e.Name, &e.Bereich, &e.Gruppe, &e.Method} }, body.Key)
}

// DictionaryOwners lists the bodies that have entries, by name.
func (t Tx) DictionaryOwners(ctx context.Context) ([]Body, error) {
	return all(ctx, t, "dictionaryOwners", (*Body).fields)
}

// PutEntries adds entries or replaces those for the same units. A person's entry is never replaced by a model's.
// On Postgres it locks the body, so two changes to one dictionary are checked one after the other.
func (t Tx) PutEntries(ctx context.Context, b Body, entries []mapping.Entry) error {
	id, err := one[int64](ctx, t, "addBody", b.Key, b.Name, b.AGS, b.ARS)
	for i := 0; err == nil && i < len(entries); i++ {
		e := entries[i]
		err = t.exec(ctx, "putEntry", id, e.Key(), e.Code, e.Name, e.Bereich, e.Gruppe, string(e.Method))
	}
	return err
}

// DropEntry removes the entry for a unit.
func (t Tx) DropEntry(ctx context.Context, body Body, e mapping.Entry) error {
	return t.exec(ctx, "dropEntry", body.Key, e.Key())
}

// Part is a body's part of a current run.
type Part struct {
	edition.Source
	Run    int64
	Number int
	Scope  budget.Scope
	// Enterprise is empty for the body's own budget.
	Enterprise string
	// Arrival is higher for a file that came later.
	Arrival int64
}

// Parts lists a body's current parts by budget year and document.
func (t Tx) Parts(ctx context.Context, body Body) ([]Part, error) {
	return all(ctx, t, "currentParts", func(p *Part) []any {
		return []any{
			&p.Run, &p.Number, &p.Document, &p.Years.First, &p.Years.Last, &p.Edition.Kind, &p.Edition.Number, &p.Edition.State,
			&p.Scope, &p.Enterprise, &p.Binding, &p.Arrival,
		}
	}, body.Key)
}

// Land gives the two letters of the body's Land, or "" if it has no official key.
func (b Body) Land() string { return register.LandOfKey(cmp.Or(b.ARS, b.AGS)) }

// Units is a run's units with their places in the Produktrahmen.
type Units struct {
	List     []mapping.Unit
	Mappings []mapping.Mapping
}

// In reports whether the i-th unit belongs to a part.
func (u Units) In(i, part int) bool { return u.List[i].Owner == strconv.Itoa(part) }

// Units maps a run's units as those of a body, by its dictionary.
func (t Tx) Units(ctx context.Context, run int64, body Body, entries []mapping.Entry) (Units, error) {
	list, err := t.unitsOf(ctx, run)
	return MapUnits(list, body, entries), err
}

func (t Tx) unitsOf(ctx context.Context, run int64) (_ []mapping.Unit, err error) {
	var units []unit
	if v := t.kept[run]; v != nil {
		units = v.units
	} else {
		units, err = unitTable.read(ctx, t, run)
	}
	list := make([]mapping.Unit, len(units))
	for i, u := range units {
		list[i] = mapping.Unit{
			Owner: strconv.Itoa(u.part), Code: u.code, Name: u.name, Parent: u.above, Level: u.level, Land: u.land, Kameral: u.kameral, Partial: u.partial, Spending: u.spending,
		}
	}
	return list, err
}

// MapUnits maps units as those of a body. Its official key outranks the Land that their document names.
func MapUnits(list []mapping.Unit, body Body, entries []mapping.Entry) Units {
	for i := range list {
		list[i].Land = cmp.Or(body.Land(), list[i].Land)
	}
	return Units{list, mapping.Map(list, entries)}
}
