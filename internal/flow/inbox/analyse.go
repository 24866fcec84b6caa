package inbox

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/office/classify"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
)

// Record is the result for a document, under the configured names. Targets get it.
type Record struct {
	ID string `json:"id"`
	// Name and Source are the dropped file's. The page numbers of the part and of the fields are its too.
	Name       string `json:"name"`
	Source     string `json:"source"`
	Classifier string `json:"classifier"`
	classify.Part
	Engine config.Engine `json:"engine"`
	// Title and Date are for a document management system.
	Title string `json:"title"`
	Date  string `json:"date,omitempty"`
	form.Result
}

// analysis is the JSON beside a document: its record, and what the engine said in its own form.
type analysis struct {
	Record
	// Names has the record's names for the fields of an invoice, where settings or another engine have given them others.
	Names map[string]string `json:"names,omitzero"`
	Raw   json.RawMessage   `json:"raw"`
}

func recordKey(id string) string { return "record " + id }

func (in *Inbox) analyse(ctx context.Context, d Document) (effect, error) {
	m, err := in.modelFor(ctx, d.Classifier, d.Kind)
	if m.Engine == "" || err != nil { // Another runner had other settings.
		return park, err
	}
	s := in.sourceFileOf(d)
	if m.Engine == config.EngineBudget {
		if wait, err := in.awaitImport(ctx, d, s); wait != nil || err != nil {
			return wait, err
		}
	}
	a, reused, err := in.read(ctx, d, m, s)
	if err != nil {
		return nil, err
	}
	var objections []string
	// The bill is entered together with its record, so that of two that arrive at once the second finds the first.
	err = in.keepAnalysis(ctx, d, a, func(tx store.Tx) (err error) {
		now, err := lock(ctx, tx, d.ID)
		if err != nil || now.State != Analysing {
			return err
		}
		if objections, err = objectionsTo(ctx, tx, d, a); err != nil || len(d.unwaived(objections)) > 0 {
			return err
		}
		now.Bill = a.bill()
		return save(ctx, tx, now)
	})
	if err != nil {
		return nil, err
	}
	if len(d.unwaived(objections)) > 0 {
		return func(_ Tx, d *Document) (store.Entry, error) {
			d.State, d.Reason, d.Bill = Review, reasonOf("", objections), nil
			return store.Entry{Outcome: store.Outcome(Review), Message: d.Reason}, nil
		}, nil
	}
	if err := in.file(ctx, d, s, analysisFolder); err != nil {
		return nil, err
	}
	if err := in.area.Remove(ctx, d.sortedPath()); err != nil {
		return nil, err
	}
	entry := store.Entry{Outcome: store.Done, Pages: d.Last - d.First + 1, Message: fmt.Sprintf("fields: %d, findings: %d", len(a.Fields), len(a.Findings))}
	if reused {
		entry.Outcome = outcomeReused
	}
	return func(tx Tx, d *Document) (store.Entry, error) { return entry, in.dispatch(ctx, tx, d) }, nil
}

func (op Operator) keepAnalysis(ctx context.Context, d Document, a analysis, change func(store.Tx) error) error {
	encoded, err := a.encode()
	if err != nil {
		return err
	}
	return op.keepWith(ctx, d.Source, recordKey(d.ID), encoded, change)
}

// bill is nil for what is not booked.
func (a analysis) bill() *invoice.Bill {
	if !invoice.IsBill(a.Kind) {
		return nil
	}
	return new(invoice.BillOf(a.ours()))
}

func (d Document) unwaived(objections []string) []string {
	return slices.DeleteFunc(slices.Clone(objections), func(o string) bool { return strings.Contains(d.Waived, o) })
}

// objectionsTo says why a person must see a document before its targets do.
func objectionsTo(ctx context.Context, tx Tx, d Document, a analysis) ([]string, error) {
	objections := a.Objections()
	if d.Kind == invoice.Reminder {
		objections = append(objections, invoice.ReminderReason)
	}
	repeats, err := repeatsOf(ctx, tx, d, a.bill())
	return append(objections, repeats...), err
}

// preview reads a document that has not been released, so that a person sees its fields. It is nil where that would cost money.
func (op Operator) preview(ctx context.Context, d Document, s *sourceFile) (*analysis, error) {
	m, err := op.modelFor(ctx, d.Classifier, d.Kind)
	if err != nil || !slices.Contains([]config.Engine{config.EngineInvoice, config.EngineLearned, config.EngineNone}, m.Engine) {
		return nil, err
	}
	a, _, err := op.read(ctx, d, m, s)
	return &a, err
}

