// Package fetch gets budget PDFs from the web, politely: from the URL of a PDF or
// ZIP, from the links of a page, or from an OParl endpoint.
//
// It keeps no state of its own beyond robots.txt. A [Pacer] and a [Cache] hold
// the rest, and [Client.Fetch] hands each file to its caller.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"beleg/internal/ext/fetch/links"
	"beleg/internal/ext/retry"
)

// Source is a URL that the user named, with the bounds for following it.
type Source struct {
	URL string
	// MaxDepth is how many pages deep links are followed below the source's own
	// (default 5; negative for none). Files on the deepest pages are still fetched.
	MaxDepth int
	// MaxPages bounds the web pages (default 50), MaxFiles the downloads (default
	// 500) and MaxListPages the pages of OParl lists (default 2,000) of one call.
	MaxPages, MaxFiles, MaxListPages int
	// OtherSites lets a page's budget links leave the source's registered domain, and FilesElsewhere only those to files.
	OtherSites, FilesElsewhere bool
	// Refresh ignores the cache, so that everything is downloaded again.
	Refresh bool
}

// Validators are a server's marks for one version of a file.
type Validators struct{ ETag, LastModified string }

// Origin says where a file came from.
type Origin struct {
	// URL is the address as typed or linked, and FinalURL the one after redirects.
	URL, FinalURL string
	// Page is the linking page or OParl paper, and Title the link's text or the paper's name.
	Page, Title string
	// Way lists the URLs from the source to URL, both included.
	Way []string
	// Member is the name inside a ZIP. It is text, and no safe path.
	Member string
	// AGS is what the OParl body states, if anything.
	AGS  string
	Time time.Time
	Validators
}

// File is a PDF that a source offers.
type File struct {
	// Path is a temporary file, removed when the callback returns; the callback
	// may move it. It is empty if the file is Unchanged.
	Path string
	// Unchanged marks a file that was not downloaded because an earlier callback
	// with the same cache accepted it, possibly for another source.
	Unchanged bool
	// Name is the file's name for display, without folders.
	Name string
	// SHA256 is in lower-case hex.
	SHA256 string
	Size   int64
	Origin Origin
}

// Report is the outcome of one call beside its files.
type Report struct {
	// Files counts the files accepted, Unchanged those among them without a download.
	Files, Unchanged int
	// Gaps and Retries are the links that failed.
	Gaps    []*Gap
	Retries []*retry.Error
	// Withdrawn lists the URLs of files that an OParl endpoint has deleted since the last call.
	Withdrawn []string
	// Skipped lists the links to files that were not followed.
	Skipped []Skipped
}

// ParseURL checks a URL that a person typed. One that begins with "www." gets "https://".
func ParseURL(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(strings.ToLower(text), "www.") {
		text = "https://" + text
	}
	if u, err := url.Parse(text); err == nil && u.User != nil {
		return nil, gapf(BadURL, u.Redacted(), "a URL with a user name would be stored with every value's origin; remove the name")
	}
	u, err := links.Resolve(&url.URL{}, text)
	if err != nil {
		return nil, gapf(BadURL, printable(text), "%v; write it like https://www.musterhausen.de/haushalt", err)
	}
	return u, nil
}

// run is the state of one call to Fetch.
type run struct {
	*Client
	source Source
	keep   func(File) error
	report Report
	// inside reaches the typed host if that has no public address, and is nil otherwise.
	inside *http.Transport

	// cookies last as long as the call: council portals serve a file only to the session that saw its page.
	cookies http.CookieJar

	followed, skipped                 map[string]bool
	pages, files, listPages, sitemaps int
	// elsewhere is a budget link that was left because it leaves the site.
	elsewhere string
}

// Fetch calls keep for every PDF that source offers, one at a time. Validators
// are saved only after keep has returned nil, so a crash loses no file.
//
// The error is one of:
//   - nil: there were files. The report lists the links that are gaps.
//   - *[Gap]: the source yields nothing.
//   - *[retry.Error]: the source, one of its links or keep failed for now. The files
//     handed over stand, and will be Unchanged in the next call.
//   - the context's error.
func (c *Client) Fetch(ctx context.Context, source Source, keep func(File) error) (Report, error) {
	u, err := ParseURL(source.URL)
	if err != nil {
		return Report{}, err
	}
	source.URL = u.String()
	source.MaxDepth = max(0, cmp.Or(source.MaxDepth, 5))
	source.MaxPages = cmp.Or(source.MaxPages, 50)
	source.MaxFiles = cmp.Or(source.MaxFiles, 500)
	source.MaxListPages = cmp.Or(source.MaxListPages, 2000)
	r := &run{Client: c, source: source, keep: keep, followed: map[string]bool{}, skipped: map[string]bool{}}
	if r.cookies, err = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}); err != nil {
		return Report{}, err
	}
	if err = r.pin(ctx, u); err == nil {
		err = r.crawl(ctx, step{url: u, inside: r.inside != nil})
	}
	r.unskip()
	if r.inside != nil {
		r.inside.CloseIdleConnections()
	}
	switch {
	case ctx.Err() != nil:
		return r.report, ctx.Err()
	case err != nil:
		return r.report, classify(source.URL, err)
	}
	return r.report, r.outcome()
}

// note records the failure of a link, which must not cost the others.
func (r *run) note(url string, err error) {
	if err == nil {
		return
	}
	err = classify(url, err)
	if gap, ok := errors.AsType[*Gap](err); ok {
		r.report.Gaps = append(r.report.Gaps, gap)
	} else if temporary, ok := errors.AsType[*retry.Error](err); ok {
		r.report.Retries = append(r.report.Retries, temporary)
	}
}

func (r *run) outcome() error {
	switch report := r.report; {
	case len(report.Retries) > 0:
		all := *report.Retries[0]
		for _, temporary := range report.Retries {
			if temporary.NotBefore.After(all.NotBefore) {
				all.NotBefore = temporary.NotBefore
			}
		}
		return &all
	case report.Files > 0:
		return nil
	case len(report.Gaps) > 0:
		first := report.Gaps[0]
		return gapf(first.Reason, r.source.URL, "no budget could be fetched: %v", first)
	case r.elsewhere != "":
		return gapf(NothingFound, r.source.URL, "no budget on this site, but a link to %s; add that as a source or allow other sites", r.elsewhere)
	case r.pages > 1:
		return gapf(NothingFound, r.source.URL, "no budget PDF found on %d pages; name the page that lists the budgets, or the PDF itself", r.pages)
	}
	return gapf(NothingFound, r.source.URL, "no budget PDF found; name the page that lists the budgets, or the PDF itself")
}

// hand gives one PDF to the caller. An empty path marks it as unchanged.
func (r *run) hand(s step, rec record, c content, path string) error {
	origin := Origin{
		URL: s.url.String(), FinalURL: rec.Final, Title: printable(s.title), Way: s.way(), Member: c.Member,
		AGS: s.ags, Time: r.opts.Clock.Now().UTC(), Validators: rec.Validators, Page: s.page(),
	}
	if err := r.keep(File{path, path == "", c.Name, c.SHA256, c.Size, origin}); err != nil {
		return retryf(origin.URL, "keep the file: %w", err)
	}
	r.report.Files++
	if path == "" {
		r.report.Unchanged++
	}
	return nil
}
