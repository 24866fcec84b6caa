package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/read"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/heap"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/registry"
	"beleg/internal/job/fault"
	"beleg/internal/paper/pdf"
	"beleg/internal/ui/export"
	"beleg/internal/ui/report"
)

// The formats beside those of package export.
const (
	formatText    export.Format = "text"
	formatProfile export.Format = "profile"
	formatFigures export.Format = "figures"
)

// largeFile, in bytes, separates a file whose loading alone repays preparing the heap.
const largeFile = 1 << 20

type readRequest struct {
	file, report string
	format       export.Format
	pdf          pdf.Options
	overrides    overrideFlags
	// attached is set if the file lay within the one that was named.
	attached bool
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
	choiceFlag(cmd, &r.format, "format", "what to print", formatText, export.CSV, export.JSON, formatFigures, formatProfile)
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
	if info, err := os.Stat(r.file); err == nil && info.Size() > largeFile {
		heap.Prepare()
	}
	return withPDF(r.file, r.pdf, func(content []byte, doc *pdf.Document) error {
		return a.readDocument(ctx, r, options, content, doc)
	})
}

func (a *app) readDocument(ctx context.Context, r *readRequest, options read.Options, content []byte, doc *pdf.Document) error {
	if doc.PageCount() <= invoicePages {
		doc.KeepPages()
	} else {
		heap.Prepare()
	}
	attached, err := doc.AttachedPDFs()
	if err != nil {
		a.warn("%s: %v", r.file, err)
	}
	if done, err := a.readInvoice(ctx, r, content, doc); done || err != nil {
		if len(attached) > 0 { // An invoice is whole without its enclosures.
			a.warn("%s: %s; 'beleg inbox run' takes each as a document", r.file, unreadAttachments(attached))
		}
		return err
	}
	examined, err := a.examine(ctx, r.file, doc, options)
	if err != nil {
		return err
	}
	if isCover := !examined.Reading.HasPlan() && doc.PageCount() == 1; isCover && len(attached) == 1 && attached[0].Fault == "" && !r.attached {
		return a.readAttached(ctx, *r, options, attached[0])
	}
	if err := a.showBudget(ctx, r, options, examined.Checked, content, doc); err != nil {
		return err
	}
	err = examine.RequireWhole(examined.Reading)
	if len(attached) > 0 {
		reason := unreadAttachments(attached) + "; 'beleg run' takes each as a document"
		if err != nil {
			reason = err.Error() + "; " + reason
		}
		err = &fault.StopError{Reason: reason}
	}
	return about(r.file, err)
}

// readAttached reads the only PDF of a portfolio in place of its cover sheet.
func (a *app) readAttached(ctx context.Context, r readRequest, options read.Options, attached pdf.AttachedPDF) error {
	a.warn("%s: its one page holds no budget, so the attached PDF %q is read, and page numbers are those of that", r.file, attached.Name)
	r.file, r.attached = fmt.Sprintf("%s (%q)", r.file, attached.Name), true
	doc, err := pdf.Open(attached.Content, r.pdf)
	if err != nil {
		return about(r.file, &fault.StopError{Reason: "not read: " + err.Error()})
	}
	return errors.Join(a.readDocument(ctx, &r, options, attached.Content, doc), doc.Close())
}

func unreadAttachments(attached []pdf.AttachedPDF) string {
	const shown = 10
	var names []string
	for _, a := range attached[:min(len(attached), shown)] {
		names = append(names, fmt.Sprintf("%.100q", a.Name))
	}
	if len(attached) > shown {
		names = append(names, "…")
	}
	return fmt.Sprintf("%s not read: %s", describe.Count(len(attached), "attached PDF"), strings.Join(names, ", "))
}

func (a *app) showBudget(ctx context.Context, r *readRequest, options read.Options, checked budget.Checked, content []byte, doc *pdf.Document) error {
	a.warnOfIdleEntries(r.overrides.profile, options.Profile.ColumnsMissingFrom(checked.Reading.Profile), read.IdleForms(options.Profile, checked.Reading))
	if registry.Overrides(checked.Reading.Identity, r.overrides.municipality) {
		a.warn("%s: the document names %q, which --municipality has overridden", r.file, checked.Reading.Identity.Body)
	}
	shown := report.Document{Checked: registry.Rename(checked, r.overrides.municipality), File: r.file}
	if r.format == formatText || r.format == export.JSON || r.report != "" {
		shown.Digest = string(ingest.Digest(checked.Reading))
	}
	if err := a.print(r.format, shown, content); err != nil || r.report == "" {
		return err
	}
	bar := a.progress(r.file)
	var page bytes.Buffer
	err := report.HTML(ctx, &page, shown, doc, func(done, total int) { bar.show("picture", done, total) })
	bar.clear()
	if err != nil {
		return about(r.report, err)
	}
	return writeFile(r.report, page.Bytes())
}

// examine reads and checks a file, scans included, and passes on the notes.
func (a *app) examine(ctx context.Context, name string, doc *pdf.Document, options read.Options) (examined examine.Examination, err error) {
	settings, _, err := a.settings()
	if err != nil {
		return examined, err
	}
	bar := a.progress(name)
	examined, err = examine.Examiner{Config: settings, Options: options, Progress: bar.show}.Examine(ctx, doc)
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
	case formatFigures:
		return export.KeyFigures(a.stdout, d.Checked)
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
	if ingest.IsPDFName(name) {
		return usageError{about(name, errors.New(flag+" names the file to write, which is no PDF"))}
	}
	return nil
}

func writeFile(name string, content []byte) error {
	return about(name, bare(os.WriteFile(name, content, 0o666)))
}
