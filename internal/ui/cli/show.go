package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"beleg/internal/budget/edition"
	"beleg/internal/budget/picture"
	"beleg/internal/budget/summary"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/query"
	"beleg/internal/paper/pdf"
	"beleg/internal/ui/export"
	"beleg/internal/ui/report"
)

func (a *app) showCommand() *cobra.Command {
	var (
		format  export.Format
		picture string
		options pdf.Options
	)
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Print where a stored value comes from, and the sums that prove it",
		Args:  takes("the id of one value", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			id, err := edition.ParseID(args[0])
			if err != nil {
				return usageError{err}
			}
			if err := checkTarget("--picture", picture); err != nil {
				return err
			}
			return a.withData(ctx, driver.Open, func(data *driver.Data) error {
				origin, err := data.Query.Show(ctx, id)
				if err != nil {
					return err
				}
				if err := a.printOrigin(format, origin); err != nil || picture == "" {
					return err
				}
				png, err := pictureOf(ctx, data, origin, options)
				if err != nil {
					return about(origin.Document.Name, err)
				}
				return writeFile(picture, png)
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	cmd.Flags().StringVar(&picture, "picture", "", "also save a picture of the value's spot to this PNG `file`")
	passwordFlag(cmd, &options)
	return cmd
}

func (a *app) printOrigin(format export.Format, o query.Origin) error {
	run := o.Document.Current
	shown := report.Origin{
		Value: export.Row(o.Row), File: o.Document.Name, Reading: run.Reading, Core: run.Core, Family: run.Family,
		Run: run.ID, ImportedAt: run.ImportedAt, Sums: summary.SumsOf(o.Checked, o.Cell), Disputes: o.Disputes,
	}
	if format == export.JSON {
		return export.Indented(a.stdout, shown)
	}
	return shown.Text(a.stdout)
}

func pictureOf(ctx context.Context, data *driver.Data, o query.Origin, options pdf.Options) ([]byte, error) {
	content, err := data.Query.RawFile(ctx, o.Document)
	if err != nil {
		return nil, err
	}
	doc, err := pdf.Open(content, options)
	if err != nil {
		return nil, err
	}
	camera := picture.Camera{Pages: doc}
	png, err := camera.Picture(ctx, o.Row.Page, o.Row.Box)
	return png, errors.Join(err, doc.Close())
}
