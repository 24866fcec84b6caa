package section

import (
	"slices"
	"strings"
	"unicode"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// role says where a line's characters go.
type role uint8

const (
	prose role = iota
	inTable
	runningHead
)

// phrase is words with no wide gap between them.
type phrase struct {
	text string
	// left is in the direction of reading, and box on the page as displayed.
	left page.Coord
	box  page.Box
}

type line struct {
	phrases    []phrase
	text       string
	base, size page.Coord
	prominent  bool
	// running is set on the lines of a paragraph, which beside a table in small print would pass for headings.
	running bool
	role    role
	// table indexes the plan's table that the line has an amount of, or is budget.None.
	table int
	// figures is set where the line has an amount of any table.
	figures bool
}

// longestHeading separates, in bytes, a heading from a full line of text.
const longestHeading = 70

func (l *line) continues(above *line) bool {
	return above.running && above.size == l.size && l.base-above.base < 2*l.size
}

func (l *line) box() page.Box {
	box := l.phrases[0].box
	for _, p := range l.phrases[1:] {
		box = box.Union(p.box)
	}
	return box
}

// sheet is a page as lines.
type sheet struct {
	number int
	// height is in the direction of reading.
	height page.Coord
	lines  []line
	// characters is counted from the page's words, so that whatever the lines lose shows in the balance.
	characters int
	// aside is the text that runs in another direction, as the running heads of a sideways table do.
	aside []line
}

func newSheet(logical *ledger.LogicalPage) sheet {
	p := &logical.Page
	text := new(ledger.Conventions).Enter(p)
	defer text.Release()
	s := sheet{number: p.Number, lines: linesOf(text, logical)}
	var letters [page.Slanted + 1]int
	hidden := 0
	for i := range p.Words {
		letters[p.Words[i].Direction] += len(p.Words[i].Text)
		if p.Words[i].Invisible {
			hidden++
		}
	}
	main := page.Direction(slices.Index(letters[:page.Slanted], slices.Max(letters[:page.Slanted])))
	if s.height = p.Height; main == page.Upward || main == page.Downward {
		s.height = p.Width
	}
	rest := page.Page{Number: p.Number, Width: p.Width, Height: p.Height}
	for _, w := range p.Words {
		// Watermarks are no text, nor is what is hidden on a page that shows its text.
		if w.Direction == page.Slanted || w.Invisible && 2*hidden <= len(p.Words) {
			continue
		}
		if s.characters += characters(w.Text); w.Direction != main {
			rest.Words = append(rest.Words, w)
		}
	}
	if len(rest.Words) > 0 {
		aside := new(ledger.Conventions).Enter(&rest)
		defer aside.Release()
		s.aside = linesOf(aside, logical)
	}
	return s
}

func linesOf(text *ledger.Page, logical *ledger.LogicalPage) []line {
	lines := make([]line, 0, len(text.Lines))
	for _, from := range text.Lines {
		l := line{text: from.Text(), base: from.Base, size: from.Size, table: budget.None, prominent: from.Bold() || from.Size*100 > text.BodySize*108}
		l.running = !from.Bold() && (len(l.text) > longestHeading || len(lines) > 0 && l.continues(&lines[len(lines)-1]))
		for _, tokens := range from.Phrases() {
			box := tokens[0].Union(tokens[len(tokens)-1].Box)
			_, displayed := logical.Locate(text.Displayed(box))
			l.phrases = append(l.phrases, phrase{ledger.Join(tokens), box.X0, displayed})
		}
		lines = append(lines, l)
	}
	return lines
}

// characters counts letters and digits. Rules and leaders that are drawn with characters thus weigh nothing.
func characters(text string) int {
	n := 0
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			n++
		}
	}
	return n
}

// lettersOf is text in lower case without anything but its letters.
func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
