package scan

import (
	"image"
	"strings"
	"unicode/utf8"

	"beleg/internal/paper/page"
)

// capitalShare is the height of capitals and digits in percent of a font's size.
const capitalShare = 72

// Words gives the page in the form that a text page has.
func (p *Page) Words() page.Page {
	out, share := p.frame(), p.capitalShare()
	for _, r := range p.Rules {
		out.Rules = append(out.Rules, p.box(r))
	}
	for i := range p.Pieces {
		piece := &p.Pieces[i]
		if len(piece.Readings) == 0 {
			continue
		}
		words, confirmed, by := piece.verdict()
		size, base := p.coord(p.capitalOf(piece))*100/page.Coord(share), p.coord(piece.Base)
		// A text page's boxes include the paper beside the glyphs.
		bearing := size / 30
		if share < capitalShare {
			bearing = size / 14
		}
		for j, span := range piece.spans(words) {
			out.Words = append(out.Words, page.Word{
				Box:  page.Box{X0: p.coord(span.From) - bearing, Y0: base - size*4/5, X1: p.coord(span.To) + bearing, Y1: base + size/5},
				Text: words[j], Size: size, Bold: piece.Bold, Source: by, Confirmed: confirmed[j],
			})
		}
	}
	return out
}

// capitalShare is less than the usual one on a typewriter's page, whose glyphs are low for their step of 0.6 of the size.
func (p *Page) capitalShare() int {
	const shortest, step = 6, 60
	var shares []int
	for i := range p.Pieces {
		if piece := &p.Pieces[i]; len(piece.Readings) > 0 && len(piece.Readings[0].Text) >= shortest {
			shares = append(shares, p.capitalOf(piece)*step*utf8.RuneCountInString(piece.Readings[0].Text)/piece.Box.Dx())
		}
	}
	if len(shares) == 0 {
		return capitalShare
	}
	return min(capitalShare, max(capitalShare*2/3, quantile(shares, 50, func(n int) int { return n })))
}

// frame is the page without its content.
func (p *Page) frame() page.Page {
	if p.Fault != "" {
		return page.Page{Number: p.Number, Fault: p.Fault}
	}
	return page.Page{Number: p.Number, Width: p.coord(p.Width), Height: p.coord(p.Height), ImageShare: 100, Kind: p.Kind, Tilt: p.Tilt, Unanswered: p.Unanswered}
}

// Displayed is where a piece stands on the page as displayed.
func (p *Page) Displayed(piece image.Rectangle) page.Box {
	frame := p.frame()
	return frame.Displayed(p.box(piece))
}

// spans shares a piece out among its words. Each ends at a gap that is wide and near where the word's length suggests.
func (p *Piece) spans(words []string) []Span {
	rest := len(words) - 1
	for _, word := range words {
		rest += breadth(word)
	}
	spans := make([]Span, len(words))
	left := p.Box.Min.X
	for i, word := range words {
		end := left + (p.Box.Max.X-left)*breadth(word)/rest
		best, most := Span{end, end}, -2*p.Capital
		for _, g := range p.Gaps {
			if score := 5*(g.To-g.From) - max(g.From-end, end-g.From); g.From > left && score > most && i < len(words)-1 {
				best, most = g, score
			}
		}
		spans[i], left, rest = Span{left, best.From}, best.To, rest-breadth(word)-1
	}
	return spans
}

// breadth is a word's width, with a space as one.
func breadth(word string) int {
	n := 2 * utf8.RuneCountInString(word)
	for _, r := range word {
		if strings.ContainsRune("iljftrI.,:;/()-", r) {
			n--
		}
	}
	return n
}
