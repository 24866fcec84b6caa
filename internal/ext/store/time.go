package store

import (
	"context"
	"time"
)

// Time is a moment as the tables hold it, in milliseconds since 1970. Zero means never.
type Time int64

// At converts a time.
func At(t time.Time) Time { return Time(t.UnixMilli()) }

// Add moves a time.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Milliseconds()) }

// Sub is the time from u to t.
func (t Time) Sub(u Time) time.Duration { return time.Duration(t-u) * time.Millisecond }

// String gives the form of RFC 3339 in UTC, and nothing for never.
func (t Time) String() string {
	if t == 0 {
		return ""
	}
	return time.UnixMilli(int64(t)).UTC().Format(time.RFC3339)
}

// MarshalJSON gives [Time.String] in quotes.
func (t Time) MarshalJSON() ([]byte, error) { return []byte(`"` + t.String() + `"`), nil }

// Now reads the database's clock, the only one that all nodes agree on.
func (t Tx) Now(ctx context.Context) (Time, error) { return one[Time](ctx, t, "now") }
