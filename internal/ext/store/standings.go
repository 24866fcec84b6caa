package store

import (
	"context"
	"errors"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
)

// storedSeries is a series of a current run, with the standing that it has now.
type storedSeries struct {
	run      int64
	number   int
	standing edition.Standing
	// replaced marks one of a file that a newer version of the same edition has replaced at its URL.
	replaced bool
}

// rivals is all series of a body. Those in ranked are at the start of stored, in the same order.
type rivals struct {
	ranked []edition.Series
	stored []storedSeries
}

func (t Tx) rivals(ctx context.Context, body Body) (r rivals, err error) {
	parts, err := t.Parts(ctx, body)
	if err != nil {
		return r, err
	}
	replaced, err := t.replacedRuns(ctx, body)
	var aside []storedSeries
	for _, p := range parts {
		if err != nil {
			return r, err
		}
		file := &edition.File{Source: p.Source, Scope: p.Scope, Enterprise: p.Enterprise, Arrival: p.Arrival}
		if slices.ContainsFunc(parts, func(o Part) bool { return o.Run != p.Run && o.Years == p.Years && o.Edition.Kind == p.Edition.Kind }) {
			if file.Size, err = one[int](ctx, t, "sizeOfPart", p.Run, p.Number); err != nil {
				return r, err
			}
		}
		if p.Binding != "" {
			if file.LacksVolume, err = one[bool](ctx, t, "lacksVolume", p.Binding); err != nil {
				return r, err
			}
		}
		err = t.eachSeries(ctx, p, file, func(s edition.Series, stored storedSeries) {
			if stored.replaced = slices.Contains(replaced, p.Run); stored.replaced {
				aside = append(aside, stored)
			} else {
				r.ranked, r.stored = append(r.ranked, s), append(r.stored, stored)
			}
		})
	}
	r.stored = append(r.stored, aside...)
	return r, err
}

func (t Tx) eachSeries(ctx context.Context, p Part, file *edition.File, visit func(edition.Series, storedSeries)) error {
	units, err := t.unitsOf(ctx, p.Run)
	if err != nil {
		return err
	}
	above := make([][]string, len(units))
	for i := range units {
		above[i] = codesAbove(units, i)
	}
	rows, err := t.seriesOf(ctx, p.Run, Filter{})
	for _, row := range rows {
		if row.part != p.Number {
			continue
		}
		s := edition.Series{File: file, Topic: edition.Topic{Scope: p.Scope, Enterprise: p.Enterprise, Statement: row.statement, Year: row.year, Phase: row.phase}}
		if row.unit != budget.None && row.unit >= 0 && row.unit < len(units) {
			s.Unit, s.Above = units[row.unit].Code, above[row.unit]
		}
		visit(s, storedSeries{run: p.Run, number: row.number, standing: row.standing})
	}
	return err
}

// rank brings the standings of a body's series and its key figures up to date. It must follow whatever changes the body's current runs.
func (t Tx) rank(ctx context.Context, body Body) error {
	if t.store.postgres {
		if err := t.exec(ctx, "lockBody", body.Key); err != nil {
			return err
		}
	}
	r, err := t.rivals(ctx, body)
	if err != nil {
		return err
	}
	standings, changed := edition.Rank(r.ranked), map[int64]bool{}
	standing := func(i int) edition.Standing {
		if r.stored[i].replaced {
			return edition.Outranked
		}
		return standings[i]
	}
	for i, s := range r.stored {
		if standing(i) != s.standing {
			changed[s.run] = true
		}
	}
	for _, run := range slices.Sorted(maps.Keys(changed)) {
		if err := t.exec(ctx, "dropStandings", run, body.Key); err != nil {
			return err
		}
	}
	rows := t.bulk("standings", "run series standing")
	for i, s := range r.stored {
		if changed[s.run] && standing(i) != edition.Counted {
			rows.add(ctx, s.run, int64(s.number), int64(standing(i)))
		}
	}
	if err := rows.finish(ctx); err != nil {
		return err
	}
	return t.storeKeyFigures(ctx, body)
}

// rankBodies ranks those that a query lists.
func (t Tx) rankBodies(ctx context.Context, query string, args ...any) error {
	bodies, err := all(ctx, t, query, (*Body).fields, args...)
	for i := 0; err == nil && i < len(bodies); i++ {
		err = t.rank(ctx, bodies[i])
	}
	return err
}

// rankUnranked works off what a migration has left. A body at a time, so that a kill costs little.
func (s *Store) rankUnranked(ctx context.Context) error {
	var bodies []Body
	err := s.View(ctx, func(t Tx) (err error) {
		bodies, err = all(ctx, t, "unranked", (*Body).fields)
		return err
	})
	for i := 0; err == nil && i < len(bodies); i++ {
		err = s.Update(ctx, func(t Tx) error {
			return errors.Join(t.rank(ctx, bodies[i]), t.exec(ctx, "dropUnranked", bodies[i].Key))
		})
	}
	return err
}

// Supersessions lists where a document counts in place of another of its edition, or another in its place.
func (t Tx) Supersessions(ctx context.Context, document string) (list []edition.Supersession, err error) {
	bodies, err := all(ctx, t, "bodiesWithRivals", (*Body).fields, document)
	for _, body := range bodies {
		r, err := t.rivals(ctx, body)
		if err != nil {
			return nil, err
		}
		for _, s := range edition.Supersessions(r.ranked) {
			if slices.Contains(s.Winners, document) || slices.Contains(s.Losers, document) {
				list = append(list, s)
			}
		}
	}
	return list, err
}
