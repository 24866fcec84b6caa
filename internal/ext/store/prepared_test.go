package store

import (
	"slices"
	"testing"
)

func TestQueryMayNestAndFollowAFailure(t *testing.T) {
	onBoth(t, func(t *testing.T, nodes [2]*Store) {
		ctx, db := t.Context(), nodes[0]
		job := Job{Subject: "a", Key: "1", Pool: "cpu", Priority: 1}
		for i, key := range []string{"1", "1", "2"} {
			job.Key = key
			if err := db.Update(ctx, func(tx Tx) error { return tx.AddJob(ctx, job) }); (err != nil) != (i == 1) {
				t.Fatalf("adding job %d: %v", i, err)
			}
		}
		if !db.Embedded() { // Postgres has no nested queries on one connection.
			return
		}
		var keys []string
		err := db.View(ctx, func(tx Tx) error {
			return tx.each(ctx, "jobsOf", []any{"a"}, jobFields(&job), func() error {
				inner, err := tx.Jobs(ctx, "a")
				for _, j := range inner {
					keys = append(keys, job.Key+j.Key)
				}
				return err
			})
		})
		if err != nil || !slices.Equal(keys, []string{"11", "12", "21", "22"}) {
			t.Errorf("got %v, %v", keys, err)
		}
	})
}
