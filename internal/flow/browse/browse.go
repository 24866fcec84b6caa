// Package browse answers what people ask of the store by looking around: how far a document has come,
// what one of its pages holds, what proves a value, and where a budget's money goes.
package browse

import (
	"context"

	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/query"
	"beleg/internal/flow/registry"
	"beleg/internal/flow/sources"
)

// What the caches may hold. All their keys name content, so nothing in them is ever out of date.
const (
	cachedCells    = 1_000_000 // about 200 MB
	cachedFigures  = 800_000   // about 100 MB
	cachedBytes    = 64 << 20
	cachedRanges   = 2000
	cachedFindings = 50_000
)

// Library is safe for concurrent use.
type Library struct {
	db       store.DB[Tx]
	ingest   *ingest.Data
	registry *registry.Data
	sources  *sources.Data
	query    *query.Data
	driver   *ingest.Driver

	readings cache[string, *reading]
	ledgers  cache[string, *ledger]
	disputes cache[string, disputes]
	pictures cache[pageKey, []byte]
	sizes    cache[pageKey, []ingest.PageSize]
}

type pageKey struct {
	document string
	page     int
}

// New makes one with empty caches.
func New(driver *driver.Driver) *Library {
	return &Library{
		db: store.Narrow[Tx](driver.Data.Store()), ingest: driver.Data.Ingest, driver: driver.Ingest,
		registry: driver.Data.Registry, sources: driver.Data.Sources, query: driver.Data.Query,
		readings: newCache[string](cachedCells, func(r *reading) int { return len(r.Reading.Cells) }),
		ledgers:  newCache[string](cachedFigures, func(l *ledger) int { return l.size }),
		disputes: newCache[string](cachedFindings, func(d disputes) int { return len(d) }),
		pictures: newCache[pageKey](cachedBytes, func(png []byte) int { return len(png) }),
		sizes:    newCache[pageKey](cachedRanges, func([]ingest.PageSize) int { return 0 }),
	}
}

func view[T any](ctx context.Context, l *Library, look func(Tx) (T, error)) (found T, err error) {
	err = l.db.View(ctx, func(tx Tx) (err error) {
		found, err = look(tx)
		return err
	})
	return found, err
}
