package ledger

import (
	"slices"

	"beleg/internal/paper/page"
)

// LogicalPage is what a reader takes for one page: a page of the PDF, half of one, or two that face each other.
type LogicalPage struct {
	// Page has the number of the logical page, which is that of the PDF's page unless one before it was cut or joined.
	page.Page
	// Origins are from left to right.
	Origins []Origin
}

// Origin is a page of the PDF that a logical page has words of.
type Origin struct {
	// Page has no words.
	Page page.Page
	// From is where its words start in the logical page, and DX and DY by how much they were moved.
	From, DX, DY page.Coord
}

func logicalPageOf(p *page.Page) LogicalPage {
	frame := *p
	frame.Words, frame.Struck, frame.Rules = nil, nil, nil
	l := LogicalPage{*p, []Origin{{Page: frame}}}
	l.Tilt = page.Tilt{} // Locate applies it
	return l
}

// OriginOf is the page that the middle of a box of the logical page comes from.
func (l *LogicalPage) OriginOf(b page.Box) *Origin {
	at := len(l.Origins) - 1
	for at > 0 && (b.X0+b.X1)/2 < l.Origins[at].From {
		at--
	}
	return &l.Origins[at]
}

// Locate finds a box of the logical page in the PDF.
func (l *LogicalPage) Locate(b page.Box) (number int, displayed page.Box) {
	o := l.OriginOf(b)
	return o.Page.Number, o.Page.Displayed(moved(b, -o.DX, -o.DY))
}

func moved(b page.Box, dx, dy page.Coord) page.Box {
	return page.Box{X0: b.X0 + dx, Y0: b.Y0 + dy, X1: b.X1 + dx, Y1: b.Y1 + dy}
}

// movedWords copies the words that are wanted.
func movedWords(words []page.Word, dx, dy page.Coord, wanted func(page.Box) bool) (copies []page.Word) {
	for _, w := range words {
		if wanted(w.Box) {
			w.Box = moved(w.Box, dx, dy)
			copies = append(copies, w)
		}
	}
	return copies
}

// Paginator makes logical pages of a document's pages, which it must be given in order. The zero value is ready.
type Paginator struct {
	// held waits to see whether the next page goes on with its table.
	held *LogicalPage
	// ahead is how many more logical pages than pages there have been.
	ahead int
}

// Add takes the next page, and returns the logical pages that are complete.
func (b *Paginator) Add(p *page.Page) (done []*LogicalPage) {
	b.ahead--
	for _, l := range SplitTwoUp(p) {
		if b.held != nil && b.held.join(&l) {
			continue
		}
		b.ahead++
		l.Number = p.Number + b.ahead
		done, b.held = append(done, b.Finish()...), &l
	}
	return done
}

// Finish returns the last logical page.
func (b *Paginator) Finish() []*LogicalPage {
	held := b.held
	if b.held = nil; held == nil {
		return nil
	}
	return []*LogicalPage{held}
}

// roughLines groups words that run in a frame's direction into lines, and mends only numbers with spaces.
func roughLines(words []page.Word, f frame) []Line {
	tokens := make([]Token, 0, len(words))
	for i := range words {
		if w := &words[i]; w.Direction == f.direction && w.Size > 0 && w.Text != "" {
			tokens = appendToken(tokens, Token{Box: f.turn(w.Box), Text: w.Text, Size: w.Size})
		}
	}
	exact := buffers{tokens: make([]Token, 0, len(tokens)), order: make([]int64, 0, 2*len(tokens)), lines: make([]Line, 0, len(tokens)/2)}
	lines := (&Page{buffers: &exact}).intoLines(tokens)
	if spacedLessPointed(lines) > 0 {
		for i := range lines {
			lines[i].Tokens = joinTokens(lines[i].Tokens, isNextGroup)
		}
	}
	return lines
}

// isRow reports whether a line has amounts, as the row of a table does.
func isRow(l *Line) bool { return firstAmount(l) >= 0 }

func firstAmount(l *Line) int {
	return slices.IndexFunc(l.Tokens, func(t Token) bool { return t.Marked() && (t.Number.Decimals != 1 || t.Number.Grouped) || t.Zero() })
}

// shortestLabel separates, in letters, a label from a currency or a mark.
const shortestLabel = 5

func isLabel(tokens []Token) bool {
	letters := 0
	for i := range tokens {
		if t := &tokens[i]; t.Kind == Word && len(t.Text) > len("EUR") && t.Text[0] > '9' {
			letters += len(t.Text)
		}
	}
	return letters >= shortestLabel
}

// labelCount counts the rows of some lines, and those with a label before and after their amounts.
type labelCount struct{ rows, before, after int }

func (c labelCount) mostly(rows int) bool { return rows*100 >= c.rows*labelledShare }

func countLabels(lines []Line) (c labelCount) {
	for i := range lines {
		l := &lines[i]
		at := firstAmount(l)
		if at < 0 {
			continue
		}
		c.rows++
		// The amounts may stand between the lines of a wrapped label.
		before := isLabel(l.Tokens[:at]) || slices.ContainsFunc(lines[max(i-1, 0):min(i+2, len(lines))], func(o Line) bool {
			end := slices.IndexFunc(o.Tokens, func(t Token) bool { return t.X1 > l.Tokens[at].X0 })
			return (o.Base-l.Base).Abs() < l.Size*3/2 && (end < 0 && isLabel(o.Tokens) || end > 0 && isLabel(o.Tokens[:end]))
		})
		if before {
			c.before++
		} else if isLabel(l.Tokens[at:]) {
			c.after++
		}
	}
	return c
}
