package fetch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"beleg/internal/ext/fetch/address"
	"beleg/internal/ext/retry"
)

const pdf = "%PDF-1.7\nplan\n%%EOF\n"

// fakeClock moves only when slept on or advanced.
type fakeClock struct {
	mu     sync.Mutex
	now    time.Time
	timers map[*time.Time]func()
}

func (c *fakeClock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (c *fakeClock) Sleep(ctx context.Context, d time.Duration) error {
	c.advance(d)
	return ctx.Err()
}

func (c *fakeClock) advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
	for due, f := range c.timers {
		if !due.After(c.now) {
			f()
		}
	}
}

func (c *fakeClock) AfterFunc(d time.Duration, f func()) func() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	due := new(c.now.Add(d))
	c.timers[due] = f
	return func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.timers, due)
		return true
	}
}

// world is an internet of one loopback server. Its resolver is a function, and
// its dialer connects to that server whatever address it is given.
type world struct {
	t     *testing.T
	clock *fakeClock
	opts  Options

	mu     sync.Mutex
	routes map[string]http.HandlerFunc
	asked  []string
	// private says which hosts resolve to the loopback address.
	private func(host string) bool
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	w := &world{t: t, routes: map[string]http.HandlerFunc{}, private: func(host string) bool { return host == "intern.test" }}
	w.clock = &fakeClock{now: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC), timers: map[*time.Time]func(){}}
	server := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, req *http.Request) {
		w.mu.Lock()
		w.asked = append(w.asked, req.Host+req.URL.RequestURI())
		handler := w.routes[req.Host+req.URL.Path]
		w.mu.Unlock()
		if handler == nil {
			handler = http.NotFound
		}
		handler(rw, req)
	}))
	t.Cleanup(server.Close)
	w.opts = Options{
		Clock: w.clock, TempDir: t.TempDir(), Cache: &MemoryCache{}, Pacer: &MemoryPacer{},
		Proxy: func(*http.Request) (*url.URL, error) { return nil, nil },
		Network: address.Network{
			Lookup: func(_ context.Context, host string) ([]netip.Addr, error) {
				w.mu.Lock()
				defer w.mu.Unlock()
				switch {
				case host == "unknown.test":
					return nil, &net.DNSError{Name: host, IsNotFound: true}
				case w.private(host):
					return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
				}
				return []netip.Addr{netip.MustParseAddr("11.0.0.1")}, nil
			},
			Dial: func(ctx context.Context, _, _ string) (net.Conn, error) {
				return (&net.Dialer{}).DialContext(ctx, "tcp", server.Listener.Addr().String())
			},
		},
	}
	return w
}

func (w *world) handle(route string, h http.HandlerFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.routes[route] = h
}

// serve answers with an ETag and a content type that says nothing.
func (w *world) serve(route, body string) {
	w.handle(route, func(rw http.ResponseWriter, req *http.Request) {
		rw.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(body))))
		rw.Header().Set("Content-Type", "text/plain")
		http.ServeContent(rw, req, "", time.Time{}, strings.NewReader(body))
	})
}

func (w *world) answer(route string, code int, header ...string) {
	w.handle(route, func(rw http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			rw.Header().Set(header[i], header[i+1])
		}
		rw.WriteHeader(code)
	})
}

// raw sends bytes and hangs up.
func (w *world) raw(route, answer string) {
	w.handle(route, func(rw http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(rw).Hijack(); err == nil {
			_, _ = io.WriteString(conn, answer)
			_ = conn.Close()
		}
	})
}

// requests counts the requests so far that hold part.
func (w *world) requests(part string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return strings.Count(strings.Join(w.asked, "\n"), part)
}

type result struct {
	Report
	files []File
	err   error
}

func (w *world) fetch(url string) result { return w.fetchWith(New(w.opts), Source{URL: url}) }

// fetchWith also checks every file's digest, and that no temporary file is left.
func (w *world) fetchWith(c *Client, source Source) (r result) {
	w.t.Helper()
	defer c.Close()
	r.Report, r.err = c.Fetch(w.t.Context(), source, func(f File) error {
		if data, err := os.ReadFile(f.Path); !f.Unchanged && (err != nil || fmt.Sprintf("%x", sha256.Sum256(data)) != f.SHA256) {
			w.t.Errorf("%s does not match its digest: %v", f.Origin.URL, err)
		}
		r.files = append(r.files, f)
		return nil
	})
	if left, _ := os.ReadDir(w.opts.TempDir); len(left) > 0 {
		w.t.Errorf("temporary files are left: %v", left)
	}
	return r
}

// outcome sums up a result as "files/unchanged error gaps…".
func (r result) outcome() string {
	class := fmt.Sprint(r.err)
	if gap, ok := errors.AsType[*Gap](r.err); ok {
		class = "gap:" + string(gap.Reason)
	} else if _, ok := errors.AsType[*retry.Error](r.err); ok {
		class = "retry"
	} else if r.err == nil {
		class = "ok"
	}
	for _, gap := range r.Gaps {
		class += " " + string(gap.Reason)
	}
	return fmt.Sprintf("%d/%d %s", r.Files, r.Unchanged, class)
}

func (w *world) expect(r result, want string) result {
	w.t.Helper()
	if got := r.outcome(); got != want {
		w.t.Fatalf("got %q, want %q (%v; %v)", got, want, r.err, r.Gaps)
	}
	return r
}