// putInReview gives a new document its doubt as its reason, and all else that is known to be wrong, so that one release will do.
func (op Operator) putInReview(ctx context.Context, d *Document, s *sourceFile) error {
	d.State, d.Reason = Review, cmp.Or(d.Doubt, waitsForRelease)
	a, err := op.preview(ctx, *d, s)
	if a == nil || err != nil {
		return err
	}
	return op.keepAnalysis(ctx, *d, *a, func(tx store.Tx) error {
		objections, err := objectionsTo(ctx, tx, *d, *a)
		d.Reason = reasonOf(cmp.Or(d.Doubt, waitsForRelease), objections)
		return err
	})
}

// namesIn finds the fields of an invoice in a result whose names are about to be mapped. It leaves out those that stay ours.
func namesIn(r form.Result, mapped map[string]string) map[string]string {
	names := map[string]string{}
	for _, ours := range append([]string{invoice.AmountDue, invoice.Prepaid, invoice.Taxes}, invoice.Editable...) {
		name := cmp.Or(invoice.NameIn(r, mapped, ours), ours)
		if name = cmp.Or(mapped[name], name); name != ours {
			names[ours] = name
		}
	}
	return names
}

// describe gives a record its title and date.
func (a *analysis) describe() {
	fields := a.ours().Fields
	if number := fields[invoice.Number].Value; number != "" {
		a.Title = a.Kind + " " + number
	}
	if a.Date = ""; isDay(fields[invoice.Date].Value) {
		a.Date = fields[invoice.Date].Value
	}
}

// read keys an analysis on the dropped file and the pages, since the bytes of a cut PDF differ from run to run.
func (op Operator) read(ctx context.Context, d Document, m model, s *sourceFile) (a analysis, reused bool, err error) {
	words, err := s.survey(ctx)
	if err != nil {
		return a, false, err
	}
	e := op.engineFor(d, m, s)
	key := fmt.Sprintf("analysis %d-%d %s %s", d.First, d.Last, m.Engine, e.identity)
	err = op.hold(ctx, subjectOf(d.Source)+" "+key, func(ctx context.Context, _ held) (err error) {
		a.Raw, reused, err = op.once(ctx, d.Source, key, func() ([]byte, error) { return e.run(ctx) })
		return err
	})
	if err != nil {
		return a, false, err
	}
	result, err := e.interpret(a.Raw)
	if err != nil {
		return a, false, err
	}
	if e.foreign && builtIn[d.Kind] == config.EngineInvoice {
		result = invoice.Prove(result, m.Map, form.Lay(words.Pages[d.First-1:d.Last]))
	}
	result.Notes = append(result.Notes, words.Notes...)
	a.Record = Record{ID: d.ID, Name: d.Name, Source: d.Source, Classifier: d.Classifier, Part: d.Part, Engine: m.Engine, Title: d.Name, Result: result.Renamed(m.Map)}
	if names := namesIn(result, m.Map); m.Engine == config.EngineInvoice && len(names) > 0 || e.foreign && builtIn[d.Kind] == config.EngineInvoice {
		a.Names = names
	}
	if d.Last-d.First+1 < len(words.Pages) {
		a.Title += ", page " + d.Pages()
	}
	a.describe()
	a.correct(d.Corrections)
	return a, reused, nil
}

// analysisOf makes a document's JSON again if it has been lost from the blobs.
func (in *Inbox) analysisOf(ctx context.Context, d Document, s *sourceFile) ([]byte, error) {
	encoded, _, err := in.once(ctx, d.Source, recordKey(d.ID), func() ([]byte, error) {
		m, err := in.modelFor(ctx, d.Classifier, d.Kind)
		if err != nil {
			return nil, err
		} else if m.Engine == "" {
			return nil, lasting("its record is lost, and there is no model for %s/%s", d.Classifier, d.Kind)
		}
		a, _, err := in.read(ctx, d, m, s)
		if err != nil {
			return nil, err
		}
		return a.encode()
	})
	return encoded, err
}

func (a analysis) encode() ([]byte, error) {
	encoded, err := json.MarshalIndent(a, "", "  ")
	return append(encoded, '\n'), err
}

func isDay(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

// file writes a document and then its JSON, so that who finds the JSON finds both.
func (in *Inbox) file(ctx context.Context, d Document, s *sourceFile, folder string) error {
	encoded, err := in.analysisOf(ctx, d, s)
	if err != nil {
		return err
	}
	content, err := s.pdf(ctx, d.Part)
	if err != nil {
		return err
	}
	if err := in.area.Write(ctx, d.pathIn(folder, ".pdf"), content, nil); err != nil {
		return err
	}
	originals, err := s.originals(ctx, d)
	if err != nil {
		return err
	}
	for extension, content := range originals {
		if err := in.area.Write(ctx, d.pathIn(folder, extension), content, nil); err != nil {
			return err
		}
	}
	return in.area.Write(ctx, d.pathIn(folder, ".json"), encoded, nil)
}
