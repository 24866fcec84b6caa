// Package pipeline puts the stages in order and drives them: fetch, pages, read, check, preview, import.
//
// Each stage is a file stage_*.go. The planner derives a document's next jobs from the results that
// are stored, and a [Driver] works them. [Examine] is the short cut that stores nothing.
package pipeline

import (
	"context"
	"errors"
	"fmt"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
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

func examine(ctx context.Context, doc *pdf.Document, options read.Options, scanned scans, progress Progress) (_ budget.Checked, err error) {
	defer contain(&err)
	reader, err := read.New(options)
	if err != nil {
		return budget.Checked{}, err
	}
	reader.AddAll(func(yield func(*page.Page) bool) {
		for p, failure := range doc.Pages(ctx) {
			if err = failure; err != nil || !yield(scanned.replace(&p)) {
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

// ErrInternal is a fault of the program that one document brought out.
var ErrInternal = errors.New("beleg failed on this document")

// contain turns a panic into an error, so that one document cannot end a batch.
func contain(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("%w: %v at %s; please report it with the file", ErrInternal, p, panicSite())
	}
}
