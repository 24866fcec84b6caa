package store

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/fulltext"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/section"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/pgtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestACellListGivesBackEachCell(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var (
		cells []cell
		list  cellPacker
	)
	for index := int32(r.IntN(3)); len(cells) < 500; index += pick[int32](r, 1, 1, 1, 9) {
		c := cell{
			index: index, series: r.Int32N(900), wording: r.Int32N(2), page: pick[int32](r, 1, 1, 1, 4000), twin: pick[int32](r, 0, 0, 300),
			box:     page.Box{X0: pick[page.Coord](r, -5, 1e9), Y0: pick[page.Coord](r, 7, 7, 7, -7), X1: pick[page.Coord](r, -1e9, 43199), Y1: 22050},
			printed: pick(r, "", "1.234,50", "−7 €", `"]],[`, `\`, "1\n2", "<"), cents: amount.Cents(r.Int64() >> r.IntN(63) * pick[int64](r, 1, -1)),
			status: uint8(r.IntN(3)), leaf: r.IntN(2) == 0, readBy: page.Source(r.IntN(6)), closure: budget.Closure(r.IntN(256)),
		}
		if r.IntN(2) == 0 {
			c.printed, c.cents = randomAmount(r)
		}
		cells = append(cells, c)
		list.add(&c)
	}
	text := list.String()
	if got, whole := unpackCells(nil, text); !whole || !slices.Equal(got, cells) || !json.Valid([]byte(text)) {
		t.Fatalf("%s gives %v", text, got)
	}
	for end := range 2000 {
		if _, whole := unpackCells(nil, text[:end]); whole {
			t.Fatalf("%s passes for a whole list", text[:end])
		}
	}
}

// wideReading has 6,000 values. Each revision changes one in a hundred, and adds a table at the front.
func wideReading(revision int) budget.Checked {
	r, changes := rand.New(rand.NewPCG(5, 6)), rand.New(rand.NewPCG(uint64(revision), 0))
	reading := &budget.Reading{Identity: budget.Identity{Years: budget.Years{First: 2026, Last: 2026}}, Parts: []budget.Part{{Scope: budget.Core}}}
	for unit := -revision; unit < 60; unit++ {
		table := budget.Table{Unit: len(reading.Units), Statement: budget.Ergebnis}
		reading.Units = append(reading.Units, budget.Unit{Code: fmt.Sprint(1000 + unit), Name: "Produkt", Parent: budget.None})
		for year := range 5 {
			table.Columns = append(table.Columns, budget.Column{Year: 2024 + year, Phase: budget.Budget})
		}
		for row := range 20 {
			first := len(reading.Cells)
			for column := range table.Columns {
				var euros int64
				if unit >= 0 {
					euros = r.Int64N(1e6)
				}
				if revision > 0 && changes.IntN(100) == 0 {
					euros++
				}
				x, y := page.Coord(30000+4500*column), page.Coord(9000+1200*row)
				reading.Cells = append(reading.Cells, budget.Cell{
					Table: len(reading.Tables), Row: row, Column: column, Page: 10 + unit, Box: page.Box{X0: x - 2900, Y0: y, X1: x, Y1: y + 750},
					Printed: fmt.Sprint(euros), Amount: amount.Cents(100 * euros),
				})
			}
			table.Rows = append(table.Rows, budget.Row{Label: fmt.Sprint("Zeile ", row), Account: fmt.Sprint(4000 + row), First: first, End: len(reading.Cells)})
		}
		reading.Tables = append(reading.Tables, table)
	}
	return budget.Checked{Reading: reading, Proof: check.Check(reading)}
}

// importRevision makes it run revision+1, with a text that only it has the word "FassungN" in.
func importRevision(t *testing.T, s *Store, revision int) {
	name, r := fmt.Sprint(revision), rand.New(rand.NewPCG(7, 8))
	text := &section.Document{Sections: []section.Section{{Kind: section.Vorbericht, Text: "Fassung" + name}}}
	for range 60 {
		text.Sections = append(text.Sections, section.Section{Kind: section.Vorbericht, Text: fmt.Sprint(r.Perm(30))})
	}
	must(0, s.Update(t.Context(), func(tx Tx) error {
		must(0, tx.AddDocument(t.Context(), "a", "a.pdf"))
		if _, _, err := tx.Import(t.Context(), Import{SHA256: "a", Run: Run{Digest: name, Reading: name}, Checked: wideReading(revision), Bodies: []Body{{Key: "aue"}}}); err != nil {
			return err
		}
		return tx.PutText(t.Context(), "a", name, name, text, []fact.Fact{{Kind: fact.Measure, Name: name}})
	}))
}

func number(t *testing.T, s *Store, query string) (n int) {
	must(0, s.reader.QueryRowContext(t.Context(), query).Scan(&n))
	return n
}

// isCurrent checks the values, the text and the facts.
func isCurrent(t *testing.T, s *Store, revision int) {
	t.Helper()
	ctx := t.Context()
	must(0, s.View(ctx, func(tx Tx) error {
		parts := must(tx.TextParts(ctx, nil, nil))
		facts := must(tx.Facts(ctx, must(tx.Text(ctx, parts[0]))))
		found := must(tx.Matches(ctx, must(fulltext.Parse(fmt.Sprint("Fassung", revision))), parts, nil))
		differences := must(tx.AuditValues(ctx, int64(revision+1), wideReading(revision)))
		if len(differences) > 0 || len(found[parts[0].ID]) != 1 || len(facts) != 1 || facts[0].Name != fmt.Sprint(revision) {
			t.Errorf("revision %d: %v, found %v, facts %v", revision, differences, found, facts)
		}
		return nil
	}))
	if series, sections := number(t, s, "SELECT COUNT(*) FROM series"), number(t, s, "SELECT COUNT(*) FROM sections"); series != 5*(60+revision) || sections != 61 {
		t.Errorf("revision %d: the tables have %d series and %d sections", revision, series, sections)
	}
}

func hasFigures(t *testing.T, s *Store, revisions ...int) {
	t.Helper()
	for _, revision := range revisions {
		got := must(Get(t.Context(), s, func(tx Tx) ([]guard.Figure, error) { return tx.Figures(t.Context(), int64(revision+1)) }))
		if !reflect.DeepEqual(got, guard.FiguresOf(wideReading(revision))) {
			t.Errorf("revision %d has other figures", revision)
		}
	}
}

func TestEarlierRunsTakeLittleSpaceAndComeBackWhole(t *testing.T) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		ctx, s := t.Context(), openStore(t, database(t))
		importRevision(t, s, 0)
		importRevision(t, s, 1)
		whole := number(t, s, "SELECT SUM(LENGTH(content)) FROM cell_lists")
		if added := number(t, s, "SELECT (SELECT LENGTH(content) FROM run_patches) + (SELECT SUM(LENGTH(patch)) FROM texts)"); added > whole/50 {
			t.Errorf("a change to a hundredth adds %d bytes to %d", added, whole)
		}
		importRevision(t, s, 2)
		importRevision(t, s, 3)
		for _, revision := range []int{1, 0, 3} {
			must(0, s.Update(ctx, func(tx Tx) error { return tx.PointAtRun(ctx, "a", int64(revision+1)) }))
			isCurrent(t, s, revision)
			hasFigures(t, s, 0, 1, 2, 3)
		}
		// Mending writes other values under the patches.
		must(0, s.Update(ctx, func(tx Tx) error { return tx.RewriteValues(ctx, 4, wideReading(5)) }))
		hasFigures(t, s, 0, 1, 2)
	})
}

func TestOnlyRunsThatNoRollbackReachesArePruned(t *testing.T) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		ctx, s := t.Context(), openStore(t, database(t))
		for revision, core := range []string{"old", "old", "old", "bad", "new", "new"} {
			importRevision(t, s, revision)
			must(0, s.Update(ctx, func(tx Tx) error {
				must(0, tx.AddFamily(ctx, "f", Core{ID: core}, 0))
				return tx.AddMember(ctx, Member{Document: "a", Family: "f", Core: core, State: Imported, Run: int64(revision + 1)})
			}))
		}
		must(0, s.Update(ctx, func(tx Tx) error {
			must(0, tx.JoinFamily(ctx, "a", "f"))
			must(0, tx.SetTerm(ctx, Term{Family: "f", Core: "bad", State: RolledBack}))
			must(0, tx.SetGold(ctx, Gold{Document: "a", Run: 1}))
			if young := must(tx.PruneRuns(ctx, "a", At(time.Time{}))); young > 0 {
				t.Errorf("%d young runs are pruned", young)
			}
			if pruned := must(tx.PruneRuns(ctx, "a", At(time.Now()))); pruned != 3 {
				t.Errorf("%d runs are pruned", pruned)
			}
			return tx.PointAtRun(ctx, "a", 3)
		}))
		isCurrent(t, s, 2)
		if hasFigures(t, s, 0, 2, 5); number(t, s, "SELECT COUNT(*) FROM texts") != 3 || number(t, s, "SELECT COUNT(*) FROM members WHERE run > 0") != 3 {
			t.Error("texts or members of pruned runs are left")
		}
	})
}
