package meaning

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
)

// continuesRow mends a row that a page break cuts in two.
func (r *Reader) continuesRow(source *table.Row, next *row, k keyed) bool {
	d := r.flow.open
	if d == nil || len(d.rows) == 0 || r.flow.linesSince > neighbourLines {
		return false
	}
	last := d.rows[len(d.rows)-1]
	if rest := textOf(source); completes(last.label.text, rest) {
		k = keyed{text: rest}
	}
	if k.line != "" || k.code != "" || k.operator != 0 || lexicon.IsHeading(k.text) || lexicon.IsOpener(k.text) {
		return false
	}
	if last.page != next.page-1 || r.title.Statement != d.title.Statement || (len(last.cells) > 0 && len(next.cells) > 0) || !r.flow.layout.resembles(d.layout) {
		return false
	}
	open := table.EndsOpen(last.label.text) || heading.StartsLower(k.text) || strings.HasPrefix(k.text, "(")
	if len(next.cells) == 0 && (!k.bold || last.bold && k.indent == last.indent) && !next.label.in(budget.Finanz).Sum && !next.label.in(budget.Ergebnis).Sum && !strings.HasPrefix(k.text, "Ein-") && r.flow.layout == d.layout && len(r.pending) == r.units.repeats(r.pending) {
		open = open || len(last.cells) > 0 && (last.line != "" && d.title.Statement != budget.Investition || last.line+last.account != "" && k.indent == last.indent && !d.kameral)
	}
	if !open && (len(next.cells) == 0 || last.line == "" && last.account == "" && (len(last.cells) > 0 || last.label.statutory())) {
		return false
	}
	last.label = r.labels.of(joinWrapped([]string{last.label.text, k.text}))
	if len(next.cells) > 0 {
		last.cells, last.page, last.region = next.cells, next.page, next.region
	}
	return true
}

// joinSplitRows mends the rows of a numbered table that were cut between their number and their amounts.
func (r *Reader) joinSplitRows(d *draft) {
	for i := len(d.rows) - 2; i >= 0 && !d.kameral; i-- {
		start, rest := d.rows[i], d.rows[i+1]
		if start.line == "" || len(start.cells) > 0 || rest.line != "" || len(rest.cells) == 0 || rest.heads || len(rest.account) > 3 && !strings.Contains(rest.account, ",") && !isRange(rest.account) {
			continue
		}
		words, open := rest.label.words(), table.EndsOpen(start.label.text)
		isAlone := i+2 == len(d.rows) || d.rows[i+2].line != "" || len(d.rows[i+2].account) >= shortestAccount-1 || d.rows[i+2].isPartial()
		if words.Partial || words.Aside || !open && (!isAlone || words.Sum || start.page != rest.page) {
			continue
		}
		start.label = r.labels.of(joinWrapped([]string{start.label.text, rest.label.text}))
		start.cells, start.page, start.region = rest.cells, rest.page, rest.region
		d.rows = slices.Delete(d.rows, i+1, i+2)
	}
}

func textOf(source *table.Row) string {
	parts := make([]string, len(source.Lines))
	for i, line := range source.Lines {
		parts[i] = line.Text()
	}
	return joinWrapped(parts)
}

// completes recognises the rest of a label that starts as a row's keys do: "22 und 25)", or "-bedarf" after "Überschuss/".
func completes(start, rest string) bool {
	if strings.HasSuffix(start, "/") {
		return len(rest) > 1 && rest[0] == '-' && heading.StartsLower(rest[1:])
	}
	return strings.Count(start, "(") > strings.Count(start, ")") && strings.Count(rest, ")") > strings.Count(rest, "(")
}

// isCutOff reports whether the last row of a page, which has no amounts, is the start of the table's next line.
func (r *Reader) isCutOff(next *row, k keyed) bool {
	if !table.EndsOpen(k.text) && !next.label.words().Sum {
		return false
	}
	if k.line != "" {
		return r.follows(next)
	}
	return (k.operator != 0 || lexicon.IsOpener(k.text) || next.label.words().Sum && table.EndsOpen(k.text)) && r.flow.open != nil
}

// closesLabel gives the last row of the page before the line that closes its parenthesis, where nothing else of the table follows.
func (r *Reader) closesLabel(line ledger.Line) bool {
	d := r.flow.open
	if d == nil || len(d.rows) == 0 || !r.page.atTop() {
		return false
	}
	last := d.rows[len(d.rows)-1]
	if last.page != r.page.number-1 || !completes(last.label.text, line.Text()) {
		return false
	}
	last.label = r.labels.of(joinWrapped([]string{last.label.text, line.Text()}))
	return true
}

// isHeadless reports whether a row at the top of a page lacks the number or account that its table's rows have.
func (d *draft) isHeadless(next *row) bool {
	n := len(d.rows)
	if n == 0 || d.rows[n-1].page == next.page || next.line != "" || next.account != "" || next.heads || len(next.cells) == 0 {
		return false
	}
	if text := next.label.text; strings.HasSuffix(text, ")") && !strings.Contains(text, "(") && !strings.ContainsAny(text[max(len(text)-2, 0):], "0123456789*") {
		return true
	}
	words := next.label.words()
	if words.Sum || words.Partial || words.Aside || next.kameralConcept().Sum && d.kameral {
		return false
	}
	return d.kameral || slices.ContainsFunc(d.rows, func(r *row) bool { return r.line != "" })
}
