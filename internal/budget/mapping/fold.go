package mapping

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"beleg/internal/budget/lexicon"
)

// folded is a name as "_kinder_jugend_und_sport_".
type folded struct {
	text string
	// breaks are the offsets at which the members of a list begin.
	breaks []int
	words  []word
}

type word struct {
	span
	// short is set if it ends in a dot, and open if in a hyphen that stands for the end of a later word.
	short, open bool
}

// partner is the word that completes the i-th: "Jugendhilfe" for "Kinder-".
func (f folded) partner(i int) string {
	for _, w := range f.words[i:] {
		if !w.open {
			return f.text[w.start:w.end]
		}
	}
	return ""
}

// wordAt finds the word that holds an offset.
func (f folded) wordAt(offset int) int {
	return slices.IndexFunc(f.words, func(w word) bool { return offset < w.end })
}

// memberAt counts the members of the list that begin at or before an offset.
func (f folded) memberAt(offset int) int {
	at, _ := slices.BinarySearch(f.breaks, offset+1)
	return at
}

var adjectiveEnding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(lich|isch|ig|al|ell)e[mnrs]?$`) })

// inAdjective reports whether a stretch ends within an adjective.
func (f folded) inAdjective(s span) bool {
	i := f.wordAt(s.end - 1)
	return i >= 0 && adjectiveEnding().MatchString(f.text[f.words[i].start:f.words[i].end])
}

var exclusion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(ohne|außer|ausser) [^),]*`) })

var openStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(,| und| u\.|/) ?-(\p{Ll})`) })

// closedHyphens puts back the space that a narrow column drops from "Klinik- und Krankenhausschulen".
var closedHyphens = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("-und ", "- und ", "-u.", "- u.") })

var kindsOfRoad = strings.Fields("gemeinde kreis landes bundes staats rad geh feld wirtschafts wander")

// isAddress reports whether a folded word names one street. A Kita in the Schulstraße is no school, and no road.
func isAddress(word string) bool {
	for _, ending := range []string{"strasse", "str", "weg", "gasse", "allee"} {
		if kind, ok := strings.CutSuffix(word, ending); ok {
			return !slices.Contains(kindsOfRoad, kind)
		}
	}
	return false
}

func fold(name string) folded {
	if lower := strings.ToLower(name); strings.Contains(lower, "ohne ") || strings.Contains(lower, "außer ") || strings.Contains(lower, "ausser ") {
		name = exclusion().ReplaceAllString(name, "")
	}
	// The second word of "Personalplanung und -entwicklung" is no member of its own.
	f, name := folded{text: "_"}, openStart().ReplaceAllString(closedHyphens().Replace(name), " $2")
	for member := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune(",;/&+", r) }) {
		f.breaks = append(f.breaks, len(f.text))
		for printed := range strings.FieldsFuncSeq(member, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }) {
			switch text := lexicon.Fold(printed); {
			case text == "u" || text == "und" || text == "sowie":
				f.breaks = append(f.breaks, len(f.text))
				f.text += "und_"
			case !isAddress(text):
				f.words = append(f.words, word{
					span:  span{len(f.text), len(f.text) + len(text)},
					short: strings.Contains(member, printed+"."), open: strings.Contains(member+" ", printed+"- "),
				})
				f.text += text + "_"
			}
		}
	}
	return f
}
