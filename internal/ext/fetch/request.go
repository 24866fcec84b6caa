package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

// maxRedirects is twice what RFC 9309 asks for robots.txt.
const maxRedirects = 10

var (
	errStalled = errors.New("the server has stopped sending")
	errTimeout = errors.New("the download takes too long")
	errServer  = errors.New("the server answers")
)

// get follows redirects from s and returns the last answer, which is 200 or 304,
// and the step at which it was given. Every hop obeys its own host's robots.txt and pace.
func (r *run) get(ctx context.Context, s step, known record) (*http.Response, step, error) {
	s.url, s.target = cmp.Or(s.target, s.url), nil
	return r.redirected(s, func(s step) (*http.Response, error) {
		rules, err := r.rules(ctx, s)
		if err != nil {
			return nil, err
		}
		if !rules.Allows(s.url) {
			return nil, gapf(Robots, s.url.String(), "the site's robots.txt forbids fetching this; download it in a browser or ask the site")
		}
		var validators Validators
		if known.Final == s.url.String() && s.form == nil {
			validators = known.Validators
		}
		resp, err := r.send(ctx, s, validators, rules.Delay)
		if err == nil && resp.StatusCode != http.StatusOK && !isRedirect(resp) &&
			(resp.StatusCode != http.StatusNotModified || validators == Validators{}) {
			defer func() { _ = resp.Body.Close() }()
			body, _ := io.ReadAll(io.LimitReader(resp.Body, headSize)) // The status says enough without it.
			return nil, &refusalError{refusal(s.url.String(), resp), resp.StatusCode, body}
		}
		return resp, err
	})
}

// refusalError is a gap with the start of the answer that caused it.
type refusalError struct {
	*Gap
	status int
	body   []byte
}

func (e *refusalError) Unwrap() error { return e.Gap }

// getAll reads an answer that is not cached, of at most limit bytes.
func (r *run) getAll(ctx context.Context, s step, limit int64) ([]byte, step, error) {
	resp, at, err := r.get(ctx, s, record{})
	if err != nil {
		return nil, at, err
	}
	defer func() { _ = resp.Body.Close() }()
	data, err := readAll(s.url.String(), resp.Body, limit)
	return data, at, err
}

func (r *run) redirected(first step, send func(step) (*http.Response, error)) (*http.Response, step, error) {
	s := first
	for range maxRedirects + 1 {
		resp, err := send(s)
		if err != nil || !isRedirect(resp) {
			return resp, s, err
		}
		_ = resp.Body.Close()
		form := s.form
		if s, err = s.follow(resp.Header.Get("Location")); err != nil {
			return nil, s, err
		}
		if resp.StatusCode == http.StatusTemporaryRedirect || resp.StatusCode == http.StatusPermanentRedirect {
			s.form = form
		}
	}
	return nil, s, gapf(TooManyRedirects, first.url.String(), "more than %d redirects; check the URL in a browser", maxRedirects)
}

func isRedirect(resp *http.Response) bool {
	switch resp.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	}
	return false
}

func status(resp *http.Response) string {
	return strings.TrimSpace(fmt.Sprint(resp.StatusCode, " ", http.StatusText(resp.StatusCode)))
}

func refusal(url string, resp *http.Response) *Gap {
	reason, advice := Rejected, "check the URL in a browser"
	switch resp.StatusCode {
	case http.StatusNotFound:
		reason, advice = NotFound, "look for the new address"
	case http.StatusGone:
		reason, advice = Gone, "it was removed"
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusUnavailableForLegalReasons:
		reason, advice = Forbidden, "download it in a browser or ask the site"
	}
	return gapf(reason, url, "the server answers %s; %s", status(resp), advice)
}

// send makes one request when the host is due. An answer that means "later" is an error.
func (r *run) send(ctx context.Context, s step, v Validators, delay time.Duration) (*http.Response, error) {
	if err := r.await(ctx, s.url, delay); err != nil {
		return nil, err
	}
	watchedCtx, body := r.watch(ctx)
	resp, err := r.roundTrip(watchedCtx, s, v)
	body.stopStall()
	if err != nil {
		if cause := context.Cause(watchedCtx); cause != nil {
			err = cause
		}
		body.release()
		return nil, classify(s.url.String(), err)
	}
	body.body, resp.Body = resp.Body, body
	switch code := resp.StatusCode; {
	case code >= http.StatusInternalServerError, code == http.StatusTooManyRequests, code == http.StatusRequestTimeout,
		code == http.StatusTooEarly, code == http.StatusProxyAuthRequired:
		_ = resp.Body.Close()
		return nil, r.later(ctx, s.url, resp)
	}
	return resp, nil
}

func (r *run) roundTrip(ctx context.Context, s step, v Validators) (*http.Response, error) {
	method, body := http.MethodGet, io.Reader(nil)
	if s.form != nil {
		method, body = http.MethodPost, strings.NewReader(s.form.Body)
	}
	req, err := http.NewRequestWithContext(ctx, method, s.url.String(), body)
	if err != nil {
		return nil, gapf(BadURL, s.url.String(), "%v", err)
	}
	if s.form != nil {
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for _, cookie := range r.cookies.Cookies(s.url) {
		req.AddCookie(cookie)
	}
	req.Header.Set("User-Agent", r.userAgent)
	req.Header.Set("Accept", "*/*")
	req.Header.Set("Accept-Language", "de")
	if v.ETag != "" {
		req.Header.Set("If-None-Match", v.ETag)
	}
	if v.LastModified != "" {
		req.Header.Set("If-Modified-Since", v.LastModified)
	}
	transport, err := r.transport(req, s.inside)
	if err != nil {
		return nil, err
	}
	resp, err := transport.RoundTrip(req)
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "proxyconnect" {
		// A proxy that cannot be found or trusted is no fault of the source.
		return nil, retryf(s.url.String(), "%w", err)
	}
	if err == nil {
		r.cookies.SetCookies(s.url, resp.Cookies())
	}
	return resp, err
}

// watchedBody ends a request whose server falls silent or never finishes.
type watchedBody struct {
	body                   io.ReadCloser
	cause                  func() error
	release                func()
	armStall               func()
	stopStall, stopTimeout func() bool
}

func (c *Client) watch(ctx context.Context) (context.Context, *watchedBody) {
	ctx, cancel := context.WithCancelCause(ctx)
	w := &watchedBody{cause: func() error { return context.Cause(ctx) }}
	w.stopTimeout = c.opts.Clock.AfterFunc(c.opts.Timeout, func() { cancel(errTimeout) })
	w.armStall = func() { w.stopStall = c.opts.Clock.AfterFunc(c.opts.Stall, func() { cancel(errStalled) }) }
	w.release = func() { w.stopTimeout(); cancel(nil) }
	w.armStall()
	return ctx, w
}

func (w *watchedBody) Read(p []byte) (int, error) {
	w.armStall()
	n, err := w.body.Read(p)
	w.stopStall()
	if err != nil && w.cause() != nil {
		err = w.cause()
	}
	return n, err
}

func (w *watchedBody) Close() error {
	defer w.release()
	return w.body.Close()
}
