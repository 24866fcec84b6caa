package driver_test

import (
	"fmt"
	"testing"

	"beleg/internal/budget/fact"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/read"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/query"
	"beleg/internal/job/storage"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pgtest"
)

const storedBudgets = 200

// fill stores one large budget under many names, by the functions that the stages store with.
func fill(b *testing.B, at storage.Location) {
	ctx, spec := b.Context(), budgetgen.Sample()
	spec.Products, spec.TeilFinanz = 100, budgetgen.TeilFinanzFull
	doc := must(pdf.Open(must(budgetgen.Generate(spec)).PDF, pdf.Options{}))
	checked := must(examine.Examine(ctx, doc, read.Options{}, quiet))
	cutter := section.New(checked.Reading)
	for p, err := range doc.Pages(ctx) {
		cutter.Add(new(must(p, err)))
	}
	text, measures := cutter.Finish(), fact.Measures(checked)
	b.Logf("each has %d pages, %d values and %d sections", doc.PageCount(), len(checked.Reading.Cells), len(text.Sections))
	data := must(Create(ctx, at))
	defer data.Close()
	for i := range storedBudgets {
		name := fmt.Sprintf("Ort %03d", i)
		must(0, data.Store().Update(ctx, func(tx store.Tx) error {
			in := store.Import{SHA256: name, Run: store.Run{Digest: name, Reading: name}, Checked: checked, Bodies: []store.Body{{Key: name, Name: name, ARS: "05"}}}
			if _, _, err := tx.Import(ctx, in); err != nil {
				return err
			}
			return tx.PutText(ctx, name, name, name, text, measures)
		}))
	}
}

// onFilled runs a benchmark on each kind of database.
func onFilled(b *testing.B, benchmark func(*testing.B, storage.Location)) {
	for _, database := range []string{"sqlite", "postgres"} {
		b.Run(database, func(b *testing.B) {
			at := storage.Location{Folder: b.TempDir()}
			if database == "postgres" {
				at.Database = pgtest.Start(b).Database(b)
			}
			fill(b, at)
			benchmark(b, at)
		})
	}
}

// BenchmarkAnswers opens the store anew for each answer, as a command does.
func BenchmarkAnswers(b *testing.B) {
	grundschulen := must(mapping.ParseClass("Grundschulen"))
	onFilled(b, func(b *testing.B, at storage.Location) {
		measure := func(name string, count func(*Data) int) {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					data := must(Open(b.Context(), at))
					if n := count(data); n < storedBudgets {
						b.Fatalf("%d results", n)
					}
					must(0, data.Close())
				}
			})
		}
		measure("search", func(d *Data) int {
			return must(d.Query.Search(b.Context(), query.Search{Words: "Feuerwehr", Limit: 50})).Total
		})
		measure("compare", func(d *Data) (sums int) {
			for _, c := range must(d.Query.Compare(b.Context(), query.Comparison{Concept: lexicon.OrdentlicheErtraege.Concept, Classes: []mapping.Class{grundschulen}})) {
				if c.Amount != nil {
					sums++
				}
			}
			return sums
		})
	})
}
