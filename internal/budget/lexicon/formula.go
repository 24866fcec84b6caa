package lexicon

import (
	"strings"
	"unicode"
)

// Formula is the lines that a label cites, as in "(= Zeilen 1 bis 9 und 12)". It has no signs:
// documents print "und" for minus, so the rows' directions decide.
type Formula []Citation

// Citation is one cited line.
type Citation struct {
	Line string
	// Through says that the lines since the previous citation are meant too. Dash says that they may be,
	// or that this one is subtracted.
	Through, Dash bool
}

// operators sets the signs of a formula apart as words, and drops those that say nothing.
var operators = strings.NewReplacer("(", " ( ", ")", " ) ", "=", " = ", "+", " ", ",", " ", "./.", " ", "-", " - ", "–", " - ", "/", " ")

func readFormula(label string) Formula {
	if !strings.ContainsAny(label, "0123456789") {
		return nil
	}
	var (
		formula Formula
		next    Citation
		citing  bool
	)
	for word := range strings.FieldsSeq(operators.Replace(label)) {
		folded := Fold(word)
		line, isLine := LineNumber(strings.TrimPrefix(strings.TrimPrefix(word, "Z."), "Nr."))
		switch {
		case word == "(" || word == "=" || hasStem(folded, "^zeile|^z$|^nr$|^nrn$|^nummer|^pos|^ziff"):
			citing = true
		case strings.Contains(word, "§") || hasStem(folded, "^abs$|^absatz|^art$|^artikel|^ohne$"):
			return formula
		case word == "-":
			next.Dash = true
		case folded == "bis":
			next.Through = true
		case citing && isLine:
			next.Line = line
			formula, next = append(formula, next), Citation{}
		}
	}
	return formula
}

// LineNumber reads a word such as "01.", "4.1", "26a" or "E8" as a line number, without leading zeros or a closing dot.
func LineNumber(word string) (string, bool) {
	word = strings.TrimSuffix(word, ".")
	digits := word
	if word != "" && !isDigit(word[0]) {
		digits = strings.TrimLeftFunc(word, unicode.IsUpper)
	}
	prefix := word[:len(word)-len(digits)]
	if len(prefix) > 2 || digits == "" || word == "0" || !isDigit(digits[0]) {
		return "", false
	}
	run, parts := 0, 1
	for i := range len(digits) {
		switch c := digits[i]; {
		case isDigit(c) && run < 3 && (parts == 1 || run < 2):
			run++
		case c == '.' && run > 0 && parts < 3:
			run, parts = 0, parts+1
		case i == len(digits)-1 && c|0x20 >= 'a' && c|0x20 <= 'h':
		default:
			return "", false
		}
	}
	trimmed := digits
	for len(trimmed) > 1 && trimmed[0] == '0' && isDigit(trimmed[1]) {
		trimmed = trimmed[1:]
	}
	if len(trimmed) == len(digits) {
		return word, true
	}
	return prefix + trimmed, true
}
