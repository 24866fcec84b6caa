// Package describe puts a reading into words: how much was read, what was not, and the forms that were learned.
package describe

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Words joins the texts that are not empty.
func Words(texts ...string) string {
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}

// Year is empty for none.
func Year(year int) string {
	if year == 0 {
		return ""
	}
	return fmt.Sprint(year)
}

// Title says whose document it is, for which years and in which edition.
func Title(body string, id budget.Identity) string {
	title := fmt.Sprintf("%s, %s, %s", cmp.Or(body, "unknown municipality"), cmp.Or(id.Years.String(), "unknown year"), id.Edition)
	if id.Scope != budget.Core && id.Scope != "" {
		title += ", " + string(id.Scope)
	}
	return title
}

// Points converts a length.
func Points(c page.Coord) float64 { return float64(c) / float64(page.Point) }

// Plain makes text from a document or a file name safe for one line of a terminal. Control
// characters could move the cursor there, and direction marks reorder what follows.
func Plain(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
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
	return Grouped(n) + " " + noun
}

// Grouped writes a number with a dot between thousands.
func Grouped(n int) string { return (amount.Cents(n) * amount.Euro).German() }

// Clip shortens text to a number of characters.
func Clip(s string, width int) string {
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
