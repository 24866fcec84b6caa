package invoice

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"beleg/internal/office/form"
)

// sourceTerms marks a day that is not printed, but follows from the invoice's date and a term such as "within 14 days".
const sourceTerms = "terms"

var (
	skontoWords  = phrasesOf(`skonto|escompte|(?:betalings|contant)korting|(?:cash|payment|settlement) discount|discount (?:if|when|for (?:early )?payment)|korting bij betaling`)
	paymentWords = phrasesOf(`zahlbar|fallig|zahlungs(?:ziel|frist|termin|bedingung)|uberweis|begleich|zahlen|zahlung (?:innerhalb|binnen|bis|sofort)|tagen? (?:rein )?netto|ohne abzug|abgebucht|buchen wir|` +
		`\bdue\b|payable|\bpay\b|\bremit\b|payment (?:terms?|within|by)|\bterms\b|^net \d+$|echeance|a payer|a regler|reglement|date limite|paiement (?:a|sous)|verval|betaal(?:termijn|baar)|betalingstermijn|betaling binnen|betalen|voldoen|over te maken`)
	noSkonto = phrasesOf(`kein(?:en)? skonto|skonto (?:\w+ ){0,3}nicht|(?:pas d|aucun|sans) escompte|escompte (?:\w+ ){0,4}neant|no (?:\w+ ){0,2}discount`)
	// dueLabel ends right before the day.
	dueLabel     = phrasesOf(`fallig\w*(?: (?:am|ab|bis|zum))*$|zahlungs(?:ziel|frist|termin)$|zahlbar$|\bdue(?: (?:date|on|by))?$|date due$|pay(?:able|ment)? by$|echeance(?: (?:le|au))?$|date limite(?: \w+){0,2}$|verval(?:datum|dag)$|uiterste betaaldatum$`)
	deadlineWord = patternOf(`\b(?:bis|zum|spatestens|am|by|before|until|on|le|au|voor|uiterlijk|op)(?: den)?$`)
	period       = patternOf(`(?i)\b(\d{1,3}) ?(?:kalender|calendar )?(?:tage?n?|days?|jours|dagen)\b|\bnet ?(\d{1,2})(?:$|[^\d.,])`)
	atOnce       = phrasesOf(`\bsofort\b|(?:up)?on receipt|immediately|a reception|per direct`)
	// penalty speaks of what happens after the day.
	penalty = phrasesOf(`verzug|zinsen|interest|penalit|late (?:fee|payment)|rente\b|widerspruch|einwend|widerruf`)
)

// term is a value in the terms of payment.
type term struct {
	value string
	at    form.Span
	// counted is set on a day that follows from a period.
	counted bool
}

func (t term) source(printed string) string {
	if t.counted {
		return sourceTerms
	}
	return printed
}

// readTerms finds the due date and the first Skonto in lines of cells. A printed due date outranks a counted one.
func readTerms(lines [][]*form.Cell, issued string) map[string]term {
	found := map[string]term{}
	due := func(t term) {
		if old, ok := found[DueDate]; (!ok || old.counted && !t.counted) && t.value >= found[SkontoDate].value {
			found[DueDate] = t
		}
	}
	for i := 0; i < len(lines); i++ {
		line, key := lines[i], keyOf(lines[i])
		if skontoWords.MatchString(key) && i+1 < len(lines) && len(deadlines(line, issued)) == 0 && len(line) == 1 && len(lines[i+1]) == 1 && !strings.HasSuffix(line[0].Text, ".") {
			i, line = i+1, slices.Concat(line, lines[i+1]) // The sentence goes on.
		}
		rate, offered := skontoRate(line)
		if offered && i > 0 && len(deadlines(line, issued)) == 0 && len(lines[i-1]) == 1 { // It has begun on the line before.
			line = slices.Concat(lines[i-1], line)
		}
		switch days := deadlines(line, issued); {
		case offered:
			if _, known := found[SkontoPercent]; !known {
				if found[SkontoPercent] = rate; len(days) > 0 {
					found[SkontoDate] = days[0]
				}
				if found[DueDate].value == found[SkontoDate].value {
					delete(found, DueDate)
				}
			}
			if len(days) > 1 && strings.Count(textOf(line), "%") < len(days) {
				due(days[len(days)-1])
			}
		case penalty.MatchString(key) && !paymentWords.MatchString(strings.Join(strings.Fields(key)[:min(3, len(strings.Fields(key)))], " ")):
		default:
			for _, t := range days {
				if isDue(t, key) {
					due(t)
				}
			}
			if len(days) == 0 && issued != "" && atOnce.MatchString(key) && paymentWords.MatchString(key) {
				due(term{issued, line[len(line)-1].Whole(), true})
			}
		}
	}
	return found
}

