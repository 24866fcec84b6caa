package table

import (
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// header is a run of lines that give columns their titles.
type header struct {
	first, end int
	// zone is about where the columns of amounts begin.
	zone page.Coord
	size page.Coord
}

// headers finds the page's headers. Each grows, up and down, from a line of several column titles.
func (s *scanner) headers() []header {
	var found []header
	floor := 0
	for i := 0; i < len(s.Lines); i++ {
		zone, ok := s.titleLine(&s.Lines[i])
		if !ok {
			zone, ok = s.loneTitle(i)
		}
		if !ok {
			continue
		}
		h := header{first: i, end: i + 1, zone: zone, size: closingSize(&s.Lines[i])}
		s.growDown(&h)
		s.growUp(&h, floor)
		if n := len(found); n > 0 && s.isOneHeader(&found[n-1], &h) {
			h.first, h.zone, found = found[n-1].first, min(h.zone, found[n-1].zone), found[:n-1]
		}
		found = append(found, h)
		floor, i = h.end, h.end-1
	}
	return s.withAnnounced(found)
}

// isOneHeader reports whether two headers are the years and the words of one, which a tall cell holds apart.
func (s *scanner) isOneHeader(upper, lower *header) bool {
	hasYears := func(h *header) bool {
		return slices.ContainsFunc(s.Lines[h.first:h.end], func(l ledger.Line) bool {
			return slices.ContainsFunc(l.Tokens, func(t ledger.Token) bool { return t.Kind == ledger.Year && t.X0 >= h.zone })
		})
	}
	return lower.first-upper.end <= 2 && s.Lines[lower.first].Base-s.Lines[upper.end-1].Base <= 5*lower.size && !slices.ContainsFunc(s.Lines[upper.end:lower.first], func(l ledger.Line) bool { return hasAmounts(&l) }) &&
		(!hasYears(upper) || !hasYears(lower) || !slices.ContainsFunc(s.Lines[upper.first:lower.end], func(l ledger.Line) bool { return s.Vocabulary.Caption(l.Text()) }) &&
			s.Lines[lower.first].Base-s.Lines[upper.end-1].Base <= 3*lower.size && !isNumbering(&s.Lines[upper.end-1]))
}

func (s *scanner) isTitleWord(t *ledger.Token) bool {
	if t.Kind == ledger.Word && !t.TitleAsked {
		t.TitleAsked, t.Title = true, s.Vocabulary.ColumnWord(t.Text)
	}
	return t.Kind == ledger.Year || t.Kind == ledger.Word && t.Title || t.Text == "1.000" || strings.HasPrefix(t.Text, "1.000 ")
}

// longestTitle is the most words that one line of a column's title has.
const longestTitle = 6

// isTitle reports whether at least half of a phrase is title words, and whether more than half is.
func (s *scanner) isTitle(phrase []ledger.Token) (half, most bool) {
	titles, words := 0, 0
	for i := range phrase {
		if s.isTitleWord(&phrase[i]) {
			titles++
		} else if len(phrase[i].Text) <= 3 || titles > 0 && i+1 == len(phrase) && strings.HasSuffix(phrase[i].Text, "-") {
			continue // a small word, or the start of one that ends on the next line
		}
		words++
	}
	if len(phrase) > longestTitle && titles*5 < words*4 {
		return false, false
	}
	return titles > 0 && titles*2 >= words, titles*2 > words
}

// titleLine reports whether a line holds the titles of several columns, and where they start.
func (s *scanner) titleLine(line *ledger.Line) (zone page.Coord, ok bool) {
	if hasAmounts(line) {
		return 0, false
	}
	starts := make([]page.Coord, 0, 16)
	sure, years, oldest, newest := 0, 0, int64(ledger.LastYear*1000), int64(0)
	phrases := line.Phrases()
	for i, phrase := range phrases {
		if len(phrases) == 1 && len(phrase) < 4 {
			break
		}
		half, most := s.isTitle(phrase)
		isStub := i == 0 && len(phrases) > 2 && gapAfter(phrases, 0) > max(10*line.Size, gapAfter(phrases, 1)*3/2)
		if !half || isStub {
			continue
		}
		starts = append(starts, phrase[0].X0)
		if most {
			sure++
		}
		for j := range phrase {
			if t := &phrase[j]; t.Kind == ledger.Year {
				years, oldest, newest = years+1, min(oldest, t.Number.Thousandths), max(newest, t.Number.Thousandths)
			}
		}
	}
	// Amounts without points, such as 2000 2000, are no row of years.
	if years > 0 && years == len(starts) && ledger.TrailingCells(line) >= years && newest-oldest > 10_000 {
		return 0, false
	}
	if sure >= 2 || len(starts) >= 3 || (sure == 1 && years >= 3) {
		return starts[0], true
	}
	return 0, false
}

func gapAfter(phrases [][]ledger.Token, i int) page.Coord {
	return phrases[i+1][0].X0 - phrases[i][len(phrases[i])-1].X1
}

// hasAmounts tells a row from a header line, whose only numbers are years and column numbers.
func hasAmounts(line *ledger.Line) bool {
	for i := len(line.Tokens) - 1; i >= 0; i-- {
		t := &line.Tokens[i]
		if t.Kind != ledger.Figure {
			continue
		}
		signed := i > 1 && line.Tokens[i-1].Kind == ledger.Dash && ledger.Apart(&line.Tokens[i-2], &line.Tokens[i-1])
		alone := (i == 0 || signed || ledger.Apart(&line.Tokens[i-1], t)) && (i+1 == len(line.Tokens) || ledger.Apart(t, &line.Tokens[i+1]))
		if t.Marked() || (alone && i > 0 && t.Text[0] != '+') {
			return true
		}
	}
	return false
}

// markScales makes a word of the unit "1.000 EUR". It is its line's only number, and follows "in" or stands among title words.
func (s *scanner) markScales(at int) {
	line := &s.Lines[at]
	isThousand := func(t *ledger.Token) bool {
		return t.Kind == ledger.Figure && t.Number.Grouped && t.Number.Decimals == 0 && max(t.Number.Thousandths, -t.Number.Thousandths) == 1_000_000
	}
	markEnclosed(line.Tokens)
	thousands, titles, others := 0, 0, 0
	for i := len(line.Tokens) - 1; i >= 0; i-- {
		if t := &line.Tokens[i]; isThousand(t) {
			thousands++
		} else if t.Kind == ledger.Figure {
			return
		}
	}
	for i := range line.Tokens {
		switch t := &line.Tokens[i]; {
		case thousands == 0:
			return
		case isThousand(t):
			wrapped := at > 0 && slices.ContainsFunc(s.Lines[at-1].Tokens, func(o ledger.Token) bool { return o.Text == "in" && o.X1 > t.X0-4*t.Size && o.X0 < t.X1+4*t.Size })
			if len(t.Text) > len("-1.000") && (len(line.Tokens) == thousands || wrapped) || i > 0 && !ledger.Apart(&line.Tokens[i-1], t) && line.Tokens[i-1].Text == "in" {
				titles += len(line.Tokens)
			}
		case s.isTitleWord(t):
			titles++
		case hasLetters(t.Text):
			others++
		}
	}
	for i := range line.Tokens {
		if t := &line.Tokens[i]; isThousand(t) && titles > others/2 {
			t.Kind = ledger.Word
		}
	}
}

// markShortYears makes years of the two digits in "Ist 24  Plan 25", also where they stand in a line of their own below the words.
func (s *scanner) markShortYears(at int) {
	line := &s.Lines[at]
	years := shortYearsOf(line.Tokens, make([]*ledger.Token, 0, 8))
	if len(years) == 0 {
		return
	}
	inline, below, known := 0, 0, false
	for i := 1; i < len(line.Tokens); i++ {
		if a, b := &line.Tokens[i-1], &line.Tokens[i]; b.Kind == ledger.Figure && !ledger.Apart(a, b) && s.Vocabulary.ColumnWord(a.Text) {
			inline++
		}
	}
	for i := at - 1; i >= 0 && line.Base-s.Lines[i].Base < 5*line.Size && !hasAmounts(&s.Lines[i]); i-- {
		below += count(years, func(t *ledger.Token) bool { return s.standsBelowTitle(t, &s.Lines[i]) })
		for j := range s.Lines[i].Tokens {
			t := &s.Lines[i].Tokens[j]
			if t.Kind == ledger.Year && len(t.Text) == len("2026") && t.X1 > years[0].X0 && t.X0 < years[len(years)-1].X1 && line.Base-s.Lines[i].Base < 3*line.Size {
				return // the header has its years
			}
			known = known || t.Kind == ledger.Year && areNear(t, years[0])
		}
	}
	if !known && inline == 0 && below == 0 {
		return
	}
	labelled := index(line.Tokens, func(t *ledger.Token) bool { return len(t.Text) > 3 && t.Text[0] < 'a' && !s.isTitleWord(t) }) >= 0
	if known || inline > 0 && (len(years) > 1 || len(line.Phrases()) > 1) || below > 0 && (!labelled || below >= len(years) && below > 1) {
		for _, t := range years {
			t.Kind = ledger.Year
		}
	}
}

// shortYearsOf fills years with a line's numbers if all of them may be years of one plan, written in two digits.
func shortYearsOf(tokens []ledger.Token, years []*ledger.Token) []*ledger.Token {
	for i := range tokens {
		t := &tokens[i]
		if t.Kind != ledger.Figure {
			continue
		}
		if len(t.Text) != 2 || t.Text < "10" || t.Text > "49" || len(years) > 0 && !areNear(t, years[0]) || i == 0 && len(tokens) > 1 && tokens[1].Kind == ledger.Word && !ledger.Apart(t, &tokens[1]) {
			return nil
		}
		years = append(years, t)
	}
	return years
}

func areNear(a, b *ledger.Token) bool {
	const planSpan = 7 * 1000
	return max(a.Number.Thousandths-b.Number.Thousandths, b.Number.Thousandths-a.Number.Thousandths) <= planSpan
}

func (s *scanner) standsBelowTitle(t *ledger.Token, above *ledger.Line) bool {
	return slices.ContainsFunc(above.Phrases(), func(phrase []ledger.Token) bool {
		p, last := spanOf(phrase), &phrase[len(phrase)-1]
		return p.x0 < t.X1 && p.x1 > t.X0 && t.Y1-last.Y1 < 4*t.Size && last.Kind == ledger.Word && s.Vocabulary.ColumnWord(last.Text) && !p.isUnit()
	})
}

// markEnclosed makes words of a note such as "- in 1.000 Euro -", whose dashes are no zeros.
func markEnclosed(tokens []ledger.Token) {
	for end := 2; end < len(tokens); end++ {
		unit := &tokens[end-1]
		if tokens[end].Kind != ledger.Dash || ledger.Apart(unit, &tokens[end]) || unit.Kind == ledger.Figure && !strings.HasPrefix(unit.Text, "1.000 ") ||
			!strings.Contains(unit.Text, "€") && !strings.Contains(strings.ToUpper(unit.Text), "EUR") {
			continue
		}
		start := end - 1
		for start > 0 && tokens[start].Kind != ledger.Dash && !ledger.Apart(&tokens[start-1], &tokens[start]) {
			start--
		}
		for i, encloses := start, tokens[start].Kind == ledger.Dash; encloses && i <= end; i++ {
			tokens[i].Kind = ledger.Word
		}
	}
}

// isNumbering reports whether a line only numbers the columns: 1 2 3 4.
func isNumbering(line *ledger.Line) bool {
	steps, others, last := 0, 0, int64(-1)
	for i := range line.Tokens {
		t := &line.Tokens[i]
		n := max(t.Number.Thousandths, -t.Number.Thousandths) / 1000
		switch {
		case t.Marked() || t.Text[0] == '+' && len(t.Text) > 1 || (t.Kind == ledger.Word && hasLetters(t.Text) && !strings.Contains(t.Text, "Sp")):
			return false
		case t.Kind != ledger.Figure:
		case last < 0 && n > 0 && n <= 5:
			last = n
		case n == last+1:
			steps, last = steps+1, n
		default:
			others++
		}
	}
	return steps >= 2 && others < steps || len(line.Tokens) == 2 && line.Tokens[0].Text == "1" && line.Tokens[1].Text == "2"
}

// inZone says how a line relates to a header's columns.
type inZone struct {
	phrases, titles int
	crosses         bool // a phrase runs from the labels into the columns
}

func (s *scanner) relate(line *ledger.Line, h *header) inZone {
	var z inZone
	for _, phrase := range line.Phrases() {
		x0, x1 := phrase[0].X0, phrase[len(phrase)-1].X1
		if x1 <= h.zone {
			continue
		}
		half, _ := s.isTitle(phrase)
		z.crosses = z.crosses || (x0 < h.zone-6*h.size && !half)
		z.phrases++
		if half {
			z.titles++
		}
	}
	return z
}

// adjoins reports whether a line is as close to the header, and as large, as its own lines are.
func (h *header) adjoins(line, neighbour *ledger.Line) bool {
	// Turned titles may be much shorter than their cells.
	reach := h.size*3 + min(neighbour.Turned, 3*h.size)
	return max(line.Top()-neighbour.Base, neighbour.Top()-line.Base) <= reach && closingSize(line)*100 <= h.size*125
}

// closingSize is the size of a line's last word. On a header line that is the titles' size: the stub may be larger.
func closingSize(l *ledger.Line) page.Coord { return l.Tokens[len(l.Tokens)-1].Size }

func (s *scanner) growDown(h *header) {
	for i := h.end; i < len(s.Lines) && h.adjoins(&s.Lines[i], &s.Lines[i-1]); i++ {
		line, last := &s.Lines[i], &s.Lines[h.end-1]
		if isNumbering(line) {
			h.end = i + 1
			continue
		}
		z := s.relate(line, h)
		if hasAmounts(line) || z.crosses || line.Top()-last.Base > h.size*4 || isDashes(line, h.zone) || s.isNumberedRow(line, h, z) {
			return
		}
		zone, isTitles := s.titleLine(line)
		ruled := s.Rules.Between(last, line, h.zone+h.size)
		switch {
		case isTitles:
			h.end, h.zone = i+1, min(h.zone, zone)
		case z.phrases == 0:
			// The stub's own last line, if the rule that closes the header follows it.
			if !ruled && !isNumbering(last) && !startsWithKey(line.Tokens) && !s.Vocabulary.Heading(line.Text()) && i+1 < len(s.Lines) &&
				(line.Base-last.Base < h.size || s.Rules.Between(line, &s.Lines[i+1], h.zone+h.size)) && line.Base-last.Base < h.size*3/2 {
				h.end = i + 1
			}
		case isNumbering(last) || (z.titles == 0 && z.phrases < 2 && (ruled || line.Base-last.Base > h.size*8/5)):
			return
		default:
			h.end = i + 1
		}
	}
}

// isNumberedRow recognises a row without amounts, between the columns, by its number: that has a label after it, or the title "Nr." above.
func (s *scanner) isNumberedRow(line *ledger.Line, h *header, z inZone) bool {
	number := &line.Tokens[0]
	if number.X0 < h.zone || number.Kind == ledger.Year || len(line.Tokens) < 2 || !startsWithKey(line.Tokens) || isOperator(number) {
		return false
	}
	return z.titles == 0 && (len(firstWord(line.Tokens).Text) > len("Spalte") || len(line.Tokens) > longestTitle) || s.hasAbove(h, Column{start: number.X0, Edge: number.X1}, func(t *ledger.Token) bool { return s.Vocabulary.KeyWord(t.Text) })
}

// isDashes reports whether a line is a row whose every amount is a dash for zero.
func isDashes(line *ledger.Line, zone page.Coord) bool {
	n := ledger.TrailingCells(line)
	return n >= 2 && !amount.IsCurrency(line.Tokens[len(line.Tokens)-2].Text) && line.Tokens[len(line.Tokens)-1].Kind == ledger.Dash && line.Tokens[len(line.Tokens)-2].Kind == ledger.Dash &&
		line.Tokens[len(line.Tokens)-1].X0 > zone
}

func (s *scanner) growUp(h *header, floor int) {
	// reached is the highest line that may be the header's. One of unknown words is, if a title stands above it.
	reached := h.first
	for i := h.first - 1; i >= floor && h.adjoins(&s.Lines[i], &s.Lines[i+1]); i-- {
		line, top := &s.Lines[i], &s.Lines[reached]
		z := s.relate(line, h)
		if hasAmounts(line) || z.crosses || top.Top()-line.Base > h.size*3+min(top.Turned, 3*h.size) {
			return
		}
		if z.phrases == 0 {
			continue
		}
		if top.Top()-line.Base > h.size*3 && (z.titles == 0 || s.Vocabulary.RunningHead(line.Text())) {
			return
		}
		if z.phrases == 1 && (s.Vocabulary.Heading(line.Text()) || s.Vocabulary.Caption(line.Text()) || closingSize(line)*100 > h.size*110) {
			return
		}
		near := top.Top()-line.Base <= h.size*8/5 && !s.Rules.Between(line, top, line.Tokens[len(line.Tokens)-1].X0)
		if z.titles*2 < z.phrases || z.titles == 0 {
			// Several titles side by side name groups of columns, and a rule may part them from the rest.
			if (closingSize(line)-h.size).Abs() > h.size/10 || strings.Contains(line.Text(), ":") || s.Vocabulary.Heading(line.Text()) {
				return
			}
			if !near && z.phrases < 2 || reached != h.first {
				if reached = i; h.first-i > 2 || !s.isCellText(line, h) {
					return
				}
				continue
			}
		}
		h.first, reached = i, i
	}
}

// isCellText reports whether all that a line has above the columns is short enough for a cell of the header.
func (s *scanner) isCellText(line *ledger.Line, h *header) bool {
	return !slices.ContainsFunc(line.Phrases(), func(phrase []ledger.Token) bool {
		return phrase[len(phrase)-1].X1 > h.zone && (len(phrase) > 3 || IsPageNumber(phrase) && len(phrase) > 1)
	})
}
