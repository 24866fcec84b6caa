package invoice

import (
	"slices"
	"strings"

	"beleg/internal/office/form"
)

var (
	ibanStart    = patternOf(`\b[A-Z]{2}\d\d ?[A-Z0-9]{3}`)
	digitsOfIBAN = patternOf(`^[A-Z]{2}\d\d(?: ?[A-Z]{4})?(?: ?\d)+`)
	// ibanLengths has the countries of the single euro payments area.
	ibanLengths = map[int]string{
		15: "NO", 16: "BE", 18: "DK FI NL", 19: "SI", 20: "AT EE LT LU", 21: "CH HR LI LV", 22: "BG DE GB IE VA", 23: "GI",
		24: "AD CZ ES RO SE SK", 25: "PT", 26: "IS", 27: "FR GR IT MC SM", 28: "CY HU PL", 31: "MT",
	}
)

func isAlphanumeric(c byte) bool { return c >= '0' && c <= '9' || c >= 'A' && c <= 'Z' }

// ibansOf lists what has an IBAN's country and length.
func ibansOf(text form.Text) (found []form.Field) {
	for _, c := range text.Cells() {
		for _, m := range ibanStart().FindAllStringIndex(c.Text, -1) {
			var iban []byte
			before := len(found)
			for at := m[0]; at < len(c.Text) && (c.Text[at] == ' ' || isAlphanumeric(c.Text[at])); at++ {
				if c.Text[at] == ' ' {
					continue
				}
				iban = append(iban, c.Text[at])
				if strings.Contains(ibanLengths[len(iban)], c.Text[m[0]:m[0]+2]) && (at+1 == len(c.Text) || !isAlphanumeric(c.Text[at+1])) {
					s := form.Span{Cell: c, From: m[0], To: at + 1}
					if ValidIBAN(string(iban)) || strings.Contains(s.Label()+s.Heading(), "iban") {
						found = append(found, s.Field(string(iban)))
					}
					break
				}
			}
			// One that has lost or gained a digit must fail too.
			if s := (form.Span{Cell: c, From: m[0], To: m[0] + len(digitsOfIBAN().FindString(c.Text[m[0]:]))}); len(found) == before && s.To > s.From && strings.HasSuffix(s.Label(), "iban") {
				if iban := compact(s.String()); !strings.ContainsAny(c.Text[s.To:min(len(c.Text), s.To+2)], "*Xx•.") && wrongLength(iban) {
					found = append(found, s.Field(iban))
				}
			}
		}
	}
	return found
}

// wrongLength is off by one or two. What is far shorter rather goes on in the next line.
func wrongLength(iban string) bool {
	return slices.ContainsFunc([]int{-2, -1, 1, 2}, func(off int) bool { return strings.Contains(ibanLengths[len(iban)+off], iban[:2]) }) && !ValidIBAN(iban)
}

func compact(iban string) string { return strings.ToUpper(strings.Join(strings.Fields(iban), "")) }

// ValidIBAN tests the check digits of an IBAN without spaces.
func ValidIBAN(iban string) bool {
	const shortest = 15
	if len(iban) < shortest {
		return false
	}
	rest := 0
	for _, c := range []byte(iban[4:] + iban[:4]) {
		switch {
		case !isAlphanumeric(c):
			return false
		case c <= '9':
			rest = (rest*10 + int(c-'0')) % 97
		default:
			rest = (rest*100 + int(c-'A') + 10) % 97
		}
	}
	return rest == 1
}
