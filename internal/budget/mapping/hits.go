package mapping

import (
	"slices"
	"strings"
)

// span is a stretch of a folded name. It leaves out the edges of words.
type span struct{ start, end int }

func (s span) length() int { return s.end - s.start }

// overlaps tolerates one shared letter, the "s" that joins a compound.
func (s span) overlaps(o span) bool { return min(s.end, o.end)-max(s.start, o.start) > 1 }

// hit is a keyword at a place in a folded name. Its strength may be less than the table's.
type hit struct {
	keyword
	span
}

// hits finds the keywords in a folded name, from left to right.
func (v vocabulary) hits(land string, f folded) []hit {
	found := v.scan(land, f.text)
	for i, w := range f.words {
		covers := func(h hit) bool { return h.overlaps(w.span) }
		text, known := f.text[w.start:w.end], slices.ContainsFunc(found, covers)
		var k *keyword
		switch {
		case w.open:
			k = v.completed(land, text, f.partner(i))
		case !known && f.isGeneral(w):
		case w.short && !known:
			k = v.abbreviated(land, text)
		case !known:
			k = v.compoundEnd(land, text)
		case !slices.ContainsFunc(found, func(h hit) bool { return covers(h) && (h.strength > weak || h.end == w.end) }):
			// In a compound, a strong keyword at the end outranks a weak one at the start: "Europawahl".
			if k = v.compoundEnd(land, text); k != nil && k.strength == weak {
				k = nil
			}
		}
		if k != nil {
			found = append(slices.DeleteFunc(found, covers), hit{*k, w.span})
		}
	}
	slices.SortFunc(found, func(a, b hit) int { return a.start - b.start })
	return slices.DeleteFunc(found, func(h hit) bool { return h.class == Class{} })
}

// scan finds the stems in a folded text. Of two that overlap it keeps the longer, unless that
// begins in the middle of the word that the other begins: "Abwasserwirtschaft" is no "Wasserwirtschaft".
func (v vocabulary) scan(land, text string) (found []hit) {
	for i := 0; i+keyLength <= len(text); i++ {
		for _, k := range v.stems[text[i:i+keyLength]] {
			if !strings.HasPrefix(text[i:], k.stem) || !k.holdsIn(land) {
				continue
			}
			start := i + len(k.stem) - len(strings.TrimPrefix(k.stem, "_"))
			h := hit{k, span{start, start + len(strings.Trim(k.stem, "_"))}}
			if slices.ContainsFunc(found, func(o hit) bool {
				begins := o.start < h.start && text[o.start-1] == '_' && text[h.start-1] != '_' && o.strength >= h.strength
				return o.overlaps(h.span) && (o.length() >= h.length() || begins)
			}) {
				continue
			}
			found = append(slices.DeleteFunc(found, func(o hit) bool { return o.overlaps(h.span) }), h)
		}
	}
	return found
}

// leastPart is the length of the shortest word that is looked for as part of a compound.
const leastPart = 4

// completed finds the keyword that an open word makes with the end of its partner: "Wirtschafts- und Technologieförderung".
func (v vocabulary) completed(land, open, partner string) *keyword {
	joint := len("_" + open)
	if last := v.scan(land, "_"+partner+"_"); len(last) > 1 {
		// "Kinder- und Jugendgesundheit" is all about health.
		if h := last[len(last)-1]; h.strength >= last[0].strength && h.strength > weak && h.class.Bereich != last[0].class.Bereich {
			return &h.keyword
		}
	}
	for i := leastPart - 1; i+leastPart <= len(partner); i++ {
		for _, h := range v.scan(land, "_"+open+partner[i:]+"_") {
			if h.start < joint-1 && h.end >= joint+leastPart {
				return &h.keyword
			}
		}
	}
	return nil
}

// compoundEnd finds a keyword that is bound to the start of a word at the end of a compound, as "Wahl" in "Landtagswahl".
func (v vocabulary) compoundEnd(land, word string) *keyword {
	for i := leastPart; i+leastPart <= len(word); i++ {
		tail := "_" + word[i:] + "_"
		for _, k := range v.stems[tail[:keyLength]] {
			if (k.stem == tail || k.stem+"_" == tail) && k.holdsIn(land) {
				return &k
			}
		}
	}
	return nil
}

// leastAbbreviation is the length from which the start of a word can be told from others.
const leastAbbreviation = 6

// abbreviated finds the keyword that a word cut short stands for, if all that it may stand for agree.
// It is weak where less than half of a stem is printed.
func (v vocabulary) abbreviated(land, start string) *keyword {
	if len(start) < leastAbbreviation {
		return nil
	}
	var found *keyword
	for _, k := range v.stems[start[:keyLength]] {
		if 2*len(start) < len(k.stem) {
			k.strength = weak
		}
		switch {
		case !k.holdsIn(land) || !strings.HasPrefix(k.stem, start) || strings.Contains(k.stem, "_"):
		case found == nil:
			found = &k
		case found.class.Bereich != k.class.Bereich:
			return nil
		default:
			found.class, found.strength = join(found.class, k.class), min(found.strength, k.strength)
		}
	}
	return found
}
