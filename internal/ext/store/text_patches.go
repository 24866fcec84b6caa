package store

import (
	"context"
	"encoding/json"
	"errors"
)

// Like its runs, a document has one text in the tables. Its other readings' texts are patches against that one.
// What a model has drawn from the prose stays among the facts, and is no part of this.

// textRows is a text as the tables hold it. Its JSON is what patches are made of and against, so it must never change.
type textRows struct {
	Sections []sectionRow
	Facts    []factRow
}

type sectionRow struct {
	Part                                  int64
	Kind, Unit, UnitName, Places, Content string
}

func (x textRows) dump() []byte {
	text, _ := json.Marshal(x) // Plain values always have a form.
	return text
}

func (t Tx) readText(ctx context.Context, text int64) (x textRows, err error) {
	first, last := sectionIDs(text)
	x.Sections, err = all(ctx, t, "sectionsBetween", func(s *sectionRow) []any { return []any{&s.Part, &s.Kind, &s.Unit, &s.UnitName, &s.Places, &s.Content} }, first, last)
	if err == nil {
		x.Facts, err = t.readFactRows(ctx, "factsWithoutProse", text)
	}
	return x, err
}

type storedText struct {
	id    int64
	patch []byte
	rows  textRows
}

// textsOf loads a document's texts. One whose patch is damaged is dropped, and made again if it is ever needed.
func (t Tx) textsOf(ctx context.Context, document string) (whole []storedText, _ error) {
	texts, err := all(ctx, t, "textsOfDocument", func(x *storedText) []any { return []any{&x.id, &x.patch} }, document)
	var base textRows
	for i := 0; err == nil && i < len(texts); i++ {
		x := texts[i]
		if x.patch == nil { // These come first.
			x.rows, err = t.readText(ctx, x.id)
			base = x.rows
		} else if dump, damage := applyPatch(x.patch, base.dump()); damage != nil || json.Unmarshal(dump, &x.rows) != nil {
			err = t.dropText(ctx, x.id)
			continue
		}
		whole = append(whole, x)
	}
	return whole, err
}

// switchText writes a text into the tables, and turns the document's others into patches.
func (t Tx) switchText(ctx context.Context, id int64, rows textRows, texts []storedText) error {
	for _, x := range texts {
		first, last := sectionIDs(x.id)
		err := errors.Join(t.dropSections(ctx, first, last), t.exec(ctx, "dropFactsWithoutProse", x.id))
		var patch []byte
		if err == nil && x.id != id {
			patch, err = makePatch(x.rows.dump(), rows.dump())
		}
		if err == nil {
			err = t.exec(ctx, "setTextPatch", x.id, patch)
		}
		if err != nil {
			return err
		}
	}
	return t.writeText(ctx, id, rows)
}

// expandText brings the text of a document's current run into the tables, if that is a patch.
func (t Tx) expandText(ctx context.Context, document string) error {
	patched, err := column[int64](ctx, t, "patchedCurrentText", document)
	if err != nil || len(patched) == 0 {
		return err
	}
	texts, err := t.textsOf(ctx, document)
	for _, x := range texts {
		if err == nil && x.id == patched[0] {
			err = t.switchText(ctx, x.id, x.rows, texts)
		}
	}
	return err
}
