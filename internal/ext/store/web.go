package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"
)

// Pacer keeps each host's pace for all nodes. It measures by the database's clock, so that a node
// whose own clock is wrong neither hurries nor blocks the others.
type Pacer struct{ Store *Store }

// Reserve makes a free host busy for interval and returns the zero time. Of a busy host it returns
// when it will be free, by the caller's clock.
func (p Pacer) Reserve(ctx context.Context, host string, now time.Time, interval time.Duration) (busyUntil time.Time, err error) {
	err = p.Store.Update(ctx, func(t Tx) error {
		shared, err := t.Now(ctx)
		if err != nil {
			return err
		}
		taken, err := t.affected(ctx, "reserveHost", host, int64(shared.Add(interval)), int64(shared))
		if err != nil || taken > 0 {
			return err
		}
		free, err := one[Time](ctx, t, "hostFreeAt", host)
		busyUntil = now.Add(free.Sub(shared))
		return err
	})
	return busyUntil, err
}

// Defer makes a host busy until a time by this machine's clock, unless it is so for longer.
func (p Pacer) Defer(ctx context.Context, host string, until time.Time) error {
	return p.Store.Update(ctx, func(t Tx) error {
		pause := time.Until(until)
		shared, err := t.Now(ctx)
		if err != nil {
			return err
		}
		free := int64(shared.Add(pause))
		return t.exec(ctx, "reserveHost", host, free, free)
	})
}

// Validators keeps what makes the next request to a URL conditional, for all nodes.
type Validators struct{ Store *Store }

// validatorKey is short however long the URL is, which an index of Postgres needs.
func validatorKey(key string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(key))) }

// Load returns what was saved under a key, or nil.
func (v Validators) Load(ctx context.Context, key string) (value []byte, err error) {
	err = v.Store.View(ctx, func(t Tx) error {
		return t.each(ctx, "validators", []any{validatorKey(key)}, []any{&value}, func() error { return nil })
	})
	return value, err
}

// Save keeps text under a key.
func (v Validators) Save(ctx context.Context, key string, value []byte) error {
	return v.Store.Update(ctx, func(t Tx) error { return t.exec(ctx, "saveValidators", validatorKey(key), string(value)) })
}
