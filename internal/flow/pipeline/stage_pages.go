package pipeline

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/job/artifact"
	"beleg/internal/job/core"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
)

var pagesKind = artifact.Kind[[]page.Page]{Name: "pages", Version: pdf.Version}

// pagesStage turns a range of a PDF's pages into words and lines. Its facts are a [pagesFacts].
var pagesStage = &stage{
	name: "pages", pool: poolCPU, priority: priorityEarly, needsPassword: true,
	version: func() string { return versionOf(pagesKind.Header()) },
	plan:    planPages,
	compute: computePages,
}

// planPages learns from the first range how many more there are, so the driver never opens a PDF itself.
func planPages(p *plan) []task {
	from := func(first int) task {
		return p.task([]input{{Digest: blob.Digest(p.document.SHA256)}},
			map[string]string{"first": strconv.Itoa(first), "count": strconv.Itoa(pdf.RangeSize), "engine": string(p.wish.Engine)})
	}
	tasks := []task{from(1)}
	total := pagesFactsOf(p.results[tasks[0].key()].Facts).pages // 0 until the first range is done
	for first := 1 + pdf.RangeSize; first <= total; first += pdf.RangeSize {
		tasks = append(tasks, from(first))
	}
	return tasks
}

func computePages(ctx context.Context, request core.Request) (_ core.Answer, err error) {
	first, err := strconv.Atoi(request.Settings["first"])
	if err != nil {
		return core.Answer{}, err
	}
	count, err := strconv.Atoi(request.Settings["count"])
	if err != nil {
		return core.Answer{}, err
	}
	doc, err := pdf.Open(request.Inputs[0], pdf.Options{Engine: pdf.Engine(request.Settings["engine"]), Password: request.Password})
	if err != nil {
		return core.Answer{}, err
	}
	defer func() { err = errors.Join(err, doc.Close()) }()
	pages, err := doc.Range(ctx, first, min(first+count-1, doc.PageCount()))
	if err != nil {
		return core.Answer{}, err
	}
	facts := strconv.Itoa(doc.PageCount())
	if first == 1 {
		if attached, _ := doc.AttachedPDFs(); len(attached) > 0 {
			facts += withAttachments
		}
	}
	return core.Answer{Artifact: pagesKind.Encode(&pages), Facts: facts, Pages: len(pages)}, nil
}

// pagesFacts are the PDF's number of pages, and for the first range whether PDFs are attached to it.
type pagesFacts struct {
	pages    int
	attached bool
}

const withAttachments = " with attachments"

func pagesFactsOf(text string) (facts pagesFacts) {
	text, facts.attached = strings.CutSuffix(text, withAttachments)
	facts.pages, _ = strconv.Atoi(text)
	return facts
}
