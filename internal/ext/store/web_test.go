package store

import (
	"crypto/rand"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"beleg/internal/testkit/pgtest"
)

// onBoth gives a test two connections to one database of each kind, as two nodes have them.
func onBoth(t *testing.T, test func(t *testing.T, nodes [2]*Store)) {
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		url, path := database(t), filepath.Join(t.TempDir(), "beleg.db")
		var nodes [2]*Store
		for i := range nodes {
			var err error
			if url == "" {
				nodes[i], err = Open(t.Context(), path)
			} else {
				nodes[i], err = Connect(t.Context(), url, true)
			}
			if err != nil {
				t.Fatal(err)
			}
			defer nodes[i].Close()
		}
		test(t, nodes)
	})
}

func TestPaceHoldsAcrossNodes(t *testing.T) {
	onBoth(t, func(t *testing.T, nodes [2]*Store) {
		var (
			callers sync.WaitGroup
			granted atomic.Int64
		)
		for i := range 8 {
			callers.Go(func() {
				// Each has a clock that is off by another day.
				now := time.Now().AddDate(0, 0, i)
				busy, err := Pacer{nodes[i%2]}.Reserve(t.Context(), "a.example", now, time.Hour)
				if busy.IsZero() {
					granted.Add(1)
				}
				if err != nil || !busy.IsZero() && busy.Sub(now).Round(time.Hour) != time.Hour {
					t.Errorf("busy until %s, asked at %s: %v", busy, now, err)
				}
			})
		}
		if callers.Wait(); granted.Load() != 1 {
			t.Errorf("%d got the slot", granted.Load())
		}
		for _, hours := range []time.Duration{5, 2} {
			if err := (Pacer{nodes[0]}).Defer(t.Context(), "b.example", time.Now().Add(hours*time.Hour)); err != nil {
				t.Fatal(err)
			}
		}
		if busy, err := (Pacer{nodes[1]}).Reserve(t.Context(), "b.example", time.Now(), time.Second); time.Until(busy).Round(time.Hour) != 5*time.Hour {
			t.Errorf("deferred until %s: %v", busy, err)
		}
	})
}

func TestValidatorsAreSharedUnderAnyURL(t *testing.T) {
	onBoth(t, func(t *testing.T, nodes [2]*Store) {
		key := "https://a.example/"
		for range 400 {
			key += rand.Text()
		}
		if value, err := (Validators{nodes[1]}).Load(t.Context(), key); value != nil || err != nil {
			t.Errorf("an unknown key gave %q, %v", value, err)
		}
		for _, want := range []string{`{"a":"\\ä"}`, `{}`} {
			if err := (Validators{nodes[0]}).Save(t.Context(), key, []byte(want)); err != nil {
				t.Fatal(err)
			}
			if got, err := (Validators{nodes[1]}).Load(t.Context(), key); string(got) != want {
				t.Errorf("got %q, %v", got, err)
			}
		}
	})
}
