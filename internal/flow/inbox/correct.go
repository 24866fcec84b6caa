package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
)

// longestValue is more than any name or number has.
const longestValue = 500

// Correct puts a person's values in the place of some fields of a document in review, and checks its sums again. The names are
// those of its record, and an empty value removes a field. The document stays in review, with what is still wrong as its reason.
func (op Operator) Correct(ctx context.Context, id string, values map[string]string, by Decision) (corrected Document, _ error) {
	d, err := op.document(ctx, id)
	if err != nil {
		return d, err
	} else if d.State != Review {
		return d, notInReview(d)
	}
	err = op.hold(ctx, subjectOf(d.Source), func(ctx context.Context, h held) error {
		if d, err = op.document(ctx, id); err != nil { // Another person may have come first.
			return err
		}
		a, err := op.currentAnalysis(ctx, d)
		if err != nil {
			return err
		}
		typed, err := a.typed(values)
		if err != nil {
			return Refusal{err}
		}
		if d.Corrections == nil {
			d.Corrections = map[string]string{}
		}
		maps.Copy(d.Corrections, typed)
		said := a.changes(typed)
		a.correct(d.Corrections)
		return op.keepAnalysis(ctx, d, *a, func(tx store.Tx) error {
			now, err := lock(ctx, tx, id)
			if err != nil {
				return err
			} else if now.State != Review {
				return notInReview(now)
			}
			objections, err := objectionsTo(ctx, tx, now, *a)
			if err != nil {
				return err
			}
			now.Corrections, now.Reason = d.Corrections, reasonOf(cmp.Or(now.Doubt, waitsForRelease), objections)
			corrected = now
			// The logbook outlasts a purge, so only the journal has the values.
			return errors.Join(h.lease.Fence(ctx, tx), save(ctx, tx, now), by.log(ctx, tx, actionCorrect, now, strings.Join(slices.Sorted(maps.Keys(typed)), ", ")),
				op.note(ctx, tx, now, by.entry("corrected", said)))
		})
	})
	return corrected, err
}

// currentAnalysis is what a document's fields are now. It is never nil.
func (op Operator) currentAnalysis(ctx context.Context, d Document) (*analysis, error) {
	a, err := op.storedAnalysis(ctx, d)
	if a == nil && err == nil {
		a, err = op.preview(ctx, d, op.sourceFileOf(d))
	}
	if a == nil && err == nil {
		err = refuse("the document %s has no fields yet; they are read after its release", d.ID)
	}
	return a, err
}

// editable lists the names of the fields that a person may give, the usual ones of an invoice first.
func (a analysis) editable() (names []string) {
	if a.isInvoice() {
		for _, ours := range invoice.Editable {
			names = append(names, cmp.Or(a.Names[ours], ours))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.Fields)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, f := range a.Findings { // of a field that was not found
		if f.Field != "" && f.Rule == "" && !slices.Contains(names, f.Field) {
			names = append(names, f.Field)
		}
	}
	return names
}

// typed checks what a person has typed, and gives it its canonical form.
func (a analysis) typed(values map[string]string) (typed map[string]string, err error) {
	if len(values) == 0 {
		return nil, errors.New("no field has been changed")
	}
	typed = map[string]string{}
	known := a.editable()
	if a.isInvoice() {
		known = append(known, invoice.Prepaid, invoice.Rounding, invoice.AmountDue, invoice.SkontoAmount)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := strings.TrimSpace(values[name])
		switch {
		case !slices.Contains(known, name):
			return nil, fmt.Errorf("the document has no field %q; its fields are %s", name, strings.Join(a.editable(), ", "))
		case len(value) > longestValue || !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl):
			return nil, fmt.Errorf("%s: give one line of at most %d bytes", name, longestValue)
		case a.isInvoice():
			if typed[name], err = invoice.Typed(a.ourName(name), value); err != nil {
				return nil, err
			}
		default:
			typed[name] = form.Canonical(value)
		}
	}
	return typed, nil
}

func (a analysis) changes(typed map[string]string) string {
	var said []string
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		said = append(said, fmt.Sprintf("%s from %q to %q", name, a.Fields[name].Value, typed[name]))
	}
	return strings.Join(said, ", ")
}

func (a analysis) isInvoice() bool { return a.Engine == config.EngineInvoice || a.Names != nil }

func (a analysis) ourNames() map[string]string {
	names := map[string]string{}
	for ours, theirs := range a.Names {
		names[theirs] = ours
	}
	return names
}

func (a analysis) ourName(name string) string { return cmp.Or(a.ourNames()[name], name) }

// ours is the result under the names of package invoice.
func (a analysis) ours() form.Result { return a.Renamed(a.ourNames()) }

// correct may be repeated with the same values.
func (a *analysis) correct(values map[string]string) {
	if len(values) == 0 {
		return
	}
	if !a.isInvoice() {
		a.Result = a.Corrected(values)
		return
	}
	ours := map[string]string{}
	for name, value := range values {
		ours[a.ourName(name)] = value
	}
	a.Result = invoice.Correct(a.ours(), a.Kind, ours).Renamed(a.Names)
	a.describe()
}
