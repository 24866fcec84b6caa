package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"beleg/internal/ext/config"
	"beleg/internal/testkit/pdftest"
)

// office is a site with an inbox. Its required target refuses everything until it is opened.
type office struct {
	site
	to       string
	open     *atomic.Bool
	received *atomic.Int32
}

// newOffice has one invoice, whose name and number hold markup, waiting for that target.
func newOffice(t *testing.T) (o office, id string) {
	o = office{to: t.TempDir(), open: new(atomic.Bool), received: new(atomic.Int32)}
	target := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if o.open.Load() {
			o.received.Add(1)
		} else {
			http.Error(w, markup, http.StatusBadRequest)
		}
	}))
	t.Cleanup(target.Close)
	var content strings.Builder
	for i, line := range []string{"Rechnung", "Rechnungsnummer: R-2026-17", "Rechnungsdatum: 03.02.2026", "Nettobetrag 100,00 EUR", "MwSt. 19 % 19,00 EUR", "Gesamtbetrag 119,00 EUR"} {
		fmt.Fprintf(&content, "BT /F 10 Tf 60 %d Td (%s) Tj ET\n", 720-20*i, line)
	}
	from := t.TempDir()
	must(0, os.WriteFile(filepath.Join(from, markup+".pdf"), pdftest.OnePage(content.String()), 0o644))
	o.site = newSite(t, "", func(options *Options) {
		in := &options.Config.Inbox
		in.From, in.To, in.Settle.Duration = from, o.to, 0
		in.Targets = []config.Target{{Name: "books", Type: config.TargetREST, Required: true, URL: target.URL}}
	})
	return o, o.awaitOne("undelivered")
}

// awaitOne gives the id of the first document to reach a state.
func (o office) awaitOne(state string) string {
	for end := time.Now().Add(2 * time.Minute); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if list := call[List[struct{ ID string }]](o.site, "GET", "/inbox?state="+state, nil); list.Total == 1 && len(list.Items) == 1 {
			return list.Items[0].ID
		}
	}
	_, all := o.ask("GET", apiPrefix+"/inbox", nil)
	o.Fatalf("no document became %s: %s", state, all)
	return ""
}

func (o office) isFinal(id string) bool {
	_, err := os.Stat(filepath.Join(o.to, "final", id+".pdf"))
	return err == nil
}

func TestRetryEndpointFinishesADelivery(t *testing.T) {
	t.Parallel()
	o, id := newOffice(t)
	pages := o.crawl("de", "/operations")
	for _, path := range []string{"/inbox?state=undelivered", "/inbox/" + id} {
		if text := pages[path]; strings.Contains(text, "<x-evil") || !strings.Contains(text, "&lt;x-evil") || !strings.Contains(text, "nicht zugestellt") {
			t.Errorf("%s is not linked, or does not show the name as text: %s", path, text)
		}
	}
	o.open.Store(true)
	if status, _ := o.ask("POST", "/RetryEndpoint", nil, "Sec-Fetch-Site", "cross-site"); status != http.StatusForbidden || o.isFinal(id) {
		t.Errorf("another site gets %d, or the document is final already", status)
	}
	if status, _ := o.ask("POST", "/RetryEndpoint?id=unknown", nil); status != http.StatusNotFound {
		t.Errorf("an unknown document gets %d", status)
	}
	if status, text := o.ask("POST", "/RetryEndpoint", []byte("{}"), "Content-Type", "application/json"); status != http.StatusOK || !strings.Contains(text, `"queued":1`) {
		t.Fatalf("%d %s", status, text)
	}
	o.awaitOne("final")
	way := call[struct {
		Record struct {
			Fields map[string]struct{ Value string }
		}
	}](o.site, "GET", "/inbox/"+id, nil)
	if again := call[Retried](o.site, "POST", "/inbox/retry", nil); !o.isFinal(id) || again.Queued != 0 || o.received.Load() != 1 || way.Record.Fields["total"].Value != "119.00" {
		t.Errorf("%d deliveries, %d queued again, and the record %v", o.received.Load(), again.Queued, way)
	}
}

// The second server stands for one that has no inbox settings, and shows what another process has stored.
func TestNothingOfAnInboxIsShownWithoutTheToken(t *testing.T) {
	t.Parallel()
	o, id := newOffice(t)
	options := o.options
	options.Inbox = nil
	for _, server := range []*Server{o.Server, must(New(o.driver, options))} {
		for _, path := range []string{
			"/", "/inbox", "/inbox/" + id, "/documents", "/documents/abcdef/pictures/1", "/search?q=Rechnung", "/operations", "/metrics",
			apiPrefix + "/inbox/" + id, apiPrefix + "/export", apiPrefix + "/status",
		} {
			answer := httptest.NewRecorder()
			if server.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), "GET", "http://localhost"+path, nil)); answer.Code != http.StatusUnauthorized {
				t.Errorf("%s: %d", path, answer.Code)
			}
		}
	}
}

func TestABudgetThatOutlastedItsPurgeNeedsTheToken(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.add("inbox-3f9a.pdf", hostile())
	if status, _ := s.ask("GET", "/search?q=Feuerwehr", nil, "Authorization", ""); status != http.StatusUnauthorized {
		t.Errorf("got %d", status)
	}
}

func TestRetryNeedsAnInbox(t *testing.T) {
	t.Parallel()
	if status, text := newSite(t, "").ask("POST", "/RetryEndpoint", nil); status != http.StatusBadRequest || !strings.Contains(text, "works no inbox") {
		t.Errorf("%d %s", status, text)
	}
}

func TestBrowserRetriesADelivery(t *testing.T) {
	o, id := newOffice(t)
	b := o.browser()
	b.do(chromedp.Navigate(o.url))
	b.click(`header a[href="/inbox"]`)
	b.click("td.name a")
	b.await("#deliveries", "failed")
	o.open.Store(true)
	b.click("main form button")
	b.await(".lead", "final")
	if b.await("#deliveries", "delivered"); !o.isFinal(id) || o.received.Load() != 1 || eval[bool](b, `!!document.querySelector("x-evil")`) {
		t.Errorf("%d deliveries, or the name became markup", o.received.Load())
	}
}
