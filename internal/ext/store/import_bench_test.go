package store

import (
	"fmt"
	"path/filepath"
	"testing"

	"beleg/internal/budget/read"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pgtest"
)

// BenchmarkImport times the transaction that imports a budget of 200 pages as another municipality's.
func BenchmarkImport(b *testing.B) {
	ctx, spec := b.Context(), budgetgen.Sample()
	spec.Products, spec.TeilFinanz = 100, budgetgen.TeilFinanzFull
	reader := must(read.New(read.Options{}))
	for p, err := range must(pdf.Open(must(budgetgen.Generate(spec)).PDF, pdf.Options{})).Pages(ctx) {
		reader.Add(new(must(p, err)))
	}
	checked := reader.Checked()
	for _, database := range []string{"sqlite", "postgres"} {
		b.Run(database, func(b *testing.B) {
			var s *Store
			if database == "sqlite" {
				s = must(Open(ctx, filepath.Join(b.TempDir(), "db")))
			} else {
				s = must(Connect(ctx, pgtest.Start(b).Database(b), true))
			}
			defer s.Close()
			size := map[bool]string{false: "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", true: "SELECT pg_database_size(current_database())"}[s.postgres]
			var empty, full float64
			must(0, s.reader.QueryRowContext(ctx, size).Scan(&empty))
			for i := 0; b.Loop(); i++ {
				name := fmt.Sprint(i)
				must(0, s.Update(ctx, func(tx Tx) error {
					_, _, err := tx.Import(ctx, Import{SHA256: name, Run: Run{Digest: name}, Checked: checked, Bodies: []Body{{Key: name}}})
					return err
				}))
			}
			must(0, s.reader.QueryRowContext(ctx, size).Scan(&full))
			values := float64(b.N * len(checked.Reading.Cells))
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/values, "ns/value")
			b.ReportMetric((full-empty)/values, "B/value")
		})
	}
}
