package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/budget"
)

// Flaws lists what the database finds wrong with itself.
func (t Tx) Flaws(ctx context.Context) ([]string, error) { return column[string](ctx, t, "flaws") }

// Identity is the same under every URL of a database. A copy of a SQLite file has its original's.
func (t Tx) Identity(ctx context.Context) (string, error) { return one[string](ctx, t, "identity") }

// AllDocuments lists each one's sha256.
func (t Tx) AllDocuments(ctx context.Context) ([]string, error) {
	return column[string](ctx, t, "allDocuments")
}

// NeededBlob is a blob that the database counts on. Document and Name are empty if it is no budget's.
type NeededBlob struct{ Category, Digest, Document, Name string }

// EachNeededBlob visits them by blob, raw files first.
func (t Tx) EachNeededBlob(ctx context.Context, visit func(NeededBlob) error) error {
	var n NeededBlob
	return t.each(ctx, "neededBlobs", nil, []any{&n.Category, &n.Digest, &n.Document, &n.Name}, func() error { return visit(n) })
}

// ForgetBlob drops the rows that offer a blob for reuse, so that it is made again if it is ever asked for.
func (t Tx) ForgetBlob(ctx context.Context, digest string) (err error) {
	for _, name := range []string{"forgetResults", "forgetInboxResults", "forgetExecutables"} {
		if err == nil {
			err = t.exec(ctx, name, digest)
		}
	}
	return err
}

// DropResult forgets what a document has under a key.
func (t Tx) DropResult(ctx context.Context, document, key string) error {
	return t.exec(ctx, "dropResult", document, key)
}

// AuditValues says how a current run's values differ from those that its reading and proof call for.
func (t Tx) AuditValues(ctx context.Context, run int64, c budget.Checked) (differences []string, err error) {
	wanted := valuesOf(c)
	stored, err := t.readValues(ctx, run)
	if errors.Is(err, errDamagedRun) {
		return []string{"some are missing or cannot be read"}, nil
	} else if err != nil {
		return nil, err
	}
	for i := range stored.units { // An older beleg left them as they came.
		u := &stored.units[i]
		u.code, u.name = storableText(u.code), storableText(u.name)
	}
	return slices.DeleteFunc([]string{
		difference("units", stored.units, wanted.units, nil), difference("series", stored.series, wanted.series, nil),
		difference("lines", stored.wordings, wanted.wordings, nil),
		difference("cells", stored.cells, wanted.cells, func(c cell) string { return fmt.Sprint(", one on page ", c.page) }),
	}, func(d string) bool { return d == "" }), nil
}

// PatchesApply reports whether each earlier run of a document can be restored.
func (t Tx) PatchesApply(ctx context.Context, document string) (bool, error) {
	runs, err := column[int64](ctx, t, "patchedRuns", document)
	for i := 0; err == nil && i < len(runs); i++ {
		_, err = t.anyValues(ctx, runs[i])
	}
	if errors.Is(err, errDamagedRun) {
		return false, nil
	}
	return err == nil, err
}

// difference is empty for equal lists. where, if set, places the first wrong item.
func difference[T comparable](what string, stored, wanted []T, where func(T) string) string {
	wrong, place := 0, ""
	for i, item := range stored {
		if i >= len(wanted) || item != wanted[i] {
			if wrong++; wrong == 1 && where != nil {
				place = where(item)
			}
		}
	}
	if missing := max(0, len(wanted)-len(stored)); wrong+missing > 0 {
		return fmt.Sprintf("%s: %d wrong%s, %d missing", what, wrong, place, missing)
	}
	return ""
}

// RewriteValues replaces a run's values with those that its reading and proof call for.
func (t Tx) RewriteValues(ctx context.Context, run int64, c budget.Checked) error {
	v := valuesOf(c)
	err := t.rebase(ctx, run, run, v)
	if err == nil {
		err = t.dropValues(ctx, run)
	}
	if err == nil {
		err = t.writeValues(ctx, run, v)
	}
	if err != nil {
		return err
	}
	return t.rankBodies(ctx, "bodiesOfRun", run)
}

// PartsAgree reports whether a run is filed under the edition, scopes and pages of its reading.
func (t Tx) PartsAgree(ctx context.Context, run int64, r *budget.Reading) (bool, error) {
	type part struct {
		number      int
		scope       budget.Scope
		name        string
		first, last int
		years       budget.Years
		edition     budget.Edition
	}
	stored, err := all(ctx, t, "partsOfRun", func(p *part) []any {
		return []any{&p.number, &p.scope, &p.name, &p.first, &p.last, &p.years.First, &p.years.Last, &p.edition.Kind, &p.edition.Number, &p.edition.State}
	}, run)
	wanted, e := make([]part, len(r.Parts)), r.Identity.Edition
	for i, p := range r.Parts {
		wanted[i] = part{i, p.Scope, p.Name, p.FirstPage, p.LastPage, r.Identity.Years, budget.Edition{Kind: e.Kind, Number: e.Number, State: e.State}}
	}
	return slices.EqualFunc(stored, wanted, func(a, b part) bool {
		a.name, b.name = storableText(a.name), storableText(b.name)
		return a == b
	}), err
}
