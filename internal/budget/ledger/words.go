package ledger

import (
	"slices"
	"strings"
	"unicode/utf8"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// tokensOf makes tokens of the words that run in the page's direction, and sets the others aside.
func (p *Page) tokensOf(source *page.Page) []Token {
	hidden := 0
	for i := range source.Words {
		if source.Words[i].Invisible {
			hidden++
		}
	}
	// Hidden text counts only where it is the page's text, as on a scan.
	keepHidden := hidden*2 > len(source.Words)
	tokens := Take(&p.buffers.loose, len(source.Words))
	var upright []Token
	for i := range source.Words {
		switch w := &source.Words[i]; {
		case w.Invisible && !keepHidden, w.Size <= 0, w.Text == "":
		case w.Direction == p.frame.direction:
			tokens = p.appendWord(tokens, w, p.frame.turn(w.Box))
		default:
			if n, ok := amount.Parse(w.Text); ok && n.Grouped && w.Text != "1.000" {
				p.Turned = append(p.Turned, w.Box)
			}
			if w.Direction == page.Rightward {
				upright = append(upright, Token{Box: w.Box, Text: w.Text, Size: w.Size, Bold: w.Bold})
			}
			if way := (w.Direction + 4 - p.frame.direction) % 4; w.Direction != page.Slanted && way != page.Leftward {
				p.turned = append(p.turned, turnedWord{Token{Box: p.frame.turn(w.Box), Text: w.Text, Size: w.Size, Bold: w.Bold}, way == page.Upward})
			}
		}
	}
	p.Margin = p.intoLines(upright)
	return tokens
}

// isDrawing reports whether a character is one that a line printer draws boxes with.
func isDrawing(r rune) bool { return r == '|' || r >= '\u2500' && r <= '\u257f' }

// appendWord makes tokens of a word. What a line printer draws with characters becomes ruling lines.
func (p *Page) appendWord(tokens []Token, w *page.Word, box page.Box) []Token {
	if c := w.Text[0]; len(w.Text) > 4 && (c < '0' || c > 'z' || c == '=' || c == '_') && isTypedRule(w.Text) {
		middle := (box.Y0 + box.Y1) / 2
		p.Rules.add(page.Box{X0: box.X0, Y0: middle, X1: box.X1, Y1: middle})
		return tokens
	}
	// Nearly every word is one token, which is cheapest to fill in place.
	tokens = append(tokens, Token{})
	t := &tokens[len(tokens)-1]
	t.Box, t.Text, t.Size, t.Bold, t.red = box, w.Text, w.Size, w.Bold, w.Red
	if indexOfBar(t.Text) < 0 {
		return classLast(tokens)
	}
	whole, tokens := *t, tokens[:len(tokens)-1]
	for {
		at := indexOfBar(whole.Text)
		if at < 0 {
			return appendToken(tokens, whole)
		}
		_, width := utf8.DecodeRuneInString(whole.Text[at:])
		before, rest := whole.cut(at)
		bar, after := rest.cut(width)
		x := (bar.X0 + bar.X1) / 2
		p.Rules.add(page.Box{X0: x, Y0: box.Y0, X1: x, Y1: box.Y1})
		tokens, whole = appendToken(tokens, before), after
	}
}

func isTypedRule(text string) bool {
	return utf8.RuneCountInString(text) > 4 && !strings.ContainsFunc(text, func(r rune) bool { return !isDrawing(r) && !strings.ContainsRune("-=_*+!", r) })
}

// indexOfBar finds a character that is typed as a vertical rule.
func indexOfBar(text string) int {
	if text == "!" {
		return 0
	}
	for i := range len(text) {
		if text[i] == '|' || text[i] == 0xe2 && i+1 < len(text) && text[i+1]&^1 == 0x94 {
			return i
		}
	}
	return -1
}

// withoutLeader drops the dots that lead from a label to its amounts. Those of a table of contents stay.
func withoutLeader(tokens []Token) []Token {
	isDots := func(text string) bool { return strings.Trim(text, ".…·_") == "" }
	first, end, dots := 0, 0, 0
	for i := range tokens {
		text := tokens[i].Text
		if c := text[len(text)-1]; c != '.' && c != '_' && c < utf8.RuneSelf || !isDots(text) && !strings.HasSuffix(text, "...") {
			continue
		}
		if i != end {
			first, dots = i, 0
		}
		end, dots = i+1, dots+len(text)
	}
	rest := Line{Tokens: tokens[end:]}
	if dots < 3 || len(rest.Tokens) == 0 || TrailingCells(&rest) < 2 && !slices.ContainsFunc(rest.Tokens, func(t Token) bool { return t.Marked() || t.Kind == Dash }) {
		return tokens
	}
	if word := &tokens[first]; !isDots(word.Text) {
		*word, _ = word.cut(len(strings.TrimRight(word.Text, ".")))
		first++
	}
	return slices.Delete(tokens, first, end)
}

// markFences finds the tokens that a vertical rule parts from the next, however close that stands.
func (p *Page) markFences(line *Line) {
	rules, y := p.Rules.down, line.Base-line.Size/3
	for i := 1; i < len(line.Tokens) && len(rules) > 0; i++ {
		a, b := &line.Tokens[i-1], &line.Tokens[i]
		if Apart(a, b) {
			continue
		}
		rules = rules[firstFrom(rules, a.X1-a.Size/8):]
		for j := 0; j < len(rules) && rules[j].X0 <= b.X0+a.Size/16 && !a.Fenced; j++ {
			a.Fenced = rules[j].Y0 <= y && y <= rules[j].Y1
		}
	}
	// Text that runs across a rule may have a space just there.
	for i := range line.Tokens {
		if line.Tokens[i].Fenced && p.runsOverRule(line, i) {
			line.Tokens[i].Fenced = false
		}
	}
}

// runsOverRule reports whether a word beside the gap after a token is struck by a vertical rule.
func (p *Page) runsOverRule(line *Line, at int) bool {
	tokens := line.Tokens
	if tokens[at].Kind != Word || tokens[at+1].Kind != Word {
		return false
	}
	return slices.ContainsFunc(p.Rules.Crossing(line), func(x page.Coord) bool {
		return slices.ContainsFunc(tokens, func(t Token) bool { return t.Kind == Word && t.X0+t.Size/2 < x && x < t.X1-t.Size/2 })
	})
}

// Only reports whether text has no byte but those in set.
func Only(text, set string) bool {
	for i := range len(text) {
		if strings.IndexByte(set, text[i]) < 0 {
			return false
		}
	}
	return true
}

// IndexDigit finds the first digit of a text, or gives -1. It is several times as fast as [strings.IndexAny].
func IndexDigit(text string) int {
	for i := range len(text) {
		if text[i]-'0' <= 9 {
			return i
		}
	}
	return -1
}
