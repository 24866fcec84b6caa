package dropbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"beleg/internal/ext/store"
)

// Registry keeps leases in the database, for what has none of its own.
type Registry struct {
	Store *store.Store
	Node  string
	// Dead frees the leases of a node before their term.
	Dead func(ctx context.Context, tx store.Tx, node string) (bool, error)
}

// Registered is a lease of a [Registry].
type Registered struct {
	db    *store.Store
	lease store.Lease
	term  time.Duration
}

// Take leases a name, or returns [ErrTaken].
func (r Registry) Take(ctx context.Context, name string, term time.Duration) (*Registered, error) {
	l := store.Lease{Name: name, Node: r.Node, Token: rand.Text()}
	err := r.Store.Update(ctx, func(tx store.Tx) error {
		now, err := tx.Now(ctx)
		if err != nil {
			return err
		}
		old, err := tx.Lease(ctx, name)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if old.Expires > now {
			if dead, err := r.Dead(ctx, tx, old.Node); err != nil {
				return err
			} else if !dead {
				return fmt.Errorf("%w: %s, until %s", ErrTaken, old.Node, old.Expires)
			}
		}
		l.Expires = now.Add(term)
		if taken, err := tx.TakeLease(ctx, l, old); taken || err != nil {
			return err
		}
		return ErrTaken
	})
	if err != nil {
		return nil, err
	}
	return &Registered{r.Store, l, term}, nil
}

// Fence lets a transaction commit only while the lease holds.
func (r *Registered) Fence(ctx context.Context, tx store.Tx) error {
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	l := r.lease
	l.Expires = now.Add(r.term)
	if held, err := tx.RenewLease(ctx, l); held || err != nil {
		return err
	}
	return ErrLost
}

// Renew implements [Lease].
func (r *Registered) Renew(ctx context.Context) error {
	return r.db.Update(ctx, func(tx store.Tx) error { return r.Fence(ctx, tx) })
}

// Release implements [Lease].
func (r *Registered) Release(ctx context.Context) error {
	return r.db.Update(ctx, func(tx store.Tx) error { return tx.DropLease(ctx, r.lease) })
}

// Hold renews a lease while work goes on, and releases it afterwards. Work's context ends with [ErrLost] as its cause
// once the lease is lost, or has gone a whole term without being renewed.
func Hold(ctx context.Context, lease Lease, term time.Duration, work func(context.Context) error) error {
	const renewals, releaseTime = 3, 5 * time.Second
	held, lose := context.WithCancelCause(ctx)
	expiry := time.AfterFunc(term, func() { lose(ErrLost) })
	renewing := make(chan struct{})
	go func() {
		defer close(renewing)
		for {
			select {
			case <-held.Done():
				return
			case <-time.After(term / renewals):
			}
			asked := time.Now()
			if err := lease.Renew(held); err == nil {
				expiry.Reset(term - time.Since(asked))
			} else if errors.Is(err, ErrLost) {
				lose(ErrLost)
			}
		}
	}()
	err := work(held)
	if err != nil && errors.Is(context.Cause(held), ErrLost) {
		err = ErrLost
	}
	lose(nil)
	<-renewing
	expiry.Stop()
	releasing, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTime)
	defer cancel()
	_ = lease.Release(releasing) // Failing that, its term ends.
	return err
}
