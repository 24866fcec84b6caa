package table

import (
	"sync"

	"beleg/internal/budget/ledger"
)

// arena holds the large slices of one Sheet, so that the next page can use them again.
type arena struct {
	cells  []Cell
	labels []ledger.Line
	rows   []Row
	pieces []piece
	joined []joined
	spans  []span
	titles []string
	// candidates is in use for one call of bands.
	candidates []*ledger.Token
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

// Release hands the sheet's memory on to a later page. Only its strings and Columns may be used afterwards.
func (s *Sheet) Release() {
	a := s.arena
	*a = arena{cells: a.cells[:0], labels: a.labels[:0], rows: a.rows[:0], pieces: a.pieces[:0], joined: a.joined[:0], spans: a.spans[:0], titles: a.titles[:0], candidates: a.candidates}
	s.Page.Release()
	*s = Sheet{}
	arenas.Put(a)
}
