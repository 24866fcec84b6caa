package mapping

import (
	"slices"
	"strings"
	"sync"
)

// strength says how far a keyword can be relied on.
type strength int

const (
	weak strength = iota + 1
	plain
	decisive
)

type keyword struct {
	stem     string
	class    Class
	strength strength
	lands    []string // empty for all
}

// keyLength is how many of a stem's first bytes lead to it.
const keyLength = 3

// vocabulary holds keywords by their first bytes, those of single Länder first.
type vocabulary map[string][]keyword

func keywordsIn(table string) []keyword {
	var list []keyword
	for words := range rows(table) {
		k := keyword{class: frame().classes[words[0]], strength: plain}
		for _, word := range words[1:] {
			switch {
			case word == "!":
				k.strength = decisive
			case word == "?":
				k.strength = weak
			case word[0] == '@':
				k.lands = strings.Split(word[1:], ",")
			default:
				k.stem = word
				list = append(list, k)
			}
		}
	}
	return list
}

func newVocabulary(list []keyword) vocabulary {
	slices.SortStableFunc(list, func(a, b keyword) int { return min(len(b.lands), 1) - min(len(a.lands), 1) })
	v := vocabulary{}
	for _, k := range list {
		v[k.stem[:keyLength]] = append(v[k.stem[:keyLength]], k)
	}
	return v
}

// statutoryKeywords are those that come from the frames.
func statutoryKeywords() []keyword {
	return slices.Concat(keywordsIn("keywords.txt"), keywordsIn("tasks.txt"))
}

var builtIn = sync.OnceValue(func() vocabulary {
	return newVocabulary(append(keywordsIn("learned.txt"), statutoryKeywords()...))
})

// hit is a keyword at a place in a folded name. start and end leave out the edges of words.
type hit struct {
	*keyword
	start, end int
}

func (h hit) length() int { return h.end - h.start }

// overlaps tolerates one shared letter, the "s" that joins a compound.
func (h hit) overlaps(o hit) bool { return min(h.end, o.end)-max(h.start, o.start) > 1 }

func (k *keyword) holdsIn(land string) bool { return k.lands == nil || slices.Contains(k.lands, land) }

// leastAbbreviation is the length from which the start of a word can be told from others.
const leastAbbreviation = 6

// abbreviated finds the keyword that a word cut short stands for, if all that it may stand for agree.
func (v vocabulary) abbreviated(land, word string) *keyword {
	if len(word) < leastAbbreviation {
		return nil
	}
	var found *keyword
	for _, k := range v[word[:keyLength]] {
		switch {
		case !k.holdsIn(land) || !strings.HasPrefix(k.stem, word) || strings.Contains(k.stem, "_"):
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

// hits finds the keywords in a folded name, from left to right, but for those that overlap a longer one.
func (v vocabulary) hits(land string, f folded) []hit {
	var found []hit
	text := f.text
	for i := 0; i+keyLength <= len(text); i++ {
		candidates := v[text[i:i+keyLength]]
		for n := range candidates {
			k := &candidates[n]
			if !strings.HasPrefix(text[i:], k.stem) || !k.holdsIn(land) {
				continue
			}
			start := i + len(k.stem) - len(strings.TrimPrefix(k.stem, "_"))
			h := hit{k, start, start + len(strings.Trim(k.stem, "_"))}
			if slices.ContainsFunc(found, func(o hit) bool { return o.overlaps(h) && o.length() >= h.length() }) {
				continue
			}
			found = append(slices.DeleteFunc(found, h.overlaps), h)
		}
	}
	for _, short := range f.short {
		if !slices.ContainsFunc(found, short.overlaps) {
			if short.keyword = v.abbreviated(land, text[short.start:short.end]); short.keyword != nil {
				found = append(found, short)
			}
		}
	}
	slices.SortFunc(found, func(a, b hit) int { return a.start - b.start })
	return slices.DeleteFunc(found, func(h hit) bool { return h.class == Class{} })
}
