package table

import (
	"slices"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// captionReach is how many lines may stand between a table's caption and its first amounts.
const captionReach = 16

// withAnnounced completes the headers that were found by their words with those that a caption promises.
func (s *scanner) withAnnounced(found []header) []header {
	for i := range s.Lines {
		h, ok := s.announcedHeader(i)
		if !ok {
			continue
		}
		overlaps := func(o header) bool { return o.first < h.end && h.first < o.end }
		at := slices.IndexFunc(found, overlaps)
		switch {
		case at < 0:
			found = slices.Insert(found, count(found, func(o header) bool { return o.first < h.first }), h)
		case count(found, overlaps) == 1:
			o := &found[at]
			o.first, o.end, o.zone = min(o.first, h.first), max(o.end, h.end), min(o.zone, h.zone)
		}
	}
	return found
}

// firstCell gives where the numbers start that stand apart at the end of a line.
func firstCell(line *ledger.Line) (x page.Coord, ok bool) {
	tokens := line.Tokens
	for i := len(tokens) - 1; i > 0 && tokens[i].Kind != ledger.Word && ledger.Apart(&tokens[i-1], &tokens[i]); i-- {
		x, ok = tokens[i].X0, true
	}
	return x, ok
}

// isNote reports whether a line is one such as "- in 1.000 Euro -", which speaks of the whole table.
func isNote(phrases [][]ledger.Token) bool {
	first := phrases[0][0].Text
	return len(phrases) == 1 && (!hasLetters(first) && phrases[0][0].Kind != ledger.Year && len(phrases[0]) > 1 || first[0] == '(' || first == "in" || first == "Angaben" || first == "Beträge")
}

// announcedHeader finds the header below a caption, whatever its words.
// It is all the text that stands over the columns, down to the first amounts.
func (s *scanner) announcedHeader(caption int) (header, bool) {
	if s.Vocabulary.Announces == nil || hasAmounts(&s.Lines[caption]) || !s.Vocabulary.Announces(&s.Lines[caption]) {
		return header{}, false
	}
	below := s.Lines[caption+1 : min(len(s.Lines), caption+1+captionReach)]
	rows := slices.IndexFunc(below, func(l ledger.Line) bool { return hasAmounts(&l) && !isNumbering(&l) })
	if rows < 0 {
		return header{}, false
	}
	left, ok := firstCell(&below[rows])
	if !ok {
		return header{}, false
	}
	// A title is wider than the amounts below it, so that only its end tells whether it stands over them.
	h := header{first: -1, zone: left - below[rows].Size, size: closingSize(&below[rows])}
	var start page.Coord
	for i := range slices.Backward(below[:rows]) {
		line := &below[i]
		if len(line.Tokens) == 0 {
			continue
		}
		phrases := line.Phrases()
		over := slices.IndexFunc(phrases, func(p []ledger.Token) bool { return p[len(p)-1].X1 > h.zone })
		if over < 0 || phrases[over][0].X0 < h.zone-longestTitle*2*line.Size || s.Vocabulary.Announces(line) && len(phrases) == 1 {
			continue
		}
		if h.first < 0 {
			h.end, start = caption+2+i, phrases[over][0].X0
		} else if s.Lines[h.first].Base-line.Base > 2*line.Size || isNote(phrases) {
			break
		}
		h.first, start = caption+1+i, min(start, phrases[over][0].X0)
	}
	h.zone = start
	return h, h.first >= 0
}
