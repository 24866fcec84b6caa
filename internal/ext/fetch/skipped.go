package fetch

import (
	"slices"

	"beleg/internal/ext/fetch/links"
)

// The reasons for leaving a link that its page does not give. The codes are stored, so they never change.
const (
	OtherSite   links.Skip = "other_site"
	TooDeep     links.Skip = "too_deep"
	OverLimit   links.Skip = "limit_reached"
	Unreachable links.Skip = "unreachable"
	OtherFormat links.Skip = "other_format"
)

// Skipped is a link to a file that was not followed.
type Skipped struct {
	URL string `json:"url"`
	// Text is the link's, and Page the linking page or OParl paper.
	Text   string     `json:"text"`
	Page   string     `json:"page"`
	Reason links.Skip `json:"reason"`
}

// skip keeps the first reason that a URL was left for.
func (r *run) skip(s step, why links.Skip) {
	if url := s.url.String(); !r.skipped[url] {
		r.skipped[url] = true
		r.report.Skipped = append(r.report.Skipped, Skipped{url, printable(s.title), s.page(), why})
	}
}

// unskip drops the links that were followed from another page.
func (r *run) unskip() {
	r.report.Skipped = slices.DeleteFunc(r.report.Skipped, func(s Skipped) bool { return r.followed[s.URL] })
}
