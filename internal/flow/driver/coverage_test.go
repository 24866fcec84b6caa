package driver_test

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/status"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgetgen"
)

func TestAFoundSourceHasNoSayInWhoseBudgetItIs(t *testing.T) {
	const aachen, monschau, simmerath, homberg = "05334002", "05334020", "05334028", "06535009"
	planOf := func(town, land string) http.HandlerFunc {
		spec := budgetgen.Plain()
		spec.Town, spec.Land = town, land
		content := must(budgetgen.Generate(spec)).PDF
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
	}
	onBoth(t, func(t *testing.T, at storage.Location) {
		ctx, data := t.Context(), create(t, at)
		for _, c := range []struct {
			foundFor string
			site     http.HandlerFunc
			want     ingest.State
		}{
			{aachen, planOf("Monschau", "NW"), ingest.Imported},
			{simmerath, http.NotFound, ingest.Gap},
			{homberg, planOf("Homberg", "HE"), ingest.Stopped}, // Hessen has two.
		} {
			url := serve(t, c.site)
			must(data.Sources.Add(ctx, []store.Source{{URL: url.Path, FoundFor: c.foundFor}}))
			if got := run(t, data, eager(), url, ingest.Request{}); got.State != c.want {
				t.Errorf("%s: got %+v", c.foundFor, got)
			}
		}
		r := must(data.Status.Regional(ctx, status.Where{}))
		for ags, want := range map[string]string{aachen: "gap its sources", monschau: "imported", simmerath: "gap http", homberg: "case plan.pdf", "05334024": "no_source"} {
			m := r.Municipalities[slices.IndexFunc(r.Municipalities, func(m status.Municipality) bool { return m.AGS == ags })]
			if !strings.HasPrefix(string(m.State)+" "+m.Why, want) {
				t.Errorf("got %+v, want %s", m, want)
			}
		}
		if s := must(data.Status.Get(ctx)).Page(1, 1); len(s.Troubles) != 1 || s.Totals.Troubles != 2 || s.Coverage.Total.Covered() != r.Total.Covered() {
			t.Errorf("got %+v, %+v and %+v", s.Troubles, s.Totals, s.Coverage.Total)
		}
	})
}

// BenchmarkStatus asks the data folder in BELEG_BENCH_DATA, and fetches nothing.
func BenchmarkStatus(b *testing.B) {
	folder := os.Getenv("BELEG_BENCH_DATA")
	if folder == "" {
		b.Skip("needs BELEG_BENCH_DATA")
	}
	data := must(Open(b.Context(), storage.Location{Folder: folder}))
	defer data.Close()
	for name, ask := range map[string]func(){
		"status":   func() { must(data.Status.Get(b.Context())) },
		"coverage": func() { must(data.Status.Regional(b.Context(), status.Where{})) },
		"sources":  func() { must(data.Sources.List(b.Context())) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ask()
			}
		})
	}
}
