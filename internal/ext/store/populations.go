package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"beleg/internal/budget/compare"
	"beleg/internal/budget/register"
)

// Populations lists what the register has said of a body's residents, the oldest first.
func (t Tx) Populations(ctx context.Context, body Body) ([]compare.Population, error) {
	level, ars, _ := strings.Cut(body.Key, ":")
	counts, err := all(ctx, t, "populations", func(p *compare.Population) []any { return []any{&p.Date, &p.Residents} }, level, ars)
	return withBuiltinCount(body, counts), err
}

// AllPopulations is [Tx.Populations] for many bodies, with one query.
func (t Tx) AllPopulations(ctx context.Context) (func(Body) []compare.Population, error) {
	var (
		key   string
		count compare.Population
	)
	counts := map[string][]compare.Population{}
	err := t.each(ctx, "allPopulations", nil, []any{&key, &count.Date, &count.Residents}, func() error {
		counts[key] = append(counts[key], count)
		return nil
	})
	return func(body Body) []compare.Population { return withBuiltinCount(body, slices.Clip(counts[body.Key])) }, err
}

func withBuiltinCount(body Body, counts []compare.Population) []compare.Population {
	_, ars, _ := strings.Cut(body.Key, ":")
	if ars == "" {
		return counts
	}
	builtin, known := register.FindBuiltin(ars)
	own := compare.Population{Residents: builtin.Population, Date: builtin.Date.Format(time.DateOnly)}
	// An imported count without a day would lose against any that has one.
	at, dated := slices.BinarySearchFunc(counts, own, func(a, b compare.Population) int { return cmp.Compare(a.Date, b.Date) })
	if known && !dated && (len(counts) == 0 || counts[0].Date != "") {
		counts = slices.Insert(counts, at, own)
	}
	return counts
}
