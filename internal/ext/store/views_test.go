package store

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/pgtest"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomAmount is a text in one of many forms, and cents that are or are not what its digits say.
func randomAmount(r *rand.Rand) (string, amount.Cents) {
	forms := []string{"1.234", "-1 234", "1.234-", "12,34", "01234", "1.234,00", "−1.234", "1.234 €", `"\1234`, "-", "0", "-,-", "1234000000000000000"}
	return pick(r, forms...), pick[amount.Cents](r, 1, -1) * pick[amount.Cents](r, 0, 1234, 123400, 123400, 123400000, amount.Cents(r.Int64N(1e12)))
}

var randomConcepts = []budget.Concept{"steuern", "jahresergebnis"}

// randomEdition is a plan, Nachtrag or Jahresabschluss in any state, alone or as a volume, that prints some units and years.
func randomEdition(r *rand.Rand) budget.Checked {
	first, kind := pick(r, 2025, 2026, 2026, 2026), pick(r, budget.Plan, budget.Plan, budget.Nachtrag, budget.Nachtrag, budget.Jahresabschluss)
	reading := &budget.Reading{
		Identity: budget.Identity{
			Years:   budget.Years{First: first, Last: first + pick(r, 0, 0, 0, 1)},
			Edition: budget.Edition{Kind: kind, State: pick(r, budget.Draft, budget.Adopted, budget.Adopted, budget.Unknown)},
		},
		Parts: []budget.Part{{Scope: budget.Core}, {Scope: budget.Eigenbetrieb, Name: pick(r, "Werke", "Bäder")}},
		Units: []budget.Unit{{Code: "01", Name: "Verwaltung", Parent: budget.None}, {Code: "011", Name: "Rat"}},
	}
	if reading.Binding.ID = pick(r, "", "", "1", "f"); kind == budget.Nachtrag {
		reading.Identity.Edition.Number = pick(r, 1, 2)
	}
	for i := range 8 {
		reading.Tables = append(reading.Tables, budget.Table{
			Part: pick(r, 0, 0, 1), Unit: pick(r, budget.None, 0, 1), Statement: pick(r, budget.Ergebnis, budget.Ergebnis, budget.Other),
			Columns: []budget.Column{{Year: pick(r, 0, 2024, 2026, 2026, 2027), Phase: pick(r, budget.Budget, budget.Budget, budget.Actual)}},
			Rows:    []budget.Row{{Label: fmt.Sprint("Zeile ", i), Account: fmt.Sprint(4000 + i), Concept: pick(r, randomConcepts...), First: i, End: i + 1}},
		})
		printed, cents := randomAmount(r)
		reading.Cells = append(reading.Cells, budget.Cell{
			Table: i, Page: 1 + i/4, Box: page.Box{X0: 1, Y0: 2, X1: pick[page.Coord](r, -150, 43199), Y1: 22050}, Printed: printed, Source: page.Source(r.IntN(6)), Amount: cents,
		})
	}
	c := budget.Checked{Reading: reading, Proof: check.Check(reading)}
	for i := range c.Proof.Statuses {
		c.Proof.Statuses[i] = pick(r, statuses[:]...)
	}
	return c
}

// importRivals gives each body several editions, some imported twice and some replaced at their URL.
func importRivals(t *testing.T, tx Tx) error {
	r := rand.New(rand.NewPCG(1, 2))
	source, err := tx.AddSource(t.Context(), Source{URL: "listing"})
	for n := 0; err == nil && n < 150; n++ {
		name := fmt.Sprint("Ort ", r.IntN(20))
		body, sha := Body{Key: name, Name: name}, fmt.Sprintf("%016x", r.Uint64())
		for again := range pick(r, 1, 1, 2) {
			in := Import{SHA256: sha, Run: Run{Digest: fmt.Sprint(again)}, Checked: randomEdition(r), Bodies: []Body{body, body}}
			if _, _, err := tx.Import(t.Context(), in); err != nil {
				return err
			}
		}
		for i := pick(r, 0, 1, 1, 2); err == nil && i > 0; i-- {
			err = tx.AddOrigin(t.Context(), source.ID, Origin{URL: fmt.Sprint(name, r.IntN(3)), Document: sha})
		}
	}
	return err
}

func TestViewsEqualTheExportAndTotalsTheSheets(t *testing.T) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		ctx, s := t.Context(), openStore(t, database(t))
		if err := s.Update(ctx, func(tx Tx) error { return importRivals(t, tx) }); err != nil {
			t.Fatal(err)
		}
		storedTotalsEqualThoseOfTheSheets(t, s)
		for view, filter := range map[string]Filter{
			"current_values":  {},
			"verified_values": {OnlyPreferred: true, Statuses: []budget.Status{budget.Verified}, Scopes: []budget.Scope{budget.Core}},
		} {
			want := map[string]int{}
			err := s.View(ctx, func(tx Tx) error {
				bodies, err := tx.Bodies(ctx)
				for i := 0; err == nil && i < len(bodies); i++ {
					err = tx.Values(ctx, bodies[i], filter, func(v *Value) error {
						want[fmt.Sprintln(v.Page, v.Statement, v.Unit, v.UnitName, v.Measure, v.Line, v.Account, v.Label, v.Concept, v.Direction,
							v.Scope, v.Year, v.Phase, v.Printed, int64(v.Amount), v.Status, v.ReadBy, v.ID, v.Body.Name, v.Body.AGS, v.Document, v.Years, v.Edition,
							v.Parent, v.RowKey, v.Enterprise, int(v.Box.X0), int(v.Box.Y0), int(v.Box.X1), int(v.Box.Y1), v.Leaf, v.Preferred)]++
						return nil
					})
				}
				return err
			})
			if err != nil || len(want) == 0 {
				t.Fatal(len(want), "values:", err)
			}
			if diff := cmp.Diff(want, rowsOfView(t, s.reader, view)); diff != "" {
				t.Errorf("%s differs from the export:\n%s", view, diff)
			}
		}
	})
}

func rowsOfView(t *testing.T, db *sql.DB, view string) map[string]int {
	rows, err := db.QueryContext(t.Context(), `SELECT page, statement, unit, unit_name, measure, line, account, label, concept, direction,
		scope, COALESCE(year, 0), phase, printed, cents, status, read_by, id, body, ags, document, document_years, edition, parent, row_key, enterprise,
		CAST(ROUND(x0 * 100) AS INTEGER), CAST(ROUND(y0 * 100) AS INTEGER), CAST(ROUND(x1 * 100) AS INTEGER), CAST(ROUND(y1 * 100) AS INTEGER),
		CASE WHEN leaf THEN 'true' ELSE 'false' END, CASE preferred WHEN TRUE THEN 'true' WHEN FALSE THEN 'false' END FROM `+view)
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	count, values, fields := map[string]int{}, [32]any{}, [32]any{}
	for i := range values {
		fields[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(fields[:]...); err != nil {
			t.Fatal(err)
		}
		count[fmt.Sprintln(values[:]...)]++
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
	return count
}
