package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/query"
	"beleg/internal/ui/export"
	"beleg/internal/ui/sheets"
)

func (a *app) figuresCommand() *cobra.Command {
	var (
		out     sheetFlags
		q       query.FigureQuestion
		sources bool
	)
	cmd := &cobra.Command{
		Use:   "figures [MUNICIPALITY...]",
		Short: "List income, spending, debt, tax rates and ratios by municipality and year",
		Long: "List income, spending, debt, tax rates and ratios by municipality and year, in total and per resident.\n\n" +
			"A year is given as its Jahresabschluss has it, or else as planned. A figure that no document states is left blank.",
		RunE: func(cmd *cobra.Command, args []string) error {
			if q.Municipalities = append(q.Municipalities, args...); q.Peers && len(q.Municipalities) != 1 {
				return usageError{errors.New("--peers needs one municipality")}
			}
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				years, err := data.Query.Figures(cmd.Context(), q)
				if err != nil {
					return err
				}
				tables, text := []export.Sheet{sheets.Figures(years), sheets.Sources(years)}, func() []string { return figureLines(years) }
				if sources {
					tables, text = tables[1:], func() []string { return sourceLines(years) }
				}
				return a.printSheet(out, years, text, tables...)
			})
		},
	}
	out.add(cmd)
	municipalitiesFlag(cmd, &q.Municipalities)
	cmd.Flags().Var((*yearList)(&q.Years), "year", "only these `years`")
	cmd.Flags().Var(choice[budget.Phase]{&q.Phase, []budget.Phase{query.AllPhases, budget.Budget, budget.Actual, budget.Forecast, budget.Adjusted}},
		"phase", "this phase, or all for plan beside actual (default one row for each year)")
	cmd.Flags().BoolVar(&q.Peers, "peers", false, "add the municipalities of the same level that are nearest in size")
	cmd.Flags().BoolVar(&sources, "sources", false, "list each figure with the page and the values that it rests on")
	return cmd
}

// figureText marks a figure that is not verified.
func figureText(f *keyfigure.Figure, perResident bool) string {
	switch {
	case f == nil:
		return "-"
	case perResident:
		return marked(f.PerResident, doubtMark(f.Status))
	}
	return marked(&f.Value, doubtMark(f.Status))
}

func doubtMark(status budget.Status) string {
	if status == budget.Verified {
		return ""
	}
	return "*"
}

func residentsText(p *compare.Population) string {
	if p == nil {
		return "unknown"
	}
	return fmt.Sprintf("%s (%s)", describe.Grouped(p.Residents), cmp.Or(p.Date, "undated"))
}

func phaseText(y query.TownYear) string {
	text := string(y.Phase)
	if y.Scope != budget.Core {
		text += " " + string(y.Scope)
	}
	if y.Kameral {
		text += " kameral"
	}
	return text
}

// figureLines has all figures of a single municipality, and the main ones of several.
func figureLines(years []query.TownYear) []string {
	const legend = "* is not verified, and - is stated in no stored document."
	if len(years) == 0 {
		return []string{"No figures are stored for that."}
	}
	if years[0].Key == years[len(years)-1].Key {
		return append(paragraphs([]string{years[0].Municipality}, townLines(years)), "", legend)
	}
	shown := []keyfigure.Key{keyfigure.Income, keyfigure.Spending, keyfigure.Result, keyfigure.Taxes, keyfigure.Investments, keyfigure.Debt}
	rows := [][]string{{"Municipality", "Year", "Phase", "Income", "Spending", "Result", "Taxes", "Investments", "Debt", "In euros", "Residents"}}
	for _, y := range years {
		row, unit := cells(y.Municipality, y.Year.Year, phaseText(y)), "in total"
		if y.Population != nil {
			unit = "per resident"
		}
		for _, key := range shown {
			row = append(row, figureText(y.Figures[key], y.Population != nil))
		}
		rows = append(rows, append(row, unit, residentsText(y.Population)))
	}
	return append(columns(rightAligned(rows, 3, 4, 5, 6, 7, 8)), "", legend+" --format csv has all figures.")
}

func townLines(years []query.TownYear) []string {
	row := func(title string, cell func(query.TownYear) string) []string {
		cells := []string{title}
		for _, y := range years {
			cells = append(cells, cell(y))
		}
		return cells
	}
	rows := [][]string{row("", func(y query.TownYear) string { return strconv.Itoa(y.Year.Year) }), row("", phaseText)}
	for _, d := range keyfigure.Definitions {
		title := string(d.Key) + map[keyfigure.Unit]string{keyfigure.Euros: " €", keyfigure.Percent: " %"}[d.Unit]
		rows = append(rows, row(title, func(y query.TownYear) string { return figureText(y.Figures[d.Key], false) }))
		if slices.ContainsFunc(years, func(y query.TownYear) bool { return y.Figures[d.Key] != nil && y.Figures[d.Key].PerResident != nil }) {
			rows = append(rows, row("  per resident", func(y query.TownYear) string { return figureText(y.Figures[d.Key], true) }))
		}
	}
	var counts []string
	for i, y := range years {
		rightAligned(rows, i+1)
		counts = append(counts, residentsText(y.Population))
	}
	return append(columns(rows), "", "Residents: "+strings.Join(slices.Compact(counts), ", "))
}

func sourceLines(years []query.TownYear) []string {
	const shownValues = 3
	rows := [][]string{{"Municipality", "Year", "Phase", "Figure", "Value", "Status", "Document", "Page", "Values for 'beleg show'"}}
	for _, y := range years {
		for _, d := range keyfigure.Definitions {
			if f := y.Figures[d.Key]; f != nil {
				ids := strings.Join(f.Values[:min(shownValues, len(f.Values))], " ")
				if len(f.Values) > shownValues {
					ids += " …"
				}
				rows = append(rows, cells(y.Municipality, y.Year.Year, phaseText(y), d.Key, f.Value.German(), f.Status, f.Document[:shortDigest], f.Page, ids))
			}
		}
	}
	return columns(rightAligned(rows, 4))
}
