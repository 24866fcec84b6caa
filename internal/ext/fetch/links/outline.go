package links

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// headingLevels ends with what titles a folding section or a table.
var headingLevels = [...]atom.Atom{atom.Title, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Summary, atom.Caption}

// outline follows a page's headings.
type outline struct {
	// above has the title and the last heading of each level.
	above   [len(headingLevels)]string
	current string
	count   int
}

func (o *outline) read(n *html.Node) {
	level := slices.Index(headingLevels[:], n.DataAtom)
	if level < 0 || n.Namespace != "" {
		return
	}
	heading := text(n)
	if !isPlain(heading) && (!namesPart(heading) || mentionsBudget(heading)) {
		clear(o.above[level:])
		o.above[level], o.current = heading, heading
		o.count++
		return
	}
	// "Downloads", "2026" or "Teilpläne" leaves the heading before it in force, or returns to a budget's above it.
	for _, parent := range slices.Backward(o.above[:level]) {
		if parent != "" {
			if mentionsBudget(parent) {
				o.current = parent
			}
			return
		}
	}
}
