// Package form finds labelled values on the pages of business documents, and learns where they stand from examples.
package form

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"beleg/internal/paper/page"
)

// Text is the lines of some pages, in reading order.
type Text []*Line

// Line is the words of a page that stand at one height.
type Line struct {
	Page  *page.Page
	Cells []*Cell
	// above and below are its neighbours on the same page.
	above, below *Line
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

// lineSlack, in percent of the font size, allows for a value that was typed into a form a little off its label.
const lineSlack = 40

// Lay puts the upright words of pages into lines and cells.
func Lay(pages []page.Page) (text Text) {
	grouper := page.LineGrouper[page.Word]{
		Place: func(w *page.Word) page.Placement {
			return page.Placement{Box: w.Box, Size: w.Size, Length: len(w.Text)}
		},
		Slack: lineSlack, Hanging: true,
	}
	for i := range pages {
		p := &pages[i]
		var above *Line
		for line := range grouper.Lines(slices.DeleteFunc(slices.Clone(p.Words), func(w page.Word) bool { return w.Direction != page.Rightward })) {
			above = lineOf(p, line.Words, above)
			text = append(text, above)
		}
	}
	return text
}

func lineOf(p *page.Page, words []page.Word, above *Line) *Line {
	line := &Line{Page: p, above: above}
	if above != nil {
		above.below = line
	}
	for len(words) > 0 {
		c := &Cell{Box: words[0].Box, Line: line, index: len(line.Cells)}
		var texts []string
		for i, w := range words {
			spaced := i > 0 && isCapital(w.Text) && isCapital(words[i-1].Text) && w.X0-c.X1 < 2*w.Size
			if i > 0 && !spaced && w.X0-c.X1 > w.Size*4/5 { // A space is 0.6 of the size at most, in a typewriter font.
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

func isCapital(word string) bool { return len(word) == 1 && unicode.IsUpper(rune(word[0])) }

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
// "no de facture", "T.T.C." gives "ttc", and "T O T A L" gives "total".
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
	return strings.Join(unspaced(strings.Fields(key.String())), " ")
}

// unspaced joins the letters of words that are set with spaces.
func unspaced(words []string) []string {
	const fewest = 4 // "y a t il" is French.
	for i := 0; i+fewest <= len(words); i++ {
		end := i
		for end < len(words) && len(words[end]) == 1 && HasLetters(words[end]) {
			end++
		}
		if end-i >= fewest {
			words = slices.Replace(words, i, end, strings.Join(words[i:end], ""))
		}
	}
	return words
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
