package inbox_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/flow/inbox"
	"beleg/internal/office/form"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/ui/export"
)

func TestOfTheSameBillInOtherBytesOnlyOneIsDelivered(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		books := o.receiver("books", true)
		o.dropText("a.pdf", invoicetest.Invoice(0))
		o.dropText("b.pdf", invoicetest.Invoice(0)+"\nKopie")
		o.drop("c.xml", []byte(invoicetest.UBL(0)))
		o.dropText("d.pdf", strings.NewReplacer("Beispiel Bürobedarf", "Andere", "02.03.", "05.03.", "IBAN DE02", "").Replace(invoicetest.Invoice(0)))
		held := slices.DeleteFunc(o.run().Documents, func(d inbox.Document) bool { return d.State == inbox.Final })
		if len(held) != 2 || len(books.accepted) != 2 || held[1].Name == "d.pdf" || !strings.Contains(held[0].Reason, "delivered already") {
			t.Fatalf("%d delivered, and held: %+v", len(books.accepted), held)
		}
		if o.release(held[0]); len(books.accepted) != 3 {
			t.Errorf("%d delivered after a release", len(books.accepted))
		}
	})
}

func TestARepeatOfWhatAnEarlierVersionDeliveredWaits(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	o.dropText("a.pdf", invoicetest.Invoice(0))
	id := want(t, o.run(), "1 invoice final")[0].ID
	must(0, o.data.Store().Update(t.Context(), func(tx store.Tx) error {
		row := must(tx.InboxRow(t.Context(), id))
		row.Details = `{"name": "a.pdf", "first_page": 1, "last_page": 1, "kind": "invoice"}`
		return tx.PutInboxRow(t.Context(), row)
	}))
	o.dropText("b.pdf", invoicetest.Invoice(0)+"\nKopie")
	want(t, o.run(), "1 invoice review")
}

func TestACorrectionIsCheckedMarkedAndLogged(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		books := o.receiver("books", true)
		o.Inbox.Models = []config.RecognitionModel{{Kind: "invoice", Engine: config.EngineInvoice, Map: map[string]string{"total": "brutto"}}}
		o.dropText("a.pdf", strings.Replace(invoicetest.Invoice(0), "119,00", "719,00", 1), "*Mahnung*\nRechnung 17\nOffener Betrag      5,00 €",
			strings.NewReplacer("Rechnung", "Gutschrift", "Beispiel", "=Beispiel").Replace(invoicetest.Invoice(1)))
		documents := want(t, o.run(), "1 invoice review", "2 reminder review", "3 credit_note final")
		o.with(func(in *inbox.Inbox) {
			correct := func(name, value string) (inbox.Document, error) {
				return in.Correct(t.Context(), documents[0].ID, map[string]string{name: value}, person)
			}
			for name, value := range map[string]string{"brutto": "1.190", "total": "119", "seller": "a\nb"} {
				if _, err := correct(name, value); !errors.As(err, new(inbox.Refusal)) {
					t.Errorf("%s=%s: %v", name, value, err)
				}
			}
			if d := must(correct("brutto", "191,00")); !strings.Contains(d.Reason, "but the total is 191.00") {
				t.Errorf("the reason is %q", d.Reason)
			}
			if d := must(correct("brutto", "119,00")); d.ObjectsBeyond("") {
				t.Errorf("the reason is %q", d.Reason)
			}
			must(0, in.Dismiss(t.Context(), documents[1].ID, inbox.Decision{By: "tester", Reason: "paid"}))
		})
		if r := o.release(documents[0]); r.NeedsPerson() || len(books.accepted) != 2 {
			t.Fatalf("%d delivered: %+v", len(books.accepted), r)
		}
		if f := books.accepted[1].Fields["brutto"]; f.Value != "119.00" || f.Source != form.SourcePerson || f.Status != form.Verified || f.Printed != "719,00" {
			t.Errorf("the target got %+v", f)
		}
		o.wantFiles(slices.Concat(pair("final", documents[0]), pair("final", documents[2]))...)
		var logged []string
		for _, l := range must(o.data.Release.Logbook(t.Context(), "")) {
			logged = append(logged, l.Actor+" "+string(l.Action))
		}
		if got := strings.Join(logged, ", "); got != "tester inbox_correct, tester inbox_correct, tester inbox_dismiss, tester inbox_release" {
			t.Errorf("the logbook has %s", got)
		}
		wantRegister(t, o)
		o.with(func(in *inbox.Inbox) {
			if p := must(in.PurgeBefore(t.Context(), time.Now().Add(time.Minute))); p.Documents != 3 {
				t.Errorf("a dismissed document keeps its file from being purged: %+v", p)
			}
		})
	})
}

