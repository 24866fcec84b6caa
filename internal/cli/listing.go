package cli

import (
	"fmt"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"beleg/internal/export"
	"beleg/internal/pipeline"
)

// listFormatFlag adds the --format of a listing that can be read, opened in a spreadsheet or parsed.
func listFormatFlag(cmd *cobra.Command, format *export.Format) {
	choiceFlag(cmd, format, "format", "what to print", formatText, export.CSV, export.JSON)
}

// printAs prints a listing in one of those formats. amounts names the CSV's columns that may be negative.
func (a *app) printAs(format export.Format, value any, text func() []string, rows func() [][]string, amounts ...string) error {
	switch format {
	case export.JSON:
		return export.Indented(a.stdout, value)
	case export.CSV:
		return export.Table(a.stdout, rows(), amounts...)
	}
	return a.printLines(text()...)
}

// rightAligned pads the cells of some columns on their left.
func rightAligned(rows [][]string, which ...int) [][]string {
	for _, column := range which {
		width := 0
		for _, row := range rows {
			width = max(width, utf8.RuneCountInString(row[column]))
		}
		for _, row := range rows {
			row[column] = fmt.Sprintf("%*s", width, row[column])
		}
	}
	return rows
}

func selectionFlags(cmd *cobra.Command, s *pipeline.Selection) {
	cmd.Flags().StringArrayVar(&s.Municipalities, "municipality", nil, "only this one, by `name` or AGS; may be repeated")
	cmd.Flags().IntSliceVar(&s.Years, "year", nil, "only documents for these budget `years`")
}
