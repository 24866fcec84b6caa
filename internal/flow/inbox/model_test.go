package inbox_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"beleg/internal/ext/config"
	"beleg/internal/flow/inbox"
	"beleg/internal/office/form"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/llmtest"
)

func permit(n int) (text string, values map[string]string) {
	values = map[string]string{
		"file": fmt.Sprintf("SN-%d/26", 100+7*n), "place": []string{"Marktplatz", "Am Alten Hafen", "Lindenallee"}[n%3],
		"until": fmt.Sprintf("2026-07-%02d", 10+n), "fee": fmt.Sprintf("%d.50", 40+n),
	}
	return fmt.Sprintf(`Ordnungsamt Musterhausen%s

*Sondernutzungserlaubnis*
Aktenzeichen:     %s
Standort:         %s
Beginn            Ende
01.07.2026        %02d.07.2026
Die Gebühr beträgt %d,50 EUR. Die Erlaubnis ist jederzeit widerruflich.`, strings.Repeat("\n", n), values["file"], values["place"], 10+n, 40+n), values
}

func (o *office) train(labelled bool) {
	var examples []inbox.Example
	for n := range 5 {
		text, values := permit(n)
		if examples = append(examples, inbox.Example{Name: "example", PDF: invoicetest.PDF(text)}); labelled {
			examples[n].Values = values
		}
	}
	o.with(func(in *inbox.Inbox) {
		if trained := must(in.Train(o.t.Context(), "", "permit", examples)); len(trained.Missed) > 0 {
			o.t.Errorf("missed: %q", trained.Missed)
		}
	})
}

func TestAKindIsLearnedFromFiveExamples(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	o.train(false)
	sixth, values := permit(8)
	seventh, _ := permit(9)
	o.dropText("a.pdf", sixth, seventh, invoicetest.Invoice(0), letter)
	want(t, o.run(), "1 permit parked", "2 permit parked", "3 invoice final", "4 other final")
	o.train(true)
	fields := o.show(want(t, o.run(), "1 permit final", "2 permit final")[0].ID).Record.Fields
	for name, value := range values {
		if f := fields[name]; f.Value != value || f.Page != 1 || f.Status != form.Unchecked {
			t.Errorf("%s is %+v, want %s", name, f, value)
		}
	}
}

func TestTwoClassifiersChooseDifferentModelsAndAParkedDocumentResumes(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		post := t.TempDir()
		o.Inbox.Classifiers = []config.Classifier{{Name: "post", Engine: config.EngineLocal}}
		o.Inbox.Channels = []config.Channel{{From: post, Classifier: "post"}}
		o.Inbox.Models = []config.RecognitionModel{{Kind: "invoice", Engine: config.EngineInvoice, Map: map[string]string{"total": "Brutto", "lines": "Posten", "lines.amount": "Betrag"}}}
		o.dropText("a.pdf", invoicetest.Invoice(0))
		must(0, os.WriteFile(filepath.Join(post, "b.pdf"), invoicetest.PDF(invoicetest.Invoice(0)), 0o644))
		documents := want(t, o.run(), "1 invoice final", "1 invoice parked")
		journal := o.show(documents[1].ID).Journal
		if last := journal[len(journal)-1]; last.Outcome != "parked" || !strings.Contains(last.Message, "classifier post and the kind invoice") {
			t.Errorf("the journal ends with %+v", last)
		}
		o.Inbox.Models = append(o.Inbox.Models, config.RecognitionModel{Classifier: "post", Kind: "invoice", Engine: config.EngineNone})
		want(t, o.run(), "1 invoice final")
		read, passed := o.show(documents[0].ID).Record, o.show(documents[1].ID).Record
		if read.Fields["Brutto"].Value != "119.00" || read.Tables["Posten"][1]["Betrag"].Value != "60.00" || passed.Engine != config.EngineNone || len(passed.Fields) != 0 {
			t.Errorf("got %+v and %+v", read, passed)
		}
	})
}

