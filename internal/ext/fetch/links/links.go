// Package links ranks the links of a German web page by how likely they are to lead to a budget.
package links

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
)

// Link is a link worth following, or one to a file that is not.
type Link struct {
	// URL is absolute and has no fragment.
	URL  string `json:"url"`
	Text string `json:"text,omitempty"`
	// File is set where URL or text promise a file. Only the content settles it.
	File bool `json:"file,omitempty"`
	Rank Rank `json:"rank,omitempty"`
	// Alike counts the links of its rank before it in its list.
	Alike int `json:"alike,omitempty"`
	// Skip is set if Rank is None.
	Skip Skip `json:"skip,omitempty"`
	// Post is set for a form that is posted. URL then only names the file.
	Post *Post `json:"post,omitempty"`
}

// placed is a link at its place on the page.
type placed struct {
	candidate
	node *html.Node
	post *Post
	// section counts the headings above it that say something.
	section int
}

// group is the links of one rank in one list, or in none.
type group struct {
	list *html.Node
	rank Rank
}

// Find returns the links of the page fetched from at, in page order. A link that only says "Download"
// or "Anlage 2" is judged by its table row, list item or paragraph, by the headings above it, and by its neighbours.
func Find(page []byte, contentType string, at *url.URL) ([]Link, error) {
	encoding, _, _ := charset.DetermineEncoding(page, contentType)
	root, err := html.Parse(encoding.NewDecoder().Reader(bytes.NewReader(page)))
	if err != nil {
		return nil, fmt.Errorf("parse HTML: %w", err)
	}
	all := gather(root, baseOf(root, at))
	found := make([]Link, len(all))
	sections := map[int]bool{}
	for i, p := range all {
		if found[i] = p.judge(); found[i].Rank == Budget && (found[i].File || NamesBudget(p.label)) && !inMenu(p.node) {
			sections[p.section] = true
		}
	}
	alike := map[group]int{}
	for i, p := range all {
		if p.beside = sections[p.section] && !inMenu(p.node); p.beside && found[i].Rank != Budget {
			found[i] = p.judge()
		}
		g := group{listOf(p.node), found[i].Rank}
		found[i].Alike = alike[g]
		alike[g]++
	}
	if file, ok := viewed(at); ok {
		found = append(found, Link{URL: file.String(), File: true, Rank: Forward})
	}
	return distinct(found), nil
}

func (p placed) judge() Link {
	link := p.candidate.judge()
	link.Post = p.post
	switch p.node.DataAtom {
	case atom.Meta, atom.Frame:
		link.Rank, link.Skip = Forward, ""
	case atom.Form:
		if link.Rank != Budget && link.Skip == "" {
			link.Rank = None // A form is sent only for a file.
		}
	}
	return link
}

// distinct keeps the best of the links to one URL, since an icon and a text often lead to the same file.
func distinct(all []Link) (found []Link) {
	at := map[string]int{}
	for _, link := range all {
		i, seen := at[link.URL]
		switch {
		case link.Rank == None && !link.File && link.Skip != LonePart:
		case !seen:
			at[link.URL], found = len(found), append(found, link)
		case found[i].Skip != Accompanying && (link.Rank > found[i].Rank || link.Skip == Accompanying):
			found[i] = link
		}
	}
	return found
}

func gather(root *html.Node, base *url.URL) (all []placed) {
	var headings outline
	for n := range root.Descendants() {
		headings.read(n)
		p := placed{node: n, section: headings.count}
		var ok bool
		if n.DataAtom == atom.Form {
			ok = p.readForm(base)
		} else {
			ok = p.readLink(base)
		}
		if !ok {
			continue
		}
		if isPlain(p.label) {
			p.label, p.row = tidy(p.label+" "+p.hints), rowText(n)
		}
		if p.under = entryAbove(n); !inMenu(n) {
			p.heading, p.within = headings.current, slices.ContainsFunc(headings.above[:], NamesBudget)
		}
		all = append(all, p)
	}
	return all
}

func (p *placed) readLink(base *url.URL) bool {
	ref := target(p.node)
	if ref == "" {
		return false
	}
	u, err := Resolve(base, ref)
	if err != nil {
		return false
	}
	p.label, p.hints = text(p.node), hints(p.node)
	var shown bool
	if p.url, shown = pastViewer(u); shown && !IsFileURL(p.url) {
		p.hints += " PDF"
	}
	return true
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

var refreshDelay = regexp.MustCompile(`(?i)^[\d.\s]*[;,]?\s*(url\s*=)?`)

func target(n *html.Node) string {
	switch n.DataAtom {
	case atom.A, atom.Area:
		return attr(n, "href")
	case atom.Iframe, atom.Frame, atom.Embed:
		return cmp.Or(attr(n, "data-src"), attr(n, "src")) // A script moves the first to the second once it is in view.
	case atom.Object:
		return attr(n, "data")
	case atom.Meta:
		if strings.EqualFold(attr(n, "http-equiv"), "refresh") {
			return strings.Trim(refreshDelay.ReplaceAllString(attr(n, "content"), ""), `'" `)
		}
	}
	return ""
}
