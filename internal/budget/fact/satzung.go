package fact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/section"
	"beleg/internal/paper/amount"
)

type satzungForms struct{ paragraph, foreign, euros, none, tax, rate, changed *regexp.Regexp }

var forms = sync.OnceValue(func() satzungForms {
	return satzungForms{
		paragraph: regexp.MustCompile(`(?m)^(§ ?\d+[a-z]?( \p{Lu}.{0,60})?$|§ ?\d+ (Der|Die|Kredite)|\(\d\) )`),
		foreign:   regexp.MustCompile(`Eigenbetrieb|Wirtschaftsplan|Sondervermögen|\b[Dd](avon|arunter)\b|[Nn]achrichtlich`),
		euros:     regexp.MustCompile(`(\S*\d(?:,[-–]+)?)\s*((?:Mio|Mill|Tsd|T)\S*\s*)?(?:EUR|Euro|€)`),
		none:      regexp.MustCompile(`(nicht|keine)\s+(\S+\s+){0,3}(veranschlagt|beansprucht|vorgesehen|festgesetzt|aufgenommen)`),
		tax:       regexp.MustCompile(`Grundsteuer\s+([ABC])\b|Gewerbesteuer`),
		rate:      regexp.MustCompile(`(\S*\d)\s*(?:v\.\s*H|vom\s+Hundert|%|Prozent)`),
		changed:   regexp.MustCompile(`\b(auf|nunmehr)\s*$`),
	}
})

// clause is a stretch of a Satzung's text.
type clause struct {
	*section.Section
	start, end int
}

func (c clause) text() string { return c.Text[c.start:c.end] }

// KeyFigures reads the Hebesätze and the limits on loans and commitments from the Satzung.
// No sum covers them, so they are unchecked and come with their quotation.
func KeyFigures(identity budget.Identity, sections []section.Section) []Fact {
	var facts []Fact
	for i := range sections {
		s := &sections[i]
		if s.Kind != section.Satzung {
			continue
		}
		start := 0
		for _, at := range append(forms().paragraph.FindAllStringIndex(s.Text, -1), []int{len(s.Text)}) {
			c := clause{s, start, at[0]}
			for _, f := range append(c.limit(identity), c.rates(identity)...) {
				// A Satzung that is printed again, as in its Bekanntmachung, says nothing new.
				earlier := slices.IndexFunc(facts, func(o Fact) bool { return o.Kind == f.Kind && o.Part == f.Part })
				if earlier < 0 {
					facts = append(facts, f)
				} else if len(facts[earlier].Figures) == 0 && len(f.Figures) > 0 {
					facts[earlier] = f
				}
			}
			start = at[0]
		}
	}
	return facts
}

func (c clause) fact(kind Kind, figures []Figure) Fact {
	at := c.PlaceAt(c.start)
	for i := range figures {
		figures[i].At = Place{at.Page, at.Box}
	}
	return Fact{Kind: kind, Part: c.Part, Figures: figures, Quote: strings.Join(strings.Fields(c.text()), " "), Places: []Place{{at.Page, at.Box}}}
}

// limit reads a clause on loans or commitments.
func (c clause) limit(identity budget.Identity) []Fact {
	if at := forms().foreign.FindStringIndex(c.text()); at != nil {
		c.end = c.start + at[0]
	}
	var kind Kind
	folded := lexicon.Fold(c.text())
	has := func(stems ...string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(folded, stem) })
	}
	switch {
	case has("ergebnisplan", "ergebnishaushalt", "verwaltungshaushalt", "finanzierungstaetigkeit", "unerheblich", "wertgrenze"):
		return nil
	case has("liquiditaetskredit", "kassenkredit", "liquiditaetssicherung"):
		kind = Liquiditaetskredite
	case has("gesamtbetragderverpflichtungserm", "verpflichtungsermaechtigungenwerden", "verpflichtungsermaechtigungenim") && !has("gesamtbetragderkredit"):
		kind = Verpflichtungsermaechtigungen
	case has("kredit") && has("invest", "kreditermaechtigung") && !has("verpflichtungserm"):
		kind = Kreditermaechtigung
	default:
		return nil
	}
	figures := c.figures(forms().euros, identity)
	if !forms().euros.MatchString(c.text()) {
		if !forms().none.MatchString(c.text()) {
			return nil
		}
		figures = byYear([]amount.Cents{0}, identity.Years.First)
	}
	return []Fact{c.fact(kind, figures)}
}