// intelligence answers as Document Intelligence does, after one poll that is still running. It lists the pages of each request.
func intelligence(t *testing.T, results map[string]string) (at config.Azure, calls *[]string) {
	t.Setenv("TEST_DI_KEY", "di-secret")
	var mu sync.Mutex
	calls, polls := new([]string), 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		name := strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, "/documentintelligence/"), ":analyze")
		switch {
		case r.Header.Get("Ocp-Apim-Subscription-Key") != "di-secret":
			w.WriteHeader(http.StatusUnauthorized)
		case r.Method == http.MethodPost:
			_, pages := textOf(t, must(io.ReadAll(r.Body)))
			*calls = append(*calls, fmt.Sprint(name, "?", r.URL.RawQuery, " ", pages))
			w.Header().Set("Operation-Location", "http://"+r.Host+"/documentintelligence/"+name)
			w.WriteHeader(http.StatusAccepted)
		case polls == 0:
			polls++
			must(fmt.Fprint(w, `{"status": "running"}`))
		default:
			must(fmt.Fprintf(w, `{"status": "succeeded", "analyzeResult": %s}`, results[name]))
		}
	}))
	t.Cleanup(server.Close)
	return config.Azure{Endpoint: server.URL, ID: "x", KeyEnv: "TEST_DI_KEY"}, calls
}

func TestDocumentIntelligenceGetsTheFirstPagesAndIsPaidOnce(t *testing.T) {
	at, calls := intelligence(t, map[string]string{
		"documentClassifiers/x": `{"documents": [{"docType": "../../x", "confidence": 0.99, "boundingRegions": [{"pageNumber": 1}]},
			{"docType": "Eingangsrechnung", "confidence": 0.97, "boundingRegions": [{"pageNumber": 2}]}]}`,
		"documentModels/x": `{"pages": [{"pageNumber": 1}, {"pageNumber": 2}, {"pageNumber": 3}], "documents": [{"fields": {
			"InvoiceTotal": {"valueCurrency": {"amount": 119, "currencyCode": "EUR"}, "content": "119,00", "boundingRegions": [{"pageNumber": 1, "polygon": [1, 2, 3, 2, 3, 4, 1, 4]}]},
			"Items": {"valueArray": [{"valueObject": {"Amount": {"valueCurrency": {"amount": 40.1}}}}]}}}],
			"tables": [{"cells": [{"kind": "columnHeader", "content": "Artikel"}, {"rowIndex": 1, "content": "Toner"}]}]}`,
	})
	o := newOffice(t, "")
	o.Inbox.Classifiers = []config.Classifier{{Name: "paid", Engine: config.EngineAzure, Pages: 2, Azure: at, Kinds: map[string]string{"invoice": "Eingangsrechnung"}}}
	o.Inbox.Models = []config.RecognitionModel{{Classifier: "paid", Kind: "invoice", Engine: config.EngineAzure, Azure: at, Map: map[string]string{"InvoiceTotal": "sum"}}}
	from := o.Inbox.From
	run := func() inbox.Report {
		o.Inbox.From = from
		o.dropText("a.pdf", letter, invoicetest.Invoice(0), "Anlage", "Anlage")
		o.Inbox.From, o.Inbox.Channels = "", []config.Channel{{From: from, Classifier: "paid"}}
		return o.run()
	}
	t.Setenv("TEST_DI_KEY", "wrong-secret")
	if d := want(t, run(), "failed")[0]; !strings.Contains(d.Reason, "401") || strings.Contains(d.Reason, "wrong-secret") {
		t.Errorf("the reason is %q", d.Reason)
	}
	t.Setenv("TEST_DI_KEY", "di-secret")
	d := want(t, o.retry(), "1 other review", "2-4 invoice final")[1]
	record := o.show(d.ID).Record
	if f := record.Fields["sum"]; f.Value != "119.00" || f.Status != form.Verified || f.Page != 2 || f.Box != [4]float64{72, 144, 216, 288} ||
		record.Tables["Items"][0]["Amount"].Value != "40.10" || record.Tables["table_1"][0]["Artikel"].Value != "Toner" {
		t.Errorf("the record is %+v", record)
	}
	if written := string(must(os.ReadFile(filepath.Join(o.Inbox.To, pair("final", d)[0])))); !strings.Contains(written, "analyzeResult") || len(filesIn(filepath.Join(o.Inbox.To, "failed"))) > 0 {
		t.Errorf("the raw JSON is missing, or failed/ is not empty: %s", written)
	}
	o.Inbox.To += "2"
	want(t, run(), "1 other review", "2-4 invoice final")
	if got := strings.Join(*calls, ", "); got != "documentClassifiers/x?api-version=2024-11-30&split=auto 2, documentModels/x?api-version=2024-11-30 3" {
		t.Errorf("the calls were %s", got)
	}
}

