package inbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/ext/config"
	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/store"
	"beleg/internal/office/classify"
)

// open reports whether a document has no job and no analysis, so that a person may still say what it is.
func (d Document) open() bool {
	return d.State == Review || d.State == Parked || d.State == Importing || d.State == Stuck && d.Stage != stageFinalise
}

// Release lets a document leave review.
func (op Operator) Release(ctx context.Context, id string) error {
	_, err := op.change(ctx, id, func(tx Tx, d *Document) (store.Entry, error) {
		if d.State != Review {
			return store.Entry{}, refuse("the document %s is not in review; its state is %s", d.ID, d.State)
		}
		return store.Entry{Stage: stageReview, Outcome: "released"}, begin(ctx, tx, d)
	})
	return err
}

// Relabel gives a document another kind, and puts it in review.
func (op Operator) Relabel(ctx context.Context, id, kind string) ([]Document, error) {
	d, err := op.document(ctx, id)
	if err != nil {
		return nil, err
	}
	return op.Resplit(ctx, id, []classify.Part{{First: d.First, Last: d.Last, Kind: kind}})
}

// Resplit puts new documents in the place of one, and of its neighbours if the parts take in all their pages. Pages count
// as in the dropped file. A part without a kind keeps that of the document. The new documents are in review.
func (op Operator) Resplit(ctx context.Context, id string, parts []classify.Part) (made []Document, _ error) {
	d, err := op.document(ctx, id)
	if err != nil {
		return nil, err
	}
	if !d.open() || len(parts) == 0 {
		return nil, refuse("the document %s cannot be split or relabelled in the state %s, or into nothing", d.ID, d.State)
	}
	for _, p := range parts {
		if p.Confidence = 1; p.Kind == "" {
			p.Kind = d.Kind
		}
		if err := config.CheckName("the kind", p.Kind); err != nil {
			return nil, Refusal{err}
		}
		part := d.part(p)
		part.State, part.Reason = Review, "it has been changed, and waits for its release"
		made = append(made, part)
	}
	area, err := dropbox.Open(d.Area, dropbox.Options{})
	if err != nil {
		return nil, err
	}
	err = op.hold(ctx, subjectOf(d.Source), func(ctx context.Context, h held) error {
		old, err := h.replaced(ctx, d, parts)
		if err != nil {
			return err
		}
		return h.replace(ctx, area, old, made)
	})
	return made, err
}

// replaced lists the documents whose pages the parts have, each exactly once.
func (h held) replaced(ctx context.Context, d Document, parts []classify.Part) ([]Document, error) {
	first, last := min(d.First, parts[0].First), max(d.Last, parts[len(parts)-1].Last)
	old, err := h.siblings(ctx, d.Source)
	if err != nil {
		return nil, err
	}
	old = slices.DeleteFunc(old, func(o Document) bool { return o.fileID() != d.fileID() || o.Last < first || o.First > last })
	if len(old) == 0 {
		return nil, refuse("the document %s has been purged meanwhile", d.ID)
	}
	if err := classify.Tiles(parts, old[0].First, old[len(old)-1].Last); err != nil {
		return nil, Refusal{err}
	}
	if i := slices.IndexFunc(old, func(o Document) bool { return !o.open() }); i >= 0 {
		return nil, refuse("page %s belongs to %s, whose state is %s", old[i].Pages(), old[i].ID, old[i].State)
	}
	return old, nil
}

// replace removes the files of the side that has lost: the old documents', or if it fails the new ones'.
func (h held) replace(ctx context.Context, area dropbox.Box, old, made []Document) (err error) {
	file, s := old[0], h.sourceFileOf(old[0])
	file.ID = file.fileID()
	var said []string
	for _, d := range made {
		if said = append(said, d.Pages()+":"+d.Kind); err == nil {
			err = sort(ctx, area, d, s)
		}
	}
	if err == nil {
		err = h.update(ctx, func(tx Tx) error {
			for _, o := range old {
				if now, err := lock(ctx, tx, o.ID); err != nil {
					return err
				} else if !now.open() {
					return refuse("the document %s has gone on meanwhile", o.ID)
				}
				if err := tx.RemoveInboxRow(ctx, o.ID); err != nil {
					return err
				}
			}
			for _, d := range made {
				if err := save(ctx, tx, d); err != nil {
					return err
				}
			}
			return h.note(ctx, tx, file, store.Entry{Stage: stageReview, Outcome: "changed", Message: fmt.Sprint("a person has made it ", strings.Join(said, " "))})
		})
	}
	if err != nil {
		old, made = made, old
	}
	for _, o := range old {
		if !slices.ContainsFunc(made, func(d Document) bool { return d.sortedPath() == o.sortedPath() }) {
			err = errors.Join(err, area.Remove(ctx, o.sortedPath()))
		}
	}
	return err
}
