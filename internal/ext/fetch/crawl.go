package fetch

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"beleg/internal/ext/fetch/links"
	"beleg/internal/ext/retry"
)

// mostIdleSkips bounds the list of files that nothing calls a budget, on pages that nothing does either: forms, gazettes, maps.
const mostIdleSkips = 100

// crawler follows the links of one site.
type crawler struct {
	*run
	// sites are the source's, and those that it has moved to.
	sites []string
	queue []lead
	// best has the best lead that each URL was queued with, and done the URLs that were asked for.
	best map[string]lead
	done map[string]bool
	// fromHome is set if the source is a home page, and planYears has the years of the whole plans found away from the news.
	fromHome  bool
	planYears map[string]bool
	// cut counts the links that the limits have left, and unsure has the guesses that failed for now.
	cut    int
	unsure []*retry.Error
}

// crawl visits the source and then, best first, the links of its pages. It
// returns the source's own error and notes those of the links.
func (r *run) crawl(ctx context.Context, source step) error {
	first, err := r.visit(ctx, source)
	if err != nil {
		return err
	}
	if first.Kind == kindJSON {
		return r.oparl(ctx, first.at, first.json)
	}
	r.pages = 1
	c := crawler{
		run: r, sites: []string{links.Site(source.url), links.Site(first.at.url)},
		best: map[string]lead{}, done: map[string]bool{source.url.String(): true, first.Final: true},
		fromHome: isHome(source), planYears: map[string]bool{},
	}
	c.queueLinks(first, lead{step: source, rank: links.Judge(source.url).Rank, news: c.fromHome})
	if first.Kind == kindHTML && r.source.MaxDepth > 0 {
		c.queueSitemaps(ctx, first.at)
	}
	for len(c.queue) > 0 && ctx.Err() == nil {
		l := c.queue[0]
		if c.queue = c.queue[1:]; !c.done[l.url.String()] && c.wants(l) {
			c.take(ctx, l)
		}
	}
	if r.report.Files == 0 {
		r.report.Retries = append(r.report.Retries, c.unsure...)
	}
	if c.cut > 0 {
		r.note(r.source.URL, gapf(LimitReached, r.source.URL, "%d links were left at the limit of %d pages and %d files; name a page that is nearer to the files",
			c.cut, r.source.MaxPages, r.source.MaxFiles))
	}
	return nil
}

func isHome(s step) bool {
	dir, name := path.Split(s.url.Path)
	return dir == "/" && s.url.RawQuery == "" && (name == "" || strings.HasPrefix(name, "index."))
}

// wants ends the search through a site's menus once the budgets are found. From a home page one file does not
// show that, since it may be an announcement. A whole plan ends the blind search, and those of two years the rest.
func (c *crawler) wants(l lead) bool {
	switch {
	case !l.guess, l.file, l.below, l.rank == links.Budget, c.report.Files == 0:
		return true
	case l.rank <= links.Menu:
		return c.fromHome && len(c.planYears) == 0
	}
	return c.fromHome && len(c.planYears) < 2
}

func (c *crawler) take(ctx context.Context, l lead) {
	url := l.url.String()
	c.done[url] = true
	count, limit := &c.pages, c.source.MaxPages
	if l.file {
		count, limit = &c.files, c.source.MaxFiles
	}
	if *count >= limit {
		if !l.guess || l.below && l.ofBudget {
			c.cut++
		}
		if l.file || l.rank >= links.Budget {
			c.skip(l.step, OverLimit)
		}
		return
	}
	if l.sitemap {
		c.pages++
		c.fail(l, c.readSitemap(ctx, l))
		return
	}
	v, err := c.visit(ctx, l.step)
	if len(v.Contents) > 0 {
		if year := links.PlanYear(l.title + " " + v.Contents[0].Name); year != "" && !l.news {
			c.planYears[year] = true
		}
		if c.files < c.source.MaxFiles {
			count = &c.files // a download script is no page
		}
	}
	*count++
	if err == nil && (v.Kind == kindJSON || l.file && v.Kind == kindHTML && !leadsOn(v.Links, links.Budget)) {
		err = notPDF(url, v.Kind)
	}
	if c.fail(l, err); err == nil {
		c.done[v.Final] = true
		c.queueLinks(v, l)
	}
}

// leadsOn reports whether a page has a link of this rank or better.
func leadsOn(found []links.Link, rank links.Rank) bool {
	return slices.ContainsFunc(found, func(l links.Link) bool { return l.Rank >= rank })
}

func (c *crawler) fail(l lead, err error) {
	if err == nil || !l.guess {
		c.note(l.url.String(), err)
		return
	}
	if temporary, ok := errors.AsType[*retry.Error](classify(l.url.String(), err)); ok {
		c.unsure = append(c.unsure, temporary)
	}
	if l.file {
		c.skip(l.step, Unreachable)
	}
}

// queueLinks queues the links of a page that from led to, and records the files among them that it leaves.
func (c *crawler) queueLinks(page visited, from lead) {
	for _, link := range page.Links {
		s, err := page.at.followLink(link)
		if err != nil {
			continue
		}
		_, known := c.best[link.URL]
		l := from.next(s, link, known)
		if link.Rank == links.Forward && from.depth == 0 { // The municipality has moved to a new domain.
			c.sites = append(c.sites, links.Site(s.url))
		}
		idle := link.Skip == links.NoBudget && from.guess && from.rank < links.Budget && !from.below
		if why := c.offer(l); why != "" && l.file && (!idle || len(c.report.Skipped) < mostIdleSkips) {
			c.skip(l.step, cmp.Or(link.Skip, why))
		}
	}
}

// offer queues a lead, or says why not.
func (c *crawler) offer(l lead) links.Skip {
	url := l.url.String()
	onSite := slices.Contains(c.sites, links.Site(l.url))
	switch best, queued := c.best[url]; {
	case l.rank == links.None:
		return links.NoBudget
	case c.done[url] || queued && best.compare(l) <= 0:
		return ""
	// What the deepest pages call a budget is still asked for, since only the answer shows whether it is a file.
	case l.depth > c.source.MaxDepth+1, l.depth > c.source.MaxDepth && l.rank < links.Budget:
		return TooDeep
	case !onSite && (l.guess || !c.source.OtherSites && (!l.file || !c.source.FilesElsewhere)):
		if !l.guess && (l.file || c.elsewhere == "") {
			c.elsewhere = url
		}
		return OtherSite
	}
	c.best[url] = l
	// Equals keep the order of their pages.
	at, _ := slices.BinarySearchFunc(c.queue, l, func(queued, l lead) int { return cmp.Or(queued.compare(l), -1) })
	c.queue = slices.Insert(c.queue, at, l)
	return ""
}
