package deliver

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/retry"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var parcel = Parcel{
	ID: "abc", Title: "invoice 1\r\nX: y", Date: "2026-03-02", PDF: []byte("%PDF"),
	Record: []byte(`{"fields": {"total": {"value": "1\",\"admin\":\"$pdf"}}, "tables": {"lines": [{"n": 1}, {"n": 12345678901234567890}]}}`),
}

func TestRESTSignsAShapedBody(t *testing.T) {
	t.Setenv("TEST_SECRET", "whsec_c2VjcmV0")
	t.Setenv("TEST_AUTH", "Bearer token\n")
	var header http.Header
	var body []byte
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { header, body = r.Header, must(io.ReadAll(r.Body)) }))
	defer server.Close()
	receipt := must(must(New(config.Target{
		Name: "books", Type: config.TargetREST, URL: server.URL, SecretEnv: "TEST_SECRET", HeadersEnv: map[string]string{"Authorization": "TEST_AUTH"},
		Body: `{"a": "$fields.total.value", "b": "$tables.lines.*.n", "c": "$pdf", "d": "$$5", "e": "$missing", "f": "plain"}`,
	})).Deliver(t.Context(), parcel, Receipt{}))
	if want := `{"a":"1\",\"admin\":\"$pdf","b":[1,12345678901234567890],"c":"JVBERg==","d":"$5","e":null,"f":"plain"}`; string(body) != want {
		t.Errorf("the body is %s", body)
	}
	at := time.Unix(must(strconv.ParseInt(header.Get("webhook-timestamp"), 10, 64)), 0)
	if header.Get("webhook-signature") != must(Sign("whsec_c2VjcmV0", "msg_abc_books", at, body)) || header.Get("webhook-id") != receipt.Reference || header.Get("Authorization") != "Bearer token" {
		t.Errorf("the header is %v", header)
	}
}

func TestATargetWithoutAddressIsSkippedAndOneWithoutItsSecretFails(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("it has been sent unsigned") }))
	defer server.Close()
	t.Setenv("TEST_UNSET", "")
	for _, c := range []struct {
		config.Target
		skipped bool
	}{
		{config.Target{Type: config.TargetREST, URLEnv: "TEST_UNSET"}, true},
		{config.Target{Type: config.TargetREST, URLEnv: "TEST_UNSET", Required: true}, false},
		{config.Target{Type: config.TargetREST, URL: server.URL, SecretEnv: "TEST_UNSET"}, false},
	} {
		_, err := must(New(c.Target)).Deliver(t.Context(), parcel, Receipt{})
		if errors.Is(err, ErrUnconfigured) != c.skipped || !strings.Contains(fmt.Sprint(err), "TEST_UNSET") {
			t.Errorf("%+v: %v", c.Target, err)
		}
	}
}

func TestRetryAfterIsRespected(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "7200")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer server.Close()
	_, err := must(New(config.Target{Type: config.TargetREST, URL: server.URL})).Deliver(t.Context(), parcel, Receipt{})
	if later, ok := errors.AsType[*retry.Error](err); !ok || time.Until(later.NotBefore) < time.Hour {
		t.Errorf("got %v", err)
	}
}

// paperlessServer speaks version 9 of the API. It gives each answer about a task once, and the last for good.
type paperlessServer struct {
	tasks   []string
	stored  string
	uploads []string
	version string
	// listed are the tasks of earlier uploads. Once they have been asked for, storedThen is stored.
	listed, storedThen string
}

func (p *paperlessServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Version", p.version)
	switch {
	case r.Header.Get("Authorization") != "Token secret":
		w.WriteHeader(http.StatusUnauthorized)
	case r.Header.Get("Accept") != "application/json; version=9":
		w.WriteHeader(http.StatusNotAcceptable)
	case r.URL.Path == "/api/documents/post_document/":
		file, head, err := r.FormFile("document")
		must(0, err)
		p.uploads = append(p.uploads, fmt.Sprintf("%s %s %q %s %s", head.Filename, must(io.ReadAll(file)), r.FormValue("title"), r.FormValue("created"), r.Form["tags"]))
		must(fmt.Fprint(w, `"task-1"`))
	case r.URL.String() == "/api/tasks/?task_id=task-1":
		if must(fmt.Fprintf(w, `[{"task_id": "task-1", %s}]`, p.tasks[0])); len(p.tasks) > 1 {
			p.tasks = p.tasks[1:]
		}
	case r.URL.String() == "/api/tasks/?task_name=consume_file&name=abc.pdf":
		must(fmt.Fprintf(w, "[%s]", p.listed))
		p.stored = p.storedThen
	case p.stored != "" && r.URL.Query().Get("checksum__iexact") == p.stored:
		must(fmt.Fprint(w, `{"results": [{"id": 7}]}`))
	default:
		must(fmt.Fprint(w, `{"results": []}`))
	}
}

const pdfMD5, pdfSHA256 = "bfa4b10a76324b166cfdad5e02a63730", "315d429b7714cedb6ad04ac31240145257692630457f3c88253c5beceac76027" // of "%PDF"

