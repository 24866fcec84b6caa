// Package query answers questions about what is stored: exports, comparisons, differences, facts and search.
package query

import (
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/registry"
	"beleg/internal/job/storage"
)

// Data is the current values and sections of one database.
type Data struct {
	db       store.DB[Tx]
	blobs    blob.Store
	ingest   *ingest.Data
	registry *registry.Data
}

// New works on a storage.
func New(s *storage.Storage, ingest *ingest.Data, registry *registry.Data) *Data {
	return &Data{store.Narrow[Tx](s.Store()), s.Blobs(), ingest, registry}
}
