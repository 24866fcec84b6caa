package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/ext/config"
	"beleg/internal/ext/ocr"
	"beleg/internal/job/artifact"
	"beleg/internal/job/core"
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

// SurveyKind is its artifact.
var SurveyKind = artifact.Kind[Survey]{Name: "survey", Version: pdf.Version}

// A page with fewer words than scanWords, of which pictures cover scanShare percent, is read from its picture.
const scanWords, scanShare = 20, 30

// SurveyText reads a file's text and its attached XML.
func SurveyText(ctx context.Context, content []byte, doc *pdf.Document, password string) (s Survey, err error) {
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

// Scanned lists the pages that have a picture in place of text.
func (s *Survey) Scanned() (numbers []int) {
	for _, p := range s.Pages {
		if len(p.Words) < scanWords && p.ImageShare >= scanShare && p.Kind == "" {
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
	for batch := range slices.Chunk(numbers, scanBatch) {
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
var surveyStage = &stage{
	name: "survey", pool: poolCPU,
	version: func() string { return versionOf(SurveyKind.Header()) },
	compute: func(ctx context.Context, request core.Request) (_ core.Answer, err error) {
		doc, err := pdf.Open(request.Inputs[0], pdf.Options{})
		if err != nil {
			return core.Answer{}, err
		}
		defer func() { err = errors.Join(err, doc.Close()) }()
		var s Survey
		if request.Settings["scans"] == "" {
			s, err = SurveyText(ctx, request.Inputs[0], doc, "")
			return core.Answer{Artifact: SurveyKind.Encode(&s)}, err
		}
		engine, err := engineFor(ctx, request.Settings)
		if err == nil {
			s.Pages, err = scannedPages(ctx, engine, doc, factsOf[[]int](request.Settings["scans"]))
		}
		return core.Answer{Artifact: SurveyKind.Encode(&s)}, err
	},
}

// excerptStage writes some pages as a PDF. It is never queued, since its bytes differ from run to run.
var excerptStage = &stage{
	name: "excerpt", pool: poolCPU,
	version: func() string { return "excerpt 1" },
	compute: func(ctx context.Context, request core.Request) (answer core.Answer, err error) {
		e := factsOf[Excerpt](request.Settings["excerpt"])
		answer.Artifact, err = pdf.Excerpt(ctx, request.Inputs[0], e.First, e.Last, e.Attachments...)
		return answer, err
	},
}

// Excerpt is a range of pages, and the files to attach to it.
type Excerpt struct {
	First, Last int
	Attachments []pdf.Attachment
}

func (d *Driver) askChild(ctx context.Context, s *stage, content []byte, settings map[string]string) ([]byte, error) {
	answer, err := d.cores.own.Compute(ctx, core.Request{Stage: s.name, Version: s.version(), Settings: settings, Password: d.options.Password, Inputs: [][]byte{content}})
	return answer.Artifact, err
}

// Excerpt has a child process cut pages out of a PDF.
func (d *Driver) Excerpt(ctx context.Context, content []byte, e Excerpt) ([]byte, error) {
	return d.askChild(ctx, excerptStage, content, map[string]string{"excerpt": toJSON(e)})
}

// Survey has child processes read a PDF, its scans too.
func (d *Driver) Survey(ctx context.Context, content []byte) (*Survey, error) {
	ask := func(settings map[string]string) (*Survey, error) {
		encoded, err := d.askChild(ctx, surveyStage, content, settings)
		if err != nil {
			return nil, err
		}
		return SurveyKind.Decode(encoded)
	}
	s, err := ask(nil)
	if err != nil {
		return nil, err
	}
	return s, s.readScans(ctx, d.options.OCR, func(engine *ocr.Engine, numbers []int) ([]page.Page, error) {
		read, err := ask(map[string]string{"scans": toJSON(numbers), "language": d.options.OCR.Language, "tesseract": engine.Version()})
		if err != nil {
			return nil, err
		}
		return read.Pages, nil
	})
}
