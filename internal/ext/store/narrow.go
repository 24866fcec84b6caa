package store

import "context"

// DB is a store of whose transactions a flow sees only the interface T that it has declared.
type DB[T any] struct{ store *Store }

// Narrow makes one. [Tx] must implement T.
func Narrow[T any](s *Store) DB[T] { return DB[T]{s} }

// View is [Store.View].
func (db DB[T]) View(ctx context.Context, read func(T) error) error {
	return db.store.View(ctx, func(tx Tx) error { return read(any(tx).(T)) })
}

// Update is [Store.Update].
func (db DB[T]) Update(ctx context.Context, change func(T) error) error {
	return db.store.Update(ctx, func(tx Tx) error { return change(any(tx).(T)) })
}

// Ledger records what models cost.
func (db DB[T]) Ledger() Ledger { return Ledger{Store: db.store} }

// Viewer is a [Store] or a [DB].
type Viewer[T any] interface {
	View(context.Context, func(T) error) error
}

// Get returns what find finds in one state of the database.
func Get[T, R any](ctx context.Context, db Viewer[T], find func(T) (R, error)) (found R, err error) {
	err = db.View(ctx, func(tx T) (err error) {
		found, err = find(tx)
		return err
	})
	return found, err
}
