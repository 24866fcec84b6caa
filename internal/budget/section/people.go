package section

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget"
)

// A name is found by what stands around it. Once that was beyond doubt, the name is found everywhere else
// in the document too. The document also says which capitalised words are ordinary ones.

// omitted stands for a name within a sentence.
const omitted = "[…]"

const (
	// nameWords is the most words that a name has, particles aside.
	nameWords = 3
	// shortestList is how many names make a page a list of people.
	shortestList = 3
	// A name is printed at most so many times without a mark for each time with one. A word that is printed more often is a noun.
	unmarkedPerMarked = 8
)

// people is what a document's words say about its names.
type people struct {
	// ordinary has, in lower case, the words that follow an article, are written in lower case too, or name a unit or a line.
	ordinary map[string]bool
	// units has the words of the units' names as they are printed.
	units map[string]bool
	// printed counts the capitalised words, and marked how often they were a name beyond doubt.
	printed, marked map[string]int
	parsed          map[string]word
}

func newPeople(r *budget.Reading, sheets []sheet) *people {
	p := &people{map[string]bool{}, map[string]bool{}, map[string]int{}, map[string]int{}, map[string]word{}}
	note := func(text string) {
		for w := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			p.ordinary[strings.ToLower(w)], p.units[w] = true, true
		}
	}
	note(r.Identity.Body)
	for _, u := range r.Units {
		note(u.Name)
	}
	for i := range sheets {
		before, beforeThat := "", ""
		for _, l := range slices.Concat(sheets[i].lines, sheets[i].aside) {
			for text := range strings.FieldsSeq(l.text) {
				w := p.wordOf(text)
				if w.capital {
					p.printed[w.core]++
				}
				if startsLower(w.core) || w.capital && isArticle(strings.ToLower(before)) && !isParticle(beforeThat) {
					p.ordinary[strings.ToLower(w.core)] = true
				}
				before, beforeThat = text, before
			}
		}
	}
	for i := range sheets {
		for _, w := range slices.Concat(p.find(sheets[i].lines), p.find(sheets[i].aside)) {
			if w.evidence == certain && w.capital {
				p.marked[w.core]++
			}
		}
	}
	return p
}

// evidence is how sure it is that a word is part of a name.
type evidence uint8

const (
	noName evidence = iota
	likely
	certain
)

type word struct {
	// core is the text without the punctuation in lead and trail. An abbreviation keeps its point.
	lead, core, trail string
	capital           bool
	// isOffice, isLabel and isNoun say what its letters alone tell.
	isOffice, isLabel, isNoun bool
	line, phrase              int
	evidence                  evidence
}

// wordOf parses each word once, since a budget repeats its words.
func (p *people) wordOf(text string) word {
	if text[0] >= '0' && text[0] <= '9' {
		return word{core: text}
	}
	w, known := p.parsed[text]
	if !known {
		w = newWord(text)
		p.parsed[text] = w
	}
	return w
}

