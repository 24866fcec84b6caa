package store

import (
	"context"

	"beleg/internal/budget/volume"
)

// Volume is a document as a possible volume of an edition.
type Volume struct {
	// Number is the order in which documents first got here.
	Number   int64
	Document string
	// Edition must be equal in all volumes. Given is the municipality that a person or a source named.
	Edition, Given string
	Outline        volume.Outline
	// Inputs says what the document is read from, in a form that only its writer knows.
	Inputs string
}

func volumeFields(v *Volume) []any {
	return []any{&v.Number, &v.Document, &v.Edition, &v.Given, asJSON(&v.Outline), &v.Inputs}
}

// Nameless reports whether nothing says whose the document is.
func (v Volume) Nameless() bool { return v.Given == "" && v.Outline.Body == "" }

// SetVolume adds or replaces a document's entry. Of two transactions that do so, the later sees the earlier's.
func (t Tx) SetVolume(ctx context.Context, v Volume) error {
	if t.store.postgres {
		if err := t.exec(ctx, "lockVolumes", v.Edition); err != nil {
			return err
		}
	}
	return t.exec(ctx, "setVolume", v.Document, v.Edition, v.Given, v.Outline.Body, v.Outline.Open, asJSON(&v.Outline), v.Inputs)
}

// Volume finds a document's entry, or returns [ErrNotFound].
func (t Tx) Volume(ctx context.Context, document string) (Volume, error) {
	return only(ctx, t, "volume", volumeFields, document)
}

// VolumesNear lists the others of an edition that bear the same name, and the open ones where either has none.
// Those that came at about the same time are first.
func (t Tx) VolumesNear(ctx context.Context, v Volume) ([]Volume, error) {
	return all(ctx, t, "volumesNear", volumeFields, v.Number, v.Edition, v.Given, v.Outline.Body, v.Outline.Open, v.Nameless())
}

// Incomplete is a document with current values whose edition lacks a volume.
type Incomplete struct {
	Document string `json:"document"`
	Name     string `json:"name"`
	Why      string `json:"why"`
}

// Incompletes lists them.
func (t Tx) Incompletes(ctx context.Context) ([]Incomplete, error) {
	return all(ctx, t, "incompletes", func(i *Incomplete) []any { return []any{&i.Document, &i.Name, &i.Why} })
}
