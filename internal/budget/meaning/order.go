package meaning

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
)

// doubtSwappedColumns doubts two neighbours that a header has in the other order than a commoner one, which it otherwise follows.
func doubtSwappedColumns(drafts []*draft) {
	uses := map[*layout]int{}
	var layouts []*layout
	for _, d := range drafts {
		if d.statement != budget.Other {
			if uses[d.layout]++; uses[d.layout] == 1 {
				layouts = append(layouts, d.layout)
			}
		}
	}
	slices.SortStableFunc(layouts, func(a, b *layout) int { return uses[b] - uses[a] })
	// commonest bounds the time that a document of many headers can take.
	const commonest = 8
	for i, l := range layouts {
		for _, usual := range layouts[:min(i, commonest)] {
			l.doubtSwapAgainst(usual)
		}
	}
}

func (l *layout) doubtSwapAgainst(usual *layout) {
	var shared []*column
	var places []int
	for _, c := range l.columns {
		at := slices.IndexFunc(usual.columns, func(o *column) bool { return o.year == c.year && o.phase == c.phase && o.doubt == "" })
		if at >= 0 && c.phase != "" && c.year != 0 {
			shared, places = append(shared, c), append(places, at)
		}
	}
	const fewestShared = 4
	for i := 1; i < len(places) && len(places) >= fewestShared; i++ {
		if places[i-1] <= places[i] || shared[i-1].year != shared[i].year {
			continue
		}
		if places[i-1], places[i] = places[i], places[i-1]; slices.IsSorted(places) {
			for _, c := range shared[i-1 : i+1] {
				c.doubt = cmp.Or(c.doubt, "it has changed places with its neighbour, against the other headers")
			}
		}
		return
	}
}
