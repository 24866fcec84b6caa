package object

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOperandsAreTheTokensThatNextGives(t *testing.T) {
	const alphabet = "0011223789..-+    \n\r/[]%()Te\x00\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		data := make([]byte, random.IntN(24))
		for i := range data {
			data[i] = alphabet[random.IntN(len(alphabet))]
		}
		fast, plain := Scanner{Data: data}, Scanner{Data: data}
		for kind := Null; kind != End; {
			var got, want []float64
			if got, kind = fast.Operands(nil, 3); kind == Number {
				got = append(got, fast.Num)
			}
			wantKind := Number
			for len(want) < len(got) && plain.Next() == Number {
				want = append(want, plain.Num)
			}
			if kind != Number {
				wantKind = plain.Next()
			}
			if !slices.Equal(got, want) || kind != wantKind || fast.Pos != plain.Pos || string(fast.Bytes) != string(plain.Bytes) {
				t.Fatalf("%q gives %v and kind %d, want %v and %d", data, got, kind, want, wantKind)
			}
		}
	}
}
