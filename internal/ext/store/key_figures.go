package store

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/paper/amount"
)

// ChosenRows lists those values of a body that a filter admits, as comparisons take them.
func (t Tx) ChosenRows(ctx context.Context, body Body, filter Filter) (rows []compare.Printed, err error) {
	filter.unmapped = true
	err = t.Values(ctx, body, filter, func(v *Value) error {
		if v.Statement != budget.Other {
			rows = append(rows, v.ToCompare())
		}
		return nil
	})
	return rows, err
}

// ComputeKeyFigures works out a body's key figures anew, with their terms.
func (t Tx) ComputeKeyFigures(ctx context.Context, body Body) (_ []keyfigure.Year, err error) {
	t = t.keepingValues()
	var in keyfigure.Input
	scopes := []budget.Scope{budget.Core, budget.Consolidated}
	in.Values, err = t.ChosenRows(ctx, body, Filter{Scopes: scopes, OnlyPreferred: true, Gesamtplan: true, Rows: keyfigure.IsKreisumlage})
	isKameral := func(v compare.Printed) bool {
		return v.Statement == budget.Verwaltung || v.Statement == budget.Vermoegen
	}
	if err == nil && slices.ContainsFunc(in.Values, isKameral) {
		var leaves []compare.Printed
		leaves, err = t.ChosenRows(ctx, body, Filter{Scopes: scopes, OnlyPreferred: true, OnlyCharted: true})
		in.Values = append(slices.DeleteFunc(in.Values, isKameral), slices.DeleteFunc(leaves, func(v compare.Printed) bool { return !isKameral(v) })...)
	}
	if err != nil {
		return nil, err
	}
	if in.Populations, err = t.Populations(ctx, body); err != nil {
		return nil, err
	}
	err = t.EachFact(ctx, body, false, func(p Part, f fact.Fact) {
		for _, figure := range f.Figures {
			if figure.At.Page == 0 && len(f.Places) > 0 { // An older beleg kept only the clause's place.
				figure.At = f.Places[0]
			}
			if slices.Contains(scopes, p.Scope) {
				in.Stated = append(in.Stated, keyfigure.Stated{Figure: figure, Source: p.Source, Kind: f.Kind, Scope: p.Scope})
			}
		}
	})
	return keyfigure.Compute(in), err
}

// EachFact visits either the measures or the key figures of a body's current parts, those of the file that came last first.
func (t Tx) EachFact(ctx context.Context, body Body, measures bool, visit func(Part, fact.Fact)) error {
	parts, err := t.Parts(ctx, body)
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(b.Arrival, a.Arrival) })
	for i := 0; err == nil && i < len(parts); i++ {
		var facts []fact.Fact
		facts, err = t.readFacts(ctx, "factsOfRun", parts[i].Run, parts[i].Number, measures)
		for _, f := range facts {
			visit(parts[i], f)
		}
	}
	return err
}

func (t Tx) storeKeyFigures(ctx context.Context, body Body) error {
	years, err := t.ComputeKeyFigures(ctx, body)
	if err != nil {
		return err
	}
	if err := t.exec(ctx, "dropKeyFigures", body.Key); err != nil {
		return err
	}
	rows := t.bulk("body_figures", "body_key year phase scope main kameral edition residents residents_date figure hundredths per_resident status document page value_ids")
	for _, y := range years {
		var residents, date, share any
		if y.Population != nil {
			residents, date = int64(y.Population.Residents), y.Population.Date
		}
		for _, key := range slices.Sorted(maps.Keys(y.Figures)) {
			f := y.Figures[key]
			if share = nil; f.PerResident != nil {
				share = int64(*f.PerResident)
			}
			rows.add(ctx, body.Key, int64(y.Year), string(y.Phase), string(y.Scope), y.Main, y.Kameral, y.Edition, residents, date,
				string(key), int64(f.Value), share, string(f.Status), f.Document, int64(f.Page), strings.Join(f.Values, " "))
		}
	}
	return rows.finish(ctx)
}

// KeyFigures lists a body's stored ones by year. Each year's main one is first.
func (t Tx) KeyFigures(ctx context.Context, body Body) (years []keyfigure.Year, err error) {
	var (
		y         keyfigure.Year
		key       keyfigure.Key
		f         keyfigure.Figure
		residents sql.Null[int]
		share     sql.Null[int64]
		date      sql.Null[string]
		ids       string
	)
	fields := []any{&y.Year, &y.Phase, &y.Scope, &y.Main, &y.Kameral, &y.Edition, &residents, &date, &key, &f.Value, &share, &f.Status, &f.Document, &f.Page, &ids}
	err = t.each(ctx, "keyFigures", []any{body.Key}, fields, func() error {
		if n := len(years) - 1; n < 0 || years[n].Year != y.Year || years[n].Phase != y.Phase || years[n].Scope != y.Scope {
			if y.Figures, y.Population = map[keyfigure.Key]*keyfigure.Figure{}, nil; residents.Valid {
				y.Population = &compare.Population{Residents: residents.V, Date: date.V}
			}
			years = append(years, y)
		}
		if f.Values, f.PerResident = append([]string{}, strings.Fields(ids)...), nil; share.Valid {
			f.PerResident = new(amount.Cents(share.V))
		}
		y.Figures[key] = new(f)
		return nil
	})
	return years, err
}
