package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"beleg/internal/paper/pdf"
	"beleg/internal/ui/export"
)

func (a *app) wordsCommand() *cobra.Command {
	var options pdf.Options
	cmd := &cobra.Command{
		Use:   "words FILE",
		Short: "Print each word of a PDF with its page and box, as TSV",
		Args:  takes("one PDF", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withPDF(args[0], options, func(_ []byte, doc *pdf.Document) error {
				return a.words(cmd.Context(), args[0], doc)
			})
		},
	}
	pdfFlags(cmd, &options)
	return cmd
}

func (a *app) words(ctx context.Context, name string, doc *pdf.Document) error {
	if _, err := io.WriteString(a.stdout, export.WordsHeader); err != nil {
		return err
	}
	var buf []byte
	var outcome error
	for p, err := range doc.Pages(ctx) {
		if err != nil {
			return about(name, err)
		}
		if p.Fault != "" {
			a.warn("%s: page %d: %s", name, p.Number, p.Fault)
			outcome = exitStatus(exitPerson)
		}
		buf = export.AppendWords(buf[:0], &p)
		if _, err := a.stdout.Write(buf); err != nil {
			return err
		}
	}
	return outcome
}
