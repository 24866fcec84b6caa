package store

import (
	"errors"
	"sync"
	"testing"
	"time"

	"beleg/internal/ext/config"
)

func TestTheLastDollarGoesToOneNode(t *testing.T) {
	onBoth(t, func(t *testing.T, nodes [2]*Store) {
		ctx, now, spent := t.Context(), At(time.Now()), errors.New("spent")
		ids := make(chan int64, 8)
		var callers sync.WaitGroup
		for i := range cap(ids) {
			callers.Go(func() {
				id, err := Ledger{Store: nodes[i%2]}.Reserve(ctx, Call{At: now, Document: "a", Usage: Usage{Cost: config.Dollar}}, func(day, _ config.Dollars) error {
					if day >= 2*config.Dollar {
						return spent
					}
					return nil
				})
				if err == nil {
					ids <- id
				} else if !errors.Is(err, spent) {
					t.Error(err)
				}
			})
		}
		if callers.Wait(); len(ids) != 2 {
			t.Fatalf("%d calls were allowed, want 2", len(ids))
		}
		ledger, used := Ledger{Store: nodes[0]}, Usage{1, 2, 3, 4, 5}
		err := errors.Join(ledger.Settle(ctx, <-ids, used, "key", "answer"), ledger.Release(ctx, <-ids))
		answer, unread := Ledger{Store: nodes[1]}.Answer(ctx, "key")
		var of, other, later Spend
		var triage Triage
		err = errors.Join(err, unread, nodes[1].Update(ctx, func(tx Tx) error {
			errs := [6]error{tx.SetTriage(ctx, "a", Triage{9, 9, 9}), tx.SetTriage(ctx, "a", Triage{3, 2, 1})}
			of, errs[2] = tx.SpendOf(ctx, "a")
			other, errs[3] = tx.SpendOf(ctx, "b")
			later, errs[4] = tx.SpendSince(ctx, now+1)
			triage, errs[5] = tx.TriageOf(ctx, "a")
			return errors.Join(errs[:]...)
		}))
		if err != nil || answer != "answer" || of != (Spend{1, used}) || other.Plus(later) != (Spend{}) || triage != (Triage{3, 2, 1}) {
			t.Errorf("answer %q, spend %v, other %v, later %v, triage %v, error %v", answer, of, other, later, triage, err)
		}
	})
}