func wantRegister(t *testing.T, o *office) {
	for period, count := range map[string]int{"": 2, "2026": 2, "2026-q1": 2, "2026-Q2": 0, "..2026-03-01": 0, "02.03.2026..": 2, "2026-Q5": -1, "2027..2026": -1, "März": -1} {
		bookings, _, err := inbox.RecordsOf(o.data.Storage).Register(t.Context(), inbox.Selection{Period: period})
		if len(bookings) != max(count, 0) || (err != nil) != (count < 0) {
			t.Errorf("%q has %d: %v", period, len(bookings), err)
		}
		var file bytes.Buffer
		must(0, export.Invoices(&file, export.CSV, bookings))
		for _, row := range []string{",net_19,tax_19,", ",RE-00000,Beispiel Bürobedarf GmbH,,EUR,100.00,19.00,119.00,,verified,", ",'=Beispiel Bürobedarf GmbH,,EUR,-200.00,-38.00,-238.00,"} {
			if count > 0 && !strings.Contains(file.String(), row) {
				t.Errorf("the register lacks %s:\n%s", row, &file)
			}
		}
	}
}

func TestPagesThatDocumentIntelligenceLeftOutAreNotRead(t *testing.T) {
	const two = `"pages": [{"pageNumber": 1}, {"pageNumber": 2}]`
	at, _ := intelligence(t, map[string]string{
		"documentClassifiers/x": `{` + two + `, "documents": [{"docType": "invoice", "confidence": 0.99, "boundingRegions": [{"pageNumber": 1}, {"pageNumber": 2}]}]}`,
		"documentModels/x":      `{` + two + `, "documents": [{"fields": {"InvoiceTotal": {"valueCurrency": {"amount": 119}}}}]}`,
	})
	o := newOffice(t, "")
	o.dropText("a.pdf", invoicetest.Invoice(0), "Anlage", "Anlage")
	o.Inbox.Classifiers = []config.Classifier{{Name: "paid", Engine: config.EngineAzure, Pages: 5, Azure: at}}
	o.Inbox.Models = []config.RecognitionModel{{Classifier: "paid", Kind: "invoice", Engine: config.EngineAzure, Azure: at}}
	o.Inbox.From, o.Inbox.Channels = "", []config.Channel{{From: o.Inbox.From, Classifier: "paid"}}
	split := want(t, o.run(), "1-3 invoice review")[0]
	read := want(t, o.release(split), "1-3 invoice review")[0]
	if !strings.Contains(split.Reason, "only 2 of 3 pages") || !strings.HasPrefix(read.Reason, "pages: ") {
		t.Errorf("the reasons are %q and %q", split.Reason, read.Reason)
	}
}

func TestATaskThatStaysQueuedIsNoFailedAttempt(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Version", "2.20.0")
		must(io.WriteString(w, map[string]string{
			"/api/documents/": `{"results": []}`, "/api/documents/post_document/": `"t"`, "/api/tasks/": `[{"task_id": "t", "status": "PENDING"}]`,
		}[r.URL.Path]))
	}))
	defer server.Close()
	o.Retry.Attempts, o.Retry.Patience.Duration = 1, 100*time.Millisecond
	o.Inbox.Targets = []config.Target{{Name: "dms", Type: config.TargetPaperless, URL: server.URL, Required: true}}
	o.dropText("a.pdf", letter)
	if v := want(t, o.run(), "1 other delivering")[0].Deliveries[0]; v.Status != inbox.Pending || v.Task != "t" || o.entries("deliver:dms failed") > 0 {
		t.Errorf("got %+v", v)
	}
}
