package ledger

import (
	"beleg/internal/paper/page"
)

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

// lineSlack, in percent of the font size, separates the jitter of a row from the next line of a dense table.
const lineSlack = 30

func (p *Page) intoLines(tokens []Token) []Line {
	grouper := page.LineGrouper[Token]{
		Place: func(t *Token) page.Placement { return page.Placement{Box: t.Box, Size: t.Size, Length: len(t.Text)} },
		Slack: lineSlack, Order: Take(&p.buffers.order, 2*len(tokens)), Sorted: Take(&p.buffers.tokens, len(tokens)),
	}
	lines := Take(&p.buffers.lines, len(tokens)/2)
	for line := range grouper.Lines(tokens) {
		lines = append(lines, Line{Tokens: line.Words, Base: line.Base, Size: line.Size})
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
			if len(t.Text) <= 4 && (n > 0 && marks(t, &line.Tokens[n-1]) || marksAny(t, lines[i+1:])) && Only(t.Text, "0123456789)*,") {
				continue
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
