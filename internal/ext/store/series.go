package store

import (
	"context"
	"iter"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/mapping"
)

// runSeries holds, by their numbers, what the values of each wanted series of a run have in common. The others are nil.
type runSeries struct {
	run    int64
	shared []*Value
	units  Units
}

// wanted gives what a cell shares with its series, or nil.
func (r *runSeries) wanted(c *cell) *Value {
	if c.series < 0 || int(c.series) >= len(r.shared) {
		return nil
	}
	return r.shared[c.series]
}

// sheets gives each wanted series by its number, without rows.
func (r *runSeries) sheets() iter.Seq2[int32, compare.Sheet] {
	outline := &compare.Outline{Units: r.units.List, Mappings: r.units.Mappings}
	return func(yield func(int32, compare.Sheet) bool) {
		for number, v := range r.shared {
			if v != nil && !yield(int32(number), compare.Sheet{Source: v.Source, Outline: outline, Unit: v.unit, Statement: v.Statement, Year: v.Year, Phase: v.Phase}) {
				return
			}
		}
	}
}

type seriesRow struct {
	number int
	series
	standing edition.Standing
}

// seriesOf loads a run's series in their order. Given years, it may leave out those of others.
func (t Tx) seriesOf(ctx context.Context, run int64, years []int) (rows []seriesRow, err error) {
	fields := func(s *seriesRow) []any { return append([]any{&s.number}, s.fields()...) }
	switch {
	case t.kept != nil:
		v, err := t.readValues(ctx, run)
		if err != nil {
			return nil, err
		}
		rows = make([]seriesRow, len(v.series))
		for i, s := range v.series {
			rows[i] = seriesRow{number: i, series: s}
		}
	case len(years) == 0:
		rows, err = all(ctx, t, "seriesOfRun", fields, run)
	default:
		rows, err = all(ctx, t, "seriesOfYears", fields, run, slices.Min(years), slices.Max(years))
	}
	if err != nil {
		return nil, err
	}
	var ranked seriesRow
	return rows, t.each(ctx, "standingsOfRun", []any{run}, []any{&ranked.number, &ranked.standing}, func() error {
		if i, found := slices.BinarySearchFunc(rows, ranked.number, func(s seriesRow, number int) int { return s.number - number }); found {
			rows[i].standing = ranked.standing
		}
		return nil
	})
}

// series lists the series that a filter admits, by budget year and document, with each unit's place in the Produktrahmen.
// That is not stored, so a corrected dictionary shows at once.
func (t Tx) series(ctx context.Context, body Body, filter Filter) ([]runSeries, error) {
	parts, err := t.Parts(ctx, body)
	if err != nil {
		return nil, err
	}
	var runs []runSeries
	for i, p := range parts {
		if i > 0 && parts[i-1].Run == p.Run || filter.Document != "" && filter.Document != p.Document {
			continue
		}
		rows, err := t.seriesOf(ctx, p.Run, filter.Years)
		if err != nil {
			return nil, err
		}
		// Other parts of the run are other bodies'.
		own := func(s seriesRow) int {
			return slices.IndexFunc(parts, func(o Part) bool { return o.Run == p.Run && o.Number == s.part })
		}
		if rows = slices.DeleteFunc(rows, func(s seriesRow) bool { return own(s) < 0 || !filter.admits(&parts[own(s)], s) }); len(rows) == 0 {
			continue
		}
		run := runSeries{run: p.Run, shared: make([]*Value, max(0, rows[len(rows)-1].number+1))}
		if run.units, err = t.unitsFor(ctx, p.Run, body, filter); err != nil {
			return nil, err
		}
		for _, s := range rows {
			if s.number < 0 || s.unit < budget.None || s.unit >= len(run.units.List) {
				return nil, damagedRun(p.Run)
			}
			run.shared[s.number] = sharedValue(body, &parts[own(s)], s, run.units)
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func (t Tx) unitsFor(ctx context.Context, run int64, body Body, filter Filter) (Units, error) {
	if filter.unmapped {
		list, err := t.unitsOf(ctx, run)
		return Units{list, make([]mapping.Mapping, len(list))}, err
	}
	entries, err := t.Dictionary(ctx, body)
	if err != nil {
		return Units{}, err
	}
	return t.Units(ctx, run, body, entries)
}

func sharedValue(body Body, p *Part, s seriesRow, units Units) *Value {
	v := &Value{Source: p.Source, Body: body, Enterprise: p.Enterprise, Preferred: s.standing != edition.Outranked, standing: s.standing, units: units.List, unit: s.unit, Value: budget.Value{
		Statement: s.statement, Part: s.part, Scope: p.Scope, Year: s.year, Phase: s.phase,
	}}
	if s.unit != budget.None {
		u := &units.List[s.unit]
		if v.Unit, v.UnitName, v.Mapping = u.Code, u.Name, units.Mappings[s.unit]; u.Parent >= 0 && u.Parent < len(units.List) {
			v.Parent = units.List[u.Parent].Code
		}
	}
	return v
}
