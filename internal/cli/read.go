package cli

import (
	"github.com/spf13/cobra"

	"beleg/internal/export"
	"beleg/internal/pdf"
	"beleg/internal/pipeline"
)

func (a *app) readCommand() *cobra.Command {
	var (
		format    string
		options   pdf.Options
		overrides overrideFlags
	)
	cmd := &cobra.Command{
		Use:   "read FILE",
		Short: "Read and check one PDF, and store nothing",
		Args:  takes("one PDF", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			given, err := overrides.options()
			if err != nil {
				return err
			}
			return withPDF(args[0], options, func(_ []byte, doc *pdf.Document) error {
				bar := a.progress(args[0])
				checked, err := pipeline.Examine(cmd.Context(), doc, given, bar.pages)
				bar.clear()
				if err != nil {
					return about(args[0], err)
				}
				if err := export.Values(a.stdout, export.CSV, checked); err != nil {
					return err
				}
				return about(args[0], pipeline.RequirePlan(checked.Reading))
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", "csv")
	pdfFlags(cmd, &options)
	overrides.add(cmd)
	return cmd
}
