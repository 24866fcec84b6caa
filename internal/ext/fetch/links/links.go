// Package links picks from a German web page the links that may lead to a budget.
package links

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
	"golang.org/x/net/publicsuffix"
)

// Link is a link worth following.
type Link struct {
	// URL is absolute and has no fragment.
	URL  string `json:"url"`
	Text string `json:"text,omitempty"`
	// File is set where URL or text promise a file. Only the content settles it.
	File bool `json:"file,omitempty"`
}

// maxText bounds the text taken from a link or from around it, in bytes.
const maxText = 300

// Find returns the budget links of the page fetched from base, in page order.
// A link that only says "Download" or "Band 2" is judged by its table row, list
// item or paragraph, or else by the headings above it.
func Find(page []byte, contentType string, base *url.URL) ([]Link, error) {
	encoding, _, _ := charset.DetermineEncoding(page, contentType)
	root, err := html.Parse(encoding.NewDecoder().Reader(bytes.NewReader(page)))
	if err != nil {
		return nil, fmt.Errorf("parse HTML: %w", err)
	}
	base = baseOf(root, base)
	var found []Link
	var title, heading string
	seen := map[string]bool{}
	for n := range root.Descendants() {
		switch n.DataAtom {
		case atom.Title:
			title = cmp.Or(title, text(n))
		case atom.H1, atom.H2, atom.H3, atom.H4:
			// "Downloads" or "2026" leaves the heading above it in force.
			if t := text(n); !isPlain(strings.ReplaceAll(strings.ToLower(t), "downloads", "")) {
				heading = t
			}
		}
		u, err := Resolve(base, target(n))
		if err != nil || seen[u.String()] {
			continue
		}
		label := text(n)
		if isPlain(label) {
			label = tidy(label + " " + attr(n, "title") + " " + attr(n, "aria-label"))
		}
		link, ok := judge(u, label, cmp.Or(rowText(n), heading, title))
		if n.DataAtom == atom.Meta {
			link, ok = Link{URL: u.String(), File: IsFileURL(u)}, true
		}
		if ok {
			seen[link.URL] = true
			found = append(found, link)
		}
	}
	return found, nil
}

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

func baseOf(root *html.Node, page *url.URL) *url.URL {
	for n := range root.Descendants() {
		if n.DataAtom == atom.Base {
			if u, err := Resolve(page, attr(n, "href")); err == nil {
				return u
			}
		}
	}
	return page
}

func target(n *html.Node) string {
	switch n.DataAtom {
	case atom.A, atom.Area:
		return attr(n, "href")
	case atom.Iframe, atom.Frame, atom.Embed:
		return attr(n, "src")
	case atom.Object:
		return attr(n, "data")
	case atom.Meta:
		if strings.EqualFold(attr(n, "http-equiv"), "refresh") {
			_, ref, _ := strings.Cut(attr(n, "content"), "=")
			return strings.Trim(ref, `'" `)
		}
	}
	return ""
}

// rowText returns what the row, item or paragraph around n says, if anything.
func rowText(n *html.Node) string {
	for p := range n.Ancestors() {
		if p.DataAtom == atom.Tr || p.DataAtom == atom.Li || p.DataAtom == atom.P {
			if t := text(p); !isPlain(t) {
				return t
			}
			break
		}
	}
	return ""
}

func attr(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func text(n *html.Node) string {
	var b strings.Builder
	nodes := 0
	for d := range n.Descendants() {
		if nodes++; nodes > maxText || b.Len() > maxText {
			break
		}
		if d.Type == html.TextNode {
			b.WriteString(tidy(d.Data) + " ")
		} else if d.DataAtom == atom.Img {
			b.WriteString(attr(d, "alt") + " ")
		}
	}
	return tidy(b.String())
}

func tidy(s string) string {
	s = strings.Join(strings.Fields(s), " ")
	return strings.ToValidUTF8(s[:min(len(s), maxText)], "")
}
