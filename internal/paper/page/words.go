package page

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// stringGap, in percent of the font size, separates the error with which a producer places the
	// rest of a word from the padding of a tight cell.
	stringGap = 12
	// baselineShift, in percent of the font size, separates jitter from a superscript.
	baselineShift = 15
	// sizeChange, in percent, separates rounding from a smaller font.
	sizeChange = 8
	// ascent is the part of the font size, in percent, that a word's box has above the baseline.
	ascent = 80
)

const vowels, umlauts = "aouAOU", "äöüÄÖÜ"

// draft is a word whose text still lies in the builder's buffer.
type draft struct {
	textFormat
	from, to  int32
	u0, u1, v Coord
	struck    bool
}

func (l textFormat) parallel(o textFormat) bool {
	return l.direction == o.direction && l.degrees == o.degrees
}

func sameSize(a, b Coord) bool { return (a - b).Abs() <= percent(max(a, b), sizeChange) }

// formWords joins the pieces into words.
func (b *Builder) formWords() {
	b.text, b.words = b.text[:0], b.words[:0]
	var last *piece
	var between boundary
	for i := range b.pieces {
		p := &b.pieces[i]
		if p.from == p.to {
			// The spaces of an overprint repeat those of the first print, and may lie anywhere.
			between |= p.boundary &^ afterSpace
			continue
		}
		first := &b.glyphs[p.from]
		if last == nil || !b.continues(last, p, between|p.boundary) {
			b.words = append(b.words, draft{})
			w := &b.words[len(b.words)-1]
			w.textFormat, w.from, w.u0, w.u1, w.v = p.textFormat, int32(len(b.text)), first.u0, first.u0, first.v
		}
		w := &b.words[len(b.words)-1]
		if before, accented := bytes.CutSuffix(b.text[w.from:], []byte("¨")); accented {
			// TeX sets an umlaut as a diaeresis, a step back and the vowel.
			if i := strings.IndexRune(vowels, first.char); i >= 0 {
				b.text, first.char = b.text[:int(w.from)+len(before)], []rune(umlauts)[i]
			}
		}
		text, glyphs := b.text, b.glyphs[p.from:p.to]
		for j := range glyphs {
			if char := glyphs[j].char; char < utf8.RuneSelf {
				text = append(text, byte(char))
			} else if char == '\u0336' { // a stroke that is laid over the glyph before
				w.struck = true
			} else {
				text = appendRare(text, int(w.from), char)
			}
		}
		b.text = text
		w.to, w.u1 = int32(len(b.text)), max(w.u1, b.glyphs[p.to-1].u1)
		last, between = p, 0
	}
}

// finishWords leaves out the words that lie off the page, and sets aside those that are struck out.
func (b *Builder) finishWords() (words, struck []Word) {
	text := string(b.text)
	for i := range b.words {
		w := &b.words[i]
		box := w.box()
		if at := box.middle(); at.x < 0 || at.y < 0 || at.x > b.width || at.y > b.height || w.from == w.to {
			continue
		}
		var word *Word // filled in place, like a glyph
		if w.struck {
			struck = append(struck, Word{})
			word = &struck[len(struck)-1]
		} else {
			if words == nil {
				words = make([]Word, 0, len(b.words)-i)
			}
			words = words[:len(words)+1]
			word = &words[len(words)-1]
		}
		word.Box, word.Text, word.Size, word.Direction = box, text[w.from:w.to], w.size, w.direction
		word.Bold, word.Invisible, word.Red = w.Bold, w.Invisible, w.color.isRed()
	}
	return words, struck
}

// appendRare appends a character beyond ASCII to the word that starts at text[from].
func appendRare(text []byte, from int, char rune) []byte {
	switch char {
	case '\u00AD':
		// After a letter a painted soft hyphen is a plain one, and PDFium cannot tell them apart.
		if before, _ := utf8.DecodeLastRune(text[from:]); unicode.IsLetter(before) {
			char = '-'
		}
	case '\u0308':
		if n := len(text); n > from {
			if i := strings.IndexByte(vowels, text[n-1]); i >= 0 {
				return append(text[:n-1], umlauts[2*i:2*i+2]...)
			}
		}
	}
	return utf8.AppendRune(text, char)
}

