package lexicon

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestPrefixesExcludeNoWordOfTheirs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := slices.Concat(slices.Sorted(maps.Keys(columnWords)), slices.Sorted(maps.Keys(levels)), annexStems.list)
	additions := []string{"", "", "", "-", ".", "ä", "x", "Ge", "1", "`", "{"}
	for range 20_000 {
		word := words[random.IntN(len(words))]
		at, capitals := random.IntN(len(word)+1), random.IntN(min(len(word), 4)+1)
		word = strings.ToUpper(word[:capitals]) + word[capitals:]
		word = word[:at] + additions[random.IntN(len(additions))] + word[at:]
		folded := Fold(word)
		if _, isLevel := levels[folded]; isLevel && levelPrefixes.excludes(word) || columnWords[folded] && columnPrefixes.excludes(word) {
			t.Fatalf("%q is excluded", word)
		}
		hasStem := slices.ContainsFunc(annexStems.list, func(stem string) bool { return strings.Contains(folded, stem) })
		if want := hasStem && word[0] >= 'A' && word[0] <= 'Z'; MayTitleAnnex(word) != want {
			t.Fatalf("%q may title an annex: want %v", word, want)
		}
	}
}
