package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
	"beleg/internal/ui/export"
)

func (a *app) inboxExportCommand() *cobra.Command {
	var (
		format    export.Format
		output    string
		selection inbox.Selection
		all       bool
	)
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the register of incoming invoices",
		Long:  "Write a row for each invoice and credit note, by default for the final ones. A credit note's amounts are negative.",
		Args:  takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("format") {
				format = formatOf(output)
			}
			if !slices.Contains(export.InvoiceFormats(), format) {
				return usageError{fmt.Errorf("the register is written as one of %v, not as %s", export.InvoiceFormats(), format)}
			}
			if err := a.checkOutput(&output, format); err != nil {
				return err
			}
			if len(selection.States) == 0 && !all {
				selection.States = []inbox.State{inbox.Final}
			}
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				bookings, waiting, err := inbox.RecordsOf(data.Storage).Register(cmd.Context(), selection)
				if err != nil {
					return refusedUsage(err)
				}
				if waiting > 0 {
					a.warn("not listed, since not final yet: %s; --all or --state lists them", describe.Count(waiting, "invoice"))
				}
				write := func(out io.Writer) error { return export.Invoices(out, format, bookings) }
				if output == "" {
					return write(a.stdout)
				}
				return writeWhole(output, write)
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to write; without it, the ending of --output decides", export.InvoiceFormats()...)
	flags := cmd.Flags()
	flags.StringVarP(&output, "output", "o", "", "write to this `file` in place of stdout")
	flags.StringVar(&selection.Period, "period", "", "only those dated in this `period`: 2026, 2026-Q1, 2026-03, or FIRST..LAST")
	flags.Var(choices[inbox.State]{&selection.States, inbox.States}, "state", "only these states (default final)")
	flags.BoolVar(&all, "all", false, "every state")
	return cmd
}
