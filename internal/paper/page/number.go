package page

import "bytes"

func isDigit(char rune) bool { return char >= '0' && char <= '9' }

func isSign(char rune) bool {
	return char == '-' || char == '+' || char == '\u2212' || char == '\u2013' || char == '\u00AD'
}

func startsNumber(char rune) bool { return isDigit(char) || isSign(char) }

// scanNumber reports whether text has the shape of one German number, such as "-1.234,50", and
// counts its thousands points and decimal comma. It only finds word boundaries: what a number
// means is for package amount to say.
func scanNumber(text []byte) (whole bool, marks int) {
	text = bytes.TrimFunc(text, func(char rune) bool { return isSign(char) || char == '(' || char == ')' })
	digits := func() int {
		n := 0
		for n < len(text) && isDigit(rune(text[n])) {
			n++
		}
		text = text[n:]
		return n
	}
	lead := digits()
	if lead == 0 {
		return false, 0
	}
	for len(text) > 0 && text[0] == '.' {
		text = text[1:]
		if lead > 3 || digits() != 3 {
			return false, 0
		}
		marks++
	}
	if len(text) > 0 && text[0] == ',' {
		text = text[1:]
		if n := digits(); n == 0 || n > 2 {
			return false, 0
		}
		marks++
	}
	return len(text) == 0, marks
}
