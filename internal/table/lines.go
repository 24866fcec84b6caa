package table

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/amount"
	"beleg/internal/page"
)

// scanner holds one page in the reading frame.
type scanner struct {
	vocabulary Vocabulary
	last       *ancestor
	number     int
	frame      frame
	lines      []Line
	// margin is the upright text, such as running heads, of a page whose table lies sideways.
	margin       []Line
	rules        *rules
	arena        *arena
	bodySize     page.Coord
	strayAmounts int // amounts that run in another direction than the page's text
}

func newScanner(p *page.Page, vocabulary Vocabulary, last *ancestor) *scanner {
	s := &scanner{vocabulary: vocabulary, last: last, number: p.Number, frame: frameOf(p)}
	s.arena, _ = arenas.Get().(*arena)
	s.rules = &s.arena.rules
	for _, rule := range p.Rules {
		s.rules.add(s.frame.turn(rule))
	}
	hidden := 0
	for i := range p.Words {
		if p.Words[i].Invisible {
			hidden++
		}
	}
	// Hidden text counts only where it is the page's text, as on a scan.
	keepHidden := hidden*2 > len(p.Words)
	tokens := take(&s.arena.loose, len(p.Words))
	var upright []Token
	for i := range p.Words {
		switch w := &p.Words[i]; {
		case w.Invisible && !keepHidden, w.Size <= 0, w.Text == "":
		case w.Direction == s.frame.direction:
			tokens = s.appendWord(tokens, w, s.frame.turn(w.Box))
		default:
			if n, ok := amount.Parse(w.Text); ok && n.Grouped {
				s.strayAmounts++
			}
			if w.Direction == page.Rightward {
				upright = append(upright, Token{Box: w.Box, Text: w.Text, Size: w.Size, Bold: w.Bold})
			}
		}
	}
	s.rules.sort()
	s.bodySize = commonSize(tokens)
	s.margin = s.intoLines(upright)
	s.lines = s.mendNumbers(withoutMarks(s.intoLines(tokens)))
	for i := range s.lines {
		s.markScales(&s.lines[i])
		s.markFence(&s.lines[i])
	}
	return s
}

// markFence finds the amount that opens a line and stands right before its label, but in a ruled cell of its own.
func (s *scanner) markFence(line *Line) {
	if len(line.Tokens) < 2 {
		return
	}
	if a, b := &line.Tokens[0], &line.Tokens[1]; a.marked() && b.Kind == Word && !apart(a, b) {
		a.fenced = slices.ContainsFunc(s.rules.crossing(line), func(x page.Coord) bool { return x >= a.X1 && x <= b.X0 })
	}
}

// appendWord makes tokens of a word. What a line printer draws with characters becomes ruling lines.
func (s *scanner) appendWord(tokens []Token, w *page.Word, box page.Box) []Token {
	text := w.Text
	if len(text) > 4 && only(text, "-=_*+|─═") {
		middle := (box.Y0 + box.Y1) / 2
		s.rules.add(page.Box{X0: box.X0, Y0: middle, X1: box.X1, Y1: middle})
		return tokens
	}
	whole := Token{Box: box, Text: text, Size: w.Size, Bold: w.Bold}
	if strings.IndexByte(text, '|') < 0 {
		return appendToken(tokens, whole)
	}
	for {
		at := strings.IndexByte(whole.Text, '|')
		if at < 0 {
			return appendToken(tokens, whole)
		}
		before, rest := whole.cut(at)
		bar, after := rest.cut(1)
		x := (bar.X0 + bar.X1) / 2
		s.rules.add(page.Box{X0: x, Y0: box.Y0, X1: x, Y1: box.Y1})
		tokens, whole = appendToken(tokens, before), after
	}
}

// commonSize is the size that most tokens have.
func commonSize(tokens []Token) page.Coord {
	const step = page.Point / 4
	var counts [128]int
	best := 0
	for i := range tokens {
		slot := min(int((tokens[i].Size+step/2)/step), len(counts)-1)
		if counts[slot]++; counts[slot] > counts[best] {
			best = slot
		}
	}
	return page.Coord(best) * step
}

func baseline(t *Token) page.Coord { return t.Y1 - t.Size/5 }

// intoLines groups tokens whose baselines lie within three tenths of their size.
func (s *scanner) intoLines(tokens []Token) []Line {
	// Sorting packed integers is several times faster than sorting the tokens.
	order := take(&s.arena.order, len(tokens))[:len(tokens)]
	for i := range tokens {
		order[i] = int64(baseline(&tokens[i]))<<32 | int64(i)
	}
	if !slices.IsSorted(order) {
		slices.Sort(order)
	}
	sorted := take(&s.arena.tokens, len(tokens))[:len(tokens)]
	for i, key := range order {
		sorted[i] = tokens[uint32(key)]
	}
	lines := make([]Line, 0, len(tokens)/4)
	var end int
	for start := 0; start < len(sorted); start = end {
		line := Line{Base: baseline(&sorted[start]), Size: sorted[start].Size}
		longest, ordered := 0, true
		for end = start; end < len(sorted); end++ {
			t := &sorted[end]
			if (baseline(t)-line.Base)*10 > 3*min(t.Size, line.Size) {
				break
			}
			if len(t.Text) > longest {
				longest, line.Size = len(t.Text), t.Size
			}
			ordered = ordered && (end == start || sorted[end-1].X0 <= t.X0)
		}
		line.Tokens = sorted[start:end:end]
		if !ordered {
			slices.SortStableFunc(line.Tokens, func(a, b Token) int { return cmp.Compare(a.X0, b.X0) })
		}
		lines = append(lines, line)
	}
	return lines
}

// withoutMarks drops footnote marks: a few small characters, raised, right after a word.
func withoutMarks(lines []Line) []Line {
	kept := lines[:0]
	for i, line := range lines {
		n := 0
		for j := range line.Tokens {
			t := &line.Tokens[j]
			if len(t.Text) <= 4 && only(t.Text, "0123456789)*,") {
				if (n > 0 && marks(t, &line.Tokens[n-1])) || marksAny(t, lines[i+1:]) {
					continue
				}
			}
			if n != j {
				line.Tokens[n] = *t
			}
			n++
		}
		if line.Tokens = line.Tokens[:n]; n > 0 {
			kept = append(kept, line)
		}
	}
	return kept
}

func marksAny(mark *Token, below []Line) bool {
	for _, line := range below {
		if line.Base-baseline(mark) > mark.Size {
			return false
		}
		for i := range line.Tokens {
			if marks(mark, &line.Tokens[i]) {
				return true
			}
		}
	}
	return false
}

func marks(mark, host *Token) bool {
	gap, rise := mark.X0-host.X1, baseline(host)-baseline(mark)
	return mark.Size*100 <= host.Size*86 && gap > -host.Size/3 && gap < host.Size/2 &&
		rise > host.Size/10 && rise < host.Size*3/4
}
