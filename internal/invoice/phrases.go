package invoice

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"
)

// phrases is a pattern of many alternatives. Package regexp tries each of them at each place of a label, which would take most of
// the time of reading a page; here one is tried only if the label has a word that it cannot do without.
type phrases []phrase

type phrase struct {
	needs   []string
	pattern func() *regexp.Regexp
}

func phrasesOf(pattern string) (all phrases) {
	depth, start := 0, 0
	for i, r := range pattern + "|" { // No pattern has a bracket or a bar that stands for itself.
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case r == '|' && depth == 0:
			part := pattern[start:i]
			tree, err := syntax.Parse(part, syntax.Perl)
			if err != nil {
				panic(err)
			}
			all, start = append(all, phrase{needed(tree), sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(part) })}), i+1
		}
	}
	return all
}

// needed lists texts of which every match has one. The empty text stands for anything.
func needed(tree *syntax.Regexp) (texts []string) {
	shortest := func(texts []string) int {
		return len(slices.MinFunc(texts, func(a, b string) int { return len(a) - len(b) }))
	}
	switch {
	case tree.Op == syntax.OpLiteral && tree.Flags&syntax.FoldCase == 0:
		return []string{string(tree.Rune)}
	case tree.Op == syntax.OpAlternate:
		for _, sub := range tree.Sub {
			texts = append(texts, needed(sub)...)
		}
		return texts
	case tree.Op == syntax.OpConcat, tree.Op == syntax.OpPlus:
		for _, sub := range tree.Sub {
			if own := needed(sub); texts == nil || shortest(own) > shortest(texts) {
				texts = own
			}
		}
		return texts
	}
	return []string{""}
}

// MatchString answers as the whole pattern would.
func (all phrases) MatchString(label string) bool {
	return slices.ContainsFunc(all, func(p phrase) bool { return containsAny(label, p.needs...) && p.pattern().MatchString(label) })
}
