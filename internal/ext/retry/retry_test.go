package retry

import (
	"net/http"
	"testing"
	"time"
)

func TestAfter(t *testing.T) {
	const longest = 24 * time.Hour
	now := time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		value, date string
		want        time.Duration
	}{
		{" 120 ", "", 2 * time.Minute},
		{"86401", "", longest},
		{"9223372036854775807", "", longest},
		{"99999999999999999999999", "", longest},
		{"Mon, 02 Mar 2026 11:00:00 GMT", "", time.Hour},
		{"Mon, 02 Mar 2020 11:00:00 GMT", "Mon, 02 Mar 2020 10:30:00 GMT", 30 * time.Minute},
		{"Fri, 31 Dec 9999 23:59:59 GMT", "", longest},
		{"Mon, 02 Mar 2026 09:00:00 GMT", "", 0},
		{"-5", "", 0}, {"soon", "", 0}, {"", "", 0},
	} {
		if got := After(http.Header{"Retry-After": {c.value}, "Date": {c.date}}, now, longest); got != c.want {
			t.Errorf("%q sent at %q gives %v, want %v", c.value, c.date, got, c.want)
		}
	}
}

func TestBackoffGrowsToAnHour(t *testing.T) {
	for failures, want := range map[int]time.Duration{1: time.Second, 3: 16 * time.Second, 7: time.Hour, 500: time.Hour} {
		if got := Backoff(time.Second, failures); got != want {
			t.Errorf("after %d failures: %s, want %s", failures, got, want)
		}
	}
}