func TestPaperlessDeliversOnlyWhatItHasStored(t *testing.T) {
	t.Setenv("TEST_TOKEN", "secret")
	for name, c := range map[string]struct {
		paperlessServer
		uploads            int
		reference, refusal string
	}{
		"stored":     {paperlessServer{tasks: []string{`"status": "STARTED", "related_document": null`, `"status": "SUCCESS", "related_document": "42"`}}, 1, "42", ""},
		"refused":    {paperlessServer{tasks: []string{`"status": "FAILURE", "result": "no text"`}}, 1, "", "no text"},
		"there in 2": {paperlessServer{stored: pdfMD5}, 0, "7", ""},
		"there in 3": {paperlessServer{stored: pdfSHA256}, 0, "7", ""},
	} {
		server := httptest.NewServer(&c.paperlessServer)
		target := must(New(config.Target{Type: config.TargetPaperless, URL: server.URL + "/api/", SecretEnv: "TEST_TOKEN", Tags: []int{3, 4}}))
		receipt, err := target.Deliver(t.Context(), parcel, Receipt{})
		if c.uploads > 0 {
			if receipt != (Receipt{Task: "task-1"}) || c.paperlessServer.uploads[0] != `abc.pdf %PDF "invoice 1\r\nX: y" 2026-03-02 [3 4]` {
				t.Errorf("%s: the upload %q gives %+v, %v", name, c.paperlessServer.uploads, receipt, err)
			}
			receipt, err = target.Deliver(t.Context(), parcel, receipt)
		}
		server.Close()
		if receipt != (Receipt{Reference: c.reference}) || (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) || len(c.paperlessServer.uploads) != c.uploads {
			t.Errorf("%s: %+v, %v after %d uploads", name, receipt, err, len(c.paperlessServer.uploads))
		}
	}
}

func TestPaperlessGetsNoSecondUploadAfterALostTask(t *testing.T) {
	t.Setenv("TEST_TOKEN", "secret")
	listed := func(file, status string) string {
		return fmt.Sprintf(`{"task_id": "lost", "task_file_name": %q, "status": %q}`, file, status)
	}
	uploaded := Receipt{Task: "task-1"}
	for name, c := range map[string]struct {
		paperlessServer
		want Receipt
	}{
		"waiting":          {paperlessServer{listed: listed("abc.pdf", "PENDING")}, Receipt{Task: "lost"}},
		"at work":          {paperlessServer{listed: listed("abc.pdf", "FAILURE") + "," + listed("abc.pdf", "STARTED")}, Receipt{Task: "lost"}},
		"stored meanwhile": {paperlessServer{listed: listed("abc.pdf", "SUCCESS"), storedThen: pdfSHA256}, Receipt{Reference: "7"}},
		"deleted since":    {paperlessServer{listed: listed("abc.pdf", "SUCCESS")}, uploaded},
		"failed":           {paperlessServer{listed: listed("abc.pdf", "FAILURE")}, uploaded},
		"another file":     {paperlessServer{listed: listed("xabc.pdf", "PENDING")}, uploaded},
		"not asked in 2":   {paperlessServer{listed: "no JSON", version: "2.20.0"}, uploaded},
	} {
		server := httptest.NewServer(&c.paperlessServer)
		got, err := must(New(config.Target{Type: config.TargetPaperless, URL: server.URL, SecretEnv: "TEST_TOKEN"})).Deliver(t.Context(), parcel, Receipt{})
		if server.Close(); got != c.want || err != nil || (len(c.uploads) > 0) != (c.want == uploaded) {
			t.Errorf("%s: %+v, %v after %d uploads", name, got, err, len(c.uploads))
		}
	}
}

func TestARefusalKeepsItsReasonAndNoSecret(t *testing.T) {
	t.Setenv("TEST_AUTH", "Bearer header-secret")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, fmt.Sprint("unknown\x1b\ncost centre for ", r.URL, r.Header.Get("Authorization"), strings.Repeat(" x", 900)), http.StatusUnprocessableEntity)
	}))
	defer server.Close()
	target := config.Target{Type: config.TargetREST, URL: server.URL + "/path-secret?key=query-secret", HeadersEnv: map[string]string{"Authorization": "TEST_AUTH"}}
	_, err := must(New(target)).Deliver(t.Context(), parcel, Receipt{})
	_, lasting := errors.AsType[*retry.Rejected](err)
	if said := fmt.Sprint(err); !lasting || !strings.Contains(said, "unknown cost centre") || strings.Contains(said, "secret") || len(said) > 400 {
		t.Errorf("got %q", said)
	}
}

func TestACheckOfPaperlessNamesWhatIsMissing(t *testing.T) {
	for want, c := range map[string]struct {
		path   string
		status int
	}{
		"<nil>": {}, "too old": {"/api/documents/", 406}, "does not know the token": {"/api/documents/", 401},
		"Document: View": {"/api/documents/", 403}, "PaperlessTask: View": {"/api/tasks/", 403}, "Document: Add": {uploadPath, 403},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if _, _, err := r.FormFile("document"); err == nil {
				t.Error("a check has uploaded a document")
			}
			status := map[string]int{"/api/documents/": 200, "/api/tasks/": 200, uploadPath: 400}
			status[c.path] = c.status
			w.WriteHeader(status[r.URL.Path])
			must(io.WriteString(w, "null"))
		}))
		_, err := must(New(config.Target{Type: config.TargetPaperless, URL: server.URL})).Check(t.Context())
		if server.Close(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
