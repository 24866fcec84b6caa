package read

import (
	"strings"
	"unicode"

	"beleg/internal/budget"
	"beleg/internal/page"
)

const (
	// scanShare is the percentage of a page that separates a picture that may hold a table from a logo.
	scanShare = 25
	// stampWords is the most words that a running head stamped onto a scan has.
	stampWords = 30
)

func hasOCRLayer(p *page.Page) bool {
	hidden := 0
	for i := range p.Words {
		if p.Words[i].Invisible {
			hidden++
		}
	}
	return hidden*2 > len(p.Words)
}

// unreadOf says what, if anything, of a page is missing from the reading.
func unreadOf(p *page.Page, loose int, hasTable bool) (budget.Unread, bool) {
	u := budget.Unread{Page: p.Number, Amounts: max(loose, 0)}
	switch {
	case p.Fault != "":
		u.Kind, u.Detail = budget.Damaged, p.Fault
	case hasOCRLayer(p):
		u.Kind = budget.ScannedWithText
	case p.Unanswered != "":
		u.Kind, u.Detail = budget.Unanswered, p.Unanswered
	case p.Kind == page.Picture:
		u.Kind = budget.Pictured
	case p.Kind == page.Illegible, p.Kind != "" && isGarbled(p):
		u.Kind = budget.Illegible
	case p.Kind == "" && p.ImageShare >= scanShare && len(p.Words) <= stampWords && !hasTable:
		u.Kind = budget.Scanned
	case isGarbled(p):
		u.Kind = budget.Garbled
	case loose > 0:
		u.Kind = budget.LooseAmounts
	case p.Kind == "" && p.ImageShare >= scanShare && !hasTable:
		u.Kind = budget.Pictured
	}
	return u, u.Kind != ""
}

// isGarbled reports whether a tenth of the words, or any number, holds a character that the file does not name.
func isGarbled(p *page.Page) bool {
	unnamed := func(r rune) bool { return r == unicode.ReplacementChar || r < ' ' }
	bad := 0
	for i := range p.Words {
		text := p.Words[i].Text
		if !strings.ContainsFunc(text, unnamed) {
			continue
		}
		if bad++; strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, unicode.IsLetter) {
			return true
		}
	}
	return bad*10 > len(p.Words)
}
