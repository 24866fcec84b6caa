package satzung

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// highestRate separates a Hebesatz from a year or an amount.
const highestRate = 1990 * amount.Euro

// mention is where a sentence names a tax.
type mention struct {
	key budget.Concept
	at  int
}

// rates finds the Hebesätze. A Kreis or an Amt names the same taxes as the base of its Umlage, which sets none.
func rates(paragraph words) (found []*clause) {
	for _, sentence := range paragraph.split(paragraph.startsSentence) {
		end := slices.IndexFunc(sentence, func(w Word) bool {
			return strings.Contains(w.folded, "umlage") || strings.HasPrefix(w.folded, "steuerkraft") || strings.HasPrefix(w.folded, "kleinbetr")
		})
		if end >= 0 {
			return append(found, ratesIn(sentence[:end], len(found) > 0 || !sentence[:end].has("hundert", "h", "vh", "prozent"))...)
		}
		found = append(found, ratesIn(sentence, true)...)
	}
	return found
}

func ratesIn(sentence words, wanted bool) (found []*clause) {
	taxes := mentions(sentence)
	if len(taxes) == 0 || !wanted {
		return nil
	}
	numbers := slices.DeleteFunc(sentence.numbers(), func(n number) bool {
		next := sentence.at(n.end)
		inColumn := (n.apart || next.apart || next.first || next.Text == "" || slices.Contains([]string{"auf", "von", "bisher", "um"}, sentence.at(n.from-1).folded)) && n.from > taxes[0].at && !strings.HasSuffix(n.Text, ".")
		return n.unit != percent && (n.unit != bare || !inColumn) || n.value >= highestRate
	})
	// The first rate shows whether the names stand before their rates or after them.
	namesFollow := len(numbers) > 0 && numbers[0].from < taxes[0].at
	// longestLink is the most words between two rates of one tax: "und für das Haushaltsjahr 2027 auf".
	const longestLink = 8
	end := 0
	var named []mention
	for i, n := range numbers {
		from, to := end, n.from
		if namesFollow {
			if from, to = n.end, len(sentence); i+1 < len(numbers) {
				to = numbers[i+1].from
			}
		}
		if here := slices.DeleteFunc(slices.Clone(taxes), func(m mention) bool { return m.at < from || m.at >= to }); len(here) > 0 {
			named = here
		} else if n.from-end > longestLink {
			named = nil
		}
		for _, m := range meant(named, n, sentence, namesFollow) {
			at := slices.IndexFunc(found, func(c *clause) bool { return c.key == m.key })
			if at < 0 {
				at, found = len(found), append(found, &clause{key: m.key, sentence: sentence, from: min(end, m.at)})
			}
			found[at].numbers = append(found[at].numbers, n)
		}
		end = n.end
	}
	return found
}

// meant picks among the taxes that are named between two rates: the one whose column the rate stands in, all that "und" joins, or the nearest.
func meant(named []mention, n number, sentence words, namesFollow bool) []mention {
	if len(named) == 0 || namesFollow {
		return named[:min(1, len(named))]
	}
	last := named[len(named)-1]
	if len(named) == 1 {
		return named
	}
	before := named[len(named)-2]
	if w := &sentence[last.at]; w.Line == sentence[before.at].Line && w.Line != n.Line && slices.ContainsFunc(sentence[before.at+1:last.at+1], func(w Word) bool { return w.apart }) {
		return []mention{slices.MinFunc(named, func(a, b mention) int {
			return int((sentence[a.at].X1 - n.X1).Abs() - (sentence[b.at].X1 - n.X1).Abs())
		})}
	}
	if before.key != last.key && last.at-before.at <= len("A und die") && sentence.at(last.at-1).folded == "und" {
		return named[len(named)-2:]
	}
	return named[len(named)-1:]
}

func mentions(sentence words) (found []mention) {
	// reach is how many words may part "land- und forstwirtschaftliche" from its "Grundstücke".
	const reach = 3
	for i := range sentence {
		key, weak := lexicon.ReadTax(sentence[i].folded, sentence.at(i+1).folded)
		if w := &sentence[i]; len(w.folded) == 1 && strings.ToUpper(w.Text) == w.Text && (strings.HasPrefix(w.Text, "(") || sentence.at(i-1).folded == "und") {
			key, _ = lexicon.ReadTax("grundsteuer", w.folded)
		}
		n := len(found) - 1
		if key != "" && (!weak || n < 0 || i-found[n].at > reach || sentence[i].first || sentence[found[n].at:i].has("h", "vh", "prozent")) {
			found = append(found, mention{key, i})
		}
	}
	return found
}
