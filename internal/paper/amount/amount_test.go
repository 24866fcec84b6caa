package amount

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestPrintedNumbers(t *testing.T) {
	for printed, want := range map[string]Cents{
		"0": 0, "1234": 1234_00, "1.234,5": 1234_50, "1 234 567": 1234567_00, "1\u202f234": 1234_00, "+12": 12_00,
		"-1.234,50": -1234_50, "1.234,50-": -1234_50, "\u22127": -7_00, "(1.200)": -1200_00,
		"1'234'567": 1234567_00, "1’234.50": 1234_50, "12.000,-- EUR": 12000_00, "5,00€": 5_00, "1.200*": 1200_00, "1.200²)": 1200_00,
	} {
		n, parsed := Parse(printed)
		if got, whole := n.Cents(1); !parsed || !whole || got != want {
			t.Errorf("%q is %s (%t, %t), want %s", printed, got, parsed, whole, want)
		}
	}
}

func TestCodesAndDatesAreNoNumbers(t *testing.T) {
	for _, printed := range []string{"", "-", "01", "1.1.01", "31.12.2024", "1.23", "1234.567", "1.", "1,", ",5", "1,2345", "-1-", "12a", "1234567890123"} {
		if n, ok := Parse(printed); ok {
			t.Errorf("%q is read as %+v", printed, n)
		}
	}
}

func TestScales(t *testing.T) {
	n, _ := Parse("1,234")
	if got, ok := n.Cents(1000); !ok || got != 1234_00 || n.Step(1000) != Euro {
		t.Errorf("1,234 TEUR is %s in steps of %s", got, n.Step(1000))
	}
	if _, ok := n.Cents(1); ok {
		t.Error("a tenth of a cent is taken")
	}
	n, _ = Parse("999.999.999.999")
	if got, ok := n.Cents(1_000_000); ok {
		t.Errorf("an overflow gives %s", got)
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		want := Cents(random.Int64N(2e13)-1e13) >> random.IntN(44)
		n, _ := Parse(want.German())
		german, _ := n.Cents(1)
		var plain Cents
		if err := plain.UnmarshalText(want.Append(nil)); err != nil || plain != want || german != want {
			t.Fatalf("%s comes back as %s and %s: %v", want, plain, german, err)
		}
	}
}

func TestTolerance(t *testing.T) {
	const thousand = 1000 * Euro
	for name, test := range map[string]struct {
		terms           []Cents
		step, totalStep Cents
		want            Cents
	}{
		"cents are exact":             {[]Cents{1, 2, 3}, 0, 0, 0},
		"five terms in euros":         {[]Cents{Euro, Euro, Euro, Euro, Euro}, Euro, Euro, 3 * Euro},
		"zeros in euros are exact":    {[]Cents{Euro, Euro, 0, 0}, Euro, Euro, 150},
		"zeros in thousands are not":  {[]Cents{thousand, 0}, thousand, thousand, 1500 * Euro},
		"a number printed twice":      {[]Cents{Euro}, Euro, Euro, 0},
		"a number printed less exact": {[]Cents{123}, 0, Euro, 50},
	} {
		var r Rounding
		for _, term := range test.terms {
			r.Add(term, test.step)
		}
		if got := r.Tolerance(test.totalStep); got != test.want {
			t.Errorf("%s: %s, want %s", name, got, test.want)
		}
	}
}

func TestAmountsOfEveryLengthAreWritten(t *testing.T) {
	for c := Cents(0); c < maxCents; c += 1 + c/1000 {
		if got, want := c.String(), fmt.Sprintf("%d.%02d", c/Euro, c%Euro); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
