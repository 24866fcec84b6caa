package fetch

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"beleg/internal/ext/retry"
)

func TestErrorClasses(t *testing.T) {
	w := newWorld(t)
	w.opts.MaxBytes = 2000
	w.serve("s.test/robots.txt", "User-agent: beleg\nDisallow: /secret")
	w.answer("s.test/410", 410)
	w.answer("s.test/403", 403)
	w.answer("s.test/304", 304)
	w.answer("s.test/500", 500)
	w.answer("s.test/loop", 302, "Location", "/loop")
	w.answer("s.test/ftp", 302, "Location", "ftp://s.test/a")
	w.answer("t.test/hop", 302, "Location", "http://s.test/secret")
	w.answer("down.test/robots.txt", 503)
	w.serve("s.test/login.pdf", "<html>Bitte anmelden")
	w.serve("s.test/empty", "<html>Willkommen")
	w.serve("s.test/json", `{"a":1}`)
	w.serve("s.test/big", pdf+strings.Repeat(" ", 2000))
	w.raw("s.test/endless", "HTTP/1.0 200 OK\r\n\r\n"+pdf+strings.Repeat(" ", 2000))
	w.raw("s.test/reset", "")
	w.raw("s.test/short", "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n%PDF-1.7")
	w.raw("s.test/unframed", "HTTP/1.0 200 OK\r\n\r\n%PDF-1.7")
	w.handle("s.test/silent", func(_ http.ResponseWriter, req *http.Request) {
		w.clock.advance(time.Minute)
		<-req.Context().Done()
	})
	w.handle("s.test/slow", func(rw http.ResponseWriter, req *http.Request) {
		_, _ = io.WriteString(rw, pdf)
		_ = http.NewResponseController(rw).Flush()
		w.clock.advance(time.Hour)
		<-req.Context().Done()
	})
	for target, want := range map[string]string{
		"s.test/404": "gap:not_found", "s.test/410": "gap:gone", "s.test/403": "gap:forbidden", "s.test/304": "gap:rejected",
		"s.test/loop": "gap:too_many_redirects", "s.test/ftp": "gap:bad_url", "a:b@s.test/": "gap:bad_url", "unknown.test/": "gap:unknown_host",
		"s.test/secret": "gap:robots", "t.test/hop": "gap:robots", "s.test/login.pdf": "gap:not_pdf", "s.test/empty": "gap:nothing_found",
		"s.test/json": "gap:bad_oparl", "s.test/big": "gap:too_large", "s.test/endless": "gap:too_large",
		"s.test/500": "retry", "down.test/a": "retry", "s.test/reset": "retry", "s.test/short": "retry", "s.test/unframed": "retry",
		"s.test/silent": "retry", "s.test/slow": "retry",
	} {
		if r := w.fetch("http://" + target); r.outcome() != "0/0 "+want {
			t.Errorf("%s: got %s (%v), want %s", target, r.outcome(), r.err, want)
		}
	}
	if n := w.requests("/secret") + w.requests("down.test/a"); n > 0 {
		t.Errorf("%d requests were made without leave", n)
	}
}

func TestOurOwnFailureLosesNoFile(t *testing.T) {
	w := newWorld(t)
	w.serve("s.test/a", pdf)
	broken, full := w.opts, errors.New("disk full")
	broken.TempDir = filepath.Join(broken.TempDir, "missing")
	w.expect(w.fetchWith(New(broken), Source{URL: "http://s.test/a"}), "0/0 retry")
	if _, err := New(w.opts).Fetch(t.Context(), Source{URL: "http://s.test/a"}, func(File) error { return full }); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	w.expect(w.fetch("http://s.test/a"), "1/0 ok")
	w.expect(w.fetch("http://s.test/a"), "1/1 ok")
	w.expect(w.fetchWith(New(w.opts), Source{URL: "http://s.test/a", Refresh: true}), "1/0 ok")
}

func TestPageLinksAreRechecked(t *testing.T) {
	w := newWorld(t)
	w.serve("www.s.test/", `<a href=/f>Finanzen</a><a href=/sport>Sport</a>`)
	w.serve("www.s.test/f", `<a href=/dead.pdf>Haushalt 2024</a><a href=/busy.pdf>Haushalt 2025</a>
		<a href="http://ris.s.test/get?id=7">Haushalt 2026</a><a href=http://other.test/a.pdf>Haushalt</a><a href=/>Haushalt</a>`)
	w.answer("www.s.test/busy.pdf", 502)
	w.serve("ris.s.test/get", pdf)
	w.serve("other.test/a.pdf", pdf)
	o := w.expect(w.fetch("http://www.s.test"), "1/0 retry not_found").files[0].Origin
	way := []string{"http://www.s.test/", "http://www.s.test/f", "http://ris.s.test/get?id=7"}
	if !slices.Equal(o.Way, way) || o.Page != way[1] || o.Title != "Haushalt 2026" || o.ETag == "" || o.Time.IsZero() {
		t.Errorf("origin %+v", o)
	}
	w.serve("www.s.test/busy.pdf", pdf)
	w.expect(w.fetch("http://www.s.test"), "2/1 ok not_found")
	w.serve("ris.s.test/get", pdf+"new")
	if r := w.expect(w.fetch("http://www.s.test"), "2/1 ok not_found"); r.files[1].Unchanged {
		t.Error("the change behind an unchanged page was missed")
	}
	if n := w.requests("sport") + w.requests("other.test"); n > 0 {
		t.Errorf("%d requests off topic or off site", n)
	}
	c := New(w.opts)
	w.expect(w.fetchWith(c, Source{URL: way[0], OtherSites: true}), "3/2 ok not_found")
	w.expect(w.fetchWith(c, Source{URL: way[0], MaxDepth: -1}), "0/0 gap:nothing_found")
	w.expect(w.fetchWith(c, Source{URL: way[0], MaxPages: 1}), "0/0 gap:limit_reached limit_reached")
}

