package lexicon

import (
	"iter"
	"slices"
	"strings"
)

// prefixes is a set of the first three letters of some folded words. It spares most other words folding and a lookup.
type prefixes [26][26]uint32

func prefixesOf(words iter.Seq[string]) *prefixes {
	var p prefixes
	for word := range words {
		if len(word) >= 3 { // excludes passes all shorter texts
			p[word[0]-'a'][word[1]-'a'] |= 1 << (word[2] - 'a')
		}
	}
	return &p
}

// excludes reports whether a text starts with three letters, in either case, that none of the words starts with.
func (p *prefixes) excludes(text string) bool {
	if len(text) < 3 {
		return false
	}
	a, b, c := text[0]|0x20-'a', text[1]|0x20-'a', text[2]|0x20-'a'
	return a < 26 && b < 26 && c < 26 && p[a][b]>>c&1 == 0
}

// stemSet has stems of three or more letters, which may stand anywhere. Many are found faster this way than by [hasStem].
type stemSet struct {
	list     []string
	prefixes *prefixes
}

func stemsOf(text string) stemSet {
	list := strings.Fields(text)
	return stemSet{list, prefixesOf(slices.Values(list))}
}

// occurIn reports whether a folded text has one of them.
func (s stemSet) occurIn(folded string) bool {
	for ; len(folded) >= 3; folded = folded[1:] {
		if !s.prefixes.excludes(folded) && folded[0] >= 'a' && slices.ContainsFunc(s.list, func(stem string) bool { return strings.HasPrefix(folded, stem) }) {
			return true
		}
	}
	return false
}
