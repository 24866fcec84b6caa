package pipeline

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/ext/blob"
	"beleg/internal/job/artifact"
	"beleg/internal/job/core"
	"beleg/internal/paper/pdf"
	"beleg/internal/paper/scan"
)

// The stages for scans stand before read, and have no task at first. While check leaves scans open it
// sends the document back, and in each of these rounds one of them works on what is open.
const (
	roundOCR = iota + 1
	roundLook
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

func factsOf[T any](text string) (facts T) {
	_ = json.Unmarshal([]byte(text), &facts) // The facts of another stage or an older build say nothing.
	return facts
}

func toJSON(value any) string {
	text, _ := json.Marshal(value) // Numbers and lists of them have a form.
	return string(text)
}

// leftOpen is what the latest check has left open.
func (p *plan) leftOpen() (open check.Open) {
	for _, r := range p.done[checkName] {
		open = factsOf[check.Open](r.Facts)
	}
	return open
}

// climb sends a document back if a later round may have work.
func climb(p *plan) string {
	open, r := p.leftOpen(), p.wish.Readers
	if r.Tesseract != "" && (p.round < roundOCR && len(open.OCR) > 0 || p.round < roundLook && len(open.Look) > 0 ||
		p.round < roundOpus && len(open.Model) > 0 && r.Sonnet != "") {
		return ocrName
	}
	return ""
}

// scansSoFar lists the artifacts with scans, earlier readings first. If pages are given, it lists only those that have one of them.
func (p *plan) scansSoFar(pages ...int) (inputs []input) {
	for _, t := range p.passed {
		r := p.results[t.key()]
		if has := factsOf[scanFacts](r.Facts).Scans; len(has) > 0 && (len(pages) == 0 || len(common(has, pages)) > 0) {
			inputs = append(inputs, input{t.Stage, blob.Digest(r.Digest)})
		}
	}
	return inputs
}

// batches makes a task for each few pages. Its inputs are the raw file and, after the first round,
// the reading, the proof and the scans so far.
func (p *plan) batches(pages []int, settings map[string]string) (tasks []task) {
	for batch := range slices.Chunk(pages, scanBatch) {
		inputs := []input{{Digest: blob.Digest(p.document.SHA256)}}
		if p.round > roundOCR {
			inputs = slices.Concat(inputs, p.outputsOf(readName), p.outputsOf(checkName), p.scansSoFar(batch...))
		}
		own := map[string]string{"pages": toJSON(batch)}
		maps.Copy(own, settings)
		tasks = append(tasks, p.task(inputs, own))
	}
	return tasks
}

func (p *plan) outputsOf(name string) []input { return p.outputs(&stage{name: name}) }

func (r readers) ocrSettings() map[string]string {
	return map[string]string{"tesseract": r.Tesseract, "language": r.Language}
}

// batch is the inputs of a task that [plan.batches] made.
type batch struct {
	doc     *pdf.Document
	numbers []int
	checked budget.Checked
	scans   scans
}

func withBatch(request core.Request, work func(batch) (core.Answer, error)) (_ core.Answer, err error) {
	b := batch{numbers: factsOf[[]int](request.Settings["pages"])}
	if len(request.Inputs) > 1 {
		if b.checked, err = decode(request.Inputs[1], request.Inputs[2]); err != nil {
			return core.Answer{}, err
		}
		if b.scans, err = decodeScans(request.Inputs[3:]); err != nil {
			return core.Answer{}, err
		}
	}
	if b.doc, err = pdf.Open(request.Inputs[0], pdf.Options{Password: request.Password}); err != nil {
		return core.Answer{}, err
	}
	defer func() { err = errors.Join(err, b.doc.Close()) }()
	return work(b)
}

func decodeScans(artifacts [][]byte) (scans, error) {
	all := scans{}
	for _, encoded := range artifacts {
		pages, err := scansKind.Decode(encoded)
		if err != nil {
			return nil, err
		}
		all.add(*pages)
	}
	return all, nil
}
