package meaning

import (
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// cellAt makes the cell of an amount on the page, with its place and how it was read.
func (p *pageState) cellAt(t *ledger.Token) cell {
	box := p.sheet.Displayed(t.Box)
	c := cell{printed: t.Text, number: t.Number, box: box}
	if p.layered {
		c.source = page.FromLayer
	}
	if p.source.Kind == "" {
		return c
	}
	// An amount may be several words, or a part of one.
	found, doubted := false, false
	c.source = page.FromOCR
	for i := range p.source.Words {
		if w := &p.source.Words[i]; w.Meets(box) {
			c.source, found, doubted = max(c.source, w.Source), true, doubted || !w.Confirmed && hasDigit(w.Text)
		}
	}
	c.confirmed = found && !doubted
	return c
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
