package ledger

import (
	"cmp"
	"slices"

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

// intoLines groups tokens whose baselines lie within three tenths of their size.
func (p *Page) intoLines(tokens []Token) []Line {
	// Sorting packed integers is several times faster than sorting the tokens.
	order := Take(&p.buffers.order, len(tokens))[:len(tokens)]
	for i := range tokens {
		order[i] = int64(baseline(&tokens[i]))<<32 | int64(i)
	}
	if !slices.IsSorted(order) {
		slices.Sort(order)
	}
	sorted := Take(&p.buffers.tokens, len(tokens))[:len(tokens)]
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
			if len(t.Text) <= 4 && Only(t.Text, "0123456789)*,") {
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
