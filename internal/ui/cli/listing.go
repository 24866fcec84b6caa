package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"beleg/internal/flow/query"
	"beleg/internal/ui/export"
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

// printTable prints rows of text, the first of which has the titles. In JSON these are the keys.
func (a *app) printTable(format export.Format, rows [][]string) error {
	objects := make([]map[string]string, len(rows)-1)
	for i, row := range rows[1:] {
		objects[i] = map[string]string{}
		for column, title := range rows[0] {
			objects[i][title] = row[column]
		}
	}
	return a.printAs(format, objects, func() []string { return columns(rows) }, func() [][]string { return rows })
}

// printListing prints a table of items, which JSON gives whole. An empty list is [] there.
func printListing[T any](a *app, format export.Format, titles string, list []T, row func(T) []string) error {
	return a.printAs(format, append([]T{}, list...), func() []string { return tabulate(titles, list, row) },
		func() [][]string { return rowsOf(strings.ToLower(strings.ReplaceAll(titles, " ", "_")), list, row) })
}

// listedRows is how much of a long list is printed as text without --all.
const listedRows = 50

// allFlag adds --all, and returns a function that gives the number of rows to print.
func allFlag(cmd *cobra.Command) func() int {
	all := cmd.Flags().Bool("all", false, fmt.Sprintf("print long lists whole, and not their first %d rows", listedRows))
	return func() int {
		if *all {
			return math.MaxInt
		}
		return listedRows
	}
}

// shortTable aligns a table that has only some of total rows below its titles, and says how many it lacks.
func shortTable(rows [][]string, total int) []string {
	lines := columns(rows)
	if more := total - (len(rows) - 1); more > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more; --all lists them", more))
	}
	return lines
}

// printLongListing is [printListing] with at most limit rows of text. CSV and JSON have all.
func printLongListing[T any](a *app, format export.Format, limit int, titles string, list []T, row func(T) []string) error {
	if format != formatText || len(list) <= limit {
		return printListing(a, format, titles, list, row)
	}
	return a.printLines(shortTable(rowsOf(titles, list[:limit], row), len(list))...)
}

// areaFlags add --land and --kreis.
func areaFlags(cmd *cobra.Command, land, kreis *string) {
	cmd.Flags().StringVar(land, "land", "", "only this Land, by `name` or letters")
	cmd.Flags().StringVar(kreis, "kreis", "", "only this Kreis, by `name` or key")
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

func municipalitiesFlag(cmd *cobra.Command, names *[]string) {
	cmd.Flags().StringArrayVar(names, "municipality", nil, "only this one, by `name` or AGS; may be repeated")
}

func selectionFlags(cmd *cobra.Command, s *query.Selection) {
	municipalitiesFlag(cmd, &s.Municipalities)
	cmd.Flags().Var((*yearList)(&s.Years), "year", "only documents for these budget `years`")
}

// sheetFlags are those of an answer that may also be saved for a spreadsheet.
type sheetFlags struct {
	format export.Format
	file   string
}

func (f *sheetFlags) add(cmd *cobra.Command) {
	choiceFlag(cmd, &f.format, "format", "what to print", formatText, export.CSV, export.XLSX, export.JSON)
	cmd.Flags().StringVarP(&f.file, "output", "o", "", "write to this `file`; its ending stands for --format")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		for _, format := range []export.Format{export.CSV, export.XLSX, export.JSON} {
			if !cmd.Flags().Changed("format") && strings.EqualFold(filepath.Ext(f.file), format.Extension()) {
				f.format = format
			}
		}
		if f.format == export.XLSX && f.file == "" {
			return usageError{errors.New("xlsx is no text; give --output FILE")}
		}
		return nil
	}
}

// printSheet prints an answer as the flags ask. Only xlsx has room for more than the first table.
func (a *app) printSheet(f sheetFlags, value any, text func() []string, tables ...export.Sheet) error {
	write := func(out io.Writer) error {
		switch f.format {
		case export.JSON:
			return export.Indented(out, value)
		case export.CSV:
			return export.WriteSheet(out, export.CSV, tables[0])
		case export.XLSX:
			return export.Workbook(out, tables...)
		}
		return writeLines(out, text())
	}
	if f.file == "" {
		return write(a.stdout)
	}
	return writeWhole(f.file, write)
}
