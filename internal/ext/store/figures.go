package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/register"
	"beleg/internal/paper/amount"
)

// Sheets gives, for each preferred series of a body's own budget in some years and statements, what it prints of a concept.
func (t Tx) Sheets(ctx context.Context, body Body, concept budget.Concept, statements []budget.Statement, years []int) ([]compare.Sheet, error) {
	runs, err := t.series(ctx, body, Filter{Years: years, Scopes: []budget.Scope{budget.Core}, OnlyPreferred: true, statements: statements})
	if err != nil {
		return nil, err
	}
	var sheets []compare.Sheet
	for _, run := range runs {
		outline := &compare.Outline{Units: run.units.List, Mappings: run.units.Mappings}
		at := map[int]int{}
		for _, number := range slices.Sorted(maps.Keys(run.shared)) {
			v := run.shared[number]
			at[number] = len(sheets)
			sheets = append(sheets, compare.Sheet{Source: v.Source, Outline: outline, Unit: v.unit, Statement: v.Statement, Year: v.Year, Phase: v.Phase})
		}
		var content string
		err := t.each(ctx, "conceptFigures", []any{run.run, string(concept), slices.Min(years), slices.Max(years)}, []any{&content}, func() error {
			for line := range strings.SplitSeq(content, "\n") {
				series, row, ok := parseFigure(line)
				if !ok {
					return fmt.Errorf("a figure of import run %d is damaged", run.run)
				}
				if i, wanted := at[series]; wanted {
					sheets[i].Rows = append(sheets[i].Rows, row)
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

type figuresKey struct {
	concept budget.Concept
	year    int
}

// figures gathers the content of the table of that name.
type figures map[figuresKey][]byte

// add takes a cell if its row stands for its concept, or is an account of it. A "davon" row or a sub-line is neither.
func (f figures) add(c budget.Checked, cell int, series int64) {
	at := &c.Reading.Cells[cell]
	table := &c.Reading.Tables[at.Table]
	row := &table.Rows[at.Row]
	if row.Concept == "" || row.Measure != "" || table.Statement == budget.Other || table.Statement == budget.Investition ||
		row.Account == "" && (row.Role == budget.Memo || row.Role == budget.Detail) {
		return
	}
	key := figuresKey{row.Concept, table.Columns[at.Column].Year}
	b := append(f[key], '\n')
	for _, n := range [...]int64{series, int64(at.Page), int64(at.Amount), int64(slices.Index(statuses[:], c.Proof.Statuses[cell]))} {
		b = append(strconv.AppendInt(b, n, 10), '\t')
	}
	f[key] = append(append(append(b, row.Account...), '\t'), strings.ReplaceAll(at.Printed, "\n", " ")...)
}

func (f figures) write(ctx context.Context, run int64, rows rowSink) error {
	for _, key := range slices.SortedFunc(maps.Keys(f), func(a, b figuresKey) int { return cmp.Or(cmp.Compare(a.concept, b.concept), a.year-b.year) }) {
		rows.add(ctx, run, string(key.concept), int64(key.year), string(f[key][1:]))
	}
	return rows.finish(ctx)
}

func parseFigure(line string) (series int, row compare.Row, ok bool) {
	var numbers [4]int64
	for i := range numbers {
		var field string
		var err error
		field, line, _ = strings.Cut(line, "\t")
		if numbers[i], err = strconv.ParseInt(field, 10, 64); err != nil {
			return 0, row, false
		}
	}
	if numbers[3] < 0 || numbers[3] >= int64(len(statuses)) {
		return 0, row, false
	}
	account, printed, ok := strings.Cut(line, "\t")
	cents := amount.Cents(numbers[2])
	return int(numbers[0]), compare.Row{Account: account, Page: int(numbers[1]), Amount: cents, Step: stepOf(printed, cents), Status: statuses[numbers[3]]}, ok
}

// stepOf gives the value of the last printed digit, from which the scale can be told.
func stepOf(printed string, cents amount.Cents) amount.Cents {
	number, ok := amount.Parse(printed)
	if !ok {
		return 0
	}
	for _, scale := range []int64{1, 1000, 1_000_000} {
		if scaled, _ := number.Cents(scale); scaled.Abs() == cents.Abs() {
			return number.Step(scale)
		}
	}
	return 0
}

// Populations lists what the register has said of a body's residents, the oldest first.
func (t Tx) Populations(ctx context.Context, body Body) ([]compare.Population, error) {
	level, ars, _ := strings.Cut(body.Key, ":")
	counts, err := all(ctx, t, "populations", func(p *compare.Population) []any { return []any{&p.Date, &p.Residents} }, level, ars)
	builtin, known := register.FindBuiltin(ars)
	own := compare.Population{Residents: builtin.Population, Date: builtin.Date.Format(time.DateOnly)}
	// An imported count without a day would lose against any that has one.
	at, dated := slices.BinarySearchFunc(counts, own, func(a, b compare.Population) int { return cmp.Compare(a.Date, b.Date) })
	if known && !dated && (len(counts) == 0 || counts[0].Date != "") {
		counts = slices.Insert(counts, at, own)
	}
	return counts, err
}
