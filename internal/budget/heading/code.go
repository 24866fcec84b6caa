package heading

import (
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

func trimCode(word string) string {
	if n := len(word); n > 0 && word[0] >= '0' && word[0] != '[' && word[n-1] >= 'a' {
		return word // as most words
	}
	return strings.TrimRight(strings.TrimLeft(word, "(["), ":,;-)]")
}

func isRoman(word string) bool { return word != "" && len(word) <= 4 && ledger.Only(word, "IVX") }

func isDigits(word string) bool { return word != "" && ledger.Only(word, "0123456789") }

// isLettered recognises the codes that have no digit: "A", "IV", "FB-II".
func isLettered(word string) bool {
	prefix, number, dashed := strings.Cut(word, "-")
	capitals := ledger.Only(prefix, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	if dashed {
		return capitals && prefix != "" && len(prefix) <= 4 && (isRoman(number) || len(number) == 1 && number[0] >= 'A' && number[0] <= 'Z')
	}
	return isRoman(word) || len(word) == 1 && capitals || word == "INV"
}

// IsYears recognises "2026", "2026/2027" and "2026/27".
func IsYears(word string) bool {
	if len(word) < len("2026") || word[0] > '2' {
		return false
	}
	n := len(lexicon.YearsIn(word))
	return n == 2 || n == 1 && len(word) == len("2026")
}

// IsCode reports whether a word has the form of a code, and is no year.
func IsCode(word string) bool { return lexicon.IsCode(word) && !IsYears(word) }

// codeAt reads a code that may be printed in groups ("11 10 00") or with a letter apart ("A 10"), and gives its end.
// Only a level vouches for a code without digits.
func codeAt(tokens []ledger.Token, at int, afterLevel bool) (code string, end int) {
	if at >= len(tokens) {
		return "", at
	}
	code = trimCode(tokens[at].Text)
	if len(code) > 2 && code[1] >= 'a' { // no code has a small letter, but at its end
		return "", at
	}
	if afterLevel {
		code = strings.TrimSuffix(code, ".")
	}
	lettered := isLettered(code)
	// The ledger has joined "11 100" as it would an amount.
	plain := strings.ReplaceAll(code, " ", "")
	isCode := lexicon.IsCode(plain) || afterLevel && len(code) > 2 && code[len(code)-1] >= 'a' && lexicon.IsCode(code[:len(code)-1])
	inEuros := amount.IsCurrency(code[strings.LastIndexByte(code, ' ')+1:])
	if !isCode && !lettered || inEuros || strings.HasSuffix(code, ".") || code == "" {
		return "", at
	}
	for end = at + 1; end < len(tokens) && !ledger.Apart(&tokens[end-1], &tokens[end]) && !strings.ContainsAny(tokens[end-1].Text, ":,;)"); end++ {
		more := trimCode(tokens[end].Text)
		last := code[strings.LastIndexByte(code, ' ')+1:]
		isGroup := isDigits(last) && len(last) <= 4 && isDigits(more) && len(more) <= 4 && !IsYears(more) && !IsYears(last) && (afterLevel || len(more) > 1)
		if !isGroup && (!lettered || len(more) < 2 || !IsCode(more) || strings.HasSuffix(more, ".")) {
			break
		}
		code, lettered = code+" "+more, false
	}
	if lettered && !afterLevel && !strings.Contains(code, "-") {
		return "", at
	}
	return code, end
}

// trailingCode reads the code that ends some tokens, and gives its start.
func trailingCode(tokens []ledger.Token, afterLevel bool) (code string, start int) {
	for start = max(1, len(tokens)-4); start < len(tokens); start++ {
		if code, end := codeAt(tokens, start, afterLevel); end == len(tokens) && !IsYears(code) && (afterLevel || len(code) > 1) {
			return code, start
		}
	}
	return "", len(tokens)
}
