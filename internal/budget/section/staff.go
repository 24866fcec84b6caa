package section

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

const (
	surname = `(?:(?:von|van|de|zu) (?:der |den )?)?\p{Lu}[\p{L}'’-]+`
	degrees = `(?:(?:Dr|Prof|Dipl)\.(?:-\p{L}+\.)? ?|\p{Lu}\. ?)*`
	offices = `(?:Erste[rn]? )?(?:Ober|Orts|Samtgemeinde)?(?:[Bb]ürgermeister(?:in)?|Landrat|Landrätin|(?:Stadt|Kreis|Gemeinde)?[Kk]ämmer(?:er|in)|` +
		`Beigeordnete[r]?|(?:Stadt|Gemeinde|Amts|Kreis)direktor(?:in)?|Amtsvorsteher(?:in)?|(?:Amts|Fachbereichs|Betriebs|Werk)leiter(?:in)?|Dezernent(?:in)?)`
	// field is a label that a person's name follows.
	field = `(?i:(?:produkt|budget|teilhaushalts|fach|gesamt)?-?verantw(?:\.|ortlich\S*|ortung)(?: (?:person\S*|leitung|mitarbeiter\S*))?|zuständig|` +
		`ansprech(?:partner|person)\S*|(?:sach)?bearbeiter\S*|(?:amts|fachbereichs|fachdienst|abteilungs|produkt|sachgebiets|projekt)?leit(?:ung|er\S*)|` +
		`auskunft erteilt|benutzer|erstellt von|aufgestellt|bestätigt|kontakt)`
	// givenNames are common enough to mark a person where neither a label nor a form of address does.
	givenNames = `Achim|Alexander|Alexandra|Andrea|Andreas|Angela|Anja|Anke|Anna|Annette|Antje|Axel|Barbara|Beate|Bernd|Bernhard|Bettina|Birgit|` +
		`Brigitte|Carsten|Christian|Christiane|Christina|Christine|Christoph|Claudia|Cornelia|Daniel|Daniela|Dennis|Dieter|Dirk|Doris|Elke|Erika|Eva|Florian|` +
		`Frank|Gabriele|Gerd|Gerhard|Günter|Hans|Harald|Heike|Heiko|Heinz|Helmut|Holger|Horst|Ines|Ingo|Jan|Jana|Jens|Joachim|Johannes|Jörg|Josef|Julia|` +
		`Jürgen|Jutta|Kai|Karin|Karl|Karsten|Katharina|Kathrin|Katja|Katrin|Kerstin|Klaus|Lars|Laura|Lisa|Manfred|Manuela|Marc|Marco|Marcus|Maria|Marion|Markus|` +
		`Martin|Martina|Matthias|Max|Melanie|Michael|Michaela|Monika|Nadine|Nicole|Norbert|Olaf|Oliver|Patrick|Peter|Petra|Rainer|Ralf|Regina|Renate|Robert|` +
		`Roland|Rolf|Sabine|Sandra|Sarah|Sebastian|Silke|Simone|Sonja|Stefan|Stefanie|Steffen|Stephan|Susanne|Sven|Tanja|Thomas|Thorsten|Tim|Tobias|Torsten|` +
		`Udo|Ulrich|Ulrike|Ursula|Ute|Uwe|Volker|Walter|Werner|Wolfgang|Yvonne`
)

var (
	fieldAlone  = pattern(`^` + field + `\s*:?$`)
	fieldInline = pattern(`(?:^|[\s(])(?:` + field + `\s*:|gez\.)\s*\S.*$`)
	officeAlone = pattern(`^\(?(?:Der |Die )?` + offices + `\)?$`)
	nameAlone   = pattern(`^\(?` + degrees + surname + `(?: ` + surname + `){0,2}\)?$`)
	// A name with a hyphen after the given name is that of a school or a street.
	person = pattern(`(?:^|[\s(,;/])(?:(?:Herrn?|Frau|Hr\.|Fr\.) ` + `(?:` + offices + ` )?` + degrees + `(?:(?:` + givenNames + `)(?:-\p{L}+)? )?` + surname +
		`|(?:Dr|Prof)\. ` + degrees + `(?:(?:` + givenNames + `) )?` + surname +
		`|(?:` + givenNames + `)(?:-(?:` + givenNames + `))? ` + degrees + surname + `|[\w.-]+@[\w.-]+\.\p{Ll}+)`)
	// addressAtEnd finds a form of address whose name is wrapped to the next line.
	addressAtEnd = pattern(`(?:^|\s)(?:Herrn?|Frau|Dr\.)$`)
	nameAtStart  = pattern(`^` + degrees + `(?:(?:` + givenNames + `) )?` + surname)
)

