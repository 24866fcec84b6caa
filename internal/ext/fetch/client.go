package fetch

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"beleg/internal/ext/fetch/address"
)

// agent is the product token that robots.txt addresses.
const agent = "beleg"

// Options configure a [Client]. Each has a default.
type Options struct {
	// Version and Contact (the operator's URL or mail address) go into the user agent.
	Version, Contact string
	// Pacer and Cache default to the ones in memory.
	Pacer Pacer
	Cache Cache
	Clock Clock
	// TempDir holds downloads until they are handed over. Default: the system's.
	TempDir string
	// Interval is the least time between two requests to a host. Default: 1 s.
	Interval time.Duration
	// Stall is the longest silence of a server (default 1 min), and Timeout the
	// longest time for one request with its download (default 1 h).
	Stall, Timeout time.Duration
	// MaxBytes bounds a download and each PDF in a ZIP (default 512 MiB), and
	// MaxUnpacked all the PDFs of a ZIP together (default 4 × MaxBytes).
	MaxBytes, MaxUnpacked int64
	// Network replaces the system's resolver and dialer.
	Network address.Network
	// Proxy defaults to [http.ProxyFromEnvironment].
	Proxy func(*http.Request) (*url.URL, error)
}

// Client fetches sources. It is safe for concurrent use, and one should serve a
// whole process, since it caches robots.txt.
type Client struct {
	opts            Options
	userAgent       string
	public, proxied *http.Transport
	robots          sync.Map // robotsKey → robotsFile
}

// New returns a client. It opens no connection.
func New(opts Options) *Client {
	opts.Interval = cmp.Or(opts.Interval, time.Second)
	opts.Stall = cmp.Or(opts.Stall, time.Minute)
	opts.Timeout = cmp.Or(opts.Timeout, time.Hour)
	opts.MaxBytes = cmp.Or(opts.MaxBytes, 512<<20)
	opts.MaxUnpacked = cmp.Or(opts.MaxUnpacked, 4*opts.MaxBytes)
	if opts.Pacer == nil {
		opts.Pacer = &MemoryPacer{}
	}
	if opts.Cache == nil {
		opts.Cache = &MemoryCache{}
	}
	if opts.Clock == nil {
		opts.Clock = systemClock{}
	}
	if opts.Proxy == nil {
		opts.Proxy = http.ProxyFromEnvironment
	}
	c := &Client{
		opts:      opts,
		userAgent: userAgent(opts.Version, opts.Contact),
		public:    newTransport(opts.Network.DialPublic),
		proxied:   newTransport(opts.Network.Dial), // dials only the proxy, which the user chose
	}
	c.proxied.Proxy = opts.Proxy
	return c
}

// Close drops idle connections.
func (c *Client) Close() {
	c.public.CloseIdleConnections()
	c.proxied.CloseIdleConnections()
}

func newTransport(dial func(context.Context, string, string) (net.Conn, error)) *http.Transport {
	return &http.Transport{
		DialContext:            dial,
		ForceAttemptHTTP2:      true,
		MaxIdleConns:           64,
		IdleConnTimeout:        30 * time.Second,
		TLSHandshakeTimeout:    30 * time.Second,
		MaxResponseHeaderBytes: 256 << 10,
	}
}

func userAgent(version, contact string) string {
	clean := func(s string) string {
		return strings.Map(func(r rune) rune {
			if r <= ' ' || r > '~' || strings.ContainsRune(`()\`, r) {
				return -1
			}
			return r
		}, s)
	}
	comment := "collects municipal budgets"
	if contact = clean(contact); contact != "" {
		comment += "; +" + contact
	}
	return agent + "/" + cmp.Or(clean(version), "devel") + " (" + comment + ")"
}