// continues reports whether piece p goes on with the word that ends in piece last.
func (b *Builder) continues(last, p *piece, s boundary) bool {
	end, start := &b.glyphs[last.to-1], &b.glyphs[p.from]
	size := max(last.size, p.size)
	gap := start.u0 - end.u1
	if gap > percent(size, wordGap) || !last.parallel(p.textFormat) || last.Invisible != p.Invisible ||
		(start.v-end.v).Abs() > percent(size, baselineShift) {
		return false
	}
	if gap < -percent(size, jumpBack) {
		// An accent and its letter share a place, whichever comes first.
		return (start.char == '\u0308' || start.char == '\u0336' || end.char == '¨') && start.u0 >= end.u0-percent(size, jumpBack)
	}
	// Between two strings set one by one a smaller gap will do, unless it lies within a number.
	if gap > percent(size, stringGap) && s&afterOperation != 0 && last.to-last.from+p.to-p.from > 2 &&
		(unicode.IsLetter(end.char) || unicode.IsLetter(start.char)) {
		return false
	}
	moved := gap.Abs() > percent(size, nudge)
	// Some producers kern with a space whose advance the word spacing cancels.
	if s&afterSpace != 0 && (moved || s&afterOperation != 0) {
		return false
	}
	// Small capitals change size within a word; a footnote mark does not belong to one.
	if !sameSize(last.size, p.size) && (!unicode.IsLetter(end.char) || !unicode.IsLetter(start.char)) {
		return false
	}
	return !startsNumber(start.char) || !b.startsCell(p, moved && s&afterOperation != 0)
}

// startsCell reports whether p, which touches the word before it, is the number in the next
// cell of a table and not the rest of that word. placed says that p was positioned on its own.
func (b *Builder) startsCell(p *piece, placed bool) bool {
	word := b.text[b.words[len(b.words)-1].from:]
	if bytes.HasSuffix(word, []byte("..")) {
		return true
	}
	var buf [64]byte
	if len(word) > len(buf)/2 {
		word = word[len(word)-len(buf)/2:]
	}
	both := append(buf[:0], word...)
	for _, g := range b.glyphs[p.from:p.to] {
		both = utf8.AppendRune(both, g.char)
	}
	whole, marks := scanNumber(both[len(word):])
	if !whole {
		return false
	}
	if marks > 0 {
		joined, _ := scanNumber(both)
		return !joined
	}
	before, _ := utf8.DecodeLastRune(word)
	return placed && unicode.IsLetter(before)
}

func (w *draft) box() Box {
	top := w.v - percent(w.size, ascent)
	return w.onPage(Box{w.u0, top, w.u1, top + w.size})
}

// onPage turns a box in the text's own axes into one on the page.
func (l textFormat) onPage(own Box) Box {
	switch l.direction {
	case Rightward:
		return own
	case Downward:
		return Box{-own.Y1, own.X0, -own.Y0, own.X1}
	case Leftward:
		return Box{-own.X1, -own.Y1, -own.X0, -own.Y0}
	case Upward:
		return Box{own.Y0, -own.X1, own.Y1, -own.X0}
	}
	m := Matrix{A: own.Width().points(), D: own.Height().points(), E: own.X0.points(), F: own.Y0.points()}
	return unitSquare(m.Then(rotation(l.degrees)))
}

// inAxes undoes onPage for text that is not Slanted.
func (l textFormat) inAxes(b Box) Box { return textFormat{direction: (4 - l.direction) & 3}.onPage(b) }

// unitSquare is the box around the image of the unit square under m.
func unitSquare(m Matrix) Box {
	return Box{
		toCoord(m.E + min(m.A, 0) + min(m.C, 0)), toCoord(m.F + min(m.B, 0) + min(m.D, 0)),
		toCoord(m.E + max(m.A, 0) + max(m.C, 0)), toCoord(m.F + max(m.B, 0) + max(m.D, 0)),
	}
}
