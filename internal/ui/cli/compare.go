package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/mapping"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/query"
	"beleg/internal/paper/amount"
	"beleg/internal/ui/sheets"
)

func (a *app) compareCommand() *cobra.Command {
	var (
		out sheetFlags
		c   query.Comparison
	)
	cmd := &cobra.Command{
		Use:   "compare CONCEPT|ROW [BEREICH|GRUPPE...]",
		Short: "Set municipalities or years side by side",
		Long: "Set municipalities or years side by side for a concept, in total and per resident.\n\n" +
			"With no Bereich or Gruppe it takes the whole budget from the Gesamtplan.\n" +
			"They are given by number or name; 'beleg dictionary frame' lists them.\n" +
			"In place of a concept, give the name of a row, such as Kreisumlage, or the first digits of an account.",
		Args: takes("a concept, and any Bereiche or Gruppen", 1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			c.Concept = cmp.Or(lexicon.ConceptNamed(args[0]), budget.Concept(args[0]))
			for _, arg := range args[1:] {
				class, err := mapping.ParseClass(arg)
				if err != nil {
					return usageError{err}
				}
				c.Classes = append(c.Classes, class)
			}
			if err := c.CheckConcept(); err != nil {
				return usageError{err}
			}
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				found, err := data.Query.Compare(cmd.Context(), c)
				if errors.Is(err, query.ErrNoConcept) {
					return usageError{err}
				} else if err != nil {
					return err
				}
				return a.printSheet(out, found, func() []string { return comparisonLines(c, found) }, sheets.Comparison(found))
			})
		},
	}
	out.add(cmd)
	municipalitiesFlag(cmd, &c.Municipalities)
	cmd.Flags().Var((*yearList)(&c.Years), "year", "the `years` (default the budget year that most municipalities have)")
	cmd.Flags().Var(choice[budget.Statement]{&c.Statement, []budget.Statement{budget.Ergebnis, budget.Finanz, budget.Verwaltung, budget.Vermoegen}},
		"statement", "take the concept from this statement (default its own; both kameral ones are added up)")
	cmd.Flags().Var(choice[budget.Phase]{&c.Phase, []budget.Phase{budget.Budget, budget.Actual, budget.Forecast, budget.Adjusted}},
		"phase", "only this phase (default the first of budget, actual and forecast that is stored, and a Jahresabschluss's actual)")
	return cmd
}

// comparisonLines puts the partial amounts in a table of their own, so that nobody takes one for the smallest.
func comparisonLines(c query.Comparison, found []query.Cell) []string {
	var names, notes []string
	for _, class := range c.Classes {
		names = append(names, class.Code()+" "+class.Name())
	}
	titles := []string{"Municipality", "Year", "Class", "Euros", "Per resident", "State", "Phase", "Residents", "Source"}
	rows, partial := [][]string{titles}, [][]string{titles}
	for _, cell := range found {
		mark, table := "", &rows
		if cell.State == compare.Partial {
			mark, table = "*", &partial
		}
		*table = append(*table, cells(cell.Municipality, cell.Year, cell.Class, marked(cell.Amount, mark), marked(cell.PerResident, mark),
			cell.State, cmp.Or(cell.Phase, "-"), residentsText(cell.Population), cmp.Or(sheets.Citations(cell, 4), "-")))
		if len(cell.Notes) > 0 {
			notes = append(notes, fmt.Sprintf("%s, %d, %s: %s.", cell.Municipality, cell.Year, cell.Class, strings.Join(cell.Notes, "; ")))
		}
	}
	lines := paragraphs([]string{string(c.Concept) + " in " + cmp.Or(strings.Join(names, "; "), "the whole budget")}, columns(rightAligned(rows, 3, 4)))
	if len(partial) > 1 {
		lines = append(append(lines, "", "Known only in part, and not to be compared:"), columns(rightAligned(partial, 3, 4))...)
	}
	if notes != nil {
		lines = append(append(lines, ""), notes...)
	}
	return lines
}

func marked(c *amount.Cents, mark string) string {
	if c == nil {
		return "-"
	}
	return mark + c.German()
}

func pageList(pages []int) []string {
	list := make([]string, len(pages))
	for i, p := range pages {
		list[i] = strconv.Itoa(p)
	}
	return list
}
