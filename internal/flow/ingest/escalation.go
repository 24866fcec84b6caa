package ingest

import (
	"errors"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/ext/blob"
	"beleg/internal/flow/examine"
	"beleg/internal/job/artifact"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
	"beleg/internal/paper/pdf"
	"beleg/internal/paper/scan"
)

// The stages for scans stand before read, and have no task at first. While check leaves scans open it
// sends the document back, and in each of these rounds one of them works on what is open.
const (
	roundOCR = iota + 1
	roundOCRRetry
	roundSonnet
	roundOpus
)

const ocrName = "ocr"

var scansKind = artifact.Kind[[]scan.Page]{Name: "scans", Version: scan.Version}

// scanFacts are those of a stage whose artifact is scans.
type scanFacts struct {
	// Scans lists the pages in the artifact, and Figures those of them that a model says carry figures.
	Scans   []int `json:"scans"`
	Figures []int `json:"figures,omitempty"`
}

// leftOpen is what the latest check has left open.
func (p *Plan) leftOpen() (open check.Open) {
	for _, r := range p.done[checkName] {
		open = task.Parse[check.Open](r.Facts)
	}
	return open
}

// escalate sends a document back if a later round may have work.
func escalate(p *Plan) string {
	open, r := p.leftOpen(), p.Settings.Readers
	if r.Tesseract != "" && (p.round < roundOCR && len(open.OCR) > 0 || p.round < roundOCRRetry && len(open.Look) > 0 ||
		p.round < roundOpus && len(open.Model) > 0 && r.Sonnet != "") {
		return ocrName
	}
	return ""
}

// scansSoFar lists the artifacts with scans, earlier readings first. If pages are given, it lists only those that have one of them.
func (p *Plan) scansSoFar(pages ...int) (inputs []task.Input) {
	for _, t := range p.passed {
		r := p.Results[t.Key()]
		if has := task.Parse[scanFacts](r.Facts).Scans; len(has) > 0 && (len(pages) == 0 || len(examine.Intersect(has, pages)) > 0) {
			inputs = append(inputs, task.Input{Stage: t.Stage, Digest: blob.Digest(r.Digest)})
		}
	}
	return inputs
}

// batches makes a task for each few pages. Its inputs are the raw file and, after the first round,
// the reading, the proof and the scans so far.
func (p *Plan) batches(pages []int, settings map[string]string) (tasks []task.Task) {
	for batch := range slices.Chunk(pages, examine.ScanBatch) {
		inputs := []task.Input{{Digest: blob.Digest(p.Document.SHA256)}}
		if p.round > roundOCR {
			inputs = slices.Concat(inputs, p.outputsOf(readName), p.outputsOf(checkName), p.scansSoFar(batch...))
		}
		own := map[string]string{"pages": task.JSON(batch)}
		maps.Copy(own, settings)
		tasks = append(tasks, p.Task(inputs, own))
	}
	return tasks
}

func (p *Plan) outputsOf(name string) []task.Input { return p.outputs(&Stage{Name: name}) }

func (r readers) ocrSettings() map[string]string {
	return map[string]string{"tesseract": r.Tesseract, "language": r.Language}
}

// batch is the inputs of a task that [plan.batches] made.
type batch struct {
	doc     *pdf.Document
	numbers []int
	checked budget.Checked
	scans   examine.Scans
}

func withBatch(request child.Request, work func(batch) (child.Answer, error)) (_ child.Answer, err error) {
	b := batch{numbers: task.Parse[[]int](request.Settings["pages"])}
	if len(request.Inputs) > 1 {
		if b.checked, err = DecodeChecked(request.Inputs[1], request.Inputs[2]); err != nil {
			return child.Answer{}, err
		}
		if b.scans, err = decodeScans(request.Inputs[3:]); err != nil {
			return child.Answer{}, err
		}
	}
	if b.doc, err = pdf.Open(request.Inputs[0], pdf.Options{Password: request.Password}); err != nil {
		return child.Answer{}, err
	}
	defer func() { err = errors.Join(err, b.doc.Close()) }()
	return work(b)
}

func decodeScans(artifacts [][]byte) (examine.Scans, error) {
	all := examine.Scans{}
	for _, encoded := range artifacts {
		pages, err := scansKind.Decode(encoded)
		if err != nil {
			return nil, err
		}
		all.Add(*pages)
	}
	return all, nil
}
