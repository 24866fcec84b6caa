package meaning

import (
	"slices"
	"strings"
	"unicode"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/table"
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
func unreadOf(p *page.Page, sheet *table.Sheet) (budget.Unread, bool) {
	hasTable := slices.ContainsFunc(sheet.Blocks, func(b table.Block) bool { return b.Table != nil })
	u := budget.Unread{Page: p.Number}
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
	case p.Kind == "" && p.ImageShare >= scanShare && !hasTable:
		u.Kind = budget.Pictured
	}
	if u.Kind == budget.Garbled || u.Kind == budget.ScannedWithText {
		u.Amounts = loose(sheet)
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

// loose counts the unmistakable amounts that stand in no column.
func loose(sheet *table.Sheet) int {
	n := len(sheet.Turned)
	for _, line := range sheet.Lines {
		for i := range line.Tokens {
			if t := &line.Tokens[i]; t.Column == 0 && t.Kind == ledger.Figure && t.Number.Grouped {
				n++
			}
		}
	}
	return n
}