// omitted stands for a name within a sentence.
const omitted = "[…]"

// withoutStaff takes the names out of a phrase. ok is false if it had none.
func withoutStaff(text string) (_ string, ok bool) {
	clean := text
	if strings.Contains(text, ":") || strings.Contains(text, "gez.") {
		clean = fieldInline().ReplaceAllString(text, "")
	}
	clean = person().ReplaceAllStringFunc(clean, func(found string) string {
		return found[:len(found)-len(strings.TrimLeft(found, " (,;/"))] + omitted
	})
	return clean, clean != text
}

// removeStaff takes the names of staff out of a page's text, and counts their characters.
func removeStaff(lines []line) (removed int) {
	for i := range lines {
		if l := &lines[i]; l.role == prose {
			removed += characters(l.text)
		}
	}
	for i := range lines {
		if lines[i].role == prose {
			removeFields(lines, i)
			removeSignatures(lines, i)
		}
	}
	wrapped := false
	for i := range lines {
		l := &lines[i]
		if l.role != prose {
			continue
		}
		var texts []string
		for n := range l.phrases {
			p := &l.phrases[n]
			p.text, _ = withoutStaff(p.text)
			if wrapped && n == 0 {
				p.text = nameAtStart().ReplaceAllString(p.text, omitted)
			}
			if p.text != "" {
				texts = append(texts, p.text)
			}
		}
		l.text = strings.Join(texts, " ")
		l.phrases = slices.DeleteFunc(l.phrases, func(p phrase) bool { return p.text == "" })
		wrapped = addressAtEnd().MatchString(l.text)
		removed -= characters(l.text)
	}
	return removed
}

// removeFields blanks a label such as "Verantwortlich" with its value, which stands beside or below it.
func removeFields(lines []line, at int) {
	l := &lines[at]
	for n := range l.phrases {
		p := &l.phrases[n]
		if len(p.text) > 40 || !fieldAlone().MatchString(p.text) {
			continue
		}
		if n+1 < len(l.phrases) && !isField(l.phrases[n+1].text) && (n > 0 || strings.HasSuffix(p.text, ":") || !labelsOnly(lines, at)) {
			p.text, l.phrases[n+1].text = "", ""
		} else if below := aligned(lines, at, at+1, p); below != nil && !isField(below.text) && strings.Count(below.text, " ") < labelWords/2 {
			p.text, below.text = "", ""
		}
	}
}

func isField(text string) bool { return labelOf(text) != "" || fieldAlone().MatchString(text) }

// labelsOnly reports whether a line is a row of labels with their values in the next, as only the labels' type tells.
func labelsOnly(lines []line, at int) bool {
	l := &lines[at]
	return l.prominent && at+1 < len(lines) && !lines[at+1].prominent && len(lines[at+1].phrases) == len(l.phrases) &&
		aligned(lines, at, at+1, &l.phrases[0]) != nil && !isField(lines[at+1].phrases[0].text) && !person().MatchString(l.phrases[1].text)
}

// removeSignatures blanks a name that stands above, below or before an office.
func removeSignatures(lines []line, at int) {
	for n := range lines[at].phrases {
		p := &lines[at].phrases[n]
		if len(p.text) > 60 {
			continue
		}
		if name, office, ok := strings.Cut(p.text, ", "); ok && officeAlone().MatchString(office) && nameAlone().MatchString(name) && !officeAlone().MatchString(name) {
			p.text = office
		}
		if !officeAlone().MatchString(p.text) {
			continue
		}
		for _, other := range []int{at - 1, at + 1} {
			if q := aligned(lines, at, other, p); q != nil && nameAlone().MatchString(q.text) && !isField(q.text) && !officeAlone().MatchString(q.text) && !lines[other].figures {
				q.text = ""
				break
			}
		}
	}
}

// aligned finds the phrase of a neighbouring line that stands right above or below p.
func aligned(lines []line, at, other int, p *phrase) *phrase {
	if other < 0 || other >= len(lines) || lines[other].role != prose {
		return nil
	}
	size, distance := lines[at].size, lines[other].base-lines[at].base
	for n := range lines[other].phrases {
		if q := &lines[other].phrases[n]; max(distance, -distance) < 3*size && max(q.left-p.left, p.left-q.left) < 3*size {
			return q
		}
	}
	return nil
}
