package table

import "sync"

// arena holds the large slices of one Sheet, so that the next page can use them again.
type arena struct {
	loose, tokens []Token
	order         []int64
	cells         []Cell
	labels        []Line
	rows          []Row
	pieces        []piece
	joined        []joined
	rules         rules
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

// take cuts an empty slice with room for n more from a store, which grows if it must. Slices cut earlier stay valid.
func take[T any](store *[]T, n int) []T {
	if cap(*store)-len(*store) < n {
		*store = make([]T, 0, 2*(cap(*store)+n))
	}
	at := len(*store)
	*store = (*store)[:at+n]
	return (*store)[at : at : at+n]
}

// Release hands the sheet's memory on to a later page. Only its strings and Columns may be used afterwards.
func (s *Sheet) Release() {
	a := s.arena
	*a = arena{
		loose: a.loose[:0], tokens: a.tokens[:0], order: a.order[:0], cells: a.cells[:0], labels: a.labels[:0],
		rows: a.rows[:0], pieces: a.pieces[:0], joined: a.joined[:0],
		rules: rules{a.rules.across[:0], a.rules.down[:0], a.rules.short[:0]},
	}
	*s = Sheet{}
	arenas.Put(a)
}

// only reports whether text has no byte but those in set.
func only(text, set string) bool {
next:
	for i := range len(text) {
		for j := range len(set) {
			if text[i] == set[j] {
				continue next
			}
		}
		return false
	}
	return true
}
