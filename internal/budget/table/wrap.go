package table

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// wording weighs what the text on both sides of a line break says about it.
func wording(upper, lower []ledger.Token, keyed bool, margin page.Coord) int {
	score := 0
	if endsOpen(upper) {
		score += strong + slight
	} else if last := upper[len(upper)-1].Text; isAttribute(last) {
		score += strong
	} else if strings.HasSuffix(last, "en") && unicode.IsLower([]rune(last)[0]) {
		score += fair // an adjective, since labels end with a noun, unless it is a verb
	}
	word := firstWord(lower)
	if r, _ := utf8.DecodeRuneInString(word.Text); !keyed && (unicode.IsLower(r) || r == '(') {
		score += fair
	}
	// A word that would have fitted on the line above was not wrapped.
	if upper[len(upper)-1].X1+word.Width()+2*word.Size < margin {
		return score - fair
	}
	return score + slight + slight
}

// isFormula recognises a line that is only "(Nr. 31 + Nr. 32)", and so the end of a label.
func isFormula(tokens []ledger.Token) bool {
	return tokens[0].Text[0] == '(' && len(tokens) > 2 && parenthesesOf(tokens) == parentheses{} && strings.ContainsAny(tokens[len(tokens)-1].Text, "0123456789") &&
		strings.HasSuffix(tokens[len(tokens)-1].Text, ")")
}

// connectives are words that no label ends with.
var connectives = setOf("und u. oder für f. von v. vom aus a. an der des die den dem das zur zum zu im in auf bei mit " +
	"nach vor über unter am sowie einschl. einschließlich abzüglich abzgl. gem. ohne durch bis Zeile Zeilen Z. Nr. Nummer Nummern § Abs. " +
	"laufender laufenden lfd. ähnliche ähnlichen sonstige sonstigen andere anderen internen beweglichem beweglichen")

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// isAttribute recognises an inflected adjective such as "Ordentliches" or "veranschlagter", which needs a noun after it.
func isAttribute(word string) bool {
	stem, inflected := strings.CutSuffix(strings.TrimRight(word, "mrs"), "e")
	if !inflected || len(stem) < len("übrig") {
		return false
	}
	if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) {
		return true
	}
	return strings.HasSuffix(stem, "tlich") || strings.HasSuffix(stem, "eranschlagt") || stem == "Anteilig"
}

// EndsOpen reports whether a label evidently goes on in another line.
func EndsOpen(label string) bool {
	last := label[strings.LastIndexByte(label, ' ')+1:]
	return last != "" && (endsMidPhrase(last) || isAttribute(last)) || strings.Count(label, "(") > strings.Count(label, ")")
}

func endsOpen(tokens []ledger.Token) bool {
	if len(tokens) == 0 || tokens[len(tokens)-1].Text == "" {
		return false
	}
	return endsMidPhrase(tokens[len(tokens)-1].Text) || parenthesesOf(tokens).open > 0
}

// parentheses counts those of a line that close an earlier line's, and those that it leaves open.
type parentheses struct{ closed, open int }

func parenthesesOf(tokens []ledger.Token) parentheses {
	var p parentheses
	for i := range tokens {
		for _, c := range []byte(tokens[i].Text) {
			switch {
			case c == '(':
				p.open++
			case c == ')' && p.open > 0:
				p.open--
			case c == ')':
				p.closed++
			}
		}
	}
	return p
}

func endsMidPhrase(word string) bool {
	return strings.IndexByte("-,/(+;", word[len(word)-1]) >= 0 || strings.HasSuffix(word, "\u00ad") || connectives[word]
}

func firstWord(tokens []ledger.Token) *ledger.Token {
	for i := range tokens {
		if hasLetters(tokens[i].Text) {
			return &tokens[i]
		}
	}
	return &tokens[0]
}

func isOperator(t *ledger.Token) bool { return t.Kind == ledger.Dash || ledger.Only(t.Text, "+-/=.") }

// startsWithKey reports whether a line opens with a number, a code or an operator.
func startsWithKey(tokens []ledger.Token) bool {
	if len(tokens) == 0 {
		return false
	}
	hasDigit := false
	for _, r := range tokens[0].Text {
		if r >= '0' && r <= '9' {
			hasDigit = true
		} else if r == '(' || r == ')' || r == '§' || r == '€' || unicode.IsLower(r) {
			return isOperator(&tokens[0])
		}
	}
	return hasDigit || isOperator(&tokens[0])
}
