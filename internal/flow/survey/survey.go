// Package survey gives what any PDF says, whatever its kind: its text, its attachments and excerpts of it.
package survey

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/ext/config"
	"beleg/internal/ext/ocr"
	"beleg/internal/flow/examine"
	"beleg/internal/job/artifact"
	"beleg/internal/job/build"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
)

// Survey is what any PDF says, whatever its kind.
type Survey struct {
	Pages []page.Page
	XML   []pdf.Attachment
	// Notes say what could not be read.
	Notes []string
}

// Kind is its artifact.
var Kind = artifact.Kind[Survey]{Name: "survey", Version: pdf.Version}

// A page with fewer words than scanWords, of which pictures cover scanShare percent, is read from its picture.
const scanWords, scanShare = 20, 30

// Text reads a file's text and its attached XML.
func Text(ctx context.Context, content []byte, doc *pdf.Document, password string) (s Survey, err error) {
	if s.Pages, err = doc.Range(ctx, 1, doc.PageCount()); err != nil {
		return s, err
	}
	for _, p := range s.Pages {
		if p.Fault != "" {
			s.Notes = append(s.Notes, fmt.Sprintf("Page %d was not read: %s.", p.Number, p.Fault))
		}
	}
	if s.XML, err = pdf.XMLAttachments(ctx, content, password); err != nil {
		s.Notes = append(s.Notes, fmt.Sprintf("The attachments were not read: %v.", err))
	}
	return s, nil
}

// Scanned lists the pages that have a picture in place of text, or text that cannot be trusted.
func (s *Survey) Scanned() (numbers []int) {
	for _, p := range s.Pages {
		if (len(p.Words) < scanWords && p.ImageShare >= scanShare || p.IsGarbled()) && p.Kind == "" {
			numbers = append(numbers, p.Number)
		}
	}
	return numbers
}

// ReadScans replaces the scanned pages by what Tesseract reads there, in this process.
func (s *Survey) ReadScans(ctx context.Context, doc *pdf.Document, settings config.OCR) error {
	return s.readScans(ctx, settings, func(engine *ocr.Engine, numbers []int) ([]page.Page, error) {
		return scannedPages(ctx, engine, doc, numbers)
	})
}

func (s *Survey) readScans(ctx context.Context, settings config.OCR, read func(*ocr.Engine, []int) ([]page.Page, error)) error {
	numbers := s.Scanned()
	if len(numbers) == 0 {
		return nil
	}
	engine, err := ocr.Find(ctx, settings)
	if errors.Is(err, ocr.ErrUnavailable) {
		s.Notes = append(s.Notes, fmt.Sprintf("Scanned pages were not read: %v.", err))
		return nil
	}
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(numbers, examine.ScanBatch) {
		pages, err := read(engine, batch)
		if err != nil {
			return err
		}
		for _, p := range pages {
			s.Pages[p.Number-1] = p
		}
	}
	return nil
}

func scannedPages(ctx context.Context, engine *ocr.Engine, doc *pdf.Document, numbers []int) (pages []page.Page, err error) {
	read, err := engine.Read(ctx, doc, numbers)
	for _, p := range read {
		pages = append(pages, p.Words())
	}
	return pages, err
}

// surveyStage gives a file's text, or with the setting "scans" those pages as Tesseract reads them. It is never queued.
var surveyStage = build.Stage{
	Name: "survey", Version: artifact.VersionOf(Kind.Header()),
	Compute: func(ctx context.Context, request child.Request) (_ child.Answer, err error) {
		doc, err := pdf.Open(request.Inputs[0], pdf.Options{})
		if err != nil {
			return child.Answer{}, err
		}
		defer func() { err = errors.Join(err, doc.Close()) }()
		var s Survey
		if request.Settings["scans"] == "" {
			s, err = Text(ctx, request.Inputs[0], doc, "")
			return child.Answer{Artifact: Kind.Encode(&s)}, err
		}
		engine, err := examine.EngineFor(ctx, request.Settings)
		if err == nil {
			s.Pages, err = scannedPages(ctx, engine, doc, task.Parse[[]int](request.Settings["scans"]))
		}
		return child.Answer{Artifact: Kind.Encode(&s)}, err
	},
}

// excerptStage writes some pages as a PDF. It is never queued, since its bytes differ from run to run.
var excerptStage = build.Stage{
	Name: "excerpt", Version: "excerpt 1",
	Compute: func(ctx context.Context, request child.Request) (answer child.Answer, err error) {
		e := task.Parse[Excerpt](request.Settings["excerpt"])
		answer.Artifact, err = pdf.Excerpt(ctx, request.Inputs[0], e.First, e.Last, e.Attachments...)
		return answer, err
	},
}

// Excerpt is a range of pages, and the files to attach to it.
type Excerpt struct {
	First, Last int
	Attachments []pdf.Attachment
}

// Excerpt has a child process cut pages out of a PDF.
func (r Reader) Excerpt(ctx context.Context, content []byte, e Excerpt) ([]byte, error) {
	return r.Children.Ask(ctx, excerptStage, content, map[string]string{"excerpt": task.JSON(e)})
}

// Read has child processes read a PDF, its scans too.
func (r Reader) Read(ctx context.Context, content []byte) (*Survey, error) {
	ask := func(settings map[string]string) (*Survey, error) {
		encoded, err := r.Children.Ask(ctx, surveyStage, content, settings)
		if err != nil {
			return nil, err
		}
		return Kind.Decode(encoded)
	}
	s, err := ask(nil)
	if err != nil {
		return nil, err
	}
	return s, s.readScans(ctx, r.OCR, func(engine *ocr.Engine, numbers []int) ([]page.Page, error) {
		read, err := ask(map[string]string{"scans": task.JSON(numbers), "language": r.OCR.Language, "tesseract": engine.Version()})
		if err != nil {
			return nil, err
		}
		return read.Pages, nil
	})
}

// Reader has child processes open PDFs, so that a bad one cannot end the driver.
type Reader struct {
	Children *build.Children
	OCR      config.OCR
}

// Stages lists what those children must be able to compute.
func Stages() []build.Stage {
	return []build.Stage{surveyStage, excerptStage, attachedStage, convertStage}
}
