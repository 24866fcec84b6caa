package cli

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/query"
	"beleg/internal/ui/sheets"
)

// shownRows is how many lines of a ranking the text has by default.
const shownRows = 10

// limitFlag gives the rows to print of a ranking: all of them in a file, unless the flag is given.
func limitFlag(cmd *cobra.Command, out *sheetFlags) func(total int) int {
	limit := cmd.Flags().Uint("limit", 0, fmt.Sprintf("list only this `number` of the largest (default %d as text, and else all)", shownRows))
	return func(total int) int {
		if *limit == 0 && out.format == formatText {
			return min(total, shownRows)
		}
		return int(min(uint(total), cmp.Or(*limit, uint(total))))
	}
}

func (a *app) changesCommand() *cobra.Command {
	var (
		out sheetFlags
		q   query.ChangeQuestion
	)
	cmd := &cobra.Command{
		Use:   "changes MUNICIPALITY",
		Short: "List what has changed since last year's plan, since the draft or by a Nachtrag",
		Args:  takes("a municipality", 1, 1),
	}
	out.add(cmd)
	limit := limitFlag(cmd, &out)
	cmd.Flags().IntVar(&q.Year, "year", 0, "the budget `year` (default the latest)")
	cmd.Flags().Var(choice[query.Baseline]{&q.Since, query.Baselines}, "since", "what to set the plan against (default the first that is stored)")
	cmd.Flags().Var(choice[budget.Statement]{&q.Statement, query.ChangedStatements}, "statement", "this statement (default the first that is stored)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q.Municipality = args[0]
		return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
			c, err := data.Query.Changes(cmd.Context(), q)
			if err != nil {
				return err
			}
			for _, note := range c.Notes {
				a.warn("%s", note)
			}
			c.Rows = c.Rows[:limit(c.RowsTotal)]
			return a.printSheet(out, c, func() []string {
				title := fmt.Sprintf("%s, %d, %s: A is %s, and B the plan", c.Municipality, c.Year, c.Statement,
					map[query.Baseline]string{query.SinceLastYear: "last year's plan", query.SinceDraft: "the draft", query.ByNachtrag: "before the Nachtrag"}[c.Since])
				return append(paragraphs([]string{title}, changeTable(c.Totals), changeTable(c.Rows)), "",
					fmt.Sprintf("%d of %s in the finest rows. * marks an amount that is not verified.", len(c.Rows), describe.Count(c.RowsTotal, "change")))
			}, sheets.Changes(c.Rows))
		})
	}
	return cmd
}

func (a *app) investmentsCommand() *cobra.Command {
	var out sheetFlags
	cmd := &cobra.Command{
		Use:   "investments MUNICIPALITY",
		Short: "List the largest investments with their total cost and years",
		Args:  takes("a municipality", 1, 1),
	}
	out.add(cmd)
	limit, year := limitFlag(cmd, &out), cmd.Flags().Int("year", 0, "the budget `year` (default the latest)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
			found, err := data.Query.Investments(cmd.Context(), args[0], *year)
			if err != nil {
				return err
			}
			found.List = found.List[:limit(found.Total)]
			return a.printSheet(out, found, func() []string { return investmentLines(found) }, sheets.Investments(found))
		})
	}
	return cmd
}

func investmentLines(found query.Investments) []string {
	title := fmt.Sprintf("%s, %d: %d of %s", found.Municipality, found.Year, len(found.List), describe.Count(found.Total, "measure"))
	if found.Total == 0 {
		return []string{fmt.Sprintf("No investments of %s are stored for %d.", found.Municipality, found.Year)}
	} else if found.ByUnit {
		title = fmt.Sprintf("%s, %d: %d of %s, since no single measures are printed", found.Municipality, found.Year, len(found.List), describe.Count(found.Total, "unit"))
	}
	rows := [][]string{{"Total", strconv.Itoa(found.Year), "Years", "Total is", "Page", "Measure", "Unit"}}
	for _, v := range found.List {
		mark := doubtMark(v.Status)
		rows = append(rows, cells(marked(&v.Total, mark), marked(v.InYear, mark), v.Years(),
			map[bool]string{true: "printed", false: "added up"}[v.TotalPrinted], v.Page, cmp.Or(describe.Words(v.Code, v.Name), "-"), describe.Words(v.Unit, v.UnitName)))
	}
	return append(paragraphs([]string{title}, columns(rightAligned(rows, 0, 1))), "", "* is not verified.")
}
