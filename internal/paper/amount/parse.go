package amount

import (
	"strings"
	"unicode/utf8"
)

// Minus is the way a negative number is printed.
type Minus uint8

// The ways to print a minus.
const (
	NoMinus Minus = iota
	Leading
	Trailing
	Parentheses
	// Marked is red ink, or letters such as S for Soll.
	Marked
)

// Number is a printed number before its scale is known.
type Number struct {
	// Thousandths is the signed value: 1.234,5 gives 1234500.
	Thousandths int64
	Decimals    uint8
	Grouped     bool
	Minus       Minus
}

// maxDigits keeps sums of thousands of scaled amounts inside an int64.
const maxDigits = 12

// maxCents is ten trillion euros, more than any budget.
const maxCents = 1e15

// Cents applies a scale (1 for euros, 1000 for TEUR). It fails if that leaves a fraction of a cent,
// or an amount that no budget can hold.
func (n Number) Cents(scale int64) (Cents, bool) {
	if limit := maxCents / scale * 10; n.Thousandths > limit || n.Thousandths < -limit {
		return 0, false
	}
	scaled := n.Thousandths * scale
	return Cents(scaled / 10), scaled%10 == 0
}

// Step is the value of the last printed digit, or zero if the number is exact to the cent.
func (n Number) Step(scale int64) Cents {
	step := Euro * Cents(scale)
	for range n.Decimals {
		step /= 10
	}
	if step <= 1 {
		return 0
	}
	return step
}

// Negated is the number with a minus that was printed apart from it.
func (n Number) Negated(how Minus) Number {
	n.Thousandths, n.Minus = -n.Thousandths, how
	return n
}

// IsMinus reports whether r is one of the glyphs that documents use for a minus.
func IsMinus(r rune) bool {
	return r == '-' || r == '\u00ad' || r == '\u2212' || (r >= '\u2010' && r <= '\u2014')
}

// IsDash reports whether s is a dash that may stand for zero: -, --, – or -,--.
func IsDash(s string) bool {
	n := 0
	for _, r := range s {
		if !IsMinus(r) && (r != ',' || n == 0) {
			return false
		}
		n++
	}
	return n > 0 && n <= 4
}

// IsCurrency reports whether s is the euro's sign or name.
func IsCurrency(s string) bool { return s == "€" || s == "EUR" || s == "Euro" || s == "EURO" }

// Parse reads a number such as 1.234,50-, 1'234.50, (1 234) or 12.000,-- EUR. Codes and dates are no numbers:
// groups must have three digits, and nothing but a zero starts with one.
func Parse(s string) (Number, bool) {
	var n Number
	s = trimMarks(s)
	if len(s) > 2 && s[0] == '(' && s[len(s)-1] == ')' {
		s, n.Minus = trimMarks(s[1:len(s)-1]), Parentheses
	}
	if r, size := utf8.DecodeRuneInString(s); IsMinus(r) {
		s = s[size:]
		if n.Minus == NoMinus {
			n.Minus = Leading
		}
	} else if r == '+' {
		s = s[1:]
	}
	s, ok := n.readWhole(s)
	if !ok {
		return n, false
	}
	if rest, found := strings.CutPrefix(s, ","); found || strings.HasPrefix(s, ".") {
		if !found {
			rest = s[1:]
		}
		if IsDash(rest) {
			s = ""
		} else if s = n.readDecimals(rest); n.Decimals == 0 {
			return n, false
		}
	}
	if r, size := utf8.DecodeRuneInString(s); n.Minus == NoMinus && IsMinus(r) {
		s, n.Minus = s[size:], Trailing
	} else if n.Minus == NoMinus && r == '+' {
		s = s[1:]
	}
	if n.Minus != NoMinus {
		n.Thousandths = -n.Thousandths
	}
	return n, s == ""
}

// trimMarks drops a closing currency sign and footnote marks.
func trimMarks(s string) string {
	if s == "" || isDigit(s[len(s)-1]) {
		return s
	}
	if last := s[len(s)-1]; last < utf8.RuneSelf && last != ')' && last != '*' && last != 'R' && last != ' ' {
		return s
	}
	if rest, found := strings.CutSuffix(s, ")"); found && !strings.HasPrefix(s, "(") && strings.TrimRight(rest, "*¹²³⁴⁵⁶⁷⁸⁹") != rest {
		s = rest
	}
	s = strings.TrimRight(s, "*¹²³⁴⁵⁶⁷⁸⁹")
	return strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(s, "€"), "EUR"), " \u00a0")
}

func (n *Number) readWhole(s string) (rest string, ok bool) {
	var value int64
	var swiss bool
	digits, group, i := 0, 0, 0
	for i < len(s) {
		if isDigit(s[i]) {
			value = value*10 + int64(s[i]-'0')
			digits, group, i = digits+1, group+1, i+1
			if digits > maxDigits {
				return s, false
			}
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		// Where apostrophes part the thousands, a point stands for the comma.
		swiss = swiss || isApostrophe(r)
		if (r != '.' || swiss) && !isApostrophe(r) && r != ' ' && r != '\u00a0' && r != '\u202f' && r != '\u2009' {
			break
		}
		if group == 0 || group > 3 || (n.Grouped && group != 3) {
			return s, false
		}
		n.Grouped, group, i = true, 0, i+size
	}
	n.Thousandths = value * 1000
	return s[i:], digits > 0 && (!n.Grouped || group == 3) && (s[0] != '0' || digits == 1)
}

func (n *Number) readDecimals(s string) (rest string) {
	for weight := int64(100); weight > 0 && s != "" && isDigit(s[0]); weight /= 10 {
		n.Thousandths += weight * int64(s[0]-'0')
		n.Decimals++
		s = s[1:]
	}
	return s
}

func isApostrophe(r rune) bool {
	return r == '\'' || r == '’' || r == '‘' || r == '´' || r == 'ʼ'
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }
