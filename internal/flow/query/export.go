package query

import (
	"cmp"
	"context"
	"slices"

	"beleg/internal/budget/edition"
	"beleg/internal/ext/store"
)

// Export visits the current values of some municipalities in the order given, or of all if none is named. The row is reused.
// It returns the totals that the visited leaves do not add up to.
func (d *Data) Export(ctx context.Context, municipalities []string, filter store.Filter, visit func(*edition.Row) error) ([]OpenTotal, error) {
	return d.export(ctx, municipalities, filter, false, func(_ string, row *edition.Row) error { return visit(row) })
}

// ExportByLand is [Data.Export] with one Land after the other. That is empty for a municipality without an official key.
func (d *Data) ExportByLand(ctx context.Context, municipalities []string, filter store.Filter, visit func(land string, _ *edition.Row) error) ([]OpenTotal, error) {
	return d.export(ctx, municipalities, filter, true, visit)
}

func (d *Data) export(ctx context.Context, municipalities []string, filter store.Filter, byLand bool, visit func(string, *edition.Row) error) ([]OpenTotal, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]OpenTotal, error) {
		bodies, err := d.registry.ChooseAll(ctx, tx, municipalities)
		if err != nil {
			return nil, err
		}
		if byLand {
			slices.SortStableFunc(bodies, func(a, b store.Body) int { return cmp.Compare(a.Land(), b.Land()) })
		}
		var row edition.Row
		all := []OpenTotal{}
		for _, body := range bodies {
			land := body.Land()
			open, err := tx.ValuesAndOpenTotals(ctx, body, filter, func(v *store.Value) error {
				row = rowOf(v)
				return visit(land, &row)
			})
			if err != nil {
				return nil, err
			}
			for _, o := range open {
				all = append(all, OpenTotal{body.Name, body.Key, o})
			}
		}
		return all, nil
	})
}

// OpenTotal is a municipality's total that an export's leaves do not add up to.
type OpenTotal struct {
	Municipality string `json:"municipality"`
	Key          string `json:"municipality_key"`
	edition.OpenTotal
}

func rowOf(v *store.Value) edition.Row {
	return edition.Row{
		Value: v.Value, ID: v.ID.String(), Body: v.Body.Name, AGS: v.Body.AGS, Document: v.Document,
		DocumentYears: v.Years.String(), Edition: v.Edition.String(), RowKey: v.RowKey, Preferred: v.Preferred, Mapping: v.Mapping,
	}
}
