package artifact

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"testing"
)

type sample struct {
	Numbers []int64
	Small   uint8
	Flag    bool
	Names   map[string]string
}

var kind = Kind[sample]{Name: "sample", Version: 1}

func TestRoundTrip(t *testing.T) {
	want := sample{[]int64{0, -1, math.MaxInt64, math.MinInt64}, 200, true, map[string]string{"ä": "", "b": "x"}}
	encoded := kind.Encode(&want)
	if got, err := kind.Decode(encoded); err != nil || !reflect.DeepEqual(*got, want) {
		t.Fatalf("got %v, %v", got, err)
	}
	for n := range encoded {
		if _, err := kind.Decode(encoded[:n]); err == nil {
			t.Errorf("the first %d bytes passed as whole", n)
		}
	}
}

func TestFormIsCanonical(t *testing.T) {
	got := kind.Encode(&sample{[]int64{-2}, 3, true, map[string]string{"c": "", "a": "x", "b": ""}})
	if want := "\n\x01\x03\x03\x01\x03\x01a\x01x\x01b\x00\x01c\x00"; !bytes.HasSuffix(got, []byte(want)) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
}

func TestOtherVersionOrShapeIsRefused(t *testing.T) {
	encoded := kind.Encode(&sample{})
	if _, err := (Kind[sample]{"sample", 2}).Decode(encoded); !errors.Is(err, ErrOtherVersion) || errors.Is(err, ErrNewer) {
		t.Errorf("older version: %v", err)
	}
	if _, err := (Kind[sample]{"sample", 0}).Decode(encoded); !errors.Is(err, ErrOtherVersion) || !errors.Is(err, ErrNewer) {
		t.Errorf("newer version: %v", err)
	}
	if _, err := (Kind[[]int]{"sample", 1}).Decode([]byte(encoded)); !errors.Is(err, ErrOtherVersion) {
		t.Errorf("other shape: %v", err)
	}
}
