package inbox_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/flow/inbox"
	"beleg/internal/testkit/invoicetest"
)

func TestARequiredTargetThatIsDownHoldsBackFinalUntilTheRetry(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		books, mail := o.receiver("books", true), o.receiver("mail", false)
		copies := filepath.Join(t.TempDir(), "copies")
		o.Inbox.Targets = append(o.Inbox.Targets, config.Target{Name: "dms", Type: config.TargetPaperless, Required: true}, config.Target{Name: "copy", Type: config.TargetFolder, Path: copies})
		books.status.Store(http.StatusServiceUnavailable)
		o.dropText("a.pdf", invoicetest.Invoice(0))

		r := o.run()
		d := want(t, r, "1 invoice undelivered")[0]
		o.wantFiles(pair("analysis", d)...)
		if len(books.ids) != o.Retry.Attempts || !r.NeedsPerson() || o.entries("deliver:dms skipped") != 1 || len(filesIn(copies)) != 2 {
			t.Errorf("%d attempts, report %+v, copies %q", len(books.ids), r, filesIn(copies))
		}
		want(t, o.run(), "1 invoice undelivered")

		all := o.Inbox.Targets
		o.Inbox.Targets = nil // as if the flag had been forgotten
		want(t, o.retry(), "1 invoice undelivered")

		o.Inbox.Targets = all
		books.status.Store(0)
		want(t, o.retry(), "1 invoice final")
		o.wantFiles(pair("final", d)...)
		if n := o.entries("analyse done") + o.entries("analyse reused"); n != 1 || len(mail.ids) != 1 || o.entries("deliver:copy delivered") != 1 {
			t.Errorf("%d analyses, %d deliveries to the target that had succeeded", n, len(mail.ids))
		}
		if len(books.accepted) != 1 || books.accepted[0].Fields["total"].Value != "119.00" || len(slices.Compact(books.ids)) != 1 {
			t.Errorf("the required target got %+v under the ids %q", books.accepted, books.ids)
		}
		want(t, o.retry())
	})
}

// A request of a killed runner may reach a container after another runner has finished its document.
func TestLateWritesAreClearedAway(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	o.dropText("a.pdf", invoicetest.Invoice(0))
	d := want(t, o.run(), "1 invoice final")[0]
	for _, name := range []string{"analysis/" + d.ID + ".pdf", "local/invoice/" + d.ID + ".pdf.metadata", "analysis/notes.txt"} {
		must(0, os.WriteFile(filepath.Join(o.Inbox.To, name), nil, 0o644))
	}
	o.run()
	o.wantFiles(append(pair("final", d), "analysis/notes.txt")...)
}

func TestRetryEndsThePauseBeforeTheNextAttempt(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	o.Retry.Backoff.Duration = time.Hour
	books := o.receiver("books", true)
	books.status.Store(http.StatusBadGateway)
	o.dropText("a.pdf", invoicetest.Invoice(0))
	d := want(t, o.run(), "1 invoice undelivered")[0]
	if v := d.Deliveries[0]; v.Status != inbox.Refused || v.NextAttempt.IsZero() {
		t.Errorf("the delivery is %+v", v)
	}
	books.status.Store(0)
	want(t, o.retry(d.ID), "1 invoice final")
}

func TestAnOptionalTargetThatRefusesHoldsBackNothing(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	mail, orders := o.receiver("mail", false), o.receiver("orders", true)
	o.Inbox.Targets[1].Kinds = []string{"order"}
	mail.status.Store(http.StatusBadRequest)
	o.dropText("a.pdf", invoicetest.Invoice(0))
	if d := want(t, o.run(), "1 invoice final")[0]; !d.Troubled() || len(mail.ids) != 1 || len(orders.ids) != 0 {
		t.Errorf("%+v after %d and %d requests", d, len(mail.ids), len(orders.ids))
	}
	mail.status.Store(0)
	if d := want(t, o.retry(), "1 invoice final")[0]; d.Troubled() || len(mail.accepted) != 1 || o.entries("finalise done") != 1 {
		t.Errorf("after the retry: %+v", d)
	}
}

func TestAWatcherServesOneTargetWhileAnotherHangs(t *testing.T) {
	t.Parallel()
	const documents = 12 // more than a target has slots
	o := newOffice(t, "")
	served, release := make(chan struct{}, documents), make(chan struct{})
	for name, answer := range map[string]func(){"hangs": func() { <-release }, "works": func() { served <- struct{}{} }} {
		server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { answer() }))
		t.Cleanup(server.Close)
		o.Inbox.Targets = append(o.Inbox.Targets, config.Target{Name: name, Type: config.TargetREST, URL: server.URL})
	}
	defer close(release)
	o.with(func(in *inbox.Inbox) {
		ctx, stop := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() { ended <- in.Watch(ctx) }()
		for i := range documents {
			o.dropText(invoicetest.Number(i)+".pdf", invoicetest.Invoice(i))
		}
		for range documents {
			<-served
		}
		if stop(); <-ended != nil || o.entries("deliver:hangs failed") != 0 {
			t.Error("the watcher has failed, or has waited for the target that hangs")
		}
	})
}

func TestAnInvoiceWhoseSumFailsWaitsForAPerson(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	books := o.receiver("books", true)
	o.dropText("a.pdf", strings.Replace(invoicetest.Invoice(0), "119,00", "191,00", 1))
	d := want(t, o.run(), "1 invoice review")[0]
	if len(books.ids) > 0 || !strings.Contains(d.Reason, "191") {
		t.Errorf("%d deliveries, and the reason %q", len(books.ids), d.Reason)
	}
	o.wantFiles(pair("final", want(t, o.release(d), "1 invoice final")[0])...)
	if len(books.accepted) != 1 || len(books.accepted[0].Findings) == 0 {
		t.Errorf("delivered: %+v", books.accepted)
	}
}
