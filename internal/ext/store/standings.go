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
			if file.Size, err = t.sizeOf(ctx, p); err != nil {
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

// sizeOf counts the cells of a part's plans, and its leaves twice.
func (t Tx) sizeOf(ctx context.Context, p Part) (size int, _ error) {
	v, err := t.readValues(ctx, p.Run)
	if err != nil {
		return 0, err
	}
	for _, c := range v.cells {
		if s := &v.series[c.series]; s.part == p.Number && s.statement != budget.Other {
			if size++; c.leaf {
				size++
			}
		}
	}
	return size, nil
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
	rows, err := t.seriesOf(ctx, p.Run, nil)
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

// rank brings all that is derived from a locked body's current runs up to date. It must follow whatever changes them.
func (t Tx) rank(ctx context.Context, body Body) error {
	parts, err := t.Parts(ctx, body)
	if err != nil {
		return err
	}
	id, err := t.describeBody(ctx, body, len(parts) > 0)
	if err == nil {
		err = t.listTexts(ctx, body)
	}
	if err == nil {
		err = t.storeStandings(ctx, body)
	}
	if err == nil {
		err = t.storeTotals(ctx, id, body, parts)
	}
	if err != nil {
		return err
	}
	return t.storeKeyFigures(ctx, body)
}

func (t Tx) storeStandings(ctx context.Context, body Body) error {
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
	return rows.finish(ctx)
}

// rankBodies ranks those that a query lists.
func (t Tx) rankBodies(ctx context.Context, query string, args ...any) error {
	return t.eachLocked(ctx, func(t Tx, body Body) error { return t.rank(ctx, body) }, query, args...)
}

// eachLocked locks the bodies that a query lists, and works on each.
func (t Tx) eachLocked(ctx context.Context, work func(Tx, Body) error, query string, args ...any) error {
	bodies, err := all(ctx, t, query, (*Body).fields, args...)
	for i := 0; err == nil && i < len(bodies); i++ {
		if t.store.postgres {
			err = t.exec(ctx, "lockBody", bodies[i].Key)
		}
		if err == nil {
			err = work(t.keepingValues(), bodies[i])
		}
	}
	return err
}

// rankUnranked works off what a migration has left. A body at a time, so that a kill costs little.
// One with a damaged run stays unranked, and must not keep 'beleg fsck' from opening the database.
func (s *Store) rankUnranked(ctx context.Context) error {
	bodies, err := Get(ctx, s, func(t Tx) ([]Body, error) { return all(ctx, t, "unranked", (*Body).fields) })
	for i := 0; err == nil && i < len(bodies); i++ {
		err = s.Update(ctx, func(t Tx) error {
			return errors.Join(t.rankBodies(ctx, "body", bodies[i].Key), t.exec(ctx, "dropUnranked", bodies[i].Key))
		})
		if errors.Is(err, errDamagedRun) { // Listed, so that asking for it names the damage.
			err = s.Update(ctx, func(t Tx) error {
				_, err := t.describeBody(ctx, bodies[i], true)
				return err
			})
		}
	}
	return err
}

// Supersessions lists where a document counts in place of another of its edition, or another in its place.
func (t Tx) Supersessions(ctx context.Context, document string) (list []edition.Supersession, err error) {
	bodies, err := all(ctx, t, "bodiesWithRivals", (*Body).fields, document)
	for _, body := range bodies {
		r, err := t.keepingValues().rivals(ctx, body)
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
