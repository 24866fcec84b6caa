// Package examine reads and checks one PDF in this process and stores nothing. The stages take the same steps.
package examine

import (
	"context"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/job/fault"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
)

// Progress is told how many of some pages or files are done.
type Progress func(done, total int)

// Examine reads and checks a document's text. Its pages stream through the reader, and no artifact is made.
// An [Examiner] reads its scans too.
func Examine(ctx context.Context, doc *pdf.Document, options read.Options, progress Progress) (budget.Checked, error) {
	return examine(ctx, doc, options, nil, progress)
}

func examine(ctx context.Context, doc *pdf.Document, options read.Options, scanned Scans, progress Progress) (_ budget.Checked, err error) {
	defer fault.Contain(&err)
	reader, err := read.New(options)
	if err != nil {
		return budget.Checked{}, err
	}
	reader.AddAll(func(yield func(*page.Page) bool) {
		for p, failure := range doc.Pages(ctx) {
			if err = failure; err != nil || !yield(scanned.Replace(&p)) {
				return
			}
			progress(p.Number, doc.PageCount())
		}
	})
	if err != nil {
		return budget.Checked{}, err
	}
	return reader.Checked(), nil
}
