package web

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"beleg/internal/flow/ingest"
	"beleg/internal/testkit/budgetgen"
)

// BenchmarkServe has 20 clients ask without a pause for pages and API answers about 200 towns, starting with empty caches.
// One round is 4,000 requests; run it with -benchtime 1x.
func BenchmarkServe(b *testing.B) {
	const towns, clients, requests = 200, 20, 4000
	s := newSite(b, "")
	var register strings.Builder
	name := func(i int) string { return fmt.Sprintf("%c%crode", 'A'+i/26, 'a'+i%26) }
	for i := range towns {
		fmt.Fprintf(&register, "05998%04d%03d,\"%s, Stadt\",%d\n", i, i, name(i), 5000+100*i)
	}
	s.register(register.String())
	for i := range towns {
		spec := budgetgen.Sample()
		spec.Seed, spec.Town, spec.Products = uint64(i+1), name(i), 40
		must(s.driver.Ingest.Upload(b.Context(), spec.Town+".pdf", "", bytes.NewReader(generated(spec)), ingest.Request{}))
	}
	must(0, s.driver.WaitIdle(b.Context()))
	documents := call[List[shown]](s, "GET", "/documents?limit=200", nil).Items
	ids := make([]string, len(documents))
	for i, d := range documents {
		ids[i] = call[struct{ Items []struct{ ID string } }](s, "GET", "/values?limit=1&offset=900&municipality="+d.Key, nil).Items[0].ID
	}
	routes := []string{
		"/", "/documents", "/documents/{document}", "/documents/{document}/pages?page=20", "/documents/{document}/matrix", "/v/{value}",
		"/budgets/{key}", "/budgets/{key}?bereich=01", "/compare?with={key}&year=2026&class=03", "/search?q=Feuerwehr", "/operations",
		apiPrefix + "/values/{value}", apiPrefix + "/values?municipality={key}", apiPrefix + "/budgets/{key}", apiPrefix + "/municipalities", apiPrefix + "/packages/1",
	}
	var (
		mu      sync.Mutex
		times   = map[string][]time.Duration{}
		left    atomic.Int64
		workers sync.WaitGroup
	)
	left.Store(int64(b.N) * requests)
	b.ResetTimer()
	for client := range uint64(clients) {
		workers.Go(func() {
			for random := rand.New(rand.NewPCG(client, 0)); left.Add(-1) >= 0; {
				route, i := routes[random.IntN(len(routes))], random.IntN(towns)
				path, started := strings.NewReplacer("{document}", documents[i].Document, "{key}", documents[i].Key, "{value}", ids[i]).Replace(route), time.Now()
				if status, text := s.ask("GET", path, nil); status != http.StatusOK {
					b.Errorf("%s: %d %.300s", path, status, text)
				}
				mu.Lock()
				times[route] = append(times[route], time.Since(started))
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	b.StopTimer()
	p95 := func(list []time.Duration) time.Duration { return slices.Sorted(slices.Values(list))[len(list)*95/100] }
	b.ReportMetric(float64(p95(slices.Concat(slices.Collect(maps.Values(times))...)).Milliseconds()), "p95-ms")
	var each []string
	for _, route := range slices.Sorted(maps.Keys(times)) {
		each = append(each, fmt.Sprint(route, " ", p95(times[route]).Milliseconds()))
	}
	b.Log(strings.Join(each, "; "))
}
