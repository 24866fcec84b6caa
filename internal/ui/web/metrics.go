package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"beleg/internal/ext/store"
	"beleg/internal/flow/inbox"
	"beleg/internal/flow/status"
)

// statusAge is how long one look at the status serves. Each open overview asks for it again and again.
const statusAge = time.Second

type statusMemo struct {
	sync.Mutex
	at     time.Time
	status status.Status
}

func (s *Server) recentStatus(ctx context.Context) (_ status.Status, err error) {
	m := &s.status
	m.Lock()
	defer m.Unlock()
	if time.Since(m.at) >= statusAge {
		if m.status, err = s.data.Status.Get(ctx); err == nil {
			m.at = time.Now()
		}
	}
	return m.status, err
}

// measure adds /healthz and /metrics, and times all requests. A change makes the status out of date.
func (s *Server) measure(mux *http.ServeMux) http.Handler {
	seconds := prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: "beleg_http_request_seconds", Help: "The time to answer a request."}, []string{"code", "method"})
	registry := prometheus.NewRegistry()
	registry.MustRegister(seconds, gauges{s}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		err := s.data.Store().View(r.Context(), func(tx store.Tx) error {
			_, err := tx.Now(r.Context())
			return err
		})
		if err != nil {
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	return promhttp.InstrumentHandlerDuration(seconds, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if mux.ServeHTTP(w, r); r.Method == http.MethodPost {
			s.status.Lock()
			s.status.at = time.Time{}
			s.status.Unlock()
		}
	}))
}

// gauges reads the state of the whole installation from the database, so every node tells the same.
type gauges struct{ *Server }

func (gauges) Describe(chan<- *prometheus.Desc) {}

func (g gauges) Collect(out chan<- prometheus.Metric) {
	const patience = 10 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	gauge := func(name, help string, value int, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("beleg_"+name, help, nil, labels), prometheus.GaugeValue, float64(value))
	}
	s, err := g.recentStatus(ctx)
	counts, uncounted := g.operator.Counts(ctx)
	if err = errors.Join(err, uncounted); err != nil {
		out <- prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)
		return
	}
	for _, p := range s.Pools {
		gauge("pool_slots", "Slots on all live nodes.", p.Slots, prometheus.Labels{"pool": p.Pool})
		for state, count := range map[string]int{"running": p.Running, "waiting": p.Waiting, "retrying": p.Retrying} {
			gauge("jobs", "Open jobs.", count, prometheus.Labels{"pool": p.Pool, "state": state})
		}
	}
	troubles := map[store.Class]int{store.Gap: 0, store.Case: 0, store.Failed: 0}
	for _, t := range s.Troubles {
		troubles[t.Class]++
	}
	for class, count := range troubles {
		gauge("troubles", "Gaps, cases and failures.", count, prometheus.Labels{"class": string(class)})
	}
	for _, t := range s.Throughput {
		gauge("pages_last_hour", "Pages that a stage has worked on in the last hour.", t.Pages, prometheus.Labels{"stage": t.Stage})
	}
	for _, state := range inbox.States {
		gauge("inbox_documents", "Documents of the inbox.", counts[state], prometheus.Labels{"state": string(state)})
	}
	gauge("documents_imported", "Documents with current values.", s.Sections.Documents+s.Sections.Missing, nil)
	gauge("documents_held", "Imports that the guard holds.", len(s.Held), nil)
	gauge("halts", "Quarantined nodes, locked stages and paused pools.", len(s.Halts), nil)
	gauge("nodes", "Drivers that have not left.", len(s.Nodes), nil)
}
