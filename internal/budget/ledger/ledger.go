// Package ledger enters a page's words once: as lines of tokens, with every number whole and classed.
// It knows no tables. Later steps only say what a token is.
package ledger

import (
	"sync"

	"beleg/internal/paper/page"
)

// Page is a page in its reading frame, where the text runs from left to right.
type Page struct {
	Number int
	// Height is that of the reading frame.
	Height page.Coord
	Lines  []Line
	// Margin is the upright text, such as running heads, of a page whose table lies sideways.
	Margin []Line
	Rules  *Rules
	// BodySize is the size of most of the page's text.
	BodySize page.Coord
	// Turned has the amounts that run in another direction than the page's text, with their boxes as displayed.
	Turned []page.Box

	turned  []turnedWord
	moves   []move
	frame   frame
	buffers *buffers
}

// Conventions carries from page to page how a document writes its numbers. The zero value is ready for the first page.
type Conventions struct {
	// spaced counts the amounts so far whose thousands are parted by spaces, less those with points.
	spaced int
	// TakeHints reads red ink, and a mark such as CR on some amounts, as a minus. SawHints says that there were any.
	TakeHints, SawHints bool
}

// Groups reports whether the document has shown that it parts its thousands, by spaces or by points.
func (h *Conventions) Groups() bool { return max(h.spaced, -h.spaced) >= ClearHabit }

// ClearHabit is how many amounts a page needs to go against the way that the pages before print theirs.
const ClearHabit = 12

// buffers holds the large slices of one Page, so that the next can use them again.
type buffers struct {
	loose, tokens []Token
	lines         []Line
	order         []int64
	rules         Rules
}

var pool = sync.Pool{New: func() any { return new(buffers) }}

// Enter reads the next page.
func (h *Conventions) Enter(source *page.Page) *Page {
	p := &Page{Number: source.Number, frame: frameOf(source)}
	p.Height = p.frame.turn(page.Box{X1: source.Width, Y1: source.Height}).Height()
	p.buffers, _ = pool.Get().(*buffers)
	p.Rules = &p.buffers.rules
	for _, rule := range source.Rules {
		p.Rules.add(p.frame.turn(rule))
	}
	tokens := p.tokensOf(source)
	p.Rules.sort()
	p.BodySize = commonSize(tokens)
	if len(source.Struck) > 0 {
		p.replaceStruck(tokens, source.Struck)
	}
	p.Lines = p.joinPatches(withoutMarks(p.intoLines(tokens)))
	for i := range p.Lines {
		p.markFences(&p.Lines[i])
	}
	p.Lines = p.joinSplitNumbers(p.Lines, h)
	h.applySigns(p.Lines)
	for i := range p.Lines {
		p.Lines[i].Tokens = withoutLeader(p.Lines[i].Tokens)
	}
	return p
}

// Displayed turns a box of the reading frame into one on the page as displayed.
func (p *Page) Displayed(b page.Box) page.Box { return p.frame.back(p.printed(b)) }

// Release hands the page's memory on to a later page. Only its strings may be used afterwards.
func (p *Page) Release() {
	b := p.buffers
	*b = buffers{
		loose: b.loose[:0], tokens: b.tokens[:0], lines: b.lines[:0], order: b.order[:0],
		rules: Rules{b.rules.across[:0], b.rules.down[:0], b.rules.short[:0]},
	}
	*p = Page{}
	pool.Put(b)
}

// Take cuts an empty slice with room for n more from a store, which grows if it must. Slices cut earlier stay valid.
func Take[T any](store *[]T, n int) []T {
	if cap(*store)-len(*store) < n {
		*store = make([]T, 0, max(2*cap(*store), n+n/2))
	}
	at := len(*store)
	*store = (*store)[:at+n]
	return (*store)[at : at : at+n]
}
