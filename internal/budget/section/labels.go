package section

import (
	"regexp"
	"strings"
	"sync"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

type rule struct {
	kind Kind
	form *regexp.Regexp
}

func rules(forms ...string) func() []rule {
	return sync.OnceValue(func() (list []rule) {
		for _, form := range forms {
			kind, pattern, _ := strings.Cut(form, " ")
			list = append(list, rule{Kind(kind), regexp.MustCompile("^(" + pattern + ")")})
		}
		return list
	})
}

func firstMatch(list []rule, text string) Kind {
	if number, rest, ok := strings.Cut(text, " "); ok && len(number) <= 4 && strings.ContainsAny(number, ".)") {
		text = rest
	}
	folded := strings.TrimLeft(lexicon.Fold(text), "0123456789")
	// A scan reads an underlined g as q, which none of these words has.
	folded = strings.ReplaceAll(folded, "q", "g")
	for _, r := range list {
		if r.form.MatchString(folded) {
			return r.kind
		}
	}
	return ""
}

// labels are the fields of a product's page, folded.
var labels = rules(
	`description (kurz|produkt|aufgaben|leistungs|produktgruppen)?(beschreibung|definition)(de[rs]\w+)?$|(zugeordnete|wesentliche)?(leistung|leistungen)$|aufgaben$`,
	`other zielgruppen?$|(zugeordnete|zugehoerige)produkte$|produktart$|rechtsbindung$|(zustaendiger|politischer)?(fach)?ausschuss$`,
	`goals (allgemeine|strategische|operative|operationale|produkt|wirkungs|leistungs|jahres)?(ziele?|zielen?|zielsetzung(en)?)(und(massnahmen|kennzahlen))?$`,
	`legal_basis (rechts|auftrags|gesetzliche|rechtliche)grundlagen?$|auftrag$|auftragrechtsgrundlagen?$`,
	`kennzahlen (ziel|produkt|leistungs|grundund|statistische)?(kennzahl(en)?|grundzahlen|leistungsdaten|leistungsumfang|grunddaten)(und\w+)?$`,
	`erlaeuterung erlaeuterung(en)?($|zu|de[rs])|(bemerkung|anmerkung)(en)?$|(haushalts|deckungs)vermerke?$|bewirtschaftungsregeln$`,
	`stellenplan stellenplan(auszug)?$|auszugausdemstellenplan$|personaleinsatz$|stellenanteile$`,
)

// chapters are the titles of a document's parts that speak of no single unit.
var chapters = rules(
	`satzung (entwurfder|erste|zweite|dritte)?(nachtrags)?(haushalts|nachtrags)satzung($|de[rs]|fuer|\d|nachrichtlich|entwurf)`,
	`vorbericht (vorbericht|lagebericht|rechenschaftsbericht)($|zu[mr]|de[rs]|fuer|\d)`,
	`stellenplan (anlage\d*)?(stellenplan|stellenuebersicht)`,
	`other inhalt(sverzeichnis|suebersicht)?$|anlagen?($|\d|uebersicht|zum)|uebersicht|anhang$|beteiligungsbericht|wirtschaftsplan`,
)

var footnote = pattern(`^(\d{1,2}\)|\*+\)?) `)

// titleWords is the most words that a label or the title of a chapter has.
const titleWords = 12

// labelOf reads a phrase as a label, which may be followed by a colon and its text.
func labelOf(text string) Kind {
	label, _, _ := strings.Cut(text, ":")
	if label == "" || label[0] >= 'a' && label[0] <= 'z' || strings.HasSuffix(label, ".") || strings.HasSuffix(label, ",") || strings.Count(label, " ") > titleWords {
		return ""
	}
	return firstMatch(labels(), label)
}

func chapterOf(l *line) Kind {
	if isContents(l) || l.figures || strings.Count(l.text, " ") > titleWords {
		return ""
	}
	kind := firstMatch(chapters(), l.text)
	// A typewriter has no bold, but leaves a title without a full stop.
	if !l.prominent && (kind == Other || strings.Count(l.text, " ") > 1 || strings.HasSuffix(l.text, ".")) {
		return ""
	}
	return kind
}

// isContents reports whether a line looks like an entry in a table of contents.
func isContents(l *line) bool {
	last := l.phrases[len(l.phrases)-1].text
	return strings.Contains(l.text, "....") || strings.Contains(l.text, ". . . ") ||
		len(l.phrases) > 1 && len(last) <= 3 && pageNumber().MatchString(last)
}

// heading names a unit.
type heading struct {
	code, name string
	// rank is that of its level, and 0 where none is printed.
	rank int
}

// headings finds units by their codes.
type headings struct {
	reading *budget.Reading
	byCode  map[string][]int
}

func newHeadings(r *budget.Reading) headings {
	h := headings{r, map[string][]int{}}
	for i, u := range r.Units {
		h.byCode[u.Code] = append(h.byCode[u.Code], i)
	}
	return h
}

const (
	// leadWords is the most words before a code, as in "Dezernat/ Fachbereich 1".
	leadWords = 3
	// nameLetters is how much of a name must agree, since a long one is wrapped or cut.
	nameLetters = 10
)

// of reads a line as a unit's heading: a level and a code, or a known unit's code and name.
func (h headings) of(l *line, part int) (heading, bool) {
	if l.figures || isContents(l) {
		return heading{}, false
	}
	words := strings.Fields(l.text)
	// The name may stand first, and level and code at the right margin.
	if last := strings.Fields(l.phrases[len(l.phrases)-1].text); len(l.phrases) == 2 && len(last) == 2 && lexicon.IsCode(last[1]) {
		if _, ok := lexicon.ReadLevel(last[0]); ok {
			l = &line{phrases: []phrase{l.phrases[1], l.phrases[0]}, prominent: l.prominent}
			words = append(last, words[:len(words)-2]...)
		}
	}
	for at, word := range words[:min(len(words), leadWords+1)] {
		code := strings.Trim(word, ":,()")
		if !lexicon.IsCode(code) {
			continue
		}
		rest, levelled := lettersOf(strings.Join(words[at+1:], "")), false
		var level lexicon.Level
		if at > 0 {
			level, levelled = lexicon.ReadLevel(words[at-1])
			levelled = levelled && level.Rank < lexicon.MeasureRank && (at == 1 || l.prominent || len(l.phrases) > 1)
		}
		for _, i := range h.byCode[code] {
			u := &h.reading.Units[i]
			name := lettersOf(u.Name)
			n := min(len(name), len(rest), nameLetters)
			named := name[:n] == rest[:n] && (n > 0 || levelled)
			if u.Part == part && named && (levelled || at == 0 && (l.prominent || rest == name) || rest == name) {
				return heading{u.Code, u.Name, level.Rank}, true
			}
		}
		if levelled && (l.prominent || len(l.phrases) > 1) {
			return heading{code, nameAfter(l, word), level.Rank}, true
		}
		break
	}
	return heading{}, false
}

// nameAfter gives the rest of the code's phrase, or else the next phrase.
func nameAfter(l *line, code string) string {
	for i, p := range l.phrases {
		if _, rest, ok := strings.Cut(p.text, code); ok {
			if rest = strings.Trim(rest, " -–:"); rest == "" && i+1 < len(l.phrases) {
				rest = l.phrases[i+1].text
			}
			return rest
		}
	}
	return ""
}
