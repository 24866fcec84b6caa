package fetch

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"slices"

	"golang.org/x/net/idna"

	"beleg/internal/ext/fetch/address"
	"beleg/internal/ext/fetch/links"
)

// step is a URL together with the way that led to it.
type step struct {
	url    *url.URL
	before []string
	// inside holds as long as the way has never left a typed host that is not public.
	inside     bool
	title, ags string
	// target, if set, is asked in place of url, which then only names the file. form, if set, is posted.
	target *url.URL
	form   *links.Post
}

// page is the URL before the last, or "".
func (s step) page() string {
	if len(s.before) == 0 {
		return ""
	}
	return s.before[len(s.before)-1]
}

// followLink is [step.follow] for a page's link or form.
func (s step) followLink(link links.Link) (step, error) {
	next, err := s.follow(link.URL)
	if next.title = link.Text; err == nil && link.Post != nil {
		next.form = link.Post
		next.target, err = links.Resolve(s.url, link.Post.Action)
	}
	return next, err
}

func (s step) way() []string { return append(slices.Clone(s.before), s.url.String()) }

// follow returns the step from s to a link or redirect.
func (s step) follow(ref string) (step, error) {
	u, err := links.Resolve(s.url, ref)
	if err != nil {
		return step{}, gapf(BadURL, s.url.String(), "it leads to %q, which is %v", ref, err)
	}
	return step{url: u, before: s.way(), inside: s.inside && u.Host == s.url.Host, ags: s.ags}, nil
}

// pin allows the typed host its non-public addresses, and only those it has now.
// A host with a public address gains nothing from having been typed: otherwise
// its DNS could turn to a private address between a page and that page's links.
func (r *run) pin(ctx context.Context, typed *url.URL) error {
	addrs, err := r.opts.Network.Resolve(ctx, asciiHost(typed))
	if err != nil || slices.ContainsFunc(addrs, address.Public) {
		return err
	}
	// A transport of its own keeps these connections from being reused for links of other sites.
	r.inside = newTransport(func(ctx context.Context, _, hostport string) (net.Conn, error) {
		return r.opts.Network.DialAt(ctx, addrs, hostport)
	})
	return nil
}

// transport chooses how req may travel.
func (r *run) transport(req *http.Request, inside bool) (*http.Transport, error) {
	if inside {
		return r.inside, nil
	}
	proxy, err := r.opts.Proxy(req)
	if err != nil || proxy == nil {
		return r.public, err
	}
	return r.proxied, r.opts.Network.Check(req.Context(), asciiHost(req.URL))
}

// asciiHost spells a name with umlauts as DNS does.
func asciiHost(u *url.URL) string {
	if host, err := idna.Lookup.ToASCII(u.Hostname()); err == nil {
		return host
	}
	return u.Hostname()
}
