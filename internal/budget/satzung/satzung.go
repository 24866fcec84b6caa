// Package satzung reads the figures that a Haushaltssatzung sets beside its totals: the ceilings on loans and commitments,
// the Hebesätze and the number of posts. Prose and tables are read alike. The words before a number say what it is,
// and the words above it complete them.
package satzung

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// Document is what must be known of the budget that a Satzung stands in.
type Document struct {
	Years budget.Years
	// Nachtrag says that the Satzung amends another, and so may name an old figure and a change beside the new one.
	Nachtrag bool
	// Enterprise says that the budget is an enterprise's own, so that its name is not that of another owner.
	Enterprise bool
}

// clause is the numbers that a paragraph gives for one key.
type clause struct {
	key budget.Concept
	// sentence holds the words, and from is where those of the clause start.
	sentence words
	from     int
	numbers  []number
	// nothing says that its words set the figure to zero.
	nothing bool
}

// Read gives the figures of one print of a Satzung. Of several clauses on one key and year the first counts,
// since later ones only speak of it.
func Read(text []Word, d Document) []budget.Stated {
	var all []budget.Stated
	ws := prepare(text)
	for _, paragraph := range ws.split(ws.startsParagraph) {
		if !d.Enterprise && isOtherOwners(paragraph) {
			continue
		}
		for _, c := range slices.Concat(ceilings(paragraph, d), rates(paragraph)) {
			if c.key == lexicon.GrundsteuerD {
				continue
			}
			earlier := all
			for _, s := range c.figures(paragraph, d) {
				if !slices.ContainsFunc(earlier, func(o budget.Stated) bool {
					return o.Key == s.Key && (s.Unclear || !o.Unclear && (o.Year == s.Year || s.Year == 0))
				}) {
					all = append(all, s)
				}
			}
		}
	}
	return all
}

// isOtherOwners reports whether a paragraph names an enterprise before any number, and so speaks of it throughout.
func isOtherOwners(paragraph words) bool {
	at := slices.IndexFunc(paragraph, func(w Word) bool { return lexicon.NamesOtherOwner(w.folded) })
	if at < 0 || slices.ContainsFunc(paragraph[:at].numbers(), func(n number) bool { return n.unit != bare || n.marked }) {
		return false
	}
	before := paragraph[:at]
	return !before.has("nicht", "keine", "ohne")
}

// ceilings finds the clauses on loans, commitments and posts. A number belongs to the subject that was named last in its
// sentence, or else in the sentence before, if that has set nothing.
func ceilings(paragraph words, d Document) (found []*clause) {
	var announced budget.Concept
	for _, sentence := range paragraph.split(paragraph.startsSentence) {
		for _, item := range items(sentence) {
			var clauses []*clause
			clauses, announced = ceilingsIn(item, announced, d)
			found = append(found, clauses...)
		}
	}
	return found
}

// items cuts a list before each item that follows one without numbers, which may have set its figure in words.
func items(sentence words) []words {
	return sentence.split(func(i int) bool {
		return sentence[i].first && slices.Contains([]string{"veranschlagt", "beansprucht", "vorgesehen"}, sentence[i-1].folded) && !startsLower(sentence[i].Text)
	})
}

func ceilingsIn(sentence words, announced budget.Concept, d Document) (found []*clause, announces budget.Concept) {
	var open *clause
	end, counted := 0, false
	for _, n := range sentence.numbers() {
		if n.unit == percent || n.unit == bare && !n.marked && n.value != 0 && !n.apart && sentence.at(n.from-1).folded != "auf" {
			continue
		}
		lead := sentence[end:n.from]
		key, other := subjectOf(lead, d)
		if key == "" && !counted {
			key = announced
		}
		switch {
		case other:
			open = nil
		case key != "" && (open == nil || open.key != key):
			open = &clause{key: key, sentence: sentence, from: end}
			found = append(found, open)
		}
		if end, counted = n.end, true; open != nil && (n.unit == bare || (n.unit == posts) == (open.key == lexicon.Stellen)) {
			open.numbers = append(open.numbers, n)
		}
	}
	if counted {
		return slices.DeleteFunc(found, func(c *clause) bool { return len(c.numbers) == 0 }), ""
	}
	key, other := subjectOf(sentence, d)
	if other || key == "" || key == lexicon.Stellen || !lexicon.SetsNothing(sentence.folded()) {
		return nil, key
	}
	// One sentence may do away with several: "Kredite und Verpflichtungsermächtigungen werden nicht veranschlagt."
	for _, part := range sentence.split(func(i int) bool { return sentence[i].folded == "und" || sentence[i].folded == "sowie" }) {
		if key, _ := lexicon.ReadCeiling(part.folded()); key != "" {
			found = append(found, &clause{key: key, sentence: sentence, nothing: true})
		}
	}
	return found, ""
}

// subjectOf reads the words before a number. Other says that they turn to another matter, to a part or to another owner.
func subjectOf(lead words, d Document) (key budget.Concept, other bool) {
	// A heading, or the end of the item before, must not outweigh the clause's own words.
	for i := len(lead) - 1; i > 0; i-- {
		if w := lead[i].folded; w == "gesamtbetrag" || w == "hoechstbetrag" || w == "gesamtzahl" {
			if key, other := lexicon.ReadCeiling(lead[i:].folded()); (key != "" || other) && !lead[max(0, i-len("vom")):i].has("davon", "darunter") {
				lead = slices.Concat(slices.DeleteFunc(slices.Clone(lead[:i]), func(w Word) bool { return !lexicon.NamesOtherOwner(w.folded) }), lead[i:])
				break
			}
		}
	}
	if lead.has("davon", "darunter", "hiervon", "darin") || !d.Enterprise && !lead.has("ohne") && slices.ContainsFunc(lead, func(w Word) bool { return lexicon.NamesOtherOwner(w.folded) }) {
		return "", true
	}
	return lexicon.ReadCeiling(lead.folded())
}
