package fetch

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"beleg/internal/ext/retry"
)

const (
	filterName = "modified_since"
	// sinceOverlap covers a server whose clock is wrong or that ignores time zones.
	sinceOverlap = 24 * time.Hour
	// emptyListCode is in the error object with which some servers answer a list that has no entries.
	emptyListCode = "802"
)

// filtered lists the ways to ask a list for what has changed since t, to be tried in order: as the
// specification says, with the date not encoded, and without a filter, which is only an optimisation.
func filtered(list step, t time.Time) []step {
	if t.IsZero() {
		return []step{list}
	}
	date := t.Add(-sinceOverlap).UTC().Format("2006-01-02T15:04:05-07:00")
	return []step{withFilter(list, url.QueryEscape(date)), withFilter(list, date), list}
}

// withFilter sets the filter to a date exactly as it is spelled.
func withFilter(list step, date string) step {
	u, params := *list.url, []string{}
	for param := range strings.SplitSeq(u.RawQuery, "&") {
		if param != "" && !strings.HasPrefix(param, filterName+"=") {
			params = append(params, param)
		}
	}
	u.RawQuery, list.url = strings.Join(append(params, filterName+"="+date), "&"), &u
	return list
}

// filterOf gives a list's date as it is spelled, or "".
func filterOf(list step) string {
	_, date, _ := strings.Cut(list.url.RawQuery, filterName+"=")
	date, _, _ = strings.Cut(date, "&")
	return date
}

// filterMayBeAtFault reports whether a list has failed in a way that another spelling of its URL may not.
func filterMayBeAtFault(err error) bool {
	if gap, ok := errors.AsType[*Gap](err); ok {
		return gap.Reason != LimitReached
	}
	temporary, ok := errors.AsType[*retry.Error](err)
	return ok && temporary.NotBefore.IsZero() && errors.Is(err, errServer)
}

// ignoresFilter reports whether a page has an entry that is clearly older than the date asked for.
func (o object) ignoresFilter(date string) bool {
	date, _ = url.PathUnescape(date)
	since, err := time.Parse(time.RFC3339, date)
	if err != nil {
		return false
	}
	for _, item := range o.Data {
		if modified, err := time.Parse(time.RFC3339, string(item.Modified)); err == nil && since.Sub(modified) > sinceOverlap {
			return true
		}
	}
	return false
}

// walk calls each for the objects of a list. If it fails, it returns the page it stopped at.
func (r *run) walk(ctx context.Context, page step, each func(at step, o object)) (string, error) {
	before, date, seen := page.before, filterOf(page), map[string]bool{}
	for url := page.url.String(); !seen[url]; url = page.url.String() {
		if r.listPages++; r.listPages > r.source.MaxListPages {
			return url, gapf(LimitReached, url, "the lists have more than %d pages; the next sync goes on from here", r.source.MaxListPages)
		}
		o, at, err := r.listPage(ctx, page)
		if err != nil {
			return url, err
		}
		if o.ignoresFilter(date) {
			if len(seen) > 0 && !strings.Contains(r.source.URL, filterName) { // This is the whole list's page, so changes on its earlier ones were passed.
				return url, gapf(BadOParl, url, "the list applies its filter only to its first page")
			}
			date = ""
		}
		seen[url] = true
		for _, item := range o.Data {
			each(at, item)
		}
		if o.Links.Next == "" {
			return "", nil
		}
		if page, err = at.follow(string(o.Links.Next)); err != nil {
			return url, err
		}
		if page.before = before; date != "" { // The link may have dropped it, or spell it as its own server does not accept.
			page = withFilter(page, date)
		}
	}
	return "", gapf(BadOParl, page.url.String(), "the list's pages run in a circle")
}

func (r *run) listPage(ctx context.Context, s step) (object, step, error) {
	url := s.url.String()
	data, at, err := r.getAll(ctx, s, maxJSON)
	if refused, ok := errors.AsType[*refusalError](err); ok && refused.status == http.StatusNotFound {
		if o, _ := parseObject(url, refused.body); o.Code == emptyListCode {
			return object{}, at, nil
		}
	}
	if err != nil {
		return object{}, at, err
	}
	o, err := parseObject(url, data)
	switch {
	case err != nil, o.Data != nil, o.Code == emptyListCode:
		return o, at, err
	case o.class() == "Body", o.class() == "Paper":
		return object{Data: objects{o}}, at, nil
	}
	return o, at, gapf(BadOParl, url, "the answer is no OParl list: it has no data")
}
