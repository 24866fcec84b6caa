package scan

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"beleg/internal/amount"
	"beleg/internal/page"
)

var (
	// figure is a number or code with its signs.
	figure = regexp.MustCompile(`-?[0-9]+(?:[.,][0-9]+)*-?`)
	// grouped is an amount whose separators may have been taken for each other.
	grouped = regexp.MustCompile(`^(-?[1-9][0-9]{0,2}(?:[.,][0-9]{3})+)([.,][0-9]{2})?(-?)$`)
	// split is a separator with a space beside it.
	split = regexp.MustCompile(`([0-9])(?: ([.,]) ?|([.,]) )([0-9])`)
	// formula names other lines, which the sums do test.
	formula = regexp.MustCompile(`\((?:[^0-9()]+[0-9]{1,2})+(?:\)|[^0-9()]*$)`)
	// lineNumber is one whose closing point was taken for a comma.
	lineNumber = regexp.MustCompile(`^([0-9]{1,2}),($| [^0-9u])`)
	// currency is the unit that a header's narrow space has not kept apart.
	currency = regexp.MustCompile(`\b(in)(T?EUR|Euro)`)

	lookalikes = strings.NewReplacer("—", "-", "–", "-", "−", "-", "‚", ",", "\ufffd", "?")
)

// proseWords separates a heading from a line of prose.
const proseWords = 13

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
	text = respell(currency.ReplaceAllString(text, "$1 $2"))
	if joined := strings.TrimRight(split.ReplaceAllString(text, "$1$2$3$4"), ".,"); isAmount(regroup(joined)) {
		text = joined
	}
	words := strings.Fields(lineNumber.ReplaceAllString(text, "$1.$2"))
	for i, word := range words {
		words[i] = regroup(word)
	}
	if len(words) == 0 {
		return ""
	}
	// A minus is a small thing to a reader, and its shape is plain.
	if first := &words[0]; p.DashFirst && figure.FindString(strings.TrimLeft(*first, "+")) == strings.TrimLeft(*first, "+") && len(*first) > 1 {
		*first = "-" + strings.TrimLeft(*first, "+-")
	}
	if last := &words[len(words)-1]; p.DashLast && figure.FindString(*last) == *last {
		*last = strings.TrimRight(*last, "-") + "-"
	}
	return strings.Join(words, " ")
}

// regroup puts points between thousands and a comma before cents, where two separators show which is which.
func regroup(word string) string {
	m := grouped.FindStringSubmatch(word)
	// 1.234,567 may be thousands with three decimals, and 111.100.01 a code.
	if m == nil || isAmount(word) || !strings.Contains(word, ",") {
		return word
	}
	return strings.ReplaceAll(m[1], ",", ".") + strings.ReplaceAll(m[2], ".", ",") + m[3]
}

// isAmount reports whether a word can only be an amount of money, and no code or count.
func isAmount(word string) bool {
	n, ok := amount.Parse(word)
	return ok && (n.Decimals == 2 || n.Grouped && n.Decimals < 2)
}

func figuresOf(text string) []string { return figure.FindAllString(text, -1) }

// strokes are the letters and signs that Tesseract makes of a digit without a word around it.
const strokes = "ıIil|!Oo"

// Numeric reports whether the piece seems to be one number, so that it may be read as digits only.
func (p *Piece) Numeric() bool {
	text := p.Readings[0].Text
	other := func(r rune) bool { return !unicode.IsDigit(r) && !strings.ContainsRune(strokes+".,- ", r) }
	return !strings.ContainsFunc(text, other) && strings.ContainsAny(text, "0123456789ıl|Oo") || text == ""
}

// Unprovable reports whether the piece has digits that no sum would test: a year, a code, a number that makes no sense.
func (p *Piece) Unprovable() bool {
	text := p.Readings[0].Text
	if text == "0" {
		return false
	}
	if p.Numeric() && (figuresOf(text) == nil || p.flawed(text)) {
		return true
	}
	return strings.Count(text, " ") < proseWords && slices.ContainsFunc(figuresOf(formula.ReplaceAllString(text, "")), func(f string) bool { return !isAmount(f) })
}

// flawed reports whether the reading of a number has letters in it, or fewer digits than the ink shows.
func (p *Piece) flawed(text string) bool {
	digits := 0
	for _, r := range text {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return p.Numeric() && (strings.ContainsAny(text, strokes) || digits < p.Tall)
}

// Agreed reports whether two readings have the same figures.
func (p *Piece) Agreed() bool { return slices.ContainsFunc(p.Readings, p.seconded) }

// Settled reports whether two readings agree on what the ink may be, so that a third would add nothing.
func (p *Piece) Settled() bool { return slices.ContainsFunc(p.Readings, p.sound) }

func (p *Piece) sound(r Reading) bool { return p.seconded(r) && !p.flawed(r.Text) }

func (p *Piece) seconded(r Reading) bool {
	figures, votes := figuresOf(r.Text), 0
	for _, other := range p.Readings {
		if slices.Equal(figures, figuresOf(other.Text)) {
			votes++
		}
	}
	return votes > 1
}

// best is the reading that counts: a model's, else the first that another agrees with, else the first that is an amount.
// No sum has a say.
func (p *Piece) best() Reading {
	if last := p.Readings[len(p.Readings)-1]; last.By >= page.FromSonnet {
		return last
	}
	for _, fits := range []func(Reading) bool{
		p.sound,
		func(r Reading) bool { return p.Agreed() && !p.flawed(r.Text) && r.Text != "" },
		p.seconded,
		func(r Reading) bool { return isAmount(r.Text) },
	} {
		if i := slices.IndexFunc(p.Readings, fits); i >= 0 {
			return p.Readings[i]
		}
	}
	return p.Readings[0]
}

// votes counts the readings that have a figure.
func (p *Piece) votes(figure string) (n int) {
	for _, r := range p.Readings {
		if slices.Contains(figuresOf(r.Text), figure) {
			n++
		}
	}
	return n
}

// settle gives a word of the best reading as it is to be used. A code or year on which
// the readings differ loses its digits, because nothing later could catch a wrong one.
func (p *Piece) settle(word string) (text string, confirmed bool) {
	confirmed = len(p.Readings) > 1
	disputed := confirmed && !p.Agreed()
	return figure.ReplaceAllStringFunc(word, func(f string) string {
		if p.votes(f) > 1 {
			return f
		}
		if confirmed = false; !disputed || isAmount(f) {
			return f
		}
		return strings.Repeat("\ufffd", len(f))
	}), confirmed
}