func TestPaceAgentAndLastModified(t *testing.T) {
	w := newWorld(t)
	w.opts.Version, w.opts.Contact = "1.2", "a@s.test\r\nX: y"
	w.serve("s.test/robots.txt", "User-agent: *\nCrawl-delay: 40")
	start := w.clock.Now()
	w.handle("s.test/a", func(rw http.ResponseWriter, req *http.Request) {
		if got := req.UserAgent(); got != "beleg/1.2 (collects municipal budgets; +a@s.testX:y)" {
			t.Errorf("user agent %q", got)
		}
		http.ServeContent(rw, req, "", start, strings.NewReader(pdf))
	})
	c, source := New(w.opts), Source{URL: "http://s.test/a"}
	w.expect(w.fetchWith(c, source), "1/0 ok")
	w.expect(w.fetchWith(c, source), "1/1 ok")
	if took := w.clock.Now().Sub(start); took != 41*time.Second || w.requests("robots") != 1 {
		t.Errorf("three requests took %v, %d of them for robots.txt", took, w.requests("robots"))
	}
	w.clock.advance(24 * time.Hour)
	w.answer("s.test/robots.txt", 500)
	w.expect(w.fetchWith(c, source), "1/1 ok")
	w.answer("s.test/robots.txt", 301, "Location", "http://t.test/r")
	w.serve("t.test/r", "User-agent: *\nDisallow: /")
	w.expect(w.fetchWith(c, source), "0/0 gap:robots")
}

func TestRetryAfterHoldsBackEveryClient(t *testing.T) {
	w := newWorld(t)
	w.answer("a.test/x", 429, "Retry-After", "120")
	w.answer("b.test/x", 503, "Date", "Mon, 02 Mar 2020 10:00:00 GMT", "Retry-After", "Mon, 02 Mar 2020 11:00:00 GMT")
	w.answer("c.test/robots.txt", 429)
	for host, pause := range map[string]time.Duration{"a.test": 2 * time.Minute, "b.test": time.Hour, "c.test": time.Minute} {
		first, asked := w.fetch("http://"+host+"/x"), w.requests(host)
		for _, r := range []result{first, w.fetch("http://" + host + "/y")} {
			if temporary, ok := errors.AsType[*retry.Error](r.err); !ok || !temporary.NotBefore.Equal(w.clock.Now().Add(pause)) {
				t.Errorf("%s: got %#v", host, r.err)
			}
		}
		if w.requests(host) != asked {
			t.Errorf("%s was asked during its pause", host)
		}
	}
}

func TestPrivateAddresses(t *testing.T) {
	for _, proxy := range []*url.URL{nil, {Scheme: "http", Host: "proxy.test"}} {
		t.Run("proxy "+map[bool]string{true: "off", false: "on"}[proxy == nil], func(t *testing.T) {
			w := newWorld(t)
			w.opts.Proxy = http.ProxyURL(proxy)
			w.serve("intern.test/a.pdf", pdf)
			w.serve("intern.test/", `<a href=a.pdf>Haushalt</a>`)
			w.answer("intern.test/out", 302, "Location", "http://s.test/in")
			w.answer("s.test/in", 302, "Location", "http://intern.test/a.pdf")
			w.serve("s.test/", `<a href=http://intern.test/a.pdf>Haushalt</a>`)
			c := New(w.opts)
			w.expect(w.fetchWith(c, Source{URL: "http://intern.test/"}), "1/0 ok")
			w.expect(w.fetchWith(c, Source{URL: "http://s.test/in"}), "0/0 gap:refused_address")
			w.expect(w.fetchWith(c, Source{URL: "http://intern.test/out"}), "0/0 gap:refused_address")
			w.expect(w.fetchWith(c, Source{URL: "http://s.test/", OtherSites: true}), "0/0 gap:refused_address refused_address")
			if n := w.requests("a.pdf"); n != 1 {
				t.Errorf("the private file was asked for %d times", n)
			}
		})
	}
}

func TestPublicHostCannotTurnPrivate(t *testing.T) {
	w := newWorld(t)
	w.private = func(string) bool { return slices.Contains(w.asked, "s.test/") }
	w.answer("s.test/", 302, "Location", "/a.pdf", "Connection", "close")
	w.serve("s.test/a.pdf", pdf)
	w.expect(w.fetch("http://s.test/"), "0/0 gap:refused_address")
}
