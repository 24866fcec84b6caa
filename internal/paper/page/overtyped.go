package page

import (
	"bytes"
	"unicode/utf8"
)

// strikeOvertyped takes a row of hyphens, slashes or Xs that is typed over a number for what it is: a strike.
func (b *Builder) strikeOvertyped() {
	const strokes, fewest = "-–—=/xX", 3
	for i := range b.words {
		over := &b.words[i]
		text := b.text[over.from:over.to]
		if len(text) < fewest || isDigit(rune(text[0])) || text[0] != text[fewest-1] && text[0] < utf8.RuneSelf || len(bytes.Trim(text, strokes)) > 0 || b.effort > 2*maxEffort {
			continue
		}
		b.effort += len(b.words)
		for j := range b.words {
			w := &b.words[j]
			shared := min(over.u1, w.u1) - max(over.u0, w.u0)
			if shared <= 0 || !w.parallel(over.textFormat) || w.Invisible || (w.v-over.v).Abs() > w.size/4 || int64(shared)*100 < int64(w.u1-w.u0)*struckShare {
				continue
			}
			// A typed rule or a leader runs on beyond the number.
			if over.u0 > w.u0-2*w.size && over.u1 < w.u1+2*w.size && bytes.ContainsFunc(b.text[w.from:w.to], isDigit) {
				w.struck, over.to = true, over.from
			}
		}
	}
}
