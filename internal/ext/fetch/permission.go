package fetch

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"beleg/internal/ext/fetch/robots"
	"beleg/internal/ext/retry"
)

const (
	// robotsFresh is how long RFC 9309 lets a copy of robots.txt be used.
	robotsFresh = 24 * time.Hour
	// robotsStale is how long a copy stands in for a file that is unreachable.
	robotsStale = 30 * 24 * time.Hour
)

type robotsKey struct {
	url    string
	inside bool
}

type robotsFile struct {
	rules   robots.Rules
	fetched time.Time
}

// rules returns what the robots.txt of the step's scheme, host and port says.
// While that is unreachable, nothing may be fetched: the error is a retry.Error.
func (r *run) rules(ctx context.Context, s step) (robots.Rules, error) {
	asked := s.url.String()
	s.url, s.form = &url.URL{Scheme: s.url.Scheme, Host: s.url.Host, Path: "/robots.txt"}, nil
	key, now := robotsKey{s.url.String(), s.inside}, r.opts.Clock.Now()
	value, _ := r.robots.Load(key)
	cached, known := value.(robotsFile)
	if known && now.Sub(cached.fetched) < robotsFresh {
		return cached.rules, nil
	}
	rules, err := r.readRobots(ctx, s, cached.rules.Delay)
	if gap, ok := errors.AsType[*Gap](err); ok {
		if gap.Reason != TooManyRedirects && gap.Reason != BadURL {
			return rules, &Gap{gap.Reason, asked, gap.Message}
		}
		err = nil // redirects that lead nowhere count as no file
	}
	if temporary, ok := errors.AsType[*retry.Error](err); ok && known && temporary.NotBefore.IsZero() && now.Sub(cached.fetched) < robotsStale {
		return cached.rules, nil
	}
	if err == nil {
		r.robots.Store(key, robotsFile{rules, now})
	}
	return rules, err
}

func (r *run) readRobots(ctx context.Context, s step, delay time.Duration) (robots.Rules, error) {
	resp, _, err := r.redirected(s, func(s step) (*http.Response, error) { return r.send(ctx, s, Validators{}, delay) })
	if err != nil {
		return robots.Rules{}, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode >= http.StatusMultipleChoices {
		return robots.Rules{}, nil
	}
	data, err := io.ReadAll(io.LimitReader(resp.Body, robots.MaxSize+1))
	if err != nil {
		return robots.Rules{}, retryf(s.url.String(), "read: %w", err)
	}
	return robots.Parse(data, agent), nil
}
