package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/picture"
	"beleg/internal/budget/read"
	"beleg/internal/budget/summary"
	"beleg/internal/paper/pdf"
	"beleg/internal/ui/export"
)

type layoutRequest struct {
	file, picture string
	page          int
	format        export.Format
	pdf           pdf.Options
	overrides     overrideFlags
}

func (a *app) layoutCommand() *cobra.Command {
	var r layoutRequest
	cmd := &cobra.Command{
		Use:   "layout FILE",
		Short: "Show the forms that the reader finds in a budget, and why it reads them so",
		Long: "Show the forms that the reader finds in a budget, and why it reads them so. A form is a table layout that\n" +
			"the document fills in again and again. Nothing is stored.\n\n" +
			"The picture frames each table in blue, its columns in green, its unit's heading in orange and unread amounts in red.",
		Args: takes("one PDF", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if r.file = args[0]; cmd.Flags().Changed("page") && r.page < 1 {
				return usageError{errors.New("--page counts from 1")}
			}
			return a.layout(cmd.Context(), &r)
		},
	}
	choiceFlag(cmd, &r.format, "format", "what to print", formatText, export.JSON)
	cmd.Flags().IntVar(&r.page, "page", 0, "only the forms on the page with this `number`, with their regions and units")
	cmd.Flags().StringVar(&r.picture, "picture", "", "also draw that page, or else the first with a plan, into this PNG `file`")
	pdfFlags(cmd, &r.pdf)
	r.overrides.addForReader(cmd)
	return cmd
}

func (a *app) layout(ctx context.Context, r *layoutRequest) error {
	options, err := r.overrides.options()
	if err != nil {
		return err
	}
	if err := checkTarget("--picture", r.picture); err != nil {
		return err
	}
	options.AllRivals = true
	return withPDF(r.file, r.pdf, func(_ []byte, doc *pdf.Document) error {
		if r.page > doc.PageCount() {
			return fmt.Errorf("%s has %s, and no page %d", r.file, describe.Count(doc.PageCount(), "page"), r.page)
		}
		examined, err := a.examine(ctx, r.file, doc, options)
		if err != nil {
			return err
		}
		reading := examined.Reading
		a.warnOfIdleEntries(r.overrides.profile, options.Profile.ColumnsMissingFrom(reading.Profile), read.IdleForms(options.Profile, reading))
		if err := a.printLayout(r, summary.LayoutOf(reading, r.page)); err != nil || r.picture == "" {
			return err
		}
		drawn := cmp.Or(r.page, summary.FirstPlanPage(reading))
		if r.page == 0 {
			a.warn("%s shows page %d; --page chooses another", r.picture, drawn)
		}
		camera := picture.Camera{Pages: doc}
		png, err := camera.Layout(ctx, summary.LayoutOf(reading, drawn))
		if err != nil {
			return about(r.file, err)
		}
		return writeFile(r.picture, png)
	})
}

func (a *app) printLayout(r *layoutRequest, l summary.Layout) error {
	if r.format == formatText {
		return describe.Layout(a.stdout, r.file, l)
	}
	return export.Indented(a.stdout, struct {
		File string `json:"file"`
		summary.Layout
	}{r.file, l})
}
