// Package fulltext turns German text into the terms of a search index, and a query into stems that begin such terms.
//
// Every tail of a word is a term, so "Feuerwehren" finds "Ortsfeuerwehr" and "Feuerwehrhaus" without a dictionary of compounds.
package fulltext

import (
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"beleg/internal/paper/textfile"
)

const (
	// leastPart is the number of letters in the shortest part of a compound, as in "Freibad".
	leastPart = 3
	// leastStem is what must be left of a word for an ending to be taken off.
	leastStem = 4
	// longestWord bounds what a line without spaces adds to the index.
	longestWord = 60
)

// spelling makes ä, ae and a alike, since plurals have umlauts. It sets "Schuld" apart from "Schul-".
var spelling = strings.NewReplacer("aue", "aue", "eue", "eue", "que", "que", "ae", "a", "oe", "o", "ue", "u", "schuld", "sculd")

func fold(word string) []rune {
	folded := []rune(spelling.Replace(textfile.Compact(word)))
	return folded[:min(len(folded), longestWord)]
}

// words yields each word with the byte at which it starts. The digits of 1.234,50 or 1.1.01 are one word.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, last := -1, ' '
		for i, r := range text + " " {
			inWord := unicode.In(r, unicode.L, unicode.Nd, unicode.Mn) || r == '\u00ad' ||
				(r == '.' || r == ',') && unicode.IsDigit(last) && i+1 < len(text) && unicode.IsDigit(rune(text[i+1]))
			if last = r; inWord && start < 0 {
				start = i
			} else if !inWord && start >= 0 {
				if !yield(start, text[start:i]) {
					return
				}
				start = -1
			}
		}
	}
}

func termsOf(word string) []string {
	folded := fold(word)
	if len(folded) == 0 {
		return nil
	}
	terms := []string{string(folded)}
	for i := leastPart; i+leastPart <= len(folded) && unicode.IsLetter(folded[i]); i++ {
		terms = append(terms, string(folded[i:]))
	}
	return terms
}

// Terms lists what a text is found by, each term once.
func Terms(text string) []string { return new(Index).Terms(text) }

// Index remembers the terms of each word, since the sections of one document repeat their words.
type Index struct{ terms map[string][]string }

// Terms is the function of that name.
func (x *Index) Terms(text string) []string {
	if x.terms == nil {
		x.terms = map[string][]string{}
	}
	var terms []string
	seen := map[string]bool{}
	for _, word := range words(text) {
		if seen[word] {
			continue
		}
		own, known := x.terms[word]
		if !known {
			own = termsOf(word)
			x.terms[word] = own
		}
		seen[word], terms = true, append(terms, own...)
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// Query is the stems that must all begin a term of a text.
type Query struct{ Stems []string }

var fillers = strings.Fields("der die das des dem den ein eine und von im in zu zum zur fur mit")

// Parse reads what a person searches for. No character has a special meaning.
func Parse(text string) (Query, error) {
	var stems, small []string
	for _, word := range words(norm.NFC.String(text)) {
		switch folded := string(fold(word)); {
		case utf8.RuneCountInString(folded) < 2:
		case slices.Contains(fillers, folded):
			small = append(small, folded)
		default:
			stems = append(stems, stem(folded, len(folded) < len(textfile.Compact(word))))
		}
	}
	if stems == nil {
		stems = small
	}
	if stems == nil {
		return Query{}, errors.New("give a word of at least two letters or digits to search for")
	}
	return Query{stems}, nil
}

// stem takes off the ending of a noun or adjective. An umlaut marks a plural, whose stem may be short: "Bäder".
func stem(word string, umlaut bool) string {
	least := leastStem
	if umlaut {
		least = leastPart
	}
	for _, ending := range []string{"innen", "ern", "en", "er", "es", "em", "um", "e", "s", "n"} {
		rest, ok := strings.CutSuffix(word, ending)
		// An "n" is an ending in "Mitteln", but not in "Haushaltsplan", and "um" in "Museum", but not in "Wohnraum".
		if ending == "n" && !strings.HasSuffix(rest, "el") || ending == "um" && strings.HasSuffix(rest, "a") {
			continue
		}
		if ok && utf8.RuneCountInString(rest) >= least {
			return rest
		}
	}
	return word
}

// Excerpt gives about width bytes around the first word that the query's longest stem finds, and the byte of that word.
func (q Query) Excerpt(text string, width int) (excerpt string, at int) {
	longest := slices.MaxFunc(q.Stems, func(a, b string) int { return len(a) - len(b) })
	for start, word := range words(text) {
		if slices.ContainsFunc(termsOf(word), func(term string) bool { return strings.HasPrefix(term, longest) }) {
			at = start
			break
		}
	}
	from := strings.LastIndexAny(text[:max(0, at-width/3)], " \n") + 1
	to := len(text)
	if end := max(from+width, at); end < to {
		if i := strings.IndexAny(text[end:], " \n"); i >= 0 {
			to = end + i
		}
	}
	excerpt = strings.Join(strings.Fields(text[from:to]), " ")
	if from > 0 {
		excerpt = "… " + excerpt
	}
	if to < len(text) {
		excerpt += " …"
	}
	return excerpt, at
}

// Matches reports whether a short text has all stems, as the index would.
func (q Query) Matches(text string) bool {
	terms := Terms(text)
	return !slices.ContainsFunc(q.Stems, func(stem string) bool {
		return !slices.ContainsFunc(terms, func(term string) bool { return strings.HasPrefix(term, stem) })
	})
}
