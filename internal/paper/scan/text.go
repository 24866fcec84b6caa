package scan

import (
	"slices"
	"strings"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/lazy"
	"beleg/internal/paper/page"
)

var (
	// figure is a number or code with its signs.
	figure = lazy.Regexp(`-?[0-9]+(?:[.,][0-9]+)*-?`)
	// grouped is an amount whose separators may have been taken for each other.
	grouped = lazy.Regexp(`^(-?[1-9][0-9]{0,2}(?:[.,][0-9]{3})+)([.,][0-9]{2})?(-?)$`)
	// spaced is an amount with spaces between some of its thousands.
	spaced = lazy.Regexp(`^(-? ?)([1-9][0-9]*(?: (?:[0-9]{3})+)+)((?:,[0-9]{2})?-?)$`)
	// split is a separator with a space beside it.
	split = lazy.Regexp(`([0-9])(?: ([.,]) ?|([.,]) )([0-9])`)
	// lineNumber is one whose closing point was taken for a comma.
	lineNumber = lazy.Regexp(`^([0-9]{1,2}),($| [^0-9u])`)
	// lettered is a line number such as E10, in which a digit after the letter was taken for another letter.
	lettered = lazy.Regexp(`^[EF][0-9lI][0-9lIO]?(?:$| )`)
	asDigits = strings.NewReplacer("l", "1", "I", "1", "O", "0")
	// currency is the unit that a header's narrow space has not kept apart.
	currency = lazy.Regexp(`\b(in)(T?EUR|Euro)`)

	lookalikes = strings.NewReplacer("—", "-", "–", "-", "−", "-", "‚", ",", "{", "(", "}", ")", "\ufffd", "?")
)

// sameInBothCases are the letters whose case only their height tells, where they stand alone in a spaced heading.
const sameInBothCases = "csuvwxz"

// specks are what Tesseract makes of the edges of a strip.
const specks = "°®'‘’`´_,"

// Note adds a reading to a piece.
func (p *Piece) Note(by page.Source, text string) {
	p.Readings = append(slices.Clip(p.Readings), Reading{by, p.tidy(text)})
}

// tidy mends what the form of a number or the ink itself decides. It changes no digit.
func (p *Piece) tidy(text string) string {
	text = strings.Join(strings.Fields(lookalikes.Replace(text)), " ")
	if trimmed := strings.TrimSpace(strings.TrimRight(strings.TrimLeft(text, specks+"."), strings.TrimSuffix(specks, ","))); trimmed != "" {
		text = trimmed
	}
	text = respell(currency().ReplaceAllString(text, "$1 $2"))
	if joined := strings.TrimRight(split().ReplaceAllString(text, "$1$2$3$4"), ".,?!|:;"); isAmount(regroup(joined)) {
		text = joined
	}
	text = lettered().ReplaceAllStringFunc(respace(text), asDigits.Replace)
	if rest, ok := strings.CutPrefix(text, "- "); ok && figure().FindString(rest) == rest {
		text = "-" + rest
	}
	if len(text) == 1 && len(p.Shapes) == 1 && strings.Contains(sameInBothCases, text) {
		text = strings.ToUpper(text)
	}
	words := strings.Fields(lineNumber().ReplaceAllString(text, "$1.$2"))
	for i, word := range words {
		words[i] = regroup(word)
	}
	if len(words) == 0 {
		return ""
	}
	// A minus is a small thing to a reader, and its shape is plain.
	if first := &words[0]; p.DashFirst && figure().FindString(strings.TrimLeft(*first, "+")) == strings.TrimLeft(*first, "+") && len(*first) > 1 {
		*first = "-" + strings.TrimLeft(*first, "+-")
	}
	if last := &words[len(words)-1]; p.DashLast && figure().FindString(*last) == *last {
		*last = strings.TrimRight(*last, "-") + "-"
	}
	return strings.Join(words, " ")
}

// respace puts all spaces into a number that has only some between its thousands, lest its end pass for an amount.
func respace(text string) string {
	m := spaced().FindStringSubmatch(text)
	if m == nil {
		return text
	}
	whole := strings.ReplaceAll(m[2], " ", "")
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + " " + whole[at:]
	}
	return m[1] + whole + m[3]
}

// regroup puts points between thousands and a comma before cents, where two separators show which is which.
func regroup(word string) string {
	m := grouped().FindStringSubmatch(word)
	// 1.234,567 may be thousands with three decimals, and 111.100.01 a code.
	if _, sound := amount.Parse(word); m == nil || sound || !strings.Contains(word, ",") {
		return word
	}
	return strings.ReplaceAll(m[1], ",", ".") + strings.ReplaceAll(m[2], ".", ",") + m[3]
}

// isAmount reports whether a word can only be an amount of money, and no code or count.
func isAmount(word string) bool {
	n, ok := amount.Parse(word)
	return ok && (n.Decimals == 2 || n.Grouped && n.Decimals < 2)
}

// figuresOf takes "4 946" and "4946" for the same, since a narrow space is often missed.
func figuresOf(text string) []string {
	if isAmount(text) {
		text = strings.ReplaceAll(text, " ", "")
	}
	return figure().FindAllString(text, -1)
}
