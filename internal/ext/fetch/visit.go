package fetch

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"

	"beleg/internal/ext/fetch/links"
)

// visited is what a URL turned out to be.
type visited struct {
	record
	// at is the step after redirects, against which links resolve.
	at   step
	json []byte
}

// visit fetches one URL, conditionally if it is known, and hands over its PDFs.
func (r *run) visit(ctx context.Context, s step) (visited, error) {
	url := s.url.String()
	r.followed[url] = true
	known, err := load[record](ctx, r, url)
	if err != nil {
		return visited{}, err
	}
	resp, at, err := r.get(ctx, s, known)
	if err != nil {
		return visited{}, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode == http.StatusNotModified {
		return visited{record: known, at: at}, r.handUnchanged(s, known)
	}
	v := visited{at: at}
	v.Final = at.url.String()
	v.Validators = Validators{printable(resp.Header.Get("ETag")), printable(resp.Header.Get("Last-Modified"))}
	var body io.Reader
	if v.Kind, body, err = sniff(resp.Body, resp.Header.Get("Content-Type")); err != nil {
		return v, fmt.Errorf("download: %w", err)
	}
	failures := r.failures()
	switch v.Kind {
	case kindPDF, kindZIP:
		v.Contents, err = r.takeFile(s, v, resp, body)
	case kindJSON:
		v.json, err = readAll(url, body, maxJSON)
		return v, err
	case kindHTML:
		if v.Links, err = pageLinks(at, resp, body); err == nil && links.IsFileURL(s.url) {
			// In place of a file, a page is of use only if it passes on to one.
			if v.Links = slices.DeleteFunc(v.Links, func(l links.Link) bool { return l.Rank != links.Forward || !l.File }); len(v.Links) == 0 {
				err = notPDF(url, v.Kind)
			}
		}
		if !v.worthKeeping() {
			return v, err
		}
	default:
		err = notPDF(url, v.Kind)
	}
	if err != nil || r.failures() > failures {
		return v, err // not saved, so that what failed is tried again
	}
	return v, save(ctx, r, url, v.record)
}

// mostKeptLinks separates a page's own links from a whole site's menu, which would be stored with each of its pages.
const mostKeptLinks = 100

// worthKeeping reports whether a page's links may stand in for it next time. A form's fields may hold for one visit only.
func (v visited) worthKeeping() bool {
	return v.Validators != (Validators{}) && len(v.Links) <= mostKeptLinks && !slices.ContainsFunc(v.Links, func(l links.Link) bool { return l.Post != nil })
}

func (r *run) failures() int { return len(r.report.Gaps) + len(r.report.Retries) }

func (r *run) handUnchanged(s step, known record) error {
	for _, c := range known.Contents {
		if err := r.hand(s, known, c, ""); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) takeFile(s step, v visited, resp *http.Response, body io.Reader) ([]content, error) {
	file, err := r.download(s.url.String(), resp, v.Kind, body)
	if err != nil {
		return nil, err
	}
	defer file.remove()
	if v.Kind == kindZIP {
		return r.unpack(s, v.record, file.path)
	}
	c := content{Name: fileName(resp, v.at.url), SHA256: file.sha256, Size: file.size}
	return []content{c}, r.hand(s, v.record, c, file.path)
}

func pageLinks(at step, resp *http.Response, body io.Reader) ([]links.Link, error) {
	data, err := readAll(at.url.String(), body, maxPage)
	if err != nil {
		return nil, err
	}
	found, err := links.Find(data, resp.Header.Get("Content-Type"), at.url)
	if err != nil {
		return nil, gapf(NothingFound, at.url.String(), "the page cannot be read: %v", err)
	}
	return found, nil
}

func notPDF(url string, k kind) *Gap {
	if k == kindHTML {
		return gapf(NotPDF, url, "the server sends a web page in place of the PDF; the file may have moved or need a login")
	}
	return gapf(NotPDF, url, "the answer is no PDF, ZIP file, web page or OParl object")
}
