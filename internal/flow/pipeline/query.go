package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/register"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/artifact"
	"beleg/internal/ui/export"
)

// Export visits the current values of some municipalities in the order given, or of all if none is named. The row is reused.
// It returns the totals that the visited leaves do not add up to.
func (d *Data) Export(ctx context.Context, municipalities []string, filter store.Filter, visit func(*export.Row) error) ([]OpenTotal, error) {
	return view(ctx, d, func(tx store.Tx) ([]OpenTotal, error) {
		bodies, err := d.chooseAll(ctx, tx, municipalities)
		if err != nil {
			return nil, err
		}
		var row export.Row
		all := []OpenTotal{}
		for _, body := range bodies {
			open, err := tx.ValuesAndOpenTotals(ctx, body, filter, func(v *store.Value) error {
				row = rowOf(v)
				return visit(&row)
			})
			if err != nil {
				return nil, err
			}
			for _, o := range open {
				all = append(all, OpenTotal{body.Name, body.Key, o})
			}
		}
		return all, nil
	})
}

// OpenTotal is a municipality's total that an export's leaves do not add up to.
type OpenTotal struct {
	Municipality string `json:"municipality"`
	Key          string `json:"municipality_key"`
	edition.OpenTotal
}

func rowOf(v *store.Value) export.Row {
	return export.Row{
		Value: v.Value, ID: v.ID.String(), Body: v.Body.Name, AGS: v.Body.AGS, Document: v.Document,
		DocumentYears: v.Years.String(), Edition: v.Edition.String(), RowKey: v.RowKey, Preferred: v.Preferred, Mapping: v.Mapping,
	}
}

// choose finds the one body with values that a name or key means.
func (d *Data) choose(ctx context.Context, bodies []store.Body, text string) ([]store.Body, error) {
	if i := slices.IndexFunc(bodies, func(b store.Body) bool { return b.Key == text }); i >= 0 {
		return bodies[i : i+1], nil
	}
	index, err := view(ctx, d, func(tx store.Tx) (*register.Register, error) { return d.Register(ctx, tx) })
	if err != nil {
		return nil, err
	}
	// Only the stored ones compete, so "Buchholz" is enough where just one of that name has values.
	meant := index.Meanings(register.Query{Text: text})
	if closest, err := index.Resolve(register.Query{Text: text}); err == nil && slices.Contains(bodies, registered(closest)) {
		meant = []register.Body{closest}
	}
	bodies = slices.DeleteFunc(bodies, func(b store.Body) bool {
		inRegister := slices.ContainsFunc(meant, func(m register.Body) bool { return registered(m).Key == b.Key })
		return !inRegister && text != b.AGS && text != b.ARS && !bearsName(b.Name, text)
	})
	if exact := slices.DeleteFunc(slices.Clone(bodies), func(b store.Body) bool { return b.Name != text }); len(exact) == 1 {
		return exact, nil
	}
	switch len(bodies) {
	case 0:
		return nil, fmt.Errorf("no values of %q are stored", text)
	case 1:
		return bodies, nil
	}
	names := make([]string, len(bodies))
	for i, b := range bodies {
		names[i] = strings.TrimSpace(b.Name + " " + b.ARS)
	}
	return nil, fmt.Errorf("%q is ambiguous, give a key or the whole name: %s", text, strings.Join(names, "; "))
}

// bearsName accepts a name with or without its first word, the title: "Stadt Musterhausen" or "Musterhausen".
func bearsName(name, text string) bool {
	_, untitled, _ := strings.Cut(name, " ")
	folded := lexicon.Fold(text)
	return folded != "" && (lexicon.Fold(name) == folded || lexicon.Fold(untitled) == folded)
}

// Origin is a value with all that it came from.
type Origin struct {
	Row      export.Row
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
	err := d.db.View(ctx, func(tx store.Tx) error {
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
	if o.Checked, err = d.loadChecked(ctx, o.Document.Current.Reading, o.Document.Current.Proof); errors.Is(err, artifact.ErrOtherVersion) && !errors.Is(err, artifact.ErrNewer) {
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
