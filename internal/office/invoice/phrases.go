package invoice

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"
)

// pattern is compiled on first use, since most commands read no invoice.
type pattern func() *regexp.Regexp

func patternOf(text string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// MatchString is that of the compiled pattern, which most callers need no more of.
func (p pattern) MatchString(s string) bool { return p().MatchString(s) }

// phrases is a pattern of many alternatives. Package regexp tries each of them at each place of a label, which would take most of
// the time of reading a page; here one is tried only if the label has a word that it cannot do without.
type phrases func() []phrase

type phrase struct {
	needs   []string
	pattern pattern
}

func phrasesOf(text string) phrases {
	return sync.OnceValue(func() []phrase { return alternatives(text) })
}

func alternatives(text string) (all []phrase) {
	depth, start := 0, 0
	for i, r := range text + "|" { // No pattern has a bracket or a bar that stands for itself.
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case r == '|' && depth == 0:
			part := text[start:i]
			tree, err := syntax.Parse(part, syntax.Perl)
			if err != nil {
				panic(err)
			}
			all, start = append(all, phrase{needed(tree), patternOf(part)}), i+1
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
	return slices.ContainsFunc(all(), func(p phrase) bool { return containsAny(label, p.needs...) && p.pattern.MatchString(label) })
}
