package driver_test

import (
	"cmp"
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/registry"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/pgtest"
)

func TestPeersAreTheNearestInSizeAlsoAmongMany(t *testing.T) {
	t.Parallel()
	var towns []register.Body
	for i, b := range register.Builtin() {
		if i%60 == 0 && b.Level == register.Gemeinde {
			towns = append(towns, b)
		}
	}
	reading := &budget.Reading{Identity: budget.Identity{Years: budget.Years{First: 2026, Last: 2026}}, Parts: []budget.Part{{Scope: budget.Core}}}
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		ctx := t.Context()
		data := must(Create(ctx, storage.Location{Folder: t.TempDir(), Database: database(t)}))
		defer data.Close()
		must(0, data.Store().Update(ctx, func(tx store.Tx) (err error) {
			for i := 0; err == nil && i < len(towns); i++ {
				_, _, err = tx.Import(ctx, store.Import{
					SHA256: towns[i].ARS, Run: store.Run{Digest: "1"}, Checked: budget.Checked{Reading: reading, Proof: check.Check(reading)}, Bodies: []store.Body{registry.StoredBody(towns[i])},
				})
			}
			return err
		}))
		for _, own := range []register.Body{towns[3], towns[90], towns[len(towns)-1]} {
			gap := func(b register.Body) int {
				if b.Key == own.Key {
					return -1
				}
				return max(b.Population-own.Population, own.Population-b.Population)
			}
			want := slices.SortedFunc(slices.Values(towns), func(a, b register.Body) int { return cmp.Or(gap(a)-gap(b), cmp.Compare(a.Name, b.Name)) })[:8]
			got := must(data.Query.Nearest(ctx, own.ARS, 2026))
			if !slices.EqualFunc(got, want, func(a store.Body, b register.Body) bool { return a.ARS == b.ARS }) || len(towns) < 150 {
				t.Errorf("among %d, got %v, want %v", len(towns), got, want)
			}
		}
	})
}
