package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"beleg/internal/ext/blob"
	"beleg/internal/flow/survey"
	"beleg/internal/office/classify"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/paper/pdf"
)

// invoicePages is more than an invoice has, so that a budget is not read twice to find out what it is.
const invoicePages = 40

// readInvoice prints a file that begins with an invoice, a credit note or an order, and reports whether it is one.
func (a *app) readInvoice(ctx context.Context, r *readRequest, content []byte, doc *pdf.Document) (bool, error) {
	settings, _, err := a.settings()
	if err != nil || r.format == formatProfile || r.format == formatFigures || r.report != "" || r.overrides != (overrideFlags{}) || doc.PageCount() > invoicePages {
		return false, err
	}
	text, err := survey.Text(ctx, content, doc, r.pdf.Password)
	if err != nil {
		return false, about(r.file, err)
	}
	if len(text.XML) == 0 && len(text.Scanned()) == 0 && classify.OpensWithBudget(text.Pages) {
		return false, nil
	}
	// The first page alone says whether the others are worth their OCR.
	var parts []classify.Part
	for _, count := range []int{1, len(text.Pages)} {
		some := survey.Survey{Pages: text.Pages[:count]}
		if err := some.ReadScans(ctx, doc, settings.OCR); err != nil {
			return false, about(r.file, err)
		}
		parts = classify.Split(some.Pages, text.XML, nil)
		if kind := parts[0].Kind; kind == classify.Budget || kind == classify.Other && len(text.Scanned()) > 0 {
			return false, nil
		}
	}
	if len(parts) > 1 && parts[0].Kind == classify.Other && parts[0].Last == 1 { // a covering letter
		parts = parts[1:]
	}
	first := parts[0]
	if first.Kind == classify.Other || slices.ContainsFunc(parts, func(p classify.Part) bool { return p.Kind == classify.Budget }) {
		return false, nil
	}
	lines := form.Lay(text.Pages[first.First-1 : first.Last])
	read := invoice.Read(lines, classify.AttachmentsOf(first, text.Pages, text.XML))
	if read.Fields[invoice.Total].Value == "" && !invoice.ReadHead(lines).Titled { // It only cites invoices.
		return false, nil
	}
	read = read.As(first.Kind)
	read.Notes = append(read.Notes, text.Notes...)
	if first.First > 1 {
		read.Notes = append(read.Notes, "Page 1 was taken for a covering letter.")
	}
	if len(parts) > 1 {
		note := fmt.Sprintf("Another document begins on page %d and was not read; 'beleg inbox run' splits such files.", parts[1].First)
		read.Notes = append(read.Notes, note)
		a.warn("%s: %s", r.file, note)
	}
	shown := struct {
		invoice.Document
		File   string      `json:"file"`
		SHA256 blob.Digest `json:"document"`
		Pages  int         `json:"pages"`
	}{read, r.file, blob.Sum(content), doc.PageCount()}
	rows := [][]string{{"field", "value", "status", "source", "page"}}
	for _, name := range slices.Sorted(maps.Keys(read.Fields)) {
		f, page := read.Fields[name], ""
		if f.Page > 0 {
			page = strconv.Itoa(f.Page)
		}
		rows = append(rows, []string{name, f.Value, string(f.Status), f.Source, page})
	}
	return true, a.printAs(r.format, shown, func() []string {
		lines := paragraphs([]string{r.file + ": " + read.Kind}, columns(rows))
		for _, f := range read.Findings {
			lines = append(lines, "Finding on "+f.Field+": "+f.Message+".")
		}
		return append(lines, read.Notes...)
	}, func() [][]string { return rows })
}
