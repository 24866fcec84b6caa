package cli

import (
	"strings"
	"testing"
	"time"
)

func TestALongBatchTellsItsRateAndTheTimeLeft(t *testing.T) {
	for width, want := range map[int]string{
		0:  "beleg: done 160 of 1000, 120 a minute, 7m0s left\n",
		80: "\rdone 42 of 1000\x1b[K\rdone 160 of 1000, 120 a minute, 7m0s left\x1b[K",
	} {
		var out strings.Builder
		now := time.Now()
		p := progress{out: &out, width: width, now: func() time.Time { return now }, last: now}
		p.show("done", 40, 1000)
		now = now.Add(time.Second)
		p.show("done", 42, 1000)
		now = now.Add(59 * time.Second)
		if p.show("done", 160, 1000); out.String() != want {
			t.Errorf("got %q, want %q", &out, want)
		}
	}
}
