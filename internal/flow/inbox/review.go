package inbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"beleg/internal/ext/config"
	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/store"
	"beleg/internal/flow/survey"
	"beleg/internal/office/classify"
)

// Open reports whether a document has no job and no analysis, so that a person may still say what it is.
func (d Document) Open() bool {
	return d.State == Review || d.State == Dismissed || d.State == Parked || d.State == Importing || d.State == Stuck && d.Stage != stageFinalise
}

// waitsForRelease is the reason of a document that a person has changed.
const waitsForRelease = "it has been changed, and waits for its release"

// ObjectsBeyond reports whether a document's reason says something that an earlier one did not.
func (d Document) ObjectsBeyond(earlier string) bool {
	return slices.ContainsFunc(strings.Split(d.Reason, "; "), func(part string) bool { return part != waitsForRelease && !strings.Contains(earlier, part) })
}

func notInReview(d Document) error {
	return refuse("the document %s is not in review; its state is %s", d.ID, d.State)
}

// Release lets a document leave review, in spite of what its reason says.
func (op Operator) Release(ctx context.Context, id string, by Decision) error {
	_, err := op.change(ctx, id, func(tx Tx, d *Document) (store.Entry, error) {
		if d.State != Review {
			return store.Entry{}, notInReview(*d)
		}
		d.Waived, d.Doubt = d.Reason, ""
		return by.entry("released", ""), errors.Join(by.log(ctx, tx, actionRelease, *d, ""), begin(ctx, tx, d))
	})
	return err
}

// Dismiss keeps a document from all targets. Its bytes stay until it is purged, and [Operator.Relabel] brings it back.
func (op Operator) Dismiss(ctx context.Context, id string, by Decision) error {
	var dismissed Document
	_, err := op.change(ctx, id, func(tx Tx, d *Document) (store.Entry, error) {
		if !d.Open() || d.State == Dismissed {
			return store.Entry{}, refuse("the document %s cannot be dismissed in the state %s", d.ID, d.State)
		}
		d.State, d.Stage, d.Bill, d.Reason = Dismissed, "", nil, cmp.Or(by.Reason, d.Reason)
		dismissed = *d
		return by.entry(store.Outcome(Dismissed), ""), by.log(ctx, tx, actionDismiss, *d, "")
	})
	if err != nil {
		return err
	}
	area, err := dropbox.Open(dismissed.Area, dropbox.Options{})
	if err != nil {
		return err
	}
	return area.Remove(ctx, dismissed.sortedPath())
}

// Relabel gives a document another kind, and puts it in review.
func (op Operator) Relabel(ctx context.Context, id, kind string, by Decision) ([]Document, error) {
	d, err := op.document(ctx, id)
	if err != nil {
		return nil, err
	}
	return op.Resplit(ctx, id, []classify.Part{{First: d.First, Last: d.Last, Kind: kind}}, by)
}

// Resplit puts new documents in the place of one, and of its neighbours if the parts take in all their pages. Pages count
// as in the dropped file. A part without a kind keeps that of the document. The new documents are in review.
func (op Operator) Resplit(ctx context.Context, id string, parts []classify.Part, by Decision) (made []Document, _ error) {
	d, err := op.document(ctx, id)
	if err != nil {
		return nil, err
	}
	if !d.Open() || len(parts) == 0 {
		return nil, refuse("the document %s cannot be split or relabelled in the state %s, or into nothing", d.ID, d.State)
	}
	if d.Format == survey.XML && len(parts) > 1 {
		return nil, refuse("the document %s is one electronic invoice, and cannot be split", d.ID)
	}
	for _, p := range parts {
		if p.Confidence = 1; p.Kind == "" {
			p.Kind = d.Kind
		}
		if err := config.CheckName("the kind", p.Kind); err != nil {
			return nil, Refusal{err}
		}
		made = append(made, d.part(p))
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
		return h.replace(ctx, area, old, made, by)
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
	if i := slices.IndexFunc(old, func(o Document) bool { return !o.Open() }); i >= 0 {
		return nil, refuse("page %s belongs to %s, whose state is %s", old[i].Pages(), old[i].ID, old[i].State)
	}
	return old, nil
}

// replace removes the files of the side that has lost: the old documents', or if it fails the new ones'.
func (h held) replace(ctx context.Context, area dropbox.Box, old, made []Document, by Decision) (err error) {
	file, s := old[0], h.sourceFileOf(old[0])
	file.ID = file.fileID()
	var said []string
	for i, d := range made {
		// Corrections stay with the same pages, unless the kind now gives the amounts another sign.
		if at := slices.IndexFunc(old, func(o Document) bool { return o.ID == d.ID && o.Kind == d.Kind }); at >= 0 {
			made[i].Corrections = old[at].Corrections
		}
		if said = append(said, d.Pages()+":"+d.Kind); err == nil {
			err = sort(ctx, area, d, s)
		}
		if err == nil {
			err = h.putInReview(ctx, &made[i], s)
		}
	}
	if err == nil {
		err = h.update(ctx, func(tx Tx) error {
			for _, o := range old {
				if now, err := lock(ctx, tx, o.ID); err != nil {
					return err
				} else if !now.Open() {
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
			what := "made " + strings.Join(said, " ")
			return errors.Join(by.log(ctx, tx, actionSplit, old[0], what), h.note(ctx, tx, file, by.entry("changed", what)))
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
