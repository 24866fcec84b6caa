package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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
	page       int
	tally      *edition.Tally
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

func (f *Filter) admits(v *Value) bool {
	return passes(f.Years, v.Year) && passes(f.Scopes, v.Scope) && (v.Preferred || !f.OnlyPreferred) &&
		(f.Document == "" || f.Document == v.Document)
}

// Bodies lists the bodies that have current values, by name.
func (t Tx) Bodies(ctx context.Context) ([]Body, error) {
	var bodies []Body
	var b Body
	err := t.each(ctx, "bodies", nil, []any{&b.Key, &b.Name, &b.AGS, &b.ARS}, func() error {
		bodies = append(bodies, b)
		return nil
	})
	// Sorted here, because databases collate differently.
	slices.SortFunc(bodies, func(a, b Body) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Key, b.Key)) })
	return bodies, err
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
	return all(ctx, t, "replacedRuns", func(run *int64) []any { return []any{run} }, body.Key)
}

type line struct{ measure, number, account, label, concept, direction, key string }

func (t Tx) lines(ctx context.Context, run int64) ([]line, error) {
	var lines []line
	var l line
	fields := []any{&l.measure, &l.number, &l.account, &l.label, &l.concept, &l.direction, &l.key}
	err := t.each(ctx, "lines", []any{run}, fields, func() error {
		lines = append(lines, l)
		return nil
	})
	return lines, err
}

func (t Tx) cells(ctx context.Context, run runSeries, filter Filter, visit func(*Value) error) error {
	lines, err := t.lines(ctx, run.run)
	if err != nil {
		return err
	}
	var (
		v                                 Value
		c                                 budget.Value
		cell, series, row, twin, statusAt int
		closure                           budget.Closure
	)
	// One document's values are given as they were read.
	listing, closes := budget.ListingOf(filter.Statuses)
	closes = closes && filter.Document == ""
	query := map[bool]string{false: "cells", true: "chartedCells"}[filter.OnlyCharted]
	args := []any{run.run, filter.page, cmp.Or(filter.page, math.MaxInt32)}
	if filter.Rows != nil {
		var chosen []string
		for i, l := range lines {
			if filter.Rows(l.account, l.label) {
				chosen = append(chosen, strconv.Itoa(i))
			}
		}
		if query, args = "chosenCells", []any{run.run, "[" + strings.Join(chosen, ",") + "]", filter.Gesamtplan}; chosen == nil && !filter.Gesamtplan {
			return nil
		}
	}
	return t.each(ctx, query, args, []any{
		&cell, &series, &row, &c.Page, &c.Box.X0, &c.Box.Y0, &c.Box.X1, &c.Box.Y1, &twin, &c.Printed, &c.Amount, &statusAt, &c.Leaf, &c.ReadBy, &closure,
	}, func() error {
		if row < 0 || row >= len(lines) || statusAt < 0 || statusAt >= len(statuses) {
			return fmt.Errorf("cell %d of import run %d is damaged", cell, run.run)
		}
		shared := run.shared[series]
		if shared == nil {
			return nil
		}
		l := &lines[row]
		v = *shared
		v.Measure, v.Line, v.Account, v.Label, v.RowKey = l.measure, l.number, l.account, l.label, l.key
		v.Concept, v.Direction = budget.Concept(l.concept), budget.Direction(l.direction)
		v.Page, v.Box, v.Printed, v.Amount, v.Leaf, v.Status = c.Page, c.Box, c.Printed, c.Amount, c.Leaf, statuses[statusAt]
		v.Cell, v.ID, v.ReadBy = cell, edition.NewID(v.Document, c.Page, c.Box, twin), c.ReadBy
		if closes {
			v.Leaf = v.standing.IsLeaf(c.Leaf, closure, listing)
		}
		listed := passes(filter.Statuses, v.Status)
		if isTotal := closure&budget.PrintedTotal != 0; filter.tally != nil && v.standing < edition.CountedElsewhere && (v.Leaf || isTotal || v.Unit == "") {
			filter.tally.Add(v.Topic(), &v.Value, stepOf(v.Printed, v.Amount), isTotal, listed)
		}
		if !listed {
			return nil
		}
		return visit(&v)
	})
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
