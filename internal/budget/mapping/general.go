package mapping

import (
	"slices"
	"strings"
	"sync"
)

var generalWords = sync.OnceValue(func() []string { return slices.Concat(slices.Collect(rows("general.txt"))...) })

// longestEnding is the length of "en" and "er".
const longestEnding = 2

// isGeneral reports whether a word says nothing of the task, as "Bereitstellung" or "öffentl." do.
func (f folded) isGeneral(w word) bool {
	text := f.text[w.start:w.end]
	return len(text) <= 1 || text[0] <= '9' || slices.ContainsFunc(generalWords(), func(g string) bool {
		return strings.HasPrefix(text, g) && len(text) <= len(g)+longestEnding || w.short && strings.HasPrefix(g, text)
	})
}

// namesTask reports whether the i-th member of the list has a word that is not general.
func (f folded) namesTask(i int) bool {
	return slices.ContainsFunc(f.words, func(w word) bool { return f.memberAt(w.start) == i && !f.isGeneral(w) })
}