func newWord(text string) word {
	rest := strings.TrimLeft(text, `([„"‚»/`)
	w := word{lead: text[:len(text)-len(rest)], core: strings.TrimRight(rest, `,;:)]“"‘«!?/`)}
	if bare, ok := strings.CutSuffix(w.core, "."); ok && !isAddress(w.core) && !leadsToNumber(w.core) && !w.isTitle() {
		w.core = strings.TrimRight(bare, `)]“"`)
	}
	first, _ := utf8.DecodeRuneInString(w.core)
	w.trail, w.capital = rest[len(w.core):], unicode.IsUpper(first) && capitalised().MatchString(w.core)
	w.isLabel = (w.capital || w.core == "verantwortlich" || w.core == "zuständig") && fieldWord().MatchString(w.core)
	if w.capital {
		w.isOffice = office().MatchString(w.core)
		w.isNoun = w.isOffice || nounEnd().MatchString(w.core) || isField(w.core) || isArticle(strings.ToLower(w.core)) || isAddress(w.core) || leadsToNumber(w.core)
	}
	return w
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

func (w *word) isTitle() bool {
	return strings.HasSuffix(w.core, ".") && (degree().MatchString(w.core) || initials().MatchString(w.core))
}

// mayBeName reports whether nothing speaks against a word's being a name.
func (p *people) mayBeName(w *word) bool {
	return w.capital && (isGiven(w.core) || !p.ordinary[strings.ToLower(w.core)] && !w.isNoun)
}

// passage is the words of a page in order.
type passage struct {
	*people
	lines []line
	words []word
}

// find marks the names among the words of some lines.
func (p *people) find(lines []line) []word {
	t := passage{people: p, lines: lines}
	for i := range lines {
		if lines[i].role == inTable {
			continue
		}
		for n, phrase := range lines[i].phrases {
			// "Frau Quell/Herr Born" and "Fr.Quell" lack their spaces.
			for text := range strings.FieldsSeq(spaced(phrase.text)) {
				w := p.wordOf(text)
				w.line, w.phrase = i, n
				t.words = append(t.words, w)
			}
		}
	}
	for i := range t.words {
		t.markAround(i)
	}
	t.markLists()
	return t.words
}

var gluedAddress = pattern(`(/|\b(?:Hr|Fr|Dr|gez)\.)((?:Herr|Frau|Hr\.|Fr\.)(?: |$)|\b\p{Lu}\p{Ll})`)

func spaced(text string) string {
	if !strings.Contains(text, "r.") && !strings.Contains(text, "gez.") && !strings.Contains(text, "/Herr") && !strings.Contains(text, "/Frau") {
		return text
	}
	return gluedAddress().ReplaceAllString(text, "$1 $2")
}

// at is an empty word outside the passage.
func (t *passage) at(i int) *word {
	if i < 0 || i >= len(t.words) {
		return &word{line: -2}
	}
	return &t.words[i]
}

// adjoins reports whether word i goes on from the one before it, within a phrase or after the end of a full line.
func (t *passage) adjoins(i int) bool {
	a, b := t.at(i-1), t.at(i)
	return a.line >= 0 && b.line >= 0 && (a.line == b.line && a.phrase == b.phrase || b.line == a.line+1 && t.lines[a.line].running)
}

func (t *passage) mark(from, to int, e evidence) {
	for i := from; i < to; i++ {
		t.words[i].evidence = max(t.words[i].evidence, e)
	}
}

// nameFrom finds the end of the name that starts at a word. With taken, any capitalised word will do for its first.
func (t *passage) nameFrom(from int, taken bool) (end int) {
	end = from
	for i, count := from, 0; count < nameWords && (i == from || t.adjoins(i) && t.at(i-1).trail == "" && t.at(i).lead == ""); i++ {
		switch w := t.at(i); {
		case w.isTitle(), isParticle(w.core) && (!isArticle(w.core) || isParticle(t.at(i-1).core)):
			taken = taken && count == 0
		case t.mayBeName(w) && (count < 2 || isGiven(t.at(i-1).core)), taken && w.capital && !w.isOffice && !isAddress(w.core):
			end, count, taken = i+1, count+1, isGiven(w.core)
		default:
			return end
		}
	}
	return end
}

// nameUpTo finds the start of the name that ends before a word, and may be given as "Quell, Xaver".
func (t *passage) nameUpTo(end int) (from int) {
	from = end
	for i, count := end-1, 0; count < nameWords && (i == end-1 || t.adjoins(i+1) && (t.at(i).trail == "" || t.at(i).trail == "," && count == 1)); i-- {
		switch w := t.at(i); {
		case t.mayBeName(w):
			from, count = i, count+1
		case count == 0 || !w.isTitle() && !isParticle(w.core):
			return from
		case w.isTitle():
			from = i
		}
	}
	return from
}

func (t *passage) endsPhrase(i int) bool {
	return t.at(i).line != t.at(i+1).line || t.at(i).phrase != t.at(i+1).phrase
}

// markAround marks the name that a word points to.
func (t *passage) markAround(i int) {
	w, before := t.at(i), t.at(i-1)
	switch {
	case strings.ContainsAny(w.core, "@([") && mail().MatchString(w.core):
		w.evidence = likely
	case isAddress(w.core) && w.trail == "" && !isArticle(before.core), w.core == "gez." || before.core == "i" && (w.core == "A." || w.core == "V."):
		from := i + 1
		for t.at(from).isOffice {
			from++
		}
		if end := t.nameFrom(from, true); end > from {
			t.mark(from, end, certain)
			t.mark(i, i+1, likely)
		}
	case w.capital && isGiven(w.core):
		if end := t.nameFrom(i, true); end > i+1 {
			if !t.units[w.core] || !t.units[t.at(end-1).core] { // else a school or a Kita is named after somebody
				t.mark(i, end, certain)
			}
		} else if before.trail == "," && before.capital && t.adjoins(i) && (w.trail != "" || t.endsPhrase(i) || t.mayBeName(before)) {
			t.mark(min(t.nameUpTo(i), i-1), i+1, certain)
		}
	case w.isOffice:
		t.markAtOffice(i)
	case leadsToNumber(w.core) && before.line == w.line && (before.trail == "," || w.lead == "("):
		t.mark(t.nameUpTo(i), i, likely)
	case w.isTitle() && t.adjoins(i) && startsLower(before.core) && before.trail == "" && w.trail == "":
		t.mark(i, t.nameFrom(i, false), likely)
	case w.isLabel:
		from := i + 1
		if verb := t.at(from).core; verb == "ist" || verb == "sind" || verb == "war" || verb == "hat" || verb == "zeichnet" {
			from++
		}
		// One word alone may be a department.
		if end := t.nameFrom(from, false); t.at(from).line == w.line && t.adjoins(from) && (end > from+1 || !strings.HasSuffix(w.core, "ung")) {
			t.mark(from, end, likely)
		}
	case w.capital && t.marked[w.core] > 0 && t.printed[w.core] <= t.marked[w.core]*(1+unmarkedPerMarked) && t.mayBeName(w):
		t.mark(t.nameUpTo(i+1), i+1, likely)
	case strings.HasSuffix(w.core, "s") && t.marked[w.core[:len(w.core)-1]] > 0 && t.mayBeName(w):
		w.evidence = max(w.evidence, likely)
	}
}

// markAtOffice marks a name after an office, before it, or above or below it as in a signature.
func (t *passage) markAtOffice(i int) {
	w, first := t.at(i), i
	for t.adjoins(first) && t.at(first).lead == "" && t.at(first-1).trail == "" && officePrefix().MatchString(t.at(first-1).core) {
		first--
	}
	if next := t.at(i + 1); next.line == w.line && (w.trail == "" || w.trail == ":") {
		// In a sentence a noun may follow, as in "kann der Kämmerer Mittel sperren".
		end := t.nameFrom(i+1, false)
		if end > i+2 || t.endsPhrase(end-1) || t.at(end-1).trail != "" || !isArticle(strings.ToLower(t.at(first).core)) && !isArticle(strings.ToLower(t.at(first-1).core)) {
			t.mark(i+1, end, certain)
		}
	}
	if before := t.at(first - 1); before.line == w.line && (before.trail == "," || t.at(first).lead == "(" || t.endsPhrase(first-1)) {
		// One word within a sentence may be an item of a list, as in "Gremien, Bürgermeister und Verwaltung".
		if from := t.nameUpTo(first); from < first-1 {
			t.mark(from, first, certain)
		} else if w.trail != "," && (t.endsPhrase(from-1) || t.endsPhrase(i) && t.at(from-1).trail != ",") {
			t.mark(from, first, likely)
		}
	}
	if !t.endsPhrase(first-1) || !t.endsPhrase(i) {
		return
	}
	for _, other := range []int{w.line - 1, w.line + 1} {
		if from, to := t.alignedWith(w, other); t.isWholeName(from, to, 1) && !t.lines[other].figures {
			t.mark(from, to, certain)
			return
		}
	}
}

var (
	officePrefix = pattern(`^(?:Der|Die|Erste[rn]?|[Ss]tellv|[Ss]tv|[Ss]tellvertretende[rn]?)$`)
	fieldWord    = pattern(`^` + field + `$`)
)

// alignedWith gives the words of the phrase in another line that stands right above or below a word's.
func (t *passage) alignedWith(w *word, other int) (from, to int) {
	q := aligned(t.lines, w.line, other, &t.lines[w.line].phrases[w.phrase])
	if q == nil {
		return 0, 0
	}
	from, _ = slices.BinarySearchFunc(t.words, other, func(w word, line int) int { return w.line - line })
	for from < len(t.words) && t.words[from].line == other && &t.lines[other].phrases[t.words[from].phrase] != q {
		from++
	}
	to = from
	for to < len(t.words) && !t.endsPhrase(to) {
		to++
	}
	return from, min(to+1, len(t.words))
}

// isWholeName reports whether some words, but for a number or a dash before them, may be a name of at least so many.
func (t *passage) isWholeName(from, to, fewest int) bool {
	from = t.firstLetters(from, to)
	return to-from >= fewest && t.nameUpTo(to) <= from
}

func (t *passage) firstLetters(from, to int) int {
	for from < to && (isParticle(t.at(from).core) || !strings.ContainsFunc(t.at(from).core, unicode.IsLetter)) {
		from++
	}
	return from
}

// markLists marks what may be a full name and stands above or below one.
func (t *passage) markLists() {
	try := func(i, step int) {
		if w := t.at(i); w.evidence == certain && t.endsPhrase(i) {
			if from, to := t.alignedWith(w, w.line+step); t.isWholeName(from, to, 2) {
				t.mark(max(t.nameUpTo(to), from), to, certain)
			}
		}
	}
	for i := range t.words {
		try(i, 1)
	}
	for i := range slices.Backward(t.words) {
		try(i, -1)
	}
	// On a page that lists people, "Quell, Xaver" or "Xaver Quell, …" is one of them wherever it stands.
	var listed int
	var entries [][2]int
	for from, i := 0, 0; i < len(t.words); i++ {
		if !t.endsPhrase(i) {
			continue
		}
		if t.at(i-1).trail == "," && t.isWholeName(from, i+1, 2) {
			if entries = append(entries, [2]int{t.nameUpTo(i + 1), i + 1}); t.at(i).evidence == certain {
				listed++
			}
		} else if start := t.firstLetters(from, i+1); t.at(start+1).trail == "," && t.nameFrom(start, false) == start+2 {
			if entries = append(entries, [2]int{start, start + 2}); t.at(start).evidence == certain {
				listed++
			}
		}
		from = i + 1
	}
	for i := 0; i < len(entries) && listed >= shortestList; i++ {
		t.mark(entries[i][0], entries[i][1], certain)
	}
}

// omitNames puts [omitted] in the place of each name in the phrases of prose.
func (p *people) omitNames(lines []line) {
	for words := p.find(lines); len(words) > 0; {
		first := words[0]
		n := slices.IndexFunc(words, func(w word) bool { return w.line != first.line || w.phrase != first.phrase })
		if n < 0 {
			n = len(words)
		}
		if l := &lines[first.line]; l.role == prose && slices.ContainsFunc(words[:n], func(w word) bool { return w.evidence != noName }) {
			l.phrases[first.phrase].text = withOmissions(words[:n])
		}
		words = words[n:]
	}
}

func withOmissions(words []word) string {
	var texts []string
	for i := 0; i < len(words); i++ {
		w := words[i]
		if w.evidence != noName {
			for ; i+1 < len(words) && words[i+1].evidence != noName && words[i+1].lead == "" && (w.trail == "" || w.trail == ","); i++ {
				w.trail = words[i+1].trail
			}
			w.core = omitted
		}
		texts = append(texts, w.lead+w.core+w.trail)
	}
	return strings.Join(texts, " ")
}

// isName reports whether a phrase may be a name and nothing else.
func (p *people) isName(text string) bool {
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, omitted, "")) {
		if w := p.wordOf(field); w.core != "" && !p.mayBeName(&w) && !w.isTitle() && !isParticle(w.core) {
			return false
		}
	}
	return strings.Contains(text, omitted) || strings.ContainsFunc(text, unicode.IsUpper)
}
