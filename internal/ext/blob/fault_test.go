package blob

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func send(w http.ResponseWriter, content string) {
	w.Header().Set("Last-Modified", time.Unix(0, 0).UTC().Format(http.TimeFormat))
	fmt.Fprint(w, content)
}

// refuse answers in the way that both S3 and Azure do.
func refuse(w http.ResponseWriter, status int, code string) {
	w.Header().Set("x-ms-error-code", code)
	w.WriteHeader(status)
	fmt.Fprintf(w, "<Error><Code>%s</Code><Message>%s</Message></Error>", code, secret)
}

// eachRemote runs a test with each client, against a server of its own that handler makes.
func eachRemote(t *testing.T, handler func() http.HandlerFunc, test func(*testing.T, Store)) {
	environment(t, strings.Fields(s3Keys+" AZURE_STORAGE_SAS_TOKEN=sv=1&sig="+secret)...)
	for name, location := range map[string]string{"s3": "s3://plans?region=r&endpoint=", "azure": "azblob://plans?endpoint="} {
		store := mustOpen(t, location+serve(t, handler()))
		t.Run(name, func(t *testing.T) { test(t, store) })
	}
}

func TestFaultsAreNeitherAbsenceNorDamage(t *testing.T) {
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    error
	}{
		"busy":          {func(w http.ResponseWriter, _ *http.Request) { refuse(w, 503, "SlowDown") }, ErrUnavailable},
		"forbidden":     {func(w http.ResponseWriter, _ *http.Request) { refuse(w, 403, "sig="+secret) }, ErrRefused},
		"a proxy's 404": {http.NotFound, ErrRefused},
		"hung up":       {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, ErrUnavailable},
		"cut short": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			send(w, "ab")
		}, ErrUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			eachRemote(t, func() http.HandlerFunc { return c.handler }, func(t *testing.T, store Store) {
				t.Parallel()
				_, get := store.Get(t.Context(), Artifacts, Sum(nil))
				for _, err := range []error{get, store.Check(t.Context(), Executables, Sum(nil))} {
					if !errors.Is(err, c.want) || strings.Contains(err.Error(), secret) {
						t.Errorf("got %v, want %v", err, c.want)
					}
				}
			})
		})
	}
}

func TestUploadStartsOverAfterAFault(t *testing.T) {
	const content = "the whole file"
	path := filepath.Join(t.TempDir(), "a.pdf")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	eachRemote(t, func() http.HandlerFunc {
		var uploads atomic.Int32
		return func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			azure := r.URL.Query().Has("sig")
			switch {
			case r.Method == http.MethodGet:
				refuse(w, 404, "NoSuchKey")
			case uploads.Add(1) == 1:
				refuse(w, 503, "SlowDown")
			case !strings.Contains(string(body), content):
				refuse(w, 400, "IncompleteBody")
			case azure:
				w.WriteHeader(http.StatusCreated)
			}
		}
	}, func(t *testing.T, store Store) {
		_, err := store.PutFile(t.Context(), Raw, path)
		must(t, err)
	})
}

func TestSilentConnectionFails(t *testing.T) {
	ours, theirs := net.Pipe()
	defer theirs.Close()
	conn := watchedConn{ours, time.Millisecond}
	for _, transfer := range []func([]byte) (int, error){conn.Read, conn.Write} {
		if _, err := transfer(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFileInPlaceOfTheFolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "blobs")
	must(t, os.WriteFile(path, nil, 0o600))
	fails(t, Folder(path), ErrRefused, secret)
}

func TestProbeMakesNoFolder(t *testing.T) {
	parent := t.TempDir()
	must(t, Folder(filepath.Join(parent, "data", "blobs")).Probe(t.Context()))
	if left, err := os.ReadDir(parent); len(left) > 0 || err != nil {
		t.Errorf("left %v, %v", left, err)
	}
}
