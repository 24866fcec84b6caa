package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/diff"
	"beleg/internal/budget/read"
	"beleg/internal/budget/summary"
	"beleg/internal/ext/blob"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/query"
	"beleg/internal/paper/pdf"
	"beleg/internal/ui/sheets"
)

func (a *app) diffCommand() *cobra.Command {
	var (
		out     sheetFlags
		options pdf.Options
		years   []int
		leaves  bool
	)
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "List what has changed between two editions, the largest change first",
		Long: "List what has changed between two editions, the largest change first.\n\n" +
			"Each is a PDF, or a stored edition as MUNICIPALITY:YEAR[:EDITION].",
		Args: takes("two PDFs or stored editions", 2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			var sides [2]diff.Edition
			for i, name := range args {
				var err error
				if sides[i], err = a.edition(cmd.Context(), name, options); err != nil {
					return err
				}
			}
			result := diff.Compare(sides[0], sides[1])
			result.Changes = slices.DeleteFunc(result.Changes, func(c diff.Change) bool {
				return leaves && !c.Leaf || len(years) > 0 && !slices.Contains(years, c.Year)
			})
			for _, note := range result.Notes {
				a.warn("%s", note)
			}
			return a.printSheet(out, result, func() []string { return changeLines(result) }, sheets.Changes(result.Changes))
		},
	}
	out.add(cmd)
	pdfFlags(cmd, &options)
	cmd.Flags().Var((*yearList)(&years), "year", "only figures for these `years`")
	cmd.Flags().BoolVar(&leaves, "leaves", false, "only the finest rows, without the sums that change with them")
	return cmd
}

// edition reads a file if there is one of that name, and else loads a stored edition.
func (a *app) edition(ctx context.Context, name string, options pdf.Options) (e diff.Edition, err error) {
	if _, err := os.Stat(name); err != nil && strings.Contains(name, ":") && !ingest.IsPDFName(name) {
		err := a.withData(ctx, driver.Open, func(data *driver.Data) (err error) {
			e, err = data.Query.StoredEdition(ctx, name)
			return err
		})
		return e, about(name, err)
	}
	err = withPDF(name, options, func(content []byte, doc *pdf.Document) error {
		examined, err := a.examine(ctx, name, doc, read.Options{})
		if err != nil {
			return err
		}
		checked := examined.Checked
		const shownRanges = 8
		for _, unread := range describe.Unread(checked.Reading, shownRanges) {
			a.warn("%s: not read: %s", name, unread)
		}
		if why := describe.PartlyRead(summary.AccountOf(checked.Reading)); why != "" {
			a.warn("%s: %s", name, why)
		}
		e = query.ReadEdition(checked, string(blob.Sum(content)))
		return about(name, examine.RequirePlan(checked.Reading))
	})
	return e, err
}

func changeTable(changes []diff.Change) []string {
	if len(changes) == 0 {
		return nil
	}
	rows := [][]string{{"Difference", "A", "B", "Change", "Pages", "Statement", "Column", "Unit", "Row"}}
	for _, c := range changes {
		amounts, pages := [2]string{"-", "-"}, [2]string{"-", "-"}
		for i, p := range []*diff.Printed{c.A, c.B} {
			if p == nil {
				continue
			}
			if amounts[i], pages[i] = p.Amount.German(), fmt.Sprint(p.Page); p.Status != budget.Verified {
				amounts[i] = "*" + amounts[i]
			}
		}
		rows = append(rows, cells(c.Difference.German(), amounts[0], amounts[1], c.Kind, pages[0]+" / "+pages[1], c.Statement,
			strings.TrimSpace(yearOf(c.Year)+" "+string(c.Phase)), cmp.Or(strings.TrimSpace(c.Owner+" "+c.Unit), "-"),
			strings.Join(strings.Fields(c.Measure+" "+c.Account+" "+c.Label), " ")))
	}
	return columns(rightAligned(rows, 0, 1, 2))
}

func changeLines(result diff.Result) []string {
	sum := fmt.Sprintf("%s; %s the same.", describe.Count(len(result.Changes), "change"), describe.Count(result.Equal, "figure"))
	if len(result.Changes) == 0 {
		return []string{sum}
	}
	return append(changeTable(result.Changes), "", sum+" * marks an amount that is not verified.")
}
