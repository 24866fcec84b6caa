package meaning

import (
	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// cellAt makes the cell of an amount on the page, with its place and how it was read.
func (p *pageState) cellAt(t *ledger.Token) (c cell) {
	p.place(&c, t)
	return c
}

// place is cellAt for an empty cell that exists already.
func (p *pageState) place(c *cell, t *ledger.Token) {
	box := p.sheet.Displayed(t.Box)
	c.printed, c.number, c.box = t.Text, t.Number, box
	if p.layered {
		c.source = page.FromLayer
	}
	if p.source.Kind == "" {
		return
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
}

func hasDigit(text string) bool { return ledger.IndexDigit(text) >= 0 }
