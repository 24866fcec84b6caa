package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// Totals is what a body's own budget prints of a concept as a whole, in one year.
type Totals struct {
	Columns []compare.Column
	// Sums lacks the phases in which no row has the concept.
	Sums []PhaseSum
}

// PhaseSum is the total of one phase.
type PhaseSum struct {
	Phase budget.Phase
	compare.Sum
}

// bodyYear is a row of body_years. Both lists have an item on each line, and a total names its sources by their line.
type bodyYear struct {
	own              bool
	columns, sources numbering[string]
}

// storeTotals works out the whole budget's total of each concept, so that a comparison of all bodies need not.
func (t Tx) storeTotals(ctx context.Context, id int64, body Body, parts []Part) error {
	years := map[int]*bodyYear{}
	yearOf := func(year int) *bodyYear {
		years[year] = cmp.Or(years[year], new(bodyYear))
		return years[year]
	}
	for _, p := range parts {
		for year := p.Years.First; year <= p.Years.Last; year++ {
			yearOf(year).own = true
		}
	}
	whole, err := t.wholeBudget(ctx, body)
	if err != nil {
		return err
	}
	for _, name := range []string{"dropBodyYears", "dropTotals"} {
		if err := t.exec(ctx, name, id); err != nil {
			return err
		}
	}
	for _, c := range whole.Columns() {
		yearOf(c.Year).columns.of(fmt.Sprintf("%s\t%s\t%t", c.Statement, c.Phase, c.Closed))
	}
	rows := t.bulk("totals", "body year concept phase cents unverified pages notes")
	for _, total := range whole.Totals() {
		var cents any
		if total.Amount != nil {
			cents = int64(*total.Amount)
		}
		rows.add(ctx, id, int64(total.Year), string(total.Concept), string(total.Phase), cents, int64(total.Unverified),
			yearOf(total.Year).cite(total.Sources), strings.Join(total.Notes, "\n"))
	}
	if err := rows.finish(ctx); err != nil {
		return err
	}
	rows = t.bulk("body_years", "year body body_key own columns sources")
	for _, year := range slices.Sorted(maps.Keys(years)) {
		y := years[year]
		rows.add(ctx, int64(year), id, body.Key, y.own, strings.Join(y.columns.list, "\n"), strings.Join(y.sources.list, "\n"))
	}
	return rows.finish(ctx)
}

// wholeBudget gathers the preferred sheets of a body's own budget, with the rows of all concepts.
func (t Tx) wholeBudget(ctx context.Context, body Body) (*compare.Whole, error) {
	runs, err := t.series(ctx, body, Filter{Scopes: []budget.Scope{budget.Core}, OnlyPreferred: true, unmapped: true})
	if err != nil {
		return nil, err
	}
	whole := new(compare.Whole)
	for _, run := range runs {
		v, err := t.readValues(ctx, run.run)
		if err != nil {
			return nil, err
		}
		sheets := slices.Repeat([]int{budget.None}, len(v.series))
		for number, sheet := range run.sheets() {
			if sheet.Statement != budget.Other && sheet.Statement != budget.Investition && sheet.Year != 0 {
				sheets[number] = whole.AddSheet(sheet)
			}
		}
		concepts := make([]*compare.ConceptRows, len(v.wordings))
		for i := range v.wordings {
			if w := &v.wordings[i]; w.standsForConcept() {
				concepts[i] = whole.RowsOf(w.concept)
			}
		}
		row := func(i int32) compare.Row { return v.cells[i].toCompare(&v.wordings[v.cells[i].wording]) }
		for i := range v.cells {
			if c := &v.cells[i]; concepts[c.wording] != nil && sheets[c.series] != budget.None {
				concepts[c.wording].Add(sheets[c.series], c.index, row)
			}
		}
	}
	return whole, nil
}

// cite gives a line for each source: its number, and its pages.
func (y *bodyYear) cite(sources []compare.Source) string {
	var text []byte
	for _, s := range sources {
		text = strconv.AppendInt(text, int64(y.sources.of(s.Document+"\t"+s.Years+"\t"+s.Edition)), 10)
		for _, page := range s.Pages {
			text = strconv.AppendInt(append(text, ' '), int64(page), 10)
		}
		text = append(text, '\n')
	}
	return string(text)
}

func parseCitations(text, sources string) (list []compare.Source, ok bool) {
	list, known := []compare.Source{}, strings.Split(sources, "\n")
	for line := range strings.Lines(text) {
		var numbers []int
		for field := range strings.FieldsSeq(line) {
			n, err := strconv.Atoi(field)
			if numbers = append(numbers, n); err != nil || n < 0 {
				return nil, false
			}
		}
		if len(numbers) == 0 || numbers[0] >= len(known) {
			return nil, false
		}
		document, years, edition := threeFields(known[numbers[0]])
		list = append(list, compare.Source{Document: document, Years: years, Edition: edition, Pages: numbers[1:]})
	}
	return list, true
}

func threeFields(line string) (first, second, third string) {
	first, line, _ = strings.Cut(line, "\t")
	second, third, _ = strings.Cut(line, "\t")
	return first, second, third
}

// Totals gives those of one body, or with an empty key those of all, by their keys.
func (t Tx) Totals(ctx context.Context, key string, concept budget.Concept, year int) (map[string]*Totals, error) {
	query, args := "totalsOfAll", []any{string(concept), year}
	if key != "" {
		query, args = "totalsOfBody", append(args, key)
	}
	var (
		columns, sources, phase, pages, notes string
		cents                                 sql.NullInt64
		unverified                            int64
	)
	found, statements := map[string]*Totals{}, lexicon.StatementsOf(concept)
	err := t.each(ctx, query, args, []any{&key, &columns, &sources, &phase, &cents, &unverified, &pages, &notes}, func() error {
		own := found[key]
		if own == nil {
			own = &Totals{Columns: parseColumns(columns, year, statements)}
			found[key] = own
		}
		if phase == "" {
			return nil
		}
		cited, ok := parseCitations(pages, sources)
		if !ok {
			return fmt.Errorf("a total of %s is damaged", key)
		}
		sum := compare.Sum{Unverified: amount.Cents(unverified), Sources: cited, Notes: []string{}}
		if cents.Valid {
			sum.Amount = new(amount.Cents(cents.Int64))
		}
		if notes != "" {
			sum.Notes = strings.Split(notes, "\n")
		}
		sum.SetState()
		own.Sums = append(own.Sums, PhaseSum{budget.Phase(phase), sum})
		return nil
	})
	return found, err
}

func parseColumns(text string, year int, statements []budget.Statement) (columns []compare.Column) {
	for line := range strings.SplitSeq(text, "\n") {
		if statement, phase, closed := threeFields(line); slices.Contains(statements, budget.Statement(statement)) {
			columns = append(columns, compare.Column{Statement: budget.Statement(statement), Year: year, Phase: budget.Phase(phase), Closed: closed == "true"})
		}
	}
	return columns
}

// CommonYear is the latest of the budget years that most bodies have a document for, or 0.
func (t Tx) CommonYear(ctx context.Context) (int, error) { return one[int](ctx, t, "commonYear") }
