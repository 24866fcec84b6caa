package browse

import (
	"context"

	"github.com/maypok86/otter/v2"
)

// cache loads a value once for all who ask at the same time, and so goes on if the first of them leaves.
type cache[K comparable, V any] func(ctx context.Context, key K, load func(context.Context) (V, error)) (V, error)

// newCache keeps otter's types out of sight and to one instance, since each takes seconds to compile in every package that sees it.
func newCache[K comparable, V any](most uint64, weight func(V) int) cache[K, V] {
	entries := otter.Must(&otter.Options[any, any]{MaximumWeight: most, Weigher: func(_, value any) uint32 { return uint32(weight(value.(V)) + 1) }})
	return func(ctx context.Context, key K, load func(context.Context) (V, error)) (V, error) {
		found, err := entries.Get(context.WithoutCancel(ctx), key, otter.LoaderFunc[any, any](func(ctx context.Context, _ any) (any, error) { return load(ctx) }))
		value, _ := found.(V)
		return value, err
	}
}
