package links

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxText bounds the text taken from a link or from around it, in bytes.
const maxText = 300

func attr(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// collect joins what says gives for the first nodes within n.
func collect(n *html.Node, says func(*html.Node) string) string {
	var b strings.Builder
	nodes := 0
	for d := range n.Descendants() {
		if nodes++; nodes > maxText || b.Len() > maxText {
			break
		}
		if said := tidy(says(d)); said != "" {
			b.WriteString(said + " ")
		}
	}
	return tidy(b.String())
}

// text is what can be read within n.
func text(n *html.Node) string {
	return collect(n, func(d *html.Node) string {
		switch {
		case d.DataAtom == atom.Img:
			return attr(d, "alt")
		// An icon font draws the name "picture_as_pdf" as a picture.
		case d.Type != html.TextNode, d.Parent.DataAtom == atom.Script, d.Parent.DataAtom == atom.Style, strings.Contains(attr(d.Parent, "class"), "material-"):
			return ""
		}
		return d.Data
	})
}

// hints is what a pointer or a screen reader brings out of n and its icon.
func hints(n *html.Node) string {
	own := func(d *html.Node) string { return attr(d, "title") + " " + attr(d, "aria-label") }
	return tidy(own(n) + " " + attr(n, "download") + " " + collect(n, own))
}

func tidy(s string) string {
	s = strings.Join(strings.Fields(s), " ")
	return strings.ToValidUTF8(s[:min(len(s), maxText)], "")
}

func closest(n *html.Node, kinds ...atom.Atom) *html.Node {
	for p := range n.Ancestors() {
		if slices.Contains(kinds, p.DataAtom) {
			return p
		}
	}
	return nil
}

// rowText returns what the row, item or paragraph around n says, if anything.
func rowText(n *html.Node) string {
	if row := closest(n, atom.Tr, atom.Li, atom.P); row != nil {
		return text(row)
	}
	return ""
}

func listOf(n *html.Node) *html.Node { return closest(n, atom.Ul, atom.Ol, atom.Table) }

// inMenu reports whether n is on every page, so that this one's headings say nothing of it.
func inMenu(n *html.Node) bool {
	for p := range n.Ancestors() {
		if p.DataAtom == atom.Nav || p.DataAtom == atom.Footer || attr(p, "id") == "footer" {
			return true
		}
	}
	return false
}

// entryAbove gives the label of the menu entry whose submenu n is in.
func entryAbove(n *html.Node) string {
	list := listOf(n)
	if list == nil {
		return ""
	}
	if entry := closest(list, atom.Li); entry != nil {
		for first := range entry.Descendants() {
			if first.DataAtom == atom.A {
				return text(first)
			}
		}
	}
	return ""
}
