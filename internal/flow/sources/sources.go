// Package sources keeps the list of URLs that budgets are fetched from, and queues those that are due.
package sources

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/registry"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
)

// Data is that list.
type Data struct {
	db       store.DB[Tx]
	now      func() time.Time
	ingest   *ingest.Data
	registry *registry.Data
}

// New works on a storage.
func New(s *storage.Storage, ingest *ingest.Data, registry *registry.Data) *Data {
	return &Data{store.Narrow[Tx](s.Store()), s.Now, ingest, registry}
}

// Add adds all sources or none, and counts those that were not known. It fetches nothing.
func (d *Data) Add(ctx context.Context, sources []store.Source) (added int, err error) {
	err = d.db.Update(ctx, func(tx Tx) error {
		before, err := tx.Sources(ctx)
		if err != nil {
			return err
		}
		for _, source := range sources {
			if _, err := tx.AddSource(ctx, source); err != nil {
				return err
			}
		}
		after, err := tx.Sources(ctx)
		added = len(after) - len(before)
		return err
	})
	return added, err
}

func namedSources(ctx context.Context, tx Tx, names []string) ([]store.Source, error) {
	sources, err := tx.Sources(ctx)
	if err != nil || len(names) == 0 {
		return sources, err
	}
	var named []store.Source
	for _, name := range names {
		typed, _ := ingest.NewSource(name) // What is no URL may be an id.
		i := slices.IndexFunc(sources, func(s store.Source) bool { return s.URL == typed.URL || strconv.FormatInt(s.ID, 10) == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no source %s; see 'beleg source list'", ingest.Redacted(name))
		}
		named = append(named, sources[i])
	}
	return named, nil
}

// Remove stops following sources. Their documents, origins and values stay.
func (d *Data) Remove(ctx context.Context, first string, more ...string) error {
	return d.db.Update(ctx, func(tx Tx) error {
		sources, err := namedSources(ctx, tx, append(more, first))
		if err != nil {
			return err
		}
		for _, source := range sources {
			if err := tx.DropSource(ctx, source.ID); err != nil {
				return err
			}
			if err := task.SetJobs(ctx, tx, d.now(), store.SourceSubject(source.ID), nil, task.Queueing{}); err != nil {
				return err
			}
			if err := tx.ClearTroubles(ctx, store.SourceSubject(source.ID)); err != nil {
				return err
			}
		}
		return nil
	})
}

// SyncOnce queues the sources whose last sync ended more than age ago, and counts them.
func (d *Data) SyncOnce(ctx context.Context, age time.Duration) (count int, err error) {
	sources, err := store.Get(ctx, d.db, func(tx Tx) ([]store.Source, error) { return tx.Sources(ctx) })
	if err != nil {
		return 0, err
	}
	before := store.At(d.now()).Add(-age)
	for _, source := range sources {
		if source.SyncedAt > before {
			continue
		}
		// Every node does this, so each looks again under the lock.
		err := d.db.Update(ctx, func(tx Tx) (err error) {
			if err := tx.LockSource(ctx, source.ID); err != nil {
				return err
			}
			if source, err = tx.Source(ctx, source.ID); err != nil || source.SyncedAt > before {
				return err
			}
			if jobs, err := tx.Jobs(ctx, store.SourceSubject(source.ID)); err != nil || len(jobs) > 0 {
				return err
			}
			count++
			return d.ingest.QueueFetch(ctx, tx, source, ingest.Request{}, "")
		})
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return count, err
		}
	}
	return count, nil
}
