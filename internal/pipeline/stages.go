package pipeline

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"sync"

	"beleg/internal/artifact"
	"beleg/internal/blob"
	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/read"
	"beleg/internal/page"
	"beleg/internal/pdf"
)

// PagesVersion changes whenever the same file may give other pages.
const PagesVersion = 1

type (
	// PagesArtifact is a range of pages.
	PagesArtifact = artifact.Of[[]page.Page]
	// ReadingArtifact is a document as read.
	ReadingArtifact = artifact.Of[budget.Reading]
	// ProofArtifact is the verdict on a reading.
	ProofArtifact = artifact.Of[budget.Proof]
)

var (
	pagesKind   = artifact.Kind[[]page.Page]{Name: "pages", Version: PagesVersion}
	readingKind = artifact.Kind[budget.Reading]{Name: "reading", Version: read.Version}
	proofKind   = artifact.Kind[budget.Proof]{Name: "proof", Version: check.Version}
)

// Pages is the stage that reads the pages from first to last.
func Pages(ctx context.Context, doc *pdf.Document, first, last int) (_ PagesArtifact, err error) {
	defer contain(&err)
	pages, err := doc.Range(ctx, first, last)
	if err != nil {
		return nil, err
	}
	return pagesKind.Encode(&pages), nil
}

// Read is the stage that makes a reading of all ranges of pages, which come in order.
func Read(ranges iter.Seq2[PagesArtifact, error], options read.Options) (_ ReadingArtifact, err error) {
	defer contain(&err)
	reader, err := read.New(options)
	if err != nil {
		return nil, err
	}
	for encoded, err := range ranges {
		if err != nil {
			return nil, err
		}
		pages, err := pagesKind.Decode(encoded)
		if err != nil {
			return nil, err
		}
		for i := range *pages {
			reader.Add(&(*pages)[i])
		}
	}
	return readingKind.Encode(reader.Finish()), nil
}

// Check is the stage that proves a reading.
func Check(encoded ReadingArtifact) (_ ProofArtifact, err error) {
	defer contain(&err)
	reading, err := readingKind.Decode(encoded)
	if err != nil {
		return nil, err
	}
	return proofKind.Encode(check.Check(reading)), nil
}

// Digest is the sha256 of a reading: that of its artifact.
func Digest(reading *budget.Reading) blob.Digest { return blob.Sum(readingKind.Encode(reading)) }

// core names the code that values come from, and the profile if a person gave one.
func core(profile string) string {
	name := fmt.Sprintf("pages%d-read%d-check%d", PagesVersion, read.Version, check.Version)
	if profile != "" {
		name += fmt.Sprintf("-profile%.12s", blob.Sum([]byte(profile)))
	}
	return name
}

func decode(reading ReadingArtifact, proof ProofArtifact) (c budget.Checked, err error) {
	if c.Reading, err = readingKind.Decode(reading); err == nil {
		c.Proof, err = proofKind.Decode(proof)
	}
	return c, err
}

// allPages runs the stage Pages over a document, a few ranges at a time, and yields them in order.
func allPages(ctx context.Context, doc *pdf.Document, progress Progress) iter.Seq2[PagesArtifact, error] {
	type outcome struct {
		pages PagesArtifact
		last  int
		err   error
	}
	return func(yield func(PagesArtifact, error) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var queue []chan outcome
		for next, total := 1, doc.PageCount(); next <= total || len(queue) > 0; queue = queue[1:] {
			for ; next <= total && len(queue) < runtime.GOMAXPROCS(0); next += pdf.RangeSize {
				first, last, done := next, min(next+pdf.RangeSize-1, total), make(chan outcome, 1)
				workers.Go(func() {
					pages, err := Pages(ctx, doc, first, last)
					done <- outcome{pages, last, err}
				})
				queue = append(queue, done)
			}
			o := <-queue[0]
			if !yield(o.pages, o.err) {
				return
			}
			progress(o.last, total)
		}
	}
}
