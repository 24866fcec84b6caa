package scan

import (
	"image"
	"strings"
	"unicode/utf8"

	"beleg/internal/page"
)

// capitalShare is the height of capitals and digits in percent of a font's size.
const capitalShare = 72

// Words gives the page in the form that a text page has.
func (p *Page) Words() page.Page {
	out := p.frame()
	for _, r := range p.Rules {
		out.Rules = append(out.Rules, p.box(r))
	}
	for i := range p.Pieces {
		piece := &p.Pieces[i]
		if len(piece.Readings) == 0 {
			continue
		}
		reading := piece.best()
		words := strings.Fields(reading.Text)
		size, base := p.coord(p.capitalOf(piece))*100/capitalShare, p.coord(piece.Base)
		for j, span := range piece.spans(words) {
			text, confirmed := piece.settle(words[j])
			out.Words = append(out.Words, page.Word{
				Box:  page.Box{X0: p.coord(span.From), Y0: base - size*4/5, X1: p.coord(span.To), Y1: base + size/5},
				Text: text, Size: size, Bold: piece.Bold, Source: reading.By, Confirmed: confirmed,
			})
		}
	}
	return out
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
