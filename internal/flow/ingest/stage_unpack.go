package ingest

import (
	"context"
	"fmt"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/task"
)

const unpackName = "unpack"

// unpackStage submits each PDF that is attached to a document as a document of its own. Its facts list them.
var unpackStage = &Stage{
	Name: unpackName, Pool: task.PoolCPU, Priority: task.PriorityEarly, NeedsPassword: true,
	Version: func() string { return "unpack 1" },
	Plan: func(p *Plan) []task.Task {
		if p.trial != 0 || !pagesFactsOf(p.done[PagesStage.Name][0].Facts).attached {
			return nil
		}
		// What is said of a file is said of its attachments, and so is part of the key.
		w := p.Settings
		w.Overrides, w.Readers = p.Overrides, readers{}
		return []task.Task{p.Task([]task.Input{{Digest: blob.Digest(p.Document.SHA256)}}, map[string]string{"wish": task.JSON(w), "name": p.Document.Name})}
	},
	Perform: performUnpack,
}

// Attachment is a PDF within a document.
type Attachment struct {
	Name string
	// Document is empty if Fault says why it could not be unpacked.
	Document, Fault string `json:",omitempty"`
}

func performUnpack(ctx context.Context, d *Driver, t task.Task) (Result, error) {
	raw, err := d.data.loader.LoadAsStored(ctx, t.Inputs)
	if err != nil {
		return Result{}, err
	}
	w := task.Parse[Settings](t.Settings["wish"])
	attached, err := d.survey.AttachedPDFs(ctx, raw[0], w.Depth)
	if err != nil {
		return Result{}, err
	}
	list := make([]Attachment, len(attached))
	for i, a := range attached {
		if list[i] = (Attachment{Name: a.Name, Fault: a.Fault}); a.Fault != "" {
			continue
		}
		digest, err := d.data.blobs.Put(ctx, blob.Raw, a.Content)
		if list[i].Document = string(digest); err != nil {
			return Result{}, err
		}
	}
	return Result{Facts: task.JSON(list), Effect: func(tx Tx) error {
		for _, a := range list {
			if a.Document == "" {
				continue
			}
			err := d.data.submit(ctx, tx, submission{
				sha256: a.Document, name: fmt.Sprintf("%s (%s)", t.Settings["name"], a.Name), keeper: d.Keeper(), depth: w.Depth + 1,
				request: Request{Engine: w.Engine, Overrides: w.Overrides}, source: store.Source{ID: w.Source, Municipality: w.Listed, Year: w.Year},
			})
			if err != nil {
				return err
			}
		}
		return nil
	}}, nil
}

// AttachmentsOf lists those that were found in a document.
func AttachmentsOf(ctx context.Context, tx Tx, document string) ([]Attachment, error) {
	results, err := tx.Results(ctx, document)
	if i := slices.IndexFunc(results, func(r store.Result) bool { return r.Stage == unpackName }); i >= 0 {
		return task.Parse[[]Attachment](results[i].Facts), err
	}
	return nil, err
}

// AttachmentNotes names the documents that were unpacked from one, and what could not be.
func AttachmentNotes(ctx context.Context, tx Tx, document string) (notes []string, err error) {
	list, err := AttachmentsOf(ctx, tx, document)
	for _, a := range list {
		if a.Fault == "" {
			notes = append(notes, fmt.Sprintf("Its attachment %s is the document %.12s.", a.Name, a.Document))
		} else {
			notes = append(notes, fmt.Sprintf("Its attachment %s was not read: %s.", a.Name, a.Fault))
		}
	}
	return notes, err
}

// isWrapper reports whether a document is only the cover of its attachments, all of which go their own way.
func (p *Plan) isWrapper() bool {
	unpacked := p.done[unpackName]
	if len(unpacked) == 0 || !task.Parse[checkFacts](p.done[checkName][0].Facts).Empty {
		return false
	}
	list := task.Parse[[]Attachment](unpacked[0].Facts)
	return len(list) > 0 && !slices.ContainsFunc(list, func(a Attachment) bool { return a.Fault != "" })
}