func isDue(t term, line string) bool {
	label := form.Fold(t.at.Cell.Text[:t.at.From])
	if t.at.Cell.Line != nil {
		if label = t.at.Label(); slices.ContainsFunc(t.at.Headings(), dueLabel.MatchString) {
			return true
		}
	}
	return dueLabel.MatchString(label) || (t.counted || deadlineWord.MatchString(label)) && paymentWords.MatchString(line)
}

func keyOf(line []*form.Cell) string {
	var keys []string
	for _, c := range line {
		keys = append(keys, c.Key)
	}
	return strings.Join(keys, " ")
}

func textOf(line []*form.Cell) (text string) {
	for _, c := range line {
		text += c.Text + " "
	}
	return text
}

// skontoRate takes the first rate that a Skonto may have, where a line speaks of one.
func skontoRate(line []*form.Cell) (term, bool) {
	const highest = 5_00 // Higher rates on such a line are taxes.
	if key := keyOf(line); !skontoWords.MatchString(key) || noSkonto.MatchString(key) {
		return term{}, false
	}
	for _, c := range line {
		for _, m := range ratePattern().FindAllStringSubmatchIndex(c.Text, -1) {
			if rate, ok := Cents(strings.Replace(c.Text[m[2]:m[3]], ",", ".", 1)); ok && rate > 0 && rate <= highest {
				return term{value: percent(rate), at: form.Span{Cell: c, From: m[0], To: m[1]}}, true
			}
		}
	}
	return term{}, false
}

// deadlines lists the days from the invoice's on that a line prints or counts, the earliest first. A day that is both is there once.
func deadlines(line []*form.Cell, issued string) (days []term) {
	start, undated := time.Parse(time.DateOnly, issued)
	for _, c := range line {
		for _, d := range c.Dates() {
			if d.Swapped >= issued && d.Swapped != "" && (d.ISO < issued || d.Swapped < d.ISO) {
				d.ISO = d.Swapped
			}
			if d.ISO >= issued {
				days = append(days, term{value: d.ISO, at: d.Span})
			}
		}
	}
	for _, c := range line {
		for _, m := range period().FindAllStringSubmatchIndex(c.Text, -1) {
			count, _ := strconv.Atoi(c.Text[max(m[2], m[4]):max(m[3], m[5])]) // The pattern has only digits.
			if undated == nil && !containsAny(c.Key, "fin de mois", "end of month", "monatsende") {
				days = append(days, term{start.AddDate(0, 0, count).Format(time.DateOnly), form.Span{Cell: c, From: m[0], To: m[1]}, true})
			}
		}
	}
	slices.SortStableFunc(days, func(a, b term) int { return strings.Compare(a.value, b.value) })
	return slices.CompactFunc(days, func(a, b term) bool { return a.value == b.value })
}

// addTerms gives a result the terms of payment on its pages.
func addTerms(r *form.Result, text form.Text) {
	lines := make([][]*form.Cell, len(text))
	for i, line := range text {
		lines[i] = line.Cells
	}
	terms := readTerms(lines, r.Fields[Date].Value)
	for name, t := range terms {
		f := t.at.Field(t.value)
		f.Source = t.source(f.Source)
		r.Fields[name] = f
	}
	total, _ := centsIn(r.Fields, Total)
	if rate, offered := Cents(terms[SkontoPercent].value); offered {
		for _, m := range moneyIn(terms[SkontoPercent].at.Cell.Line) {
			if (m.Cents.Abs() - share(total.Abs(), rate)).Abs() <= 1 {
				r.Fields[SkontoAmount] = m.Field(m.Cents.Abs().String())
			}
		}
	}
}
