package section

import (
	"strings"
	"unicode"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// plans knows what the reading found on each page.
type plans struct {
	reading *budget.Reading
	cells   map[int][]*budget.Cell
	// words has, by page, the letters of the labels and titles of the plans' tables there.
	words map[int]*strings.Builder
}

func newPlans(r *budget.Reading) plans {
	p := plans{r, map[int][]*budget.Cell{}, map[int]*strings.Builder{}}
	for i := range r.Cells {
		p.cells[r.Cells[i].Page] = append(p.cells[r.Cells[i].Page], &r.Cells[i])
	}
	for i := range r.Tables {
		t := &r.Tables[i]
		for n := 0; n < len(t.Rows) && t.Statement != budget.Other; n++ {
			row := &t.Rows[n]
			if p.words[row.Page] == nil {
				p.words[row.Page] = &strings.Builder{}
			}
			words := p.words[row.Page]
			if n == 0 || t.Rows[n-1].Page != row.Page {
				words.WriteString(lettersOf(t.MeasureName) + " ")
				for _, c := range t.Columns {
					words.WriteString(lettersOf(c.Title) + " ")
				}
			}
			words.WriteString(lettersOf(row.Label) + " ")
		}
	}
	return p
}

// markAmounts marks the lines on which the reading has an amount.
func (p plans) markAmounts(s *sheet) {
	for i := range s.lines {
		l := &s.lines[i]
		box := l.box()
		for _, c := range p.cells[s.number] {
			x, y := (c.Box.X0+c.Box.X1)/2, (c.Box.Y0+c.Box.Y1)/2
			if x < box.X0 || x > box.X1 || y < box.Y0 || y > box.Y1 {
				continue
			}
			if l.figures = true; p.reading.Tables[c.Table].Statement != budget.Other {
				l.role, l.table = inTable, c.Table
				break
			}
		}
	}
}

// reach is how many lines of other text may part a table's line from the next.
const reach = 2

// markRest spreads from the lines with amounts to their wrapped labels, headers and titles. A line
// that is not evidently one of those stays text, so that notes between the rows are kept.
func (p plans) markRest(s *sheet, exempt func(*line) bool) {
	var known string
	for n := s.number - 1; n <= s.number+1; n++ {
		if words := p.words[n]; words != nil {
			known += words.String()
		}
	}
	for _, step := range []int{1, -1} {
		distance := reach + 1
		for n := range s.lines {
			l := &s.lines[n]
			if step < 0 {
				l = &s.lines[len(s.lines)-1-n]
			}
			// "Leistungen" may be a label, or the end of a row's.
			wrapped := distance == 0 && !l.prominent && strings.Contains(known, lettersOf(l.text)+" ")
			switch {
			case l.role != prose || distance > reach:
			case l.figures, quantity().MatchString(l.text) && (distance > 0 || !isWrappedAmount(l)):
				// Amounts that the reading lacks are another table's, and the plan's ends here.
				distance = reach
			case exempt(l) && (!wrapped || labelOf(l.text) == ""):
			case isHeader(l) && step < 0, belongsToTable(l, known, distance == 0):
				l.role = inTable
			}
			if distance++; l.role == inTable {
				distance = 0
			}
		}
	}
}

// The most words that a row without amounts, and the title above the labels, are taken to have.
const (
	labelWords = 14
	stubWords  = 4
)

// quantity finds a number that is no year, code or line number.
var quantity = pattern(`(^|\s)-?(\d{1,3}(\.\d{3})+|\d+,\d+)(,\d+)?-?(\s+-?\d|$)`)

// isWrappedAmount reports whether a line has nothing but the start of an amount that goes on in the next.
func isWrappedAmount(l *line) bool { return len(l.phrases) == 1 && lettersOf(l.text) == "" }

func belongsToTable(l *line, known string, adjacent bool) bool {
	for _, p := range l.phrases {
		text := strings.TrimLeftFunc(p.text, func(r rune) bool { return !unicode.IsLetter(r) })
		numbered := len(text) < len(p.text) || len(l.phrases) > 1
		switch {
		case adjacent && strings.Contains(known, lettersOf(text)):
		case lexicon.IsCaption(p.text) && len(strings.Fields(text)) < labelWords/2:
		case adjacent && numbered && len(strings.Fields(text)) <= labelWords && lexicon.ReadLabel(text).Statement != "":
		case adjacent && l.prominent && lexicon.IsHeading(p.text):
		case len(strings.Fields(text)) <= stubWords && !strings.HasSuffix(text, ".") && lexicon.StubStatement(text) != "":
		default:
			return false
		}
	}
	return true
}

// isHeader reports whether a line has no amounts, and at least a third of its words are titles of columns.
func isHeader(l *line) bool {
	words, titles := 0, 0
	for word := range strings.FieldsSeq(l.text) {
		if n, ok := amount.Parse(word); ok && n.Grouped && n.Thousandths != 1000_000 { // but "in 1.000 EUR"
			return false
		}
		if lettersOf(word) == "" {
			continue
		}
		if words++; lexicon.IsColumnWord(word) || lexicon.IsKeyWord(word) {
			titles++
		}
	}
	return 3*titles >= words && (len(l.phrases) > 1 || words <= stubWords && !strings.HasSuffix(l.text, "."))
}
