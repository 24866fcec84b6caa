package query

import (
	"context"
	"errors"
	"fmt"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/artifact"
)

// Origin is a value with all that it came from.
type Origin struct {
	Row      edition.Row
	Document store.Document
	Checked  budget.Checked
	// Cell is the value's index in the reading.
	Cell int
	// Disputes are the messages of the findings that point at it.
	Disputes []string
}

// Show finds a current value and loads the reading and the proof behind it.
func (d *Data) Show(ctx context.Context, id edition.ID) (Origin, error) {
	var o Origin
	err := d.db.View(ctx, func(tx Tx) error {
		v, err := tx.Value(ctx, id)
		if err == nil {
			o.Row, o.Cell = rowOf(&v), v.Cell
			o.Document, err = tx.Document(ctx, v.Document)
		}
		return err
	})
	if err != nil {
		return o, err
	}
	if o.Checked, err = d.ingest.LoadChecked(ctx, o.Document.Current.Reading, o.Document.Current.Proof); errors.Is(err, artifact.ErrOtherVersion) && !errors.Is(err, artifact.ErrNewer) {
		return o, fmt.Errorf("another version of beleg read %s; give it to 'beleg run' again", o.Document.Name)
	} else if err != nil {
		return o, err
	}
	for _, f := range o.Checked.Proof.Findings {
		if f.Cell == o.Cell {
			o.Disputes = append(o.Disputes, f.Message)
		}
	}
	years, err := d.YearFindings(ctx, o.Document.SHA256)
	for _, f := range years {
		if f.Value == o.Row.ID {
			o.Disputes = append(o.Disputes, f.Message)
		}
	}
	return o, err
}

// RawFile returns a document as it came.
func (d *Data) RawFile(ctx context.Context, document store.Document) ([]byte, error) {
	return d.blobs.Get(ctx, blob.Raw, blob.Digest(document.SHA256))
}
