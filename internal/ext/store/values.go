package store

import (
	"context"
	"fmt"
	"math"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/mapping"
)

// afterDigits sorts after every hexadecimal digit.
const afterDigits = "g"

// Value is a current value with its owner and its origin.
type Value struct {
	budget.Value
	edition.Source
	ID        edition.ID
	Body      Body
	RowKey    string
	Preferred bool
	// Cell indexes the cells of the reading that the value came from.
	Cell int
	// Mapping is the place of its unit in the Produktrahmen. It is zero for a value of the whole municipality.
	Mapping mapping.Mapping
	// Enterprise names the Eigenbetrieb or company, if the value is one's.
	Enterprise string

	units    []mapping.Unit
	unit     int
	standing edition.Standing
}

// Topic is what the value's edition competes for.
func (v *Value) Topic() edition.Topic {
	return edition.Topic{Scope: v.Scope, Enterprise: v.Enterprise, Statement: v.Statement, Year: v.Year, Phase: v.Phase}
}

// ToCompare is the value as comparisons take it.
func (v *Value) ToCompare() compare.Printed {
	return compare.Printed{Value: v.Value, Source: v.Source, ID: v.ID, RowKey: v.RowKey, Above: codesAbove(v.units, v.unit)}
}

func codesAbove(units []mapping.Unit, unit int) (codes []string) {
	for at := unit; at >= 0 && at < len(units) && len(codes) <= len(units); at = units[at].Parent {
		if at != unit {
			codes = append(codes, units[at].Code)
		}
	}
	return codes
}

// Filter narrows a body's values. An empty list lets everything pass.
type Filter struct {
	Years         []int
	Statuses      []budget.Status
	Scopes        []budget.Scope
	OnlyPreferred bool
	// Document is the sha256 of the only one to take values from.
	Document string
	// OnlyCharted leaves of the units' values only the leaves that are not zero.
	OnlyCharted bool

	// Rows, if set, selects rows by their account and label. With Gesamtplan, the whole municipality's pass too.
	Rows       func(account, label string) bool
	Gesamtplan bool

	statements []budget.Statement
	// unmapped spares the units' places in the Produktrahmen.
	unmapped bool
	page     int
	tally    *edition.Tally
}

// WithDefaults narrows a filter, if asked to, to the preferred editions and, unless it names others, the verified values of core budgets.
func (f Filter) WithDefaults(apply bool) Filter {
	if f.OnlyPreferred = apply; apply && len(f.Statuses) == 0 {
		f.Statuses = []budget.Status{budget.Verified}
	}
	if apply && len(f.Scopes) == 0 {
		f.Scopes = []budget.Scope{budget.Core}
	}
	return f
}

func passes[T comparable](list []T, value T) bool {
	return len(list) == 0 || slices.Contains(list, value)
}

func (f *Filter) admits(p *Part, s seriesRow) bool {
	return passes(f.Years, s.year) && passes(f.Scopes, p.Scope) && passes(f.statements, s.statement) && (s.standing != edition.Outranked || !f.OnlyPreferred)
}

// admitsCell leaves its series and its status aside.
func (f *Filter) admitsCell(c *cell, shared *Value, chosen []bool) bool {
	switch whole := shared.unit == budget.None; {
	case f.Rows != nil:
		return chosen[c.wording] || f.Gesamtplan && whole && shared.Statement != budget.Other
	case f.OnlyCharted && !whole && (!c.leaf && c.closure == 0 || c.cents == 0):
		return false
	}
	return f.page == 0 || f.page == int(c.page)
}

// Values visits a body's current values by budget year, document and place in it. The value is reused.
func (t Tx) Values(ctx context.Context, body Body, filter Filter, visit func(*Value) error) error {
	runs, err := t.series(ctx, body, filter)
	if err != nil {
		return err
	}
	for _, run := range runs {
		if err := t.cells(ctx, run, filter, visit); err != nil {
			return err
		}
	}
	return nil
}

// ValuesAndOpenTotals is [Tx.Values], and then lists where the preferred leaves that it visited miss a printed total.
// Values that do not include the verified ones are not meant to add up.
func (t Tx) ValuesAndOpenTotals(ctx context.Context, body Body, filter Filter, visit func(*Value) error) ([]edition.OpenTotal, error) {
	var tally edition.Tally
	if passes(filter.Statuses, budget.Verified) && filter.Document == "" {
		filter.tally = &tally
	}
	err := t.Values(ctx, body, filter, visit)
	return tally.Open(), err
}

