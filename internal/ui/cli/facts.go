package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/fact"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/query"
	"beleg/internal/ui/export"
)

func (a *app) factsCommand() *cobra.Command {
	var (
		format export.Format
		s      query.Selection
		kinds  []fact.Kind
	)
	cmd := &cobra.Command{
		Use:   "facts",
		Short: "List the investment measures and the Satzung's key figures",
		Args:  takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				facts, err := data.Query.Facts(cmd.Context(), s, kinds)
				if err != nil {
					return err
				}
				return a.printAs(format, facts, func() []string { return factLines(facts) }, func() [][]string { return factRows(facts) }, "value")
			})
		},
	}
	listFormatFlag(cmd, &format)
	selectionFlags(cmd, &s)
	cmd.Flags().Var(choices[fact.Kind]{&kinds, fact.Kinds()}, "kind", "only these kinds")
	cmd.AddCommand(a.drawCommand())
	return cmd
}

func (a *app) drawCommand() *cobra.Command {
	var s query.Selection
	cmd := &cobra.Command{
		Use:   "draw",
		Short: "Have a model draw facts from the Vorbericht and the Erläuterungen; this costs money",
		Args:  takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withOptions(cmd.Context(), driver.Open, func(data *driver.Data, options driver.Options) error {
				drawn, err := data.Query.DrawFacts(cmd.Context(), options.Models, s)
				if err != nil {
					return err
				}
				return a.printLines(fmt.Sprintf("%s: %s kept, %d dropped for want of a verbatim quotation",
					describe.Count(drawn.Documents, "document"), describe.Count(drawn.Kept, "fact"), drawn.Dropped))
			})
		},
	}
	selectionFlags(cmd, &s)
	return cmd
}

func pagesOf(f *fact.Fact) string {
	var pages []int
	for _, p := range f.Places {
		pages = append(pages, p.Page)
	}
	slices.Sort(pages)
	return strings.Join(pageList(slices.Compact(pages)), ", ")
}

func yearOf(year int) string {
	if year == 0 {
		return ""
	}
	return strconv.Itoa(year)
}

func factLines(facts []query.CitedFact) (lines []string) {
	if len(facts) == 0 {
		return []string{"No facts are stored for that."}
	}
	for i, f := range facts {
		if i == 0 || f.Citation != facts[i-1].Citation {
			lines = append(lines, titleOf(f.Citation))
		}
		line := "  " + strings.Join(strings.Fields(string(f.Kind)+" "+f.Code+" "+f.Name), " ")
		if f.Unit != "" {
			line += " (" + f.Unit + " " + f.UnitName + ")"
		}
		lines = append(lines, line+", p. "+pagesOf(&f.Fact))
		if len(f.Figures) == 0 {
			lines = append(lines, "    „"+f.Quote+"“")
		}
		for n, figure := range f.Figures {
			if n == 0 || figure.Direction != f.Figures[n-1].Direction {
				lines = append(lines, "    "+fmt.Sprintf("%-4s", figure.Direction))
			} else {
				lines[len(lines)-1] += "; "
			}
			lines[len(lines)-1] += strings.TrimSpace(fmt.Sprintf("%s %s %s", yearOf(figure.Year), figure.Phase, figure.Value.German()))
			if figure.Status != budget.Verified {
				lines[len(lines)-1] += " (" + string(figure.Status) + ")"
			}
		}
	}
	return lines
}

// factRows has a row for each figure, and one for a fact without any.
func factRows(facts []query.CitedFact) [][]string {
	rows := [][]string{strings.Fields(citationTitles + "kind unit unit_name code name pages quote year phase direction value status")}
	for _, f := range facts {
		row := citationCells(f.Citation, f.Kind, f.Unit, f.UnitName, f.Code, f.Name, pagesOf(&f.Fact), f.Quote)
		if len(f.Figures) == 0 {
			rows = append(rows, append(row, make([]string, len(rows[0])-len(row))...))
		}
		for _, x := range f.Figures {
			rows = append(rows, slices.Concat(row, cells(yearOf(x.Year), x.Phase, x.Direction, x.Value, x.Status)))
		}
	}
	return rows
}
