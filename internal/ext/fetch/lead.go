package fetch

import (
	"cmp"
	"strings"

	"beleg/internal/ext/fetch/links"
)

// stepCosts say how far each kind of link leads from the last thing that spoke of a budget. They add up along a way,
// so "Rathaus → Verwaltung" is as near as an unknown entry of the main menu, and "Tourismus" comes long after both.
var stepCosts = map[links.Rank]int{links.Way: 2, links.Menu: 4, links.Article: 5, links.Aside: 10}

// alikePerCost is how many links of one rank a list may have before each further one costs more.
// A list of forty offices or articles is then sampled, and not read.
const alikePerCost = 4

// lead is a link that waits its turn.
type lead struct {
	step
	depth, cost int
	rank        links.Rank
	file        bool
	sitemap     bool
	// guess marks what no page has called a budget or the way to one, so that its failure is no gap.
	guess bool
	// below marks a page that only a budget's page links to, such as a Verband's for each of its members.
	below bool
	// ofBudget is set if the way names a budget document, whose parts the files on the page then are.
	ofBudget bool
	// news marks the home page, an article, and their files.
	news bool
}

// compare puts the better lead first: files, then what a page vouches for, then the cheaper, then by rank.
func (l lead) compare(o lead) int {
	return cmp.Or(cmp.Compare(l.turn(), o.turn()), cmp.Compare(l.cost, o.cost), cmp.Compare(o.rank, l.rank))
}

func (l lead) turn() (turn int) {
	if !l.file {
		turn += 2
	}
	if l.guess {
		turn++
	}
	return turn
}

// next makes the lead for a link of l's page. known says whether an earlier page had it.
func (l lead) next(s step, link links.Link, known bool) lead {
	if link.Rank == links.Forward { // It stands for the page itself.
		s.title = l.title
		l.step, l.file, l.rank, l.cost = s, link.File, max(l.rank, links.Topic), 0
		return l
	}
	n := lead{step: s, depth: l.depth + 1, rank: link.Rank, file: link.File, ofBudget: links.NamesBudget(link.Text)}
	if link.Skip == links.LonePart && l.ofBudget {
		n.rank, n.ofBudget = links.Budget, true
	}
	n.news = n.rank == links.Article || l.news && n.file
	if n.guess = n.rank < links.Topic; !n.guess {
		return n
	}
	n.cost = l.cost + stepCosts[n.rank] + link.Alike/alikePerCost
	// On the source's own page every link is new, and only the URL tells.
	if l.rank == links.Budget && (n.rank == links.Menu || n.rank == links.Way) && !known && (l.depth > 0 || strings.HasPrefix(s.url.Path, l.url.Path) && s.url.Path != l.url.Path) {
		n.below, n.ofBudget, n.cost = true, l.ofBudget, 1
	}
	return n
}
