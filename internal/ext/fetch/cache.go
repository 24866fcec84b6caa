package fetch

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"beleg/internal/ext/fetch/links"
)

// Cache keeps what makes the next request conditional: validators, a page's
// links, a file's digest, the position in an OParl list. Keys are URLs, some with
// a prefix, and values are JSON. Losing an entry costs a download, nothing more.
type Cache interface {
	// Load returns nil for an unknown key.
	Load(ctx context.Context, key string) ([]byte, error)
	Save(ctx context.Context, key string, value []byte) error
}

// MemoryCache is a [Cache] for one process. The zero value is ready.
type MemoryCache struct{ entries sync.Map }

// Load implements [Cache].
func (c *MemoryCache) Load(_ context.Context, key string) ([]byte, error) {
	entry, _ := c.entries.Load(key)
	value, _ := entry.([]byte)
	return value, nil
}

// Save implements [Cache].
func (c *MemoryCache) Save(_ context.Context, key string, value []byte) error {
	c.entries.Store(key, slices.Clone(value))
	return nil
}

// cacheVersion must rise when the entries' form or the choice of links changes.
const cacheVersion = 2

type entry[T any] struct {
	Version int
	Value   T
}

// record is what a URL held when it was last fetched.
type record struct {
	Validators
	// Final is the URL after redirects, to which alone the validators apply.
	Final    string
	Kind     kind
	Links    []links.Link `json:",omitempty"`
	Contents []content    `json:",omitempty"`
}

// content is one PDF in a download.
type content struct {
	Name, Member, SHA256 string
	Size                 int64
}

// load returns the zero value for an entry that is missing, damaged or outdated.
func load[T any](ctx context.Context, r *run, key string) (value T, err error) {
	if r.source.Refresh {
		return value, nil
	}
	data, err := r.opts.Cache.Load(ctx, key)
	if err != nil {
		return value, retryf(r.source.URL, "load validators: %w", err)
	}
	var e entry[T]
	if json.Unmarshal(data, &e) == nil && e.Version == cacheVersion {
		value = e.Value
	}
	return value, nil
}

func save[T any](ctx context.Context, r *run, key string, value T) error {
	data, err := json.Marshal(entry[T]{cacheVersion, value})
	if err == nil {
		err = r.opts.Cache.Save(ctx, key, data)
	}
	if err != nil {
		return retryf(r.source.URL, "save validators: %w", err)
	}
	return nil
}
