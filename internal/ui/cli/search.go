package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/fulltext"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/query"
	"beleg/internal/ui/export"
)

func (a *app) searchCommand() *cobra.Command {
	var (
		format export.Format
		s      query.Search
	)
	cmd := &cobra.Command{
		Use:   "search WORD...",
		Short: "Find the rows, sections and measures that have all of some words",
		Long: "Find the rows, sections and measures that have all of some words. Case, umlauts and endings do not matter,\n" +
			"and a word is also found as part of a longer one.",
		Args: takes("words", 1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if s.Words = strings.Join(args, " "); s.Limit < 1 {
				return usageError{errors.New("--limit must be at least 1")}
			}
			if _, err := fulltext.Parse(s.Words); err != nil {
				return usageError{err}
			}
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				found, err := data.Query.Search(cmd.Context(), s)
				if err != nil {
					return err
				}
				err = a.printAs(format, found, func() []string { return hitLines(found) }, func() [][]string { return hitRows(found) }, "amount")
				if found.Total > len(found.Hits) {
					a.warn("these are %d of %s; --limit shows more", len(found.Hits), describe.Count(found.Total, "hit"))
				}
				if found.RowsTotal > len(found.Rows) {
					a.warn("these are %d of %s; --limit shows more", len(found.Rows), describe.Count(found.RowsTotal, "row"))
				}
				if found.RowsUnsearched > 0 {
					a.warn("the rows of %d municipalities were not searched; give --municipality, or see 'beleg compare'", found.RowsUnsearched)
				}
				if found.Unsearched > 0 {
					a.warn("not searched, for want of sections: %s; see 'beleg status'", describe.Count(found.Unsearched, "document"))
				}
				return err
			})
		},
	}
	listFormatFlag(cmd, &format)
	selectionFlags(cmd, &s.Selection)
	cmd.Flags().Var(choices[section.Kind]{&s.Kinds, append(section.Kinds(), store.MeasureKind, query.RowKind)}, "kind", "only these kinds")
	cmd.Flags().IntVar(&s.Limit, "limit", 50, "list at most this `number` of hits")
	return cmd
}

// titleOf names a document's part.
func titleOf(c query.Citation) string {
	title := c.Municipality + ", " + c.Years + " " + c.Edition
	if c.Scope != budget.Core {
		title += ", " + string(c.Scope)
	}
	return title
}

func hitLines(found query.Found) (lines []string) {
	if found.Total+found.RowsTotal == 0 {
		return []string{"Nothing was found."}
	}
	if len(found.Rows) > 0 {
		rows := [][]string{{"Euros", "Row", "Municipality", "Column", "Unit", "Page", "Value"}}
		for _, r := range found.Rows {
			rows = append(rows, cells(marked(&r.Amount, doubtMark(r.Status)), describe.Words(r.Account, r.Label), r.Municipality,
				describe.Words(yearOf(r.Year), string(r.Phase), string(r.Statement), string(r.Direction)), cmp.Or(r.Unit, "-"), r.Page, r.Value))
		}
		lines = append(columns(rightAligned(rows, 0)), "")
	}
	for _, h := range found.Hits {
		line := fmt.Sprintf("%s, p. %d, %s", titleOf(h.Citation), h.Page, h.Kind)
		if h.Unit != "" {
			line += ": " + h.Unit + " " + h.UnitName
		}
		lines = append(lines, line, "  "+h.Excerpt)
	}
	return lines
}

const citationTitles = "municipality ags scope document document_years edition "

func citationCells(c query.Citation, more ...any) []string {
	return append(cells(c.Municipality, c.AGS, c.Scope, c.Document, c.Years, c.Edition), cells(more...)...)
}

func hitRows(found query.Found) [][]string {
	rows := [][]string{strings.Fields(citationTitles + "kind unit unit_name page excerpt year phase statement amount status value")}
	for _, h := range found.Hits {
		rows = append(rows, citationCells(h.Citation, h.Kind, h.Unit, h.UnitName, h.Page, h.Excerpt, "", "", "", "", "", ""))
	}
	for _, r := range found.Rows {
		rows = append(rows, citationCells(r.Citation, query.RowKind, r.Unit, r.UnitName, r.Page, describe.Words(r.Account, r.Label), r.Year, r.Phase, r.Statement, r.Amount, r.Status, r.Value))
	}
	return rows
}

func (a *app) sectionsCommand() *cobra.Command {
	var s query.Selection
	cmd := &cobra.Command{
		Use:   "sections",
		Short: "Print the stored sections as JSON, each with its whole text and its places",
		Args:  takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				return export.IndentedList(a.stdout, func(add func(query.CitedSection) error) error { return data.Query.Sections(cmd.Context(), s, add) })
			})
		},
	}
	choiceFlag(cmd, new(export.Format), "format", "what to print", export.JSON)
	selectionFlags(cmd, &s)
	return cmd
}

func sectionRows(s store.TextTotals) [][]string {
	rows := [][]string{{"Sections", "Documents", "Without sections", "Characters in sections", "Units without description"}}
	if s.Documents+s.Missing == 0 {
		return rows
	}
	return append(rows, cells(s.Sections, s.Documents, s.Missing, fmt.Sprint(s.InSections, " of ", s.Characters), fmt.Sprint(s.Undescribed, " of ", s.Units)))
}
