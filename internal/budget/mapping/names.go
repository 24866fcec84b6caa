package mapping

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"beleg/internal/budget/lexicon"
)

// guess is what a name says.
type guess struct {
	Class
	strength strength
	// partial is set where a member of the name's list says nothing, or weakly something else.
	partial bool
}

// folded is a name as "_kinder_jugend_und_sport_".
type folded struct {
	text string
	// breaks are the offsets at which the members of a list begin.
	breaks []int
	// short are the words that end in a dot.
	short []hit
}

var exclusion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(ohne|außer|ausser) [^),]*`) })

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
	f := folded{text: "_"}
	for member := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune(",;/&+", r) }) {
		f.breaks = append(f.breaks, len(f.text))
		for printed := range strings.FieldsFuncSeq(member, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }) {
			switch word := lexicon.Fold(printed); {
			case word == "u" || word == "und" || word == "sowie":
				f.breaks = append(f.breaks, len(f.text))
				f.text += "und_"
			case !isAddress(word):
				if strings.Contains(member, printed+".") {
					f.short = append(f.short, hit{start: len(f.text), end: len(f.text) + len(word)})
				}
				f.text += word + "_"
			}
		}
	}
	return f
}

// bereiche finds a Bereich by its folded name. Outside NRW, Stiftungen are seldom one.
var bereiche = sync.OnceValue(func() map[string]Class {
	byName := map[string]Class{}
	for _, c := range Classes() {
		if c.Gruppe == "" && c.Bereich != "17" {
			byName[fold(c.Name()).text] = c
		}
	}
	return byName
})

// guess reads a name. Within a phrase the strongest keyword counts, and of equals the first, since
// names begin with their subject. The members of a list are joined.
func (v vocabulary) guess(land, name string) guess {
	f := fold(name)
	// "Sportförderung" may be the whole Bereich, and "Übrige Aufgaben Sportförderung" any of it.
	if c, ok := bereiche()[strings.TrimPrefix(strings.TrimPrefix(f.text, "_uebrige_aufgaben"), "_sonstige_aufgaben")]; ok {
		return guess{Class: c, strength: decisive}
	}
	if land == "BW" {
		if c, ok := statutoryName(f.text); ok {
			return guess{Class: c, strength: decisive}
		}
	}
	members := make([]guess, len(f.breaks)+1)
	for _, h := range v.hits(land, f) {
		at, _ := slices.BinarySearch(f.breaks, h.start+1)
		switch m := &members[at]; {
		case m.Bereich == h.class.Bereich && m.strength == h.strength:
			m.Class = narrower(m.Class, h.class)
		case h.strength > m.strength:
			*m = guess{Class: h.class, strength: h.strength}
		}
	}
	var g guess
	for _, m := range members {
		switch {
		case m.strength == 0, m.strength == weak && g.strength > weak:
		case g.strength == 0, g.strength == weak && m.strength > weak:
			g = m
		default:
			g = guess{Class: join(g.Class, m.Class), strength: max(g.strength, m.strength)}
		}
	}
	for i, m := range members[1:] {
		// "A, und B" has an empty member.
		empty := i+1 < len(f.breaks) && f.breaks[i] == f.breaks[i+1]
		g.partial = g.partial || !empty && m.Bereich != g.Bereich && m.Bereich != administration
	}
	if g.strength > weak || g.Placed() {
		return g
	}
	if c, ok := statutoryName(f.text); ok {
		return guess{Class: c, strength: weak}
	}
	return guess{}
}

// administration is the Bereich whose words, such as "Verwaltung", go with any task.
const administration = "01"

// narrower combines two keywords of one phrase and one Bereich: "Schule" and "Grundschule" give the Gruppe.
func narrower(a, b Class) Class {
	switch {
	case a.Holds(b):
		return b
	case b.Holds(a):
		return a
	}
	return join(a, b)
}
