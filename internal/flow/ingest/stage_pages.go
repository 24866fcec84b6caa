package ingest

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/job/artifact"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
)

var pagesKind = artifact.Kind[[]page.Page]{Name: "pages", Version: pdf.Version}

// PagesStage turns a range of a PDF's pages into words and lines. Its facts are a [pagesFacts].
var PagesStage = &Stage{
	Name: "pages", Pool: task.PoolCPU, Priority: task.PriorityEarly, NeedsPassword: true,
	Version: func() string { return artifact.VersionOf(pagesKind.Header()) },
	Plan:    planPages,
	Compute: computePages,
}

// planPages learns from the first range how many more there are, so the driver never opens a PDF itself.
func planPages(p *Plan) []task.Task {
	from := func(first int) task.Task {
		return p.Task([]task.Input{{Digest: blob.Digest(p.Document.SHA256)}},
			map[string]string{"first": strconv.Itoa(first), "count": strconv.Itoa(pdf.RangeSize), "engine": string(p.Settings.Engine)})
	}
	tasks := []task.Task{from(1)}
	total := pagesFactsOf(p.Results[tasks[0].Key()].Facts).pages // 0 until the first range is done
	for first := 1 + pdf.RangeSize; first <= total; first += pdf.RangeSize {
		tasks = append(tasks, from(first))
	}
	return tasks
}

func computePages(ctx context.Context, request child.Request) (_ child.Answer, err error) {
	first, err := strconv.Atoi(request.Settings["first"])
	if err != nil {
		return child.Answer{}, err
	}
	count, err := strconv.Atoi(request.Settings["count"])
	if err != nil {
		return child.Answer{}, err
	}
	doc, err := pdf.Open(request.Inputs[0], pdf.Options{Engine: pdf.Engine(request.Settings["engine"]), Password: request.Password})
	if err != nil {
		return child.Answer{}, err
	}
	defer func() { err = errors.Join(err, doc.Close()) }()
	pages, err := doc.Range(ctx, first, min(first+count-1, doc.PageCount()))
	if err != nil {
		return child.Answer{}, err
	}
	facts := strconv.Itoa(doc.PageCount())
	if first == 1 {
		if attached, _ := doc.AttachedPDFs(); len(attached) > 0 {
			facts += withAttachments
		}
	}
	return child.Answer{Artifact: pagesKind.Encode(&pages), Facts: facts, Pages: len(pages)}, nil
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
