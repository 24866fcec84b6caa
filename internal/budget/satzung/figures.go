package satzung

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// role is what a number is among those of one key and year.
type role uint8

const (
	unsaid role = iota
	previous
	change
	// settled is the figure that holds from now on, and total one that adds up those before it.
	settled
	total
)

// entry is a number with what the words before and above it say.
type entry struct {
	number
	year int
	role role
}

// figures tells a clause's numbers apart by year and role. Where it cannot, it gives the quotation alone.
func (c *clause) figures(paragraph words, d Document) []budget.Stated {
	if c.nothing {
		return c.zeros(d)
	}
	quote := c.sentence[c.from:c.numbers[len(c.numbers)-1].end].text()
	unclear := []budget.Stated{{Key: c.key, Page: c.numbers[0].Page, Box: c.numbers[0].Displayed, Quote: quote, Unclear: true}}
	entries, guessed := c.entries(paragraph, d)
	var all []budget.Stated
	for len(entries) > 0 {
		year := entries[0].year
		own := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.year != year })
		entries = slices.DeleteFunc(entries, func(e entry) bool { return e.year == year })
		figures := settle(own, d)
		if figures == nil {
			return unclear
		}
		for _, s := range figures {
			if s.Key, s.Year, s.Quote = c.key, year, quote; guessed || year == 0 {
				s.Doubt = "no word says which year it is for"
			}
			if year == 0 || year >= d.Years.First && year <= d.Years.Last {
				all = append(all, s)
			}
		}
	}
	return all
}

func (c *clause) zeros(d Document) (all []budget.Stated) {
	years := slices.DeleteFunc(lexicon.YearsIn(c.sentence.text()), func(y int) bool { return y < d.Years.First || y > d.Years.Last })
	at := c.sentence.at(slices.IndexFunc(c.sentence, func(w Word) bool { return strings.HasPrefix(w.folded, "nicht") || strings.HasPrefix(w.folded, "kein") }))
	if at.Text == "" {
		return nil
	}
	for year := d.Years.First; year <= d.Years.Last; year++ {
		if len(years) == 0 || slices.Contains(years, year) {
			all = append(all, budget.Stated{Key: c.key, Year: year, Phase: budget.Budget, Page: at.Page, Box: at.Displayed, Quote: c.sentence.text()})
		}
	}
	return all
}

// entries gives each number its year and role. Guessed says that only their order told the years.
func (c *clause) entries(paragraph words, d Document) (entries []entry, guessed bool) {
	end, year := c.from, 0
	for i, n := range c.numbers {
		lead, above := c.sentence[min(end, n.from):n.from], titleOf(n, paragraph)
		e := entry{number: n, role: cmp.Or(roleAfter(lead), roleBelow(above))}
		if i+1 < len(c.numbers) && c.numbers[i+1].from == n.end {
			e.role = cmp.Or(roleBelow(above), e.role) // the first of a row's columns
		}
		// A row's label speaks of each of its columns.
		if n := len(entries) - 1; n >= 0 && len(lead) == 0 && entries[n].role == total {
			e.role = total
		}
		end = n.end
		named := yearsIn(lead, d)
		switch next, titled := c.sentence.at(n.end), lexicon.YearsIn(above.text()); {
		case strings.HasPrefix(next.Text, "(") && len(next.folded) == len("2026") && len(lexicon.YearsIn(next.Text)) == 1:
			year, end = lexicon.YearsIn(next.Text)[0], end+1
		case len(titled) == 1:
			year = titled[0]
		case len(named) == 1:
			year = named[0]
		case len(named) > 1 && len(entries) == 0 && named[len(named)-1] < named[len(named)-2]:
			year = named[len(named)-1]
		}
		if e.year = year; lead.has("vorjahr", "vorjahres") || above.has("vorjahr") {
			e.year = d.Years.First - 1
		}
		entries = append(entries, e)
	}
	return c.fillYears(entries, d)
}

// yearsIn lists the budget years that some words name, and leaves out those of dates and laws.
func yearsIn(ws words, d Document) (years []int) {
	for i := range ws {
		if strings.Count(strings.TrimRight(ws[i].Text, "."), ".") == 0 && !strings.HasSuffix(ws.at(i-2).Text, ".") || ws[i].first || strings.Contains(ws.at(i-1).folded, "jahr") {
			years = append(years, lexicon.YearsIn(ws[i].Text)...)
		}
	}
	return slices.DeleteFunc(slices.Compact(years), func(y int) bool { return y < d.Years.First || y > d.Years.Last })
}

// fillYears gives a year to the numbers that have none before or above them.
func (c *clause) fillYears(entries []entry, d Document) (_ []entry, guessed bool) {
	first, last := d.Years.First, d.Years.Last
	after := yearsIn(c.sentence[entries[0].end:], d)
	switch n := len(entries); {
	case first == last:
		for i := range entries {
			entries[i].year = cmp.Or(entries[i].year, first)
		}
	case n == 2 && entries[0].year == 0 && len(after) >= 2:
		entries[0].year, entries[1].year = after[0], after[1]
	case slices.ContainsFunc(entries, func(e entry) bool { return e.year != 0 }):
		// In "von 10 um 5 für das Jahr 2026 erhöht" the year comes late.
		for i := n - 2; i >= 0; i-- {
			entries[i].year = cmp.Or(entries[i].year, entries[i+1].year)
		}
	case n == 2 && entries[0].role != previous && entries[0].role != change:
		entries[0].year, entries[1].year = first, last
		return entries, true
	case len(after) == 1:
		for i := range entries {
			entries[i].year = after[0]
		}
	case n == 1 && (entries[0].unit != euros && c.key != lexicon.Stellen || c.key == lexicon.Liquiditaetskredite || c.sentence.has("jeweils", "je", "beide")):
		entries = append(entries, entries[0])
		entries[0].year, entries[1].year = first, last
	}
	return entries, false
}

