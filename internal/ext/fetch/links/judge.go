package links

import (
	"net/url"
	"path"
	"strings"
)

// Rank says how likely a link is to lead to a budget.
type Rank int

// The ranks, the best last.
const (
	None    Rank = iota // It is not to be followed.
	Aside               // "Tourismus"
	Menu                // an entry that says nothing either way
	Article             // news that mention the budget
	Way                 // "Rathaus", "Ortsrecht"
	Topic               // "Finanzen"
	Budget              // "Haushalt", a budget's file, or a part beside one
	Forward             // the page itself at another address: a refresh, a frame, a viewer's file
)

// Skip says why a link to a file was not followed. The codes are stored, so they never change.
type Skip string

// The reasons that a page itself gives.
const (
	NoBudget Skip = "no_budget"
	// LonePart may still be a budget's, if the way to its page says so.
	LonePart     Skip = "part_without_budget"
	Accompanying Skip = "accompanying"
)

// menuWords separates the entry of a menu from a headline.
const menuWords = 6

// candidate is a link with what a reader of the page sees of it.
type candidate struct {
	url *url.URL
	// label is its text, or if that says nothing, also its title and its icon's. hints are those in any case.
	label, hints string
	// row is the text of its table row, list item or paragraph.
	row string
	// heading is the one in force, or else the page's title.
	heading string
	// under is the label of the menu entry that it is nested in.
	under string
	// within is set if any heading above it names a budget document, and beside if a budget's file stands under the same heading.
	within, beside bool
}

// fileName is the last part of the path, with the query.
func fileName(u *url.URL) string {
	query, err := url.QueryUnescape(u.RawQuery)
	if err != nil {
		query = u.RawQuery
	}
	name := path.Base(u.Path)
	if strings.HasPrefix(name, "index.") {
		name = path.Base(path.Dir(u.Path))
	}
	return name + " " + query
}

func (c candidate) judge() Link {
	name := fileName(c.url)
	link := Link{URL: c.url.String(), Text: c.label, File: IsFileURL(c.url) || fold(c.label+c.hints+name).holds("pdf")}
	says, plain := c.label, isPlain(c.label)
	if plain && !isPlain(c.row) && (c.label != "" || link.File) {
		says, plain = c.row, false
	}
	named := mentionsBudget(says) || mentionsBudget(name) || link.File && mentionsBudget(c.hints)
	part := plain && (c.label != "" || link.File) || namesPart(says) || link.File && namesPart(name)
	inFolder := mentionsBudget(path.Dir(c.url.Path))
	switch {
	case among(strings.ToLower(path.Ext(c.url.Path)), mediaTypes):
		link.File = false
	case NamesOther(c.label), fold(says).holds(otherWords), fold(name).holds(otherWords):
		link.Skip = Accompanying
	case named && !link.File && c.isArticle():
		link.Rank = Article
	case named, part && (mentionsBudget(c.heading) || inFolder || c.beside && namesPart(says)),
		link.File && (inFolder || c.within):
		link.Rank = Budget
	case part && (link.File || namesPart(says)):
		link.Skip = LonePart
	case link.File:
		link.Skip = NoBudget
	default:
		link.Rank = c.way(name)
	}
	return link
}

// isArticle reports whether a link is to news, and its own words do not begin like a document's title.
func (c candidate) isArticle() bool {
	first, _, _ := strings.Cut(c.label, " ")
	return (len(strings.Fields(c.label)) > menuWords || fold(c.url.Path).holds(newsWords)) && !NamesBudget(first)
}

// way ranks a link that names no budget.
func (c candidate) way(name string) Rank {
	switch own, above := c.label+" "+name, c.under+" "+path.Dir(c.url.Path); {
	case fold(own).holds(topicWords) && c.isArticle():
		return Article
	case fold(own).holds(topicWords):
		return Topic
	case len(strings.Fields(c.label)) > menuWords:
		return None
	case fold(above).holds(newsWords):
		return Aside
	case namesWay(own) && !isAside(above), year.FindString(c.label) == c.label && c.label != "":
		return Way
	case c.label == "":
		return None
	case isAside(own), isAside(above), fold(own).holds(newsWords):
		return Aside
	}
	return Menu
}

func isAside(text string) bool { return fold(text).holds(asideWords) && !namesWay(text) }

// Judge ranks a URL of which nothing else is known, such as a sitemap's.
func Judge(u *url.URL) Link { return candidate{url: u}.judge() }
