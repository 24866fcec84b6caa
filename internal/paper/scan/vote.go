package scan

import (
	"slices"
	"strings"
	"unicode"

	"beleg/internal/paper/lazy"
	"beleg/internal/paper/page"
)

// strokes are the letters and signs that Tesseract makes of a digit without a word around it.
const strokes = "ıIil|!Oo"

// proseWords separates a heading from a line of prose.
const proseWords = 13

// formula names other lines, which the sums do test.
var formula = lazy.Regexp(`\((?:[^0-9()]+[0-9]{1,2})+(?:\)|[^0-9()]*$)`)

// Numeric reports whether the piece seems to be one number, so that it may be read as digits only.
func (p *Piece) Numeric() bool {
	text := p.Readings[0].Text
	other := func(r rune) bool { return !unicode.IsDigit(r) && !strings.ContainsRune(strokes+".,- ", r) }
	return !strings.ContainsFunc(text, other) && strings.ContainsAny(text, "0123456789ıl|Oo") || text == ""
}

// Unprovable reports whether the piece has digits that no sum would test: a year, a code, a number that makes no sense.
func (p *Piece) Unprovable() bool {
	text := p.Readings[0].Text
	if p.flawed(text) {
		return true
	}
	return text != "0" && !isAmount(text) && strings.Count(text, " ") < proseWords &&
		slices.ContainsFunc(figuresOf(formula().ReplaceAllString(text, "")), func(f string) bool { return !isAmount(f) })
}

// flawed reports whether the reading of a number has letters in it, or contradicts the ink.
func (p *Piece) flawed(text string) bool {
	if !p.Numeric() {
		return false
	}
	digits := slices.DeleteFunc([]byte(text), func(c byte) bool { return c < '0' || c > '9' })
	if len(digits) == len(p.Shapes) {
		for i, shape := range p.Shapes {
			if !shape.may(digits[i]) {
				return true
			}
		}
	}
	return len(digits) < max(1, len(p.Shapes)) || strings.ContainsAny(text, strokes)
}

// tally finds the first of the readings that most agree in their figures, with their number and that of the runner-up.
// Flawed readings count only if there is no other. No sum has a say.
func (p *Piece) tally() (winner Reading, votes, runnerUp int) {
	voters := slices.DeleteFunc(slices.Clone(p.Readings), func(r Reading) bool { return p.flawed(r.Text) })
	if len(voters) == 0 {
		voters = slices.Clone(p.Readings)
	}
	for len(voters) > 0 {
		candidate, before := voters[0], len(voters)
		voters = slices.DeleteFunc(voters, func(r Reading) bool { return slices.Equal(figuresOf(r.Text), figuresOf(candidate.Text)) })
		n := before - len(voters)
		if n > votes || n == votes && isAmount(candidate.Text) && !isAmount(winner.Text) {
			winner, votes, n = candidate, n, votes
		}
		runnerUp = max(runnerUp, n)
	}
	return winner, votes, runnerUp
}

// Agreed reports whether more readings agree on the figures than on any others, and two at least.
func (p *Piece) Agreed() bool {
	_, votes, runnerUp := p.tally()
	return votes > max(1, runnerUp)
}

// Settled reports whether one more reading could not undo the agreement.
func (p *Piece) Settled() bool {
	winner, votes, runnerUp := p.tally()
	return votes > runnerUp+1 && !p.flawed(winner.Text)
}

// verdict gives the words that count: a model's, else those of most readings. A code or year on which
// the readings differ loses its digits, because nothing later could catch a wrong one.
func (p *Piece) verdict() (words []string, confirmed []bool, by page.Source) {
	best, votes, runnerUp := p.tally()
	agreed := votes > max(1, runnerUp)
	disputed := !agreed && len(p.Readings) > 1 && !isAmount(best.Text)
	if p.flawed(best.Text) && !isAmount(best.Text) {
		agreed, disputed = false, true
	}
	if last := p.Readings[len(p.Readings)-1]; last.By >= page.FromSonnet {
		best, disputed = last, disputed && !isAmount(last.Text)
		agreed = slices.ContainsFunc(p.Readings[:len(p.Readings)-1], func(r Reading) bool { return slices.Equal(figuresOf(r.Text), figuresOf(last.Text)) })
	}
	words = strings.Fields(best.Text)
	confirmed = make([]bool, len(words))
	// Two readings may well break a number at the same place.
	broken := p.Numeric() && len(words) > 1 && !isAmount(best.Text) && slices.ContainsFunc(words, func(w string) bool { return !isAmount(w) && w != "0" })
	for i := range words {
		confirmed[i] = len(p.Readings) > 1 && !broken
		words[i] = figure().ReplaceAllStringFunc(words[i], func(f string) string {
			having := p.having(f)
			if agreed || having > 1 && having*2 > len(p.Readings) && !p.flawed(best.Text) {
				return f
			}
			if confirmed[i] = false; !disputed || isAmount(f) {
				return f
			}
			return strings.Repeat("\ufffd", len(f))
		})
	}
	return words, confirmed, best.By
}

// having counts the readings that have a figure.
func (p *Piece) having(figure string) (n int) {
	for _, r := range p.Readings {
		if slices.Contains(figuresOf(r.Text), figure) {
			n++
		}
	}
	return n
}