func TestAFileThatHangsBlocksOnlyItsOwnPlaceInTheBatch(t *testing.T) {
	const batch, documents = 2, 5
	t.Setenv("TEST_DI_KEY", "key")
	o, slow := newOffice(t, ""), t.TempDir()
	var delivered sync.WaitGroup
	delivered.Add(documents)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/hook" {
			delivered.Done()
			return
		}
		delivered.Wait()
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer server.Close()
	o.Inbox.Batch, o.Inbox.Channels = batch, []config.Channel{{From: slow, Classifier: "paid"}}
	o.Inbox.Classifiers = []config.Classifier{{Name: "paid", Engine: config.EngineAzure, Pages: 1, Azure: config.Azure{Endpoint: server.URL, ID: "x", KeyEnv: "TEST_DI_KEY"}}}
	o.Inbox.Targets = []config.Target{{Name: "hook", Type: config.TargetREST, URL: server.URL + "/hook"}}
	must(0, os.WriteFile(filepath.Join(slow, "0.pdf"), invoicetest.PDF(letter), 0o644))
	for i := range documents {
		o.dropText(fmt.Sprint(i+1, ".pdf"), invoicetest.Invoice(i))
	}
	want(t, o.run(), append([]string{"failed"}, slices.Repeat([]string{"1 invoice final"}, documents)...)...)
	if retried := o.entries("split retry"); retried != o.Retry.Attempts-1 {
		t.Errorf("it was retried %d times", retried)
	}
}

func TestAModelsProposalsAreChecked(t *testing.T) {
	t.Parallel()
	server := llmtest.Start(t, llmtest.Script(
		llmtest.Error(529),
		llmtest.Text(`{"documents": [{"first_page": 1, "kind": "permit", "confidence": 0.9}, {"first_page": 2, "kind": "permit", "confidence": 1}]}`),
		llmtest.Error(401),
		llmtest.Text(`{"fields": [{"name": "fee", "row": 0, "value": "40,50"}, {"name": "place", "row": 0, "value": "Mondbasis"},
			{"name": "days.day", "row": 1, "value": "01.07.2026"}, {"name": "unasked", "row": 0, "value": "Beginn"}]}`),
	))
	o := newOffice(t, "")
	text, _ := permit(0)
	o.dropText("a.pdf", text, letter)
	o.Models = server.Settings()
	o.Inbox.Classifiers = []config.Classifier{{Name: "local", Engine: config.EngineModel, Pages: 1, Kinds: map[string]string{"permit": "a permit"}}}
	o.Inbox.Models = []config.RecognitionModel{{Kind: "permit", Engine: config.EngineModel, Schema: map[string]string{"fee": "", "place": "", "file": "", "days.day": ""}}}
	want(t, o.run(), "1-2 permit stuck")
	r := o.show(want(t, o.release(want(t, o.retry(), "1-2 permit review")[0]), "1-2 permit final")[0].ID).Record
	if fee := r.Fields["fee"]; fee.Value != "40.50" || fee.Status != form.Unchecked || fee.Page != 1 || r.Fields["place"].Status != form.Mismatch ||
		len(r.Fields) != 2 || len(r.Findings) != 2 || r.Tables["days"][0]["day"].Value != "2026-07-01" {
		t.Errorf("the record is %+v", r)
	}
	if shown := server.Requests()[1].Text(); strings.Contains(shown, "Sommerfest") || !strings.Contains(shown, "Aktenzeichen") {
		t.Errorf("the classifier was shown %s", shown)
	}
	o.with(func(in *inbox.Inbox) { must(in.Purge(t.Context(), false, r.ID)) })
	o.wantNoTrace("Mondbasis")
}
