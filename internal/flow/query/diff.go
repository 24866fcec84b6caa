package query

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/diff"
	"beleg/internal/budget/edition"
	"beleg/internal/ext/store"
)

// ReadEdition makes one side of a [diff.Compare] of a document that was read, whose sha256 is given.
func ReadEdition(c budget.Checked, document string) diff.Edition {
	r := c.Reading
	e := diff.Edition{Partial: r.Identity.Edition.Kind == budget.Nachtrag, Rows: make([]diff.Row, len(r.Cells))}
	for i, cell := range r.Cells {
		t := &r.Tables[cell.Table]
		part := r.Parts[t.Part]
		owner := part.Name
		if part.Body != r.Parts[0].Body {
			owner = strings.TrimSpace(part.Body + " " + owner)
		}
		e.Rows[i] = diff.Row{Value: c.Value(i), Owner: owner, Key: edition.RowKey(r.UnitOf(t).Code, &t.Rows[cell.Row]), Document: document}
	}
	return e
}

// ErrEditionForm is a text that names no stored edition.
var ErrEditionForm = errors.New("it is neither a file nor a stored edition, such as Musterhausen:2026 or Musterhausen:2026:draft")

// StoredEdition loads the volumes of the edition that "MUNICIPALITY:YEAR[:EDITION]" names, with EDITION as in [budget.Edition.Override].
// The first digits of a document's sha256 may stand for EDITION.
func (d *Data) StoredEdition(ctx context.Context, name string) (diff.Edition, error) {
	m := regexp.MustCompile(`^(.+?):(\d{4})(?::(.+))?$`).FindStringSubmatch(name)
	if m == nil {
		return diff.Edition{}, ErrEditionForm
	}
	year, _ := strconv.Atoi(m[2]) // four digits
	return store.Get(ctx, d.db, func(tx Tx) (e diff.Edition, err error) {
		bodies, err := d.registry.ChooseAll(ctx, tx, m[1:2])
		if err != nil {
			return e, err
		}
		parts, err := tx.Parts(ctx, bodies[0])
		if err != nil {
			return e, err
		}
		volumes, err := chooseEdition(parts, year, m[3])
		if err != nil {
			return e, err
		}
		return loadEdition(ctx, tx, bodies[0], volumes)
	})
}

func loadEdition(ctx context.Context, tx Tx, body store.Body, volumes []store.Part) (e diff.Edition, err error) {
	for i := 0; err == nil && i < len(volumes); i++ {
		e.Partial = volumes[i].Edition.Kind == budget.Nachtrag
		err = tx.Values(ctx, body, store.Filter{Document: volumes[i].Document}, func(v *store.Value) error {
			e.Rows = append(e.Rows, diffRow(v))
			return nil
		})
	}
	return e, err
}

func diffRow(v *store.Value) diff.Row {
	return diff.Row{Value: v.Value, Owner: v.Enterprise, Key: v.RowKey, Document: v.Document, ID: v.ID.String()}
}

func chooseEdition(parts []store.Part, year int, wanted string) ([]store.Part, error) {
	parts = slices.CompactFunc(parts, func(a, b store.Part) bool { return a.Document == b.Document })
	var all []string
	var volumes []store.Part
	for _, p := range parts {
		all = append(all, fmt.Sprintf("%d:%s (%.8s)", p.Years.First, p.Edition, p.Document))
		same, err := p.Edition.Override(wanted)
		if p.Years.First <= year && year <= p.Years.Last && (strings.HasPrefix(p.Document, wanted) || err == nil && same == p.Edition) {
			volumes = append(volumes, p)
		}
	}
	switch {
	case len(volumes) == 0:
		return nil, fmt.Errorf("no such edition is stored, only %s", strings.Join(all, ", "))
	case slices.ContainsFunc(volumes, func(p store.Part) bool { return p.Edition != volumes[0].Edition || p.Years != volumes[0].Years }):
		return nil, fmt.Errorf("several editions fit; name one of %s", strings.Join(all, ", "))
	}
	return volumes, nil
}

// Diff compares two stored editions, named as for [Data.StoredEdition].
func (d *Data) Diff(ctx context.Context, a, b string) (diff.Result, error) {
	var sides [2]diff.Edition
	for i, name := range []string{a, b} {
		var err error
		if sides[i], err = d.StoredEdition(ctx, name); err != nil {
			return diff.Result{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	return diff.Compare(sides[0], sides[1]), nil
}

// NamedEdition is one with the Name that [Data.StoredEdition] finds it by.
type NamedEdition struct{ Name, Title string }

// Editions lists a body's by year.
func (d *Data) Editions(ctx context.Context, body store.Body) (list []NamedEdition, _ error) {
	parts, err := store.Get(ctx, d.db, func(tx Tx) ([]store.Part, error) { return tx.Parts(ctx, body) })
	for _, p := range parts {
		if e := (NamedEdition{fmt.Sprintf("%s:%d:%s", body.Key, p.Years.First, p.Edition), p.Years.String() + " " + p.Edition.String()}); !slices.Contains(list, e) {
			list = append(list, e)
		}
	}
	return list, err
}
