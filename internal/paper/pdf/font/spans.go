package font

import (
	"cmp"
	"slices"
	"sort"
)

const (
	// maxSpans bounds the entries of one CMap or width table. Two-byte codes need a quarter of it.
	maxSpans = 1 << 18
	// maxOverlap bounds the search among entries that overlap. Beyond it a code counts as unlisted.
	maxOverlap = 256
)

// span gives a value to the codes from first to last.
type span[T any] struct {
	first, last uint32
	// reach is the highest last among this span and those before it.
	reach uint32
	value T
}

// spans is a table of code ranges. Sort it before use.
type spans[T any] []span[T]

func (s spans[T]) sort() {
	slices.SortStableFunc(s, func(a, b span[T]) int { return cmp.Compare(a.first, b.first) })
	var reach uint32
	for i := range s {
		reach = max(reach, s[i].last)
		s[i].reach = reach
	}
}

// find is the span that holds code, or nil. Of several it is the one that starts last, so that
// a single code is an exception to the range around it.
func (s spans[T]) find(code uint32) *span[T] {
	end := sort.Search(len(s), func(i int) bool { return s[i].first > code })
	for i := end - 1; i >= max(0, end-maxOverlap) && s[i].reach >= code; i-- {
		if s[i].last >= code {
			return &s[i]
		}
	}
	return nil
}
