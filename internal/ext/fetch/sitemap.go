package fetch

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/xml"
	"io"
	"slices"

	"golang.org/x/net/html/charset"

	"beleg/internal/ext/fetch/links"
)

// mostSitemaps bounds the files of one site's sitemap, each of which counts as a page.
const mostSitemaps = 6

// sitemap is a list of pages, or of further sitemaps.
type sitemap struct {
	Pages    []string `xml:"url>loc"`
	Sitemaps []string `xml:"sitemap>loc"`
}

// queueSitemaps queues those that robots.txt names, or else the usual one. They come after "Finanzen" and before "Rathaus".
func (c *crawler) queueSitemaps(ctx context.Context, home step) {
	rules, _ := c.rules(ctx, home) // It was read for the page itself.
	if len(rules.Sitemaps) == 0 {
		rules.Sitemaps = []string{"/sitemap.xml"}
	}
	c.offerSitemaps(home, rules.Sitemaps)
}

func (c *crawler) offerSitemaps(from step, urls []string) {
	for _, url := range slices.DeleteFunc(slices.Clone(urls), links.IsNews) {
		if s, err := from.follow(url); err == nil && c.sitemaps < mostSitemaps {
			c.sitemaps++
			c.offer(lead{step: s, rank: links.Way, cost: 1, guess: true, sitemap: true})
		}
	}
}

func (c *crawler) readSitemap(ctx context.Context, l lead) error {
	data, at, err := c.getAll(ctx, l.step, maxPage)
	if err != nil {
		return err
	}
	var text io.Reader = bytes.NewReader(data)
	if unpacked, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		text = io.LimitReader(unpacked, maxPage)
	}
	var m sitemap
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader, decoder.Strict = charset.NewReaderLabel, false
	_ = decoder.Decode(&m) // What stands before a fault is of use, and many sites answer with their home page.
	c.offerSitemaps(at, m.Sitemaps)
	for _, url := range m.Pages {
		if s, err := at.follow(url); err == nil {
			if link := links.Judge(s.url); link.Rank >= links.Topic {
				c.offer(lead{step: s, depth: 1, rank: link.Rank, file: link.File, guess: true, ofBudget: links.NamesBudget(s.url.Path)})
			}
		}
	}
	return nil
}
