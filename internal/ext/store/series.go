package store

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
)

// runSeries holds, by their numbers, what the values of each wanted series of a run have in common.
type runSeries struct {
	run    int64
	shared map[int]*Value
	units  Units
}

type seriesRow struct {
	number int
	seriesKey
	standing edition.Standing
}

func (s *seriesRow) fields() []any {
	return []any{&s.number, &s.part, &s.unit, &s.year, &s.phase, &s.statement, &s.standing}
}

// seriesOf loads a run's series. A filter on year and statement spares the others.
func (t Tx) seriesOf(ctx context.Context, run int64, filter Filter) (rows []seriesRow, err error) {
	if len(filter.Years) == 0 || len(filter.statements) == 0 {
		return all(ctx, t, "seriesOfRun", (*seriesRow).fields, run)
	}
	for i := 0; err == nil && i < len(filter.statements); i++ {
		var more []seriesRow
		more, err = all(ctx, t, "seriesOfYears", (*seriesRow).fields, run, string(filter.statements[i]), slices.Min(filter.Years), slices.Max(filter.Years))
		rows = append(rows, more...)
	}
	return rows, err
}

// series lists the series that a filter admits, with each unit's place in the Produktrahmen. That is not stored,
// so a corrected dictionary shows at once.
func (t Tx) series(ctx context.Context, body Body, filter Filter) ([]runSeries, error) {
	runs, err := t.allSeries(ctx, body, filter)
	return slices.DeleteFunc(runs, func(run runSeries) bool {
		maps.DeleteFunc(run.shared, func(_ int, v *Value) bool { return !filter.admits(v) })
		return len(run.shared) == 0
	}), err
}

// allSeries lists a body's current runs by budget year and document.
func (t Tx) allSeries(ctx context.Context, body Body, filter Filter) ([]runSeries, error) {
	parts, err := t.Parts(ctx, body)
	if err != nil {
		return nil, err
	}
	entries, err := t.Dictionary(ctx, body)
	if err != nil {
		return nil, err
	}
	var runs []runSeries
	for i, p := range parts {
		if i > 0 && parts[i-1].Run == p.Run {
			continue
		}
		run := runSeries{run: p.Run, shared: map[int]*Value{}}
		rows, err := t.seriesOf(ctx, p.Run, filter)
		if err == nil && len(rows) > 0 {
			run.units, err = t.Units(ctx, p.Run, body, entries)
		}
		if err != nil {
			return nil, err
		}
		for _, s := range rows {
			if s.unit < budget.None || s.unit >= len(run.units.List) {
				return nil, fmt.Errorf("series %d of import run %d is damaged", s.number, p.Run)
			}
			// Other parts of the run are other bodies'.
			if own := slices.IndexFunc(parts[i:], func(o Part) bool { return o.Run == p.Run && o.Number == s.part }); own >= 0 {
				run.shared[s.number] = sharedValue(body, parts[i+own], s, run.units)
			}
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func sharedValue(body Body, p Part, s seriesRow, units Units) *Value {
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
