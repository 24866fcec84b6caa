package cli

import (
	"testing"
	"time"
)

func TestAnAgeIsDaysUnlessItHasAUnit(t *testing.T) {
	const refused = -1
	for text, want := range map[string]time.Duration{"30": 720 * time.Hour, "0": 0, "12h": 12 * time.Hour, "-1": refused, "-1h": refused, "1.5": refused} {
		got := ageFlag(refused)
		if err := got.Set(text); time.Duration(got) != want || (err != nil) != (want == refused) {
			t.Errorf("%s: got %v, %v", text, time.Duration(got), err)
		}
	}
}
