package links

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"
)

// Resolve makes ref an absolute http or https URL without fragment. As browsers
// do, it forgives line breaks, spaces, backslashes and a bare percent sign.
func Resolve(base *url.URL, ref string) (*url.URL, error) {
	ref, _, _ = strings.Cut(strings.TrimSpace(ref), "#")
	var b strings.Builder
	inQuery := false
	for i := range len(ref) {
		c := ref[i]
		inQuery = inQuery || c == '?'
		switch {
		case c == '\n', c == '\r', c == '\t':
		case c == '\\' && !inQuery:
			b.WriteByte('/')
		case c == ' ', c >= utf8.RuneSelf && inQuery,
			c == '%' && (i+2 >= len(ref) || strings.Trim(ref[i+1:i+3], "0123456789abcdefABCDEF") != ""):
			fmt.Fprintf(&b, "%%%02X", c)
		default:
			b.WriteByte(c)
		}
	}
	u, err := base.Parse(b.String())
	if ref == "" || err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, ErrURL
	}
	u.Host, u.Path, u.User = strings.ToLower(u.Host), cmp.Or(u.Path, "/"), nil
	return u, nil
}

// ErrURL reports a reference that [Resolve] cannot use.
var ErrURL = errors.New("not an http or https URL")

// Site returns the registered domain of u: www.musterhausen.de and
// ris.musterhausen.de are one site.
func Site(u *url.URL) string {
	host := u.Hostname()
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	site, _ := publicsuffix.EffectiveTLDPlusOne(host)
	return cmp.Or(site, host)
}

// viewed gives the file that a PDF viewer at u would show. A download script may have such a URL too.
func viewed(u *url.URL) (*url.URL, bool) {
	for _, key := range []string{"file", "url"} {
		if file, err := Resolve(u, u.Query().Get(key)); err == nil && (key == "file" || IsFileURL(file)) {
			return file, true
		}
	}
	return nil, false
}

// pastViewer spares the request for a viewer that is known as one, which robots.txt often forbids or another site hosts.
func pastViewer(u *url.URL) (_ *url.URL, ok bool) {
	if file, ok := viewed(u); ok && fold(u.Path).holds("viewer pdfjs gview") {
		return file, true
	}
	return u, false
}
