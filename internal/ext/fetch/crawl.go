package fetch

import (
	"context"
	"slices"

	"beleg/internal/ext/fetch/links"
)

// lead is a link that waits its turn.
type lead struct {
	step
	depth int
	file  bool
}

// crawl visits the source and then, breadth first, the links of its pages. It
// returns the source's own error and notes those of the links.
func (r *run) crawl(ctx context.Context, source step) error {
	first, err := r.visit(ctx, source)
	if err != nil {
		return err
	}
	if first.Kind == kindJSON {
		return r.oparl(ctx, first.at, first.json)
	}
	r.pages, r.seen[first.Final] = 1, true
	// A municipality that has moved to a new domain redirects there.
	sites := []string{links.Site(source.url), links.Site(first.at.url)}
	queue, cut := r.leads(first, 1, sites), 0
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		l := queue[0]
		count, limit := &r.pages, r.source.MaxPages
		if l.file {
			count, limit = &r.files, r.source.MaxFiles
		}
		if *count >= limit {
			cut++
			continue
		}
		v, err := r.visit(ctx, l.step)
		if len(v.Contents) > 0 && r.files < r.source.MaxFiles {
			count = &r.files // a download script is no page
		}
		*count++
		if err == nil && (v.Kind == kindJSON || l.file && v.Kind == kindHTML && len(v.Links) == 0) {
			err = notPDF(l.url.String(), v.Kind)
		}
		r.note(l.url.String(), err)
		if err == nil && l.depth <= r.source.MaxDepth {
			r.seen[v.Final] = true
			queue = append(queue, r.leads(v, l.depth+1, sites)...)
		}
	}
	if cut > 0 {
		r.note(r.source.URL, gapf(LimitReached, r.source.URL, "%d links were left at the limit of %d pages and %d files; name a page that is nearer to the files",
			cut, r.source.MaxPages, r.source.MaxFiles))
	}
	return nil
}

// leads returns the links of a page that are new and on the site.
func (r *run) leads(page visited, depth int, sites []string) []lead {
	var leads []lead
	for _, link := range page.Links {
		s, err := page.at.follow(link.URL)
		if err != nil || r.seen[link.URL] {
			continue
		}
		r.seen[link.URL], s.title = true, link.Text
		if r.source.OtherSites || slices.Contains(sites, links.Site(s.url)) {
			leads = append(leads, lead{s, depth, link.File})
		} else if link.File || r.elsewhere == "" {
			r.elsewhere = link.URL
		}
	}
	return leads
}
