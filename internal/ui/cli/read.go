package cli

import (
	"bytes"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/ext/blob"
	"beleg/internal/flow/pipeline"
	"beleg/internal/paper/pdf"
	"beleg/internal/ui/export"
	"beleg/internal/ui/report"
)

// The formats beside those of package export.
const (
	formatText    export.Format = "text"
	formatProfile export.Format = "profile"
)

type readRequest struct {
	file, report string
	format       export.Format
	pdf          pdf.Options
	overrides    overrideFlags
}

func (a *app) readCommand() *cobra.Command {
	var r readRequest
	cmd := &cobra.Command{
		Use:   "read FILE",
		Short: "Read and check one budget or invoice, and store nothing",
		Args:  takes("one PDF", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r.file = args[0]
			return a.read(cmd.Context(), &r)
		},
	}
	choiceFlag(cmd, &r.format, "format", "what to print", formatText, export.CSV, export.JSON, formatProfile)
	cmd.Flags().StringVar(&r.report, "report", "", "also write the status matrix and pictures of the findings to this HTML `file`")
	pdfFlags(cmd, &r.pdf)
	r.overrides.add(cmd)
	return cmd
}

func (a *app) read(ctx context.Context, r *readRequest) error {
	options, err := r.overrides.options()
	if err != nil {
		return err
	}
	if err := checkTarget("--report", r.report); err != nil {
		return err
	}
	return withPDF(r.file, r.pdf, func(content []byte, doc *pdf.Document) error {
		if done, err := a.readInvoice(ctx, r, content, doc); done || err != nil {
			return err
		}
		bar := a.progress(r.file)
		examined, err := a.examine(ctx, r.file, doc, options)
		if err != nil {
			return err
		}
		checked := examined.Checked
		a.warnOfIdleEntries(r.overrides.profile, options.Profile.ColumnsMissingFrom(checked.Reading.Profile), read.IdleForms(options.Profile, checked.Reading))
		if pipeline.Overrides(checked.Reading.Identity, r.overrides.municipality) {
			a.warn("%s: the document names %q, which --municipality has overridden", r.file, checked.Reading.Identity.Body)
		}
		shown := report.Document{Checked: pipeline.Rename(checked, r.overrides.municipality), File: r.file}
		if r.format == formatText || r.format == export.JSON || r.report != "" {
			shown.Digest = string(pipeline.Digest(checked.Reading))
		}
		if err := a.print(r.format, shown, content); err != nil {
			return err
		}
		if r.report != "" {
			var page bytes.Buffer
			err := report.HTML(ctx, &page, shown, doc, func(done, total int) { bar.show("picture", done, total) })
			bar.clear()
			if err != nil {
				return about(r.report, err)
			}
			if err := writeFile(r.report, page.Bytes()); err != nil {
				return err
			}
		}
		return about(r.file, pipeline.RequireWhole(checked.Reading))
	})
}

// examine reads and checks a file, scans included, and passes on the notes.
func (a *app) examine(ctx context.Context, name string, doc *pdf.Document, options read.Options) (examined pipeline.Examination, err error) {
	settings, _, err := a.settings()
	if err != nil {
		return examined, err
	}
	bar := a.progress(name)
	examined, err = pipeline.Examiner{Config: settings, Options: options, Progress: bar.show}.Examine(ctx, doc)
	bar.clear()
	if err != nil {
		return examined, about(name, err)
	}
	for _, note := range examined.Notes {
		a.warn("%s: %s", name, note)
	}
	return examined, nil
}

func (a *app) print(format export.Format, d report.Document, content []byte) error {
	switch format {
	case export.CSV:
		return export.Values(a.stdout, format, d.Checked)
	case export.JSON:
		return export.Document(a.stdout, export.Source{File: d.File, Document: string(blob.Sum(content)), Reading: d.Digest}, d.Checked)
	case formatProfile:
		return a.printProfile(d.Reading)
	default:
		return report.Text(a.stdout, d)
	}
}

// warnOfIdleEntries names what a profile speaks of and the document lacks.
func (a *app) warnOfIdleEntries(file string, titles, forms []string) {
	for _, cause := range forms {
		a.warn("%s: %s; 'beleg layout FILE' shows the forms and their fields", file, cause)
	}
	for _, title := range titles {
		a.warn("%s: no column of a plan has the title %q, so that entry of the profile does nothing; 'beleg read FILE --format profile' prints the titles", file, title)
	}
}

func (a *app) printProfile(r *budget.Reading) error {
	text, err := r.Profile.TOML()
	if err == nil {
		_, err = a.stdout.Write(text)
	}
	return err
}

// checkTarget catches a flag that swallowed the name of a PDF, as "--report *.pdf" would, before that is overwritten.
func checkTarget(flag, name string) error {
	if pipeline.IsPDFName(name) {
		return usageError{about(name, errors.New(flag+" names the file to write, which is no PDF"))}
	}
	return nil
}

func writeFile(name string, content []byte) error {
	return about(name, bare(os.WriteFile(name, content, 0o666)))
}
