package meaning

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
	"beleg/internal/paper/page"
)

const (
	// scanShare is the percentage of a page that separates a picture that may hold a table from a logo.
	scanShare = 25
	// stampWords is the most words that a running head stamped onto a scan has.
	stampWords = 30
	// stampLines is the most lines that a wordier head and foot have together.
	stampLines = 4
	// marginZone, in percent of the page's height from either end, is where running heads and feet stand.
	marginZone = 100 - footZone
	// headingZone, likewise, is where the heading above a pasted table stands. A divider's title stands further in.
	headingZone = 20
	// titleSize separates the title of a cover or a divider from a heading.
	titleSize = 18 * page.Point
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

// unreadOf says what, if anything, of a page is missing from the reading. A page that can hold no table loses nothing.
func unreadOf(p *page.Page, sheet *table.Sheet) (budget.Unread, bool) {
	hasTable := slices.ContainsFunc(sheet.Blocks, func(b table.Block) bool { return b.Table != nil })
	u := budget.Unread{Page: p.Number}
	switch {
	case p.Fault != "":
		u.Kind, u.Detail = budget.Damaged, p.Fault
	case hasOCRLayer(p):
		if _, wordy := density(sheet); hasTable || !wordy || loose(sheet) > 0 {
			u.Kind = budget.ScannedWithText
		}
	case p.Unanswered != "":
		u.Kind, u.Detail = budget.Unanswered, p.Unanswered
	case p.Kind == page.Illegible:
		u.Kind = budget.Illegible
	case p.Kind != "":
		if hasGarbledNumber(p) || p.Kind == page.Table && isGarbled(p, sheet, hasTable) {
			u.Kind = budget.Illegible
		}
	default:
		if p.ImageShare >= scanShare && !hasTable {
			u.Kind = pictureOn(p, sheet)
		}
		if u.Kind != budget.Scanned && isGarbled(p, sheet, hasTable) {
			u.Kind = budget.Garbled
		}
	}
	if u.Kind == budget.Garbled || u.Kind == budget.ScannedWithText {
		u.Amounts = loose(sheet)
	}
	if u.Kind == budget.Garbled {
		u.GarbledNumbers = garbledNumbers(sheet)
	}
	return u, u.Kind != ""
}

// pictureOn judges a large picture that nobody has looked at by the text around it. It is empty for one that is no table.
func pictureOn(p *page.Page, sheet *table.Sheet) budget.UnreadKind {
	var announced, captioned, hasBody bool
	titleWords := 0
	for _, line := range sheet.Lines {
		text, isHeading := line.Text(), len(line.Tokens) < proseWords/2
		announced = announced || lexicon.AnnouncesTable(text, isHeading)
		captioned = captioned || isHeading && lexicon.IsPictureCaption(text)
		depth := min(line.Base, sheet.Height-line.Base) * 100
		hasBody = hasBody || depth > sheet.Height*marginZone
		if _, isCover := lexicon.ReadDocumentTitle(text); line.Size >= titleSize && (depth > sheet.Height*headingZone || isCover && p.Number == 1) {
			titleWords += len(line.Tokens)
		}
	}
	switch {
	case titleWords > 1: // a cover or a divider; one word alone is a stamp, such as ENTWURF
		return ""
	case captioned && !announced:
		return ""
	case len(p.Words) <= stampWords || !hasBody && len(sheet.Lines) <= stampLines:
		return budget.Scanned
	case announced:
		return budget.Pictured
	}
	return ""
}

func isUnnamed(r rune) bool { return r == unicode.ReplacementChar || r < ' ' }

func isUnnamedOrPrivate(r rune) bool { return isUnnamed(r) || r >= '\uE000' && r <= '\uF8FF' }

// isPlainText is the quick test that a word has no such character: in UTF-8 those from U+E000 on start with 0xEE or more.
func isPlainText(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= 0xEE {
			return false
		}
	}
	return true
}

// isGarbledNumber reports whether a number holds a character that the file does not name, or only by a private code.
func isGarbledNumber(text string) bool {
	return strings.ContainsFunc(text, isUnnamedOrPrivate) && strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, unicode.IsLetter)
}

func hasGarbledNumber(p *page.Page) bool {
	return slices.ContainsFunc(p.Words, func(w page.Word) bool { return isGarbledNumber(w.Text) })
}

// garbledNumbers counts those that may be cells. One that a word follows stands in prose.
func garbledNumbers(sheet *table.Sheet) (n int) {
	isWord := func(t ledger.Token) bool {
		return len(t.Text) > len("EUR") && strings.ContainsFunc(t.Text, unicode.IsLetter)
	}
	for _, line := range sheet.Lines {
		for i := range line.Tokens {
			if isGarbledNumber(line.Tokens[i].Text) && (i+1 == len(line.Tokens) || !isWord(line.Tokens[i+1])) {
				n++
			}
		}
	}
	return n
}

// hasUnnamedInRow reports whether such a character stands without letters beside an amount, where it may be a sign or a figure.
func hasUnnamedInRow(sheet *table.Sheet) bool {
	for _, line := range sheet.Lines {
		for i := 1; i < len(line.Tokens); i++ {
			a, b := &line.Tokens[i-1], &line.Tokens[i]
			if a.Column != 0 && a.Kind == ledger.Figure {
				a, b = b, a
			}
			if b.Column != 0 && b.Kind == ledger.Figure && strings.ContainsFunc(a.Text, isUnnamed) && !strings.ContainsFunc(a.Text, unicode.IsLetter) {
				return true
			}
		}
	}
	return false
}

// isGarbled reports whether a tenth of the words, or any number, holds a character that the file does not name.
// Outside tables, one such character alone is a bullet, unless there are more of them than words.
func isGarbled(p *page.Page, sheet *table.Sheet, hasTable bool) bool {
	bad, alone := 0, 0
	for i := range p.Words {
		switch text := p.Words[i].Text; {
		case isPlainText(text):
		case isGarbledNumber(text):
			return true
		case strings.ContainsFunc(text, isUnnamed):
			if bad++; utf8.RuneCountInString(text) == 1 {
				alone++
			}
		}
	}
	if bad == 0 {
		return false
	}
	if !hasTable && alone*2 <= len(p.Words) {
		bad -= alone
	}
	return bad*10 > len(p.Words) || hasUnnamedInRow(sheet)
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
