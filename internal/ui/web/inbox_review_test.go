package web

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"beleg/internal/ext/config"
	"beleg/internal/flow/inbox"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/testenv"
)

func TestBrowserTakesAWrongSplitAndAWrongTotalThroughReview(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	received := make(chan inbox.Record, 10)
	target := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var body struct{ Data inbox.Record }
		must(0, json.NewDecoder(r.Body).Decode(&body))
		received <- body.Data
	}))
	t.Cleanup(target.Close)
	// The second page has no heading, so it stays with the invoice.
	from, stack := t.TempDir(), invoicetest.Stack(strings.Replace(invoicetest.Invoice(0), "119,00", "719,00", 1), "Notiz zum Sommerfest")
	must(0, os.WriteFile(filepath.Join(from, markup+".pdf"), invoicetest.PDF(stack), 0o644))
	o := office{site: newSite(t, "", func(options *Options) {
		in := &options.Config.Inbox
		in.From, in.To, in.Settle.Duration = from, t.TempDir(), 0
		in.Targets = []config.Target{{Name: "books", Type: config.TargetREST, Required: true, URL: target.URL}}
	})}
	o.awaitOne("review")
	b := o.browser()
	fill := func(name, value string) {
		eval[string](b, `document.querySelector('[name="`+name+`"]').value = "`+value+`"`)
	}
	b.do(chromedp.Navigate(o.url + "/inbox"))
	b.click("#next")
	b.await(".notice", "A sum fails")
	fill("page.2", "other")
	b.click("#pages button")
	b.click(`#pages [name=join]`)
	b.await(".lead", "p. 1-2")
	fill("page.2", "other")
	b.click("#pages button")
	const boxed = `document.getElementById(document.querySelector('[name="field.total"]').dataset.box).matches("rect.mismatch")`
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](`document.querySelector(".page img").naturalWidth > 0 && `+boxed, chromedp.WithPollingTimeout(2*time.Minute))); err != nil {
		t.Fatalf("the page is not shown with the total boxed: %v", err)
	}
	fill("field.total", "191,00")
	b.click("[value=release]") // A slip keeps it in review.
	b.await(".notice", "but the total is 191.00")
	fill("field.total", "119,00")
	fill("by", "tester")
	b.click("[value=release]")
	b.await(".lead", "p. 2")
	b.click("[value=dismiss]")
	id := o.awaitOne("final")
	record := <-received
	if f := record.Fields["total"]; f.Value != "119.00" || f.Source != "person" || record.Last != 1 || record.ID != id || len(received) > 0 {
		t.Errorf("the target got %+v, and %d more", record, len(received))
	}
	_, register := o.ask("GET", "/inbox/register?period=2026-03&format=csv-excel", nil)
	_, logbook := o.ask("GET", "/logbook", nil)
	if !strings.Contains(register, ";100,00;19,00;119,00;") || strings.Count(logbook, "Inbox: ") != 7 || !strings.Contains(logbook, "tester") {
		t.Errorf("the register is %s, and the logbook %s", register, logbook)
	}
}
