package fetch

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"beleg/internal/ext/retry"
)

// Clock is the package's only access to time.
type Clock interface {
	Now() time.Time
	// Sleep returns after d, or with the context's error.
	Sleep(ctx context.Context, d time.Duration) error
	// AfterFunc calls f after d unless stop is called first.
	AfterFunc(d time.Duration, f func()) (stop func() bool)
}

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }

func (systemClock) AfterFunc(d time.Duration, f func()) func() bool { return time.AfterFunc(d, f).Stop }

func (systemClock) Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Pacer keeps for each host the time from which it is free. Machines that share
// one share each host's pace. Both methods must be atomic.
type Pacer interface {
	// Reserve takes the host's slot if it is free at now: it makes the host busy
	// for interval and returns the zero time. Otherwise it changes nothing and
	// returns when the host will be free. Slots are not booked ahead, so a
	// deferral also holds back those who are already waiting.
	Reserve(ctx context.Context, host string, now time.Time, interval time.Duration) (busyUntil time.Time, err error)
	// Defer makes the host busy until the given time, unless it is so for longer.
	Defer(ctx context.Context, host string, until time.Time) error
}

// MemoryPacer is a [Pacer] for one process. The zero value is ready.
type MemoryPacer struct {
	mu   sync.Mutex
	free map[string]time.Time
}

// Reserve implements [Pacer].
func (p *MemoryPacer) Reserve(_ context.Context, host string, now time.Time, interval time.Duration) (time.Time, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if free := p.free[host]; free.After(now) {
		return free, nil
	}
	p.extend(host, now.Add(interval))
	return time.Time{}, nil
}

// Defer implements [Pacer].
func (p *MemoryPacer) Defer(_ context.Context, host string, until time.Time) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.extend(host, until)
	return nil
}

func (p *MemoryPacer) extend(host string, until time.Time) {
	if p.free == nil {
		p.free = map[string]time.Time{}
	}
	if until.After(p.free[host]) {
		p.free[host] = until
	}
}

const (
	// maxWait separates a pause that is sat out from one for which the job gives up its slot.
	maxWait = 30 * time.Second
	// throttlePause applies to a 429 that names no time.
	throttlePause = time.Minute
	// maxPause keeps a mistyped Retry-After from closing a host for years.
	maxPause = 7 * 24 * time.Hour
)

// await returns once a request to u is due. A Crawl-delay is always sat out,
// because a retry would begin at the source again and get no further.
func (c *Client) await(ctx context.Context, u *url.URL, delay time.Duration) error {
	interval := max(c.opts.Interval, delay)
	deadline := c.opts.Clock.Now().Add(maxWait + interval)
	for {
		now := c.opts.Clock.Now()
		busy, err := c.opts.Pacer.Reserve(ctx, u.Hostname(), now, interval)
		switch {
		case err != nil:
			return retryf(u.String(), "reserve a slot: %w", err)
		case busy.IsZero():
			return nil
		case busy.After(deadline):
			return &retry.Error{NotBefore: busy, Err: fmt.Errorf("%s: the host is not to be asked before %s", u, busy.UTC().Format(time.RFC3339))}
		}
		if err := c.opts.Clock.Sleep(ctx, busy.Sub(now)); err != nil {
			return err
		}
	}
}

// later turns an answer that means "not now" into a retry.Error and defers its host.
func (c *Client) later(ctx context.Context, u *url.URL, resp *http.Response) error {
	temporary := retryf(u.String(), "%w %s", errServer, status(resp))
	pause := retry.After(resp.Header, c.opts.Clock.Now(), maxPause)
	if pause == 0 && resp.StatusCode == http.StatusTooManyRequests {
		pause = throttlePause
	}
	if pause > 0 {
		temporary.NotBefore = c.opts.Clock.Now().Add(pause)
		if err := c.opts.Pacer.Defer(ctx, u.Hostname(), temporary.NotBefore); err != nil {
			temporary.Err = fmt.Errorf("%w; defer the host: %w", temporary.Err, err)
		}
	}
	return temporary
}
