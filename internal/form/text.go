// Package form finds labelled values on the pages of business documents, and learns where they stand from examples.
package form

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"beleg/internal/page"
)

// Text is the lines of some pages, in reading order.
type Text []*Line

// Line is the words of a page that stand at one height.
type Line struct {
	Page  *page.Page
	Cells []*Cell
	// above is the line before on the same page.
	above *Line
}

// Cell is a run of words with no more than a space between them.
type Cell struct {
	page.Box
	Line *Line
	// Text is as printed, and Key is its [Fold].
	Text, Key string
	Size      page.Coord
	words     []page.Word
	index     int
}

// Lay puts the upright words of pages into lines and cells.
func Lay(pages []page.Page) (text Text) {
	for i := range pages {
		p := &pages[i]
		words := slices.DeleteFunc(slices.Clone(p.Words), func(w page.Word) bool { return w.Direction != page.Rightward })
		slices.SortStableFunc(words, func(a, b page.Word) int { return cmp.Compare(baseline(a), baseline(b)) })
		var above *Line
		for len(words) > 0 {
			n := 1
			for n < len(words) && joins(words[:n], words[n]) {
				n++
			}
			above = lineOf(p, words[:n], above)
			text, words = append(text, above), words[n:]
		}
	}
	return text
}

func baseline(w page.Word) page.Coord { return w.Y1 - w.Size/5 }

// joins reports whether a word is on a line: on its baseline, or hung from its top, as a value beside a label in smaller type is.
func joins(line []page.Word, w page.Word) bool {
	first := line[0]
	slack := min(first.Size, w.Size) * 2 / 5
	if baseline(w)-baseline(first) <= slack {
		return true
	}
	top := func(w page.Word) page.Coord { return w.Y1 - w.Size }
	return w.Size <= 2*first.Size && top(w)-top(first) <= slack &&
		!slices.ContainsFunc(line, func(o page.Word) bool { return o.X0 < w.X1 && w.X0 < o.X1 })
}

func lineOf(p *page.Page, words []page.Word, above *Line) *Line {
	line := &Line{Page: p, above: above}
	slices.SortStableFunc(words, func(a, b page.Word) int { return cmp.Compare(a.X0, b.X0) })
	for len(words) > 0 {
		c := &Cell{Box: words[0].Box, Line: line, index: len(line.Cells)}
		var texts []string
		for _, w := range words {
			if len(texts) > 0 && w.X0-c.X1 > w.Size*4/5 { // A space is 0.6 of the size at most, in a typewriter font.
				break
			}
			c.Box, c.Size, texts = c.Union(w.Box), max(c.Size, w.Size), append(texts, w.Text)
		}
		c.Text, c.words, words = strings.Join(texts, " "), words[:len(texts)], words[len(texts):]
		c.Key = Fold(c.Text)
		line.Cells = append(line.Cells, c)
	}
	return line
}

// Cells lists those of all lines.
func (t Text) Cells() (cells []*Cell) {
	for _, line := range t {
		cells = append(cells, line.Cells...)
	}
	return cells
}

// String gives the lines with a tab between their cells.
func (t Text) String() string {
	var text strings.Builder
	for _, line := range t {
		for _, c := range line.Cells {
			text.WriteString(c.Text + "\t")
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// Fold reduces a label to small letters without accents, digits and single spaces: "N° de Facture :" gives
// "no de facture", and "T.T.C." gives "ttc".
func Fold(text string) string {
	var key strings.Builder
	letters := 0
	for _, r := range norm.NFKD.String(text) {
		switch {
		case unicode.Is(unicode.Mn, r), r == '.' && letters == 1:
			if r == '.' {
				letters = 0
			}
		case r == 'ß':
			key.WriteString("ss")
		case r == '°':
			key.WriteString("o ")
		case r == '#':
			key.WriteString(" nr ")
		case unicode.IsLetter(r):
			key.WriteRune(unicode.ToLower(r))
			letters++
		case unicode.IsDigit(r):
			key.WriteRune(r)
			letters = 2
		default:
			key.WriteByte(' ')
			letters = 0
		}
	}
	return strings.Join(strings.Fields(key.String()), " ")
}

// HasLetters reports whether a text has any.
func HasLetters(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// HasDigits reports whether a text has any.
func HasDigits(text string) bool { return strings.ContainsAny(text, "0123456789") }

// Span is some bytes of a cell's text.
type Span struct {
	Cell     *Cell
	From, To int
}

// Whole is the span of all of a cell.
func (c *Cell) Whole() Span { return Span{c, 0, len(c.Text)} }

// Words gives a span for each word of a cell.
func (c *Cell) Words() (spans []Span) {
	at := 0
	for _, w := range c.words {
		spans = append(spans, Span{c, at, at + len(w.Text)})
		at += len(w.Text) + 1
	}
	return spans
}

func (s Span) String() string { return s.Cell.Text[s.From:s.To] }

// Box is around the words that the span touches.
func (s Span) Box() (box page.Box) {
	for i, w := range s.Cell.Words() {
		if w.From >= s.To || w.To <= s.From {
			continue
		}
		if box == (page.Box{}) {
			box = s.Cell.words[i].Box
		}
		box = box.Union(s.Cell.words[i].Box)
	}
	return box
}

// Left lists the folded texts to the left of a span on its line, the nearest first.
func (s Span) Left() (keys []string) {
	if key := Fold(s.Cell.Text[:s.From]); key != "" {
		keys = append(keys, key)
	}
	for _, c := range slices.Backward(s.Cell.Line.Cells[:s.Cell.index]) {
		if c.Key != "" {
			keys = append(keys, c.Key)
		}
	}
	return keys
}

// Label is the nearest of [Span.Left], or empty.
func (s Span) Label() string {
	if left := s.Left(); len(left) > 0 {
		return left[0]
	}
	return ""
}

// WrappedLabel is [Span.Label], with the line over it if the label goes on from there after a slash.
func (s Span) WrappedLabel() string {
	if s.From > 0 || s.Cell.index == 0 {
		return s.Label()
	}
	left := s.Cell.Line.Cells[s.Cell.index-1]
	if over := left.Above(); over != nil && (strings.HasPrefix(left.Text, "/") || strings.HasSuffix(over.Text, "/")) {
		return over.Key + " " + left.Key
	}
	return s.Label()
}

// Above is the cell that stands directly over this one, or nil.
func (c *Cell) Above() *Cell {
	const reach = 3 // in lines' heights
	for line := c.Line.above; line != nil; line = line.above {
		for _, over := range line.Cells {
			if c.Y0-over.Y1 > reach*c.Size {
				return nil
			}
			if over.X0 < c.X1 && c.X0 < over.X1 {
				return over
			}
		}
	}
	return nil
}

// Heading is the folded text over a span that begins its cell, or empty.
func (s Span) Heading() string {
	if over := s.Cell.Above(); over != nil && !HasLetters(s.Cell.Text[:s.From]) {
		return over.Key
	}
	return ""
}
