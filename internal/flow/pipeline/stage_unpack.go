package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/artifact"
	"beleg/internal/job/core"
	"beleg/internal/paper/pdf"
)

const (
	unpackName = "unpack"
	// deepestAttachment bounds PDFs within PDFs, and mostAttachments those of one.
	deepestAttachment, mostAttachments = 3, 500
)

// unpackStage submits each PDF that is attached to a document as a document of its own. Its facts list them.
var unpackStage = &stage{
	name: unpackName, pool: poolCPU, priority: priorityEarly, needsPassword: true,
	version: func() string { return "unpack 1" },
	plan: func(p *plan) []task {
		if p.trial != 0 || !pagesFactsOf(p.done[pagesStage.name][0].Facts).attached {
			return nil
		}
		// What is said of a file is said of its attachments, and so is part of the key.
		w := p.wish
		w.Overrides, w.Readers = p.overrides, readers{}
		return []task{p.task([]input{{Digest: blob.Digest(p.document.SHA256)}}, map[string]string{"wish": toJSON(w), "name": p.document.Name})}
	},
	perform: performUnpack,
}

// attachment is a PDF within a document.
type attachment struct {
	Name string
	// Document is empty if Fault says why it could not be unpacked.
	Document, Fault string `json:",omitempty"`
}

func performUnpack(ctx context.Context, d *Driver, t task) (outcome, error) {
	raw, err := d.data.loadAsStored(ctx, t.Inputs)
	if err != nil {
		return outcome{}, err
	}
	w := factsOf[wish](t.Settings["wish"])
	attached, err := d.AttachedPDFs(ctx, raw[0], w.Depth)
	if err != nil {
		return outcome{}, err
	}
	list := make([]attachment, len(attached))
	for i, a := range attached {
		if list[i] = (attachment{Name: a.Name, Fault: a.Fault}); a.Fault != "" {
			continue
		}
		digest, err := d.data.blobs.Put(ctx, blob.Raw, a.Content)
		if list[i].Document = string(digest); err != nil {
			return outcome{}, err
		}
	}
	return outcome{facts: toJSON(list), effect: func(tx store.Tx) error {
		for _, a := range list {
			if a.Document == "" {
				continue
			}
			err := d.data.submit(ctx, tx, submission{
				sha256: a.Document, name: fmt.Sprintf("%s (%s)", t.Settings["name"], a.Name), keeper: d.keeper(), depth: w.Depth + 1,
				request: Request{Engine: w.Engine, Overrides: w.Overrides}, source: store.Source{ID: w.Source, Municipality: w.Listed, Year: w.Year},
			})
			if err != nil {
				return err
			}
		}
		return nil
	}}, nil
}

// attachmentsOf lists those that were found in a document.
func attachmentsOf(ctx context.Context, tx store.Tx, document string) ([]attachment, error) {
	results, err := tx.Results(ctx, document)
	if i := slices.IndexFunc(results, func(r store.Result) bool { return r.Stage == unpackName }); i >= 0 {
		return factsOf[[]attachment](results[i].Facts), err
	}
	return nil, err
}

// AttachmentNotes names the documents that were unpacked from one, and what could not be.
func AttachmentNotes(ctx context.Context, tx store.Tx, document string) (notes []string, err error) {
	list, err := attachmentsOf(ctx, tx, document)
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
func (p *plan) isWrapper() bool {
	unpacked := p.done[unpackName]
	if len(unpacked) == 0 || !factsOf[checkFacts](p.done[checkName][0].Facts).Empty {
		return false
	}
	list := factsOf[[]attachment](unpacked[0].Facts)
	return len(list) > 0 && !slices.ContainsFunc(list, func(a attachment) bool { return a.Fault != "" })
}

var attachedKind = artifact.Kind[[]pdf.AttachedPDF]{Name: "attached", Version: 1}

// attachedStage gives the PDFs within one. It is never queued.
var attachedStage = &stage{
	name: "attached", pool: poolCPU,
	version: func() string { return versionOf(attachedKind.Header()) },
	compute: func(_ context.Context, request core.Request) (_ core.Answer, err error) {
		doc, err := pdf.Open(request.Inputs[0], pdf.Options{Password: request.Password})
		if err != nil {
			return core.Answer{}, err
		}
		attached, _ := doc.AttachedPDFs() // Those that cannot be listed are not there for any viewer either.
		return core.Answer{Artifact: attachedKind.Encode(&attached)}, doc.Close()
	},
}

// AttachedPDFs has a child process unpack the PDFs within one that itself lay within so many. Those past the limits have a Fault.
func (d *Driver) AttachedPDFs(ctx context.Context, content []byte, depth int) ([]pdf.AttachedPDF, error) {
	encoded, err := d.askChild(ctx, attachedStage, content, nil)
	if err != nil {
		return nil, err
	}
	attached, err := attachedKind.Decode(encoded)
	if err != nil {
		return nil, err
	}
	for i := range *attached {
		a := &(*attached)[i]
		if a.Name = cmp.Or(a.Name, fmt.Sprint("no. ", i+1)); depth >= deepestAttachment || i >= mostAttachments {
			a.Content, a.Fault = nil, fmt.Sprintf("beleg unpacks %d attachments of a PDF, and to a depth of %d", mostAttachments, deepestAttachment)
		}
	}
	return *attached, nil
}