// rates reads each tax that a clause names, up to the next.
func (c clause) rates(identity budget.Identity) []Fact {
	var facts []Fact
	taxes := forms().tax.FindAllStringSubmatchIndex(c.text(), -1)
	// Where a wrapped name stands below its rate, each tax would get the next one's.
	if len(taxes) > 0 && forms().rate.MatchString(c.text()[:taxes[0][0]]) {
		for _, at := range taxes {
			facts = append(facts, c.fact(c.taxAt(at), nil))
		}
		return facts
	}
	for i, at := range taxes {
		own := clause{c.Section, c.start + at[0], c.end}
		if i+1 < len(taxes) {
			own.end = c.start + taxes[i+1][0]
		}

		if rates := forms().rate.FindAllStringIndex(own.text(), -1); rates != nil {
			own.end = own.start + rates[len(rates)-1][1]
			facts = append(facts, own.fact(c.taxAt(at), own.figures(forms().rate, identity)))
		}
	}
	return facts
}

func (c clause) taxAt(match []int) Kind {
	if match[2] < 0 {
		return Gewerbesteuer
	}
	return map[string]Kind{"A": GrundsteuerA, "B": GrundsteuerB, "C": GrundsteuerC}[c.text()[match[2]:match[3]]]
}

// figures gives one figure for each budget year, or none if the clause's numbers cannot be told apart.
func (c clause) figures(form *regexp.Regexp, identity budget.Identity) []Figure {
	text, years := c.text(), identity.Years
	var all, settled []amount.Cents
	for _, at := range form.FindAllStringSubmatchIndex(text, -1) {
		number, ok := amount.Parse(text[at[2]:at[3]])
		value, exact := number.Cents(1)
		before := strings.TrimRight(text[:at[2]], " ")
		// A scale word, or digits before the number that may be its thousands, leave it in doubt.
		if !ok || !exact || len(at) > 4 && at[4] >= 0 || at[3]-at[2] == 3 && endsInGroup(before) {
			return nil
		}
		if all = append(all, value); forms().changed.MatchString(before) {
			settled = append(settled, value)
		}
	}
	// A Nachtrag names the old amount and the change too.
	if identity.Edition.Kind == budget.Nachtrag && len(all) > 1 {
		all = settled
	}
	named := slices.DeleteFunc(lexicon.YearsIn(text), func(y int) bool { return y < years.First || y > years.Last })
	switch span := years.Last - years.First + 1; {
	case len(all) == span && (len(named) == 0 || slices.IsSorted(named)):
		return byYear(all, years.First)
	case len(all) == 1 && len(named) == 1:
		return byYear(all, named[0])
	case len(all) == 1 && (form == forms().rate || strings.Contains(text, "jeweils")):
		return byYear(slices.Repeat(all, span), years.First)
	case len(all) == 1:
		return byYear(all, 0)
	}
	return nil
}

func endsInGroup(text string) bool {
	digits := len(text) - len(strings.TrimRight(text, "0123456789"))
	return digits >= 1 && digits <= 3
}

func byYear(values []amount.Cents, first int) []Figure {
	figures := make([]Figure, len(values))
	for i, value := range values {
		figures[i] = Figure{Year: first + i, Phase: budget.Budget, Value: value, Status: budget.Unchecked}
	}
	return figures
}
