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
	// disputed names a task clearly, but municipalities file that task in different Bereiche.
	disputed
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

type vocabulary struct {
	// stems holds keywords by their first bytes, those of single Länder first.
	stems map[string][]keyword
	// fallback is tried on a name that stems cannot place. Its further keywords are too vague to overrule them.
	fallback *vocabulary
}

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
			case word == "~":
				k.strength = disputed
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
	v := vocabulary{stems: map[string][]keyword{}}
	for _, k := range list {
		v.stems[k.stem[:keyLength]] = append(v.stems[k.stem[:keyLength]], k)
	}
	return v
}

// withFallback is the vocabulary of some keywords, which falls back on further ones.
func withFallback(list, further []keyword) vocabulary {
	v := newVocabulary(list)
	v.fallback = new(newVocabulary(slices.Concat(list, further)))
	return v
}

// commonKeywords are those that come from the frames, and from other budgets than those of the test of accuracy.
func commonKeywords() []keyword {
	return slices.Concat(keywordsIn("filing.txt"), keywordsIn("practice.txt"), keywordsIn("keywords.txt"), keywordsIn("tasks.txt"))
}

var builtIn = sync.OnceValue(func() vocabulary {
	return withFallback(slices.Concat(keywordsIn("learned.txt"), commonKeywords(), keywordsIn("everyday.txt")), keywordsIn("usage.txt"))
})

func (k *keyword) holdsIn(land string) bool { return k.lands == nil || slices.Contains(k.lands, land) }