// longestTitle is the most words that one line of a column's title has.
const longestTitle = 6

// titleOf gives the words of the header that stand above a number in a column.
func titleOf(n number, paragraph words) (title words) {
	if !n.apart && !n.first || n.first && n.X0 < paragraph.left()+longestTitle*n.Size {
		return nil
	}
	for _, line := range paragraph.split(func(i int) bool { return paragraph[i].first }) {
		if line[0].Page > n.Page || line[0].Page == n.Page && line[0].Line >= n.Line {
			break
		}
		if slices.ContainsFunc(line.numbers(), func(n number) bool { return n.unit != bare || n.marked || n.apart }) {
			continue
		}
		phrases := line.split(func(i int) bool { return line[i].apart })
		overlap := func(p words) page.Coord { return min(p[len(p)-1].X1, n.X1+2*n.Size) - max(p[0].X0, n.X0) }
		best := slices.MaxFunc(phrases, func(a, b words) int { return int(overlap(a) - overlap(b)) })
		if len(best) <= longestTitle && overlap(best) > -n.Size && (len(phrases) > 1 || best[0].X0 > n.X0-longestTitle*n.Size) {
			title = append(title, best...)
		}
	}
	return title
}

// roleAfter reads the last words before a number.
func roleAfter(lead words) role {
	const reach = 7
	for i := len(lead) - 1; i >= max(0, len(lead)-reach); i-- {
		switch w := lead[i].folded; {
		case w == "zusammen" || w == "insgesamt" || w == "summe":
			return total
		case w == "auf" && lead[max(0, i-1):i].has("zusammen", "insgesamt"):
		case w == "auf" || w == "nunmehr" || w == "neu" || w == "unveraendert":
			return settled
		case w == "um":
			return change
		case strings.HasPrefix(w, "bisher") || w == "von" && i == len(lead)-1 && !lead.has("hoehe"):
			return previous
		case lead[i].Kind == ledger.Figure:
			return unsaid
		}
	}
	return unsaid
}

func roleBelow(title words) role {
	switch folded := title.folded(); {
	case strings.Contains(folded, "bisher") || title.has("alt"):
		return previous
	case title.has("um", "mehr", "weniger", "mehrweniger", "veraenderung", "aenderung", "erhoeht", "vermindert"):
		return change
	case title.has("auf", "nunmehr", "neu", "neuer"):
		return settled
	}
	return unsaid
}

// settle picks the figure among the numbers of one key and year. It gives nil if they leave it open.
func settle(entries []entry, d Document) []budget.Stated {
	with := func(r role) []entry {
		return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.role != r })
	}
	last := entries[len(entries)-1]
	switch totals, news, olds, changes := with(total), with(settled), with(previous), with(change); {
	case len(entries) == 1 && last.role != change:
		return []budget.Stated{last.stated(budget.Budget)}
	case len(totals) == 1 && len(olds)+len(changes) == 0:
		s := totals[0].stated(budget.Budget)
		for _, e := range entries {
			if e.role != total {
				s.Terms = append(s.Terms, e.value)
			}
		}
		return []budget.Stated{s}
	case !slices.ContainsFunc(entries, func(e entry) bool { return e.value != last.value }) && len(changes) == 0:
		return []budget.Stated{last.stated(budget.Budget)}
	case len(olds)+len(changes) == 0 && !d.Nachtrag:
	case len(news) == 1:
		return amended(news[0], slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.role == settled }))
	case len(news) > 1 && len(olds) > 1 && last.role == settled: // parts, and then their total
		return amended(last, olds[len(olds)-1:])
	case len(news) == 0 && last.role == unsaid && d.Nachtrag:
		figures := amended(last, entries[:len(entries)-1])
		figures[0].Doubt = "no word says that it is the new figure"
		return figures[:1]
	}
	return nil
}

// amended gives a Nachtrag's new figure and its old one. The change is unsigned, and goes the way that leads from one to the other.
func amended(now entry, others []entry) []budget.Stated {
	figures := []budget.Stated{now.stated(budget.Budget)}
	at := slices.IndexFunc(others, func(e entry) bool { return e.role == previous })
	if at < 0 {
		return figures
	}
	old := others[at]
	figures = append(figures, old.stated(budget.Previous))
	var step amount.Cents
	for i, e := range others {
		if i != at {
			step += e.value.Abs()
		}
	}
	if now.value < old.value {
		step = -step
	}
	if step != 0 {
		figures[0].Terms, figures[1].Terms = []amount.Cents{old.value, step}, []amount.Cents{now.value, -step}
	}
	return figures
}

func (e entry) stated(phase budget.Phase) budget.Stated {
	s := budget.Stated{Phase: phase, Value: e.value, Page: e.Page, Box: e.Displayed}
	if e.rounded {
		s.Doubt = "it is rounded"
	}
	return s
}
