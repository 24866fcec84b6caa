package page

import (
	"cmp"
	"iter"
	"slices"
)

// Placement is what grouping words into lines must know of one.
type Placement struct {
	Box
	Size Coord
	// Length is that of its text. The longest word gives a line its size.
	Length int
}

// Baseline is where an upright word stands.
func (p Placement) Baseline() Coord { return p.Y1 - p.Size*(100-ascent)/100 }

// TextLine is the words at one height, from left to right.
type TextLine[W any] struct {
	Words      []W
	Base, Size Coord
}

// LineGrouper forms lines of upright words, or of whatever its user makes of them.
type LineGrouper[W any] struct {
	Place func(*W) Placement
	// Slack, in percent of the font size, is by how much the baselines of a line may differ.
	Slack Coord
	// Hanging also takes a word that is level with a line's top, as a value beside a label in smaller type is.
	Hanging bool
	// Order and Sorted are optional room, for two entries and for one to each word. The lines lie in Sorted.
	Order  []int64
	Sorted []W
}

// Lines yields the lines from the top down. It leaves words as they are.
func (g LineGrouper[W]) Lines(words []W) iter.Seq[TextLine[W]] {
	// Sorting packed integers is several times faster than sorting the words.
	order, sorted := g.Order[:0], slices.Grow(g.Sorted[:0], len(words))
	for i := range words {
		order = append(order, int64(g.Place(&words[i]).Baseline())<<32|int64(i))
	}
	if !slices.IsSorted(order) {
		order = sortedByRuns(order)
	}
	return func(yield func(TextLine[W]) bool) {
		for rest, room := order, sorted; len(rest) > 0; {
			line, count := g.firstLine(words, rest)
			for _, key := range rest[:count] {
				room = append(room, words[uint32(key)])
			}
			if line.Words, rest, room = room[:count:count], rest[count:], room[count:]; !yield(line) {
				return
			}
		}
	}
}

// sortedByRuns sorts keys that have a baseline in their upper half and their own index in the lower, into the room behind them.
// Words are mostly drawn in runs on one baseline, so only the first of each run is sorted.
func sortedByRuns(keys []int64) []int64 {
	starts := make([]int64, 0, 256)
	for i, key := range keys {
		if i == 0 || key>>32 != keys[i-1]>>32 {
			starts = append(starts, key)
		}
	}
	slices.Sort(starts)
	sorted := slices.Grow(keys[len(keys):], len(keys))
	for _, start := range starts {
		for i := int(uint32(start)); i < len(keys) && keys[i]>>32 == start>>32; i++ {
			sorted = append(sorted, keys[i])
		}
	}
	return sorted
}

// firstLine measures the line at the start of order, counts its words and puts their keys in order from left to right.
func (g LineGrouper[W]) firstLine(words []W, order []int64) (line TextLine[W], count int) {
	first := g.Place(&words[uint32(order[0])])
	line = TextLine[W]{Base: first.Baseline(), Size: first.Size}
	longest, left, ordered := first.Length, first.X0, true
	for count = 1; count < len(order); count++ {
		w := g.Place(&words[uint32(order[count])])
		if (w.Baseline()-line.Base)*100 > g.Slack*min(w.Size, line.Size) && (!g.Hanging || !g.hangs(w, words, order[:count])) {
			break
		}
		if w.Length > longest {
			longest, line.Size = w.Length, w.Size
		}
		left, ordered = w.X0, ordered && left <= w.X0
	}
	if !ordered {
		g.sortByLeft(words, order[:count])
	}
	return line, count
}

func (g LineGrouper[W]) hangs(w Placement, words []W, line []int64) bool {
	first := g.Place(&words[uint32(line[0])])
	if drop := w.Y1 - w.Size - (first.Y1 - first.Size); w.Size > 2*first.Size || drop*100 > g.Slack*min(w.Size, first.Size) {
		return false
	}
	for _, key := range line {
		if o := g.Place(&words[uint32(key)]); o.X0 < w.X1 && w.X0 < o.X1 {
			return false
		}
	}
	return true
}

func (g LineGrouper[W]) sortByLeft(words []W, line []int64) {
	for i, key := range line {
		line[i] = int64(g.Place(&words[uint32(key)]).X0)<<32 | int64(uint32(key))
	}
	slices.SortStableFunc(line, func(a, b int64) int { return cmp.Compare(a>>32, b>>32) })
}
