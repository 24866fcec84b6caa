// Package report shows a checked document to a person: as a screen of text, as a page of HTML,
// and as pictures of single spots.
package report

import (
	"strconv"
	"strings"
	"unicode"

	"beleg/internal/paper/amount"
)

// Plain makes text from a document or a file name safe for one line of a terminal. Control
// characters could move the cursor there, and direction marks reorder what follows.
func Plain(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, s)
}

// Count gives a number with its noun: "1 page", "1.204 pages". It groups digits as the amounts beside it do.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

func grouped(n int) string { return (amount.Cents(n) * amount.Euro).German() }

// clip shortens text to a number of characters.
func clip(s string, width int) string {
	if runes := []rune(s); len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return s
}

// onPages gives "page 3" or "pages 3–5, 9".
func onPages(pages []int, limit int) string {
	if len(pages) == 1 {
		return "page " + strconv.Itoa(pages[0])
	}
	return "pages " + PageRanges(pages, limit)
}

// PageRanges condenses ascending pages to "3–5, 9", and ends in "…" after limit ranges.
func PageRanges(pages []int, limit int) string {
	var ranges []string
	for i := 0; i < len(pages); i++ {
		if len(ranges) == limit {
			ranges = append(ranges, "…")
			break
		}
		first := pages[i]
		for i+1 < len(pages) && pages[i+1] <= pages[i]+1 {
			i++
		}
		text := strconv.Itoa(first)
		if pages[i] > first {
			text += "–" + strconv.Itoa(pages[i])
		}
		ranges = append(ranges, text)
	}
	return strings.Join(ranges, ", ")
}
