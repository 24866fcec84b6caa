package inbox_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/office/form"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/drivertest"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { drivertest.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// office is an installation with one channel. Each command starts a driver with the settings as they are then.
type office struct {
	t testing.TB
	config.Config
	data *driver.Data
}

func newOffice(t testing.TB, database string) *office {
	root := t.TempDir()
	o := &office{t, config.Default(), must(driver.Create(t.Context(), storage.Location{Folder: filepath.Join(root, "data"), Database: database}))}
	t.Cleanup(func() { must(0, o.data.Close()) })
	o.Inbox.From, o.Inbox.To, o.Inbox.Settle.Duration = filepath.Join(root, "in #%"), filepath.Join(root, "out"), 20*time.Millisecond
	o.Node.Poll.Duration, o.Retry.Backoff.Duration, o.Retry.Attempts = 20*time.Millisecond, time.Millisecond, 3
	must(0, os.Mkdir(o.Inbox.From, 0o755))
	return o
}

func onBoth(t *testing.T, test func(*testing.T, *office)) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) { test(t, newOffice(t, database(t))) })
}

func (o *office) with(use func(*inbox.Inbox)) {
	driver := must(o.data.Start(o.t.Context(), driver.Options{Options: runner.Options{Config: o.Config}}))
	defer func() { must(0, driver.Stop()) }()
	use(must(inbox.Open(o.t.Context(), driver, o.Inbox, nil)))
}

func (o *office) run() (r inbox.Report) {
	o.with(func(in *inbox.Inbox) { r = must(in.Run(o.t.Context())) })
	return r
}

// release lets a document in review go on, and works the inbox.
func (o *office) release(d inbox.Document) inbox.Report {
	o.with(func(in *inbox.Inbox) { must(0, in.Release(o.t.Context(), d.ID, person)) })
	return o.run()
}

func (o *office) retry(ids ...string) (r inbox.Report) {
	o.with(func(in *inbox.Inbox) {
		must(in.Retry(o.t.Context(), ids...))
		r = must(in.Drain(o.t.Context()))
	})
	return r
}

func (o *office) drop(name string, content []byte) {
	path := filepath.Join(o.Inbox.From, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o755))
	must(0, os.WriteFile(path, content, 0o644))
}

func (o *office) dropText(name string, texts ...string) {
	o.drop(name, invoicetest.PDF(invoicetest.Stack(texts...)))
}

func (o *office) show(id string) inbox.Way {
	return must(inbox.RecordsOf(o.data.Storage).Show(o.t.Context(), id))
}

// entries counts those of the whole journal that have a stage and an outcome, given as "analyse done".
func (o *office) entries(what string) (count int) {
	for _, e := range must(o.data.Status.Journal(o.t.Context(), 10000)) {
		if e.Stage+" "+string(e.Outcome) == what {
			count++
		}
	}
	return count
}

func filesIn(folder string) (names []string) {
	_ = filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error { // A missing folder has none.
		if err == nil && !entry.IsDir() {
			names = append(names, filepath.ToSlash(must(filepath.Rel(folder, path))))
		}
		return err
	})
	return names
}

func (o *office) wantFiles(names ...string) {
	o.t.Helper()
	if slices.Sort(names); !slices.Equal(filesIn(o.Inbox.To), names) {
		o.t.Errorf("the output has %q, want %q", filesIn(o.Inbox.To), names)
	}
}

func pair(folder string, d inbox.Document) []string {
	return []string{folder + "/" + d.ID + ".json", folder + "/" + d.ID + ".pdf"}
}

// want checks each document's pages, kind and state, given as "1-2 invoice final".
func want(t *testing.T, r inbox.Report, documents ...string) []inbox.Document {
	t.Helper()
	var got []string
	for _, d := range r.Documents {
		got = append(got, strings.TrimSpace(d.Pages()+" "+d.Kind+" "+string(d.State)))
	}
	if !slices.Equal(got, documents) {
		t.Fatalf("got %q, want %q\n%+v", got, documents, r)
	}
	return r.Documents
}

func textOf(t testing.TB, content []byte) (text string, pages int) {
	doc := must(pdf.Open(content, pdf.Options{}))
	defer doc.Close()
	return form.Lay(must(doc.Range(t.Context(), 1, doc.PageCount()))).String(), doc.PageCount()
}

// receiver is a REST target. It answers with status, if that is set.
type receiver struct {
	config.Target
	status   atomic.Int32
	mu       sync.Mutex
	ids      []string
	accepted []inbox.Record
}

func (o *office) receiver(name string, required bool) *receiver {
	r := &receiver{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.ids = append(r.ids, request.Header.Get("webhook-id")); r.status.Load() != 0 {
			w.WriteHeader(int(r.status.Load()))
			return
		}
		var body struct{ Data inbox.Record }
		must(0, json.Unmarshal(must(io.ReadAll(request.Body)), &body))
		r.accepted = append(r.accepted, body.Data)
	}))
	o.t.Cleanup(server.Close)
	r.Target = config.Target{Name: name, Type: config.TargetREST, Required: required, URL: server.URL}
	o.Inbox.Targets = append(o.Inbox.Targets, r.Target)
	return r
}

const letter = `Verein Beispiel e.V.

Sehr geehrte Damen und Herren,
wir laden Sie zu unserem Sommerfest ein.`

// unsure has a total, and no word that says what it is.
const unsure = `Zettel

Blumen                 12,00
Gesamtbetrag           12,00`

var person = inbox.Decision{By: "tester"}
