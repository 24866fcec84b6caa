package artifact

import (
	"reflect"
	"strings"
	"testing"
)

func TestEachReleasedShapeIsUnderstood(t *testing.T) {
	for line := range strings.Lines(released) {
		var again strings.Builder
		want := strings.TrimSpace(line)
		if describe(&again, releasedType(digestOf(want))); again.String() != want {
			t.Errorf("got %s, want %s", &again, want)
		}
	}
}

func TestAReleasedShapeIsAdoptedByItsFieldNames(t *testing.T) {
	type note struct {
		Message string
		Added   bool
		Page    int
	}
	type proof struct{ Notes []note }
	later := Kind[proof]{"proof", 4}
	stored := []byte("beleg proof 3 20ef00cb\n\x00\x00\x00\x00\x01\x01k\x0e\x02hi")
	adopted, ok := later.Adopt(stored)
	if got, err := later.Decode(adopted); !ok || err != nil || !reflect.DeepEqual(got.Notes, []note{{Message: "hi", Page: 7}}) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for _, other := range [][]byte{stored[:len(stored)-1], []byte("beleg proof 3 00000000\n\x00")} {
		if _, ok := later.Adopt(other); ok {
			t.Errorf("%q was adopted", other)
		}
	}
}