// replacedRuns lists the runs of files that a newer version of the same edition has replaced at their URL.
func (t Tx) replacedRuns(ctx context.Context, body Body) ([]int64, error) {
	return column[int64](ctx, t, "replacedRuns", body.Key)
}

// cellsFor loads at least the cells that a filter admits. If it selects rows, chosen says of each wording whether it is one.
func (t Tx) cellsFor(ctx context.Context, run int64, filter Filter) (_ *runValues, chosen []bool, err error) {
	v := t.kept[run]
	loaded := v != nil
	if !loaded {
		v = new(runValues)
		if v.wordings, err = wordingTable.read(ctx, t, run); err != nil {
			return nil, nil, err
		}
	}
	concepts := []budget.Concept{}
	if filter.Rows != nil {
		chosen = make([]bool, len(v.wordings))
		for i, w := range v.wordings {
			if chosen[i] = filter.Rows(w.account, w.label); chosen[i] {
				concepts = append(concepts, w.concept)
			}
		}
	}
	switch {
	case loaded:
	case filter.Rows == nil || filter.Gesamtplan:
		if v.cells, err = t.readCells(ctx, run, "cellLists"); len(v.cells) > 0 && int(v.cells[len(v.cells)-1].index) != len(v.cells)-1 {
			err = damagedRun(run)
		}
	case len(concepts) > 0:
		v.cells, err = t.readCells(ctx, run, "cellListsOfConcepts", asJSON(&concepts))
	}
	return v, chosen, err
}

func (t Tx) cells(ctx context.Context, run runSeries, filter Filter, visit func(*Value) error) error {
	stored, chosen, err := t.cellsFor(ctx, run.run, filter)
	if err != nil {
		return err
	}
	// One document's values are given as they were read.
	listing, closes := budget.ListingOf(filter.Statuses)
	closes = closes && filter.Document == ""
	var (
		v      Value
		rowKey struct {
			wording    *wording
			unit, text string
		}
	)
	for i := range stored.cells {
		c := &stored.cells[i]
		if !c.fits(math.MaxInt32, len(stored.wordings)) {
			return damagedRun(run.run)
		}
		shared := run.wanted(c)
		if shared == nil || !filter.admitsCell(c, shared, chosen) {
			continue
		}
		w := &stored.wordings[c.wording]
		if rowKey.wording != w || rowKey.unit != shared.Unit {
			rowKey.wording, rowKey.unit, rowKey.text = w, shared.Unit, shared.Unit+w.key
		}
		v = *shared
		v.Measure, v.Line, v.Account, v.Label, v.RowKey, v.Concept, v.Direction = w.measure, w.number, w.account, w.label, rowKey.text, w.concept, w.direction
		v.Page, v.Box, v.Printed, v.Amount, v.Leaf, v.Status = int(c.page), c.box, c.printed, c.cents, c.leaf, statuses[c.status]
		v.Cell, v.ID, v.ReadBy = int(c.index), edition.NewID(v.Document, v.Page, c.box, int(c.twin)), c.readBy
		if closes {
			v.Leaf = v.standing.IsLeaf(c.leaf, c.closure, listing)
		}
		listed := passes(filter.Statuses, v.Status)
		if isTotal := c.closure&budget.PrintedTotal != 0; filter.tally != nil && v.standing < edition.CountedElsewhere && (v.Leaf || isTotal || v.Unit == "") {
			filter.tally.Add(v.Topic(), &v.Value, stepOf(v.Printed, v.Amount), isTotal, listed)
		}
		if !listed {
			continue
		}
		if err := visit(&v); err != nil {
			return err
		}
	}
	return nil
}

// Value finds one current value, or returns [ErrNotFound].
func (t Tx) Value(ctx context.Context, id edition.ID) (Value, error) {
	var (
		b      Body
		bodies []Body
		found  *Value
	)
	filter := Filter{page: id.Page}
	err := t.each(ctx, "bodiesOfDocument", []any{id.Document, id.Document + afterDigits},
		[]any{&filter.Document, &b.Key, &b.Name, &b.AGS, &b.ARS}, func() error {
			bodies = append(bodies, b)
			return nil
		})
	for i := 0; err == nil && found == nil && i < len(bodies); i++ {
		err = t.Values(ctx, bodies[i], filter, func(v *Value) error {
			if v.ID == id {
				found = new(*v)
			}
			return nil
		})
	}
	switch {
	case err != nil:
		return Value{}, err
	case found == nil:
		return Value{}, fmt.Errorf("value %s is %w", id, ErrNotFound)
	}
	return *found, nil
}
