package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/edition"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/query"
	"beleg/internal/ui/export"
)

// exportFlags are those of the command export.
type exportFlags struct {
	format         export.Format
	municipalities []string
	output         string
	filter         store.Filter
	all, partition bool
}

func (a *app) exportCommand() *cobra.Command {
	var e exportFlags
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write stored values",
		Long: "Write stored values: by default the verified ones of core budgets, each from its preferred edition.\n\n" +
			"--status and --scope replace their default, and --all lifts every default. Lists take commas.\n" +
			"Where finer rows are left out, their sum is the leaf. A total that the leaves still miss is named, and the exit status is 3.",
		Args: takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			e.filter = e.filter.WithDefaults(!e.all)
			if !cmd.Flags().Changed("format") {
				if e.format = formatOf(e.output); e.partition {
					e.format = export.Parquet
				}
			}
			if e.partition && (e.format != export.Parquet || e.output == "" || e.output == "-") {
				return usageError{errors.New("--partition writes a folder of Parquet files: give --format parquet and --output FOLDER")}
			}
			if err := a.checkOutput(&e.output, e.format); err != nil {
				return err
			}
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error { return a.export(cmd.Context(), data.Query, e) })
		},
	}
	choiceFlag(cmd, &e.format, "format", "what to write; without it, the ending of --output decides", export.Formats()...)
	flags := cmd.Flags()
	flags.StringVarP(&e.output, "output", "o", "", "write to this `file` in place of stdout")
	flags.BoolVar(&e.partition, "partition", false, "make --output a new folder, with a Parquet file for each Land and year")
	municipalitiesFlag(cmd, &e.municipalities)
	flags.Var((*yearList)(&e.filter.Years), "year", "only figures for these `years`")
	flags.Var(choices[budget.Status]{&e.filter.Statuses, []budget.Status{budget.Verified, budget.Unchecked, budget.Mismatch}},
		"status", "only these statuses (default verified)")
	flags.Var(choices[budget.Scope]{&e.filter.Scopes, budget.Scopes()}, "scope", "only these scopes (default core)")
	flags.BoolVar(&e.all, "all", false, "every status, scope and edition")
	return cmd
}

func (a *app) export(ctx context.Context, data *query.Data, e exportFlags) (err error) {
	var (
		rows int
		open []query.OpenTotal
	)
	write := func(out io.Writer) error {
		stream, err := export.New(out, e.format)
		if err != nil {
			return err
		}
		defer stream.Discard()
		if open, err = data.Export(ctx, e.municipalities, e.filter, func(r *edition.Row) error {
			rows++
			return stream.Write((*export.Row)(r))
		}); err != nil {
			return err
		}
		return stream.Close()
	}
	switch {
	case e.partition:
		err = writeWholeFolder(e.output, func(folder string) (err error) {
			files := export.NewPartitions(folder)
			open, err = data.ExportByLand(ctx, e.municipalities, e.filter, func(land string, r *edition.Row) error {
				rows++
				return files.Write(land, (*export.Row)(r))
			})
			return cmp.Or(err, files.Close())
		})
	case e.output == "":
		err = write(a.stdout)
	default:
		err = writeWhole(e.output, write)
	}
	if err == nil && rows == 0 && !e.all {
		a.warn("no value passes the filters; --all adds other statuses, scopes and editions")
	}
	if err != nil || len(open) == 0 {
		return err
	}
	for _, o := range open {
		a.warn("%s", openTotalText(o))
	}
	a.warn("the export is written, but its leaves do not add up to %s; 'beleg findings' and --status show what is not verified", describe.Count(len(open), "total"))
	return exitStatus(exitPerson)
}

func openTotalText(o query.OpenTotal) string {
	text := strings.Join(strings.Fields(fmt.Sprint(o.Municipality, " ", o.Enterprise, ", ", o.Statement, " ", yearOf(o.Year), " ", o.Phase, " ", o.Direction)), " ")
	text = strings.Replace(text, " ,", ",", 1) + ": the leaves come to " + o.Leaves.German() + " €"
	switch {
	case o.Missing > 0:
		text += ", and " + o.Missing.German() + " € is missing"
	case o.Missing < 0:
		text += ", which is " + o.Missing.Abs().German() + " € too much"
	}
	if o.NoGesamtplan {
		text += "; no Gesamtplan shows that all units are there"
	}
	return text
}

// formatOf gives the first format whose files end like this one, else CSV.
func formatOf(name string) export.Format {
	for _, format := range export.Formats() {
		if strings.EqualFold(filepath.Ext(name), format.Extension()) {
			return format
		}
	}
	return export.CSV
}

// checkOutput makes the name of stdout empty, and refuses to write a binary format to a terminal.
func (a *app) checkOutput(output *string, format export.Format) error {
	if *output == "-" {
		*output = ""
	}
	if file, ok := a.stdout.(*os.File); ok && *output == "" && format.Binary() && term.IsTerminal(int(file.Fd())) {
		return usageError{fmt.Errorf("%s is not for a terminal: give --output FILE, or redirect stdout", format)}
	}
	return nil
}
