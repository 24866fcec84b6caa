// Package amount reads printed German numbers and holds money as integer cents.
package amount

import (
	"fmt"
	"strconv"
	"strings"
)

// Cents is an amount of euros in hundredths.
type Cents int64

// Euro is one euro.
const Euro Cents = 100

// Abs is the amount without its sign.
func (c Cents) Abs() Cents { return max(c, -c) }

// Append appends the amount with a point and two decimals, as in -1234.50.
func (c Cents) Append(b []byte) []byte {
	if c < 0 {
		b = append(b, '-')
	}
	n := uint64(c.Abs())
	// Most amounts and all coordinates are short, and cheaper to write than to hand to strconv.
	switch whole := n / 100; {
	case whole < 10:
		b = append(b, byte('0'+whole))
	case whole < 100:
		b = append(b, byte('0'+whole/10), byte('0'+whole%10))
	case whole < 1000:
		b = append(b, byte('0'+whole/100), byte('0'+whole/10%10), byte('0'+whole%10))
	default:
		b = strconv.AppendUint(b, whole, 10)
	}
	return append(b, '.', byte('0'+n%100/10), byte('0'+n%10))
}

func (c Cents) String() string { return string(c.Append(nil)) }

// German formats the amount as budgets print it: -1.234,50, and without decimals when they are zero.
func (c Cents) German() string {
	whole, decimals, _ := strings.Cut(c.Abs().String(), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "." + whole[i:]
	}
	if decimals != "00" {
		whole += "," + decimals
	}
	if c < 0 {
		return "-" + whole
	}
	return whole
}

// MarshalText gives the form of String. In JSON it is a string, so that no reader rounds it.
func (c Cents) MarshalText() ([]byte, error) { return c.Append(nil), nil }

// UnmarshalText reads the form of String.
func (c *Cents) UnmarshalText(text []byte) error {
	whole, decimals, _ := strings.Cut(string(text), ".")
	n, err := strconv.ParseInt(whole+decimals, 10, 64)
	if err != nil || len(decimals) != 2 {
		return fmt.Errorf("read amount %q: want a point and two decimals", text)
	}
	*c = Cents(n)
	return nil
}
