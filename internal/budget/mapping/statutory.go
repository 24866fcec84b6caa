package mapping

import (
	"slices"
	"strings"
	"sync"
)

// product is an entry of Baden-Württemberg's Produktplan, the one frame that prescribes names down to the products.
type product struct {
	class Class
	words []string
}

type productPlan struct {
	byCode map[string]Class
	// byWord leads from the first bytes of a word to the products that have it.
	byWord map[string][]*product
}

var planOfBW = sync.OnceValue(func() productPlan {
	plan := productPlan{map[string]Class{}, map[string][]*product{}}
	for words := range rows("bw.txt") {
		name, _, _ := strings.Cut(strings.Join(words[2:], " "), "(")
		p := &product{frame().classes[words[0]], contentWords(fold(name).text)}
		plan.byCode[words[1]] = p.class
		for _, word := range p.words {
			plan.byWord[word[:keyLength]] = append(plan.byWord[word[:keyLength]], p)
		}
	}
	return plan
})

var fillers = strings.Fields("und der die das des den dem von fuer nach zur zum mit bei auf aus einschl inkl")

func contentWords(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "_"), func(w string) bool { return len(w) < keyLength || slices.Contains(fillers, w) })
}

// statutoryName finds the products that a folded name repeats or abbreviates, if they lie in one Bereich.
func statutoryName(text string) (Class, bool) {
	words := contentWords(text)
	if len(words) == 0 {
		return Class{}, false
	}
	var found Class
	for _, p := range planOfBW().byWord[words[0][:keyLength]] {
		// Finance programs cut names short, so half of the statutory words may be missing, or all but the first ones.
		begins := len(words) <= len(p.words) && abbreviates(words, p.words[:len(words)])
		if 2*len(words) < len(p.words) && !begins || len(words) == 1 && len(p.words) > 1 || !abbreviates(words, p.words) {
			continue
		}
		if found == (Class{}) {
			found = p.class
		}
		found = join(found, p.class)
	}
	return found, found.Placed()
}

func abbreviates(short, long []string) bool {
	for _, word := range short {
		if !slices.ContainsFunc(long, func(l string) bool { return strings.HasPrefix(l, word) }) {
			return false
		}
	}
	return true
}

// leastShared is how many letters of a name tell a product: two words, or a long one.
const leastShared = 12

// nearestName finds the products whose words make up most of a folded name, if they lie in one Bereich.
func nearestName(text string) (Class, bool) {
	words := contentWords(text)
	shared, total := map[*product]int{}, 0
	for _, word := range words {
		total += len(word)
		for _, p := range slices.Compact(slices.Clone(planOfBW().byWord[word[:keyLength]])) {
			if abbreviates([]string{word}, p.words) {
				shared[p] += len(word)
			}
		}
	}
	var found Class
	best := 0
	for p, n := range shared {
		if n > best {
			best, found = n, p.class
		} else if n == best {
			found = join(found, p.class)
		}
	}
	return found, found.Placed() && best >= leastShared && 2*best >= total
}
